//! What to play, and where to keep it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilestone::SaveFile;

use crate::game::sim::Mode;

/// Where a new world comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// No recording names one, since the generator may change.
    #[serde(skip)]
    Seed {
        seed: u64,
        size: [u32; 2],
    },
    /// A world of the first release's generator, as that release's recordings name it.
    #[serde(rename = "seed")]
    FirstSeed {
        seed: u64,
        size: [u32; 2],
    },
    Map(PathBuf),
    /// A copy of a saved world. No recording names one, since it holds a snapshot instead.
    #[serde(skip)]
    Save(PathBuf),
}

/// What to play.
#[derive(Clone, Debug)]
pub struct Plan {
    pub origin: Origin,
    /// A save to carry on with, or to create from `origin`.
    pub save: Option<PathBuf>,
    pub fly: bool,
    /// With none, a new world is an adventure that allows free flight, and a save keeps its mode.
    pub mode: Option<Mode>,
    pub record: Option<PathBuf>,
}

impl Plan {
    /// One that is not saved or recorded.
    pub fn new(origin: Origin) -> Self {
        Self {
            origin,
            save: None,
            fly: false,
            mode: None,
            record: None,
        }
    }

    /// The save to carry on with, if it exists. It wins over the origin.
    pub fn existing_save(&self) -> Option<&Path> {
        self.save.as_deref().filter(|path| SaveFile::exists(path))
    }
}
