//! Quads, which nearly everything is drawn as, and the two ways to send them to GL.

mod instances;
mod triangles;
mod vertex_array;
mod vertices;

pub(crate) use self::triangles::TriangleBuffer;
pub(crate) use self::vertices::Corner;

use std::ops::Range;
use std::rc::Rc;

use self::instances::InstanceBuffer;
use self::vertices::VertexBuffer;
use super::Gl;

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// In the target's pixels: where the picture's top left goes, and then on round the quad.
    pub corners: [[f32; 2]; 4],
    /// The left, top, right and bottom of the picture in its texture.
    pub texels: [f32; 4],
    /// Premultiplied, for the top corners and for the bottom ones.
    pub tints: [[u8; 4]; 2],
    /// The left, top, right and bottom of the whole texels that may be sampled.
    pub source: [u16; 4],
}

/// What `sprite.vert` gets of a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuadLayout {
    /// The [`Quad`] as it is, for all four corners.
    Instances,
    /// A vertex for each corner, which is nearly twice the bytes.
    Vertices,
}

pub(crate) enum QuadBuffer {
    Instances(InstanceBuffer),
    Vertices(VertexBuffer),
}

impl QuadBuffer {
    pub fn new(gl: &Rc<Gl>, layout: QuadLayout) -> Self {
        match layout {
            QuadLayout::Instances => Self::Instances(InstanceBuffer::new(gl)),
            QuadLayout::Vertices => Self::Vertices(VertexBuffer::new(gl)),
        }
    }

    pub fn layout(&self) -> QuadLayout {
        match self {
            Self::Instances(_) => QuadLayout::Instances,
            Self::Vertices(_) => QuadLayout::Vertices,
        }
    }

    /// Replaces the contents.
    pub fn upload(&mut self, quads: &[Quad]) {
        match self {
            Self::Instances(buffer) => buffer.upload(quads),
            Self::Vertices(buffer) => buffer.upload(quads),
        }
    }

    /// Draws some of the quads that were uploaded, with the program that is bound.
    pub fn draw(&mut self, quads: Range<usize>) {
        match self {
            Self::Instances(buffer) => buffer.draw(quads),
            Self::Vertices(buffer) => buffer.draw(quads),
        }
    }
}
