use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::json::{parse_state, state_to_text, to_json};
use super::map_data::{MapOutline, StoredChunk, check_layers};
use super::packed::{pack, unpack};
use crate::base::Result;
use crate::map::GameMap;
use crate::resource::Content;

/// What a recording keeps besides input: how play starts, or a change from outside such as a
/// reload.
///
/// It holds one value of yours, and may hold content files and a map's tiles, so that the
/// recording alone is enough to play again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    parts: Parts,
}

/// Part of the recording format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Parts {
    json: String,
    /// The name and the bytes of each.
    files: Vec<(String, Arc<[u8]>)>,
    /// A [`MapOutline`] as JSON.
    outline: Option<String>,
    chunks: Vec<StoredChunk>,
}

impl Note {
    /// A note of `value`, such as a seed or a whole state.
    ///
    /// # Errors
    /// If `value` would not read back from JSON.
    pub fn new(value: &(impl Serialize + DeserializeOwned)) -> Result<Self> {
        let parts = Parts {
            json: state_to_text(value)?,
            ..Parts::default()
        };
        Ok(Self { parts })
    }

    /// Adds files, as [`ResourceManager::sources`](crate::ResourceManager::sources) gives them.
    #[must_use]
    pub fn files(mut self, files: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        for (path, bytes) in files {
            let name = path.to_string_lossy().replace('\\', "/");
            self.parts.files.push((name, bytes));
        }
        self.parts.files.sort();
        self.parts.files.dedup();
        self
    }

    /// Adds a map, kept as a save keeps it: the tiles themselves, and blocks by name.
    ///
    /// # Errors
    /// If one of its numbers, such as a layer's offset, is NaN or infinite.
    pub fn map(mut self, map: &GameMap) -> Result<Self> {
        check_layers(map)?;
        self.parts.outline = Some(to_json(&MapOutline::of(map))?);
        self.parts.chunks = StoredChunk::all_of(map)?;
        Ok(self)
    }

    /// The value.
    ///
    /// # Errors
    /// If it is not a `T`.
    pub fn to_value<T: DeserializeOwned>(&self) -> Result<T> {
        parse_state(&self.parts.json, "recording")
    }

    /// `content` with this note's files laid over it. A folder that the note has files from holds
    /// only those.
    pub fn to_content(&self, mut content: Content) -> Content {
        for (name, bytes) in &self.parts.files {
            content = content.file(name, bytes);
        }
        content.with_whole_folders()
    }

    /// The map, if the note has one, with placeholders for its blocks.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn to_map(&self) -> Result<Option<GameMap>> {
        let Some(outline) = &self.parts.outline else {
            return Ok(None);
        };
        MapOutline::unpack(outline, &self.parts.chunks, None).map(Some)
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        pack(&self.parts)
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let parts = unpack(bytes)?;
        Ok(Self { parts })
    }
}
