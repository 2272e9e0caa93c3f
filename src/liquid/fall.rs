//! Liquid falls by a cell in each step.

use super::FULL;
use super::bits::{DOWN, SIDE, UP, columns_of};
use super::pages::Step;
use crate::base::{IVec2, vec2};
use crate::map::grid::{CHUNK_SIDE, chunk_of};

impl Step<'_> {
    /// It works from the bottom up, so that a column falls in one piece.
    pub fn fall(&mut self, kind: usize) {
        let mut waiting = self.awake.clone();
        while let Some(chunk) = waiting.pop_lowest() {
            if self.page(chunk).pools[kind].is_none() {
                continue;
            }
            for y in (0..SIDE).rev() {
                self.drop_row(kind, chunk, y);
            }
            if self.page(chunk).is_stirred {
                waiting.insert(chunk + UP);
            }
        }
        self.end_phase();
    }

    fn drop_row(&mut self, kind: usize, chunk: IVec2, y: usize) {
        let start = chunk * CHUNK_SIDE + vec2(0, y as i32);
        let room = self
            .page(chunk_of(start + DOWN))
            .room_in_row(kind, (y + 1) % SIDE);
        let page = self.page(chunk);
        let wet = page.pools[kind].as_ref().map_or(0, |pool| pool.wet.0[y]);
        for x in columns_of(wet & room & !page.walls.0[y]) {
            let cell = start + vec2(x, 0);
            let amount = self.amount(kind, cell);
            let page_below = self.stir(cell + DOWN);
            let below = page_below.amount(kind, cell + DOWN);
            let moved = amount.min(FULL - below);
            page_below.set_amount(kind, cell + DOWN, below + moved);
            if below == 0 {
                page_below.falling.set(cell + DOWN, true);
            }
            let page = self.stir(cell);
            page.set_amount(kind, cell, amount - moved);
            // What is held back must spread, or a stream would pile up into a pillar.
            if moved == amount {
                page.falling.set(cell, true);
            }
        }
    }
}
