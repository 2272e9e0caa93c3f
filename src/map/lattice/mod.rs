//! The geometry of each kind of grid.
//!
//! A cell's corner is the top-left corner of the box, a tile in size, that its picture goes in.

mod honeycomb;
mod slanted;
mod upright;

use smallvec::{SmallVec, smallvec};

use self::honeycomb::Honeycomb;
pub(crate) use self::slanted::Slanted;
use super::{CellRange, Orientation};
use crate::base::{DVec2, Error, IVec2, Rect, Result, vec2};
use crate::physics::Extent;

/// A cell's corners, or its neighbours.
type Around<T> = SmallVec<[T; 6]>;

#[derive(Clone, Debug)]
pub(crate) enum Lattice {
    /// With a cell's size.
    Upright(DVec2),
    Slanted(Slanted),
    Honeycomb(Honeycomb),
}

impl Lattice {
    /// Fails if the cells would have no area.
    pub fn new(tile_size: DVec2, orientation: Orientation) -> Result<Self> {
        if !tile_size.iter().all(|side| *side > 0.0 && side.is_finite()) {
            return Err(Error::new("a tile needs a positive size"));
        }
        Ok(match orientation {
            Orientation::Orthogonal => Self::Upright(tile_size),
            Orientation::Isometric { origin } => {
                Self::Slanted(Slanted::isometric(tile_size, origin)?)
            }
            Orientation::Oblique { skew } => Self::Slanted(Slanted::oblique(tile_size, skew)?),
            Orientation::Staggered(stagger) => {
                Self::Honeycomb(Honeycomb::new(tile_size, stagger, 0.0)?)
            }
            Orientation::Hexagonal { stagger, side } => {
                Self::Honeycomb(Honeycomb::new(tile_size, stagger, side)?)
            }
        })
    }

    #[inline]
    pub fn is_upright(&self) -> bool {
        matches!(self, Self::Upright(_))
    }

    #[inline]
    pub fn corner_of(&self, cell: IVec2) -> DVec2 {
        match self {
            Self::Upright(size) => upright::corner_of(cell, *size),
            Self::Slanted(slanted) => slanted.corner_of(cell),
            Self::Honeycomb(honeycomb) => honeycomb.corner_of(cell),
        }
    }

    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        match self {
            Self::Upright(size) => point.zip_map(size, upright::first_cell),
            Self::Slanted(slanted) => slanted.cell_at(point),
            Self::Honeycomb(honeycomb) => honeycomb.cell_at(point),
        }
    }

    /// A range with every cell whose box or outline overlaps `area`.
    pub fn cells_over(&self, area: Extent) -> CellRange {
        match self {
            Self::Upright(size) => CellRange {
                min: area.min.zip_map(size, upright::first_cell),
                max: area.max.zip_map(size, upright::end_cell),
            },
            Self::Slanted(slanted) => slanted.cells_over(area),
            Self::Honeycomb(honeycomb) => honeycomb.cells_over(area),
        }
    }

    #[inline]
    pub fn extent_of(&self, cells: CellRange) -> Extent {
        match self {
            Self::Upright(size) => Extent {
                min: upright::corner_of(cells.min, *size),
                max: upright::corner_of(cells.max, *size),
            },
            Self::Slanted(slanted) => slanted.extent_of(cells),
            Self::Honeycomb(honeycomb) => honeycomb.extent_of(cells),
        }
    }

    /// Any cell's outline, from its corner.
    pub fn outline(&self) -> Around<DVec2> {
        match self {
            Self::Upright(size) => Rect::from_size(*size).corners().into_iter().collect(),
            Self::Slanted(slanted) => slanted.outline().into_iter().collect(),
            Self::Honeycomb(honeycomb) => honeycomb.outline(),
        }
    }

    /// Any cell's middle, from its corner.
    pub fn center(&self) -> DVec2 {
        let outline = self.outline();
        (outline[0] + outline[outline.len() / 2]) / 2.0
    }

    pub fn neighbors(&self, cell: IVec2) -> Around<IVec2> {
        if let Self::Honeycomb(honeycomb) = self {
            return honeycomb.neighbors(cell);
        }
        let moved = |x: i32, y: i32| vec2(cell.x.saturating_add(x), cell.y.saturating_add(y));
        smallvec![moved(0, -1), moved(1, 0), moved(0, 1), moved(-1, 0)]
    }

    pub fn distance(&self, from: IVec2, to: IVec2) -> u64 {
        match self {
            Self::Honeycomb(honeycomb) => honeycomb.distance(from, to),
            _ => u64::from(from.x.abs_diff(to.x)) + u64::from(from.y.abs_diff(to.y)),
        }
    }
}
