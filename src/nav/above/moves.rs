//! The steps that a path is made of, and what they cost.
//!
//! Costs are whole numbers, so that equal paths are exactly equal on every machine.

use crate::base::IVec2;
use crate::nav::Diagonals;
use crate::nav::axes::{Axes, hexagon_steps};
use crate::nav::costs::PLAIN;

/// A length times a price.
pub(in crate::nav) type Cost = u64;

/// The ratio of these two lengths is √2 to twelve digits.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// A cost in straight steps over plain ground.
pub(in crate::nav) fn in_cells(cost: Cost) -> f64 {
    cost as f64 / (STRAIGHT * PLAIN) as f64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::nav) enum Moves {
    Four,
    Six,
    Eight,
}

impl Moves {
    pub fn on(axes: &Axes, diagonals: Diagonals) -> Self {
        match diagonals {
            _ if axes.is_hexagonal => Self::Six,
            Diagonals::Never => Self::Four,
            Diagonals::WhereClear | Diagonals::Always => Self::Eight,
        }
    }

    /// A bit for each of the `STEPS` that it has.
    pub fn links(self) -> u8 {
        match self {
            Self::Four => 0b0101_0101,
            Self::Six => 0b1101_1101,
            Self::Eight => 0b1111_1111,
        }
    }

    /// The length of the shortest way that goes this far, with nothing in the way.
    #[inline(always)]
    pub fn length(self, offset: IVec2) -> u64 {
        let across = u64::from(offset.x.unsigned_abs());
        let down = u64::from(offset.y.unsigned_abs());
        match self {
            Self::Four => (across + down) * STRAIGHT,
            Self::Six => u64::from(hexagon_steps(offset)) * STRAIGHT,
            Self::Eight => across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT,
        }
    }
}
