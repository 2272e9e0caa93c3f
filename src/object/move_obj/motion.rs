//! A body's own move: steering in free flight or on a ladder, and otherwise walking under gravity.

use super::MoveObj;
use crate::base::{DVec2, TICK};
use crate::object::gaps::REACH_BELOW;
use crate::object::momentum;
use crate::object::walk::{MoveResult, Walker};
use crate::physics::Blocked;

impl MoveObj {
    /// Takes hold of a ladder, or lets go of it.
    pub(super) fn update_grip(&mut self, walker: &Walker<'_>, position: DVec2, vertical: f64) {
        let is_idle = vertical == 0.0 && (!self.is_climbing || self.is_grounded());
        if self.free_flight || self.is_jumping || is_idle {
            self.is_climbing = false;
            return;
        }
        let below = if vertical > 0.0 { REACH_BELOW } else { 0.0 };
        self.is_climbing = walker.has_ladder(position, 0.0, self.obj.size.y + below);
    }

    /// Whether it goes where it is steered, with no gravity.
    pub(super) fn is_steering(&self) -> bool {
        self.free_flight || self.is_climbing
    }

    pub(super) fn steering_speed(&self) -> f64 {
        if self.free_flight {
            self.movement.fly_speed
        } else {
            self.movement.climb_speed
        }
    }

    /// Whether holding `direction` lifts it against gravity.
    pub(super) fn is_lifted_by(&self, direction: DVec2) -> bool {
        direction.y < 0.0 && self.movement.lift_acceleration > 0.0
    }

    /// One tick's move with no gravity: in free flight, or on a ladder.
    pub(super) fn steer(
        &mut self,
        walker: &Walker<'_>,
        start: DVec2,
        direction: DVec2,
        is_thrown: bool,
    ) -> MoveResult {
        let heading = direction.try_normalize(0.0).unwrap_or_default();
        let wanted = heading * self.steering_speed();
        let shift = if is_thrown {
            let midway = momentum::faded(self.velocity, wanted, self.movement.air_acceleration);
            self.velocity = momentum::faded(midway, wanted, self.movement.air_acceleration);
            midway * TICK
        } else {
            self.velocity = wanted;
            wanted * TICK
        };
        let placement = if self.free_flight {
            walker.fly(start, shift, self.movement.corner_correction)
        } else {
            walker.climb(start, shift)
        };
        placement.into()
    }

    /// One tick's move under gravity.
    pub(super) fn walk(
        &mut self,
        walker: &Walker<'_>,
        start: DVec2,
        direction: DVec2,
    ) -> MoveResult {
        self.accelerate_sideways(direction);
        self.accelerate_vertically(direction);
        let shift = self.velocity * TICK;
        walker.walk(
            start,
            shift,
            self.is_grounded(),
            self.has_footing(),
            &self.movement,
        )
    }

    fn accelerate_sideways(&mut self, direction: DVec2) {
        let acceleration = if self.is_grounded() {
            self.movement.ground_acceleration
        } else {
            self.movement.air_acceleration
        };
        let target = direction.x * self.movement.walk_speed;
        self.velocity.x = approach(self.velocity.x, target, acceleration);
    }

    fn accelerate_vertically(&mut self, direction: DVec2) {
        let movement = &self.movement;
        let velocity = self.velocity.y;
        self.velocity.y = if direction.y > 0.0 {
            let acceleration = movement.gravity + movement.dive_acceleration;
            approach(velocity, movement.dive_speed, acceleration)
        } else if self.is_lifted_by(direction) {
            let outruns_flight = velocity < -movement.fly_speed;
            let acceleration = if outruns_flight {
                movement.gravity
            } else {
                movement.lift_acceleration
            };
            approach(velocity, -movement.fly_speed, acceleration)
        } else {
            approach(velocity, movement.fall_speed, movement.gravity)
        };
    }

    /// Notes what it ran into, and takes away its speed toward that.
    pub(super) fn stop_against(&mut self, blocked: Blocked) {
        // Brushing a slope on the way up is no landing.
        self.blocked = Blocked {
            down: blocked.down && self.velocity.y >= 0.0,
            ..blocked
        };
        if (blocked.left && self.velocity.x < 0.0) || (blocked.right && self.velocity.x > 0.0) {
            self.velocity.x = 0.0;
        }
        if (blocked.up && self.velocity.y < 0.0) || self.blocked.down {
            self.velocity.y = 0.0;
        }
    }
}

/// `velocity` after one tick of accelerating toward `target`, which it does not pass.
fn approach(velocity: f64, target: f64, acceleration: f64) -> f64 {
    let step = acceleration * TICK;
    if velocity < target {
        (velocity + step).min(target)
    } else {
        (velocity - step).max(target)
    }
}
