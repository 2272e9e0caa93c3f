//! Safe wrappers over GL, and over the desktop's window or the browser's page. All of the crate's
//! `unsafe` is here.
//!
//! Every GL object holds an `Rc<Gl>`, and the `Gl` owns its context. So a context outlives its
//! objects, and each call can first make sure that its own context is the current one.

#![allow(unsafe_code)]

mod gamepad;
mod gl;
mod program;
mod quads;
mod shortcuts;
mod state;
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod system;
mod texture;
mod uniform;

pub(crate) use gl::Gl;
pub(crate) use program::{CompileError, Program, ShaderStage};
pub(crate) use quads::{Corner, Quad, QuadBuffer, QuadLayout, TriangleBuffer};
pub(crate) use shortcuts::Shortcuts;
pub(crate) use state::{Blending, PixelRect, TEXTURE_UNITS};
#[cfg(target_family = "wasm")]
pub(crate) use system::Signal;
pub(crate) use system::Window;
pub use system::{Interrupts, attach_console, show_failure};
pub(crate) use texture::{BYTES_A_TEXEL, Format, Framebuffer, Sampling, Texture};
pub(crate) use uniform::{ActiveUniform, UniformValue};

#[cfg(test)]
mod raw_gl_tests;
