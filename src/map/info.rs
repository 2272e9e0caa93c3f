use super::Properties;
use crate::base::{Color, DVec2};

/// What a map's file says of the map as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// The kind of file that it was read from. `None` for a map made in code, or opened from a
    /// save.
    pub format: Option<MapFormat>,
    /// Its class in Tiled.
    pub class: String,
    /// The colour to clear the screen to. Drawing the map does not use it.
    pub background: Option<Color>,
    /// The centre of the view at which parallax layers line up.
    pub parallax_origin: DVec2,
    /// Its custom properties.
    pub properties: Properties,
    /// Its Tiled tilesets.
    pub tilesets: Vec<TilesetInfo>,
    /// What the file holds that is not drawn as its editor would draw it.
    pub warnings: Vec<String>,
}

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapFormat {
    /// A map drawn with characters. Its blocks come from block files.
    Text,
    /// A map from the Tiled editor. Its blocks come from its own tilesets.
    Tiled,
    /// A level from the LDtk editor. Its blocks are its tiles and IntGrid values.
    Ldtk,
}

/// What a Tiled tileset says of itself. Its tiles are the map's blocks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TilesetInfo {
    /// Its name. Its tile 7 is the block `NAME:7`.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}
