//! Finding what differs between a grid and a snapshot of it.

use std::sync::Arc;

use super::{
    ALL_CELLS, CHUNK_BITS, CHUNK_SIDE, Chunk, Grid, Region, cells_of, chunks_of, index_in_region,
};
use crate::base::{IVec2, vec2};
use crate::map::CellRange;

impl Grid {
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
        let chunks_in_range = range.coarse(CHUNK_BITS);
        let only_theirs = other
            .regions
            .keys()
            .filter(|key| !self.regions.contains_key(key));
        for &key in self.regions.keys().chain(only_theirs) {
            let ours = self.regions.get(&key);
            let theirs = other.regions.get(&key);
            if ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr) {
                continue;
            }
            for at in chunks_of(key).intersection(chunks_in_range).cells() {
                if chunk_address(ours, at) != chunk_address(theirs, at) {
                    visit(at);
                }
            }
        }
    }

    /// The box around the cells of a chunk that differ from `old`'s.
    pub fn changed_cells(&self, old: &Grid, chunk: IVec2) -> CellRange {
        let cells = cells_of(chunk);
        match (self.chunk(chunk), old.chunk(chunk)) {
            (Some(new), Some(old)) if new.flips == old.flips => changed_blocks(new, old, cells.min),
            _ => cells,
        }
    }
}

#[inline]
fn chunk_address(region: Option<&Arc<Region>>, at: IVec2) -> Option<*const Chunk> {
    let chunk = region?.chunks[index_in_region(at)].as_ref()?;
    Some(Arc::as_ptr(chunk))
}

/// The box around the blocks that differ between two versions of the chunk whose first cell is
/// `corner`.
fn changed_blocks(new: &Chunk, old: &Chunk, corner: IVec2) -> CellRange {
    let mut changed = CellRange::default();
    for y in corner.y..corner.y + CHUNK_SIDE {
        let columns = new.blocks.differences(&old.blocks, vec2(corner.x, y));
        if columns != 0 {
            let first = columns.trailing_zeros() as i32;
            let end = (u32::BITS - columns.leading_zeros()) as i32;
            changed = changed.union(CellRange::new(corner.x + first, y, end - first, 1));
        }
    }
    changed
}
