//! What a save holds of play.

use std::collections::BTreeSet;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use tilestone::{DVec2, IVec2, Random};

use super::hands::Store;
use super::lifts::Lift;
use super::pickups::Pickup;
use super::{Creature, Player, Satchel, Shot, Tally};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Dig, build and fight, with no price on rewinding or death
    #[default]
    Sandbox,
    /// The whole game
    Adventure,
    /// Every block and creature, with fill and undo
    Creative,
    /// A race on foot to a map's finish
    Level,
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
    pub(super) random: Random,
    #[serde(default)]
    pub mode: Mode,
    /// Free flight cannot be switched on or off.
    #[serde(default)]
    pub is_earthbound: bool,
    #[serde(default)]
    pub shots: Vec<Shot>,
    #[serde(default)]
    pub(super) stores: Vec<Store>,
    #[serde(default)]
    pub satchels: Vec<Satchel>,
    /// The cells of the objects whose creatures have been slain.
    #[serde(default)]
    pub(super) cleared_posts: Vec<IVec2>,
    /// The layer and cell of each block that is giving way, and for how many ticks.
    #[serde(default)]
    pub crumbling: Vec<(usize, IVec2, u32)>,
    /// The middle of the last one that was passed.
    #[serde(default)]
    pub checkpoint: Option<DVec2>,
    /// The items of the goals that have been met.
    #[serde(default)]
    pub goals_met: BTreeSet<String>,
    #[serde(default)]
    pub tally: Tally,
}

impl State {
    pub(super) fn new(player: Player, geography: Option<Geography>) -> Self {
        Self {
            clock: 0,
            player,
            creatures: Vec::new(),
            pickups: Vec::new(),
            lifts: Vec::new(),
            has_lighting: true,
            underground: None,
            has_won: false,
            random: Random::new(geography.as_ref().map_or(0, |geography| geography.seed)),
            geography,
            mode: Mode::default(),
            is_earthbound: false,
            shots: Vec::new(),
            stores: Vec::new(),
            satchels: Vec::new(),
            cleared_posts: Vec::new(),
            crumbling: Vec::new(),
            checkpoint: None,
            goals_met: BTreeSet::new(),
            tally: Tally::default(),
        }
    }
}
