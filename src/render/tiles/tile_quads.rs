//! A layer as a plain quad for each tile: a shortcut for a driver that draws those faster than it
//! looks pixels up.

use super::LayerView;
use super::sheet::{EMPTY_SLOT, Slot};
use crate::base::{IVec2, vec2};
use crate::map::CellRange;
use crate::physics::{X, Y};
use crate::platform::Quad;

/// The outermost pixels are kept this many texels inside their slot, where no rounding takes them
/// out of it.
const SLOT_INSET: f64 = 0.02;
/// The driver filters in steps of this part of a texel.
const FILTER_STEP: f64 = 1.0 / 256.0;

/// Where a column or a row of tiles lies on the target, and which part of their slots it shows.
#[derive(Clone, Copy, Default)]
struct Span {
    pixels: [f32; 2],
    texels: [f32; 2],
}

#[derive(Default)]
pub(super) struct TileQuads {
    cells: CellRange,
    slot_size: IVec2,
    columns: Vec<Span>,
    rows: Vec<Span>,
}

impl TileQuads {
    /// Fits each slot to the whole pixels that its tile covers.
    pub fn lay_out(
        &mut self,
        view: &LayerView<'_>,
        cells: CellRange,
        slot_size: IVec2,
        is_shrunk: bool,
    ) {
        self.cells = cells;
        self.slot_size = slot_size;
        let viewport = view.view.viewport;
        for (axis, spans) in [(X, &mut self.columns), (Y, &mut self.rows)] {
            let edge_of = |cell: i32| view.pixel_edge(IVec2::repeat(cell), 0)[axis];
            let fit = Fit {
                slot_side: slot_size[axis].into(),
                is_shrunk,
                limits: [viewport.position[axis], viewport.max()[axis]],
            };
            spans.clear();
            for cell in cells.min[axis]..cells.max[axis] {
                spans.push(fit.span(edge_of(cell), edge_of(cell + 1)));
            }
        }
    }

    pub fn add_to(&self, quads: &mut Vec<Quad>, tint: [u8; 4], slot_at: impl Fn(IVec2) -> Slot) {
        let slot_size = self.slot_size.cast::<f32>();
        for (y, row) in (self.cells.min.y..).zip(&self.rows) {
            for (x, column) in (self.cells.min.x..).zip(&self.columns) {
                let [left, right] = column.pixels;
                let [top, bottom] = row.pixels;
                let slot = slot_at(vec2(x, y));
                if slot == EMPTY_SLOT || left == right || top == bottom {
                    continue;
                }
                let slot_left = f32::from(slot[X]) * slot_size.x;
                let slot_top = f32::from(slot[Y]) * slot_size.y;
                quads.push(Quad {
                    corners: [[left, top], [right, top], [right, bottom], [left, bottom]],
                    texels: [
                        slot_left + column.texels[0],
                        slot_top + row.texels[0],
                        slot_left + column.texels[1],
                        slot_top + row.texels[1],
                    ],
                    tints: [tint; 2],
                    source: [0, 0, u16::MAX, u16::MAX],
                });
            }
        }
    }
}

/// Lays slots over pixels, along one axis.
struct Fit {
    slot_side: f64,
    is_shrunk: bool,
    /// The viewport's edges.
    limits: [f64; 2],
}

impl Fit {
    /// The span of a tile that lies between these edges.
    fn span(&self, start: f64, end: f64) -> Span {
        let visible_start = start.max(self.limits[0]);
        let visible_end = end.min(self.limits[1]);
        if visible_start >= visible_end {
            return Span::default();
        }
        let (first, step) = self.first_sample_and_step(end - start);
        let inset = if self.is_shrunk {
            0.5 - FILTER_STEP
        } else {
            SLOT_INSET
        };
        let sample =
            |pixel: f64| (first + (pixel - start) * step).clamp(inset, self.slot_side - inset);
        let first = sample(visible_start);
        let last = sample(visible_end - 1.0);
        // The quad's edges are half a pixel beyond the centres of its outermost pixels.
        let half_step = (last - first) / (visible_end - visible_start - 1.0).max(1.0) / 2.0;
        Span {
            pixels: [visible_start as f32, visible_end as f32],
            texels: [(first - half_step) as f32, (last + half_step) as f32],
        }
    }

    /// Where the tile's first pixel reads its slot, and how much further each next one does.
    ///
    /// The samples lie as far as they can from where rounding would change them. So a tile looks
    /// the same wherever it is, and does not shimmer while the view moves.
    fn first_sample_and_step(&self, pixel_count: f64) -> (f64, f64) {
        let exact_step = self.slot_side / pixel_count;
        if !self.is_shrunk {
            return (exact_step / 2.0 - 0.25 / pixel_count, exact_step);
        }
        let in_filter_steps = |texels: f64| (texels / FILTER_STEP).floor() * FILTER_STEP;
        let step = in_filter_steps(exact_step);
        let centred = (self.slot_side - step * (pixel_count - 1.0)) / 2.0;
        (in_filter_steps(centred) + FILTER_STEP / 2.0, step)
    }
}
