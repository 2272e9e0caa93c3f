//! Turns text into glyphs, and glyphs into pictures, with `cosmic-text`.

use std::sync::Arc;

use cosmic_text::{
    Attrs, AttrsList, Buffer, CacheKey, Family, FontSystem, LayoutRun, Metrics, Shaping,
    SwashCache, SwashContent, fontdb,
};
use rustc_hash::FxHashMap;

use super::layout::{GlyphKey, GlyphPicture, Layout, PositionedGlyph, Request};
use super::span::ICON_CHARACTER;
use super::{Align, Font, bitmap};
use crate::base::{DVec2, Handle, Image, Rect, vec2};
use crate::formats::BitmapFont;

pub(super) const LINE_HEIGHT: f32 = 1.25;

pub(super) struct LoadedFont {
    pub handle: Handle<Font>,
    pub generation: u64,
    pub font: Font,
}

pub(super) struct Shaper {
    system: FontSystem,
    rasteriser: SwashCache,
    /// The built-in font is under `None`.
    faces: FxHashMap<Option<Handle<Font>>, fontdb::FaceInfo>,
    bitmaps: FxHashMap<Handle<Font>, Arc<BitmapFont>>,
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
        let mut bitmaps = FxHashMap::default();
        for loaded in fonts {
            if let Some(bitmap) = loaded.font.bitmap() {
                bitmaps.insert(loaded.handle, bitmap.clone());
            } else if let Some(id) = loaded.font.add_to(&mut database)
                && let Some(face) = database.face(id)
            {
                faces.insert(Some(loaded.handle), face.clone());
            }
        }
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".to_owned(), database),
            rasteriser: SwashCache::new(),
            faces,
            bitmaps,
        }
    }

    pub fn shape(&mut self, request: &Request<'_>) -> Layout {
        if let Some(handle) = request.font
            && let Some(font) = self.bitmaps.get(&handle)
        {
            return bitmap::shape(font, handle, request);
        }
        let face = self.faces.get(&request.font).or(self.faces.get(&None));
        let attributes = attributes_of(face);
        let mut buffer = Buffer::new_empty(Metrics::new(request.size, request.size * LINE_HEIGHT));
        buffer.set_size(request.wrap, None);
        buffer.set_text(request.text, &attributes, Shaping::Advanced, None);
        let indices = character_indices(&buffer);
        if !request.icons.is_empty() {
            let stand_in = attributes_of(self.faces.get(&None));
            let stand_in_width = width_in_ems(ICON_CHARACTER, &stand_in, &mut self.system);
            for (line, indices) in buffer.lines.iter_mut().zip(&indices) {
                let mut list = AttrsList::new(&attributes);
                for (start, _) in line.text().match_indices(ICON_CHARACTER) {
                    if let Some(size) = request.icon_at(indices[start]) {
                        // The spacing makes the stand-in as wide as its icon.
                        let spacing = size.x as f32 / request.size - stand_in_width;
                        let widened = stand_in.clone().letter_spacing(spacing);
                        list.add_span(start..start + ICON_CHARACTER.len(), &widened);
                    }
                }
                line.set_attrs_list(list);
            }
        }
        buffer.shape_until_scroll(&mut self.system, false);
        layout_of(&buffer, &indices, request)
    }

    /// `None` for a glyph with no pixels, such as a space.
    pub fn rasterise(&mut self, key: GlyphKey) -> Option<GlyphPicture> {
        match key {
            GlyphKey::Vector(key) => self.rasterise_vector(key),
            GlyphKey::Bitmap { font, letter, size } => {
                bitmap::rasterise(self.bitmaps.get(&font)?, letter, f32::from_bits(size))
            }
        }
    }

    fn rasterise_vector(&mut self, key: CacheKey) -> Option<GlyphPicture> {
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

fn width_in_ems(text: &str, attributes: &Attrs<'_>, system: &mut FontSystem) -> f32 {
    let mut buffer = Buffer::new_empty(Metrics::new(1.0, 1.0));
    buffer.set_text(text, attributes, Shaping::Advanced, None);
    buffer.shape_until_scroll(system, false);
    buffer.layout_runs().map(|line| line.line_w).sum()
}

/// For each byte of each paragraph, the index of its character in the whole text.
fn character_indices(buffer: &Buffer) -> Vec<Vec<usize>> {
    let mut count = 0;
    let mut paragraphs = Vec::new();
    for paragraph in &buffer.lines {
        let mut indices = Vec::with_capacity(paragraph.text().len());
        for letter in paragraph.text().chars() {
            indices.resize(indices.len() + letter.len_utf8(), count);
            count += 1;
        }
        count += paragraph.ending().as_str().len();
        paragraphs.push(indices);
    }
    paragraphs
}

fn layout_of(buffer: &Buffer, indices: &[Vec<usize>], request: &Request<'_>) -> Layout {
    let mut layout = Layout::default();
    for line in buffer.layout_runs() {
        layout.size.x = layout.size.x.max(line.line_w.into());
        layout.size.y = (line.line_top + line.line_height).into();
    }
    for line in buffer.layout_runs() {
        let shift = shift_into_box(&line, layout.size.x as f32, request.align);
        let baseline = line.line_y.round();
        layout.glyphs.reserve(line.glyphs.len());
        for glyph in line.glyphs {
            let index = indices[line.line_i].get(glyph.start).copied().unwrap_or(0);
            if let Some(size) = request.icon_at(index) {
                let middle = vec2(glyph.x + shift, line.line_top + line.line_height / 2.0);
                let center = middle.cast::<f64>() + DVec2::x() * size.x / 2.0;
                layout.icons.push((index, Rect::from_center(center, size)));
                continue;
            }
            let physical = glyph.physical((shift, baseline), 1.0);
            layout.glyphs.push(PositionedGlyph {
                key: GlyphKey::Vector(physical.cache_key),
                pen: vec2(physical.x, physical.y).cast(),
                index,
            });
        }
    }
    layout
}

/// How far to move a line to its side of the box. The shaper starts a line that reads from right to
/// left at the wrapping width, which may be far outside the box.
fn shift_into_box(line: &LayoutRun<'_>, box_width: f32, align: Option<Align>) -> f32 {
    let spare = box_width - line.line_w;
    if !line.rtl {
        let share = align.unwrap_or(Align::Left).share() as f32;
        // A whole number keeps a pixel font sharp.
        return (spare * share).round();
    }
    let share = align.unwrap_or(Align::Right).share() as f32;
    let right_ends = line.glyphs.iter().map(|glyph| glyph.x + glyph.w);
    match right_ends.reduce(f32::max) {
        Some(right_end) => box_width - right_end - spare * (1.0 - share),
        None => 0.0,
    }
}

fn white_with_alpha(mask: &[u8]) -> Vec<u8> {
    mask.iter()
        .flat_map(|&alpha| [255, 255, 255, alpha])
        .collect()
}
