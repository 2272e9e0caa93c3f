//! Sends the GPU the texels of a layer's window that changed or came into view.

use std::mem;

use super::overview::average_colors;
use super::sheet::{Sheet, Slot};
use super::{Detail, LayerCache, LayerView, index_in_window};
use crate::base::IVec2;
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, Grid, cells_of};
use crate::map::{CellRange, Tile};
use crate::platform::PixelRect;

/// Buffers that are kept from frame to frame, so that uploads allocate nothing.
#[derive(Default)]
pub(super) struct Scratch {
    dirty: Vec<CellRange>,
    tiles: Vec<Tile>,
    sums: Vec<[u64; 4]>,
    bytes: Vec<u8>,
}

impl LayerCache {
    /// Makes the window hold the `wanted` texels, and says how many had to be sent.
    pub(super) fn upload_changes(
        &mut self,
        layer_view: &LayerView<'_>,
        wanted: CellRange,
    ) -> usize {
        let grid = &layer_view.layer.grid;
        let kept = self.valid.intersection(wanted);
        let mut dirty = mem::take(&mut self.scratch.dirty);
        find_new_texels(wanted, kept, &mut dirty);
        if !kept.is_empty() {
            self.find_edited_texels(grid, kept, &mut dirty);
            dirty.dedup();
        }
        let mut count = 0;
        for texels in dirty.drain(..) {
            count += texels.size().product() as usize;
            self.upload(layer_view, texels);
        }
        self.scratch.dirty = dirty;
        self.valid = wanted;
        self.uploaded_grid = grid.clone();
        self.uploaded_bounds = layer_view.map.bounds();
        count
    }

    /// Adds to `dirty` the parts of `kept` that were edited since the last upload, split by block.
    fn find_edited_texels(&self, grid: &Grid, kept: CellRange, dirty: &mut Vec<CellRange>) {
        let bits = self.detail.bits();
        // An edit changes its neighbours' trim.
        let spread = match &self.sheet {
            Some(sheet) if self.detail == Detail::Pictures => sheet.trim_reach(),
            _ => 0,
        };
        let watched_texels = kept.grown(spread).intersection(ALL_CELLS.coarse(bits));
        let watched_cells = watched_texels.fine(bits);
        grid.for_each_changed_chunk(&self.uploaded_grid, watched_cells, |chunk| {
            let edited_cells = grid.changed_cells(&self.uploaded_grid, chunk);
            let changed = edited_cells.grown(spread).coarse(bits).intersection(kept);
            for block in changed.coarse(CHUNK_BITS).cells() {
                dirty.push(cells_of(block).intersection(changed));
            }
        });
    }

    /// `texels` lie within one block, so they never straddle the window's edge.
    fn upload(&mut self, layer_view: &LayerView<'_>, texels: CellRange) {
        let Some(sheet) = &mut self.sheet else {
            return;
        };
        let Some(window) = &self.window else {
            return;
        };
        let Scratch {
            tiles, sums, bytes, ..
        } = &mut self.scratch;
        bytes.clear();
        match self.detail {
            Detail::Pictures => for_each_slot(layer_view, texels, sheet, tiles, |cell, slot| {
                self.slots[index_in_window(window, cell)] = slot;
                bytes.extend(slot);
            }),
            Detail::Overview { bits } => {
                let color_of = |block| sheet.average(layer_view.resources, block);
                average_colors(&layer_view.layer.grid, texels, bits, sums, color_of, bytes);
            }
        }
        let [width, height] = window.size();
        let area = PixelRect {
            x: texels.min.x & (width - 1),
            y: texels.min.y & (height - 1),
            width: texels.size().x,
            height: texels.size().y,
        };
        window.upload(area, bytes);
    }
}

/// Adds to `dirty` each block of `wanted` that is not among those `kept`.
fn find_new_texels(wanted: CellRange, kept: CellRange, dirty: &mut Vec<CellRange>) {
    for block in wanted.coarse(CHUNK_BITS).cells() {
        let texels = cells_of(block);
        if !kept.contains(texels.min) {
            dirty.push(texels);
        }
    }
}

/// Gives each of `cells`, row by row, with its slot in the sheet. `tiles` is only room to work in.
fn for_each_slot(
    layer_view: &LayerView<'_>,
    cells: CellRange,
    sheet: &mut Sheet,
    tiles: &mut Vec<Tile>,
    mut visit: impl FnMut(IVec2, Slot),
) {
    let grid = &layer_view.layer.grid;
    let bounds = layer_view.map.bounds();
    let around = cells.grown(sheet.trim_reach());
    tiles.clear();
    tiles.resize(around.size().product() as usize, Tile::default());
    grid.for_each_tile(around, |cell, tile| tiles[around.index_of(cell)] = tile);
    for cell in cells.cells() {
        let neighbour = |step: IVec2| {
            // Terrain runs on past the map's edge, with no trim there.
            if let Some(bounds) = bounds
                && !bounds.contains(cell + step)
            {
                return None;
            }
            Some(tiles[around.index_of(cell + step)].block)
        };
        let tile = tiles[around.index_of(cell)];
        let slot = sheet.slot_for(tile, neighbour);
        visit(cell, slot);
    }
}
