//! How maps come to share a tileset, and the blocks that are made from it.

use std::path::Path;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::reader::Reader;
use super::tileset::{Cell, Tileset};
use super::tree::Node;
use crate::base::{Result, locked};
use crate::formats::map_picture::Picture;
use crate::map::{BlockId, GameMap, ReadyBlock};
use crate::resource::{Asset, Loader};

/// So many of the tilesets that maps have embedded are kept for the next map to share.
const MAX_EMBEDDED: usize = 16;

/// The blocks that have been made for one name and kind of cell, by their tiles' ids.
type Blocks = Arc<Mutex<FxHashMap<u32, ReadyBlock>>>;

pub(super) struct SharedTileset {
    pub tileset: Tileset,
    blocks: Mutex<Vec<(String, Cell, Blocks)>>,
}

impl SharedTileset {
    fn new(tileset: Tileset) -> Arc<Self> {
        let blocks = Mutex::default();
        Arc::new(Self { tileset, blocks })
    }

    fn blocks_for(&self, name: &str, cell: Cell) -> Blocks {
        let mut all = locked(&self.blocks);
        let fits =
            |(own_name, own_cell, _): &&(String, Cell, _)| own_name == name && *own_cell == cell;
        if let Some((_, _, blocks)) = all.iter().find(fits) {
            return blocks.clone();
        }
        let blocks = Blocks::default();
        all.push((name.to_owned(), cell, blocks.clone()));
        blocks
    }
}

/// A tileset in the map being read.
pub(super) struct UsedTileset {
    /// Unlike the tileset's own, it is unique in the map.
    pub name: String,
    pub shared: Arc<SharedTileset>,
    cell: Cell,
    ready: Blocks,
    /// The blocks that the map has so far, by their tiles' ids and how many sixths they are turned.
    pub added: FxHashMap<(u32, u8), BlockId>,
}

impl UsedTileset {
    pub fn new(name: String, shared: Arc<SharedTileset>, map: &GameMap) -> Self {
        let cell = Cell {
            size: map.tile_size(),
            is_upright: map.lattice().is_upright(),
        };
        Self {
            cell,
            ready: shared.blocks_for(&name, cell),
            added: FxHashMap::default(),
            name,
            shared,
        }
    }

    /// Adds the block for a tile to `map`. `None` if there is no such tile.
    pub fn add_block(&self, id: u32, map: &mut GameMap) -> Result<Option<BlockId>> {
        let mut ready = locked(&self.ready);
        if let Some(known) = ready.get(&id) {
            return map.add_ready_block(known).map(Some);
        }
        let Some(block) = self.shared.tileset.make_block(&self.name, id, self.cell) else {
            return Ok(None);
        };
        let block = ready
            .entry(id)
            .or_insert(ReadyBlock::new(block, self.cell.size));
        map.add_ready_block(block).map(Some)
    }
}

/// A tileset that has a file of its own, with what reading it has cost.
#[derive(Clone)]
struct TilesetFile {
    shared: Arc<SharedTileset>,
    pictures: Vec<Picture>,
    pieces: usize,
    warnings: Vec<String>,
}

impl Asset for TilesetFile {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let mut reader = Reader::without_map(loader, name);
        // Its shapes may name templates, and those tilesets. One reader holds that to the limit.
        reader.shares_tilesets = false;
        let tileset = reader.read_file(name, "tileset", Reader::read_tileset)?;
        Ok(Self {
            shared: SharedTileset::new(tileset),
            pictures: reader.pictures.counted.into_values().collect(),
            pieces: reader.spent.pieces,
            warnings: reader.map.info().warnings.clone(),
        })
    }
}

/// The tilesets that maps have lately embedded, the newest last.
#[derive(Default)]
struct EmbeddedTilesets(Mutex<Vec<Arc<SharedTileset>>>);

impl Reader<'_, '_> {
    /// The tileset in the file called `name`, which `node` refers to.
    pub fn share_file(&mut self, name: &Path, node: &Node<'_>) -> Result<Arc<SharedTileset>> {
        if !self.shares_tilesets {
            let tileset = self.read_file(name, "tileset", Self::read_tileset)?;
            return Ok(SharedTileset::new(tileset));
        }
        let file = self.loader.ingredient::<TilesetFile>(name)?.clone();
        for picture in file.pictures {
            self.count_picture(picture, node)?;
        }
        self.count_pieces(file.pieces, node)?;
        for warning in file.warnings {
            self.warn(warning);
        }
        Ok(file.shared)
    }

    /// An equal tileset that another map has embedded, or else this one.
    pub fn share_embedded(&mut self, tileset: Tileset) -> Arc<SharedTileset> {
        let cache = self.loader.cache::<EmbeddedTilesets>();
        let mut known = locked(&cache.0);
        let shared = match known.iter().position(|other| other.tileset == tileset) {
            Some(index) => known.remove(index),
            None => SharedTileset::new(tileset),
        };
        if known.len() == MAX_EMBEDDED {
            known.remove(0);
        }
        known.push(shared.clone());
        shared
    }
}
