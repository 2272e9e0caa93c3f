//! Play in a world of several levels.

use std::sync::Arc;

use tilestone::{DVec2, Level, OpenWorld, Rect};

use super::{World, creatures, lifts};

/// What play knows of the levels besides its own map.
#[derive(Clone)]
pub struct Whereabouts {
    pub level: Level,
    /// The box around all levels that can be walked to.
    area: Rect,
    /// Those of this level and its neighbours. Further out there is no ground to stand on.
    areas_in_play: Vec<Rect>,
    /// The levels whose creatures and lifts have been put in.
    populated: Vec<Level>,
}

impl Whereabouts {
    pub(super) fn is_in_play(&self, point: DVec2) -> bool {
        self.areas_in_play.iter().any(|area| area.contains(point))
    }
}

impl World {
    /// The box around all that can be walked to.
    pub fn area(&self) -> Rect {
        match &self.whereabouts {
            Some(whereabouts) => whereabouts.area,
            None => self.map.world_rect(),
        }
    }

    /// Carries on in the level that `levels` has in play, with all of them as their files have them.
    pub fn reset_levels(&mut self, levels: &OpenWorld) {
        self.whereabouts = None;
        self.set_map_seen(levels.map().clone(), self.is_top_down);
        self.enter_level(levels);
    }

    /// Carries on in the level that `levels` has in play. Unless there are `whereabouts`, its
    /// creatures are taken to be here already.
    pub fn enter_level(&mut self, levels: &OpenWorld) {
        let level = levels.level().clone();
        self.map = levels.map().clone();
        self.take_up_lighting();
        let mut populated = match &self.whereabouts {
            Some(whereabouts) => whereabouts.populated.clone(),
            None => vec![level.clone()],
        };
        let mut areas_in_play = Vec::new();
        for (nearby, map) in levels.neighbors().chain([(&level, levels.map())]) {
            areas_in_play.push(map.world_rect());
            if !populated.contains(nearby) {
                populated.push(nearby.clone());
                let state = &mut self.state;
                state
                    .creatures
                    .extend(creatures::from_map(map, &self.rules));
                state.lifts.extend(lifts::from_map(map, state.clock));
            }
        }
        let all = levels.layout().levels().iter();
        let alongside = all.filter(|other| other.is_alongside(&level));
        let area = alongside.fold(self.map.world_rect(), |area, other| area.union(other.area));
        self.whereabouts = Some(Arc::new(Whereabouts {
            level,
            area,
            areas_in_play,
            populated,
        }));
    }
}
