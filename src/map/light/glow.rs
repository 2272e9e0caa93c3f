//! The light of liquids, which is kept from following their every move.

use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::base::{Color, IVec2};
use crate::map::grid::{Grid, cells_of};
use crate::map::{CellRange, GameMap};

const CALLS_BETWEEN_LOOKS: u32 = 15;

/// A steady frame must allocate nothing.
type Grids = SmallVec<[Grid; 4]>;

static NOTHING: LazyLock<Grid> = LazyLock::new(Grid::default);

/// The light and the amounts of each liquid that glows.
pub(super) fn glowing_liquids(map: &GameMap) -> impl Iterator<Item = (Color, &Grid)> {
    map.liquid_planes().filter_map(|(name, amounts)| {
        let light = map.block(map.find_block(name)?).light;
        (light != Color::BLACK).then_some((light, amounts))
    })
}

#[derive(Clone, Debug, Default)]
pub(super) struct GlowWatch {
    /// Each glowing liquid as it was last reported.
    known: Grids,
    calls_to_wait: u32,
}

impl GlowWatch {
    /// Reports where one has come or gone. After a report it waits a while before the next.
    pub fn take_changes(
        &mut self,
        map: &GameMap,
        watched: CellRange,
        mut report: impl FnMut(CellRange),
    ) {
        if self.calls_to_wait > 0 {
            self.calls_to_wait -= 1;
            return;
        }
        let now: Grids = glowing_liquids(map)
            .map(|(_, amounts)| amounts.clone())
            .collect();
        for index in 0..now.len().max(self.known.len()) {
            let [new, old] = [&now, &self.known].map(|all| all.get(index).unwrap_or(&NOTHING));
            new.for_each_changed_chunk(old, watched, |chunk| {
                let differs = |&cell: &IVec2| (new.word(cell) == 0) != (old.word(cell) == 0);
                let cells = cells_of(chunk)
                    .cells()
                    .filter(differs)
                    .map(CellRange::single);
                if let Some(changed) = cells.reduce(|all, cell| all.union(cell)) {
                    report(changed);
                    self.calls_to_wait = CALLS_BETWEEN_LOOKS - 1;
                }
            });
        }
        self.known = now;
    }
}
