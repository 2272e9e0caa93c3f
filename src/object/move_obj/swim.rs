//! Wading, floating and swimming.

use super::jump::full_timer;
use super::motion::approach;
use super::{MoveEvent, MoveObj};
use crate::base::{DVec2, TICK, vec2};
use crate::map::GameMap;
use crate::map::liquid::Immersion;
use crate::object::Pose;

/// Less deep than this share of its height, a body only wades.
const SWIMMING_DEPTH: f64 = 0.5;
/// Deeper than this, its head is under, and it cannot jump out.
const JUMPING_DEPTH: f64 = 0.95;
/// A puddle of less than this makes no splash.
const SPLASHING_DEPTH: f64 = 0.15;
/// How quickly water takes away the speed of a body that is all under, each second.
const DRAG: f64 = 5.0;

impl MoveObj {
    /// `None` where it is dry, or no gravity acts on it.
    pub(super) fn immersion_in<'a>(&self, map: &'a GameMap) -> Option<Immersion<'a>> {
        if self.free_flight {
            return None;
        }
        map.immersion(self.obj.rect())
    }

    /// Gains a tick's speed in a liquid.
    pub(super) fn accelerate_in(
        &mut self,
        immersion: Immersion<'_>,
        direction: DVec2,
        holds_jump: bool,
        grip: f64,
    ) {
        let before = self.velocity;
        let slowness = f64::from(immersion.liquid.usable_thickness()).sqrt();
        let swim_speed = self.abilities().swim_speed / slowness;
        let walk_speed = self.movement.walk_speed;
        let top_speed = walk_speed + (swim_speed.min(walk_speed) - walk_speed) * immersion.share;
        let pace = if walk_speed > 0.0 {
            top_speed / walk_speed
        } else {
            0.0
        };
        self.accelerate(vec2(direction.x * pace, direction.y), grip);
        // A jump from near the surface must clear the bank.
        if self.is_jumping && immersion.share < JUMPING_DEPTH {
            return;
        }
        let vertical = if holds_jump { -1.0 } else { direction.y };
        if vertical != 0.0 && immersion.share >= SWIMMING_DEPTH {
            let stroke = vertical * swim_speed;
            self.velocity.y = approach(before.y, stroke, self.movement.air_acceleration);
            return;
        }
        let weight = self.abilities().weight.max(f64::MIN_POSITIVE);
        let lift = self.movement.gravity * immersion.liquid.buoyancy * immersion.share / weight;
        let kept = (1.0 - DRAG * slowness * immersion.share * TICK).max(0.0);
        // A cork must not shoot out of the water.
        let fastest_rise = self.velocity.y.min(-swim_speed);
        self.velocity.y = (self.velocity.y - lift * TICK).max(fastest_rise) * kept;
    }

    /// With its head out it can jump as from the ground, and does so if jump is still held.
    pub(super) fn tread_water(&mut self, immersion: Option<Immersion<'_>>) {
        let share = immersion.map_or(0.0, |immersion| immersion.share);
        if (SWIMMING_DEPTH..JUMPING_DEPTH).contains(&share) && !self.is_jumping {
            self.coyote_left = full_timer(self.movement.coyote_time) + TICK;
            self.jump_was_held = false;
            self.refill();
        }
    }

    /// The pose after a move from `before`, if that is one of its own. It notes a splash too.
    pub(super) fn finish_in_liquid(
        &mut self,
        before: Option<Immersion<'_>>,
        map: &GameMap,
    ) -> Option<Pose> {
        let share = self.immersion_in(map)?.share;
        if share >= SPLASHING_DEPTH && before.is_none_or(|before| before.share < SPLASHING_DEPTH) {
            self.event.0 = Some(MoveEvent::Splash);
        }
        let is_afloat = !self.is_grounded() && !self.is_climbing && !self.is_jumping;
        (is_afloat && share >= SWIMMING_DEPTH).then_some(Pose::Swim)
    }
}
