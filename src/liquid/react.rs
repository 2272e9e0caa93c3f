//! Two liquids that touch use each other up, and leave a block.

use super::FULL;
use super::bits::STEPS;
use super::pages::Step;
use crate::base::IVec2;
use crate::map::{BlockId, Tile};

/// Less than this only vanishes.
const LEAST_FOR_A_BLOCK: u8 = FULL / 8;

impl Step<'_> {
    /// Adds each cell that reacts to `cells`.
    pub fn react(&mut self, cells: &mut Vec<IVec2>) {
        for kind in 0..self.pages.kinds.liquids.len() {
            for (other, product) in self.pages.kinds.liquids[kind].reactions.clone() {
                let touching = self.find_touching(kind, other);
                for &cell in &touching {
                    self.react_at(cell, [kind, other], product);
                }
                cells.extend(touching);
                self.end_phase();
            }
        }
    }

    fn find_touching(&mut self, kind: usize, other: usize) -> Vec<IVec2> {
        let mut cells = Vec::new();
        for chunk in self.awake.to_vec() {
            let page = self.page(chunk);
            let exposed = page.wet(kind) & !page.walls;
            if exposed.is_empty() {
                continue;
            }
            let [up, down, left, right] =
                STEPS.map(|step| self.beside(chunk, step, |page| page.wet(other) & !page.walls));
            cells.extend((exposed & (up | down | left | right)).cells(chunk));
        }
        cells
    }

    /// The cell's own liquid goes, and up to as much of the other from each side.
    fn react_at(&mut self, cell: IVec2, [kind, other]: [usize; 2], product: BlockId) {
        let amount = self.amount(kind, cell);
        self.add(kind, cell, -i32::from(amount));
        for step in STEPS {
            let used = self.amount(other, cell + step).min(amount);
            if used > 0 {
                self.add(other, cell + step, -i32::from(used));
            }
        }
        if amount >= LEAST_FOR_A_BLOCK && product != BlockId::EMPTY {
            self.put_tile(cell, Tile::from(product));
        }
    }
}
