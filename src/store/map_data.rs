//! A map as saves and recordings store it. These types are part of both formats: add to them only
//! with `#[serde(default)]`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::map::grid::{ALL_CELLS, CHUNK_BITS, CHUNK_CELLS, Chunk, cells_of, index_in_chunk};
use crate::physics::Surface;
use crate::{
    Block, BlockId, BlockShape, CellRange, Color, Error, Flip, GameMap, IVec2, Layer, LayerCollision, Result, Tile,
};

const PLACEHOLDER_TINT: Color = Color::rgb(255, 0, 255);

/// Everything but the cells.
#[derive(Serialize, Deserialize)]
pub(super) struct MapOutline {
    tile_size: [f64; 2],
    /// Left, top, right, bottom.
    bounds: Option<[i32; 4]>,
    /// In the order of their ids, from 1.
    blocks: Vec<StoredBlock>,
    layers: Vec<StoredLayer>,
    /// Catches a chunk that is missing altogether.
    hash: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredBlock {
    name: String,
    /// So that a placeholder can still be stood on.
    surface: Option<Surface>,
    slope: Option<[f64; 2]>,
}

#[derive(Serialize, Deserialize)]
struct StoredLayer {
    name: String,
    visible: bool,
    tint: Color,
    offset: [f64; 2],
    parallax: [f64; 2],
    collides: bool,
    surface: Option<Surface>,
}

impl MapOutline {
    pub fn of(map: &GameMap) -> Self {
        let block = |(_, block): (BlockId, &Block)| StoredBlock {
            name: block.name.clone(),
            surface: match &block.shape {
                BlockShape::Full(surface) => Some(*surface),
                BlockShape::Pieces(pieces) => pieces.first().map(crate::physics::Collider::surface),
                BlockShape::None | BlockShape::Slope { .. } => None,
            },
            slope: if let BlockShape::Slope { left, right } = block.shape { Some([left, right]) } else { None },
        };
        let layer = |layer: &Layer| StoredLayer {
            name: layer.name.clone(),
            visible: layer.visible,
            tint: layer.tint,
            offset: layer.offset.into(),
            parallax: layer.parallax.into(),
            collides: layer.collision != LayerCollision::None,
            surface: if let LayerCollision::All(surface) = layer.collision { Some(surface) } else { None },
        };
        Self {
            tile_size: map.tile_size().into(),
            bounds: map.bounds().map(|bounds| [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]),
            blocks: map.blocks().map(block).collect(),
            layers: map.layers().iter().map(layer).collect(),
            hash: map.state_hash(),
        }
    }

    /// The map, with placeholders for blocks, once `add_chunks` has put its cells in.
    pub fn build(&self, add_chunks: impl FnOnce(&mut GameMap, &mut ChunkCodec) -> Result<()>) -> Result<GameMap> {
        if !self.tile_size.iter().all(|side| *side > 0.0 && side.is_finite()) {
            return Err(damaged("its tiles have no size"));
        }
        let mut map = GameMap::new(self.tile_size.into());
        map.set_bounds(
            self.bounds
                .map(|[left, top, right, bottom]| CellRange { min: [left, top].into(), max: [right, bottom].into() }),
        );
        for stored in &self.blocks {
            let slope = stored.slope.map(|[left, right]| BlockShape::Slope { left, right });
            let shape = slope.or(stored.surface.map(BlockShape::Full)).unwrap_or_default();
            let tint = PLACEHOLDER_TINT.faded(if shape == BlockShape::None { 0.5 } else { 1.0 });
            map.add_block(Block::new(&stored.name).shape(shape).tint(tint))?;
        }
        for stored in &self.layers {
            let mut layer = Layer::new(&stored.name);
            (layer.visible, layer.tint, layer.offset, layer.parallax) =
                (stored.visible, stored.tint, stored.offset.into(), stored.parallax.into());
            layer.collision = if stored.collides {
                stored.surface.map_or(LayerCollision::Blocks, LayerCollision::All)
            } else {
                LayerCollision::None
            };
            map.add_layer(layer);
        }
        add_chunks(&mut map, &mut ChunkCodec::new()?)?;
        if map.state_hash() == self.hash { Ok(map) } else { Err(damaged("some of its tiles are missing")) }
    }
}

/// A chunk is 1024 little-endian block ids, then a byte of flips for each if any is flipped, in zstd.
pub(super) struct ChunkCodec {
    compressor: zstd::bulk::Compressor<'static>,
    decompressor: zstd::bulk::Decompressor<'static>,
}

impl ChunkCodec {
    pub fn new() -> Result<Self> {
        Ok(Self { compressor: zstd::bulk::Compressor::new(1)?, decompressor: zstd::bulk::Decompressor::new()? })
    }

    pub fn encode(&mut self, chunk: &Chunk) -> Result<Vec<u8>> {
        let mut bytes = chunk.blocks.map(u16::to_le_bytes).as_flattened().to_vec();
        bytes.extend(chunk.flips.iter().flat_map(|flips| **flips));
        Ok(self.compressor.compress(&bytes)?)
    }

    pub fn decode_into(&mut self, map: &mut GameMap, layer: usize, at: IVec2, data: &[u8]) -> Result<()> {
        let bytes = self.decompressor.decompress(data, 3 * CHUNK_CELLS).unwrap_or_default();
        let is_in_place = layer < map.layers().len() && ALL_CELLS.coarse(CHUNK_BITS).contains(at);
        let Some((blocks, flips)) = bytes.split_at_checked(2 * CHUNK_CELLS).filter(|_| is_in_place) else {
            return Err(damaged(format!("the chunk at {},{} cannot be read", at.x, at.y)));
        };
        map.layer_mut(layer).fill(cells_of(at), |cell| {
            let index = index_in_chunk(cell);
            Tile {
                block: BlockId(u16::from_le_bytes(blocks.as_chunks().0[index])),
                flip: Flip::from_bits(flips.get(index).copied().unwrap_or(0)),
            }
        });
        Ok(())
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the file is damaged: {cause}"))
}

/// JSON that is known to read back. `serde_json` writes a NaN or an infinity as `null`, which does not.
pub(super) fn to_json<T: Serialize + DeserializeOwned>(value: &T) -> Result<String> {
    let json = serde_json::to_string(value).map_err(Error::new)?;
    let unreadable =
        |cause| Error::new(format!("the state would not read back: is a number NaN or infinite? ({cause})"));
    serde_json::from_str::<T>(&json).map(|_| json).map_err(unreadable)
}
