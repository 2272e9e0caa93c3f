//! The ways down, which zigzag from the surface to the bottom of the world.

use tilestone::{CellRange, IVec2, vec2};

use super::land::Land;

/// There is one in so many columns. The first opens this far to the left of the start.
const SPACING: i32 = 260;
const OFFSET: i32 = 42;
/// It turns after this many rows, and goes this many columns for each.
const LEG: i32 = 26;
const SLANT: i32 = 2;
/// In columns, from its middle.
const HALF_WIDTH: i32 = 7;
/// In rows. A thinner roof would hang in crumbs, so the way is open to the sky there: a gully.
const THINNEST_ROOF: i32 = 3;
const DEEPEST_GULLY: i32 = 14;

pub(super) struct Descents<'a> {
    land: &'a Land,
    /// Where the first one opens.
    mouth: IVec2,
    /// For each column.
    has_gully: Vec<bool>,
}

impl<'a> Descents<'a> {
    pub fn new(land: &'a Land) -> Self {
        let first = land.middle() - OFFSET;
        let mut descents = Self {
            land,
            mouth: vec2(first, land.ground(first)),
            has_gully: vec![false; land.size.x as usize],
        };
        let rightmost_turns = first.rem_euclid(SPACING)..land.size.x + SPACING;
        for turn in rightmost_turns.step_by(SPACING as usize) {
            descents.open_gully(turn);
        }
        descents
    }

    /// It runs from the first thin roof to the last, so that no piece is left between them.
    fn open_gully(&mut self, rightmost_turn: i32) {
        let left = (rightmost_turn - LEG * SLANT - HALF_WIDTH).max(0);
        let right = (rightmost_turn + HALF_WIDTH).min(self.land.size.x);
        let has_thin_roof = |&x: &i32| (0..=THINNEST_ROOF).any(|depth| self.runs_at(x, depth));
        let first = (left..right).find(has_thin_roof);
        let last = (left..right).rfind(has_thin_roof);
        if let (Some(first), Some(last)) = (first, last) {
            self.has_gully[first as usize..=last as usize].fill(true);
        }
    }

    /// How many columns a cell is outside the nearest one. Inside, it is negative.
    pub fn distance_to(&self, cell: IVec2) -> i32 {
        let along = (cell.y - self.mouth.y).rem_euclid(2 * LEG);
        let swing = (LEG - (along - LEG).abs()) * SLANT;
        let offset = (cell.x - self.mouth.x + swing).rem_euclid(SPACING);
        offset.min(SPACING - offset) - HALF_WIDTH
    }

    /// `depth` is in rows below the surface.
    pub fn is_in_gully(&self, x: i32, depth: i32) -> bool {
        depth <= DEEPEST_GULLY
            && self.has_gully.get(x as usize) == Some(&true)
            && (depth..=DEEPEST_GULLY).any(|below| self.runs_at(x, below))
    }

    /// Whether something built in `area` could block one, or hang over its gully.
    pub fn is_in_the_way(&self, area: CellRange) -> bool {
        let middle = (area.min.x + area.max.x) / 2;
        let reach = area.size().x / 2 + 1;
        let is_near = |y: i32| self.distance_to(vec2(middle, y)) <= reach;
        let is_over_gully = |x: i32| self.is_in_gully(x, (area.min.y - self.land.ground(x)).max(0));
        (area.min.y..area.max.y).any(is_near) || (area.min.x..area.max.x).any(is_over_gully)
    }

    fn runs_at(&self, x: i32, depth: i32) -> bool {
        self.distance_to(vec2(x, self.land.ground(x) + depth)) < 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_has_at_most_one_gully_and_no_thin_roof() {
        for seed in 0..40 {
            let land = Land::new(seed, vec2(4 * SPACING, 700), 30);
            let descents = Descents::new(&land);
            let stretches = descents.has_gully.chunk_by(|a, b| a == b);
            let gullies = stretches.filter(|stretch| stretch[0]).count();
            assert!((3..=5).contains(&gullies), "seed {seed}: {gullies}");
            for x in (0..land.size.x).filter(|&x| !descents.is_in_gully(x, 0)) {
                assert!(!(0..=THINNEST_ROOF).any(|depth| descents.runs_at(x, depth)));
            }
        }
    }
}
