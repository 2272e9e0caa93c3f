//! A browser: a canvas on a page, with WebGL 2.

mod driver;
mod events;
mod look;
mod pads;
mod window;

pub(super) use driver::Driver;
pub(crate) use window::{Signal, Window};

use crate::base::Result;

/// A page gets no Ctrl-C.
pub struct Interrupts;

impl Interrupts {
    /// Catches nothing.
    ///
    /// # Errors
    /// Never, in a browser.
    pub fn catch() -> Result<Self> {
        Ok(Self)
    }

    /// Never.
    pub fn is_raised(&self) -> bool {
        false
    }
}

/// A browser's console is always there.
pub fn attach_console() {}

/// Says, in place of the game, why that has ended. Only the first call does.
pub fn show_failure(_title: &str, failure: &str) {
    script::show_end("The game cannot go on", failure);
}

/// What `page.js` offers.
mod script {
    use wasm_bindgen::prelude::*;
    use web_sys::WebGl2RenderingContext;

    #[wasm_bindgen(module = "/src/platform/web/page.js")]
    extern "C" {
        pub type PageEvent;
        #[wasm_bindgen(method, getter)]
        pub fn kind(this: &PageEvent) -> String;
        #[wasm_bindgen(method, getter)]
        pub fn text(this: &PageEvent) -> String;
        #[wasm_bindgen(method, getter)]
        pub fn x(this: &PageEvent) -> f64;
        #[wasm_bindgen(method, getter)]
        pub fn y(this: &PageEvent) -> f64;

        pub fn open() -> Option<WebGl2RenderingContext>;
        #[wasm_bindgen(js_name = openHidden)]
        pub fn open_hidden() -> Option<WebGl2RenderingContext>;
        pub fn run(handle: &Closure<dyn FnMut(String) -> bool>);
        #[wasm_bindgen(js_name = nextEvent)]
        pub fn next_event() -> Option<PageEvent>;
        #[wasm_bindgen(js_name = fitCanvas)]
        pub fn fit_canvas() -> Vec<f64>;
        #[wasm_bindgen(js_name = keyLabel)]
        pub fn key_label(code: &str) -> Option<String>;
        #[wasm_bindgen(js_name = hasBeenUsed)]
        pub fn has_been_used() -> bool;
        #[wasm_bindgen(js_name = setFullscreen)]
        pub fn set_fullscreen(fullscreen: bool);
        #[wasm_bindgen(js_name = showEnd)]
        pub fn show_end(heading: &str, details: &str);
    }

    #[wasm_bindgen(module = "/src/platform/web/look.js")]
    extern "C" {
        #[wasm_bindgen(js_name = pictureAddress)]
        pub fn picture_address(pixels: &[u8], width: u32) -> String;
        #[wasm_bindgen(js_name = setTitle)]
        pub fn set_title(title: &str);
        #[wasm_bindgen(js_name = setIcon)]
        pub fn set_icon(address: &str);
        #[wasm_bindgen(js_name = setCursor)]
        pub fn set_cursor(style: &str);
        pub fn copy(text: &str);
    }
}
