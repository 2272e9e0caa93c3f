//! The page's title, icon and cursor, and the clipboard.

use super::{Window, script};
use crate::base::{IVec2, Image};

impl Window {
    pub fn set_title(&mut self, title: &str) {
        script::set_title(title);
    }

    pub fn set_icon(&mut self, icon: Option<&Image>) {
        match icon {
            Some(image) => script::set_icon(&address_of(image)),
            None => script::set_icon("data:,"),
        }
    }

    /// A picture with the pixel of it that points, or `None` for the system's arrow.
    pub fn set_cursor(&mut self, picture: Option<(&Image, IVec2)>) {
        let Some((image, hotspot)) = picture else {
            return script::set_cursor("default");
        };
        let address = address_of(image);
        script::set_cursor(&format!(
            "url({address}) {} {}, default",
            hotspot.x, hotspot.y
        ));
    }

    pub fn hide_cursor(&mut self) {
        script::set_cursor("none");
    }

    pub fn clipboard(&self) -> String {
        self.pasted.clone()
    }

    pub fn set_clipboard(&mut self, text: &str) {
        script::copy(text);
    }
}

fn address_of(image: &Image) -> String {
    script::picture_address(image.bytes(), image.width())
}
