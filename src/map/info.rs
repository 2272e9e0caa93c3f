use super::Properties;
use crate::base::{Color, DVec2};

/// What a map's file says of the map as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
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
