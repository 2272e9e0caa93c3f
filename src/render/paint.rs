//! Drawing that is decided in a tick and done in the frames after it, as the interface's is.

use super::{NineSlice, Span, Text, Vertex};
use crate::base::{Color, Handle, Rect, Texture2D};
use crate::object::Sprite;

pub(crate) enum Paint {
    /// A rectangle with round corners and smooth edges, on whole pixels.
    Box {
        area: Rect,
        radius: f64,
        fill: Color,
        outline_width: f64,
        outline: Color,
    },
    NineSlice(NineSlice, Rect),
    Sprite(Sprite),
    /// How it looks, and what it says.
    Text(Text<'static>, Vec<Span>),
    #[cfg_attr(not(feature = "egui"), expect(dead_code))]
    Triangles(Handle<Texture2D>, Vec<Vertex>),
}

/// What is painted within one part of the window.
pub(crate) struct PaintGroup {
    /// Window pixels to one of its units.
    pub scale: f64,
    pub clip: Rect,
    pub paints: Vec<Paint>,
}
