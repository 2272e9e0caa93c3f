//! A context, with its GL functions.

use std::ffi::c_void;
use std::mem;
use std::num::NonZeroU32;
use std::rc::Rc;

use glow::HasContext;

use super::context::Context;
use super::no_opengl;
use super::offscreen::Offscreen;
use crate::base::Result;
use crate::platform::gl::MultiDraw;

/// Drivers count names up from 1, and few skip any. Counting stops after a gap this long.
const LONGEST_NAME_GAP: u32 = 8192;

pub(in crate::platform) struct Driver {
    api: glow::Context,
    multi_draw_elements: Option<MultiDraw>,
    context: Rc<Context>,
}

impl Driver {
    /// For drawing only into textures.
    pub fn headless() -> Result<Self> {
        Context::release_current();
        let context = Offscreen::new().map_err(|cause| no_opengl(&cause))?;
        Ok(Self::new(Context::Offscreen(Box::new(context))))
    }

    pub(super) fn new(context: Context) -> Self {
        let context = Rc::new(context);
        context.make_current();
        // SAFETY: the context is current, and these are its own functions.
        let api = unsafe { glow::Context::from_loader_function(|name| context.function(name)) };
        let address = context.function("glMultiDrawElements");
        // SAFETY: the address is null or the context's own function, and the signature is GL's.
        let multi_draw_elements =
            unsafe { mem::transmute::<*const c_void, Option<MultiDraw>>(address) };
        Self {
            api,
            multi_draw_elements,
            context,
        }
    }

    /// The GL functions, with this context current.
    pub fn api(&self) -> &glow::Context {
        self.context.make_current();
        &self.api
    }

    pub fn multi_draw_elements(&self) -> Option<MultiDraw> {
        self.multi_draw_elements
    }

    pub fn count_objects(&self) -> usize {
        let mut count = 0;
        let mut last_used = 0;
        let mut name = NonZeroU32::MIN;
        while name.get() - last_used <= LONGEST_NAME_GAP {
            let found = count_objects_named(self.api(), name);
            if found > 0 {
                count += found;
                last_used = name.get();
            }
            name = name.saturating_add(1);
        }
        count
    }
}

/// Each kind of object has names of its own, so several objects may share one.
fn count_objects_named(api: &glow::Context, name: NonZeroU32) -> usize {
    // SAFETY: these queries accept any name.
    let kinds = unsafe {
        [
            api.is_texture(glow::NativeTexture(name)),
            api.is_buffer(glow::NativeBuffer(name)),
            api.is_framebuffer(glow::NativeFramebuffer(name)),
            api.is_shader(glow::NativeShader(name)),
            api.is_program(glow::NativeProgram(name)),
        ]
    };
    kinds.into_iter().filter(|&exists| exists).count()
}
