//! Linux: EGL, which needs no display.

use std::ffi::c_void;
use std::{mem, ptr};

use khronos_egl as egl;

use crate::platform::shortcuts::Preference;

const PLATFORM_SURFACELESS_MESA: egl::Enum = 0x31dd;

type Api = egl::DynamicInstance<egl::EGL1_5>;

/// How to ask EGL for one kind of GL.
struct Flavour {
    api: egl::Enum,
    renderable_type: egl::Int,
    attributes: &'static [[egl::Int; 2]],
}

const DESKTOP: Flavour = Flavour {
    api: egl::OPENGL_API,
    renderable_type: egl::OPENGL_BIT,
    attributes: &[
        [egl::CONTEXT_MAJOR_VERSION, 3],
        [egl::CONTEXT_MINOR_VERSION, 3],
        [
            egl::CONTEXT_OPENGL_PROFILE_MASK,
            egl::CONTEXT_OPENGL_CORE_PROFILE_BIT,
        ],
        [egl::NONE; 2],
    ],
};

const EMBEDDED: Flavour = Flavour {
    api: egl::OPENGL_ES_API,
    renderable_type: egl::OPENGL_ES3_BIT,
    attributes: &[[egl::CONTEXT_MAJOR_VERSION, 3], [egl::NONE; 2]],
};

pub(in crate::platform) struct Offscreen {
    api: Api,
    display: egl::Display,
    context: egl::Context,
}

impl Offscreen {
    /// A context for the core profile of OpenGL 3.3, or for OpenGL ES 3.0.
    pub fn new() -> Result<Self, String> {
        // SAFETY: the system's libEGL is trusted to be an EGL library.
        let api = unsafe { Api::load_required() }.map_err(|error| error.to_string())?;
        // SAFETY: as above.
        let second_handle = unsafe { Api::load_required() };
        // Drivers keep threads and exit handlers of their own, so the library is never unloaded.
        mem::forget(second_handle);
        let is_embedded = Preference::from_environment() == Preference::Embedded;
        let flavour = if is_embedded { EMBEDDED } else { DESKTOP };
        Self::create(api, &flavour).map_err(|error| format!("EGL says {error:?}"))
    }

    fn create(api: Api, flavour: &Flavour) -> Result<Self, egl::Error> {
        let display = open_display(&api)?;
        api.bind_api(flavour.api)?;
        let context = create_context(&api, display, flavour)?;
        api.make_current(display, None, None, Some(context))?;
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
        match self.api.get_proc_address(name) {
            Some(function) => function as *const c_void,
            None => ptr::null(),
        }
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        // The display is shared with other threads' contexts, so it stays initialised.
        self.release();
        let _ = self.api.destroy_context(self.display, self.context);
    }
}

fn open_display(api: &Api) -> Result<egl::Display, egl::Error> {
    let attributes = [egl::ATTRIB_NONE];
    // SAFETY: the surfaceless platform takes no native display, and the list is terminated.
    let display = unsafe {
        api.get_platform_display(PLATFORM_SURFACELESS_MESA, egl::DEFAULT_DISPLAY, &attributes)
    }?;
    api.initialize(display)?;
    Ok(display)
}

fn create_context(
    api: &Api,
    display: egl::Display,
    flavour: &Flavour,
) -> Result<egl::Context, egl::Error> {
    let wanted = [
        egl::SURFACE_TYPE,
        egl::PBUFFER_BIT,
        egl::RENDERABLE_TYPE,
        flavour.renderable_type,
        egl::NONE,
    ];
    let Some(config) = api.choose_first_config(display, &wanted)? else {
        return Err(egl::Error::BadConfig);
    };
    api.create_context(display, config, None, flavour.attributes.as_flattened())
}
