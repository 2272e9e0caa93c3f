//! Sparse, copy-on-write storage for one layer's tiles.
//!
//! Chunks sit under a two-level table, and every level is shared between clones. A clone is a
//! snapshot, and whoever keeps one (the renderer, the light, a save) finds what has changed since
//! by comparing pointers. Nothing needs a dirty flag.

mod blocks;
mod changes;
mod chunk;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{BlockId, CellRange, Tile};
use crate::base::{IVec2, vec2};
pub(crate) use chunk::{
    CHUNK_BITS, CHUNK_CELLS, CHUNK_SIDE, Chunk, cells_of, chunk_of, index_in_chunk,
};

/// A region is `1 << REGION_BITS` chunks a side.
const REGION_BITS: u32 = 4;
/// In a range of more chunks than this, it is quicker to go through those that exist.
const VAST_RANGE: i64 = 1 << 16;

/// Every cell that can hold a tile.
pub(crate) const ALL_CELLS: CellRange = CellRange::new(-(1 << 24), -(1 << 24), 1 << 25, 1 << 25);

/// A region's x and y in one word, which hashes and compares in one step.
type RegionKey = u64;

#[derive(Clone, Debug)]
struct Region {
    /// In reading order.
    chunks: [Option<Arc<Chunk>>; 1 << (2 * REGION_BITS)],
    /// The sum of their hashes, once it has been asked for.
    hash: OnceLock<u64>,
}

impl Region {
    fn empty() -> Arc<Self> {
        Arc::new(Self {
            chunks: [const { None }; _],
            hash: OnceLock::new(),
        })
    }

    fn hash(&self, key: RegionKey) -> u64 {
        *self.hash.get_or_init(|| {
            let chunks = chunks_of(key).cells().zip(&self.chunks);
            let hashes = chunks.filter_map(|(at, chunk)| Some(chunk.as_ref()?.hash(at)));
            hashes.fold(0, u64::wrapping_add)
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    regions: Arc<FxHashMap<RegionKey, Arc<Region>>>,
    /// Holds every tile. It never shrinks.
    reach: CellRange,
}

impl Grid {
    pub fn reach(&self) -> CellRange {
        self.reach
    }

    pub fn hash(&self) -> u64 {
        let hashes = self.regions.iter().map(|(&key, region)| region.hash(key));
        hashes.fold(0, u64::wrapping_add)
    }

    #[inline]
    pub fn chunk(&self, at: IVec2) -> Option<&Arc<Chunk>> {
        let region = self.regions.get(&region_of(at))?;
        region.chunks[index_in_region(at)].as_ref()
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> Tile {
        match self.chunk(chunk_of(cell)) {
            Some(chunk) => chunk.get(index_in_chunk(cell)),
            None => Tile::default(),
        }
    }

    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        let tile = without_empty_flip(tile);
        if ALL_CELLS.contains(cell) && self.get(cell) != tile {
            self.edit_chunk(CellRange::single(cell), |chunk| chunk.set(cell, tile));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    /// A plane has any number where a layer has a block.
    #[inline]
    pub fn word(&self, cell: IVec2) -> u16 {
        self.get(cell).block.0
    }

    pub fn set_word(&mut self, cell: IVec2, word: u16) {
        self.set(cell, BlockId(word).into());
    }

    /// Sets each cell of `range`, a chunk at a time.
    pub fn fill_with(&mut self, range: CellRange, mut tile_at: impl FnMut(IVec2) -> Tile) {
        let range = range.intersection(ALL_CELLS);
        for at in range.coarse(CHUNK_BITS).cells() {
            let part = cells_of(at).intersection(range);
            self.edit_chunk(part, |chunk| {
                chunk.fill(part, |cell| without_empty_flip(tile_at(cell)));
            });
        }
    }

    /// Lets `edit` change the cells in `part`, which lie in one chunk.
    fn edit_chunk(&mut self, part: CellRange, edit: impl FnOnce(&mut Chunk)) {
        let at = chunk_of(part.min);
        let regions = Arc::make_mut(&mut self.regions);
        let region = regions.entry(region_of(at)).or_insert_with(Region::empty);
        let region = Arc::make_mut(region);
        region.hash.take();
        let slot = &mut region.chunks[index_in_region(at)];
        let chunk = slot.get_or_insert_with(|| Arc::new(Chunk::empty()));
        let chunk = Arc::make_mut(chunk);
        edit(chunk);

        if chunk.filled > 0 {
            self.reach = self.reach.union(part);
        } else {
            *slot = None;
            if region.chunks.iter().all(Option::is_none) {
                regions.remove(&region_of(at));
            }
        }
    }

    /// Calls `visit` for each tile in `range`, in a fixed order.
    #[inline]
    pub fn for_each_tile(&self, range: CellRange, mut visit: impl FnMut(IVec2, Tile)) {
        let mut visit_part = |part: CellRange, chunk: &Chunk| {
            for y in part.min.y..part.max.y {
                for x in part.min.x..part.max.x {
                    let index = index_in_chunk(vec2(x, y));
                    if chunk.blocks.get(index) != 0 {
                        visit(vec2(x, y), chunk.get(index));
                    }
                }
            }
        };
        if range.is_empty() {
            return;
        }
        // Every sweep asks for a few cells, which mostly lie in one chunk.
        let first = chunk_of(range.min);
        if first != chunk_of(range.max.add_scalar(-1)) {
            self.for_each_chunk(range, |at, chunk| {
                visit_part(cells_of(at).intersection(range), chunk);
            });
        } else if let Some(chunk) = self.chunk(first) {
            visit_part(range, chunk);
        }
    }

    /// Calls `visit` for each chunk that holds some of the cells in `range`, in reading order.
    #[inline]
    pub fn for_each_chunk(&self, range: CellRange, mut visit: impl FnMut(IVec2, &Chunk)) {
        let chunks = range.intersection(self.reach).coarse(CHUNK_BITS);
        let mut visit_at = |at: IVec2| {
            if let Some(chunk) = self.chunk(at) {
                visit(at, chunk);
            }
        };
        let width = i64::from(chunks.max.x - chunks.min.x);
        let height = i64::from(chunks.max.y - chunks.min.y);
        if width * height > VAST_RANGE {
            let existing = self.changed_chunks(&Grid::default());
            for at in existing {
                if chunks.contains(at) {
                    visit_at(at);
                }
            }
            return;
        }
        for y in chunks.min.y..chunks.max.y {
            for x in chunks.min.x..chunks.max.x {
                visit_at(vec2(x, y));
            }
        }
    }
}

#[inline]
fn region_of(chunk: IVec2) -> RegionKey {
    let x = (chunk.x >> REGION_BITS) as u32;
    let y = (chunk.y >> REGION_BITS) as u32;
    u64::from(x) << u32::BITS | u64::from(y)
}

#[inline]
fn chunks_of(region: RegionKey) -> CellRange {
    let x = (region >> u32::BITS) as i32;
    let y = region as i32;
    CellRange::single(vec2(x, y)).fine(REGION_BITS)
}

#[inline]
fn index_in_region(chunk: IVec2) -> usize {
    let mask = (1 << REGION_BITS) - 1;
    let column = chunk.x & mask;
    let row = chunk.y & mask;
    (row << REGION_BITS | column) as usize
}

#[inline]
fn without_empty_flip(tile: Tile) -> Tile {
    if tile.is_empty() {
        Tile::default()
    } else {
        tile
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Flip;

    const STONE: Tile = Tile {
        block: BlockId(1),
        flip: Flip {
            horizontal: true,
            vertical: false,
            diagonal: false,
        },
    };

    #[test]
    fn a_wide_map_costs_only_its_chunks() {
        let mut grid = Grid::default();
        for x in [-500_000, -1, 0, 500_000] {
            grid.set(vec2(x, -7), STONE);
            assert_eq!(grid.get(vec2(x, -7)), STONE);
        }
        assert_eq!(grid.changed_chunks(&Grid::default()).len(), 4);
        grid.set(vec2(500_000, -7), Tile::default());
        assert_eq!(
            (
                grid.changed_chunks(&Grid::default()).len(),
                grid.regions.len()
            ),
            (3, 3)
        );
    }

    #[test]
    fn a_snapshot_keeps_its_tiles_and_shares_what_is_unchanged() {
        let mut grid = Grid::default();
        grid.fill_with(CellRange::new(0, 0, 1000, 100), |_| STONE);
        let snapshot = grid.clone();
        grid.set(vec2(700, 40), Tile::default());
        grid.set(vec2(5, 5), STONE);
        assert_eq!(snapshot.get(vec2(700, 40)), STONE);
        assert_eq!(grid.changed_chunks(&snapshot), [vec2(21, 1)]);
    }

    #[test]
    fn the_hash_follows_the_tiles_and_not_the_edits() {
        let mut direct = Grid::default();
        let mut roundabout = Grid::default();
        assert_eq!(direct.hash(), 0);
        direct.set(vec2(3, 5), STONE);
        // From here on, edits keep the chunk's hash up to date.
        assert_ne!(direct.hash(), 0);
        direct.set(vec2(3, 4), STONE);
        direct.set(vec2(3, 5), Tile::default());
        roundabout.fill_with(CellRange::new(-40, -40, 80, 80), |_| STONE);
        assert_ne!(direct.hash(), roundabout.hash());
        roundabout.fill_with(CellRange::new(-40, -40, 80, 80), |cell| direct.get(cell));
        assert_eq!(direct.hash(), roundabout.hash());
    }
}
