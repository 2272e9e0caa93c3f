//! Files to and from plain data.

mod animated_picture;
mod animation;
mod aseprite;
mod blocks;
#[cfg(feature = "graphics")]
mod bmfont;
mod foreign_map;
#[cfg(feature = "tiled")]
mod map_picture;
mod script;
mod settings;
mod shader;
mod sheet;
mod text_map;
#[cfg(feature = "tiled")]
mod tiled;
mod toml_file;

use std::path::Path;

pub use blocks::BlockSet;
#[cfg(feature = "graphics")]
pub(crate) use bmfont::BitmapFont;
pub(crate) use script::Hold;
pub use script::Script;
pub use shader::Shader;
pub(crate) use shader::SourceLine;
#[cfg(feature = "tiled")]
pub use tiled::TiledFile;

use crate::base::{Handle, Image, Result, Texture2D};
use crate::map::{GameMap, Layer, MapFormat};
use crate::resource::{Asset, Loader, decode_text};

impl Asset for Texture2D {
    const EXTENSIONS: &'static [&'static str] = &["png", "jpg", "jpeg", "webp", "gif", "bmp"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        Image::decode(&loader.read(name)?).map(Self::new)
    }

    fn placeholder() -> Option<Self> {
        Some(Self::new(Image::checkered()))
    }
}

impl Loader<'_> {
    /// Adds a texture that belongs to this asset. The same `label` gives the same handle on every
    /// reload.
    pub fn add_texture(&mut self, label: &str, texture: Texture2D) -> Handle<Texture2D> {
        self.add_part(label, texture)
    }
}

/// A text map or a Tiled map, told apart by content.
impl Asset for GameMap {
    const EXTENSIONS: &'static [&'static str] = &["map", "tmx", "tmj", "json"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bytes = loader.read(name)?;
        // Only a file that fails is looked at again, so no map that loads is ever taken for another
        // kind.
        parse_map(name, &decode_text(&bytes), loader)
            .map_err(|error| foreign_map::refuse(&bytes).unwrap_or(error))
    }

    fn has_clones(map: &Self) -> bool {
        map.layers().iter().any(Layer::has_clones)
    }
}

fn parse_map(name: &Path, text: &str, loader: &mut Loader<'_>) -> Result<GameMap> {
    let is_xml_or_json = text.trim_start().starts_with(['<', '{']);
    let format = if is_xml_or_json {
        MapFormat::Tiled
    } else {
        MapFormat::Text
    };
    let mut map = match format {
        MapFormat::Text => text_map::parse(text, loader)?,
        MapFormat::Tiled => tiled::load_map(name, text, loader)?,
    };
    map.info_mut().format = Some(format);
    map.mark_as_read_from(name);
    Ok(map)
}

#[cfg(not(feature = "tiled"))]
mod tiled {
    use std::path::Path;

    use crate::base::{Error, Result};
    use crate::map::GameMap;
    use crate::resource::Loader;

    pub fn load_map(_: &Path, _: &str, _: &mut Loader<'_>) -> Result<GameMap> {
        Err(Error::new("reading Tiled maps needs the `tiled` feature"))
    }
}

/// Past this many faults, the rest of a file is taken to be more of the same.
const MAX_FAULTS: usize = 50;
