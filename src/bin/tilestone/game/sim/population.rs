//! Where creatures come from, which of them are awake, and how they go.

use std::ops::Range;

use tilestone::physics::Surface;
use tilestone::{DVec2, GameMap, MovingPlatform, TICKS_PER_SECOND, vec2};

use super::{Creature, Event, Species, World};

/// Ticks of peace in a new world, and between two tries to spawn a creature.
const PEACE_TICKS: u64 = 20 * TICKS_PER_SECOND;
const SPAWN_INTERVAL: u64 = 90;
/// To one side of the player: just out of sight at the usual zoom.
const SPAWN_DISTANCE: Range<f64> = 360.0..520.0;
/// Above or below the player.
const SPAWN_HEIGHT: Range<f64> = -140.0..140.0;
/// The share of bats among the creatures that come in the dark.
const BAT_CHANCE: f64 = 0.5;
/// Further away than this, a creature sleeps; in a generated world it leaves.
const WAKING_DISTANCE: f64 = 900.0;
const MAX_FROM_MAP: usize = 256;
const LOOT_COUNT: Range<i32> = 1..3;

struct SpawnRate {
    /// The chance of each try.
    chance: f64,
    /// None comes while there are this many.
    max_creatures: usize,
}

const IN_DAYLIGHT: SpawnRate = SpawnRate {
    chance: 0.25,
    max_creatures: 2,
};
const IN_DARKNESS: SpawnRate = SpawnRate {
    chance: 0.8,
    max_creatures: 5,
};

/// A creature for each object that names a species.
pub(super) fn from_map(map: &GameMap) -> Vec<Creature> {
    let mut creatures = Vec::new();
    for species in Species::ALL {
        let room_left = MAX_FROM_MAP - creatures.len();
        for (_, area) in map.find_objects(species.name()).take(room_left) {
            let feet = vec2(area.center().x, area.bottom());
            creatures.push(Creature::new(species, feet));
        }
    }
    creatures
}

impl World {
    pub(super) fn update_creatures(
        &mut self,
        platforms: &[MovingPlatform],
        events: &mut Vec<Event>,
    ) {
        self.spawn_creature();

        let center = self.player_center();
        let state = &mut self.state;
        if state.geography.is_some() {
            state
                .creatures
                .retain(|creature| is_awake(creature, center));
        }
        let whereabouts = self.whereabouts.as_ref();
        for creature in &mut state.creatures {
            let place = creature.body.obj.rect().center();
            let has_ground = whereabouts.is_none_or(|levels| levels.is_in_play(place));
            if is_awake(creature, center) && has_ground {
                let to_player = center - place;
                creature.think(to_player, &mut state.random);
                creature.advance(&self.map, platforms);
                creature.fight(&mut state.player, to_player, &self.rules, events);
            }
        }

        self.remove_slain_creatures();
    }

    /// Now and then spawns one, out of sight: few by day, more by night and underground.
    fn spawn_creature(&mut self) {
        let Some(geography) = &self.state.geography else {
            return;
        };
        let clock = self.state.clock;
        if clock < PEACE_TICKS || !clock.is_multiple_of(SPAWN_INTERVAL) {
            return;
        }
        let center = self.player_center();
        let is_dark = self.is_night() || self.map.cell_at(center).y > geography.underground;

        let random = &mut self.state.random;
        let species = if is_dark && random.chance(BAT_CHANCE) {
            Species::Bat
        } else {
            Species::Slime
        };
        let side = if random.chance(0.5) { -1.0 } else { 1.0 };
        let across = side * random.float(SPAWN_DISTANCE);
        let down = random.float(SPAWN_HEIGHT);
        let creature = Creature::new(species, center + vec2(across, down));

        let rate = if is_dark { IN_DARKNESS } else { IN_DAYLIGHT };
        let is_due = random.chance(rate.chance) && self.state.creatures.len() < rate.max_creatures;
        let area = creature.body.obj.rect();
        if is_due && !self.map.is_colliding(area, Surface::Solid) {
            self.state.creatures.push(creature);
        }
    }

    /// Each leaves its loot where it fell.
    fn remove_slain_creatures(&mut self) {
        let creatures = &mut self.state.creatures;
        let slain: Vec<Creature> = creatures
            .extract_if(.., |creature| creature.health == 0)
            .collect();
        for creature in slain {
            let item = creature.species.loot().to_owned();
            let count = self.state.random.int(LOOT_COUNT) as u32;
            self.drop_item(item, count, creature.body.obj.rect().center());
        }
    }
}

fn is_awake(creature: &Creature, player_center: DVec2) -> bool {
    (creature.body.obj.position - player_center).norm() < WAKING_DISTANCE
}
