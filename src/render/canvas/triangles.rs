//! Triangles, which take their turn among the quads but have vertices of their own.

use bytemuck::Zeroable;

use super::{Canvas, Needs, Shading};
use crate::object::Filter;
use crate::platform::{Corner, Quad};
use crate::render::region::TextureRegion;
use crate::render::{TIE_BREAK, Vertex};

impl Canvas {
    /// `region` holds their texture.
    pub fn push_triangles(&mut self, region: &TextureRegion, filter: Filter, vertices: &[Vertex]) {
        let view = self.scope.view;
        let corner_of = |vertex: Vertex| Corner {
            position: (view.to_framebuffer(vertex.position).add_scalar(TIE_BREAK))
                .cast()
                .into(),
            texel: (region.corner + vertex.source).cast().into(),
            tint: vertex.color.premultiplied(),
            source: region.bounds,
        };
        let is_finite = |corner: &Corner| corner.position.iter().all(|value| value.is_finite());
        let mut corners = Vec::with_capacity(vertices.len());
        for triangle in vertices.as_chunks::<3>().0 {
            let triangle = triangle.map(corner_of);
            if triangle.iter().all(is_finite) {
                corners.extend(triangle);
            }
        }
        if corners.is_empty() {
            return;
        }
        let mesh = self.commands.add_mesh(corners);
        let style = self.style(Shading::Triangles(mesh), filter);
        // This quad is never drawn. It only holds their place in the order.
        let stand_in = Quad::zeroed();
        self.push_large(&region.texture, style, Needs::ALL, |quads| {
            quads.push(stand_in);
        });
    }
}
