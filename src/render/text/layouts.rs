//! Keeps shaped text from one frame to the next.

use std::hash::BuildHasher;
use std::mem;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::Text;
use super::shaper::{Layout, Shaper};

/// Text must be larger than this, in glyph pixels, to be laid out.
const MIN_SIZE: f32 = 0.01;
const MAX_WRAP: f32 = 1e6;

struct CachedLayout {
    layout: Layout,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct Layouts {
    /// By a hash of all that shapes the text. One that goes a frame unused is dropped.
    cached: FxHashMap<u64, CachedLayout>,
}

impl Layouts {
    /// The text with `scale` glyph pixels to a unit. `None` for a size that is not positive.
    pub fn get(&mut self, text: &Text<'_>, scale: f64, shaper: &mut Shaper) -> Option<&Layout> {
        let size = (text.size * scale) as f32;
        let has_size = size > MIN_SIZE && scale > 0.0;
        if !has_size {
            return None;
        }
        let wrap = wrap_width(text, scale);
        let inputs = (text.text, size.to_bits(), wrap.map(f32::to_bits), text.font);
        let key = Xxh3DefaultBuilder.hash_one(inputs);
        let cached = self.cached.entry(key).or_insert_with(|| CachedLayout {
            layout: shaper.shape(text, size, wrap),
            is_used: true,
        });
        cached.is_used = true;
        Some(&cached.layout)
    }

    pub fn end_frame(&mut self) {
        self.cached
            .retain(|_, cached| mem::take(&mut cached.is_used));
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
