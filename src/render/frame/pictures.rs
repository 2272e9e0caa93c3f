//! Pictures that are no single quad: nine-slices and triangles.

use super::Frame;
use crate::base::{DVec2, Handle, Rect, Texture2D, round_half_up, vec2};
use crate::object::{Filter, Sprite};
use crate::render::{NineSlice, Vertex};

impl Frame<'_> {
    /// Draws a frame that fills `area`. Its parts meet on whole pixels, so it has no seams.
    pub fn draw_nine_slice(&mut self, slice: NineSlice, area: Rect) {
        if !area.is_valid() {
            return;
        }
        let region = self.painters.textures.region(self.resources, slice.texture);
        let sources = slice.source_cuts(slice.source.unwrap_or(region.whole()));
        let places = slice.drawn_cuts(area).map(|cut| self.snapped(cut));
        for row in 0..3 {
            for column in 0..3 {
                let part_of = |cuts: [DVec2; 4]| {
                    let min = vec2(cuts[column].x, cuts[row].y);
                    Rect::from_corners(min, vec2(cuts[column + 1].x, cuts[row + 1].y))
                };
                let place = part_of(places);
                let sprite = Sprite::new(slice.texture, place.position).size(place.size);
                self.draw_sprite(sprite.source(part_of(sources)).tint(slice.tint));
            }
        }
    }

    /// Draws a triangle for each three `vertices`, in one draw call. With no texture they have
    /// only their colours. Past its edges, a texture repeats its last pixel.
    pub fn draw_triangles(
        &mut self,
        texture: Option<Handle<Texture2D>>,
        filter: Filter,
        vertices: &[Vertex],
    ) {
        let textures = &mut self.painters.textures;
        let region = match texture {
            Some(texture) => textures.region(self.resources, texture),
            None => &textures.white,
        };
        self.canvas.push_triangles(region, filter, vertices);
    }

    /// The nearest corner of one of the target's pixels.
    pub(super) fn snapped(&self, point: DVec2) -> DVec2 {
        let view = self.canvas.scope.view;
        view.to_world(view.to_framebuffer(point).map(round_half_up))
    }
}
