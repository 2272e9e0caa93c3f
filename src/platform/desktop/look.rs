//! The window's title, icon and cursor, and the clipboard.

use glfw::{CursorMode, PixelImage};

use super::Window;
use crate::base::{IVec2, Image};

/// Systems enlarge an icon smoothly, which blurs pixel art. So they are offered it at about these
/// sizes too.
const ICON_SIDES: [u32; 4] = [32, 48, 64, 128];

impl Window {
    pub fn set_title(&mut self, title: &str) {
        self.window.borrow_mut().set_title(&without_nul(title));
    }

    /// `None` is the system's own. macOS and Wayland take a program's icon from its package.
    pub fn set_icon(&mut self, icon: Option<&Image>) {
        let sizes = icon.map(icon_sizes).unwrap_or_default();
        self.window.borrow_mut().set_icon_from_pixels(sizes);
    }

    /// A picture with the pixel of it that points, or `None` for the system's arrow.
    pub fn set_cursor(&mut self, picture: Option<(&Image, IVec2)>) {
        let scale = self.ratio() as u32;
        let cursor = picture.map(|(image, hotspot)| {
            let hotspot = hotspot.map(|coordinate| coordinate as u32 * scale);
            glfw::Cursor::create_from_pixels(enlarged(image, scale), hotspot.x, hotspot.y)
        });
        let mut window = self.window.borrow_mut();
        window.set_cursor(cursor);
        window.set_cursor_mode(CursorMode::Normal);
    }

    pub fn hide_cursor(&mut self) {
        self.window.borrow_mut().set_cursor_mode(CursorMode::Hidden);
    }

    /// It asks the program that holds the clipboard, and so may be slow.
    pub fn clipboard(&self) -> String {
        let text = self.window.borrow().get_clipboard_string();
        text.unwrap_or_default()
    }

    pub fn set_clipboard(&mut self, text: &str) {
        let text = without_nul(text);
        self.window.borrow_mut().set_clipboard_string(&text);
    }
}

/// A C string cannot hold one.
pub(super) fn without_nul(text: &str) -> String {
    text.replace('\0', " ")
}

fn icon_sizes(icon: &Image) -> Vec<PixelImage> {
    let side = icon.width().max(icon.height());
    let mut scales = vec![1];
    scales.extend(ICON_SIDES.map(|wanted| (wanted / side).max(1)));
    scales.dedup();
    let sizes = scales.into_iter().map(|scale| enlarged(icon, scale));
    sizes.collect()
}

fn enlarged(image: &Image, scale: u32) -> PixelImage {
    let width = image.width() * scale;
    let height = image.height() * scale;
    let mut pixels = Vec::new();
    for y in 0..height {
        for x in 0..width {
            let color = image.get((x / scale) as i32, (y / scale) as i32);
            pixels.push(u32::from_ne_bytes(color.into()));
        }
    }
    PixelImage {
        width,
        height,
        pixels,
    }
}
