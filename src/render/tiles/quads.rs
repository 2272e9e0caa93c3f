//! Covers the visible part of a layer with quads.

use super::sheet::{EMPTY_SLOT, Slot};
use super::{LayerCache, index_in_window};
use crate::base::{DVec2, IVec2, Rect, vec2};
use crate::camera::View;
use crate::map::CellRange;
use crate::map::grid::{CHUNK_BITS, CHUNK_CELLS, Chunk, Grid, cells_of, index_in_chunk};

/// The outermost pixels are kept this many texels inside their slot, where no rounding takes them
/// out of it.
const SLOT_INSET: f64 = 0.02;

impl LayerCache {
    /// Covers the chunks that exist with runs along each row, each joined to the same run above it.
    pub(super) fn find_areas(&mut self, grid: &Grid, texels: CellRange) {
        self.areas.clear();
        if self.detail.bits() != 0 {
            self.is_full = false;
            self.areas.push(texels);
            return;
        }
        self.is_full = true;
        let chunks = texels.coarse(CHUNK_BITS);
        for y in chunks.min.y..chunks.max.y {
            let mut run_start = chunks.min.x;
            for x in chunks.min.x..chunks.max.x {
                let Some(chunk) = grid.chunk(vec2(x, y)) else {
                    self.add_run(CellRange::new(run_start, y, x - run_start, 1), texels);
                    run_start = x + 1;
                    continue;
                };
                if self.is_full {
                    self.is_full = is_filled(chunk, cells_of(vec2(x, y)).intersection(texels));
                }
            }
            let last_run = CellRange::new(run_start, y, chunks.max.x - run_start, 1);
            self.add_run(last_run, texels);
        }
    }

    /// Adds what a row of chunks has of `texels` to the areas.
    fn add_run(&mut self, chunks: CellRange, texels: CellRange) {
        if chunks.is_empty() {
            return;
        }
        let run = chunks.fine(CHUNK_BITS).intersection(texels);
        for area in &mut self.areas {
            let has_same_columns = area.min.x == run.min.x && area.max.x == run.max.x;
            if has_same_columns && area.max.y == run.min.y {
                area.max.y = run.max.y;
                return;
            }
        }
        self.areas.push(run);
    }

    /// Gives each quad to draw: its whole pixels, and the texels at their corners. Those are the
    /// sheet's if it [`draws_quads`](Self::draws_quads), and else the window's.
    pub fn for_each_quad(&self, view: View, mut visit: impl FnMut(Rect, Rect)) {
        let Some((window, sheet)) = self.window_and_sheet() else {
            return;
        };
        if self.has_loose_tiles() && !sheet.has_slots() {
            return;
        }
        let cells_a_texel = f64::from(1 << self.detail.bits());
        let base = self
            .valid
            .min
            .zip_map(&IVec2::from(window.size()), lap_start);
        let mapping = WindowMapping {
            view,
            texel_pixels: sheet.palette.tile_size * (view.scale * cells_a_texel),
            base: base.cast(),
        };
        let slot_size = sheet.slot_size().cast::<f64>();
        for area in &self.areas {
            if self.draws_quads {
                for cell in area.cells() {
                    let slot = self.slots[index_in_window(window, cell)];
                    if slot != EMPTY_SLOT
                        && let Some(pixels) = mapping.visible_pixels(cell, cell.add_scalar(1))
                    {
                        visit(pixels, mapping.sheet_texels(pixels, cell, slot, slot_size));
                    }
                }
            } else if !area.is_empty()
                && let Some(pixels) = mapping.visible_pixels(area.min, area.max)
            {
                visit(pixels, mapping.window_texels(pixels));
            }
        }
    }
}

/// Whether each of `cells`, which lie in `chunk`, holds a tile.
fn is_filled(chunk: &Chunk, cells: CellRange) -> bool {
    let has_tile = |cell: IVec2| chunk.blocks[index_in_chunk(cell)] != 0;
    usize::from(chunk.filled) == CHUNK_CELLS || cells.cells().all(has_tile)
}

/// The last multiple of `lap`, a power of two, that is below `texel`. Taking off whole laps of the
/// window keeps the numbers small, and leaving one keeps them positive.
fn lap_start(texel: i32, lap: i32) -> i32 {
    let start = texel & !(lap - 1);
    if start == texel { start - lap } else { start }
}

/// Converts between a layer's texels and the target's pixels.
struct WindowMapping {
    view: View,
    /// The size of a texel on the target.
    texel_pixels: DVec2,
    /// The texel of the layer that the window's coordinates count from.
    base: DVec2,
}

impl WindowMapping {
    /// The edge between whole pixels that is nearest to a texel's top-left corner.
    #[inline]
    fn to_pixel(&self, texel: IVec2) -> DVec2 {
        let exact = texel.cast::<f64>().component_mul(&self.texel_pixels) - self.view.origin;
        exact.map(|edge| (edge - 0.5).ceil())
    }

    #[inline]
    fn to_texel(&self, pixel: DVec2) -> DVec2 {
        (pixel + self.view.origin).component_div(&self.texel_pixels) - self.base
    }

    /// The pixels of the viewport that the texels from `min` to `max` cover.
    #[inline]
    fn visible_pixels(&self, min: IVec2, max: IVec2) -> Option<Rect> {
        let pixels = Rect::from_corners(self.to_pixel(min), self.to_pixel(max));
        pixels.intersection(self.view.viewport)
    }

    fn window_texels(&self, pixels: Rect) -> Rect {
        Rect::from_corners(self.to_texel(pixels.position), self.to_texel(pixels.max()))
    }

    /// The texels of the sheet at the corners of `pixels`, which show `cell`.
    #[inline]
    fn sheet_texels(&self, pixels: Rect, cell: IVec2, slot: Slot, slot_size: DVec2) -> Rect {
        let cell_corner = cell.cast::<f64>() - self.base;
        let texel_in_slot = |pixel_center: DVec2| {
            let share = self.to_texel(pixel_center) - cell_corner;
            share.zip_map(&slot_size, |share, size| {
                (share * size).clamp(SLOT_INSET, size - SLOT_INSET)
            })
        };
        let first = texel_in_slot(pixels.position.add_scalar(0.5));
        let last = texel_in_slot(pixels.max().add_scalar(-0.5));
        // The quad's corners are half a pixel beyond the centres of its outermost pixels.
        let steps = pixels.size.map(|side| (side - 1.0).max(1.0));
        let half_step = (last - first).component_div(&steps) / 2.0;
        let slot_corner = DVec2::from(slot.map(f64::from)).component_mul(&slot_size);
        Rect::from_corners(
            slot_corner + first - half_step,
            slot_corner + last + half_step,
        )
    }
}
