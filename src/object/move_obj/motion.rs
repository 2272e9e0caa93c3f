//! A body's own move: steering in free flight or on a ladder, and otherwise walking under gravity.

use std::hint;

use super::{MoveEvent, MoveObj};
use crate::base::{DVec2, TICK, vec2};
use crate::map::PlainMove;
use crate::object::gaps::REACH_BELOW;
use crate::object::momentum;
use crate::object::walk::{MoveResult, Stride, Walker};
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

    /// The velocity that it steers at. A direction of length 1 or more is full speed.
    pub(super) fn wanted_velocity(&self, direction: DVec2) -> DVec2 {
        let heading = if direction.norm_squared() > 1.0 {
            direction.normalize()
        } else {
            direction
        };
        heading * self.steering_speed()
    }

    /// Takes up the velocity for a tick with no gravity, and gives the shift.
    pub(super) fn steering_shift(&mut self, direction: DVec2, is_thrown: bool) -> DVec2 {
        let wanted = self.wanted_velocity(direction);
        if is_thrown {
            let midway = momentum::faded(self.velocity, wanted, self.movement.air_acceleration);
            self.velocity = momentum::faded(midway, wanted, self.movement.air_acceleration);
            midway * TICK
        } else {
            self.velocity = wanted;
            wanted * TICK
        }
    }

    /// One tick's move with no gravity: in free flight, or on a ladder.
    pub(super) fn steer_by(&self, walker: &Walker<'_>, start: DVec2, shift: DVec2) -> MoveResult {
        if let Some(PlainMove::Free(position)) = walker.plain_move(start, shift) {
            return MoveResult::unblocked(position);
        }
        let placement = if self.free_flight {
            walker.fly(start, shift, self.movement.corner_correction)
        } else {
            walker.climb(start, shift)
        };
        placement.into()
    }

    /// One tick's move under gravity, for a body that no platform moves and that grips nothing. Its
    /// move shows whether it started clear of the walls, which then needs no look of its own.
    #[inline(always)]
    pub(super) fn walk_alone(&mut self, walker: &Walker<'_>, direction: DVec2) -> MoveResult {
        self.accelerate(direction, 1.0);
        let stride = self.stride(self.velocity * TICK);
        let position = self.obj.position;
        let plain = walker.plain_walk(position, &stride);
        if let Some(moved) = plain.or_else(|| walker.walk_if_clear(position, &stride)) {
            self.is_crushed = false;
            return moved;
        }
        let start = self.give_way(&walker.world, &[]);
        walker.walk(start, &stride)
    }

    /// Gains a tick's speed under gravity. `grip` is that of the ground.
    #[inline(always)]
    pub(super) fn accelerate(&mut self, direction: DVec2, grip: f64) {
        self.velocity = vec2(
            self.next_sideways_speed(direction, grip),
            self.next_vertical_speed(direction),
        );
    }

    #[inline(always)]
    pub(super) fn stride(&self, shift: DVec2) -> Stride {
        Stride {
            shift,
            was_grounded: self.is_grounded(),
            has_footing: self.has_footing(),
            step_height: self.movement.step_height,
            corner_correction: self.movement.corner_correction,
        }
    }

    #[inline(always)]
    fn next_sideways_speed(&self, direction: DVec2, grip: f64) -> f64 {
        let acceleration = if self.is_grounded() {
            self.movement.ground_acceleration * grip
        } else {
            self.movement.air_acceleration
        };
        let target = direction.x * self.movement.walk_speed;
        approach(self.velocity.x, target, acceleration)
    }

    fn next_vertical_speed(&self, direction: DVec2) -> f64 {
        let movement = &self.movement;
        let velocity = self.velocity.y;
        if direction.y > 0.0 {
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
        }
    }

    /// Notes what it ran into, and takes away its speed toward that.
    pub(super) fn stop_against(&mut self, blocked: Blocked) {
        let was_grounded = self.is_grounded();
        // Brushing a slope on the way up is no landing.
        self.blocked = Blocked {
            down: blocked.down && self.velocity.y >= 0.0,
            ..blocked
        };
        if self.is_grounded() && !was_grounded && !self.free_flight {
            self.event.0 = Some(MoveEvent::Land);
        }
        if (blocked.left && self.velocity.x < 0.0) || (blocked.right && self.velocity.x > 0.0) {
            self.velocity.x = 0.0;
        }
        if (blocked.up && self.velocity.y < 0.0) || self.blocked.down {
            self.velocity.y = 0.0;
        }
    }
}

/// `velocity` after one tick of accelerating toward `target`, which it does not pass.
pub(super) fn approach(velocity: f64, target: f64, acceleration: f64) -> f64 {
    let step = acceleration * TICK;
    let faster = (velocity + step).min(target);
    let slower = (velocity - step).max(target);
    // Among many bodies, a branch on this would be guessed wrong half of the time.
    hint::select_unpredictable(velocity < target, faster, slower)
}
