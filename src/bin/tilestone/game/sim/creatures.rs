//! Slimes and bats: where they come from, how they move, and how they fight.

use serde::{Deserialize, Serialize};

use super::{Event, Rules, SWING_TICKS, World};
use tilestone::physics::{Circle, Shape, Surface};
use tilestone::{
    DVec2, Direction, GameMap, MoveObj, MovingPlatform, Random, Rect, TICKS_PER_SECOND, vec2,
};

/// Ticks of peace in a new world, and between two tries to bring a creature.
const PEACE_TICKS: u64 = 20 * TICKS_PER_SECOND;
const SPAWN_INTERVAL: u64 = 90;
/// Just out of sight at the usual zoom.
const SPAWN_DISTANCE: std::ops::Range<f64> = 360.0..520.0;
const SIGHT: f64 = 400.0;
/// Further away than this, a creature sleeps; in a generated world it leaves.
const FORGOTTEN_DISTANCE: f64 = 900.0;
const MAX_PLACED: usize = 256;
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

    /// Its health, and the damage of its touch.
    fn strength(self) -> (u32, u32) {
        match self {
            Self::Slime => (25, 10),
            Self::Bat => (20, 14),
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
        let size = vec2(14.0, 11.0);
        let mut body = MoveObj::new(Rect {
            position: feet - vec2(size.x / 2.0, size.y),
            size,
        });
        let movement = &mut body.movement;
        (
            movement.walk_speed,
            movement.jump_speed,
            movement.gravity,
            movement.fly_speed,
        ) = (75.0, 280.0, 900.0, 72.0);
        (movement.air_acceleration, movement.lift_acceleration) = (420.0, 0.0);
        Self {
            species,
            body,
            health: species.strength().0,
            reeling_ticks: 0,
            thinking_ticks: 30,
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
                let corner = vec2(rect.center().x, rect.bottom())
                    - mask.size().component_mul(&vec2(0.5, 1.0));
                Shape::Mask(mask, corner)
            }
        }
    }

    fn think(&mut self, to_player: DVec2, random: &mut Random) {
        self.reeling_ticks = self.reeling_ticks.saturating_sub(1);
        self.body.free_flight = self.species == Species::Bat && self.reeling_ticks == 0;
        let is_resting = self.species == Species::Slime && self.body.is_grounded();
        self.thinking_ticks = self
            .thinking_ticks
            .saturating_sub(u32::from(is_resting || self.body.free_flight));
        let decides = self.thinking_ticks == 0;
        if decides {
            let whim = vec2(random.float(-1.0..1.0), random.float(-1.0..1.0));
            let lure = to_player
                .try_normalize(0.0)
                .filter(|_| to_player.norm() < SIGHT)
                .unwrap_or_default();
            self.heading = lure + whim * 0.8;
            self.thinking_ticks = random.int(if is_resting { 30..80 } else { 12..30 }) as u32;
        }
        if self.reeling_ticks > 0 || (is_resting && !decides) {
            return;
        }
        self.body.move_in(if self.heading.x < 0.0 {
            Direction::Left
        } else {
            Direction::Right
        });
        match self.species {
            Species::Slime if decides || self.body.velocity.y < 0.0 => self.body.jump(),
            Species::Bat if self.heading.y.abs() > 0.3 => {
                self.body.move_in(if self.heading.y < 0.0 {
                    Direction::Up
                } else {
                    Direction::Down
                })
            }
            _ => {}
        }
    }

    fn advance(&mut self, map: &GameMap, platforms: &[MovingPlatform]) {
        // A flitting bat aims for no doorway, so it is not helped round corners.
        let correction = self.body.movement.corner_correction;
        if self.body.free_flight {
            self.body.movement.corner_correction = 0.0;
        }
        self.body.update_among(map, platforms);
        self.body.movement.corner_correction = correction;
    }
}

pub(super) fn from_map(map: &GameMap) -> Vec<Creature> {
    let placed = Species::ALL.into_iter().flat_map(|species| {
        map.find_objects(species.name())
            .map(move |(_, area)| Creature::new(species, vec2(area.center().x, area.bottom())))
    });
    placed.take(MAX_PLACED).collect()
}

impl World {
    pub(super) fn update_creatures(
        &mut self,
        platforms: &[MovingPlatform],
        events: &mut Vec<Event>,
    ) {
        self.bring_creature();
        let (center, state) = (self.player_center(), &mut self.state);
        let is_near =
            |creature: &Creature| (creature.body.obj.position - center).norm() < FORGOTTEN_DISTANCE;
        state
            .creatures
            .retain(|creature| is_near(creature) || state.geography.is_none());
        let damage = state
            .player
            .inventory
            .best(&self.rules, |item| item.damage)
            .map_or(1, |sword| sword.damage);
        for creature in state
            .creatures
            .iter_mut()
            .filter(|creature| is_near(creature))
        {
            let to_player = center - creature.body.obj.rect().center();
            creature.think(to_player, &mut state.random);
            creature.advance(&self.map, platforms);
            if creature.reeling_ticks > 0 || to_player.norm() > SIGHT / 4.0 {
                continue;
            }
            let (shape, side) = (creature.shape(&self.rules), to_player.x.signum());
            if state
                .player
                .blade()
                .is_some_and(|blade| shape.is_colliding(&blade.into()))
            {
                (creature.health, creature.reeling_ticks) =
                    (creature.health.saturating_sub(damage), SWING_TICKS);
                creature.body.velocity = vec2(-side * KNOCK_BACK.x, KNOCK_BACK.y);
                events.push(Event::Struck(creature.body.obj.rect(), creature.species));
            } else if !state.player.body.free_flight
                && shape.is_colliding(&state.player.body.obj.rect().into())
            {
                state
                    .player
                    .hurt(creature.species.strength().1, side, events);
            }
        }
        let slain: Vec<Creature> = state
            .creatures
            .extract_if(.., |creature| creature.health == 0)
            .collect();
        for creature in slain {
            let count = self.state.random.int(1..3) as u32;
            self.drop_item(
                if creature.species == Species::Slime {
                    "gel"
                } else {
                    "torch"
                }
                .to_owned(),
                count,
                creature.body.obj.rect().center(),
            );
        }
    }

    /// Now and then brings one, out of sight: few by day, more by night and underground.
    fn bring_creature(&mut self) {
        let (center, is_night, state) = (self.player_center(), self.is_night(), &mut self.state);
        let Some(geography) = state
            .geography
            .as_ref()
            .filter(|_| state.clock >= PEACE_TICKS && state.clock.is_multiple_of(SPAWN_INTERVAL))
        else {
            return;
        };
        let is_dark = is_night || self.map.cell_at(center).y > geography.underground;
        let species = if is_dark && state.random.chance(0.5) {
            Species::Bat
        } else {
            Species::Slime
        };
        let side = if state.random.chance(0.5) { -1.0 } else { 1.0 };
        let creature = Creature::new(
            species,
            center
                + vec2(
                    side * state.random.float(SPAWN_DISTANCE),
                    state.random.float(-140.0..140.0),
                ),
        );
        let is_due = state.random.chance(if is_dark { 0.8 } else { 0.25 })
            && state.creatures.len() < if is_dark { 5 } else { 2 };
        if is_due
            && !self
                .map
                .is_colliding(creature.body.obj.rect(), Surface::Solid)
        {
            state.creatures.push(creature);
        }
    }
}
