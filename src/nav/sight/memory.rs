//! The memory of what has been seen.

use crate::base::IVec2;
use crate::map::{GameMap, PlaneKey};

impl GameMap {
    /// Whether `cell` has been [remembered](crate::nav::Sight::remember), in this level or from one
    /// beside it.
    pub fn is_explored(&self, cell: IVec2) -> bool {
        let has_from = |other: &GameMap| other.has_memory_of(other.cell_at(self.cell_center(cell)));
        self.has_memory_of(cell) || self.adjoining().any(has_from)
    }

    /// Reveals these cells, as a chart does, or forgets them. The memory is chunked, hashed, saved
    /// and rewound with the tiles.
    pub fn set_explored(&mut self, cells: impl IntoIterator<Item = IVec2>, is_explored: bool) {
        let memory = self.plane_mut(PlaneKey::Explored);
        for cell in cells {
            memory.set_word(cell, is_explored.into());
        }
    }

    fn has_memory_of(&self, cell: IVec2) -> bool {
        let memory = self.plane(&PlaneKey::Explored);
        memory.is_some_and(|memory| memory.word(cell) != 0)
    }
}
