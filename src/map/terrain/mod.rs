//! Tiled's terrain sets, which choose tiles so that neighbours match.

mod brush;
mod set;

use self::brush::Brush;
pub(super) use self::set::ReadySet;
use self::set::{BLANK, main_terrain};
pub(crate) use self::set::{
    NO_TERRAIN, Pattern, Terrain, TerrainId, TerrainSet, TerrainTile, Turns,
};
use super::GameMap;
use super::grid::ALL_CELLS;
use crate::base::{Error, IVec2, Result};

impl GameMap {
    /// Gives a cell one of the terrains of the map's Tiled tilesets. It and the cells around it take
    /// the tiles that match, through other terrains where they must, as sand lies between grass and
    /// water. Tiles that are not of its set stay. Among equal tiles, the cell's place decides.
    ///
    /// `terrain` is a name in any letter case. `SET.TERRAIN` picks among sets that share one.
    ///
    /// # Errors
    /// If there is no such terrain, or it has no tiles.
    ///
    /// # Panics
    /// If there is no such layer.
    pub fn set_terrain(&mut self, layer: usize, cell: IVec2, terrain: &str) -> Result<()> {
        let palette = self.palette.clone();
        let own_set = self.terrain_set_at(layer, cell);
        let mut sets = own_set.into_iter().chain(0..palette.terrain_sets.len());
        let found = sets.find_map(|set| Some((set, palette.terrain_sets[set].1.find(terrain)?)));
        let Some((set, id)) = found else {
            return Err(Error::new(format!("the map has no terrain `{terrain}`")));
        };
        let set = &palette.ready_terrain_sets()[set];
        if !set
            .choices
            .iter()
            .any(|choice| choice.pattern.contains(&id))
        {
            return Err(Error::new(format!("the terrain `{terrain}` has no tiles")));
        }
        self.apply_terrain(layer, cell, set, id);
        Ok(())
    }

    /// Takes the terrain out of a cell, and gives the cells around it their outer edges. A tile
    /// that is of no terrain stays.
    ///
    /// # Panics
    /// If there is no such layer.
    pub fn clear_terrain(&mut self, layer: usize, cell: IVec2) {
        let palette = self.palette.clone();
        if let Some(set) = self.terrain_set_at(layer, cell) {
            self.apply_terrain(layer, cell, &palette.ready_terrain_sets()[set], NO_TERRAIN);
        }
    }

    /// The terrain that covers most of a cell's tile.
    ///
    /// # Panics
    /// If there is no such layer.
    pub fn terrain_at(&self, layer: usize, cell: IVec2) -> Option<&str> {
        let set = &self.palette.ready_terrain_sets()[self.terrain_set_at(layer, cell)?];
        let pattern = set.pattern_of(self.layer(layer).get(cell))?;
        Some(&set.set.get(main_terrain(pattern))?.name)
    }

    /// The index of the first set that has the tile in `cell`.
    fn terrain_set_at(&self, layer: usize, cell: IVec2) -> Option<usize> {
        let tile = self.layer(layer).get(cell);
        let mut sets = self.palette.ready_terrain_sets().iter();
        sets.position(|set| set.pattern_of(tile).is_some_and(|pattern| pattern != BLANK))
    }

    fn apply_terrain(&mut self, layer: usize, cell: IVec2, set: &ReadySet, terrain: TerrainId) {
        if !self.bounds.unwrap_or(ALL_CELLS).contains(cell) {
            return;
        }
        let old_pattern = set.pattern_of(self.layer(layer).get(cell));
        let old_terrain = main_terrain(old_pattern.unwrap_or(BLANK));
        let mut brush = Brush::new(self, self.layer(layer), set);
        if set.has_arms(old_terrain) && old_terrain != terrain {
            brush.link(cell, old_terrain, false);
        }
        if set.has_arms(terrain) {
            brush.link(cell, terrain, true);
        } else if terrain != NO_TERRAIN || !set.has_arms(old_terrain) {
            brush.fill(cell, terrain);
        }
        for (cell, tile) in brush.edits {
            self.layers[layer].set(cell, tile);
        }
    }
}
