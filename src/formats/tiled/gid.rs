//! Global tile ids, which number the tiles of all tilesets in one row, and the blocks that they
//! stand for.

use std::path::Path;

use super::reader::Reader;
use super::tree::Node;
use crate::base::{Error, Result};
use crate::map::{BlockId, Flip, Tile};

/// The top four bits of a global tile id are flags.
const ID_MASK: u32 = 0x0fff_ffff;
/// The top three of them are the flips.
const FLIP_SHIFT: u32 = 29;

/// Where a tileset's global ids start. A template numbers them apart from its map.
#[derive(Clone, Copy)]
pub(super) struct GidRange {
    first: u32,
    tileset: usize,
}

/// A tile, by the index of its tileset and its id in that.
#[derive(Clone, Copy)]
pub(super) struct LocalId {
    pub tileset: usize,
    pub id: u32,
}

impl LocalId {
    /// `ranges` are sorted.
    pub fn from_gid(gid: u32, ranges: &[GidRange]) -> Option<Self> {
        let gid = gid & ID_MASK;
        let started = ranges.partition_point(|range| range.first <= gid);
        let range = ranges[..started].last()?;
        Some(Self {
            tileset: range.tileset,
            id: gid - range.first,
        })
    }
}

impl Reader<'_, '_> {
    /// Reads the tilesets of a map or a template, and gives their ranges in order.
    pub fn read_gid_ranges(&mut self, root: &Node<'_>, file: &Path) -> Result<Vec<GidRange>> {
        let mut ranges = Vec::new();
        for node in root.children("tileset") {
            let first = node.int("firstgid")?.unwrap_or(1);
            let tileset = self.find_or_read_tileset(node, file)?;
            ranges.push(GidRange { first, tileset });
        }
        ranges.sort_by_key(|range| range.first);
        Ok(ranges)
    }

    #[inline]
    pub fn tile(&mut self, gid: u32, gids: &[GidRange]) -> Result<Tile> {
        let id = gid & ID_MASK;
        if id == 0 {
            return Ok(Tile::default());
        }
        if let Some(local) = LocalId::from_gid(gid, gids)
            && let Some(block) = self.block(local)?
        {
            let flip = Flip::from_bits((gid >> FLIP_SHIFT) as u8);
            return Ok(Tile { block, flip });
        }
        Err(Error::new(format!(
            "tile id {id} is in none of the tilesets"
        )))
    }

    /// The block for a tile, made on first use. `None` if the tileset has no such tile.
    #[inline]
    fn block(&mut self, local: LocalId) -> Result<Option<BlockId>> {
        let tileset = &mut self.tilesets[local.tileset];
        if let Some(&known) = tileset.blocks.get(&local.id) {
            return Ok(Some(known));
        }
        let Some(block) = tileset.make_block(local.id, self.map.tile_size()) else {
            return Ok(None);
        };
        let added = self.map.add_block(block)?;
        tileset.blocks.insert(local.id, added);
        Ok(Some(added))
    }

    /// Lets a game place tiles that the map does not use yet, as far as there is room for them.
    pub fn add_unused_blocks(&mut self) -> Result<()> {
        let mut room = usize::from(u16::MAX) - self.map.blocks().count();
        for tileset in 0..self.tilesets.len() {
            for id in self.tilesets[tileset].ids().take(room) {
                self.block(LocalId { tileset, id })?;
                room -= 1;
            }
        }
        Ok(())
    }
}
