//! Shapes and measures text, and keeps the result from one frame to the next. It needs no GL.

use std::hash::{Hash, Hasher};
use std::mem;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::Xxh3Default;

use super::layout::{Layout, Request};
use super::shaper::{LINE_HEIGHT, LoadedFont, Shaper};
use super::{Font, Text};
use crate::base::{DVec2, Rect};
use crate::object::Sprite;
use crate::render::source_size;
use crate::resource::ResourceManager;

/// Text must be larger than this, in glyph pixels, to be laid out.
const MIN_SIZE: f32 = 0.01;
/// Larger text is drawn from glyphs of this size.
const MAX_GLYPH_SIZE: f64 = 384.0;
const MAX_WRAP: f32 = 1e6;
/// What Unicode ends a paragraph or a line with, besides `\n` and `\r`. The shaper must see one
/// paragraph at a time.
const OTHER_LINE_ENDS: [char; 6] = [
    '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}',
];

struct CachedLayout {
    layout: Layout,
    is_used: bool,
}

#[derive(Default)]
pub(crate) struct Layouts {
    fonts: Vec<LoadedFont>,
    synced_revision: Option<u64>,
    /// Made on the first use of text, so that a game without any never parses a font.
    shaper: Option<Shaper>,
    /// By a hash of all that shapes the text. One that goes a frame unused is dropped.
    cached: FxHashMap<u64, CachedLayout>,
}

impl Layouts {
    /// Starts afresh, and says so, if a font was loaded, changed or removed.
    pub fn sync(&mut self, resources: &ResourceManager) -> bool {
        if self.synced_revision.replace(resources.revision()) == Some(resources.revision()) {
            return false;
        }
        let current = resources
            .all::<Font>()
            .map(|(handle, _)| (handle, resources.generation(handle)));
        let known = self.fonts.iter().map(|font| (font.handle, font.generation));
        if current.eq(known) {
            return false;
        }
        *self = Self::default();
        for (handle, font) in resources.all::<Font>() {
            self.fonts.push(LoadedFont {
                handle,
                generation: resources.generation(handle),
                font: font.clone(),
            });
        }
        true
    }

    /// The text's box, when a unit of it is `view_scale` pixels.
    pub fn measure(
        &mut self,
        text: &Text<'_>,
        view_scale: f64,
        resources: &ResourceManager,
    ) -> Rect {
        let scale = glyph_scale(text, view_scale);
        let size = match self.get(text, scale, resources) {
            Some((layout, _)) => layout.size / scale,
            None => DVec2::zeros(),
        };
        Rect {
            position: text.position - size.component_mul(&text.anchor),
            size,
        }
    }

    /// The text with `scale` glyph pixels to a unit, and what can draw its glyphs. `None` for a
    /// size that is not positive.
    pub(super) fn get(
        &mut self,
        text: &Text<'_>,
        scale: f64,
        resources: &ResourceManager,
    ) -> Option<(&Layout, &mut Shaper)> {
        let size = (text.size * scale) as f32;
        let has_size = size > MIN_SIZE && scale > 0.0;
        if !has_size {
            return None;
        }
        let mut icons: SmallVec<[(usize, DVec2); 4]> = SmallVec::new();
        for (end, span) in text.span_ends() {
            if let Some(icon) = &span.icon {
                icons.push((end - 1, icon_size(icon, text.size, resources) * scale));
            }
        }
        let request = Request {
            text: "",
            font: text.font,
            size,
            wrap: wrap_width(text, scale),
            align: text.align,
            icons: &icons,
        };
        let shaper = self.shaper.get_or_insert_with(|| Shaper::new(&self.fonts));
        let cached = self
            .cached
            .entry(key_of(text, &request))
            .or_insert_with(|| {
                let whole: String = text.pieces().collect();
                let text = &whole.replace(OTHER_LINE_ENDS, "\n");
                CachedLayout {
                    layout: shaper.shape(&Request { text, ..request }),
                    is_used: true,
                }
            });
        cached.is_used = true;
        Some((&cached.layout, shaper))
    }

    pub fn end_frame(&mut self) {
        self.cached
            .retain(|_, cached| mem::take(&mut cached.is_used));
    }
}

/// Glyph pixels to a unit of the text's size.
pub(super) fn glyph_scale(text: &Text<'_>, view_scale: f64) -> f64 {
    view_scale.min(MAX_GLYPH_SIZE / text.size)
}

fn key_of(text: &Text<'_>, request: &Request<'_>) -> u64 {
    let mut hasher = Xxh3Default::new();
    for piece in text.pieces() {
        piece.hash(&mut hasher);
    }
    for (index, size) in request.icons {
        (index, size.x.to_bits(), size.y.to_bits()).hash(&mut hasher);
    }
    (request.size.to_bits(), request.wrap.map(f32::to_bits)).hash(&mut hasher);
    (request.font, request.align).hash(&mut hasher);
    hasher.finish()
}

fn icon_size(icon: &Sprite, font_size: f64, resources: &ResourceManager) -> DVec2 {
    let height = font_size * f64::from(LINE_HEIGHT);
    let own_size = source_size(icon, resources);
    let size = icon.size.unwrap_or(own_size * height / own_size.y);
    let is_sound = size
        .iter()
        .all(|side| (0.0..MAX_WRAP.into()).contains(side));
    if is_sound { size } else { DVec2::zeros() }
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
