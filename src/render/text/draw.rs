//! Measuring and drawing text.

use super::Text;
use crate::base::{Color, DVec2, Rect, round_half_up, vec2};
use crate::object::Filter;
use crate::render::Frame;
use crate::render::batch::Order;
use crate::render::patch::{Patch, Transform};

/// Larger text is drawn from glyphs of this size.
const MAX_GLYPH_SIZE: f64 = 384.0;

impl Frame<'_> {
    /// The box that `text` takes.
    pub fn measure_text(&mut self, text: Text<'_>) -> Rect {
        let scale = self.glyph_scale(&text);
        let size = match self.renderer.typesetter.lay_out(&text, scale) {
            Some(layout) => layout.size / scale,
            None => DVec2::zeros(),
        };
        Rect {
            position: text.position - size.component_mul(&text.anchor),
            size,
        }
    }

    /// Draws text, sharp at any zoom.
    pub fn draw_text(&mut self, text: Text<'_>) {
        let view = self.scope.view;
        let scale = self.glyph_scale(&text);
        let Some(layout) = self.renderer.typesetter.lay_out(&text, scale) else {
            return;
        };
        let stretch = view.scale / scale;
        let to_anchor = layout.size.component_mul(&text.anchor) * stretch;
        let corner = (view.to_framebuffer(text.position) - to_anchor).map(round_half_up);
        for index in 0..layout.glyph_count {
            let typesetter = &mut self.renderer.typesetter;
            let positioned = typesetter.positioned_glyph(layout, index);
            let atlas = &mut self.renderer.textures.atlas;
            let Some(glyph) = typesetter.glyph(positioned.key, atlas) else {
                continue;
            };
            let transform = Transform {
                origin: corner + (positioned.pen + glyph.offset) * stretch,
                across: vec2(stretch, 0.0),
                down: vec2(0.0, stretch),
            };
            let tint = if glyph.has_colors {
                Color {
                    a: text.color.a,
                    ..Color::WHITE
                }
            } else {
                text.color
            };
            let patch = Patch {
                transform,
                source: glyph.region.content,
                tint,
                filter: Filter::Nearest,
                order: Order::on_layer(self.scope.layer),
            };
            self.push_patch(&glyph.region, patch);
        }
    }

    /// Glyph pixels to a unit of the text's size.
    fn glyph_scale(&self, text: &Text<'_>) -> f64 {
        self.scope.view.scale.min(MAX_GLYPH_SIZE / text.size)
    }
}
