use crate::base::{Color, DVec2};

/// A corner of a triangle, for [`Frame::draw_triangles`](super::Frame::draw_triangles).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: DVec2,
    /// The point of the texture that shows there, in its pixels.
    pub source: DVec2,
    /// Multiplies the texture.
    pub color: Color,
}

impl Vertex {
    /// A white corner that shows the top-left corner of the texture.
    pub fn new(position: DVec2) -> Self {
        Self {
            position,
            source: DVec2::zeros(),
            color: Color::WHITE,
        }
    }

    /// Sets the point of the texture.
    #[must_use]
    pub fn source(self, source: DVec2) -> Self {
        Self { source, ..self }
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}
