//! Triangles, each with three corners of its own.

use std::rc::Rc;

use glow::HasContext;

use super::vertex_array::VertexArray;
use super::vertices::{ATTRIBUTES, Corner};
use crate::platform::Gl;

pub(crate) struct TriangleBuffer {
    array: VertexArray,
}

impl TriangleBuffer {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            array: VertexArray::new(gl, &ATTRIBUTES, size_of::<Corner>(), 0),
        }
    }

    /// The program that is bound must take vertices, and not instances.
    pub fn draw(&self, corners: &[Corner]) {
        self.array.bind();
        self.array.replace_items(bytemuck::cast_slice(corners));
        let api = self.array.gl.api();
        // SAFETY: the array that is bound has just been given that many corners.
        unsafe { api.draw_arrays(glow::TRIANGLES, 0, corners.len() as i32) };
    }
}
