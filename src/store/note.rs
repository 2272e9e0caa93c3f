use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zstd::Decoder;
use zstd::bulk::compress;

use super::json::to_json;
use super::map_data::{ChunkCodec, MapOutline, check_layers, damaged};
use crate::base::{Error, Result, vec2};
use crate::map::GameMap;
use crate::map::grid::Grid;
use crate::resource::Content;

/// The most that one note may unpack to.
const MAX_BYTES: u64 = 512 << 20;
const COMPRESSION_LEVEL: i32 = 3;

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

/// Part of the recording format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredChunk {
    layer: u32,
    x: i32,
    y: i32,
    data: Vec<u8>,
}

impl Note {
    /// A note of `value`, such as a seed or a whole state.
    ///
    /// # Errors
    /// If `value` would not read back from JSON.
    pub fn new(value: &(impl Serialize + DeserializeOwned)) -> Result<Self> {
        let parts = Parts {
            json: to_json(value)?,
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
        let mut codec = ChunkCodec::new()?;
        self.parts.outline = Some(to_json(&MapOutline::of(map))?);
        self.parts.chunks.clear();
        for (index, layer) in map.layers().iter().enumerate() {
            // Every chunk that exists differs from an empty grid's.
            for at in layer.grid.changed_chunks(&Grid::default()) {
                if let Some(chunk) = layer.grid.chunk(at) {
                    self.parts.chunks.push(StoredChunk {
                        layer: index as u32,
                        x: at.x,
                        y: at.y,
                        data: codec.encode(chunk)?,
                    });
                }
            }
        }
        Ok(self)
    }

    /// The value.
    ///
    /// # Errors
    /// If it is not a `T`.
    pub fn to_value<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.parts.json).map_err(|error| {
            Error::new(format!(
                "this recording is another game's, or a newer version's: {error}"
            ))
        })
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
        let outline: MapOutline = serde_json::from_str(outline).map_err(damaged)?;
        let mut map = outline.to_empty_map()?;
        let mut codec = ChunkCodec::new()?;
        for chunk in &self.parts.chunks {
            let at = vec2(chunk.x, chunk.y);
            codec.decode_into(&mut map, chunk.layer as usize, at, &chunk.data)?;
        }
        outline.check_is_whole(&map)?;
        Ok(Some(map))
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let plain = postcard::to_stdvec(&self.parts).map_err(Error::new)?;
        Ok(compress(&plain, COMPRESSION_LEVEL)?)
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let mut decoder = Decoder::with_buffer(bytes)?.take(MAX_BYTES);
        let mut plain = Vec::new();
        decoder.read_to_end(&mut plain).map_err(damaged)?;
        let parts = postcard::from_bytes(&plain).map_err(damaged)?;
        Ok(Self { parts })
    }
}
