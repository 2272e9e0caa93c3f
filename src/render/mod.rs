//! Drawing: a [`Frame`] gathers quads, and the [`SpriteRenderer`] submits them in as few calls as
//! it can.

mod atlas;
mod batch;
mod core_shaders;
mod draw_effect;
mod draw_light;
mod draw_map;
mod draw_shapes;
mod draw_sprite;
mod frame;
mod material;
mod patch;
mod programs;
mod read_back;
mod renderer;
mod scope;
mod shader_source;
mod submit;
mod text;
mod textures;
mod tiles;

pub use core_shaders::core_shader_files;
pub use frame::Frame;
pub use material::{Blend, Material, Uniform};
pub(crate) use renderer::FrameSetup;
pub use renderer::{FrameStats, SpriteRenderer};
pub use text::{Font, Text};

/// Everything with hard edges is drawn this many pixels right of and below its place. An edge or a
/// texel boundary exactly on a pixel's centre then falls the same way in every target, on every
/// GPU.
const TIE_BREAK: f64 = 1.0 / 128.0;
