//! Sparse, copy-on-write storage for one layer's tiles.
//!
//! Chunks sit under a two-level table, and every level is shared between clones. A clone is a
//! snapshot, and whoever keeps one (the renderer, the light, a save) finds what has changed since
//! by comparing pointers. Nothing needs a dirty flag.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{BlockId, CellRange, Flip, Tile};
use crate::base::{IVec2, vec2};

pub(crate) const CHUNK_BITS: u32 = 5;
pub(crate) const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;
pub(crate) const CHUNK_CELLS: usize = 1 << (2 * CHUNK_BITS);
const REGION_BITS: u32 = 4;

/// Every cell that can hold a tile.
pub(crate) const ALL_CELLS: CellRange = CellRange::new(-(1 << 24), -(1 << 24), 1 << 25, 1 << 25);

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub blocks: [u16; CHUNK_CELLS],
    /// Most chunks have no flipped tile, and do without this.
    pub flips: Option<Box<[u8; CHUNK_CELLS]>>,
    /// Cells that are not empty.
    pub filled: u16,
    /// The sum of [`cell_hash`] over the cells.
    hash: u64,
}

impl Chunk {
    fn empty() -> Self {
        Self {
            blocks: [0; CHUNK_CELLS],
            flips: None,
            filled: 0,
            hash: 0,
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Tile {
        let flip = self.flips.as_ref().map_or(0, |flips| flips[index]);
        Tile {
            block: BlockId(self.blocks[index]),
            flip: Flip::from_bits(flip),
        }
    }

    #[inline]
    fn set(&mut self, cell: IVec2, tile: Tile) {
        let index = index_in_chunk(cell);
        let old = self.get(index);
        self.hash = self
            .hash
            .wrapping_sub(cell_hash(cell, old))
            .wrapping_add(cell_hash(cell, tile));
        self.filled = self.filled + u16::from(!tile.is_empty()) - u16::from(!old.is_empty());
        self.blocks[index] = tile.block.0;
        if tile.flip != old.flip {
            self.flips.get_or_insert_with(|| Box::new([0; CHUNK_CELLS]))[index] = tile.flip.bits();
        }
    }
}

/// A region's x and y in one word, which hashes and compares in one step.
type RegionKey = u64;
type Region = [Option<Arc<Chunk>>; 1 << (2 * REGION_BITS)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    regions: Arc<FxHashMap<RegionKey, Arc<Region>>>,
    /// Holds every tile. It never shrinks.
    reach: CellRange,
    hash: u64,
}

impl Grid {
    pub fn reach(&self) -> CellRange {
        self.reach
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn chunk(&self, at: IVec2) -> Option<&Arc<Chunk>> {
        self.regions.get(&region_of(at))?[index_in_region(at)].as_ref()
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> Tile {
        self.chunk(chunk_of(cell))
            .map_or(Tile::default(), |chunk| chunk.get(index_in_chunk(cell)))
    }

    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        let tile = without_empty_flip(tile);
        if ALL_CELLS.contains(cell) && self.get(cell) != tile {
            self.edit_chunk(CellRange::single(cell), |chunk| chunk.set(cell, tile));
        }
    }

    /// Sets each cell of `range`, a chunk at a time.
    pub fn fill_with(&mut self, range: CellRange, mut tile_at: impl FnMut(IVec2) -> Tile) {
        let range = range.intersection(ALL_CELLS);
        for at in range.coarse(CHUNK_BITS).cells() {
            let part = cells_of(at).intersection(range);
            self.edit_chunk(part, |chunk| {
                part.cells()
                    .for_each(|cell| chunk.set(cell, without_empty_flip(tile_at(cell))))
            });
        }
    }

    /// Lets `edit` change the cells in `part`, which lie in one chunk.
    fn edit_chunk(&mut self, part: CellRange, edit: impl FnOnce(&mut Chunk)) {
        let at = chunk_of(part.min);
        let regions = Arc::make_mut(&mut self.regions);
        let region = Arc::make_mut(
            regions
                .entry(region_of(at))
                .or_insert_with(|| Arc::new([const { None }; _])),
        );
        let slot = &mut region[index_in_region(at)];
        let chunk = Arc::make_mut(slot.get_or_insert_with(|| Arc::new(Chunk::empty())));
        self.hash = self.hash.wrapping_sub(chunk.hash);
        edit(chunk);
        self.hash = self.hash.wrapping_add(chunk.hash);
        if chunk.filled > 0 {
            self.reach = self.reach.union(part);
        } else {
            *slot = None;
            if region.iter().all(Option::is_none) {
                regions.remove(&region_of(at));
            }
        }
    }

    /// Calls `visit` for each tile in `range`, in a fixed order.
    #[inline]
    pub fn for_each(&self, range: CellRange, mut visit: impl FnMut(IVec2, Tile)) {
        self.for_each_chunk(range, |at, chunk| {
            let part = cells_of(at).intersection(range);
            for y in part.min.y..part.max.y {
                for x in part.min.x..part.max.x {
                    let index = index_in_chunk(vec2(x, y));
                    if chunk.blocks[index] != 0 {
                        visit(vec2(x, y), chunk.get(index));
                    }
                }
            }
        });
    }

    /// Calls `visit` for each chunk that holds some of the cells in `range`, in reading order.
    #[inline]
    pub fn for_each_chunk(&self, range: CellRange, mut visit: impl FnMut(IVec2, &Chunk)) {
        let chunks = range.intersection(self.reach).coarse(CHUNK_BITS);
        let mut visit_at = |at: IVec2| {
            self.chunk(at)
                .into_iter()
                .for_each(|chunk| visit(at, chunk))
        };
        // In a vast range it is quicker to go through the chunks that exist.
        if i64::from(chunks.max.x - chunks.min.x) * i64::from(chunks.max.y - chunks.min.y) > 1 << 16
        {
            return self
                .changed_chunks(&Grid::default())
                .into_iter()
                .filter(|&at| chunks.contains(at))
                .for_each(visit_at);
        }
        for y in chunks.min.y..chunks.max.y {
            for x in chunks.min.x..chunks.max.x {
                visit_at(vec2(x, y));
            }
        }
    }

    /// The chunks that are not shared with `other`, in reading order.
    pub fn changed_chunks(&self, other: &Grid) -> Vec<IVec2> {
        let mut changed = Vec::new();
        self.for_each_changed_chunk(other, ALL_CELLS, |at| changed.push(at));
        changed.sort_unstable_by_key(|at| (at.y, at.x));
        changed
    }

    /// Calls `visit`, in no fixed order, for each chunk in `range` that is not shared with `other`.
    pub fn for_each_changed_chunk(
        &self,
        other: &Grid,
        range: CellRange,
        mut visit: impl FnMut(IVec2),
    ) {
        if Arc::ptr_eq(&self.regions, &other.regions) {
            return;
        }
        let only_theirs = other
            .regions
            .keys()
            .filter(|key| !self.regions.contains_key(key));
        for &key in self.regions.keys().chain(only_theirs) {
            let (ours, theirs) = (self.regions.get(&key), other.regions.get(&key));
            if ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr) {
                continue;
            }
            for at in CellRange::single(vec2((key >> 32) as i32, key as i32))
                .fine(REGION_BITS)
                .intersection(range.coarse(CHUNK_BITS))
                .cells()
            {
                let chunk = |region: Option<&Arc<Region>>| {
                    region.and_then(|region| region[index_in_region(at)].as_ref().map(Arc::as_ptr))
                };
                if chunk(ours) != chunk(theirs) {
                    visit(at);
                }
            }
        }
    }

    /// The box around the cells of a chunk that differ from `old`'s.
    pub fn changed_cells(&self, old: &Grid, chunk: IVec2) -> CellRange {
        let Some((new, old)) = self
            .chunk(chunk)
            .zip(old.chunk(chunk))
            .filter(|(new, old)| new.flips == old.flips)
        else {
            return cells_of(chunk);
        };
        let rows = new
            .blocks
            .chunks_exact(CHUNK_SIDE as usize)
            .zip(old.blocks.chunks_exact(CHUNK_SIDE as usize));
        (0..).zip(rows).filter(|(_, (new, old))| new != old).fold(
            CellRange::default(),
            |changed, (y, (new, old))| {
                let differs = new
                    .iter()
                    .zip(old)
                    .rev()
                    .fold(0_u32, |bits, (new, old)| bits << 1 | u32::from(new != old));
                let (first, end) = (
                    differs.trailing_zeros() as i32,
                    (u32::BITS - differs.leading_zeros()) as i32,
                );
                changed.union(CellRange::new(
                    chunk.x * CHUNK_SIDE + first,
                    chunk.y * CHUNK_SIDE + y,
                    end - first,
                    1,
                ))
            },
        )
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
    ((cell.y & (CHUNK_SIDE - 1)) << CHUNK_BITS | cell.x & (CHUNK_SIDE - 1)) as usize
}

#[inline]
fn region_of(chunk: IVec2) -> RegionKey {
    u64::from((chunk.x >> REGION_BITS) as u32) << 32 | u64::from((chunk.y >> REGION_BITS) as u32)
}

#[inline]
fn index_in_region(chunk: IVec2) -> usize {
    let mask = (1 << REGION_BITS) - 1;
    ((chunk.y & mask) << REGION_BITS | chunk.x & mask) as usize
}

#[inline]
fn without_empty_flip(tile: Tile) -> Tile {
    if tile.is_empty() {
        Tile::default()
    } else {
        tile
    }
}

/// Zero for an empty cell. Summed over a layer, it lets an edit update the hash in constant time.
#[inline]
fn cell_hash(cell: IVec2, tile: Tile) -> u64 {
    if tile.is_empty() {
        return 0;
    }
    let words = [
        cell.x as u32,
        cell.y as u32,
        u32::from(tile.block.0) << 3 | u32::from(tile.flip.bits()),
    ];
    xxhash_rust::xxh3::xxh3_64(words.map(u32::to_le_bytes).as_flattened())
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let (mut direct, mut roundabout) = (Grid::default(), Grid::default());
        direct.set(vec2(3, 4), STONE);
        roundabout.fill_with(CellRange::new(-40, -40, 80, 80), |_| STONE);
        assert_ne!(direct.hash(), roundabout.hash());
        roundabout.fill_with(CellRange::new(-40, -40, 80, 80), |cell| direct.get(cell));
        assert_eq!(direct.hash(), roundabout.hash());
    }
}
