use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::json::to_json;
use super::map_data::{ChunkCodec, MapOutline, check_layers, damaged};
use crate::base::{Error, Result, vec2};
use crate::map::GameMap;
use crate::map::grid::Grid;
use crate::resource::Content;

const MAX_BYTES: u64 = 512 << 20;

/// What a recording keeps besides input: how play starts, or a change from outside such as a reload.
///
/// It holds one value of yours, and may hold content files and a map's tiles, so that the
/// recording alone is enough to play again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note(Parts);

/// Part of the recording format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Parts {
    json: String,
    files: Vec<(String, Arc<[u8]>)>,
    /// A [`MapOutline`] as JSON.
    outline: Option<String>,
    /// Layer, x, y and data.
    chunks: Vec<(u32, i32, i32, Vec<u8>)>,
}

impl Note {
    /// A note of `value`, such as a seed or a whole state.
    ///
    /// # Errors
    /// If `value` would not read back from JSON.
    pub fn new(value: &(impl Serialize + DeserializeOwned)) -> Result<Self> {
        Ok(Self(Parts {
            json: to_json(value)?,
            ..Parts::default()
        }))
    }

    /// Adds files, as [`ResourceManager::sources`](crate::ResourceManager::sources) gives them.
    #[must_use]
    pub fn files(mut self, files: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        self.0.files.extend(
            files
                .into_iter()
                .map(|(name, bytes)| (name.to_string_lossy().replace('\\', "/"), bytes)),
        );
        self.0.files.sort();
        self.0.files.dedup();
        self
    }

    /// Adds a map, kept as a save keeps it: the tiles themselves, and blocks by name.
    ///
    /// # Errors
    /// If one of its numbers, such as a layer's offset, is NaN or infinite.
    pub fn map(mut self, map: &GameMap) -> Result<Self> {
        check_layers(map)?;
        let mut codec = ChunkCodec::new()?;
        self.0.outline = Some(to_json(&MapOutline::of(map))?);
        self.0.chunks.clear();
        for (index, layer) in (0..).zip(map.layers()) {
            for (at, chunk) in layer
                .grid
                .changed_chunks(&Grid::default())
                .into_iter()
                .filter_map(|at| Some((at, layer.grid.chunk(at)?)))
            {
                self.0
                    .chunks
                    .push((index, at.x, at.y, codec.encode(chunk)?));
            }
        }
        Ok(self)
    }

    /// The value.
    ///
    /// # Errors
    /// If it is not a `T`.
    pub fn to_value<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.0.json).map_err(|error| {
            Error::new(format!(
                "this recording is another game's, or a newer version's: {error}"
            ))
        })
    }

    /// `content` with this note's files laid over it. A folder that the note has files from holds only those.
    pub fn to_content(&self, content: Content) -> Content {
        self.0
            .files
            .iter()
            .fold(content, |content, (name, bytes)| content.file(name, bytes))
            .with_whole_folders()
    }

    /// The map, if the note has one, with placeholders for its blocks.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn to_map(&self) -> Result<Option<GameMap>> {
        let Some(outline) = &self.0.outline else {
            return Ok(None);
        };
        let outline: MapOutline = serde_json::from_str(outline).map_err(damaged)?;
        let chunks = &self.0.chunks;
        outline
            .build(|map, codec| {
                chunks.iter().try_for_each(|(layer, x, y, data)| {
                    codec.decode_into(map, *layer as usize, vec2(*x, *y), data)
                })
            })
            .map(Some)
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        Ok(zstd::bulk::compress(
            &postcard::to_stdvec(&self.0).map_err(Error::new)?,
            3,
        )?)
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let mut plain = Vec::new();
        zstd::Decoder::with_buffer(bytes)?
            .take(MAX_BYTES)
            .read_to_end(&mut plain)
            .map_err(damaged)?;
        postcard::from_bytes(&plain).map(Self).map_err(damaged)
    }
}
