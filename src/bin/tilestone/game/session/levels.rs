//! Keeps a session in step with a world of several levels.

use tilestone::{GameMap, LevelChange, OpenWorld, Rect, ResourceManager};

use super::Session;
use crate::game::sim::show_bare_int_grids;

pub(super) struct Levels {
    open: OpenWorld,
    /// The levels in memory, as they are drawn.
    shown: Vec<GameMap>,
}

impl Session {
    /// Its world must have been made from the level that `open` has in play.
    pub(super) fn set_levels(&mut self, open: OpenWorld) {
        self.world.enter_level(&open);
        let shown = shown_maps(&open);
        self.levels = Some(Levels { open, shown });
    }

    /// What to draw: the world's map, or all of its levels that are near.
    pub fn maps(&self) -> &[GameMap] {
        match &self.levels {
            Some(levels) => &levels.shown,
            None => std::slice::from_ref(&self.world.map),
        }
    }

    /// Why levels are walls.
    pub fn level_errors(&self) -> impl Iterator<Item = String> {
        let errors = self.levels.iter().flat_map(|levels| levels.open.errors());
        errors.map(ToString::to_string)
    }

    /// Puts the level that the player is in into play, and loads those near the view.
    pub(super) fn follow_player(&mut self, resources: &mut ResourceManager) {
        let Some(levels) = &mut self.levels else {
            return;
        };
        let player = self.world.player_center();
        let view = Rect::from_center(player, self.view_size);
        let change = levels.open.update(resources, player, view);
        // A rewind changes the world's level too.
        let whereabouts = self.world.whereabouts.as_ref();
        let is_in_step = whereabouts.is_some_and(|known| known.level == *levels.open.level());
        if change == Some(LevelChange::Reloaded) {
            self.history.clear();
            self.world.reset_levels(&levels.open);
        } else if !is_in_step {
            self.world.enter_level(&levels.open);
        }
        levels.shown = shown_maps(&levels.open);
    }
}

fn shown_maps(open: &OpenWorld) -> Vec<GameMap> {
    let mut maps: Vec<GameMap> = open.maps().cloned().collect();
    for map in &mut maps {
        show_bare_int_grids(map);
    }
    maps
}
