//! Isometric and oblique grids: rows and columns that are straight, but not upright.

use crate::base::{DVec2, Error, IVec2, Rect, Result, floor_to_i32, vec2};
use crate::map::CellRange;
use crate::physics::Extent;

/// A cell with less than this share of its box's area is too thin to find points in.
const THINNEST_CELL: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(crate) struct Slanted {
    /// Where the grid's lines 0 and 0 cross.
    origin: DVec2,
    /// The step to the next column.
    across: DVec2,
    /// The step to the next row.
    down: DVec2,
    /// The box of a cell's picture, from the crossing that the cell starts at.
    picture: Rect,
}

impl Slanted {
    pub fn isometric(tile_size: DVec2, origin: f64) -> Result<Self> {
        let half = tile_size / 2.0;
        let slanted = Self {
            origin: vec2(origin, 0.0),
            across: half,
            down: vec2(-half.x, half.y),
            picture: Rect::from_size(tile_size).shifted(vec2(-half.x, 0.0)),
        };
        slanted.checked()
    }

    pub(super) fn oblique(tile_size: DVec2, skew: DVec2) -> Result<Self> {
        let slanted = Self {
            origin: DVec2::zeros(),
            across: vec2(tile_size.x, skew.y),
            down: vec2(skew.x, tile_size.y),
            // A picture stands on its cell's bottom-left corner.
            picture: Rect::from_size(tile_size).shifted(vec2(skew.x, 0.0)),
        };
        slanted.checked()
    }

    fn checked(self) -> Result<Self> {
        let share = self.across.perp(&self.down).abs() / self.picture.size.product();
        if share.is_finite() && share > THINNEST_CELL && self.origin.x.is_finite() {
            Ok(self)
        } else {
            Err(Error::new(
                "the grid's skew or origin leaves its cells no area",
            ))
        }
    }

    /// The point of the world that is this many columns and rows from the origin.
    pub fn to_world(&self, cells: DVec2) -> DVec2 {
        self.origin + self.across * cells.x + self.down * cells.y
    }

    pub fn to_cells(&self, point: DVec2) -> DVec2 {
        let from_origin = point - self.origin;
        let area = self.across.perp(&self.down);
        vec2(from_origin.perp(&self.down), self.across.perp(&from_origin)) / area
    }

    pub(super) fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.to_world(cell.cast()) + self.picture.position
    }

    pub(super) fn cell_at(&self, point: DVec2) -> IVec2 {
        self.to_cells(point).map(floor_to_i32)
    }

    pub(super) fn outline(&self) -> [DVec2; 4] {
        let steps = [
            DVec2::zeros(),
            self.across,
            self.across + self.down,
            self.down,
        ];
        steps.map(|step| step - self.picture.position)
    }

    pub(super) fn cells_over(&self, area: Extent) -> CellRange {
        // No cell is further out, and larger numbers could overflow.
        let within_reach = |point: DVec2| point.map(|along| along.clamp(-1e100, 1e100));
        let outline = Rect::around(&self.outline()).shifted(self.picture.position);
        let reach = outline.union(self.picture);
        let starts = Rect::from_corners(
            within_reach(area.min) - reach.max(),
            within_reach(area.max) - reach.position,
        );
        let corners = starts.corners().map(|corner| self.cell_at(corner));
        let mut cells = CellRange {
            min: corners[0],
            max: corners[0],
        };
        for corner in corners {
            cells.min = cells.min.inf(&corner);
            cells.max = cells.max.sup(&corner);
        }
        cells.max = cells.max.map(|last| last.saturating_add(1));
        cells
    }

    pub(super) fn extent_of(&self, cells: CellRange) -> Extent {
        Rect::around(&self.corners_of(cells)).into()
    }

    pub(in crate::map) fn corners_of(&self, cells: CellRange) -> [DVec2; 4] {
        let area = Rect::from_corners(cells.min.cast(), cells.max.cast());
        area.corners().map(|corner| self.to_world(corner))
    }
}
