//! Measures and draws text.

use super::glyphs::{Glyph, Glyphs};
use super::layouts::Layouts;
use super::shaper::{LoadedFont, Shaper};
use super::{Font, Text};
use crate::base::{Color, DVec2, Rect, Result, round_half_up};
use crate::camera::View;
use crate::object::Filter;
use crate::render::atlas::Atlas;
use crate::render::canvas::{Canvas, Order, Patch, Transform};
use crate::resource::ResourceManager;

/// Larger text is drawn from glyphs of this size.
const MAX_GLYPH_SIZE: f64 = 384.0;

#[derive(Default)]
pub(in crate::render) struct Typesetter {
    fonts: Vec<LoadedFont>,
    /// Made on the first use of text, so that a game without any never parses a font.
    shaper: Option<Shaper>,
    layouts: Layouts,
    glyphs: Glyphs,
}

impl Typesetter {
    /// Starts afresh if a font was loaded, changed or removed.
    pub fn sync(&mut self, resources: &ResourceManager, atlas: &mut Atlas) {
        let current = resources
            .all::<Font>()
            .map(|(handle, _)| (handle, resources.generation(handle)));
        let known = self.fonts.iter().map(|font| (font.handle, font.generation));
        if current.eq(known) {
            return;
        }
        self.glyphs.clear(atlas);
        *self = Self::default();
        for (handle, font) in resources.all::<Font>() {
            self.fonts.push(LoadedFont {
                handle,
                generation: resources.generation(handle),
                font: font.clone(),
            });
        }
    }

    pub fn end_frame(&mut self, atlas: &mut Atlas) {
        self.layouts.end_frame();
        self.glyphs.end_frame(atlas);
    }

    pub fn measure(&mut self, text: &Text<'_>, view: View) -> Rect {
        let scale = glyph_scale(text, view);
        let shaper = self.shaper.get_or_insert_with(|| Shaper::new(&self.fonts));
        let size = match self.layouts.get(text, scale, shaper) {
            Some(layout) => layout.size / scale,
            None => DVec2::zeros(),
        };
        Rect {
            position: text.position - size.component_mul(&text.anchor),
            size,
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, atlas: &mut Atlas, text: &Text<'_>) -> Result<()> {
        let view = canvas.scope.view;
        let scale = glyph_scale(text, view);
        let shaper = self.shaper.get_or_insert_with(|| Shaper::new(&self.fonts));
        let Some(layout) = self.layouts.get(text, scale, shaper) else {
            return Ok(());
        };
        let stretch = view.scale / scale;
        let to_anchor = layout.size.component_mul(&text.anchor) * stretch;
        let corner = (view.to_framebuffer(text.position) - to_anchor).map(round_half_up);
        for positioned in &layout.glyphs {
            let Some(glyph) = self.glyphs.get(positioned.key, shaper, atlas)? else {
                continue;
            };
            let origin = corner + (positioned.pen + glyph.offset) * stretch;
            let patch = Patch {
                transform: Transform::upright(origin, stretch),
                source: None,
                tint: tint_of(glyph, text.color),
                filter: Filter::Nearest,
                order: Order::on_layer(canvas.scope.layer),
            };
            canvas.push_patch(&glyph.region, patch);
        }
        Ok(())
    }
}

/// Glyph pixels to a unit of the text's size.
fn glyph_scale(text: &Text<'_>, view: View) -> f64 {
    view.scale.min(MAX_GLYPH_SIZE / text.size)
}

/// A colour emoji keeps its own colours.
fn tint_of(glyph: &Glyph, color: Color) -> Color {
    if glyph.has_colors {
        Color {
            a: color.a,
            ..Color::WHITE
        }
    } else {
        color
    }
}
