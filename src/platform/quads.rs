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

pub(crate) struct QuadBuffer {
    gl: Rc<Gl>,
    array: glow::VertexArray,
    vertices: glow::Buffer,
    indices: glow::Buffer,
    /// How many quads the index buffer covers.
    capacity: usize,
    /// How many quads the vertex buffer holds.
    length: usize,
    /// The index count and the byte offset of each part of a call.
    parts: (Vec<i32>, Vec<usize>),
}

impl QuadBuffer {
    pub fn new(gl: &Rc<Gl>) -> Self {
        let api = gl.api();
        let attributes = [
            (2, glow::FLOAT, false, offset_of!(Vertex, position)),
            (2, glow::FLOAT, false, offset_of!(Vertex, texel)),
            (4, glow::UNSIGNED_BYTE, true, offset_of!(Vertex, tint)),
            (4, glow::UNSIGNED_SHORT, false, offset_of!(Vertex, source)),
        ];
        // SAFETY: a buffer is bound, so the attribute pointers are offsets, and they describe `Vertex`.
        unsafe {
            let array = gl.created(api.create_vertex_array(), |raw| raw.0);
            let [vertices, indices] =
                [(); 2].map(|()| gl.created(api.create_buffer(), |raw| raw.0));
            api.bind_vertex_array(Some(array));
            api.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            api.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            for (location, (count, kind, normalized, offset)) in (0..).zip(attributes) {
                api.enable_vertex_attrib_array(location);
                api.vertex_attrib_pointer_f32(
                    location,
                    count,
                    kind,
                    normalized,
                    size_of::<Vertex>() as i32,
                    offset as i32,
                );
            }
            Self {
                gl: gl.clone(),
                array,
                vertices,
                indices,
                capacity: 0,
                length: 0,
                parts: Default::default(),
            }
        }
    }

    /// Replaces the contents, and binds the buffer for [`draw`](Self::draw).
    pub fn upload(&mut self, quads: &[Quad]) {
        let gl = self.gl.api();
        self.length = quads.len();
        // SAFETY: the objects are alive, and glow measures the slices.
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(quads),
                glow::STREAM_DRAW,
            );
            if quads.len() > self.capacity {
                self.capacity = quads.len().next_power_of_two();
                let indices: Vec<[u32; 6]> = (0..self.capacity as u32)
                    .map(|quad| INDICES.map(|corner| 4 * quad + corner))
                    .collect();
                gl.buffer_data_u8_slice(
                    glow::ELEMENT_ARRAY_BUFFER,
                    bytemuck::cast_slice(&indices),
                    glow::STATIC_DRAW,
                );
            }
        }
    }

    /// Draws `quads` in one call.
    pub fn draw(&mut self, quads: Range<usize>) {
        assert!(quads.end <= self.length);
        let (gl, (counts, offsets)) = (self.gl.api(), &mut self.parts);
        let part = self
            .gl
            .multi_draw_elements
            .map_or(usize::MAX, |_| QUADS_A_PART);
        counts.clear();
        offsets.clear();
        for start in quads.clone().step_by(part) {
            counts.push(((quads.end - start).min(part) * INDICES.len()) as i32);
            offsets.push(start * size_of_val(&INDICES));
        }
        // SAFETY: the range was just checked against both buffers, which `upload` has bound, and
        // the two lists are equally long.
        unsafe {
            match (self.gl.multi_draw_elements, &counts[..]) {
                (_, &[count]) => gl.draw_elements(
                    glow::TRIANGLES,
                    count,
                    glow::UNSIGNED_INT,
                    offsets[0] as i32,
                ),
                (Some(draw), _) => draw(
                    glow::TRIANGLES,
                    counts.as_ptr(),
                    glow::UNSIGNED_INT,
                    offsets.as_ptr(),
                    counts.len() as i32,
                ),
                (None, _) => {}
            }
        }
    }
}

impl Drop for QuadBuffer {
    fn drop(&mut self) {
        let gl = self.gl.api();
        // SAFETY: this is the names' only owner.
        unsafe {
            gl.delete_vertex_array(self.array);
            gl.delete_buffer(self.vertices);
            gl.delete_buffer(self.indices);
        }
    }
}
