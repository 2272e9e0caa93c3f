//! A WebGL 2 context, with its functions.

use web_sys::WebGl2RenderingContext;

use super::script;
use crate::base::{Error, Result};
use crate::platform::gl::MultiDraw;

pub(in crate::platform) struct Driver {
    api: glow::Context,
}

impl Driver {
    /// For drawing only into textures.
    pub fn headless() -> Result<Self> {
        Ok(Self::new(script::open_hidden().ok_or_else(no_webgl)?))
    }

    pub(super) fn new(context: WebGl2RenderingContext) -> Self {
        Self {
            api: glow::Context::from_webgl2_context(context),
        }
    }

    pub fn api(&self) -> &glow::Context {
        &self.api
    }

    pub fn multi_draw_elements(&self) -> Option<MultiDraw> {
        None
    }

    /// WebGL has no way to list its objects.
    pub fn count_objects(&self) -> usize {
        0
    }
}

pub(super) fn no_webgl() -> Error {
    Error::new(
        "this browser has no WebGL 2, or has it switched off. \
         Try an up-to-date browser, with hardware acceleration on",
    )
}
