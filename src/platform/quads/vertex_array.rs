//! A vertex array and its buffers.

use std::rc::Rc;

use glow::HasContext;

use crate::platform::Gl;
use crate::platform::gl::created;

/// How GL is to read one input of the vertex shader.
pub(super) struct Attribute {
    components: i32,
    gl_type: u32,
    is_normalized: bool,
    offset: usize,
}

impl Attribute {
    pub const fn floats(components: i32, offset: usize) -> Self {
        Self {
            components,
            gl_type: glow::FLOAT,
            is_normalized: false,
            offset,
        }
    }

    /// Four bytes, which the shader sees as from 0 to 1.
    pub const fn color(offset: usize) -> Self {
        Self {
            gl_type: glow::UNSIGNED_BYTE,
            is_normalized: true,
            ..Self::floats(4, offset)
        }
    }

    /// Four whole numbers of 16 bits.
    pub const fn edges(offset: usize) -> Self {
        Self {
            gl_type: glow::UNSIGNED_SHORT,
            ..Self::floats(4, offset)
        }
    }
}

pub(super) struct VertexArray {
    pub gl: Rc<Gl>,
    raw: glow::VertexArray,
    items: glow::Buffer,
    indices: glow::Buffer,
    /// In the order of their locations in the shader.
    attributes: &'static [Attribute],
    item_size: usize,
}

impl VertexArray {
    /// An array whose items each serve one vertex, or with a `divisor` of 1 a whole instance.
    pub fn new(
        gl: &Rc<Gl>,
        attributes: &'static [Attribute],
        item_size: usize,
        divisor: u32,
    ) -> Self {
        let api = gl.api();
        // SAFETY: each object is made before its use, and no pointers are passed.
        let array = unsafe {
            let raw = created(api.create_vertex_array());
            let items = created(api.create_buffer());
            let indices = created(api.create_buffer());
            gl.bind_vertex_array(Some(raw));
            api.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            for location in 0..attributes.len() as u32 {
                api.enable_vertex_attrib_array(location);
                api.vertex_attrib_divisor(location, divisor);
            }
            Self {
                gl: gl.clone(),
                raw,
                items,
                indices,
                attributes,
                item_size,
            }
        };
        array.start_at(0);
        array
    }

    pub fn bind(&self) {
        self.gl.bind_vertex_array(Some(self.raw));
    }

    /// Makes the item with this index the first that is drawn.
    pub fn start_at(&self, index: usize) {
        self.bind();
        let api = self.gl.api();
        // SAFETY: a buffer is bound, so the pointers are offsets into it.
        unsafe {
            api.bind_buffer(glow::ARRAY_BUFFER, Some(self.items));
            for (location, attribute) in (0..).zip(self.attributes) {
                api.vertex_attrib_pointer_f32(
                    location,
                    attribute.components,
                    attribute.gl_type,
                    attribute.is_normalized,
                    self.item_size as i32,
                    (index * self.item_size + attribute.offset) as i32,
                );
            }
        }
    }

    /// The old items are left to the calls that still read them, so nothing waits for the GPU.
    pub fn replace_items(&self, bytes: &[u8]) {
        let api = self.gl.api();
        // SAFETY: the buffer is alive, and glow measures the slice.
        unsafe {
            api.bind_buffer(glow::ARRAY_BUFFER, Some(self.items));
            api.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
        }
    }

    pub fn replace_indices(&self, bytes: &[u8]) {
        self.bind();
        let api = self.gl.api();
        // SAFETY: the array holds the index buffer, and glow measures the slice.
        unsafe { api.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW) };
    }
}

impl Drop for VertexArray {
    fn drop(&mut self) {
        self.gl.bind_vertex_array(None);
        let api = self.gl.api();
        // SAFETY: this is the names' only owner.
        unsafe {
            api.delete_vertex_array(self.raw);
            api.delete_buffer(self.items);
            api.delete_buffer(self.indices);
        }
    }
}
