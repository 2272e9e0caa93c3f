use serde::{Deserialize, Serialize};

use crate::base::{DVec2, IVec2, vec2};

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
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => *self,
            _ => Self {
                min: self.min.inf(&other.min),
                max: self.max.sup(&other.max),
            },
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

    /// Where `cell` comes in [`cells`](Self::cells), for a list with a value for each. It means nothing for a
    /// cell outside the range.
    #[inline]
    pub fn index_of(&self, cell: IVec2) -> usize {
        let offset = |from: i32, to: i32| (to as usize).wrapping_sub(from as usize);
        let row_start = offset(self.min.y, cell.y).wrapping_mul(offset(self.min.x, self.max.x));
        row_start.wrapping_add(offset(self.min.x, cell.x))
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
        Self {
            min: vec2(self.min.x >> bits, self.min.y >> bits),
            max: vec2(
                ((self.max.x - 1) >> bits) + 1,
                ((self.max.y - 1) >> bits) + 1,
            ),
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

/// Which kind of tile a cell holds: an index into its map's blocks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct BlockId(pub(crate) u16);

impl BlockId {
    /// Nothing: the content of every cell that was never set.
    pub const EMPTY: Self = Self(0);

    /// A small number, for tables with a row for each block. [`BlockId::EMPTY`] is 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// How a tile's picture and shape are flipped. The diagonal flip comes first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left and right swap.
    pub horizontal: bool,
    /// Top and bottom swap.
    pub vertical: bool,
    /// X and y swap.
    pub diagonal: bool,
}

impl Flip {
    #[inline]
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self {
            horizontal: bits & 4 != 0,
            vertical: bits & 2 != 0,
            diagonal: bits & 1 != 0,
        }
    }

    #[inline]
    pub(crate) fn bits(self) -> u8 {
        u8::from(self.horizontal) << 2 | u8::from(self.vertical) << 1 | u8::from(self.diagonal)
    }

    /// Where a point of an unflipped picture of `size` ends up.
    pub(crate) fn apply(self, point: DVec2, size: DVec2) -> DVec2 {
        let (point, size) = if self.diagonal {
            (point.yx(), size.yx())
        } else {
            (point, size)
        };
        vec2(
            if self.horizontal {
                size.x - point.x
            } else {
                point.x
            },
            if self.vertical {
                size.y - point.y
            } else {
                point.y
            },
        )
    }
}

/// What one cell holds. A [`BlockId`] converts into an unflipped tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// The kind of tile.
    pub block: BlockId,
    /// How it is flipped.
    pub flip: Flip,
}

impl Tile {
    /// A flipped tile.
    pub fn new(block: BlockId, flip: Flip) -> Self {
        Self { block, flip }
    }

    /// Whether the cell holds nothing.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.block == BlockId::EMPTY
    }
}

impl From<BlockId> for Tile {
    #[inline]
    fn from(block: BlockId) -> Self {
        Self {
            block,
            flip: Flip::default(),
        }
    }
}
