//! A square of cells: the unit in which tiles are stored, shared and saved.

use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_64;

use super::blocks::Blocks;
use crate::base::{IVec2, vec2};
use crate::map::{BlockId, CellRange, Flip, Tile};

pub(crate) const CHUNK_BITS: u32 = 5;
pub(crate) const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;
pub(crate) const CHUNK_CELLS: usize = 1 << (2 * CHUNK_BITS);
/// The bits that a [`Flip`] takes up.
const FLIP_BITS: u32 = 3;
/// To set fewer cells than this one by one is quicker than to pack the chunk again.
const FEW_CELLS: i32 = 128;

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub blocks: Blocks,
    /// Most chunks have no flipped tile, and do without this.
    pub flips: Option<Box<[u8; CHUNK_CELLS]>>,
    /// Cells that are not empty.
    pub filled: u16,
    /// The sum of [`cell_hash`] over the cells. Many games never ask for it.
    hash: OnceLock<u64>,
}

impl Chunk {
    pub(super) fn empty() -> Self {
        Self {
            blocks: Blocks::EMPTY,
            flips: None,
            filled: 0,
            hash: OnceLock::new(),
        }
    }

    /// `at` is where the chunk lies.
    pub fn hash(&self, at: IVec2) -> u64 {
        *self.hash.get_or_init(|| {
            let tiles = cells_of(at)
                .cells()
                .map(|cell| (cell, self.get(index_in_chunk(cell))));
            let hashes = tiles.map(|(cell, tile)| cell_hash(cell, tile));
            hashes.fold(0, u64::wrapping_add)
        })
    }

    #[inline]
    pub fn get(&self, index: usize) -> Tile {
        let flip = match &self.flips {
            Some(flips) => flips[index],
            None => 0,
        };
        Tile {
            block: BlockId(self.blocks.get(index)),
            flip: Flip::from_bits(flip),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, cell: IVec2, tile: Tile) {
        let index = index_in_chunk(cell);
        let old = self.get(index);
        self.filled -= u16::from(!old.is_empty());
        self.filled += u16::from(!tile.is_empty());
        if let Some(hash) = self.hash.get_mut() {
            *hash = hash.wrapping_sub(cell_hash(cell, old));
            *hash = hash.wrapping_add(cell_hash(cell, tile));
        }
        self.blocks.set(index, tile.block.0);
        if tile.flip != old.flip {
            let flips = self.flips.get_or_insert_with(|| Box::new([0; CHUNK_CELLS]));
            flips[index] = tile.flip.bits();
        }
    }

    /// Sets each cell of `part`, which lies in the chunk, in reading order.
    #[inline]
    pub(super) fn fill(&mut self, part: CellRange, mut tile_at: impl FnMut(IVec2) -> Tile) {
        let size = part.size();
        if size.product() < FEW_CELLS {
            for cell in part.cells() {
                self.set(cell, tile_at(cell));
            }
            return;
        }
        let keeps_some = size != IVec2::repeat(CHUNK_SIDE) && self.filled > 0;
        let mut blocks = if keeps_some {
            self.blocks.to_array()
        } else {
            [0; CHUNK_CELLS]
        };
        let mut flips = self.flips.as_deref().copied().unwrap_or([0; CHUNK_CELLS]);
        for y in part.min.y..part.max.y {
            let start = index_in_chunk(vec2(part.min.x, y));
            let row = blocks[start..][..size.x as usize]
                .iter_mut()
                .zip(&mut flips[start..]);
            for (column, (block, flip)) in row.enumerate() {
                let tile = tile_at(vec2(part.min.x + column as i32, y));
                *block = tile.block.0;
                *flip = tile.flip.bits();
            }
        }
        *self = Self {
            blocks: Blocks::pack(&blocks),
            flips: (flips != [0; CHUNK_CELLS]).then(|| Box::new(flips)),
            filled: blocks.iter().map(|&block| u16::from(block != 0)).sum(),
            hash: OnceLock::new(),
        };
    }
}

#[inline]
pub(crate) fn chunk_of(cell: IVec2) -> IVec2 {
    vec2(cell.x >> CHUNK_BITS, cell.y >> CHUNK_BITS)
}

#[inline]
pub(crate) fn cells_of(chunk: IVec2) -> CellRange {
    CellRange::new(
        chunk.x << CHUNK_BITS,
        chunk.y << CHUNK_BITS,
        CHUNK_SIDE,
        CHUNK_SIDE,
    )
}

#[inline]
pub(crate) fn index_in_chunk(cell: IVec2) -> usize {
    let column = cell.x & (CHUNK_SIDE - 1);
    let row = cell.y & (CHUNK_SIDE - 1);
    (row << CHUNK_BITS | column) as usize
}

/// Summed over a layer's tiles, it lets an edit update the hash in constant time.
#[inline]
fn cell_hash(cell: IVec2, tile: Tile) -> u64 {
    if tile.is_empty() {
        return 0;
    }
    let content = u32::from(tile.block.0) << FLIP_BITS | u32::from(tile.flip.bits());
    let words = [cell.x as u32, cell.y as u32, content];
    xxh3_64(words.map(u32::to_le_bytes).as_flattened())
}
