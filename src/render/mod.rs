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
mod material;
mod nine_slice;
mod paint;
mod painters;
mod region;
mod renderer;
mod shade;
mod text;
mod textures;
mod tiles;
mod vertex;

pub use device::core_shader_files;
pub use frame::Frame;
pub use material::{Blend, Material, Uniform};
pub use nine_slice::NineSlice;
pub(crate) use paint::{Paint, PaintGroup};
pub(crate) use renderer::FrameSetup;
pub use renderer::{FrameStats, SpriteRenderer};
pub use shade::Fog;
pub(crate) use text::Layouts;
pub use text::{Align, Font, Markup, Span, Text};
pub use vertex::Vertex;

use crate::base::{DVec2, Texture2D};
use crate::object::Sprite;
use crate::resource::ResourceManager;

/// Everything with hard edges is drawn this many pixels right of and below its place. An edge or a
/// texel boundary exactly on a pixel's centre then falls the same way in every target, on every
/// GPU.
const TIE_BREAK: f64 = 1.0 / 128.0;

/// The size of what a sprite shows, in its texture's pixels. It is 1x1 if that was removed.
pub(crate) fn source_size(sprite: &Sprite, resources: &ResourceManager) -> DVec2 {
    let whole = resources.get(sprite.texture).map(Texture2D::size);
    let size = sprite.source.map(|source| source.size).or(whole);
    size.unwrap_or(DVec2::repeat(1.0))
}
