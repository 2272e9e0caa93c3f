//! Text that has been shaped, in glyph pixels.

use cosmic_text::CacheKey;

use super::{Align, Font};
use crate::base::{DVec2, Handle, Image, Rect};

/// All that decides how a text is shaped.
pub(super) struct Request<'a> {
    /// With only `\n` and `\r` to end its lines.
    pub text: &'a str,
    pub font: Option<Handle<Font>>,
    pub size: f32,
    pub wrap: Option<f32>,
    pub align: Option<Align>,
    /// The index of each icon's character, in order, and its size.
    pub icons: &'a [(usize, DVec2)],
}

impl Request<'_> {
    /// The size of the icon that the character at `index` stands for.
    pub fn icon_at(&self, index: usize) -> Option<DVec2> {
        let found = self.icons.binary_search_by_key(&index, |&(at, _)| at);
        found.ok().map(|found| self.icons[found].1)
    }
}

#[derive(Default)]
pub(super) struct Layout {
    pub glyphs: Vec<PositionedGlyph>,
    /// The index of each icon's character, and its place in the text's box.
    pub icons: Vec<(usize, Rect)>,
    pub size: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum GlyphKey {
    Vector(CacheKey),
    Bitmap {
        font: Handle<Font>,
        letter: char,
        /// The bits of the font size.
        size: u32,
    },
}

#[derive(Clone, Copy)]
pub(super) struct PositionedGlyph {
    pub key: GlyphKey,
    /// From the top-left corner of the text's box.
    pub pen: DVec2,
    /// That of its first character in the text.
    pub index: usize,
}

pub(super) struct GlyphPicture {
    pub image: Image,
    /// From the pen to the picture's top-left corner.
    pub offset: DVec2,
    pub has_colors: bool,
}
