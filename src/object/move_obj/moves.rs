//! The tick of a body that has extras, special ground or liquid: sticks, air jumps, walls, dashes
//! and swimming.
//!
//! With none of those in use, it gives exactly what the plain tick gives.

use std::mem;

use super::jump::{counted_down, full_timer};
use super::{MoveEvent, MoveObj};
use crate::base::{DVec2, TICK, vec2};
use crate::map::{Ground, MapObstacles};
use crate::object::walk::{MoveResult, Stride, Walker};
use crate::object::{MovingPlatform, Pose};
use crate::physics::Response;

/// From the side, a stick must lean this far to climb, dive or drop through a platform.
const VERTICAL_THRESHOLD: f64 = 0.5;
/// A bounce that would be slower than this share of a jump is a landing.
const LEAST_BOUNCE: f64 = 0.15;
/// The share of a jump's speed that is left when a dash upward ends.
const RISE_AFTER_DASH: f64 = 0.5;

impl MoveObj {
    #[inline(never)]
    pub(super) fn update_in_full(&mut self, world: MapObstacles<'_>, platforms: &[MovingPlatform]) {
        let filter = self.extras().map(|extras| extras.filter.clone());
        let world = filter
            .as_deref()
            .map_or(world, |filter| world.passing(filter));
        let holds_jump = self.wish.jump;
        let mut direction = self.take_direction();
        let walker = Walker {
            world,
            size: self.obj.size,
            drop_through: direction.y > 0.0,
        };
        let is_thrown = self.notice_knock_back(&world, platforms);
        let start = self.give_way(&world, platforms);
        let ground = self.ground_in(&world);
        self.update_grip(&walker, start, direction.y);
        self.update_dash(direction);

        let presses_jump = holds_jump && !self.jump_was_held;
        let immersion = self.immersion_in(world.map);
        self.tread_water(immersion);
        self.update_jump(holds_jump);
        self.jump_without_ground(&walker, start, presses_jump);
        if self.is_kicking() {
            direction.x = self.facing().vector().x;
        }
        let is_sliding = self.slides_down_wall(direction);
        let moved = if self.is_dashing() {
            self.dash_on(&walker, start)
        } else if self.is_steering() {
            self.steer_over(ground, &walker, start, direction, is_thrown)
        } else {
            match immersion {
                Some(immersion) => {
                    self.accelerate_in(immersion, direction, holds_jump, ground.grip);
                }
                None => self.accelerate_in_air(direction, ground.grip, is_sliding),
            }
            self.walk_over(ground, &walker, start)
        };

        let impact = self.velocity.y;
        self.obj.move_to(moved.position);
        self.stop_against(moved.blocked);
        self.bounce(impact, &world);
        let swimming = self.finish_in_liquid(immersion, world.map);
        self.finish_moves(direction, is_sliding, swimming);
    }

    /// What is held, by keys or by a stick.
    fn take_direction(&mut self) -> DVec2 {
        let keys = mem::take(&mut self.wish).direction();
        let extras = self.extras.0.as_deref_mut();
        let stick = extras.map_or(DVec2::zeros(), |extras| {
            mem::take(&mut extras.wished_heading)
        });
        let sum = keys + stick;
        if self.free_flight {
            return sum;
        }
        let vertical = if sum.y.abs() >= VERTICAL_THRESHOLD {
            sum.y.signum()
        } else {
            0.0
        };
        // Aiming up or down while running must not slow the run.
        let sideways = if vertical != 0.0 && sum.x.abs() >= VERTICAL_THRESHOLD {
            sum.x.signum()
        } else {
            sum.x.clamp(-1.0, 1.0)
        };
        vec2(sideways, vertical)
    }

    fn ground_in(&self, world: &MapObstacles<'_>) -> Ground {
        if !world.map.palette.has_special_ground {
            return Ground::new();
        }
        let underfoot = self.underfoot_in(world);
        underfoot.map_or(Ground::new(), |tile| tile.block.ground)
    }

    /// Counts the timers down, and starts a dash or ends one.
    fn update_dash(&mut self, direction: DVec2) {
        let was_dashing = self.is_dashing();
        if !was_dashing && (self.is_grounded() || self.is_steering()) {
            self.refill();
        }
        let Some(extras) = self.extras.0.as_deref_mut() else {
            return;
        };
        extras.kick_left = counted_down(extras.kick_left);
        extras.dash_left = counted_down(extras.dash_left);
        extras.dash_cooldown_left = counted_down(extras.dash_cooldown_left);
        let is_held = mem::take(&mut extras.wishes_dash);
        let was_held = mem::replace(&mut extras.dash_was_held, is_held);
        let is_ready = extras.dash_cooldown_left == 0.0;
        if is_held && !was_held && is_ready && self.dashes_left() > 0 {
            self.start_dash(direction);
        } else if was_dashing && !self.is_dashing() {
            self.end_dash();
        }
    }

    fn start_dash(&mut self, mut direction: DVec2) {
        let abilities = *self.abilities();
        if !abilities.aimed_dash && !self.free_flight {
            direction.y = 0.0;
        }
        let heading = direction
            .try_normalize(0.0)
            .unwrap_or(self.facing().vector());
        let extras = self.extras_mut();
        extras.dashes_made += 1;
        extras.dash_velocity = heading * abilities.dash_speed;
        extras.dash_left = whole_ticks(abilities.dash_time);
        extras.dash_cooldown_left = whole_ticks(abilities.dash_time + abilities.dash_cooldown);
        extras.kick_left = 0.0;
        self.is_jumping = false;
        // A jump after the dash would otherwise start from thin air.
        self.coyote_left = 0.0;
        self.event.0 = Some(MoveEvent::Dash);
    }

    /// Leaves it at about its own speed.
    fn end_dash(&mut self) {
        let movement = &self.movement;
        if self.is_steering() {
            self.velocity = self.velocity.cap_magnitude(self.steering_speed());
            return;
        }
        self.velocity.x = self
            .velocity
            .x
            .min(movement.walk_speed)
            .max(-movement.walk_speed);
        self.velocity.y = self.velocity.y.max(-movement.jump_speed * RISE_AFTER_DASH);
    }

    fn is_dashing(&self) -> bool {
        self.extras().is_some_and(|extras| extras.dash_left > 0.0)
    }

    fn is_kicking(&self) -> bool {
        let is_in_air = !self.is_grounded() && !self.is_steering();
        is_in_air && self.extras().is_some_and(|extras| extras.kick_left > 0.0)
    }

    fn dash_on(&mut self, walker: &Walker<'_>, start: DVec2) -> MoveResult {
        self.velocity = self.extras_mut().dash_velocity;
        let shift = self.velocity * TICK;
        if self.is_grounded() && !self.free_flight && shift.y == 0.0 {
            // Along the ground, it takes steps and slopes as a walk does.
            return walker.walk(start, &self.stride(shift));
        }
        walker
            .fly(start, shift, self.movement.corner_correction)
            .into()
    }

    /// Makes the jump that is still wanted, off a wall or else in the air. Any jump ends a dash.
    fn jump_without_ground(&mut self, walker: &Walker<'_>, start: DVec2, is_pressed: bool) {
        let abilities = *self.abilities();
        let is_wanted = self.buffer_left > 0.0 && !self.is_steering();
        let made = self.extras().map_or(0, |extras| extras.air_jumps_made);
        if is_wanted
            && abilities.wall_jump
            && let Some(away) = self.way_from_wall(walker, start)
        {
            self.velocity = vec2(away * abilities.wall_jump_speed, -self.movement.jump_speed);
            self.extras_mut().kick_left = whole_ticks(abilities.wall_jump_time);
            self.face(vec2(away, 0.0));
            self.start_rise(MoveEvent::WallJump);
        } else if is_wanted && is_pressed && made < abilities.air_jumps {
            self.velocity.y = self.velocity.y.min(-abilities.air_jump_speed);
            self.extras_mut().air_jumps_made += 1;
            self.start_rise(MoveEvent::AirJump);
        }
        if self.is_jumping && self.is_dashing() {
            self.extras_mut().dash_left = 0.0;
        }
    }

    fn start_rise(&mut self, event: MoveEvent) {
        self.is_jumping = true;
        self.buffer_left = 0.0;
        self.event.0 = Some(event);
    }

    /// 1 or -1, if there is a wall within reach. The one that it faces comes first.
    fn way_from_wall(&self, walker: &Walker<'_>, position: DVec2) -> Option<f64> {
        let ahead = if self.obj.mirror { -1.0 } else { 1.0 };
        let has_wall = |side: &f64| {
            let reach = vec2(side * self.abilities().wall_reach, 0.0);
            let blocked = walker.place(position, reach, Response::Stop).blocked;
            blocked.left || blocked.right
        };
        [ahead, -ahead].into_iter().find(has_wall).map(|side| -side)
    }

    fn slides_down_wall(&self, direction: DVec2) -> bool {
        let pushes_left = self.blocked.left && direction.x < 0.0;
        let pushes_right = self.blocked.right && direction.x > 0.0;
        let is_falling = !self.is_grounded() && !self.is_steering() && self.velocity.y >= 0.0;
        let is_diving = direction.y > 0.0;
        self.abilities().wall_slide && (pushes_left || pushes_right) && is_falling && !is_diving
    }

    fn steer_over(
        &mut self,
        ground: Ground,
        walker: &Walker<'_>,
        start: DVec2,
        direction: DVec2,
        is_thrown: bool,
    ) -> MoveResult {
        let shift = if ground.grip < 1.0 && self.free_flight {
            let step = self.movement.ground_acceleration * ground.grip * TICK;
            self.velocity += (self.wanted_velocity(direction) - self.velocity).cap_magnitude(step);
            self.velocity * TICK
        } else {
            self.steering_shift(direction, is_thrown)
        };
        let carried = if self.free_flight {
            ground.conveyor * TICK
        } else {
            DVec2::zeros()
        };
        self.steer_by(walker, start, shift + carried)
    }

    fn accelerate_in_air(&mut self, direction: DVec2, grip: f64, is_sliding: bool) {
        let kick_speed = self.velocity.x;
        self.accelerate(direction, grip);
        if self.is_kicking() {
            self.velocity.x = kick_speed;
        }
        if is_sliding {
            self.velocity.y = self.velocity.y.min(self.abilities().wall_slide_speed);
        }
    }

    fn walk_over(&mut self, ground: Ground, walker: &Walker<'_>, start: DVec2) -> MoveResult {
        let carried = vec2(ground.conveyor.x, 0.0);
        let stride: Stride = self.stride((self.velocity + carried) * TICK);
        walker.walk_quickly(start, &stride)
    }

    /// Sends it back up from bouncy ground, which it has met at the speed `impact`.
    fn bounce(&mut self, impact: f64, world: &MapObstacles<'_>) {
        if !self.is_grounded() || self.free_flight {
            return;
        }
        let ground = self.ground_in(world);
        let rise = (impact * ground.bounce).max(ground.launch);
        if rise > self.movement.jump_speed * LEAST_BOUNCE {
            self.velocity.y = -rise;
            self.blocked.down = false;
            self.is_jumping = false;
            self.coyote_left = 0.0;
            self.refill();
            if let Some(extras) = &mut self.extras.0 {
                extras.dash_left = 0.0;
            }
            self.event.0 = Some(MoveEvent::Bounce);
        }
    }

    fn finish_moves(&mut self, direction: DVec2, is_sliding: bool, swimming: Option<Pose>) {
        let is_on_wall = self.blocked.left || self.blocked.right;
        let pose = if self.is_dashing() {
            Pose::Dash
        } else if is_sliding && is_on_wall && !self.is_grounded() {
            Pose::WallSlide
        } else {
            swimming.unwrap_or_else(|| self.choose_pose(direction))
        };
        let heading = if pose == Pose::Dash {
            self.extras_mut().dash_velocity
        } else {
            direction
        };
        self.face(heading);
        self.show(pose);
    }
}

/// A timer that runs for the nearest whole number of ticks, counting the one in which it is set.
fn whole_ticks(time: f64) -> f64 {
    (full_timer(time) - TICK).max(0.0)
}
