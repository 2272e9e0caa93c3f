//! A context's GL functions, through which every object is made.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::mem;
use std::num::NonZeroU32;
use std::rc::Rc;

use glfw::Context as _;
use glow::HasContext;

use super::context::Context;
use super::egl::EglContext;
use super::shortcuts::{Preference, Shortcuts};
use super::state::Bound;
use super::{GL_ADVICE, Window};
use crate::base::{Error, Result};

/// `glMultiDrawElements`, which `glow` does not have.
type MultiDraw = unsafe extern "system" fn(
    mode: u32,
    counts: *const i32,
    index_type: u32,
    offsets: *const usize,
    part_count: i32,
);

pub(crate) struct Gl {
    api: glow::Context,
    pub(super) multi_draw_elements: Option<MultiDraw>,
    context: Rc<Context>,
    pub(super) bound: Bound,
    shortcuts: Shortcuts,
    max_texture_size: u32,
    /// An error that GL has flagged, and that has not been reported yet.
    unreported_error: Cell<Option<u32>>,
    /// The highest name that GL has given any object.
    highest_name: Cell<u32>,
}

impl Gl {
    /// A context that draws only into textures.
    pub fn headless() -> Result<Rc<Self>> {
        Context::release_current();
        let is_embedded = Preference::from_environment() == Preference::Embedded;
        match EglContext::new(is_embedded) {
            Ok(context) => Ok(Self::new(Context::Egl(Box::new(context)))),
            Err(cause) if cfg!(target_os = "linux") => Err(Error::new(format!(
                "OpenGL 3.3 is not available ({cause}). {GL_ADVICE}"
            ))),
            Err(_) => Ok(Window::hidden()?.gl()),
        }
    }

    pub(super) fn for_window(window: Rc<RefCell<glfw::PWindow>>) -> Rc<Self> {
        window.borrow_mut().make_current();
        Self::new(Context::Window(window))
    }

    /// The context must be current.
    fn new(context: Context) -> Rc<Self> {
        // SAFETY: the context is current, and these are its own functions.
        let api = unsafe { glow::Context::from_loader_function(|name| context.function(name)) };
        let address = context.function("glMultiDrawElements");
        // SAFETY: the address is null or the context's own function, and the signature is GL's.
        let multi_draw_elements =
            unsafe { mem::transmute::<*const c_void, Option<MultiDraw>>(address) };
        // SAFETY: the context is current.
        let max_texture_size = unsafe { api.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32;
        // SAFETY: the context is current.
        let driver = unsafe { api.get_parameter_string(glow::RENDERER) };
        let gl = Rc::new(Self {
            api,
            multi_draw_elements,
            context: Rc::new(context),
            bound: Bound::default(),
            shortcuts: Shortcuts::choose(&driver, Preference::from_environment()),
            max_texture_size,
            unreported_error: Cell::new(None),
            highest_name: Cell::new(0),
        });
        gl.reset_state();
        gl
    }

    pub(super) fn make_current(&self) {
        self.context.make_current();
    }

    /// The GL functions, with this context current.
    pub fn api(&self) -> &glow::Context {
        self.make_current();
        &self.api
    }

    pub fn max_texture_size(&self) -> u32 {
        self.max_texture_size
    }

    pub fn shortcuts(&self) -> Shortcuts {
        self.shortcuts
    }

    /// Whether this is OpenGL ES or WebGL.
    pub fn is_embedded(&self) -> bool {
        self.api.version().is_embedded
    }

    /// What has gone wrong since the last call. Asking makes some drivers wait for their thread.
    pub fn take_error(&self) -> Option<Error> {
        let flagged = self.flagged_error();
        let cause = match self.unreported_error.take().or(flagged)? {
            glow::OUT_OF_MEMORY => "the GPU is out of memory".to_owned(),
            code => format!("OpenGL refused a call, with the error {code:#06x}"),
        };
        Some(Error::new(cause))
    }

    /// Runs `allocate`, and says whether GL had the memory for it.
    pub(super) fn has_memory_for(&self, allocate: impl FnOnce()) -> bool {
        self.set_error_aside();
        allocate();
        self.flagged_error().is_none()
    }

    /// Keeps what GL has flagged for [`take_error`](Self::take_error), so that the next calls are
    /// judged alone.
    pub(super) fn set_error_aside(&self) {
        if let Some(code) = self.flagged_error() {
            self.unreported_error.set(Some(code));
        }
    }

    /// Reads and clears GL's flag.
    pub(super) fn flagged_error(&self) -> Option<u32> {
        // SAFETY: it takes no arguments.
        let code = unsafe { self.api().get_error() };
        (code != glow::NO_ERROR).then_some(code)
    }

    /// Unwraps a new object and notes its name. GL fails to give a name only when its context is
    /// lost.
    pub(super) fn track<T: Copy>(
        &self,
        created: Result<T, String>,
        name_of: impl Fn(T) -> NonZeroU32,
    ) -> T {
        let object = created.expect("the GL context was lost");
        let name = name_of(object).get();
        if name > self.highest_name.get() {
            self.highest_name.set(name);
        }
        object
    }

    /// Asks GL itself which names are in use, so that a leak shows whatever caused it.
    pub fn count_objects(&self) -> usize {
        let api = self.api();
        let names = (1..=self.highest_name.get()).filter_map(NonZeroU32::new);
        names.map(|name| count_objects_named(api, name)).sum()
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
