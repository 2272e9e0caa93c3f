//! A map as saves and recordings store it. These types are part of both formats: add to them only
//! with `#[serde(default)]`.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use zstd::bulk::{Compressor, Decompressor};

use crate::base::{Color, DVec2, Error, IVec2, Rect, Result, vec2};
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, CHUNK_CELLS, Chunk, cells_of, index_in_chunk};
use crate::map::{
    Block, BlockId, BlockShape, CellRange, Flip, GameMap, Layer, LayerCollision, Tile,
};
use crate::physics::{Collider, Polygon, Surface};

const PLACEHOLDER_TINT: Color = Color::rgb(255, 0, 255);
const COMPRESSION_LEVEL: i32 = 1;
/// A chunk has two bytes a cell for its blocks, and may have one more for its flips.
const BLOCK_BYTES: usize = 2 * CHUNK_CELLS;
const MAX_CHUNK_BYTES: usize = BLOCK_BYTES + CHUNK_CELLS;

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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<StoredPiece>,
    /// The picture's area, which the pieces are flipped within.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    area: Option<Rect>,
}

#[derive(Serialize, Deserialize)]
struct StoredPiece {
    points: Vec<DVec2>,
    surface: Surface,
}

impl StoredBlock {
    fn of(block: &Block) -> Self {
        let mut stored = Self {
            name: block.name.clone(),
            surface: None,
            slope: None,
            pieces: Vec::new(),
            area: None,
        };
        match &block.shape {
            BlockShape::None => {}
            BlockShape::Full(surface) => stored.surface = Some(*surface),
            BlockShape::Slope { left, right } => stored.slope = Some([*left, *right]),
            BlockShape::Pieces(pieces) => {
                stored.pieces = pieces.iter().map(StoredPiece::of).collect();
                stored.area = block.picture_area;
            }
        }
        stored
    }

    /// A magenta block that collides as the real one did.
    fn to_placeholder(&self) -> Block {
        let shape = if let Some([left, right]) = self.slope {
            BlockShape::Slope { left, right }
        } else if !self.pieces.is_empty() {
            BlockShape::Pieces(self.pieces.iter().map(StoredPiece::to_collider).collect())
        } else if let Some(surface) = self.surface {
            BlockShape::Full(surface)
        } else {
            BlockShape::None
        };
        let opacity = if shape == BlockShape::None { 0.5 } else { 1.0 };
        let mut block = Block::new(&self.name)
            .shape(shape)
            .tint(PLACEHOLDER_TINT.faded(opacity));
        block.picture_area = self.area;
        block
    }
}

impl StoredPiece {
    fn of(piece: &Collider) -> Self {
        Self {
            points: piece.points().to_vec(),
            surface: piece.surface(),
        }
    }

    fn to_collider(&self) -> Collider {
        match Polygon::new(self.points.iter().copied()) {
            Ok(polygon) => Collider::from_polygon(&polygon, self.surface),
            // A box may have no area, which a polygon must.
            Err(_) => Collider::from_rect(Rect::around(&self.points), self.surface),
        }
    }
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

impl StoredLayer {
    fn of(layer: &Layer) -> Self {
        let surface = match layer.collision {
            LayerCollision::All(surface) => Some(surface),
            _ => None,
        };
        Self {
            name: layer.name.clone(),
            visible: layer.visible,
            tint: layer.tint,
            offset: layer.offset.into(),
            parallax: layer.parallax.into(),
            collides: layer.collision != LayerCollision::None,
            surface,
        }
    }

    fn to_empty_layer(&self) -> Layer {
        let mut layer = Layer::new(&self.name);
        layer.visible = self.visible;
        layer.tint = self.tint;
        layer.offset = self.offset.into();
        layer.parallax = self.parallax.into();
        layer.collision = if !self.collides {
            LayerCollision::None
        } else if let Some(surface) = self.surface {
            LayerCollision::All(surface)
        } else {
            LayerCollision::Blocks
        };
        layer
    }
}

impl MapOutline {
    pub fn of(map: &GameMap) -> Self {
        let edges = |bounds: CellRange| [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
        let blocks = map.blocks().map(|(_, block)| StoredBlock::of(block));
        Self {
            tile_size: map.tile_size().into(),
            bounds: map.bounds().map(edges),
            blocks: blocks.collect(),
            layers: map.layers().iter().map(StoredLayer::of).collect(),
            hash: map.state_hash(),
        }
    }

    /// The map, with placeholders for blocks. Put its chunks in, then call
    /// [`check_is_whole`](Self::check_is_whole).
    pub fn to_empty_map(&self) -> Result<GameMap> {
        let is_length = |side: f64| side > 0.0 && side.is_finite();
        if !self.tile_size.into_iter().all(is_length) {
            return Err(damaged("its tiles have no size"));
        }
        let mut map = GameMap::new(self.tile_size.into());
        map.set_bounds(self.bounds.map(|[left, top, right, bottom]| CellRange {
            min: vec2(left, top),
            max: vec2(right, bottom),
        }));
        for block in &self.blocks {
            map.add_block(block.to_placeholder())?;
        }
        for layer in &self.layers {
            map.add_layer(layer.to_empty_layer());
        }
        Ok(map)
    }

    /// Fails unless `map` has all the tiles that were stored.
    pub fn check_is_whole(&self, map: &GameMap) -> Result<()> {
        if map.state_hash() != self.hash {
            return Err(damaged("some of its tiles are missing"));
        }
        Ok(())
    }
}

/// Refuses a layer whose numbers JSON cannot hold.
pub(super) fn check_layers(map: &GameMap) -> Result<()> {
    for layer in map.layers() {
        let mut numbers = layer.offset.iter().chain(&layer.parallax);
        if numbers.any(|number| !number.is_finite()) {
            return Err(Error::new(format!(
                "the offset or parallax of the layer `{}` is NaN or infinite",
                layer.name
            )));
        }
    }
    Ok(())
}

/// A chunk is 1024 little-endian block ids, then a byte of flips for each if any is flipped, in
/// zstd.
pub(super) struct ChunkCodec {
    compressor: Compressor<'static>,
    decompressor: Decompressor<'static>,
}

impl ChunkCodec {
    pub fn new() -> Result<Self> {
        Ok(Self {
            compressor: Compressor::new(COMPRESSION_LEVEL)?,
            decompressor: Decompressor::new()?,
        })
    }

    pub fn encode(&mut self, chunk: &Chunk) -> Result<Vec<u8>> {
        let mut bytes = chunk
            .blocks
            .to_array()
            .map(u16::to_le_bytes)
            .as_flattened()
            .to_vec();
        if let Some(flips) = &chunk.flips {
            bytes.extend_from_slice(flips.as_slice());
        }
        Ok(self.compressor.compress(&bytes)?)
    }

    pub fn decode_into(
        &mut self,
        map: &mut GameMap,
        layer: usize,
        at: IVec2,
        data: &[u8],
    ) -> Result<()> {
        let unpacked = self.decompressor.decompress(data, MAX_CHUNK_BYTES);
        let bytes = unpacked.unwrap_or_default();
        let is_in_place = layer < map.layers().len() && ALL_CELLS.coarse(CHUNK_BITS).contains(at);
        if bytes.len() < BLOCK_BYTES || !is_in_place {
            return Err(damaged(format!(
                "the chunk at {},{} cannot be read",
                at.x, at.y
            )));
        }
        let (block_bytes, flips) = bytes.split_at(BLOCK_BYTES);
        let (blocks, _) = block_bytes.as_chunks();
        map.layer_mut(layer).fill(cells_of(at), |cell| {
            let index = index_in_chunk(cell);
            Tile {
                block: BlockId(u16::from_le_bytes(blocks[index])),
                flip: Flip::from_bits(flips.get(index).copied().unwrap_or(0)),
            }
        });
        Ok(())
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the file is damaged: {cause}"))
}
