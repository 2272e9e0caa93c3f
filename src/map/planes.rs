//! What a map keeps for each cell besides its tiles. It is all stored as tiles are, so it is
//! hashed, saved and rewound with them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::{Grid, cells_of};
use super::{CellRange, GameMap, Layer};
use crate::base::{IVec2, state_hash};

/// What a plane holds. It is part of the save format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PlaneKey {
    Explored,
    /// The amounts of the block with this name.
    Liquid(String),
    /// The nth word of the `CellData` with this name.
    Data(String, u8),
}

/// A word for each cell.
#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub key: Arc<PlaneKey>,
    pub grid: Grid,
}

impl GameMap {
    /// The cells of each chunk that may differ from those of `earlier`, in any layer, liquid or
    /// data, in reading order. A chunk is 32x32 cells.
    ///
    /// `earlier` is a clone from before, which is cheap to keep. The cost follows what has changed.
    ///
    /// ```
    /// use tilestone::{Block, CellRange, GameMap, Layer, vec2};
    ///
    /// let mut map = GameMap::new(vec2(16.0, 16.0));
    /// let stone = map.add_block(Block::solid("stone"))?;
    /// let ground = map.add_layer(Layer::new("ground"));
    /// let earlier = map.clone();
    /// map.layer_mut(ground).set(vec2(40, 3), stone);
    /// assert_eq!(map.changed_chunks(&earlier), [CellRange::new(32, 0, 32, 32)]);
    /// # Ok::<(), tilestone::Error>(())
    /// ```
    pub fn changed_chunks(&self, earlier: &GameMap) -> Vec<CellRange> {
        let empty = Grid::default();
        let mut chunks: Vec<IVec2> = Vec::new();
        for index in 0..self.layers.len().max(earlier.layers.len()) {
            let [now, before] = [self, earlier].map(|map| map.layers.get(index));
            let [now, before] = [now, before].map(|layer| layer.map_or(&empty, Layer::tiles));
            chunks.extend(now.changed_chunks(before));
        }
        for plane in &self.planes {
            let before = earlier.plane(&plane.key).unwrap_or(&empty);
            chunks.extend(plane.grid.changed_chunks(before));
        }
        for lost in earlier
            .planes
            .iter()
            .filter(|plane| self.plane(&plane.key).is_none())
        {
            chunks.extend(lost.grid.changed_chunks(&empty));
        }
        chunks.sort_unstable_by_key(|at| (at.y, at.x));
        chunks.dedup();
        chunks.into_iter().map(cells_of).collect()
    }

    pub(crate) fn plane(&self, key: &PlaneKey) -> Option<&Grid> {
        let found = self.planes.iter().find(|plane| *plane.key == *key);
        found.map(|plane| &plane.grid)
    }

    /// It is added if there is none.
    pub(crate) fn plane_mut(&mut self, key: PlaneKey) -> &mut Grid {
        let found = self.planes.iter().position(|plane| *plane.key == key);
        let index = found.unwrap_or_else(|| {
            self.planes.push(Plane {
                key: Arc::new(key),
                grid: Grid::default(),
            });
            self.planes.len() - 1
        });
        &mut self.planes[index].grid
    }

    /// Those of the layers, and then those of the planes.
    pub(crate) fn grids(&self) -> impl Iterator<Item = &Grid> {
        let planes = self.planes.iter().map(|plane| &plane.grid);
        self.layers.iter().map(Layer::tiles).chain(planes)
    }

    /// The one with this index among [`grids`](Self::grids).
    pub(crate) fn grid_mut(&mut self, index: usize) -> Option<&mut Grid> {
        match index.checked_sub(self.layers.len()) {
            Some(plane) => Some(&mut self.planes.get_mut(plane)?.grid),
            None => Some(&mut self.layers[index].grid),
        }
    }

    /// It is 0 if they hold nothing, and does not depend on their order.
    pub(super) fn hash_of_planes(&self) -> u64 {
        let filled = self.planes.iter().filter(|plane| !plane.grid.is_empty());
        let hashes = filled.map(|plane| state_hash(&(&plane.key, plane.grid.hash())));
        hashes.fold(0, u64::wrapping_add)
    }
}
