//! The part of a layer that is held for drawing. It wraps round as the view moves, so only what
//! changed or came into view is read again.

use crate::base::{IVec2, vec2};
use crate::map::CellRange;
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, CHUNK_SIDE, Grid, cells_of};
use crate::platform::PixelRect;

/// A window this many times as wide or as high as it need be is made smaller.
const MAX_SLACK: i32 = 8;

/// How a window's texels follow a layer's cells.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    /// A texel stands for `1 << bits` cells a side.
    pub bits: u32,
    /// How many cells away an edit can change a texel.
    pub spread: i32,
}

/// It keeps the books. Its owner keeps the texels.
#[derive(Default)]
pub(super) struct Window {
    /// Powers of two.
    size: IVec2,
    /// The texels that it holds.
    held: CellRange,
    /// The tiles that those were made from.
    grid: Grid,
    /// The texels that must be made again. None straddles a chunk's edge, and so the window's.
    dirty: Vec<CellRange>,
}

impl Window {
    /// What to hold for drawing the `visible` texels, in whole steps of `1 << step_bits`. It has
    /// one more all round, since rounding can make the shader read that.
    pub fn texels_for(visible: CellRange, step_bits: u32) -> CellRange {
        if visible.is_empty() {
            return CellRange::default();
        }
        visible.grown(1).coarse(step_bits).fine(step_bits)
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn dirty(&self) -> &[CellRange] {
        &self.dirty
    }

    pub fn dirty_count(&self) -> usize {
        let counts = self
            .dirty
            .iter()
            .map(|texels| texels.size().product() as usize);
        counts.sum()
    }

    /// Takes a size that has room for `wanted`. True if that is a new one, which holds nothing.
    pub fn resize_for(&mut self, wanted: CellRange, max_side: u32) -> bool {
        let best = wanted.size().map(|side| {
            let with_spare_chunk = (side + CHUNK_SIDE) as u32;
            with_spare_chunk.next_power_of_two().min(max_side) as i32
        });
        let suits = wanted.size().inf(&best) <= self.size && self.size < best * MAX_SLACK;
        if suits {
            return false;
        }
        self.size = best;
        self.forget();
        true
    }

    /// Has the next move find every texel dirty.
    pub fn forget(&mut self) {
        self.held = CellRange::default();
    }

    /// Moves over the `wanted` texels of `grid`, and finds which of them are dirty.
    pub fn move_to(&mut self, wanted: CellRange, grid: &Grid, coverage: Coverage) {
        let kept = self.held.intersection(wanted);
        self.dirty.clear();
        for texels in parts_of(wanted) {
            if texels.intersection(kept) != texels {
                self.dirty.push(texels);
            }
        }
        if !kept.is_empty() {
            self.find_edits(grid, kept, coverage);
            self.dirty.dedup();
        }
        self.held = wanted;
        self.grid = grid.clone();
    }

    /// Marks the parts of `kept` that were edited since the last move.
    fn find_edits(&mut self, grid: &Grid, kept: CellRange, Coverage { bits, spread }: Coverage) {
        let watched_texels = kept.grown(spread).intersection(ALL_CELLS.coarse(bits));
        grid.for_each_changed_chunk(&self.grid, watched_texels.fine(bits), |chunk| {
            let edited_cells = grid.changed_cells(&self.grid, chunk);
            let changed = edited_cells.grown(spread).coarse(bits).intersection(kept);
            self.dirty.extend(parts_of(changed));
        });
    }

    pub fn mark_all_dirty(&mut self) {
        self.dirty.clear();
        self.dirty.extend(parts_of(self.held));
    }

    /// Where a texel comes in a list of them all.
    #[inline]
    pub fn index_of(&self, texel: IVec2) -> usize {
        let column = texel.x & (self.size.x - 1);
        let row = texel.y & (self.size.y - 1);
        (row * self.size.x + column) as usize
    }

    /// Each row of some dirty texels, out of a list of them all.
    pub fn rows_of<'a, T>(
        &'a self,
        texels: CellRange,
        all: &'a [T],
    ) -> impl Iterator<Item = &'a [T]> {
        let width = texels.size().x as usize;
        (texels.min.y..texels.max.y)
            .map(move |y| &all[self.index_of(vec2(texels.min.x, y))..][..width])
    }

    /// Where some dirty texels lie in a texture of the window's size.
    pub fn area_of(&self, texels: CellRange) -> PixelRect {
        PixelRect {
            x: texels.min.x & (self.size.x - 1),
            y: texels.min.y & (self.size.y - 1),
            width: texels.size().x,
            height: texels.size().y,
        }
    }

    /// The texel that the shader counts from. Taking off whole laps of the window keeps its numbers
    /// small, and leaving some keeps them positive.
    pub fn origin(&self) -> IVec2 {
        self.held
            .min
            .zip_map(&self.size, |texel, lap| (texel - 1) & !(lap - 1))
    }
}

/// `texels`, cut at every multiple of a chunk's side.
fn parts_of(texels: CellRange) -> impl Iterator<Item = CellRange> {
    let chunks = texels.coarse(CHUNK_BITS).cells();
    chunks.map(move |chunk| cells_of(chunk).intersection(texels))
}
