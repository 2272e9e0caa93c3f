//! Rectangular cells in rows and columns.

use crate::base::{DVec2, IVec2, ceil_to_i32, floor_to_i32, vec2};

#[inline]
pub(super) fn corner_of(cell: IVec2, size: DVec2) -> DVec2 {
    vec2(f64::from(cell.x) * size.x, f64::from(cell.y) * size.y)
}

/// The cell that holds `at`. Division can round across an edge, so the edges themselves decide.
pub(super) fn first_cell(at: f64, side: f64) -> i32 {
    let cell = floor_to_i32(at / side);
    let start = f64::from(cell) * side;
    let next_start = (f64::from(cell) + 1.0) * side;
    if start > at {
        cell.saturating_sub(1)
    } else if next_start <= at {
        cell.saturating_add(1)
    } else {
        cell
    }
}

/// The first cell that starts at or after `at`.
pub(super) fn end_cell(at: f64, side: f64) -> i32 {
    let cell = ceil_to_i32(at / side);
    let start = f64::from(cell) * side;
    let previous_start = (f64::from(cell) - 1.0) * side;
    if start < at {
        cell.saturating_add(1)
    } else if previous_start >= at {
        cell.saturating_sub(1)
    } else {
        cell
    }
}
