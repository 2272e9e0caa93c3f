//! AngelCode's BMFont: glyphs in pictures, and a text, XML or binary file that says where.

mod binary;
mod tags;

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::base::{Color, DVec2, Error, Image, Rect, Result, Texture2D, vec2};
use crate::resource::{Loader, decode_text};

/// Far more than the 65,536 characters and the kerning pairs of a full Chinese font need.
const MAX_BYTES: usize = 32 << 20;
const MAX_PAGES: usize = 256;
/// The id of the glyph that stands for those that a font lacks.
const MISSING_GLYPH: u32 = u32::MAX;
/// The `chnl` of a glyph that has all of red, green, blue and alpha.
const ALL_CHANNELS: u8 = 15;

/// What a font's file says.
#[derive(Default)]
struct Description {
    size: f64,
    line_height: f64,
    /// Each page's id and file.
    pages: Vec<(u32, String)>,
    glyphs: FxHashMap<u32, Glyph>,
    kernings: FxHashMap<(u32, u32), f64>,
}

struct Glyph {
    page: u32,
    area: Rect,
    offset: DVec2,
    advance: f64,
    /// Bits for blue, green, red and alpha, from the lowest.
    channels: u8,
    /// Where the file has it, unless that is binary.
    line: Option<usize>,
}

pub(crate) struct BitmapFont {
    /// The font size at which it is drawn pixel for pixel.
    pub size: f64,
    pub line_height: f64,
    pages: FxHashMap<u32, Image>,
    glyphs: FxHashMap<u32, Glyph>,
    kernings: FxHashMap<(u32, u32), f64>,
}

impl BitmapFont {
    pub fn is_bmfont(bytes: &[u8]) -> bool {
        // An even length, so that no unit of UTF-16 is cut.
        let start = decode_text(&bytes[..bytes.len().min(256)]);
        let is_start = |word: &str| start.trim_start().to_ascii_lowercase().starts_with(word);
        bytes.starts_with(binary::MAGIC) || ["info", "common", "<"].into_iter().any(is_start)
    }

    /// The pages lie beside the file called `name`.
    pub fn load(name: &Path, bytes: &[u8], loader: &mut Loader<'_>) -> Result<Self> {
        let description = describe(bytes)?;
        description.check()?;
        let mut pages = FxHashMap::default();
        for (id, file) in &description.pages {
            let path = name.with_file_name("").join(file.replace('\\', "/"));
            let texture = loader.load::<Texture2D>(path)?;
            let image = loader.get(texture).image().map(with_coverage_as_alpha);
            pages.extend(image.map(|image| (*id, image)));
        }
        let font = Self {
            // A negative size is one that matches the characters' height, and not the cell's.
            size: match description.size.abs() {
                0.0 => description.line_height,
                size => size,
            },
            line_height: description.line_height,
            pages,
            glyphs: description.glyphs,
            kernings: description.kernings,
        };
        font.check_glyphs()?;
        Ok(font)
    }

    /// Of the glyphs that do not lie on their pages, it names the one with the lowest id.
    fn check_glyphs(&self) -> Result<()> {
        let is_off_page = |glyph: &Glyph| {
            let Some(page) = self.pages.get(&glyph.page) else {
                return true;
            };
            let page_size: DVec2 = vec2(page.width(), page.height()).cast();
            glyph.area.position.min() < 0.0 || (glyph.area.max() - page_size).max() > 0.0
        };
        let inked = self
            .glyphs
            .iter()
            .filter(|(_, glyph)| glyph.area.size.min() > 0.0);
        let strays = inked.filter(|(_, glyph)| is_off_page(glyph));
        let Some((id, glyph)) = strays.min_by_key(|(id, _)| **id) else {
            return Ok(());
        };
        let page = glyph.page;
        let error = Error::new(format!(
            "the character {id} does not lie on the picture of page {page}"
        ));
        Err(match glyph.line {
            Some(line) => error.at_line(line),
            None => error,
        })
    }

    pub fn advance(&self, letter: char) -> f64 {
        match self.glyph(letter) {
            _ if letter.is_control() => 0.0,
            Some(glyph) => glyph.advance,
            None => self.size / 2.0,
        }
    }

    pub fn kerning(&self, first: char, second: char) -> f64 {
        let pair = (first.into(), second.into());
        self.kernings.get(&pair).copied().unwrap_or(0.0)
    }

    /// The glyph's picture, and how far that is from the pen at the top of the line.
    pub fn picture(&self, letter: char) -> Option<(Image, DVec2)> {
        let glyph = self.glyph(letter)?;
        if glyph.area.size.min() <= 0.0 {
            return None;
        }
        let cut = self.pages.get(&glyph.page)?.cropped(glyph.area);
        let picture = Image::from_fn(cut.width(), cut.height(), |x, y| {
            let pixel = cut.get(x as i32, y as i32);
            // A packed font keeps a glyph in each channel.
            let coverage = match glyph.channels {
                1 => pixel.b,
                2 => pixel.g,
                4 => pixel.r,
                8 => pixel.a,
                _ => return pixel,
            };
            Color::rgba(255, 255, 255, coverage)
        });
        Some((picture, glyph.offset))
    }

    fn glyph(&self, letter: char) -> Option<&Glyph> {
        let own = self.glyphs.get(&letter.into());
        if letter.is_whitespace() {
            return own.or(self.glyphs.get(&' '.into()));
        }
        own.or(self.glyphs.get(&MISSING_GLYPH))
            .or(self.glyphs.get(&'?'.into()))
    }
}

impl Description {
    fn check(&self) -> Result<()> {
        if self.line_height <= 0.0 {
            return Err(Error::new("a BMFont needs a `common` with a `lineHeight`"));
        }
        if self.glyphs.is_empty() {
            return Err(Error::new("the BMFont has no `char`"));
        }
        if self.pages.len() > MAX_PAGES {
            return Err(Error::new(format!(
                "the BMFont has more pages than the limit of {MAX_PAGES}"
            )));
        }
        Ok(())
    }
}

fn describe(bytes: &[u8]) -> Result<Description> {
    if bytes.len() > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(Error::new(format!(
            "the file is larger than the limit of {limit} MB"
        )));
    }
    match bytes.strip_prefix(binary::MAGIC) {
        Some(rest) => binary::describe(rest),
        None => tags::describe(&decode_text(bytes)),
    }
}

/// A page of 8 bits has no alpha: its glyphs are white on black.
fn with_coverage_as_alpha(page: &Image) -> Image {
    let is_opaque_grey = |pixel: Color| pixel == Color::rgb(pixel.r, pixel.r, pixel.r);
    if !page.pixels().all(is_opaque_grey) {
        return page.clone();
    }
    Image::from_fn(page.width(), page.height(), |x, y| {
        Color::rgba(255, 255, 255, page.get(x as i32, y as i32).r)
    })
}
