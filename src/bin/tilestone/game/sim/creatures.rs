//! Slimes and bats: how they move, and how they fight.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tilestone::physics::{Circle, Shape};
use tilestone::{DVec2, Direction, GameMap, MoveObj, MovingPlatform, Random, Rect, vec2};

use super::{Event, Player, Rules, SWING_TICKS};

const SIZE: DVec2 = vec2(14.0, 11.0);
/// A creature heads for a player who is nearer than this.
const SIGHT: f64 = 400.0;
/// Further away than this, neither can touch the other, so their shapes are not compared.
const FIGHT_DISTANCE: f64 = SIGHT / 4.0;
/// How much chance counts in a heading, where the player's direction counts 1.
const WHIM_WEIGHT: f64 = 0.8;
/// A bat flies level unless its heading points up or down by more than this.
const LEVEL_FLIGHT: f64 = 0.3;
/// Ticks before a new creature's first decision.
const FIRST_THINKING_TICKS: u32 = 30;
/// Ticks between two decisions of a slime at rest, and of a bat in flight.
const REST_TICKS: Range<i32> = 30..80;
const FLIGHT_TICKS: Range<i32> = 12..30;
const KNOCK_BACK: DVec2 = vec2(170.0, -170.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    Slime,
    Bat,
}

impl Species {
    pub const ALL: [Self; 2] = [Self::Slime, Self::Bat];

    pub fn name(self) -> &'static str {
        match self {
            Self::Slime => "slime",
            Self::Bat => "bat",
        }
    }

    /// The item that it leaves when it is slain.
    pub(super) fn loot(self) -> &'static str {
        match self {
            Self::Slime => "gel",
            Self::Bat => "torch",
        }
    }

    fn full_health(self) -> u32 {
        match self {
            Self::Slime => 25,
            Self::Bat => 20,
        }
    }

    fn touch_damage(self) -> u32 {
        match self {
            Self::Slime => 10,
            Self::Bat => 14,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub species: Species,
    pub body: MoveObj,
    pub health: u32,
    /// After a hit it reels, and neither hurts nor can be hurt.
    pub reeling_ticks: u32,
    /// Until it next makes up its mind.
    thinking_ticks: u32,
    heading: DVec2,
}

impl Creature {
    /// A creature standing on `feet`.
    pub fn new(species: Species, feet: DVec2) -> Self {
        let mut body = MoveObj::new(Rect {
            position: feet - vec2(SIZE.x / 2.0, SIZE.y),
            size: SIZE,
        });
        body.movement.walk_speed = 75.0;
        body.movement.jump_speed = 280.0;
        body.movement.gravity = 900.0;
        body.movement.fly_speed = 72.0;
        body.movement.air_acceleration = 420.0;
        body.movement.lift_acceleration = 0.0;
        Self {
            species,
            body,
            health: species.full_health(),
            reeling_ticks: 0,
            thinking_ticks: FIRST_THINKING_TICKS,
            heading: DVec2::zeros(),
        }
    }

    /// What hurts, and can be hit: a slime's circle, or a bat's very pixels.
    pub fn shape(&self, rules: &Rules) -> Shape {
        let rect = self.body.obj.rect();
        match self.species {
            Species::Slime => Circle::new(rect.center(), rect.size.x / 2.0).into(),
            Species::Bat => {
                let mask = if self.body.obj.mirror {
                    rules.bat_mask.mirrored()
                } else {
                    rules.bat_mask.clone()
                };
                let feet = vec2(rect.center().x, rect.bottom());
                let corner = feet - vec2(mask.size().x * 0.5, mask.size().y);
                Shape::Mask(mask, corner)
            }
        }
    }

    /// Decides how to move in this tick.
    pub(super) fn think(&mut self, to_player: DVec2, random: &mut Random) {
        self.reeling_ticks = self.reeling_ticks.saturating_sub(1);
        let is_reeling = self.reeling_ticks > 0;
        let is_flying = self.species == Species::Bat && !is_reeling;
        let is_resting = self.species == Species::Slime && self.body.is_grounded();
        self.body.free_flight = is_flying;

        if is_resting || is_flying {
            self.thinking_ticks = self.thinking_ticks.saturating_sub(1);
        }
        let decides_now = self.thinking_ticks == 0;
        if decides_now {
            self.heading = choose_heading(to_player, random);
            let wait = if is_resting { REST_TICKS } else { FLIGHT_TICKS };
            self.thinking_ticks = random.int(wait) as u32;
        }

        let is_waiting = is_resting && !decides_now;
        if !is_reeling && !is_waiting {
            self.steer(decides_now);
        }
    }

    fn steer(&mut self, has_new_heading: bool) {
        if self.heading.x < 0.0 {
            self.body.move_in(Direction::Left);
        } else {
            self.body.move_in(Direction::Right);
        }
        match self.species {
            Species::Slime => {
                let is_rising = self.body.velocity.y < 0.0;
                if has_new_heading || is_rising {
                    self.body.jump();
                }
            }
            Species::Bat => {
                if self.heading.y < -LEVEL_FLIGHT {
                    self.body.move_in(Direction::Up);
                } else if self.heading.y > LEVEL_FLIGHT {
                    self.body.move_in(Direction::Down);
                }
            }
        }
    }

    pub(super) fn advance(&mut self, map: &GameMap, platforms: &[MovingPlatform]) {
        // A flitting bat aims for no doorway, so it is not helped round corners.
        let correction = self.body.movement.corner_correction;
        if self.body.free_flight {
            self.body.movement.corner_correction = 0.0;
        }
        self.body.update_among(map, platforms);
        self.body.movement.corner_correction = correction;
    }

    /// Takes a hit from the player's blade, or else hurts the player by touch.
    pub(super) fn fight(
        &mut self,
        player: &mut Player,
        to_player: DVec2,
        rules: &Rules,
        events: &mut Vec<Event>,
    ) {
        if self.reeling_ticks > 0 || to_player.norm() > FIGHT_DISTANCE {
            return;
        }
        let shape = self.shape(rules);
        let player_side = to_player.x.signum();
        if let Some(blade) = player.blade()
            && shape.is_colliding(&blade.into())
        {
            self.health = self.health.saturating_sub(player.damage(rules));
            self.reeling_ticks = SWING_TICKS;
            self.body.velocity = vec2(-player_side * KNOCK_BACK.x, KNOCK_BACK.y);
            events.push(Event::Struck(self.body.obj.rect(), self.species));
        } else if !player.body.free_flight && shape.is_colliding(&player.body.obj.rect().into()) {
            player.hurt(self.species.touch_damage(), player_side, events);
        }
    }
}

/// Partly at random, and partly toward the player, if the player is in sight.
fn choose_heading(to_player: DVec2, random: &mut Random) -> DVec2 {
    let whim = vec2(random.float(-1.0..1.0), random.float(-1.0..1.0));
    let lure = if to_player.norm() < SIGHT {
        to_player.try_normalize(0.0).unwrap_or_default()
    } else {
        DVec2::zeros()
    };
    lure + whim * WHIM_WEIGHT
}
