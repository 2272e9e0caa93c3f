//! Turns text into glyphs, and glyphs into pictures, with `cosmic-text`.

use cosmic_text::{
    Attrs, Buffer, CacheKey, Family, FontSystem, LayoutRun, Metrics, Shaping, SwashCache,
    SwashContent, fontdb,
};
use rustc_hash::FxHashMap;

use super::{Font, Text};
use crate::base::{DVec2, Handle, Image, vec2};

const LINE_HEIGHT: f32 = 1.25;
/// What Unicode ends a paragraph or a line with, besides `\n` and `\r`. The shaper must see one
/// paragraph at a time.
const OTHER_LINE_ENDS: [char; 6] = [
    '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}',
];

pub(super) struct LoadedFont {
    pub handle: Handle<Font>,
    pub generation: u64,
    pub font: Font,
}

/// Shaped text, in glyph pixels.
pub(super) struct Layout {
    pub glyphs: Vec<PositionedGlyph>,
    pub size: DVec2,
}

#[derive(Clone, Copy)]
pub(super) struct PositionedGlyph {
    pub key: CacheKey,
    /// Its point on the baseline, from the top-left corner of the text's box.
    pub pen: DVec2,
}

pub(super) struct GlyphPicture {
    pub image: Image,
    /// From the pen to the picture's top-left corner.
    pub offset: DVec2,
    pub has_colors: bool,
}

pub(super) struct Shaper {
    system: FontSystem,
    rasteriser: SwashCache,
    /// The built-in font is under `None`.
    faces: FxHashMap<Option<Handle<Font>>, fontdb::FaceInfo>,
}

impl Shaper {
    pub fn new(fonts: &[LoadedFont]) -> Self {
        let mut database = fontdb::Database::new();
        let mut faces = FxHashMap::default();
        if let Some(id) = Font::add_built_in_to(&mut database)
            && let Some(face) = database.face(id)
        {
            faces.insert(None, face.clone());
        }
        for loaded in fonts {
            if let Some(id) = loaded.font.add_to(&mut database)
                && let Some(face) = database.face(id)
            {
                faces.insert(Some(loaded.handle), face.clone());
            }
        }
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".to_owned(), database),
            rasteriser: SwashCache::new(),
            faces,
        }
    }

    pub fn shape(&mut self, text: &Text<'_>, size: f32, wrap: Option<f32>) -> Layout {
        let face = self.faces.get(&text.font).or(self.faces.get(&None));
        let paragraphs = text.text.replace(OTHER_LINE_ENDS, "\n");
        let mut buffer = Buffer::new_empty(Metrics::new(size, size * LINE_HEIGHT));
        buffer.set_size(wrap, None);
        buffer.set_text(&paragraphs, &attributes_of(face), Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        layout_of(&buffer)
    }

    /// `None` for a glyph with no pixels, such as a space.
    pub fn rasterise(&mut self, key: CacheKey) -> Option<GlyphPicture> {
        let picture = self.rasteriser.get_image_uncached(&mut self.system, key)?;
        if picture.data.is_empty() {
            return None;
        }
        let has_colors = picture.content == SwashContent::Color;
        let bytes = match picture.content {
            SwashContent::Mask => white_with_alpha(&picture.data),
            SwashContent::Color | SwashContent::SubpixelMask => picture.data,
        };
        let placement = picture.placement;
        let image = Image::from_bytes(placement.width, placement.height, bytes).ok()?;
        Some(GlyphPicture {
            image,
            offset: vec2(placement.left, -placement.top).cast(),
            has_colors,
        })
    }
}

/// The attributes that make the shaper choose `face`.
fn attributes_of(face: Option<&fontdb::FaceInfo>) -> Attrs<'_> {
    let Some(face) = face else {
        return Attrs::new();
    };
    let Some((family, _)) = face.families.first() else {
        return Attrs::new();
    };
    Attrs::new()
        .family(Family::Name(family))
        .weight(face.weight)
        .style(face.style)
        .stretch(face.stretch)
}

fn layout_of(buffer: &Buffer) -> Layout {
    let mut size = DVec2::zeros();
    for line in buffer.layout_runs() {
        size.x = size.x.max(line.line_w.into());
        size.y = (line.line_top + line.line_height).into();
    }
    let mut glyphs = Vec::new();
    for line in buffer.layout_runs() {
        let shift = shift_into_box(&line, size.x as f32);
        let baseline = line.line_y.round();
        glyphs.reserve(line.glyphs.len());
        for glyph in line.glyphs {
            let physical = glyph.physical((shift, baseline), 1.0);
            glyphs.push(PositionedGlyph {
                key: physical.cache_key,
                pen: vec2(physical.x, physical.y).cast(),
            });
        }
    }
    Layout { glyphs, size }
}

/// How far to move a line that reads from right to left, so that it keeps to the box's right edge.
/// The shaper starts such a line at the wrapping width, which may be far outside the text's box.
fn shift_into_box(line: &LayoutRun<'_>, box_width: f32) -> f32 {
    if !line.rtl {
        return 0.0;
    }
    let right_ends = line.glyphs.iter().map(|glyph| glyph.x + glyph.w);
    match right_ends.reduce(f32::max) {
        Some(right_end) => box_width - right_end,
        None => 0.0,
    }
}

fn white_with_alpha(mask: &[u8]) -> Vec<u8> {
    mask.iter()
        .flat_map(|&alpha| [255, 255, 255, alpha])
        .collect()
}
