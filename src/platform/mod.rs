//! Safe wrappers over GL, EGL and GLFW. All of the crate's `unsafe` is here.
//!
//! Every GL object holds an `Rc<Gl>`, and the `Gl` owns its context. So a context outlives its
//! objects, and each call can first make sure that its own context is the current one.

#![allow(unsafe_code)]

mod context;
mod egl;
mod events;
mod gamepad;
mod gl;
mod interrupts;
mod program;
mod quads;
mod screen;
mod shortcuts;
mod state;
mod texture;
mod uniform;
mod window;

pub(crate) use gl::Gl;
pub use interrupts::Interrupts;
pub(crate) use program::{CompileError, Program, ShaderStage};
pub(crate) use quads::{Quad, QuadBuffer, QuadLayout};
pub(crate) use shortcuts::Shortcuts;
pub(crate) use state::{Blending, PixelRect, TEXTURE_UNITS};
pub(crate) use texture::{BYTES_A_TEXEL, Format, Framebuffer, Sampling, Texture};
pub(crate) use uniform::{ActiveUniform, UniformValue};
pub(crate) use window::Window;

/// What to do about a missing or old GL.
const GL_ADVICE: &str = "Update your graphics driver, or install Mesa \
    (on Debian and Ubuntu: apt install libgl1 libgl1-mesa-dri libegl1 libegl-mesa0)";

#[cfg(test)]
mod raw_gl_tests;
