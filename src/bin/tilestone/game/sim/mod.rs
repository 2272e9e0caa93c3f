//! The sandbox's rules. The state and one tick's actions decide the next state, and nothing else does.

mod building;
mod creatures;
mod inventory;
mod items;
mod lifts;
mod map_kind;
mod pickups;
mod player;
mod rules;
mod spawn;

use std::sync::Arc;

pub use creatures::{Creature, Species};
pub use inventory::{HOTBAR_SLOTS, Inventory};
pub use items::{Item, Items, Recipe};
use lifts::Lift;
pub use map_kind::is_from_tiled;
use pickups::Pickup;
pub use player::{MAX_HEALTH, Player, SWING_TICKS};
pub use rules::Rules;
use serde::{Deserialize, Serialize};
pub use spawn::SPAWN_WORDS;

use tilestone::{
    Actions, BlockId, DVec2, GameMap, IVec2, MovingPlatform, Random, Rect, Result,
    TICKS_PER_SECOND, state_hash,
};

/// Change this whenever the same input would give other play, so that recordings can tell.
pub const RULES_VERSION: &str = "sandbox 2";
pub const DAY_TICKS: u64 = 10 * 60 * TICKS_PER_SECOND;
/// A new world starts in the morning.
const FIRST_HOUR: f64 = 0.33;

/// What the generator knows of a world, beyond its tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Geography {
    pub seed: u64,
    /// The row around which the surface rolls.
    pub surface: i32,
    /// The row below which there is no open sky.
    pub underground: i32,
    /// The cell in which the player's feet start.
    pub start: IVec2,
    pub heartstone: Option<IVec2>,
}

/// Something to hear or see. Events are for show, and no part of the state.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Jumped,
    Landed,
    Chipped(IVec2, BlockId),
    Broke(IVec2, BlockId),
    NeedsPick(u32),
    Placed,
    PickedUp(String, u32),
    Crafted(String),
    Healed,
    Swung,
    Struck(Rect, Species),
    Hurt,
    Won,
}

/// All that changes in play, but for the tiles. It is what a save holds: a new field needs `#[serde(default)]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Ticks of play. Unlike the session's count, it runs backward in a rewind.
    pub clock: u64,
    pub player: Player,
    pub creatures: Vec<Creature>,
    pub pickups: Vec<Pickup>,
    pub lifts: Vec<Lift>,
    /// `None` for a map from a file, where no creature appears unless the map places it.
    pub geography: Option<Geography>,
    /// Lit by the sun and by torches, rather than fully.
    pub has_lighting: bool,
    /// The row below which there is no sky.
    pub underground: Option<i32>,
    pub has_won: bool,
    random: Random,
}

#[derive(Clone)]
pub struct World {
    pub map: GameMap,
    pub state: State,
    pub rules: Arc<Rules>,
}

impl World {
    /// A world at its start. A generated one has a `geography`.
    pub fn new(map: GameMap, geography: Option<Geography>, rules: Arc<Rules>) -> Result<Self> {
        let state = State {
            clock: 0,
            player: spawn::player(&map, geography.as_ref(), &rules)?,
            creatures: Vec::new(),
            pickups: Vec::new(),
            lifts: Vec::new(),
            has_lighting: true,
            underground: None,
            has_won: false,
            random: Random::new(geography.as_ref().map_or(0, |geography| geography.seed)),
            geography,
        };
        let mut world = Self { map, state, rules };
        world.furnish();
        Ok(world)
    }

    /// Takes up new rules: movement, items and blocks.
    pub fn set_rules(&mut self, rules: Arc<Rules>) -> Result<()> {
        self.state.player.body.movement = rules.movement.scaled(map_kind::grid_scale(&self.map));
        if !map_kind::is_from_tiled(&self.map) {
            rules.blocks.add_to(&mut self.map)?;
        }
        self.rules = rules;
        Ok(())
    }

    /// Carries on in another map. The player stays put, or moves to the nearest free spot.
    pub fn set_map(&mut self, map: GameMap) {
        self.map = map;
        let player = &mut self.state.player;
        if let Ok(newcomer) = spawn::player(&self.map, None, &self.rules) {
            (player.home, player.body.obj.size, player.body.movement) = (
                newcomer.home,
                newcomer.body.obj.size,
                newcomer.body.movement,
            );
        }
        player.body.obj.position = self
            .map
            .find_free_spot(player.body.obj.rect())
            .unwrap_or(player.home);
        self.furnish();
    }

    /// Puts in what the map asks for.
    fn furnish(&mut self) {
        let asks_for_lighting = self
            .map
            .info()
            .properties
            .get("lighting")
            .is_some_and(tilestone::Property::is_true);
        self.state.has_lighting = self.state.geography.is_some() || asks_for_lighting;
        let asked_row = self
            .map
            .info()
            .properties
            .get("underground")
            .and_then(tilestone::Property::as_f64);
        self.state.underground = self
            .state
            .geography
            .as_ref()
            .map(|geography| geography.underground)
            .or(asked_row.map(|row| row as i32));
        self.state.lifts = lifts::from_map(&self.map, self.state.clock);
        self.state.creatures = creatures::from_map(&self.map);
    }

    pub fn step(&mut self, actions: &Actions, events: &mut Vec<Event>) {
        self.state.clock += 1;
        self.state
            .lifts
            .iter_mut()
            .for_each(|lift| lift.update(self.state.clock));
        let platforms: Vec<MovingPlatform> =
            self.state.lifts.iter().map(|lift| lift.platform).collect();
        self.state
            .player
            .update(&self.map, &platforms, actions, events);
        if self.state.player.is_alive() {
            self.state
                .player
                .inventory
                .obey(actions, &self.rules, events);
            self.use_hands(actions, events);
        }
        self.update_creatures(&platforms, events);
        self.update_pickups(events);
    }

    pub fn hash(&self) -> u64 {
        state_hash(&(self.map.state_hash(), &self.state))
    }

    /// From 0 at midnight, through 0.5 at noon.
    pub fn time_of_day(&self) -> f64 {
        (FIRST_HOUR + (self.state.clock % DAY_TICKS) as f64 / DAY_TICKS as f64).fract()
    }

    pub fn is_night(&self) -> bool {
        !(0.22..0.78).contains(&self.time_of_day())
    }

    /// Whether anything at all in the map can be stood on.
    pub fn has_ground(&self) -> bool {
        map_kind::has_collision(&self.map)
    }

    pub fn player_center(&self) -> DVec2 {
        self.state.player.body.obj.rect().center()
    }
}
