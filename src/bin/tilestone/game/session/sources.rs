//! The assets that a session plays with, and whether they have been reloaded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilestone::{GameMap, Handle, ResourceManager, Result};

use crate::game::sim::Rules;

/// The name and the bytes of each file.
pub(super) type Files = Vec<(PathBuf, Arc<[u8]>)>;

/// What was reloaded. A recording's later notes each hold one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Reload {
    pub rules: bool,
    pub map: bool,
}

/// The assets that play depends on, with the generations in use.
#[derive(Clone, Copy)]
pub(super) struct Sources {
    rules: Handle<Rules>,
    rules_generation: u64,
    map: Option<Handle<GameMap>>,
    map_generation: u64,
}

impl Sources {
    pub fn load(resources: &mut ResourceManager, map_name: Option<&Path>) -> Result<Self> {
        let map = match map_name {
            Some(name) => Some(resources.load(name)?),
            None => None,
        };
        let mut sources = Self {
            rules: resources.load(Rules::NAME)?,
            rules_generation: 0,
            map,
            map_generation: 0,
        };
        sources.catch_up(resources);
        Ok(sources)
    }

    /// Notes that the newest generations are in use.
    pub fn catch_up(&mut self, resources: &ResourceManager) {
        self.rules_generation = resources.generation(self.rules);
        if let Some(map) = self.map {
            self.map_generation = resources.generation(map);
        }
    }

    /// Which assets are newer than those in use.
    pub fn changes(&self, resources: &ResourceManager) -> Reload {
        let rules = resources.generation(self.rules) != self.rules_generation;
        let map = self
            .map
            .is_some_and(|map| resources.generation(map) != self.map_generation);
        Reload { rules, map }
    }

    /// From now on, play does not depend on the map's file.
    pub fn forget_map(&mut self) {
        self.map = None;
    }

    /// A copy of the newest rules.
    pub fn rules(&self, resources: &ResourceManager) -> Arc<Rules> {
        Arc::new(resources[self.rules].clone())
    }

    /// A copy of the newest map, if play depends on one.
    pub fn map(&self, resources: &ResourceManager) -> Option<GameMap> {
        self.map.map(|map| resources[map].clone())
    }

    /// The files that the assets were made from.
    pub fn files(&self, resources: &ResourceManager) -> Files {
        let mut files = resources.sources(self.rules);
        if let Some(map) = self.map {
            files.extend(resources.sources(map));
        }
        files
    }
}
