//! A save's place: on a disk, or in a browser's storage.

#[cfg(not(target_family = "wasm"))]
mod lock;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod system;

pub(super) use system::{SavePath, read};

use super::save_tables::Tables;
use crate::base::{Error, Progress, Result};
use crate::map::GameMap;

/// A save that has been read and verified.
pub(super) struct Loaded {
    pub tables: Tables,
    pub map: GameMap,
    /// JSON.
    pub state: String,
}

async fn verify(bytes: &[u8], progress: &Progress) -> Result<Loaded> {
    let mut tables = Tables::from_bytes(bytes)?;
    let (map, state) = tables.read(progress).await?;
    Ok(Loaded { tables, map, state })
}

fn open_elsewhere() -> Error {
    Error::new("this save is open in another process: close that one first")
}

fn name_is_taken() -> Error {
    Error::new("there is a file of this name already")
}
