//! The memory of what has been seen. It is a layer of the map, so that all which works for tiles
//! works for it.

use crate::base::IVec2;
use crate::map::{Block, BlockId, GameMap, Layer, LayerCollision, MEMORY_LAYER};

impl GameMap {
    /// Whether `cell` has been [remembered](crate::nav::Sight::remember), in this level or from one
    /// beside it.
    pub fn is_explored(&self, cell: IVec2) -> bool {
        let has_from = |other: &GameMap| other.has_memory_of(other.cell_at(self.cell_center(cell)));
        self.has_memory_of(cell) || self.adjoining().any(has_from)
    }

    /// Reveals these cells, as a chart does, or forgets them.
    ///
    /// The first call adds a block and a hidden layer, both called `tilestone:explored`. So the
    /// memory is chunked, hashed, saved and rewound with the tiles. A map that has 65,535 blocks
    /// already remembers nothing.
    pub fn set_explored(&mut self, cells: impl IntoIterator<Item = IVec2>, is_explored: bool) {
        let known = self.find_block(MEMORY_LAYER);
        let Some(mark) = known.or_else(|| self.add_block(Block::new(MEMORY_LAYER)).ok()) else {
            return;
        };
        let index = self.find_layer(MEMORY_LAYER).unwrap_or_else(|| {
            let mut layer = Layer::new(MEMORY_LAYER);
            layer.visible = false;
            layer.collision = LayerCollision::None;
            self.add_layer(layer)
        });
        let block = if is_explored { mark } else { BlockId::EMPTY };
        for cell in cells {
            self.layer_mut(index).set(cell, block);
        }
    }

    fn has_memory_of(&self, cell: IVec2) -> bool {
        let memory = self.find_layer(MEMORY_LAYER);
        memory.is_some_and(|index| !self.layer(index).get(cell).is_empty())
    }
}
