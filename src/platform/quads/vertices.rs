//! Quads as four vertices each: the way for llvmpipe, and for a modder's vertex shader.

use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::Quad;
use super::vertex_array::{Attribute, VertexArray};
use crate::platform::Gl;

/// What `sprite.vert` gets of one corner. The fields are those of a [`Quad`].
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: [f32; 2],
    pub texel: [f32; 2],
    pub tint: [u8; 4],
    pub source: [u16; 4],
}

pub(super) const ATTRIBUTES: [Attribute; 4] = [
    Attribute::floats(2, offset_of!(Corner, position)),
    Attribute::floats(2, offset_of!(Corner, texel)),
    Attribute::color(offset_of!(Corner, tint)),
    Attribute::edges(offset_of!(Corner, source)),
];

/// The corners of a quad's two triangles.
const INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

pub(crate) struct VertexBuffer {
    array: VertexArray,
    vertices: Vec<[Corner; 4]>,
    /// How many quads the index buffer covers.
    capacity: usize,
    /// The index count of each list of a call.
    list_counts: Vec<i32>,
    /// The byte offset of each list of a call.
    list_offsets: Vec<usize>,
    /// Quads drawn since the driver was last told to start.
    unflushed: usize,
}

impl VertexBuffer {
    pub(super) fn new(gl: &Rc<Gl>) -> Self {
        Self {
            array: VertexArray::new(gl, &ATTRIBUTES, size_of::<Corner>(), 0),
            vertices: Vec::new(),
            capacity: 0,
            list_counts: Vec::new(),
            list_offsets: Vec::new(),
            unflushed: 0,
        }
    }

    pub(super) fn upload(&mut self, quads: &[Quad]) {
        self.vertices.clear();
        self.vertices.extend(quads.iter().map(vertices_of));
        self.array
            .replace_items(bytemuck::cast_slice(&self.vertices));
        self.unflushed = 0;
        if quads.len() > self.capacity {
            self.capacity = quads.len().next_power_of_two();
            let indices: Vec<[u32; 6]> = (0..self.capacity as u32)
                .map(|quad| INDICES.map(|corner| 4 * quad + corner))
                .collect();
            self.array.replace_indices(bytemuck::cast_slice(&indices));
        }
    }

    pub(super) fn draw(&mut self, mut quads: Range<usize>) {
        assert!(quads.end <= self.vertices.len());
        self.array.bind();
        let quads_a_flush = self.array.gl.shortcuts().quads_a_flush;
        while let Some(limit) = quads_a_flush
            && self.unflushed + quads.len() > limit
        {
            let end = quads.start + limit - self.unflushed;
            self.draw_checked(quads.start..end);
            self.array.gl.flush();
            self.unflushed = 0;
            quads.start = end;
        }
        self.unflushed += quads.len();
        self.draw_checked(quads);
    }

    /// The array must be bound, and hold `quads`.
    fn draw_checked(&mut self, quads: Range<usize>) {
        let gl = &self.array.gl;
        let api = gl.api();
        let index_count = |quad_count: usize| (quad_count * INDICES.len()) as i32;
        let byte_offset = |quad: usize| quad * size_of_val(&INDICES);
        let in_lists = gl.shortcuts().quads_a_list.zip(gl.multi_draw_elements());
        let Some((quads_a_list, multi_draw_elements)) = in_lists else {
            let count = index_count(quads.len());
            let offset = byte_offset(quads.start) as i32;
            // SAFETY: `draw` has checked the range against both buffers.
            unsafe { api.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_INT, offset) };
            return;
        };

        self.list_counts.clear();
        self.list_offsets.clear();
        for start in quads.clone().step_by(quads_a_list) {
            let length = (quads.end - start).min(quads_a_list);
            self.list_counts.push(index_count(length));
            self.list_offsets.push(byte_offset(start));
        }
        // SAFETY: `draw` has checked the range against both buffers, and the two lists are equally
        // long.
        unsafe {
            multi_draw_elements(
                glow::TRIANGLES,
                self.list_counts.as_ptr(),
                glow::UNSIGNED_INT,
                self.list_offsets.as_ptr(),
                self.list_counts.len() as i32,
            );
        }
    }
}

fn vertices_of(quad: &Quad) -> [Corner; 4] {
    let [left, top, right, bottom] = quad.texels;
    let [top_tint, bottom_tint] = quad.tints;
    let vertex = |corner: usize, texel: [f32; 2], tint: [u8; 4]| Corner {
        position: quad.corners[corner],
        texel,
        tint,
        source: quad.source,
    };
    [
        vertex(0, [left, top], top_tint),
        vertex(1, [right, top], top_tint),
        vertex(2, [right, bottom], bottom_tint),
        vertex(3, [left, bottom], bottom_tint),
    ]
}
