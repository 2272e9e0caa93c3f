//! Fonts as assets.

use std::path::Path;
use std::sync::Arc;

use cosmic_text::{FontSystem, fontdb};

use crate::base::{Error, Result};
use crate::formats::BitmapFont;
use crate::resource::{Asset, Loader};

/// A TrueType, OpenType or BMFont font.
///
/// Every loaded TrueType or OpenType font also serves for characters that the others lack, so
/// loading a Chinese font is all that Chinese text needs. A BMFont stands alone, and shows `?` for
/// what it lacks.
#[derive(Clone)]
pub struct Font {
    glyphs: Glyphs,
}

#[derive(Clone)]
enum Glyphs {
    /// The bytes of its file.
    Vector(Arc<[u8]>),
    Bitmap(Arc<BitmapFont>),
}

impl Font {
    pub(super) fn bitmap(&self) -> Option<&Arc<BitmapFont>> {
        match &self.glyphs {
            Glyphs::Bitmap(font) => Some(font),
            Glyphs::Vector(_) => None,
        }
    }

    /// Adds the font to `database`, and gives its first face.
    pub(super) fn add_to(&self, database: &mut fontdb::Database) -> Option<fontdb::ID> {
        let Glyphs::Vector(bytes) = &self.glyphs else {
            return None;
        };
        let source = fontdb::Source::Binary(Arc::new(bytes.clone()));
        database.load_font_source(source).first().copied()
    }

    /// The same for the built-in font, whose bytes need no copy.
    pub(super) fn add_built_in_to(database: &mut fontdb::Database) -> Option<fontdb::ID> {
        let source = fontdb::Source::Binary(Arc::new(dejavu::sans::regular()));
        database.load_font_source(source).first().copied()
    }

    fn is_usable(&self) -> bool {
        let mut database = fontdb::Database::new();
        let Some(face) = self.add_to(&mut database) else {
            return false;
        };
        let mut system = FontSystem::new_with_locale_and_db(String::new(), database);
        system.get_font(face, fontdb::Weight::NORMAL).is_some()
    }
}

impl Asset for Font {
    const EXTENSIONS: &'static [&'static str] = &["ttf", "otf", "ttc", "otc", "fnt"];
    const NEWER_EXTENSIONS: &'static [&'static str] = &["fnt"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bytes = loader.read(name)?;
        if BitmapFont::is_bmfont(&bytes) {
            let glyphs = Glyphs::Bitmap(Arc::new(BitmapFont::load(name, &bytes, loader)?));
            return Ok(Self { glyphs });
        }
        let font = Self {
            glyphs: Glyphs::Vector(bytes),
        };
        if !font.is_usable() {
            return Err(Error::new(
                "not a TrueType, OpenType or BMFont font, or a damaged one",
            ));
        }
        Ok(font)
    }

    fn placeholder() -> Option<Self> {
        Some(Self {
            glyphs: Glyphs::Vector(dejavu::sans::regular().into()),
        })
    }
}
