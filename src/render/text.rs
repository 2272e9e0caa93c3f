//! Text: shaped and wrapped by `cosmic-text`, with glyphs kept in the sprites' atlas.

use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use cosmic_text::{
    Attrs, Buffer, CacheKey, Family, FontSystem, Metrics, Shaping, SwashCache, SwashContent, fontdb,
};
use rustc_hash::FxHashMap;

use super::Frame;
use super::atlas::{Atlas, Spot};
use super::batch::{Order, Source};
use super::draw_sprite::Patch;
use super::textures::Placed;
use crate::base::{Color, DVec2, Error, Handle, Image, Rect, Result, round_half_up, vec2};
use crate::object::Filter;
use crate::resource::{Asset, Loader, ResourceManager};

const LINE_HEIGHT: f32 = 1.25;
/// Larger text is drawn from glyphs of this size.
const MAX_GLYPH_SIZE: f64 = 384.0;
const MAX_WRAP: f32 = 1e6;
/// Past this many, the glyphs are dropped, and those still in use are made again.
const MAX_GLYPHS: usize = 8192;
/// What Unicode ends a paragraph or a line with, besides `\n` and `\r`. The shaper must see one paragraph at a time.
const OTHER_LINE_ENDS: [char; 6] = [
    '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}',
];

/// A TrueType or OpenType font. Every loaded font also serves for characters that the others lack,
/// so loading a Chinese font is all that Chinese text needs.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<[u8]>,
}

impl Font {
    fn add_to(&self, database: &mut fontdb::Database) -> Option<fontdb::ID> {
        database
            .load_font_source(fontdb::Source::Binary(Arc::new(self.bytes.clone())))
            .first()
            .copied()
    }
}

impl Asset for Font {
    const EXTENSIONS: &'static [&'static str] = &["ttf", "otf", "ttc", "otc"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let (font, mut database) = (
            Self {
                bytes: loader.read(name)?,
            },
            fontdb::Database::new(),
        );
        let face = font.add_to(&mut database);
        let mut fonts = FontSystem::new_with_locale_and_db(String::new(), database);
        let usable = face.and_then(|face| fonts.get_font(face, fontdb::Weight::NORMAL));
        usable
            .map(|_| font)
            .ok_or_else(|| Error::new("not a TrueType or OpenType font, or a damaged one"))
    }

    fn placeholder() -> Option<Self> {
        Some(Self {
            bytes: dejavu::sans::regular().into(),
        })
    }
}

/// A piece of text to draw or measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a> {
    text: &'a str,
    position: DVec2,
    anchor: DVec2,
    size: f64,
    color: Color,
    wrap: Option<f64>,
    font: Option<Handle<Font>>,
}

impl<'a> Text<'a> {
    /// White text of size 16 in the built-in font, with its top-left corner at `position`.
    pub fn new(text: &'a str, position: DVec2) -> Self {
        Self {
            text,
            position,
            anchor: DVec2::zeros(),
            size: 16.0,
            color: Color::WHITE,
            wrap: None,
            font: None,
        }
    }

    /// Sets the font size. A line is 1.25 times as high.
    #[must_use]
    pub fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour. A colour emoji keeps its own, and takes only the alpha.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Breaks lines to fit this width. The text's box is as wide as its longest line, and lines that read from
    /// right to left keep to its right edge.
    #[must_use]
    pub fn wrap(self, width: f64) -> Self {
        Self {
            wrap: Some(width),
            ..self
        }
    }

    /// Sets the font.
    #[must_use]
    pub fn font(self, font: Handle<Font>) -> Self {
        Self {
            font: Some(font),
            ..self
        }
    }

    /// Sets which point of the text's box goes to its position: (0.5, 0.5) centres it, (1, 0) is the top right.
    #[must_use]
    pub fn anchor(self, anchor: DVec2) -> Self {
        Self { anchor, ..self }
    }

    /// This text moved by `shift`, as for a shadow.
    #[must_use]
    pub fn shifted(self, shift: DVec2) -> Self {
        Self {
            position: self.position + shift,
            ..self
        }
    }
}

impl Frame<'_> {
    /// The box that `text` takes.
    pub fn measure_text(&mut self, text: Text<'_>) -> Rect {
        let scale = self.glyph_scale(&text);
        let size = self
            .renderer
            .typesetter
            .layout(&text, scale)
            .map_or(DVec2::zeros(), |(_, size)| size / scale);
        Rect {
            position: text.position - size.component_mul(&text.anchor),
            size,
        }
    }

    /// Draws text, sharp at any zoom.
    pub fn draw_text(&mut self, text: Text<'_>) {
        let (view, scale) = (self.scope.view, self.glyph_scale(&text));
        let Some((key, size)) = self.renderer.typesetter.layout(&text, scale) else {
            return;
        };
        let stretch = view.scale / scale;
        let corner = (view.to_framebuffer(text.position)
            - size.component_mul(&text.anchor) * stretch)
            .map(round_half_up);
        for index in 0..self.renderer.typesetter.layouts[&key].glyphs.len() {
            let renderer = &mut *self.renderer;
            let (glyph, pen) = renderer.typesetter.layouts[&key].glyphs[index];
            let Some(Glyph {
                placed,
                offset,
                has_colors,
                ..
            }) = renderer
                .typesetter
                .glyph(glyph, &mut renderer.textures.atlas)
            else {
                continue;
            };
            let (start, order) = (
                corner + (pen + offset) * stretch,
                Order::on_layer(self.scope.layer),
            );
            let (across, down) = (vec2(stretch, 0.0), vec2(0.0, stretch));
            let tint = if has_colors {
                Color {
                    a: text.color.a,
                    ..Color::WHITE
                }
            } else {
                text.color
            };
            self.push_patch(
                &placed,
                &Patch {
                    start,
                    across,
                    down,
                    source: placed.content,
                    tint,
                    filter: Filter::Nearest,
                    order,
                },
            );
        }
    }

    /// Glyph pixels to a unit of the text's size.
    fn glyph_scale(&self, text: &Text<'_>) -> f64 {
        self.scope.view.scale.min(MAX_GLYPH_SIZE / text.size)
    }
}

struct Layout {
    glyphs: Vec<(CacheKey, DVec2)>,
    size: DVec2,
    is_used: bool,
}

#[derive(Clone, Copy)]
struct Glyph {
    spot: Spot,
    placed: Placed,
    offset: DVec2,
    has_colors: bool,
}

/// Made on the first use of text, so that a game without any never parses a font.
struct Shaper {
    system: FontSystem,
    rasteriser: SwashCache,
    /// The built-in font is under `None`.
    faces: FxHashMap<Option<Handle<Font>>, fontdb::FaceInfo>,
}

#[derive(Default)]
pub(super) struct Typesetter {
    fonts: Vec<(Handle<Font>, u64, Font)>,
    shaper: Option<Shaper>,
    /// By a hash of all that shapes the text. One that goes a frame unused is dropped.
    layouts: FxHashMap<u64, Layout>,
    glyphs: FxHashMap<CacheKey, Option<Glyph>>,
}

impl Typesetter {
    pub fn sync(&mut self, resources: &ResourceManager, atlas: &mut Atlas) {
        let fonts = || {
            resources
                .all::<Font>()
                .map(|(handle, font)| (handle, resources.generation(handle), font))
        };
        if !fonts()
            .map(|(handle, generation, _)| (handle, generation))
            .eq(self.fonts.iter().map(|font| (font.0, font.1)))
        {
            self.reset(atlas);
            self.fonts = fonts()
                .map(|(handle, generation, font)| (handle, generation, font.clone()))
                .collect();
        }
    }

    pub fn reset(&mut self, atlas: &mut Atlas) {
        self.drop_glyphs(atlas);
        *self = Self::default();
    }

    pub fn end_frame(&mut self, atlas: &mut Atlas) {
        self.layouts
            .retain(|_, layout| std::mem::take(&mut layout.is_used));
        if self.glyphs.len() > MAX_GLYPHS {
            self.drop_glyphs(atlas);
        }
    }

    fn drop_glyphs(&mut self, atlas: &mut Atlas) {
        self.glyphs
            .drain()
            .filter_map(|(_, glyph)| glyph)
            .for_each(|glyph| atlas.remove(glyph.spot));
    }

    /// The key of the text's layout, and its size in glyph pixels. `None` for a size that is not positive.
    fn layout(&mut self, text: &Text<'_>, scale: f64) -> Option<(u64, DVec2)> {
        let size = Some((text.size * scale) as f32).filter(|size| *size > 0.01 && scale > 0.0)?;
        // A width that no line could reach is none. Lines from right to left would start there, and lose all precision.
        let wrap = text
            .wrap
            .map(|width| (width * scale) as f32)
            .filter(|width| *width < MAX_WRAP)
            .map(|width| width.max(0.0));
        let key = xxhash_rust::xxh3::Xxh3DefaultBuilder.hash_one((
            text.text,
            size.to_bits(),
            wrap.map(f32::to_bits),
            text.font,
        ));
        let layout = self.layouts.entry(key).or_insert_with(|| {
            self.shaper
                .get_or_insert_with(|| Shaper::new(&self.fonts))
                .shape(text, size, wrap)
        });
        layout.is_used = true;
        Some((key, layout.size))
    }

    fn glyph(&mut self, key: CacheKey, atlas: &mut Atlas) -> Option<Glyph> {
        *self
            .glyphs
            .entry(key)
            .or_insert_with(|| self.shaper.as_mut()?.rasterise(key, atlas))
    }
}

impl Shaper {
    fn new(fonts: &[(Handle<Font>, u64, Font)]) -> Self {
        let (mut database, mut faces) = (fontdb::Database::new(), FxHashMap::default());
        let built_in = database
            .load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())))
            .first()
            .copied();
        faces.extend(built_in.and_then(|face| Some((None, database.face(face)?.clone()))));
        for (handle, _, font) in fonts {
            faces.extend(
                font.add_to(&mut database)
                    .and_then(|face| Some((Some(*handle), database.face(face)?.clone()))),
            );
        }
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".to_owned(), database),
            rasteriser: SwashCache::new(),
            faces,
        }
    }

    fn shape(&mut self, text: &Text<'_>, size: f32, wrap: Option<f32>) -> Layout {
        let face = self.faces.get(&text.font).or(self.faces.get(&None));
        let attrs = face
            .and_then(|face| Some((face, &face.families.first()?.0)))
            .map_or(Attrs::new(), |(face, family)| {
                Attrs::new()
                    .family(Family::Name(family))
                    .weight(face.weight)
                    .style(face.style)
                    .stretch(face.stretch)
            });
        let mut buffer = Buffer::new_empty(Metrics::new(size, size * LINE_HEIGHT));
        buffer.set_size(wrap, None);
        buffer.set_text(
            &text.text.replace(OTHER_LINE_ENDS, "\n"),
            &attrs,
            Shaping::Advanced,
            None,
        );
        buffer.shape_until_scroll(&mut self.system, false);
        let mut layout = Layout {
            glyphs: Vec::new(),
            size: DVec2::zeros(),
            is_used: true,
        };
        for line in buffer.layout_runs() {
            layout.size = vec2(
                layout.size.x.max(line.line_w.into()),
                (line.line_top + line.line_height).into(),
            );
        }
        for line in buffer.layout_runs() {
            // The shaper starts such a line at the wrapping width, which may be far outside the text's box.
            let right_end = line
                .glyphs
                .iter()
                .map(|glyph| glyph.x + glyph.w)
                .reduce(f32::max);
            let shift = right_end
                .filter(|_| line.rtl)
                .map_or(0.0, |end| layout.size.x as f32 - end);
            let glyphs = line
                .glyphs
                .iter()
                .map(|glyph| glyph.physical((shift, line.line_y.round()), 1.0));
            layout
                .glyphs
                .extend(glyphs.map(|glyph| (glyph.cache_key, vec2(glyph.x, glyph.y).cast())));
        }
        layout
    }

    /// `None` for a glyph with no pixels, such as a space.
    fn rasterise(&mut self, key: CacheKey, atlas: &mut Atlas) -> Option<Glyph> {
        let picture = self
            .rasteriser
            .get_image_uncached(&mut self.system, key)
            .filter(|picture| !picture.data.is_empty())?;
        let has_colors = picture.content == SwashContent::Color;
        let bytes = match picture.content {
            SwashContent::Mask => picture
                .data
                .iter()
                .flat_map(|&alpha| [255, 255, 255, alpha])
                .collect(),
            SwashContent::Color | SwashContent::SubpixelMask => picture.data,
        };
        let place = picture.placement;
        let spot = atlas.insert(&Image::from_bytes(place.width, place.height, bytes).ok()?)?;
        let content = Rect::new(0.0, 0.0, place.width.into(), place.height.into());
        let placed = Placed {
            source: Source::Page(spot.page),
            corner: spot.corner,
            size: content.size,
            content,
            is_opaque: false,
        };
        Some(Glyph {
            spot,
            placed,
            offset: vec2(place.left, -place.top).cast(),
            has_colors,
        })
    }
}
