use serde::{Deserialize, Serialize};

use crate::base::{IVec2, vec2};

/// A rectangle of map cells: `min` is inside it, `max` is just past it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellRange {
    /// The top-left cell.
    pub min: IVec2,
    /// One past the bottom-right cell.
    pub max: IVec2,
}

impl CellRange {
    /// The `width` by `height` cells from `x`, `y`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            min: vec2(x, y),
            max: vec2(x.saturating_add(width), y.saturating_add(height)),
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.max
            .zip_map(&self.min, |max, min| max.saturating_sub(min).max(0))
    }

    /// Whether it holds no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }

    /// Whether it holds `cell`.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        (self.min.x..self.max.x).contains(&cell.x) && (self.min.y..self.max.y).contains(&cell.y)
    }

    /// The cells in both.
    #[inline]
    #[must_use]
    pub fn intersection(&self, other: CellRange) -> Self {
        Self {
            min: vec2(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: vec2(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// The smallest range around both.
    #[must_use]
    pub fn union(&self, other: CellRange) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return *self;
        }
        Self {
            min: self.min.inf(&other.min),
            max: self.max.sup(&other.max),
        }
    }

    /// This range with `margin` cells added on every side.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: i32) -> Self {
        Self {
            min: vec2(
                self.min.x.saturating_sub(margin),
                self.min.y.saturating_sub(margin),
            ),
            max: vec2(
                self.max.x.saturating_add(margin),
                self.max.y.saturating_add(margin),
            ),
        }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| vec2(x, y)))
    }

    /// Where `cell` comes in [`cells`](Self::cells), for a list with a value for each. It means
    /// nothing for a cell outside the range.
    #[inline]
    pub fn index_of(&self, cell: IVec2) -> usize {
        let offset = |from: i32, to: i32| (to as usize).wrapping_sub(from as usize);
        let width = offset(self.min.x, self.max.x);
        let row = offset(self.min.y, cell.y);
        let column = offset(self.min.x, cell.x);
        row.wrapping_mul(width).wrapping_add(column)
    }

    pub(crate) fn single(cell: IVec2) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The blocks of `1 << bits` cells a side that these cells lie in.
    #[inline]
    pub(crate) fn coarse(&self, bits: u32) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let first = vec2(self.min.x >> bits, self.min.y >> bits);
        let last = vec2((self.max.x - 1) >> bits, (self.max.y - 1) >> bits);
        Self {
            min: first,
            max: vec2(last.x + 1, last.y + 1),
        }
    }

    /// The cells in these blocks of `1 << bits` cells a side.
    #[inline]
    pub(crate) fn fine(&self, bits: u32) -> Self {
        Self {
            min: self.min * (1 << bits),
            max: self.max * (1 << bits),
        }
    }
}
