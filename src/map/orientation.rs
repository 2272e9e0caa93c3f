//! The kinds of grid, and what a map answers about the places of its cells.

use serde::{Deserialize, Serialize};

use super::grid::ALL_CELLS;
use super::lattice::Lattice;
use super::{CellRange, GameMap};
use crate::base::{DVec2, IVec2, Rect};
use crate::physics::Extent;

/// How a map's cells lie in the world. Each kind is laid out as Tiled shows it.
///
/// ```
/// use tilestone::{GameMap, Orientation, Stagger, vec2};
///
/// let hexagons = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 16.0 };
/// let map = GameMap::with_orientation(vec2(28.0, 32.0), hexagons);
/// let picked = map.cell_at(vec2(60.0, 40.0));
/// assert_eq!((picked, map.cell_center(picked)), (vec2(1, 1), vec2(56.0, 40.0)));
/// assert_eq!((map.neighbors(picked).count(), map.distance(picked, vec2(4, 1))), (6, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. A cell's x leads down to the right, and its y down to the left.
    Isometric {
        /// The world's x at the top corner of the cell 0,0.
        origin: f64,
    },
    /// Diamonds in zigzag lines, so that the whole map is a rectangle.
    Staggered(Stagger),
    /// Hexagons. In staggered rows they point up, and in staggered columns they have flat tops.
    Hexagonal {
        /// Which lines are shifted.
        stagger: Stagger,
        /// The length of the two sides that are upright, or level, in pixels.
        side: f64,
    },
    /// Parallelograms.
    Oblique {
        /// How many pixels each row lies further right (x), and each column further down (y).
        skew: DVec2,
    },
}

/// Which lines of a staggered or hexagonal grid are shifted by half a cell, to the right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

impl GameMap {
    /// How its cells lie.
    pub fn orientation(&self) -> Orientation {
        self.palette.orientation
    }

    /// The cell that holds a point of the world.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        self.lattice().cell_at(point - self.position())
    }

    /// A cell's area in world pixels. Where cells are not rectangles, it is the box of a tile's
    /// size that the tile's picture and shapes are placed in.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect {
            position: self.corner_of(cell),
            size: self.tile_size(),
        }
    }

    /// The middle of a cell, in world pixels.
    pub fn cell_center(&self, cell: IVec2) -> DVec2 {
        self.corner_of(cell) + self.lattice().center()
    }

    /// A cell's corners in world pixels, in order around it.
    pub fn cell_outline(&self, cell: IVec2) -> Vec<DVec2> {
        let corner = self.corner_of(cell);
        let outline = self.lattice().outline();
        outline.iter().map(|point| corner + point).collect()
    }

    /// The cells within the map's bounds that share a side with `cell`: up to four, or six hexagons.
    pub fn neighbors(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let bounds = self.bounds.unwrap_or(ALL_CELLS);
        let all = self.lattice().neighbors(cell).into_iter();
        all.filter(move |&neighbor| bounds.contains(neighbor))
    }

    /// The fewest steps between [neighbours](Self::neighbors) that lead from one cell to another,
    /// whatever is in the way.
    pub fn distance(&self, from: IVec2, to: IVec2) -> u32 {
        let steps = self.lattice().distance(from, to);
        steps.try_into().unwrap_or(u32::MAX)
    }

    /// The cells within the map's bounds that `rect` overlaps. Those that it only touches are left
    /// out. Where cells are not rectangles, the range also holds others around them.
    pub fn fetch_box(&self, rect: Rect) -> CellRange {
        if !rect.is_valid() {
            return CellRange::default();
        }
        let cells = self.cells_over(rect.into());
        cells.intersection(self.bounds.unwrap_or(ALL_CELLS))
    }

    #[inline]
    pub(crate) fn lattice(&self) -> &Lattice {
        &self.palette.lattice
    }

    /// The top-left corner of [`cell_rect`](Self::cell_rect).
    #[inline]
    pub(super) fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.lattice().corner_of(cell) + self.position()
    }

    /// The box around these cells.
    #[inline]
    pub(crate) fn extent_of(&self, cells: CellRange) -> Extent {
        self.lattice().extent_of(cells).shifted(self.position())
    }

    /// A range with every cell whose box or outline overlaps `area`.
    pub(crate) fn cells_over(&self, area: Extent) -> CellRange {
        self.lattice().cells_over(area.shifted(-self.position()))
    }
}
