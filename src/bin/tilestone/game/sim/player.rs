//! The player: moving, flying, swinging a tool, getting hurt and healing.

use std::f64::consts::FRAC_PI_2;
use std::mem;

use serde::{Deserialize, Serialize};
use tilestone::physics::RotatedRect;
use tilestone::{
    Actions, DVec2, GameMap, IVec2, MoveEvent, MoveObj, MovingPlatform, Pose, TICK, vec2,
};

use super::{Event, Inventory, Rules};

pub const MAX_HEALTH: u32 = 100;
pub const SWING_TICKS: u32 = 16;
/// Seconds of flight on a full tank, and seconds on the ground to fill it.
const FLIGHT_TIME: f64 = 3.0;
const REFILL_TIME: f64 = 0.6;
pub(super) const INVULNERABLE_TICKS: u32 = 45;
const RESPAWN_TICKS: u32 = 150;
/// Health returns by one point in this many ticks.
const HEALING_INTERVAL: u32 = 50;
const CRUSH_DAMAGE: u32 = 35;
const KNOCK_BACK: DVec2 = vec2(190.0, -200.0);
/// A fall faster than this share of the top speed lands with a thud.
const HARD_LANDING: f64 = 0.6;
const UNARMED_DAMAGE: u32 = 1;
const BLADE_LENGTH: f64 = 30.0;
const BLADE: DVec2 = vec2(BLADE_LENGTH, 10.0);
/// From the player's middle to the blade's.
const BLADE_DISTANCE: f64 = BLADE_LENGTH * 0.6;
/// The sweep of a swing, in radians.
const SWING_ARC: f64 = 2.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub body: MoveObj,
    /// Where it starts, and comes back to life.
    pub home: DVec2,
    pub health: u32,
    /// From 0 to 1.
    pub fuel: f64,
    pub inventory: Inventory,
    pub invulnerable_ticks: u32,
    /// Counts to the next point of health, or while dead to the return.
    recovery_ticks: u32,
    /// The cell being dug, and how far along that is, from 0 to 1.
    pub digging: Option<(IVec2, f64)>,
    pub swing: Option<Swing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    pub ticks: u32,
    /// The middle of the arc.
    aim: f64,
    /// A sword's, rather than a pick's.
    pub is_attack: bool,
}

impl Swing {
    pub fn new(toward: DVec2, is_attack: bool) -> Self {
        Self {
            ticks: 0,
            aim: libm::atan2(toward.y, toward.x),
            is_attack,
        }
    }

    pub fn is_leftward(&self) -> bool {
        self.aim.abs() > FRAC_PI_2
    }

    /// Where the tool points, `alpha` of the way through the last tick. It always comes down from
    /// above.
    pub fn angle(&self, alpha: f64) -> f64 {
        let progress = (f64::from(self.ticks) + alpha) / f64::from(SWING_TICKS);
        let arc = if self.is_leftward() {
            -SWING_ARC
        } else {
            SWING_ARC
        };
        self.aim + (progress - 0.5) * arc
    }
}

impl Player {
    pub fn new(body: MoveObj, inventory: Inventory) -> Self {
        let home = body.obj.position;
        Self {
            body,
            home,
            health: MAX_HEALTH,
            fuel: 1.0,
            inventory,
            invulnerable_ticks: 0,
            recovery_ticks: 0,
            digging: None,
            swing: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// The sword's edge, during an attack.
    pub fn blade(&self) -> Option<RotatedRect> {
        let swing = self.swing?;
        if !swing.is_attack {
            return None;
        }
        let angle = swing.angle(1.0);
        let (sin, cos) = libm::sincos(angle);
        let center = self.body.obj.rect().center() + vec2(cos, sin) * BLADE_DISTANCE;
        Some(RotatedRect::new(center, BLADE, angle))
    }

    /// What a hit with the best sword that is carried does.
    pub(super) fn damage(&self, rules: &Rules) -> u32 {
        match self.inventory.best(rules, |item| item.damage) {
            Some(sword) => sword.damage,
            None => UNARMED_DAMAGE,
        }
    }

    pub(super) fn update(
        &mut self,
        map: &GameMap,
        platforms: &[MovingPlatform],
        actions: &Actions,
        events: &mut Vec<Event>,
    ) {
        if self.is_alive() {
            self.steer(actions);
        }
        let was_grounded = self.body.is_grounded();
        let fall_speed = self.body.velocity.y;
        self.advance(map, platforms);
        self.update_fuel();

        if was_grounded && self.body.pose() == Pose::Jump {
            events.push(Event::Jumped);
        }
        if self.body.is_grounded() && fall_speed > self.body.movement.fall_speed * HARD_LANDING {
            events.push(Event::Landed);
        }
        let area = self.body.obj.rect();
        if self.body.event() == Some(MoveEvent::Splash)
            && let Some(immersion) = map.immersion(area)
        {
            events.push(Event::Splashed(area, immersion.block));
        }
        if self.body.is_crushed() {
            self.hurt(CRUSH_DAMAGE, 0.0, events);
        }
        self.update_swing();
        self.recover(map);
    }

    fn steer(&mut self, actions: &Actions) {
        if actions.is_pressed("free_flight") {
            self.body.free_flight = !self.body.free_flight;
        }
        let [left, right, up, down] =
            ["left", "right", "up", "down"].map(|way| actions.strength(way));
        self.body.move_along(vec2(right - left, down - up));
        if actions.is_held("jump") {
            self.body.jump();
        }
    }

    fn advance(&mut self, map: &GameMap, platforms: &[MovingPlatform]) {
        // With an empty tank, up still climbs ladders.
        let lift = self.body.movement.lift_acceleration;
        self.body.movement.lift_acceleration = if self.fuel > 0.0 { lift } else { 0.0 };
        self.body.update_among(map, platforms);
        self.body.movement.lift_acceleration = lift;
    }

    fn update_fuel(&mut self) {
        match self.body.pose() {
            Pose::Fly => self.fuel = (self.fuel - TICK / FLIGHT_TIME).max(0.0),
            Pose::Stand | Pose::Walk | Pose::Climb | Pose::Swim => {
                self.fuel = (self.fuel + TICK / REFILL_TIME).min(1.0);
            }
            _ => {}
        }
    }

    fn update_swing(&mut self) {
        let Some(swing) = &mut self.swing else {
            return;
        };
        swing.ticks += 1;
        if swing.ticks < SWING_TICKS {
            self.body.obj.mirror = swing.is_leftward();
        } else {
            self.swing = None;
        }
    }

    /// `push` is the side to be thrown to: -1, 0 or 1.
    pub(super) fn hurt(&mut self, damage: u32, push: f64, events: &mut Vec<Event>) {
        if self.is_alive() && self.invulnerable_ticks == 0 {
            self.health = self.health.saturating_sub(damage);
            self.invulnerable_ticks = INVULNERABLE_TICKS;
            self.recovery_ticks = 0;
            self.body.velocity = KNOCK_BACK.component_mul(&vec2(push, push.abs()));
            events.push(Event::Hurt);
        }
    }

    fn recover(&mut self, map: &GameMap) {
        self.invulnerable_ticks = self.invulnerable_ticks.saturating_sub(1);
        if self.health < MAX_HEALTH {
            self.recovery_ticks += 1;
        }
        if self.is_alive() && self.recovery_ticks >= HEALING_INTERVAL {
            self.health = (self.health + 1).min(MAX_HEALTH);
            self.recovery_ticks = 0;
        } else if self.recovery_ticks >= RESPAWN_TICKS {
            self.respawn(map);
        }
    }

    /// Comes back to life at home, with all that was carried.
    fn respawn(&mut self, map: &GameMap) {
        self.body.obj.position = self.home;
        // Home may have been built over, and a body that was trapped there would only die again.
        let is_in_this_level = map.world_rect().contains(self.home);
        if is_in_this_level && let Some(free) = map.find_free_spot(self.body.obj.rect()) {
            self.body.obj.position = free;
        }
        self.body.stand();

        let inventory = mem::take(&mut self.inventory);
        *self = Self {
            home: self.home,
            invulnerable_ticks: 2 * INVULNERABLE_TICKS,
            ..Self::new(self.body.clone(), inventory)
        };
    }
}
