//! What one cell of a map holds.

use serde::{Deserialize, Serialize};

use crate::base::DVec2;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flip {
    /// Left and right swap.
    pub horizontal: bool,
    /// Top and bottom swap.
    pub vertical: bool,
    /// X and y swap.
    pub diagonal: bool,
}

impl Flip {
    const HORIZONTAL_BIT: u8 = 4;
    const VERTICAL_BIT: u8 = 2;
    const DIAGONAL_BIT: u8 = 1;

    #[inline]
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self {
            horizontal: bits & Self::HORIZONTAL_BIT != 0,
            vertical: bits & Self::VERTICAL_BIT != 0,
            diagonal: bits & Self::DIAGONAL_BIT != 0,
        }
    }

    #[inline]
    pub(crate) fn bits(self) -> u8 {
        let bit_if = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        bit_if(self.horizontal, Self::HORIZONTAL_BIT)
            | bit_if(self.vertical, Self::VERTICAL_BIT)
            | bit_if(self.diagonal, Self::DIAGONAL_BIT)
    }

    /// Where a point of an unflipped picture of `size` ends up.
    pub(crate) fn apply(self, mut point: DVec2, mut size: DVec2) -> DVec2 {
        if self.diagonal {
            point = point.yx();
            size = size.yx();
        }
        if self.horizontal {
            point.x = size.x - point.x;
        }
        if self.vertical {
            point.y = size.y - point.y;
        }
        point
    }
}

/// What one cell holds. A [`BlockId`] converts into an unflipped tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
