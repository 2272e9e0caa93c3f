//! A level's finish, and whether the player can get there on foot.

use tilestone::nav::{Pathfinder, Route};
use tilestone::{GameMap, MoveObj, Rect};

use super::{World, lifts};

/// What an object that ends a level is named or classed.
pub const FINISH_WORD: &str = "finish";

impl World {
    /// A finish that is only a point counts as a tile around it.
    pub fn finish(&self) -> Option<Rect> {
        let (_, area) = self.map.find_objects(FINISH_WORD).next()?;
        let size = area.size.sup(&self.map.tile_size());
        Some(Rect::from_center(area.center(), size))
    }

    /// The map, with each lift at all of its places at once.
    pub fn map_with_tracks(&self) -> GameMap {
        let mut map = self.map.clone();
        let tracks = lifts::tracks(&map);
        if !tracks.is_empty() {
            map.set_colliders([map.colliders(), &tracks].concat());
        }
        map
    }

    /// How the player gets to `goal` in `map`, with no flying and no digging.
    pub fn route_on_foot(&self, finder: &mut Pathfinder, map: &GameMap, goal: Rect) -> Route {
        let mut body: MoveObj = self.state.player.body.clone();
        body.movement.lift_acceleration = 0.0;
        finder.find_route(map, &body, goal)
    }
}
