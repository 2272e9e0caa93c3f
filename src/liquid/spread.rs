//! Liquid that lies on something spreads to both sides at once.

use super::bits::{LEFT, RIGHT};
use super::pages::Step;
use crate::base::IVec2;

/// For each unit of thickness, the least amount that spreads onto dry ground. Without it, a bucket
/// would wet a whole floor, too thinly to be seen.
const FILM: u8 = 10;
/// A cell and its two neighbours each get this share of a difference, so that none overshoots.
const SHARES: u8 = 3;

struct Transfer {
    from: IVec2,
    to: IVec2,
    amount: u8,
}

impl Step<'_> {
    /// All transfers are worked out before any is made, so neither side comes first.
    pub fn spread(&mut self, kind: usize) {
        let mut transfers = Vec::new();
        for chunk in self.awake.to_vec() {
            self.plan_spread(kind, chunk, &mut transfers);
        }
        for Transfer { from, to, amount } in transfers {
            self.add(kind, from, -i32::from(amount));
            self.add(kind, to, amount.into());
        }
        self.end_phase();
    }

    fn plan_spread(&mut self, kind: usize, chunk: IVec2, transfers: &mut Vec<Transfer>) {
        let resting = self.resting(kind, chunk);
        if resting.is_empty() {
            return;
        }
        let thickness = self.pages.kinds.liquids[kind].thickness;
        for side in [LEFT, RIGHT] {
            let has_room_beside = self.beside(chunk, side, |page| page.room_for(kind));
            for from in (resting & has_room_beside).cells(chunk) {
                let to = from + side;
                let own = self.amount(kind, from);
                let other = self.amount(kind, to);
                let amount = (own.saturating_sub(other) / SHARES).div_ceil(thickness);
                if amount > 0 && (other > 0 || own >= FILM * thickness) {
                    transfers.push(Transfer { from, to, amount });
                }
            }
        }
    }
}
