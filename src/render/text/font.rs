//! Fonts as assets.

use std::path::Path;
use std::sync::Arc;

use cosmic_text::{FontSystem, fontdb};

use crate::base::{Error, Result};
use crate::resource::{Asset, Loader};

/// A TrueType or OpenType font. Every loaded font also serves for characters that the others lack,
/// so loading a Chinese font is all that Chinese text needs.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<[u8]>,
}

impl Font {
    /// Adds the font to `database`, and gives its first face.
    pub(super) fn add_to(&self, database: &mut fontdb::Database) -> Option<fontdb::ID> {
        let source = fontdb::Source::Binary(Arc::new(self.bytes.clone()));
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
    const EXTENSIONS: &'static [&'static str] = &["ttf", "otf", "ttc", "otc"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bytes = loader.read(name)?;
        let font = Self { bytes };
        if !font.is_usable() {
            return Err(Error::new(
                "not a TrueType or OpenType font, or a damaged one",
            ));
        }
        Ok(font)
    }

    fn placeholder() -> Option<Self> {
        Some(Self {
            bytes: dejavu::sans::regular().into(),
        })
    }
}
