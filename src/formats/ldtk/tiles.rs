//! Tilesets, and the tiles of tile layers and auto-layers.

use rustc_hash::FxHashMap;

use super::level::Reader;
use super::schema;
use super::stack::{Spot, Stack};
use crate::base::{Clip, Color, DVec2, Error, IVec2, Rect, Result};
use crate::formats::map_picture::Picture;
use crate::map::{Block, Flip, Layer, Properties, Property, Tile};

pub(super) struct Tileset {
    pub name: String,
    file: Option<String>,
    tile_side: u16,
    /// The class and the properties of each tile that has any.
    notes: FxHashMap<u32, (String, Properties)>,
}

impl From<schema::Tileset> for Tileset {
    fn from(tileset: schema::Tileset) -> Self {
        let mut notes: FxHashMap<u32, (String, Properties)> = FxHashMap::default();
        for tag in tileset.enum_tags {
            // Each tile has a copy, so a name without end must not fill memory.
            let name = format!("{:.128}", tag.enum_value_id);
            for id in tag.tile_ids {
                let (class, properties) = notes.entry(id).or_default();
                if class.is_empty() {
                    class.clone_from(&name);
                }
                properties.insert(name.clone(), Property::Bool(true));
            }
        }
        for custom in tileset.custom_data {
            let (_, properties) = notes.entry(custom.tile_id).or_default();
            properties.insert("data".to_owned(), Property::String(custom.data));
        }
        Self {
            name: tileset.identifier,
            file: tileset.rel_path,
            tile_side: tileset.tile_grid_size,
            notes,
        }
    }
}

/// All that makes one tile's block differ from another's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    id: u32,
    source: [u32; 2],
    shift: IVec2,
    alpha: u8,
}

impl Tileset {
    fn make_block(&self, look: Look, picture: Picture, cell_size: DVec2) -> Block {
        let mut name = format!("{}:{}", self.name, look.id);
        if look.shift != IVec2::zeros() {
            name += &format!(" at {},{}", look.shift.x, look.shift.y);
        }
        if look.alpha != u8::MAX {
            name += &format!(" alpha {}", look.alpha);
        }
        let size = DVec2::repeat(self.tile_side.into());
        let source = Rect::from_size(size).shifted(look.source.map(f64::from).into());
        let mut block = Block::new(name)
            .clip(Clip::new().frame(picture.texture, Some(source), 0.0))
            .tint(Color::rgba(255, 255, 255, look.alpha));
        let area = Rect::from_size(size).shifted(look.shift.cast());
        block.picture_area = (area != Rect::from_size(cell_size)).then_some(area);
        (block.class, block.properties) = self.notes.get(&look.id).cloned().unwrap_or_default();
        block
    }

    fn is_within(&self, picture: Picture, tile: &schema::Tile) -> bool {
        let far_corner = tile
            .src
            .map(|start| f64::from(start) + f64::from(self.tile_side));
        DVec2::from(far_corner) <= picture.source.size
    }
}

impl<'a> Reader<'a, '_> {
    pub fn add_tiles(
        &mut self,
        layer: &schema::Layer,
        definition: &schema::LayerDefinition,
        model: &Layer,
    ) -> Result<()> {
        let mut stack = Stack::default();
        if let Some((tileset, picture)) = self.tileset_of(layer)? {
            // The places of auto-layer tiles have the pivot worked in already.
            let spare = f32::from(layer.grid_size) - f32::from(tileset.tile_side);
            let pivot = [definition.tile_pivot_x, definition.tile_pivot_y];
            let to_pivot = pivot.map(|share| (share * spare) as i32);
            let automatic = layer.auto_layer_tiles.iter().map(|tile| (tile, [0, 0]));
            let tiles = automatic.chain(layer.grid_tiles.iter().map(|tile| (tile, to_pivot)));
            let mut blocks = FxHashMap::default();
            let mut lost = 0;
            for (tile, shift) in tiles {
                if !tileset.is_within(picture, tile) {
                    lost += 1;
                    continue;
                }
                let corner = [0, 1].map(|axis| i64::from(tile.px[axis]) + i64::from(shift[axis]));
                let spot = Spot::new(corner, tileset.tile_side, self.map.tile_size().x as u16)?;
                let look = look_of(tile, spot);
                let block = match blocks.get(&look) {
                    Some(&known) => known,
                    None => {
                        self.add_block(tileset.make_block(look, picture, self.map.tile_size()))?
                    }
                };
                blocks.insert(look, block);
                stack.put(spot, Tile::new(block, flip_of(tile)), &mut self.cells)?;
            }
            if lost > 0 {
                let name = &layer.identifier;
                self.warn(format!(
                    "layer `{name}`: {lost} tiles lie outside their picture"
                ));
            }
        }
        self.add_stack(stack, model)
    }

    /// `None` if the layer has nothing that can be drawn.
    fn tileset_of(&mut self, layer: &schema::Layer) -> Result<Option<(&'a Tileset, Picture)>> {
        if layer.auto_layer_tiles.is_empty() && layer.grid_tiles.is_empty() {
            return Ok(None);
        }
        let tilesets = &self.project.tilesets;
        let Some(tileset) = layer.tileset_uid.and_then(|uid| tilesets.get(&uid)) else {
            return Err(Error::new("the project does not define its tileset"));
        };
        let Some(file) = &tileset.file else {
            let name = &layer.identifier;
            self.warn(format!(
                "layer `{name}`: its tileset has no file, so it is not drawn"
            ));
            return Ok(None);
        };
        Ok(Some((tileset, self.load_picture(file)?)))
    }
}

fn look_of(tile: &schema::Tile, spot: Spot) -> Look {
    Look {
        id: tile.id,
        source: tile.src,
        shift: spot.shift,
        alpha: (tile.alpha.unwrap_or(1.0) * 255.0).round() as u8,
    }
}

fn flip_of(tile: &schema::Tile) -> Flip {
    Flip {
        horizontal: tile.flips & 1 != 0,
        vertical: tile.flips & 2 != 0,
        diagonal: false,
    }
}
