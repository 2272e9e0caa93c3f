//! Giving way to platforms, and getting out of anything solid, before a body makes its own move.

use super::MoveObj;
use crate::base::{DVec2, Rect};
use crate::map::MapObstacles;
use crate::object::platform::carry_and_push;
use crate::object::{MovingPlatform, Pose};

impl MoveObj {
    /// Where the body starts its own move: carried and pushed by platforms, and out of anything
    /// solid.
    #[inline]
    pub(super) fn give_way(
        &mut self,
        world: &MapObstacles<'_>,
        platforms: &[MovingPlatform],
    ) -> DVec2 {
        let pushed = carry_and_push(world, platforms, self.obj.rect(), self.is_grounded());
        let room = self.find_room(world, pushed.body);
        self.is_crushed = pushed.is_crushed || room.is_none();
        let start = room.unwrap_or(pushed.body.position);
        // Getting out is a jump, unlike the ride, which is drawn smoothly as part of this tick's
        // move.
        self.obj.position += start - pushed.body.position;
        start
    }

    /// Where `rect` is clear of everything solid. `None` if it is trapped.
    #[inline]
    fn find_room(&self, world: &MapObstacles<'_>, rect: Rect) -> Option<DVec2> {
        if !rect.is_valid() {
            return Some(rect.position);
        }
        let inside = world.map.within_bounds(rect);
        if world.is_free(inside) {
            return Some(inside.position);
        }
        if let Some(way_out) = world.find_way_out(inside) {
            return Some(way_out);
        }
        let was_off_map = inside != rect;
        self.dig_out(world, inside, was_off_map)
    }

    /// The nearest free spot of all, for a body that was put into the ground and so belongs on no
    /// side of it.
    ///
    /// This wide search is made once. If it fails, the body is trapped, and waits for a way out
    /// like any other.
    #[cold]
    fn dig_out(&self, world: &MapObstacles<'_>, rect: Rect, was_off_map: bool) -> Option<DVec2> {
        let ground = world.with_extra(&[]);
        let is_new = self.pose == Pose::Stand && self.pose_ticks == 0 && !self.is_grounded();
        let was_put_there = is_new || was_off_map || ground.buries(rect);
        if self.is_crushed || !was_put_there || ground.is_free(rect) {
            return None;
        }
        world.find_free_spot(rect)
    }
}
