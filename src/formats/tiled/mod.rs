//! Maps from the Tiled editor, in XML or JSON.

mod cells;
mod classes;
mod collision;
mod gid;
mod grid;
mod json;
mod json_reshape;
mod layers;
mod map;
mod object;
mod outline;
mod picture;
pub(super) mod properties;
mod reader;
mod sharing;
mod terrain;
mod tile_layer;
mod tileset;
mod tileset_element;
mod tree;
pub(super) mod world;
mod write;
mod xml;
mod xml_syntax;

use std::path::{Path, PathBuf};

use self::reader::Reader;
use self::tree::Node;
use super::foreign_map;
use crate::base::Result;
use crate::map::GameMap;
use crate::resource::{Asset, Loader, clean_name, decode_text};

pub(super) fn load_map(name: &Path, text: &str, loader: &mut Loader<'_>) -> Result<GameMap> {
    let root = Node::parse(text)?;
    map::read(&root, name, loader)
}

/// Any one of Tiled's files, read only to see that it is sound: a map, a tileset or a template.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct TiledFile {
    /// What would not be drawn as Tiled draws it.
    pub warnings: Vec<String>,
}

impl Asset for TiledFile {
    const EXTENSIONS: &'static [&'static str] = &["tmx", "tsx", "tx", "tmj", "tsj", "tj", "json"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bytes = loader.read(name)?;
        let parsed = Self::parse(name, &decode_text(&bytes), loader);
        parsed.map_err(|error| foreign_map::refuse(&bytes).unwrap_or(error))
    }
}

impl TiledFile {
    fn parse(name: &Path, text: &str, loader: &mut Loader<'_>) -> Result<Self> {
        let root = Node::parse(text)?;
        let mut reader = Reader::without_map(loader, name);
        let map = match root.name {
            "tileset" => {
                reader.read_tileset(&root, name)?;
                reader.map
            }
            "template" => {
                reader.read_template(&root, name)?;
                reader.map
            }
            _ => map::read(&root, name, loader)?,
        };
        Ok(Self {
            warnings: map.info().warnings.clone(),
        })
    }
}

/// Refuses a file whose root is not a `kind`.
fn check_kind(root: &Node<'_>, kind: &str) -> Result<()> {
    match root.name {
        name if name == kind => Ok(()),
        name @ ("map" | "tileset" | "template") => {
            Err(root.fault(format!("this is a Tiled {name}, not a {kind}")))
        }
        _ => Err(root.fault(format!("this is not a Tiled {kind}"))),
    }
}

/// The name of a file that `file` refers to by a relative path.
pub(super) fn beside(file: &Path, relative: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    let relative = clean_name(Path::new(relative));
    clean_name(&folder.join(relative))
}
