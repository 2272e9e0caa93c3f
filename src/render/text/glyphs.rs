//! The pictures of glyphs, kept in the sprites' atlas.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::layout::{GlyphKey, GlyphPicture};
use super::outline;
use super::shaper::Shaper;
use crate::base::{DVec2, Result, vec2};
use crate::render::atlas::{Atlas, AtlasAllocation};
use crate::render::budget::{MEGABYTE, Usage, oldest_frame_to_keep};
use crate::render::region::TextureRegion;

/// Past this, glyphs that have gone unused are dropped until half of it is free.
const BUDGET: usize = 8 * MEGABYTE;

/// Outlines come in steps of a quarter pixel, up to 16 pixels.
const OUTLINE_STEPS: f64 = 4.0;
const MAX_OUTLINE: f64 = 16.0;

/// A glyph, or its outline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphId {
    key: GlyphKey,
    outline_steps: u8,
}

impl GlyphId {
    pub fn new(key: GlyphKey, outline_width: f64) -> Self {
        Self {
            key,
            outline_steps: (outline_width.clamp(0.0, MAX_OUTLINE) * OUTLINE_STEPS).round() as u8,
        }
    }

    fn rasterise(self, shaper: &mut Shaper) -> Option<GlyphPicture> {
        let glyph = shaper.rasterise(self.key)?;
        if self.outline_steps == 0 {
            return Some(glyph);
        }
        let width = f64::from(self.outline_steps) / OUTLINE_STEPS;
        Some(outline::around(&glyph, width))
    }
}

pub(super) struct Glyph {
    allocation: AtlasAllocation,
    pub region: TextureRegion,
    /// From the pen to the picture's top-left corner.
    pub offset: DVec2,
    pub has_colors: bool,
}

impl Glyph {
    fn upload(picture: &GlyphPicture, atlas: &mut Atlas) -> Result<Self> {
        let allocation = atlas.insert(&picture.image)?;
        let size = vec2(picture.image.width(), picture.image.height()).cast();
        Ok(Self {
            region: TextureRegion::new(allocation.page.clone(), allocation.corner, size),
            allocation,
            offset: picture.offset,
            has_colors: picture.has_colors,
        })
    }
}

struct CachedGlyph {
    /// `None` for one with no pixels, such as a space.
    glyph: Option<Glyph>,
    last_frame: u64,
}

impl CachedGlyph {
    fn usage(&self) -> Usage {
        let in_atlas = self
            .glyph
            .as_ref()
            .map_or(0, |glyph| glyph.allocation.bytes);
        Usage {
            last_frame: self.last_frame,
            bytes: size_of::<Self>() + in_atlas,
        }
    }
}

#[derive(Default)]
pub(super) struct Glyphs {
    cached: FxHashMap<GlyphId, CachedGlyph>,
    bytes: usize,
    frame: u64,
}

impl Glyphs {
    /// The glyph's picture. The first use puts it in the atlas.
    pub fn get(
        &mut self,
        id: GlyphId,
        shaper: &mut Shaper,
        atlas: &mut Atlas,
    ) -> Result<Option<&Glyph>> {
        let cached = match self.cached.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let glyph = match id.rasterise(shaper) {
                    Some(picture) if Atlas::takes(&picture.image) => {
                        Some(Glyph::upload(&picture, atlas)?)
                    }
                    _ => None,
                };
                let cached = place.insert(CachedGlyph {
                    glyph,
                    last_frame: 0,
                });
                self.bytes += cached.usage().bytes;
                cached
            }
        };
        cached.last_frame = self.frame;
        Ok(cached.glyph.as_ref())
    }

    pub fn end_frame(&mut self, atlas: &mut Atlas) {
        if self.bytes > BUDGET {
            let usages = self.cached.values().map(CachedGlyph::usage);
            let oldest = oldest_frame_to_keep(usages, BUDGET / 2, self.frame);
            self.drop_unused_since(oldest, atlas);
        }
        self.frame += 1;
    }

    pub fn clear(&mut self, atlas: &mut Atlas) {
        self.drop_unused_since(u64::MAX, atlas);
    }

    fn drop_unused_since(&mut self, frame: u64, atlas: &mut Atlas) {
        for (_, cached) in self
            .cached
            .extract_if(|_, cached| cached.last_frame < frame)
        {
            self.bytes -= cached.usage().bytes;
            if let Some(glyph) = cached.glyph {
                atlas.remove(&glyph.allocation);
            }
        }
    }
}
