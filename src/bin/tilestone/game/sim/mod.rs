//! The sandbox's rules. The state and one tick's actions decide the next state, and nothing else
//! does.

mod building;
mod creatures;
mod finish;
mod hazards;
mod inventory;
mod items;
mod levels;
mod lifts;
mod map_kind;
mod pickups;
mod player;
mod population;
mod properties;
mod regions;
mod rules;
mod sheet;
mod spawn;
mod values;
mod viewpoint;

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilestone::liquid::Flow;
use tilestone::{
    Actions, BlockId, DVec2, GameMap, IVec2, MovingPlatform, Random, Rect, Result,
    TICKS_PER_SECOND, state_hash,
};

pub use creatures::{Creature, Species};
pub use finish::FINISH_WORD;
pub use inventory::{HOTBAR_SLOTS, Inventory};
pub use items::{Item, Items, Recipe};
use levels::Whereabouts;
use lifts::Lift;
use map_kind::has_collision;
pub use map_kind::{has_own_tiles, show_bare_int_grids};
use pickups::Pickup;
pub use player::{MAX_HEALTH, Player, SWING_TICKS};
pub use properties::{is_on, number};
pub use regions::{REGION_GRAIN, REGIONS, region_at};
pub use rules::Rules;
pub use sheet::Sheet;
pub use spawn::SPAWN_WORDS;
pub use values::{Between, Share};

/// Change this whenever the same input would give other play, so that recordings can tell.
pub const RULES_VERSION: &str = "sandbox 3";
pub const DAY_TICKS: u64 = 10 * 60 * TICKS_PER_SECOND;
/// A new world starts in the morning.
const FIRST_HOUR: f64 = 0.33;
/// The times of day between sunrise and sunset.
const DAYTIME: Range<f64> = 0.22..0.78;

/// Liquids and sand take a step once in this many ticks.
const TICKS_A_FLOW_STEP: u64 = 2;

/// What is kept from tick to tick only to save time. Play does not depend on it.
#[derive(Default)]
pub struct Caches {
    flow: Flow,
}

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
    Splashed(Rect, BlockId),
    Sizzled(IVec2),
    Chipped(IVec2, BlockId),
    Broke(IVec2, BlockId),
    NeedsPick(u32),
    BlockPlaced,
    PickedUp(String, u32),
    Crafted(String),
    Healed,
    Swung,
    Struck(Rect, Species),
    Hurt,
    Won,
}

/// All that changes in play, but for the tiles. It is what a save holds: a new field needs
/// `#[serde(default)]`.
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
    /// It follows from the map, and is too slow to work out in each frame.
    pub is_top_down: bool,
    /// `None` unless the map is one level of several.
    pub whereabouts: Option<Arc<Whereabouts>>,
}

impl World {
    /// A world at its start. A generated one has a `geography`.
    pub fn new(map: GameMap, geography: Option<Geography>, rules: Arc<Rules>) -> Result<Self> {
        let seed = geography.as_ref().map_or(0, |geography| geography.seed);
        let is_top_down = viewpoint::is_top_down(&map);
        let state = State {
            clock: 0,
            player: spawn::player(&map, geography.as_ref(), is_top_down, &rules)?,
            creatures: Vec::new(),
            pickups: Vec::new(),
            lifts: Vec::new(),
            has_lighting: true,
            underground: None,
            has_won: false,
            random: Random::new(seed),
            geography,
        };
        let mut world = Self {
            map,
            state,
            rules,
            is_top_down,
            whereabouts: None,
        };
        world.set_up_from_map();
        Ok(world)
    }

    /// A world as it was saved.
    pub fn resume(map: GameMap, state: State, rules: Arc<Rules>) -> Result<Self> {
        let mut world = Self {
            is_top_down: viewpoint::is_top_down(&map),
            rules: rules.clone(),
            whereabouts: None,
            map,
            state,
        };
        world.set_rules(rules)?;
        Ok(world)
    }

    /// Takes up new rules: movement, items and blocks.
    pub fn set_rules(&mut self, rules: Arc<Rules>) -> Result<()> {
        self.state.player.body.movement = spawn::movement(&self.map, self.is_top_down, &rules);
        if !has_own_tiles(&self.map) {
            rules.blocks.add_to(&mut self.map)?;
        }
        self.rules = rules;
        Ok(())
    }

    /// Carries on in another map. The player stays put, or moves to the nearest free spot.
    pub fn set_map(&mut self, map: GameMap) {
        let is_top_down = viewpoint::is_top_down(&map);
        self.set_map_seen(map, is_top_down);
    }

    fn set_map_seen(&mut self, map: GameMap, is_top_down: bool) {
        let was_top_down = mem::replace(&mut self.is_top_down, is_top_down);
        self.map = map;
        let player = &mut self.state.player;
        if let Ok(newcomer) = spawn::player(&self.map, None, self.is_top_down, &self.rules) {
            player.home = newcomer.home;
            player.body.obj.size = newcomer.body.obj.size;
            player.body.movement = newcomer.body.movement;
            if self.is_top_down != was_top_down {
                player.body.free_flight = newcomer.body.free_flight;
            }
        }
        let free = self.map.find_free_spot(player.body.obj.rect());
        player.body.obj.position = free.unwrap_or(player.home);
        self.set_up_from_map();
    }

    /// Puts in what the map asks for: lighting, lifts and creatures.
    fn set_up_from_map(&mut self) {
        self.take_up_lighting();
        self.state.lifts = lifts::from_map(&self.map, self.state.clock);
        self.state.creatures = population::from_map(&self.map);
    }

    fn take_up_lighting(&mut self) {
        let state = &mut self.state;
        if let Some(geography) = &state.geography {
            state.has_lighting = true;
            state.underground = Some(geography.underground);
        } else {
            let properties = &self.map.info().properties;
            state.has_lighting = is_on(properties, "lighting");
            state.underground = number(properties, "underground").map(|row| row as i32);
        }
    }

    pub fn step(&mut self, actions: &Actions, caches: &mut Caches, events: &mut Vec<Event>) {
        self.state.clock += 1;
        self.let_flow(&mut caches.flow, events);
        let platforms = self.update_lifts();
        let player = &mut self.state.player;
        player.update(&self.map, &platforms, actions, events);
        if player.is_alive() {
            player
                .inventory
                .handle_actions(actions, &self.rules, events);
            self.use_hands(actions, events);
        }
        self.apply_hazards(events);
        self.update_creatures(&platforms, events);
        self.update_pickups(events);
    }

    fn let_flow(&mut self, flow: &mut Flow, events: &mut Vec<Event>) {
        if !self.is_top_down && self.state.clock.is_multiple_of(TICKS_A_FLOW_STEP) {
            flow.step(&mut self.map);
            events.extend(flow.reactions().iter().map(|&cell| Event::Sizzled(cell)));
        }
    }

    /// Moves the lifts, and gives their platforms.
    fn update_lifts(&mut self) -> Vec<MovingPlatform> {
        for lift in &mut self.state.lifts {
            lift.update(self.state.clock);
        }
        self.state.lifts.iter().map(|lift| lift.platform).collect()
    }

    pub fn hash(&self) -> u64 {
        state_hash(&(self.map.state_hash(), &self.state))
    }

    /// From 0 at midnight, through 0.5 at noon.
    pub fn time_of_day(&self) -> f64 {
        let share_of_day = (self.state.clock % DAY_TICKS) as f64 / DAY_TICKS as f64;
        (FIRST_HOUR + share_of_day).fract()
    }

    pub fn is_night(&self) -> bool {
        !DAYTIME.contains(&self.time_of_day())
    }

    /// Whether anything at all in the map can be stood on.
    pub fn has_ground(&self) -> bool {
        has_collision(&self.map)
    }

    pub fn player_center(&self) -> DVec2 {
        self.state.player.body.obj.rect().center()
    }
}
