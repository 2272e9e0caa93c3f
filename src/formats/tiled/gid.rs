//! Global tile ids, which number the tiles of all tilesets in one row, and the blocks that they
//! stand for.

use std::f64::consts::FRAC_PI_3;
use std::path::Path;

use super::reader::Reader;
use super::tree::Node;
use crate::base::{Error, Result};
use crate::map::{BlockId, Flip, Orientation, Tile};

/// The top four bits of a global tile id are flags.
const ID_MASK: u32 = 0x0fff_ffff;
/// The top three of them are the flips.
pub(super) const FLIP_SHIFT: u32 = 29;
/// The fourth turns a hexagon by 120 degrees.
pub(super) const THIRD_TURN: u32 = 1 << 28;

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
        let mut flip = Flip::from_bits((gid >> FLIP_SHIFT) as u8);
        let mut sixths = 0;
        // Among hexagons, the diagonal flip's flag turns a tile by 60 degrees instead.
        if let Orientation::Hexagonal { .. } = self.map.orientation() {
            sixths = u8::from(flip.diagonal) + 2 * u8::from(gid & THIRD_TURN != 0);
            flip.diagonal = false;
        }
        if let Some(local) = LocalId::from_gid(gid, gids)
            && let Some(block) = self.block(local, sixths)?
        {
            return Ok(Tile { block, flip });
        }
        Err(Error::new(format!(
            "tile id {id} is in none of the tilesets"
        )))
    }

    /// The block for a tile that is turned by some `sixths` of a circle. It is added on first use.
    /// `None` if the tileset has no such tile.
    #[inline]
    fn block(&mut self, local: LocalId, sixths: u8) -> Result<Option<BlockId>> {
        let key = (local.id, sixths);
        if let Some(&known) = self.tilesets[local.tileset].added.get(&key) {
            return Ok(Some(known));
        }
        let added = match sixths {
            0 => self.add_upright_block(local)?,
            _ => self.add_turned_block(local, sixths)?,
        };
        if let Some(added) = added {
            self.tilesets[local.tileset].added.insert(key, added);
        }
        Ok(added)
    }

    fn add_upright_block(&mut self, local: LocalId) -> Result<Option<BlockId>> {
        let used = &self.tilesets[local.tileset];
        let added = used.add_block(local.id, &mut self.map)?;
        if used.shared.tileset.has_lost(local.id) {
            self.warn(format!(
                "tileset `{}`: its picture has shrunk, and tiles that it no longer has are crossed out",
                used.name
            ));
        }
        Ok(added)
    }

    fn add_turned_block(&mut self, local: LocalId, sixths: u8) -> Result<Option<BlockId>> {
        let Some(upright) = self.block(local, 0)? else {
            return Ok(None);
        };
        let mut block = self.map.block(upright).clone();
        block.name += &format!(" turned {}", 60 * sixths);
        block.rotation = f64::from(sixths) * FRAC_PI_3;
        self.map.add_block(block).map(Some)
    }

    /// Lets a game place tiles that the map does not use yet, as far as there is room for them.
    pub fn add_unused_blocks(&mut self) -> Result<()> {
        let mut room = usize::from(u16::MAX) - self.map.blocks().count();
        for tileset in 0..self.tilesets.len() {
            for id in self.tilesets[tileset].shared.tileset.ids().take(room) {
                self.block(LocalId { tileset, id }, 0)?;
                room -= 1;
            }
        }
        Ok(())
    }
}
