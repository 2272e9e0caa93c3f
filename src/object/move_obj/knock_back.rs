//! Noticing that the game has set a body's velocity, as for knock-back or a spring.

use super::MoveObj;
use crate::base::TICK;
use crate::map::MapObstacles;
use crate::object::walk::PROBE;
use crate::object::{MovingPlatform, Pose, momentum};
use crate::physics::Blocked;

impl MoveObj {
    /// Ends a jump that the game has overruled, and says whether the body is thrown.
    #[inline(always)]
    pub(super) fn notice_knock_back(
        &mut self,
        world: &MapObstacles<'_>,
        platforms: &[MovingPlatform],
    ) -> bool {
        let is_thrown = self.is_thrown(world, platforms);
        if self.is_jumping && (is_thrown || self.is_sprung(world, platforms)) {
            self.is_jumping = false;
        }
        is_thrown
    }

    /// Whether the game has set a flying or climbing body going faster than it can by itself.
    #[inline]
    fn is_thrown(&self, world: &MapObstacles<'_>, platforms: &[MovingPlatform]) -> bool {
        let last_shift = self.obj.last_shift();
        if !self.is_steering()
            || !momentum::is_thrown(self.velocity, last_shift, self.steering_speed())
        {
            return false;
        }
        // It may only have taken up free flight or a lower speed, just after a move that was turned
        // aside.
        if matches!(self.pose, Pose::Jump | Pose::Fall | Pose::Fly) {
            return !self.was_near_slope(world) && !self.was_near_platform(platforms);
        }
        let was_on_slope = self.blocked != Blocked::default() && self.was_near_slope(world);
        let was_turned_aside =
            was_on_slope && momentum::could_have_steered(self.velocity, last_shift);
        !was_turned_aside
    }

    /// Whether the game has sped up a jumping body, whose rise is then no longer its own.
    #[inline]
    fn is_sprung(&self, world: &MapObstacles<'_>, platforms: &[MovingPlatform]) -> bool {
        if !momentum::has_gained_rise(self.velocity, self.obj.last_shift()) {
            return false;
        }
        if self.outruns_own_rise() {
            return true;
        }
        // An overhang or a platform can make the last move shorter than the jump's speed too.
        !self.was_near_slope(world) && !self.was_near_platform(platforms)
    }

    /// Whether it rises faster than it could by jumping, flying or climbing.
    pub(super) fn outruns_own_rise(&self) -> bool {
        let movement = &self.movement;
        let fly_speed = if movement.lift_acceleration > 0.0 {
            movement.fly_speed
        } else {
            0.0
        };
        -self.velocity.y > movement.jump_speed.max(fly_speed).max(movement.climb_speed)
    }

    fn was_near_slope(&self, world: &MapObstacles<'_>) -> bool {
        let last_move = self.obj.rect().union(self.obj.rect_at(0.0));
        world.has_slope_in(last_move.grown(PROBE))
    }

    fn was_near_platform(&self, platforms: &[MovingPlatform]) -> bool {
        let top_speed = self.velocity.norm() + self.movement.jump_speed;
        let reach = top_speed * TICK + self.movement.corner_correction;
        let body = self.obj.rect();
        platforms
            .iter()
            .any(|platform| platform.was_near(body, reach))
    }
}
