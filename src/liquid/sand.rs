//! Blocks that fall, and slide until they lie at 45°.

use rustc_hash::FxHashSet;

use super::bits::{DOWN, LEFT, RIGHT, SIDE, UP, columns_of};
use super::pages::Step;
use super::share::lot_of;
use crate::base::{IVec2, vec2};
use crate::map::Tile;
use crate::map::grid::{CHUNK_SIDE, chunk_of};

impl Step<'_> {
    pub fn drop_blocks(&mut self) {
        let fallen = self.drop_straight();
        self.end_phase();
        let mut slides = Vec::new();
        for chunk in self.awake.to_vec() {
            self.plan_slides(chunk, &mut slides);
        }
        slides.retain(|(from, _)| !fallen.contains(from));
        // Of two that head for one cell, the lot picks one.
        slides.sort_by_cached_key(|&(from, _)| lot_of(from));
        for (from, to) in slides {
            if self.is_vacant(to) {
                self.move_block(from, to);
            }
        }
        self.end_phase();
    }

    /// It works from the bottom up, so that a column falls in one piece. Gives where blocks came to.
    fn drop_straight(&mut self) -> FxHashSet<IVec2> {
        let mut fallen = FxHashSet::default();
        let mut waiting = self.awake.clone();
        while let Some(chunk) = waiting.pop_lowest() {
            if self.page(chunk).loose.is_empty() {
                continue;
            }
            for y in (0..SIDE).rev() {
                let start = chunk * CHUNK_SIDE + vec2(0, y as i32);
                let below = self.page(chunk_of(start + DOWN)).vacant().0[(y + 1) % SIDE];
                for x in columns_of(self.page(chunk).loose.0[y] & below) {
                    let cell = start + vec2(x, 0);
                    self.move_block(cell, cell + DOWN);
                    fallen.insert(cell + DOWN);
                }
            }
            if self.page(chunk).is_stirred {
                waiting.insert(chunk + UP);
            }
        }
        fallen
    }

    fn plan_slides(&mut self, chunk: IVec2, slides: &mut Vec<(IVec2, IVec2)>) {
        let loose = self.page(chunk).loose;
        if loose.is_empty() {
            return;
        }
        let [left, right] =
            [LEFT, RIGHT].map(|side| self.beside(chunk, side, |page| page.vacant()));
        for cell in (loose & (left | right)).cells(chunk) {
            let sides = if lot_of(cell).is_multiple_of(2) {
                [LEFT, RIGHT]
            } else {
                [RIGHT, LEFT]
            };
            let is_open =
                |&side: &IVec2| self.is_vacant(cell + side) && self.is_vacant(cell + side + DOWN);
            if let Some(side) = sides.into_iter().find(is_open) {
                slides.push((cell, cell + side + DOWN));
            }
        }
    }

    fn is_vacant(&mut self, cell: IVec2) -> bool {
        let page = self.page(chunk_of(cell));
        !page.walls.has(cell) && !page.taken.has(cell)
    }

    /// It changes places with any liquid there.
    fn move_block(&mut self, from: IVec2, to: IVec2) {
        let Some(layer) = self.pages.kinds.layer else {
            return;
        };
        let tile = self.map.layer(layer).get(from);
        self.put_tile(from, Tile::default());
        self.put_tile(to, tile);
        for kind in 0..self.pages.kinds.liquids.len() {
            let change = i32::from(self.amount(kind, to)) - i32::from(self.amount(kind, from));
            if change != 0 {
                self.add(kind, from, change);
                self.add(kind, to, -change);
            }
        }
    }

    /// Edits the map and its page alike.
    pub fn put_tile(&mut self, cell: IVec2, tile: Tile) {
        let Some(layer) = self.pages.kinds.layer else {
            return;
        };
        self.map.layer_mut(layer).set(cell, tile);
        let is_wall = self.pages.kinds.has_wall(self.map, cell);
        let falls = self.pages.kinds.falls(tile.block.0);
        let page = self.stir(cell);
        page.walls.set(cell, is_wall);
        page.taken.set(cell, !tile.is_empty());
        page.loose.set(cell, falls);
    }
}
