//! The vertex and index buffers that every quad is drawn from.

use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::Gl;

/// The inputs of `sprite.vert`.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: [f32; 2],
    pub texel: [f32; 2],
    pub tint: [u8; 4],
    pub source: [u16; 4],
}

/// Corners in order around the quad.
pub(crate) type Quad = [Vertex; 4];

const INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// Mesa's software renderer cuts a longer list in the middle of a quad, and then no longer sees
/// rectangles, which it draws several times as fast as triangles. To a GPU the parts make no odds.
const QUADS_A_PART: usize = 170;

/// How GL is to read one field of a [`Vertex`].
struct Attribute {
    components: i32,
    gl_type: u32,
    is_normalized: bool,
    offset: usize,
}

/// In the order of their locations in the shader.
const ATTRIBUTES: [Attribute; 4] = [
    Attribute {
        components: 2,
        gl_type: glow::FLOAT,
        is_normalized: false,
        offset: offset_of!(Vertex, position),
    },
    Attribute {
        components: 2,
        gl_type: glow::FLOAT,
        is_normalized: false,
        offset: offset_of!(Vertex, texel),
    },
    Attribute {
        components: 4,
        gl_type: glow::UNSIGNED_BYTE,
        is_normalized: true,
        offset: offset_of!(Vertex, tint),
    },
    Attribute {
        components: 4,
        gl_type: glow::UNSIGNED_SHORT,
        is_normalized: false,
        offset: offset_of!(Vertex, source),
    },
];

pub(crate) struct QuadBuffer {
    gl: Rc<Gl>,
    array: glow::VertexArray,
    vertices: glow::Buffer,
    indices: glow::Buffer,
    /// How many quads the index buffer covers.
    capacity: usize,
    /// How many quads the vertex buffer holds.
    length: usize,
    /// The index count of each part of a call.
    part_counts: Vec<i32>,
    /// The byte offset of each part of a call.
    part_offsets: Vec<usize>,
}

impl QuadBuffer {
    pub fn new(gl: &Rc<Gl>) -> Self {
        let api = gl.api();
        // SAFETY: a buffer is bound, so the attribute pointers are offsets, and they describe
        // `Vertex`.
        unsafe {
            let array = gl.track(api.create_vertex_array(), |raw| raw.0);
            let vertices = gl.track(api.create_buffer(), |raw| raw.0);
            let indices = gl.track(api.create_buffer(), |raw| raw.0);
            api.bind_vertex_array(Some(array));
            api.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            api.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            for (location, attribute) in (0..).zip(ATTRIBUTES) {
                api.enable_vertex_attrib_array(location);
                api.vertex_attrib_pointer_f32(
                    location,
                    attribute.components,
                    attribute.gl_type,
                    attribute.is_normalized,
                    size_of::<Vertex>() as i32,
                    attribute.offset as i32,
                );
            }
            Self {
                gl: gl.clone(),
                array,
                vertices,
                indices,
                capacity: 0,
                length: 0,
                part_counts: Vec::new(),
                part_offsets: Vec::new(),
            }
        }
    }

    /// Replaces the contents, and binds the buffer for [`draw`](Self::draw).
    pub fn upload(&mut self, quads: &[Quad]) {
        let api = self.gl.api();
        let bytes = bytemuck::cast_slice(quads);
        self.length = quads.len();
        // SAFETY: the objects are alive, and glow measures the slice.
        unsafe {
            api.bind_vertex_array(Some(self.array));
            api.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            api.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
        }
        if self.length > self.capacity {
            self.grow_indices();
        }
    }

    /// Makes the index buffer, which must be bound, cover every quad.
    fn grow_indices(&mut self) {
        self.capacity = self.length.next_power_of_two();
        let indices: Vec<[u32; 6]> = (0..self.capacity as u32)
            .map(|quad| INDICES.map(|corner| 4 * quad + corner))
            .collect();
        let api = self.gl.api();
        let bytes = bytemuck::cast_slice(&indices);
        // SAFETY: the buffer is alive, and glow measures the slice.
        unsafe { api.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW) };
    }

    /// Draws `quads` in one call.
    pub fn draw(&mut self, quads: Range<usize>) {
        assert!(quads.end <= self.length);
        self.split_into_parts(quads);
        let api = self.gl.api();
        let counts = &self.part_counts;
        let offsets = &self.part_offsets;
        // SAFETY: the range was just checked against both buffers, which `upload` has bound, and
        // the two lists are equally long.
        unsafe {
            if counts.len() == 1 {
                api.draw_elements(
                    glow::TRIANGLES,
                    counts[0],
                    glow::UNSIGNED_INT,
                    offsets[0] as i32,
                );
            } else if let Some(multi_draw_elements) = self.gl.multi_draw_elements {
                multi_draw_elements(
                    glow::TRIANGLES,
                    counts.as_ptr(),
                    glow::UNSIGNED_INT,
                    offsets.as_ptr(),
                    counts.len() as i32,
                );
            }
        }
    }

    /// Without `glMultiDrawElements`, all of the quads make one part.
    fn split_into_parts(&mut self, quads: Range<usize>) {
        let longest_part = match self.gl.multi_draw_elements {
            Some(_) => QUADS_A_PART,
            None => usize::MAX,
        };
        self.part_counts.clear();
        self.part_offsets.clear();
        for start in quads.clone().step_by(longest_part) {
            let length = (quads.end - start).min(longest_part);
            self.part_counts.push((length * INDICES.len()) as i32);
            self.part_offsets.push(start * size_of_val(&INDICES));
        }
    }
}

impl Drop for QuadBuffer {
    fn drop(&mut self) {
        let api = self.gl.api();
        // SAFETY: this is the names' only owner.
        unsafe {
            api.delete_vertex_array(self.array);
            api.delete_buffer(self.vertices);
            api.delete_buffer(self.indices);
        }
    }
}
