//! A GL context with no window and no display.

use std::ffi::c_void;

use khronos_egl as egl;

const PLATFORM_SURFACELESS_MESA: egl::Enum = 0x31dd;

pub(super) struct EglContext {
    api: egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    context: egl::Context,
}

impl EglContext {
    pub fn new() -> Result<Self, String> {
        // SAFETY: the system's libEGL is trusted to be an EGL library.
        let api = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }
            .map_err(|error| error.to_string())?;
        // Drivers keep threads and exit handlers of their own, so the library is never unloaded.
        // SAFETY: as above.
        std::mem::forget(unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() });
        let create = || {
            // SAFETY: the surfaceless platform takes no native display, and the list is terminated.
            let display = unsafe {
                api.get_platform_display(
                    PLATFORM_SURFACELESS_MESA,
                    egl::DEFAULT_DISPLAY,
                    &[egl::ATTRIB_NONE],
                )
            }?;
            api.initialize(display)?;
            api.bind_api(egl::OPENGL_API)?;
            let wanted = [
                egl::SURFACE_TYPE,
                egl::PBUFFER_BIT,
                egl::RENDERABLE_TYPE,
                egl::OPENGL_BIT,
                egl::NONE,
            ];
            let config = api
                .choose_first_config(display, &wanted)?
                .ok_or(egl::Error::BadConfig)?;
            let version = [
                [egl::CONTEXT_MAJOR_VERSION, 3],
                [egl::CONTEXT_MINOR_VERSION, 3],
                [
                    egl::CONTEXT_OPENGL_PROFILE_MASK,
                    egl::CONTEXT_OPENGL_CORE_PROFILE_BIT,
                ],
                [egl::NONE; 2],
            ];
            let context = api.create_context(display, config, None, version.as_flattened())?;
            api.make_current(display, None, None, Some(context))?;
            Ok((display, context))
        };
        let (display, context) =
            create().map_err(|error: egl::Error| format!("EGL says {error:?}"))?;
        Ok(Self {
            api,
            display,
            context,
        })
    }

    pub fn make_current(&self) {
        // If this fails, GL calls go nowhere; there is no better way to carry on.
        let _ = self
            .api
            .make_current(self.display, None, None, Some(self.context));
    }

    /// Leaves whichever other context is current as it is.
    pub fn release(&self) {
        if self.api.get_current_context() == Some(self.context) {
            let _ = self.api.make_current(self.display, None, None, None);
        }
    }

    pub fn function(&self, name: &str) -> *const c_void {
        self.api
            .get_proc_address(name)
            .map_or(std::ptr::null(), |function| function as *const c_void)
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        // The display is shared with other threads' contexts, so it stays initialised.
        self.release();
        let _ = self.api.destroy_context(self.display, self.context);
    }
}
