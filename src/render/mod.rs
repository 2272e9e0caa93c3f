//! Drawing.
//!
//! A [`Frame`] hands each call to a painter, which keeps its own state from frame to frame. The
//! painters put quads on the canvas, which gathers them into commands. The device submits those.

mod atlas;
mod budget;
mod canvas;
mod device;
mod effects;
mod frame;
mod light;
mod material;
mod painters;
mod region;
mod renderer;
mod text;
mod textures;
mod tiles;

pub use device::core_shader_files;
pub use frame::Frame;
pub use material::{Blend, Material, Uniform};
pub(crate) use renderer::FrameSetup;
pub use renderer::{FrameStats, SpriteRenderer};
pub use text::{Font, Text};

/// Everything with hard edges is drawn this many pixels right of and below its place. An edge or a
/// texel boundary exactly on a pixel's centre then falls the same way in every target, on every
/// GPU.
const TIE_BREAK: f64 = 1.0 / 128.0;
