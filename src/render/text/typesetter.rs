//! Keeps layouts and glyphs from one frame to the next.

use std::hash::BuildHasher;

use cosmic_text::CacheKey;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::shaper::{Glyph, Layout, LoadedFont, PositionedGlyph, Shaper};
use super::{Font, Text};
use crate::base::DVec2;
use crate::render::atlas::Atlas;
use crate::resource::ResourceManager;

/// Text must be larger than this, in glyph pixels, to be laid out.
const MIN_SIZE: f32 = 0.01;
const MAX_WRAP: f32 = 1e6;
/// Past this many, the glyphs are dropped, and those still in use are made again.
const MAX_GLYPHS: usize = 8192;

/// Names a layout in the cache, until the end of the frame.
#[derive(Clone, Copy)]
pub(super) struct LayoutHandle {
    key: u64,
    /// In glyph pixels.
    pub size: DVec2,
    pub glyph_count: usize,
}

struct CachedLayout {
    layout: Layout,
    is_used: bool,
}

#[derive(Default)]
pub(in crate::render) struct Typesetter {
    fonts: Vec<LoadedFont>,
    /// Made on the first use of text, so that a game without any never parses a font.
    shaper: Option<Shaper>,
    /// By a hash of all that shapes the text. One that goes a frame unused is dropped.
    layouts: FxHashMap<u64, CachedLayout>,
    glyphs: FxHashMap<CacheKey, Option<Glyph>>,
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
        self.reset(atlas);
        for (handle, font) in resources.all::<Font>() {
            self.fonts.push(LoadedFont {
                handle,
                generation: resources.generation(handle),
                font: font.clone(),
            });
        }
    }

    pub fn reset(&mut self, atlas: &mut Atlas) {
        self.drop_glyphs(atlas);
        *self = Self::default();
    }

    pub fn end_frame(&mut self, atlas: &mut Atlas) {
        self.layouts.retain(|_, cached| cached.is_used);
        for cached in self.layouts.values_mut() {
            cached.is_used = false;
        }
        if self.glyphs.len() > MAX_GLYPHS {
            self.drop_glyphs(atlas);
        }
    }

    fn drop_glyphs(&mut self, atlas: &mut Atlas) {
        for (_, glyph) in self.glyphs.drain() {
            if let Some(glyph) = glyph {
                atlas.remove(glyph.allocation);
            }
        }
    }

    /// Shapes the text unless its layout is in the cache. `None` for a size that is not positive.
    pub(super) fn lay_out(&mut self, text: &Text<'_>, scale: f64) -> Option<LayoutHandle> {
        let size = (text.size * scale) as f32;
        let has_size = size > MIN_SIZE && scale > 0.0;
        if !has_size {
            return None;
        }
        let wrap = wrap_width(text, scale);
        let inputs = (text.text, size.to_bits(), wrap.map(f32::to_bits), text.font);
        let key = Xxh3DefaultBuilder.hash_one(inputs);
        let cached = self.layouts.entry(key).or_insert_with(|| {
            let shaper = self.shaper.get_or_insert_with(|| Shaper::new(&self.fonts));
            CachedLayout {
                layout: shaper.shape(text, size, wrap),
                is_used: true,
            }
        });
        cached.is_used = true;
        Some(LayoutHandle {
            key,
            size: cached.layout.size,
            glyph_count: cached.layout.glyphs.len(),
        })
    }

    pub(super) fn positioned_glyph(&self, handle: LayoutHandle, index: usize) -> PositionedGlyph {
        self.layouts[&handle.key].layout.glyphs[index]
    }

    /// The glyph's picture. The first use puts it in the atlas.
    pub(super) fn glyph(&mut self, key: CacheKey, atlas: &mut Atlas) -> Option<Glyph> {
        let rasterise = || self.shaper.as_mut()?.rasterise(key, atlas);
        *self.glyphs.entry(key).or_insert_with(rasterise)
    }
}

/// The width to wrap at, in glyph pixels.
fn wrap_width(text: &Text<'_>, scale: f64) -> Option<f32> {
    let width = (text.wrap? * scale) as f32;
    // A width that no line could reach is none. Lines from right to left would start there, and
    // lose all precision.
    if width < MAX_WRAP {
        Some(width.max(0.0))
    } else {
        None
    }
}
