//! Quads as instances: the way for a GPU.

use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::Quad;
use super::vertex_array::{Attribute, VertexArray};
use crate::platform::Gl;

const ATTRIBUTES: [Attribute; 6] = [
    Attribute::floats(4, offset_of!(Quad, corners)),
    Attribute::floats(4, offset_of!(Quad, corners) + size_of::<[f32; 4]>()),
    Attribute::floats(4, offset_of!(Quad, texels)),
    Attribute::color(offset_of!(Quad, tints)),
    Attribute::color(offset_of!(Quad, tints) + size_of::<[u8; 4]>()),
    Attribute::edges(offset_of!(Quad, source)),
];

pub(crate) struct InstanceBuffer {
    array: VertexArray,
    length: usize,
    /// The quad that the attributes start at. GL 3.3 has no other way to skip instances.
    first: usize,
}

impl InstanceBuffer {
    pub(super) fn new(gl: &Rc<Gl>) -> Self {
        Self {
            array: VertexArray::new(gl, &ATTRIBUTES, size_of::<Quad>(), 1),
            length: 0,
            first: 0,
        }
    }

    pub(super) fn upload(&mut self, quads: &[Quad]) {
        self.array.replace_items(bytemuck::cast_slice(quads));
        self.length = quads.len();
    }

    pub(super) fn draw(&mut self, quads: Range<usize>) {
        assert!(quads.end <= self.length);
        self.array.bind();
        if quads.start != self.first {
            self.array.start_at(quads.start);
            self.first = quads.start;
        }
        let api = self.array.gl.api();
        // SAFETY: the range was just checked against the buffer.
        unsafe { api.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, quads.len() as i32) };
    }
}
