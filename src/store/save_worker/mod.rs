//! Writes saves: on a thread of their own, or at once where there are no threads.

#[cfg_attr(not(target_family = "wasm"), path = "threaded.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod system;

pub(super) use system::Worker;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::json::state_to_text;
use super::map_data::check_layers;
use super::save_path::SavePath;
use super::save_tables::Tables;
use crate::base::{Progress, Result, Task};
use crate::map::GameMap;

pub(super) struct Snapshot {
    map: GameMap,
    state: String,
}

impl Snapshot {
    pub fn of(map: &GameMap, state: &(impl Serialize + DeserializeOwned)) -> Result<Self> {
        check_layers(map)?;
        Ok(Self {
            map: map.clone(),
            state: state_to_text(state)?,
        })
    }
}

/// What the worker owns.
pub(super) struct Writer {
    pub tables: Tables,
    pub path: SavePath,
}

impl Writer {
    /// Claims `path`, and writes the first save there.
    pub async fn create(path: &Path, snapshot: &Snapshot, progress: &Progress) -> Result<Self> {
        let mut writer = Self {
            tables: Tables::new()?,
            path: SavePath::create(path)?,
        };
        writer.write_in_steps(snapshot, progress).await?;
        Ok(writer)
    }

    /// Gives the number of chunks that had changed.
    pub fn write(&mut self, snapshot: &Snapshot) -> Result<usize> {
        Task::run(async |progress| self.write_in_steps(snapshot, &progress).await)
    }

    async fn write_in_steps(&mut self, snapshot: &Snapshot, progress: &Progress) -> Result<usize> {
        let Snapshot { map, state } = snapshot;
        let changed = self.tables.write(map, state, progress).await?;
        self.path.replace(&self.tables.bytes()?)?;
        Ok(changed)
    }
}
