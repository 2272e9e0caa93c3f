//! A square of cells: the unit in which tiles are stored, shared and saved.

use xxhash_rust::xxh3::xxh3_64;

use crate::base::{IVec2, vec2};
use crate::map::{BlockId, CellRange, Flip, Tile};

pub(crate) const CHUNK_BITS: u32 = 5;
pub(crate) const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;
pub(crate) const CHUNK_CELLS: usize = 1 << (2 * CHUNK_BITS);
/// The bits that a [`Flip`] takes up.
const FLIP_BITS: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub blocks: [u16; CHUNK_CELLS],
    /// Most chunks have no flipped tile, and do without this.
    pub flips: Option<Box<[u8; CHUNK_CELLS]>>,
    /// Cells that are not empty.
    pub filled: u16,
    /// The sum of [`cell_hash`] over the cells.
    pub(super) hash: u64,
}

impl Chunk {
    pub(super) fn empty() -> Self {
        Self {
            blocks: [0; CHUNK_CELLS],
            flips: None,
            filled: 0,
            hash: 0,
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Tile {
        let flip = match &self.flips {
            Some(flips) => flips[index],
            None => 0,
        };
        Tile {
            block: BlockId(self.blocks[index]),
            flip: Flip::from_bits(flip),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, cell: IVec2, tile: Tile) {
        let index = index_in_chunk(cell);
        let old = self.get(index);
        if !old.is_empty() {
            self.filled -= 1;
            self.hash = self.hash.wrapping_sub(cell_hash(cell, old));
        }
        if !tile.is_empty() {
            self.filled += 1;
            self.hash = self.hash.wrapping_add(cell_hash(cell, tile));
        }
        self.blocks[index] = tile.block.0;
        if tile.flip != old.flip {
            let flips = self.flips.get_or_insert_with(|| Box::new([0; CHUNK_CELLS]));
            flips[index] = tile.flip.bits();
        }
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
    let content = u32::from(tile.block.0) << FLIP_BITS | u32::from(tile.flip.bits());
    let words = [cell.x as u32, cell.y as u32, content];
    xxh3_64(words.map(u32::to_le_bytes).as_flattened())
}
