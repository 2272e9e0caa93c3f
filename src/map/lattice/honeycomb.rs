//! Hexagons, and staggered diamonds: hexagons whose two upright sides have no length.
//!
//! All is worked out for shifted rows. A grid of shifted columns swaps x and y on the way in and out.

use smallvec::smallvec;

use super::Around;
use crate::base::{DVec2, Error, IVec2, Result, floor_to_i32, vec2};
use crate::map::{CellRange, Stagger};
use crate::physics::Extent;

#[derive(Clone, Debug)]
pub(crate) struct Honeycomb {
    is_transposed: bool,
    shifts_even_rows: bool,
    width: f64,
    /// The height of a cell's pointed top, which lies between the cells of the row above.
    tip: f64,
    side: f64,
}

impl Honeycomb {
    pub fn new(tile_size: DVec2, stagger: Stagger, side: f64) -> Result<Self> {
        let is_transposed = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        let size = if is_transposed {
            tile_size.yx()
        } else {
            tile_size
        };
        if !(0.0..=size.y).contains(&side) {
            return Err(Error::new(format!(
                "a hexagon's side is {side}: it must be from 0 to the tile's {}",
                size.y
            )));
        }
        Ok(Self {
            is_transposed,
            shifts_even_rows: matches!(stagger, Stagger::EvenRows | Stagger::EvenColumns),
            width: size.x,
            tip: (size.y - side) / 2.0,
            side,
        })
    }

    pub fn corner_of(&self, cell: IVec2) -> DVec2 {
        let cell = self.turned_cell(cell);
        let left = f64::from(cell.x) * self.width + self.shift_of(cell.y);
        self.turned(vec2(left, f64::from(cell.y) * self.row_height()))
    }

    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        let point = self.turned(point);
        let columns_in = |row: i32| (point.x - self.shift_of(row)) / self.width;
        let mut row = floor_to_i32(point.y / self.row_height());
        let depth = point.y - f64::from(row) * self.row_height();
        let off_center = (columns_in(row).rem_euclid(1.0) * 2.0 - 1.0).abs();
        if depth < self.tip * off_center {
            row = row.saturating_sub(1);
        }
        self.turned_cell(vec2(floor_to_i32(columns_in(row)), row))
    }

    pub fn outline(&self) -> Around<DVec2> {
        let middle = self.width / 2.0;
        let lower = self.row_height();
        let mut outline: Around<DVec2> = smallvec![
            vec2(middle, 0.0),
            vec2(self.width, self.tip),
            vec2(self.width, lower),
            vec2(middle, lower + self.tip),
            vec2(0.0, lower),
            vec2(0.0, self.tip),
        ];
        outline.dedup();
        outline.iter().map(|&point| self.turned(point)).collect()
    }

    pub fn cells_over(&self, area: Extent) -> CellRange {
        let pitch = vec2(self.width, self.row_height());
        let overlap = vec2(self.width / 2.0, self.tip);
        let first = (self.turned(area.min) - overlap).component_div(&pitch);
        let last = self.turned(area.max).component_div(&pitch);
        CellRange {
            min: self.turned_cell(first.map(floor_to_i32)),
            max: self.turned_cell(last.map(|along| floor_to_i32(along + 1.0))),
        }
    }

    pub fn extent_of(&self, cells: CellRange) -> Extent {
        let first = self.turned_cell(cells.min);
        let end = self.turned_cell(cells.max);
        let has_one_row = first.y.saturating_add(1) >= end.y;
        let [least, most] = if has_one_row {
            [self.shift_of(first.y); 2]
        } else {
            [0.0, self.width / 2.0]
        };
        let pitch = vec2(self.width, self.row_height());
        Extent {
            min: self.turned(first.cast().component_mul(&pitch) + vec2(least, 0.0)),
            max: self.turned(end.cast().component_mul(&pitch) + vec2(most, self.tip)),
        }
    }

    pub fn neighbors(&self, cell: IVec2) -> Around<IVec2> {
        let cell = self.turned_cell(cell);
        let right = i32::from(self.is_shifted(cell.y));
        let left = right - 1;
        let mut steps: Around<[i32; 2]> = smallvec![[left, -1], [right, -1], [left, 1], [right, 1]];
        if self.side > 0.0 {
            steps.extend([[-1, 0], [1, 0]]);
        }
        let moved = |[x, y]: [i32; 2]| vec2(cell.x.saturating_add(x), cell.y.saturating_add(y));
        let neighbors = steps.into_iter().map(moved);
        neighbors.map(|cell| self.turned_cell(cell)).collect()
    }

    pub fn distance(&self, from: IVec2, to: IVec2) -> u64 {
        let [from, to] = [from, to].map(|cell| self.turned_cell(cell));
        let in_halves = |cell: IVec2| 2 * i64::from(cell.x) + i64::from(self.is_shifted(cell.y));
        let halves = in_halves(from).abs_diff(in_halves(to));
        let rows = u64::from(from.y.abs_diff(to.y));
        // Each step to another row also goes half a cell sideways.
        let halves_left = halves.saturating_sub(rows);
        let halves_a_step = if self.side > 0.0 { 2 } else { 1 };
        rows + halves_left / halves_a_step
    }

    fn row_height(&self) -> f64 {
        self.tip + self.side
    }

    fn is_shifted(&self, row: i32) -> bool {
        (row & 1 == 0) == self.shifts_even_rows
    }

    fn shift_of(&self, row: i32) -> f64 {
        if self.is_shifted(row) {
            self.width / 2.0
        } else {
            0.0
        }
    }

    fn turned(&self, point: DVec2) -> DVec2 {
        if self.is_transposed {
            point.yx()
        } else {
            point
        }
    }

    fn turned_cell(&self, cell: IVec2) -> IVec2 {
        if self.is_transposed { cell.yx() } else { cell }
    }
}
