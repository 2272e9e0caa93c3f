//! Tiles that lie on each other, or off the map's grid. A cell holds one tile, so they take several
//! layers.

use crate::base::{Error, IVec2, Result, vec2};
use crate::formats::MAX_CELLS;
use crate::map::grid::{ALL_CELLS, CHUNK_CELLS, Grid, chunk_of};
use crate::map::{BlockId, CellRange, Tile};

const MAX_HEIGHT: u16 = 1024;

/// A square of pixels, as a cell of the map and what is left over.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    cell: IVec2,
    /// From that cell's corner.
    pub shift: IVec2,
    covered: CellRange,
}

impl Spot {
    pub fn new(corner: [i64; 2], side: u16, cell_side: u16) -> Result<Self> {
        let cell_side = i64::from(cell_side);
        let cell_of = |pixel: i64| {
            pixel
                .div_euclid(cell_side)
                .clamp(i32::MIN.into(), (i32::MAX - 1).into()) as i32
        };
        let first = IVec2::from(corner.map(cell_of));
        let last = IVec2::from(corner.map(|pixel| cell_of(pixel + i64::from(side.max(1)) - 1)));
        if !ALL_CELLS.contains(first) || !ALL_CELLS.contains(last) {
            return Err(Error::new(format!(
                "a tile is past the limit of {} cells from the origin",
                ALL_CELLS.max.x
            )));
        }
        Ok(Self {
            cell: first,
            shift: corner
                .map(|pixel| pixel.rem_euclid(cell_side) as i32)
                .into(),
            covered: CellRange {
                min: first,
                max: last + vec2(1, 1),
            },
        })
    }
}

#[derive(Default)]
pub(super) struct Stack {
    grids: Vec<Grid>,
    /// How many layers are in use over each cell, in place of a block's id.
    heights: Grid,
}

impl Stack {
    /// Puts a tile over all that it covers. `spent` counts cells against the limit.
    pub fn put(&mut self, spot: Spot, tile: Tile, spent: &mut u64) -> Result<()> {
        spend(spot.covered.size().cast::<i64>().product() as u64, spent)?;
        let heights = spot
            .covered
            .cells()
            .map(|cell| self.heights.get(cell).block.0);
        let height = heights.max().unwrap_or(0);
        if height == MAX_HEIGHT {
            return Err(Error::new(format!(
                "more than the limit of {MAX_HEIGHT} tiles lie on each other"
            )));
        }
        for cell in spot.covered.cells() {
            set(&mut self.heights, cell, BlockId(height + 1).into(), spent)?;
        }
        if self.grids.len() == usize::from(height) {
            self.grids.push(Grid::default());
        }
        set(&mut self.grids[usize::from(height)], spot.cell, tile, spent)
    }

    /// From the bottom up. There is always one.
    pub fn into_grids(mut self) -> Vec<Grid> {
        self.grids
            .resize_with(self.grids.len().max(1), Grid::default);
        self.grids
    }
}

fn set(grid: &mut Grid, cell: IVec2, tile: Tile, spent: &mut u64) -> Result<()> {
    if grid.chunk(chunk_of(cell)).is_none() {
        spend(CHUNK_CELLS as u64, spent)?;
    }
    grid.set(cell, tile);
    Ok(())
}

fn spend(cells: u64, spent: &mut u64) -> Result<()> {
    *spent += cells;
    if *spent > MAX_CELLS {
        return Err(Error::new(format!(
            "the level takes more than the limit of {MAX_CELLS} cells"
        )));
    }
    Ok(())
}
