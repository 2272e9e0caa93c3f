//! Draws text.

use smallvec::SmallVec;

use super::glyphs::{GlyphId, Glyphs};
use super::layout::Layout;
use super::layouts::{Layouts, glyph_scale};
use super::shaper::Shaper;
use super::{Span, Text};
use crate::base::{Color, DVec2, Result, round_half_up};
use crate::object::{Filter, Sprite};
use crate::render::atlas::Atlas;
use crate::render::canvas::{Canvas, Patch, Transform};
use crate::render::textures::Textures;
use crate::resource::ResourceManager;

#[derive(Default)]
pub(in crate::render) struct Typesetter {
    pub layouts: Layouts,
    glyphs: Glyphs,
}

impl Typesetter {
    pub fn sync(&mut self, resources: &ResourceManager, atlas: &mut Atlas) {
        if self.layouts.sync(resources) {
            self.glyphs.clear(atlas);
        }
    }

    pub fn end_frame(&mut self, atlas: &mut Atlas) {
        self.layouts.end_frame();
        self.glyphs.end_frame(atlas);
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        textures: &mut Textures,
        resources: &ResourceManager,
        text: &Text<'_>,
    ) -> Result<()> {
        let view = canvas.scope.view;
        let scale = glyph_scale(text, view.scale);
        let Some((layout, shaper)) = self.layouts.get(text, scale, resources) else {
            return Ok(());
        };
        let stretch = view.scale / scale;
        let to_anchor = layout.size.component_mul(&text.anchor) * stretch;
        let mut pen = Pen {
            canvas,
            textures,
            glyphs: &mut self.glyphs,
            shaper,
            layout,
            text,
            spans: text.span_ends().collect(),
            corner: (view.to_framebuffer(text.position) - to_anchor).map(round_half_up),
            stretch,
        };
        let outline_width = text.outline.map_or(0.0, |(width, _)| width * scale);
        if let Some((shift, color)) = text.shadow {
            let shift = (shift * view.scale).map(round_half_up);
            pen.draw_glyphs(shift, outline_width, Some(color))?;
        }
        if let Some((_, color)) = text.outline {
            pen.draw_glyphs(DVec2::zeros(), outline_width, Some(color))?;
        }
        pen.draw_glyphs(DVec2::zeros(), 0.0, None)?;
        pen.draw_icons(resources);
        Ok(())
    }
}

/// One text on its way to the canvas.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    textures: &'a mut Textures,
    glyphs: &'a mut Glyphs,
    shaper: &'a mut Shaper,
    layout: &'a Layout,
    text: &'a Text<'a>,
    /// Each with the index of the character after it.
    spans: SmallVec<[(usize, &'a Span); 8]>,
    /// Of the text's box, in the target's pixels.
    corner: DVec2,
    /// The target's pixels to a glyph pixel.
    stretch: f64,
}

impl Pen<'_> {
    /// Draws each glyph, fattened by `outline_width`, in one `color` or else in its own.
    fn draw_glyphs(
        &mut self,
        shift: DVec2,
        outline_width: f64,
        color: Option<Color>,
    ) -> Result<()> {
        for positioned in &self.layout.glyphs {
            if positioned.index >= self.text.revealed {
                continue;
            }
            let of_span = self.span_at(positioned.index).and_then(|span| span.color);
            let id = GlyphId::new(positioned.key, outline_width);
            let Some(glyph) = self.glyphs.get(id, self.shaper, &mut self.textures.atlas)? else {
                continue;
            };
            let of_glyph = glyph.has_colors.then_some(Color::WHITE);
            let tint = match color.or(of_glyph).or(of_span) {
                Some(own) => own * opacity_of(self.text),
                None => self.text.color,
            };
            let origin = self.corner + shift + (positioned.pen + glyph.offset) * self.stretch;
            let patch = Patch {
                transform: Transform::upright(origin, self.stretch),
                source: None,
                tint,
                filter: Filter::Nearest,
                order: self.canvas.scope.order,
            };
            self.canvas.push_patch(&glyph.region, patch);
        }
        Ok(())
    }

    fn draw_icons(&mut self, resources: &ResourceManager) {
        let view = self.canvas.scope.view;
        for &(index, area) in &self.layout.icons {
            if index < self.text.revealed
                && let Some(icon) = self.span_at(index).and_then(|span| span.icon)
            {
                let corner = (self.corner + area.position * self.stretch).map(round_half_up);
                let sprite = Sprite {
                    position: view.to_world(corner),
                    size: Some(area.size * self.stretch / view.scale),
                    origin: DVec2::zeros(),
                    tint: icon.tint * opacity_of(self.text),
                    ..icon
                };
                let region = self.textures.region(resources, sprite.texture);
                self.canvas.push_sprite(region, &sprite);
            }
        }
    }

    fn span_at(&self, index: usize) -> Option<&Span> {
        let found = self.spans.partition_point(|&(end, _)| end <= index);
        self.spans.get(found).map(|&(_, span)| span)
    }
}

/// The tint that fades another colour as much as the text is faded.
fn opacity_of(text: &Text<'_>) -> Color {
    Color {
        a: text.color.a,
        ..Color::WHITE
    }
}
