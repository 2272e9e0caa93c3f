//! The context, and the state that is not an object's.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::num::NonZeroU32;
use std::rc::{Rc, Weak};

use glfw::Context as _;
use glow::HasContext;

use super::egl::EglContext;
use super::{Framebuffer, GL_ADVICE, Window};
use crate::base::{Error, Result};

/// X, y, width and height in framebuffer pixels, as GL counts them.
pub(crate) type PixelRect = [i32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blending {
    Replace,
    Over,
    Add,
    Multiply,
}

/// `glMultiDrawElements`, which `glow` does not have: mode, counts, index type, offsets, and how many of each.
type MultiDraw = unsafe extern "system" fn(u32, *const i32, u32, *const usize, i32);

enum Owner {
    Egl(Box<EglContext>),
    Window(Rc<RefCell<glfw::PWindow>>),
}

impl Owner {
    fn make_current(&self) {
        match self {
            Self::Egl(context) => context.make_current(),
            Self::Window(window) => window.borrow_mut().make_current(),
        }
    }

    fn release(&self) {
        match self {
            Self::Egl(context) => context.release(),
            Self::Window(_) => glfw::make_context_current(None),
        }
    }
}

thread_local! {
    /// The context that is current on this thread.
    static CURRENT: RefCell<Weak<Owner>> = const { RefCell::new(Weak::new()) };
}

pub(crate) struct Gl {
    api: glow::Context,
    pub(super) multi_draw_elements: Option<MultiDraw>,
    owner: Rc<Owner>,
    max_texture_size: u32,
    /// The highest name that GL has given any object.
    highest_name: Cell<u32>,
}

impl Gl {
    /// A context that draws only into textures.
    pub fn headless() -> Result<Rc<Self>> {
        Self::release_current();
        match EglContext::new() {
            Ok(context) => Ok(Self::new(Owner::Egl(Box::new(context)))),
            Err(cause) if cfg!(target_os = "linux") => Err(Error::new(format!(
                "OpenGL 3.3 is not available ({cause}). {GL_ADVICE}"
            ))),
            Err(_) => Ok(Window::hidden()?.gl()),
        }
    }

    pub(super) fn for_window(window: Rc<RefCell<glfw::PWindow>>) -> Rc<Self> {
        window.borrow_mut().make_current();
        Self::new(Owner::Window(window))
    }

    /// Leaves this thread with no context. EGL and GLX each refuse a thread on which the other has one.
    pub(super) fn release_current() {
        // A renderer in a thread-local of the program's own may outlive this one.
        if let Ok(Some(owner)) = CURRENT.try_with(|current| current.take().upgrade()) {
            owner.release();
        }
    }

    pub(super) fn make_current(&self) {
        let is_current =
            CURRENT.try_with(|current| current.borrow().as_ptr() == Rc::as_ptr(&self.owner));
        if is_current != Ok(true) {
            Self::release_current();
            self.owner.make_current();
            let _ = CURRENT.try_with(|current| current.replace(Rc::downgrade(&self.owner)));
        }
    }

    /// The owner's context must be current.
    fn new(owner: Owner) -> Rc<Self> {
        let function = |name: &str| match &owner {
            Owner::Egl(context) => context.function(name),
            Owner::Window(window) => window
                .borrow_mut()
                .get_proc_address(name)
                .map_or(std::ptr::null(), |function| function as *const c_void),
        };
        // SAFETY: the context is current, these are its own functions, and the signature is GL's.
        let (api, multi_draw_elements) = unsafe {
            (
                glow::Context::from_loader_function(function),
                std::mem::transmute::<*const c_void, Option<MultiDraw>>(function(
                    "glMultiDrawElements",
                )),
            )
        };
        // SAFETY: the context is current.
        let max_texture_size = unsafe { api.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32;
        let gl = Rc::new(Self {
            api,
            multi_draw_elements,
            owner: Rc::new(owner),
            max_texture_size,
            highest_name: Cell::new(0),
        });
        gl.reset_state();
        gl
    }

    /// The GL functions, with this context current.
    pub fn api(&self) -> &glow::Context {
        self.make_current();
        &self.api
    }

    pub fn max_texture_size(&self) -> u32 {
        self.max_texture_size
    }

    /// Puts back the state that the wrappers rely on and never set themselves.
    pub fn reset_state(&self) {
        let gl = self.api();
        // SAFETY: only constants and no pointers are passed.
        unsafe {
            for capability in [
                glow::DEPTH_TEST,
                glow::STENCIL_TEST,
                glow::CULL_FACE,
                glow::DITHER,
                glow::COLOR_LOGIC_OP,
                glow::FRAMEBUFFER_SRGB,
                glow::PRIMITIVE_RESTART,
                glow::RASTERIZER_DISCARD,
            ] {
                gl.disable(capability);
            }
            (0..16).for_each(|unit| gl.bind_sampler(unit, None));
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
            gl.color_mask(true, true, true, true);
            gl.blend_equation(glow::FUNC_ADD);
            // With any other layout, uploads and read-backs would run past their slices.
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            let packing = [
                glow::PACK_ROW_LENGTH,
                glow::PACK_SKIP_ROWS,
                glow::PACK_SKIP_PIXELS,
            ];
            let unpacking = [
                glow::UNPACK_ROW_LENGTH,
                glow::UNPACK_SKIP_ROWS,
                glow::UNPACK_SKIP_PIXELS,
            ];
            packing
                .into_iter()
                .chain(unpacking)
                .for_each(|setting| gl.pixel_store_i32(setting, 0));
        }
    }

    /// Draws into `framebuffer`, or the window, of `size`, and only within `clip`.
    pub fn set_target(&self, framebuffer: Option<&Framebuffer>, size: [i32; 2], clip: PixelRect) {
        let gl = self.api();
        // SAFETY: the framebuffer is alive, and no pointers are passed.
        unsafe {
            gl.bind_framebuffer(
                glow::FRAMEBUFFER,
                framebuffer.map(|framebuffer| framebuffer.raw),
            );
            gl.viewport(0, 0, size[0], size[1]);
            gl.scissor(clip[0], clip[1], clip[2], clip[3]);
            if clip == [0, 0, size[0], size[1]] {
                gl.disable(glow::SCISSOR_TEST)
            } else {
                gl.enable(glow::SCISSOR_TEST)
            }
        }
    }

    pub fn clear(&self, premultiplied: [u8; 4]) {
        let ([red, green, blue, alpha], gl) = (
            premultiplied.map(|value| f32::from(value) / 255.0),
            self.api(),
        );
        // SAFETY: no pointers are passed.
        unsafe {
            gl.clear_color(red, green, blue, alpha);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    pub fn set_blending(&self, blending: Blending) {
        let gl = self.api();
        // SAFETY: only constants are passed.
        unsafe {
            match blending {
                Blending::Replace => return gl.disable(glow::BLEND),
                Blending::Over => gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA),
                Blending::Add => gl.blend_func(glow::ONE, glow::ONE),
                Blending::Multiply => gl.blend_func_separate(
                    glow::DST_COLOR,
                    glow::ONE_MINUS_SRC_ALPHA,
                    glow::ZERO,
                    glow::ONE,
                ),
            }
            gl.enable(glow::BLEND);
        }
    }

    /// The premultiplied pixels of `area` of the current target, in GL's row order.
    pub fn read_pixels(&self, [x, y, width, height]: PixelRect) -> Vec<u8> {
        let mut bytes = vec![0; width.max(0) as usize * height.max(0) as usize * 4];
        // SAFETY: the buffer holds four bytes for each pixel, and rows are tightly packed.
        unsafe {
            self.api().read_pixels(
                x,
                y,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                glow::PixelPackData::Slice(Some(&mut bytes)),
            )
        };
        bytes
    }

    /// Waits until everything submitted has been drawn.
    pub fn finish(&self) {
        // SAFETY: it takes no arguments.
        unsafe { self.api().finish() };
    }

    /// Asks GL itself which names are in use, so that a leak shows whatever caused it.
    pub fn count_objects(&self) -> usize {
        let gl = self.api();
        let count = |name: NonZeroU32| {
            // SAFETY: these queries accept any name.
            let kinds = unsafe {
                [
                    gl.is_texture(glow::NativeTexture(name)),
                    gl.is_buffer(glow::NativeBuffer(name)),
                    gl.is_framebuffer(glow::NativeFramebuffer(name)),
                    gl.is_shader(glow::NativeShader(name)),
                    gl.is_program(glow::NativeProgram(name)),
                ]
            };
            kinds.into_iter().filter(|&exists| exists).count()
        };
        (1..=self.highest_name.get())
            .filter_map(NonZeroU32::new)
            .map(count)
            .sum()
    }

    /// The object that `create` gave. GL fails to give a name only when its context is lost.
    pub(super) fn created<T: Copy>(
        &self,
        object: Result<T, String>,
        name: impl Fn(T) -> NonZeroU32,
    ) -> T {
        let object = object.expect("the GL context was lost");
        self.highest_name
            .set(self.highest_name.get().max(name(object).get()));
        object
    }
}
