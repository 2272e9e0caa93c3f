//! The few cells that a short move covers, found quickly.

use wide::f64x2;

use super::CellRange;
use super::grid::CHUNK_BITS;
use super::palette::Palette;
use crate::base::lanes::{ROUNDER, to_lanes, whole_part};
use crate::base::{DVec2, IVec2, Rect, vec2};
use crate::physics::THINNEST;

/// Less than a cell's half, so that a point on an edge rounds to the side that is meant.
const HALF: f64 = 0.5 - 1e-8;
/// With more cells than this along a side, the general sweep looks at fewer.
const MAX_SPAN: f64 = 8.0;
/// Further than this many cells from the origin, a move is left to the general sweep.
const MAX_CELL: f64 = 1e7;

/// The first and the last cell that a move covers.
#[derive(Clone, Copy)]
pub(super) struct CoveredCells {
    pub first: IVec2,
    pub last: IVec2,
}

impl CoveredCells {
    /// `None` if they are many or far out, or the numbers are bad. It works on x and y at once.
    #[inline(always)]
    pub fn of_move(rect: Rect, shift: DVec2, palette: &Palette) -> Option<Self> {
        let start = to_lanes(rect.position);
        let size = to_lanes(rect.size);
        let tile_size = to_lanes(palette.tile_size);
        let tiles_a_pixel = to_lanes(palette.tiles_a_pixel);

        let moved = start + to_lanes(shift);
        let min = start.fast_min(moved);
        let max = start.fast_max(moved) + size;
        let rounded_down = min * tiles_a_pixel - HALF + ROUNDER;
        let rounded_up = max * tiles_a_pixel + HALF + ROUNDER;
        let first = rounded_down - ROUNDER;
        let end = rounded_up - ROUNDER;

        // Rounding can misjudge a cell's edge. Every comparison with a NaN fails too.
        let holds_move = (first * tile_size).simd_le(min)
            & (moved + size).simd_le(end * tile_size)
            & max.simd_le(end * tile_size);
        let is_thick = size.simd_gt(f64x2::splat(THINNEST));
        let is_short = (end - first).simd_le(f64x2::splat(MAX_SPAN));
        let is_near = first.abs().simd_lt(f64x2::splat(MAX_CELL));
        if !(holds_move & is_thick & is_short & is_near).all() {
            return None;
        }
        Some(Self {
            first: to_cell(rounded_down),
            last: to_cell(rounded_up) - vec2(1, 1),
        })
    }

    /// Cells of one chunk differ only in their low bits, so one test does for both axes.
    #[inline(always)]
    pub fn spans_chunks(self) -> bool {
        let Self { first, last } = self;
        let differing_bits = (first.x ^ last.x) | (first.y ^ last.y);
        differing_bits >> CHUNK_BITS != 0
    }

    #[inline(always)]
    pub fn are_within(self, bounds: Option<CellRange>) -> bool {
        bounds.is_none_or(|bounds| bounds.contains(self.first) && bounds.contains(self.last))
    }

    /// Whether `value` is zero in every cell. The values are or-ed together, which needs no branch.
    #[inline(always)]
    pub fn are_all_zero(self, value: impl Fn(IVec2) -> u16) -> bool {
        let Self { first, last } = self;
        // Most spans have one cell or two. Then the corners are all that there is, and no loop is
        // needed.
        let mut all = value(first)
            | value(vec2(last.x, first.y))
            | value(vec2(first.x, last.y))
            | value(last);
        let has_more_than_corners = ((last.x - first.x) | (last.y - first.y)) > 1;
        if has_more_than_corners {
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    all |= value(vec2(x, y));
                }
            }
        }
        all == 0
    }
}

#[inline(always)]
fn to_cell(rounded: f64x2) -> IVec2 {
    let [x, y] = rounded.to_array();
    vec2(whole_part(x), whole_part(y))
}

/// The cell that holds a point which is this many cells from the origin.
#[inline(always)]
pub(super) fn cell_holding(cells: f64) -> i32 {
    whole_part(cells - 1.0 + HALF + ROUNDER)
}
