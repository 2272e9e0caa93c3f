//! A map as saves and recordings store it. These types are part of both formats: add to them only
//! with `#[serde(default)]`.

use serde::{Deserialize, Serialize};

use crate::base::{Color, DVec2, Error, IVec2, Rect, Result};
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, CHUNK_CELLS, Chunk, cells_of, index_in_chunk};
use crate::map::{
    Block, BlockId, BlockShape, CellRange, Flip, GameMap, Layer, LayerCollision, Tile,
};
use crate::physics::{Collider, Polygon, Surface};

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
                let store = |piece: &Collider| StoredPiece {
                    points: piece.points().to_vec(),
                    surface: piece.surface(),
                };
                stored.pieces = pieces.iter().map(store).collect();
                stored.area = block.picture_area;
            }
        }
        stored
    }

    /// A magenta block that collides as the real one did.
    fn to_placeholder(&self) -> Block {
        let shape = if let Some([left, right]) = self.slope {
            BlockShape::Slope { left, right }
        } else if self.pieces.is_empty() {
            self.surface.map_or(BlockShape::None, BlockShape::Full)
        } else {
            BlockShape::Pieces(self.pieces.iter().map(StoredPiece::to_collider).collect())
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

impl MapOutline {
    pub fn of(map: &GameMap) -> Self {
        let layer = |layer: &Layer| StoredLayer {
            name: layer.name.clone(),
            visible: layer.visible,
            tint: layer.tint,
            offset: layer.offset.into(),
            parallax: layer.parallax.into(),
            collides: layer.collision != LayerCollision::None,
            surface: if let LayerCollision::All(surface) = layer.collision {
                Some(surface)
            } else {
                None
            },
        };
        Self {
            tile_size: map.tile_size().into(),
            bounds: map
                .bounds()
                .map(|bounds| [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]),
            blocks: map
                .blocks()
                .map(|(_, block)| StoredBlock::of(block))
                .collect(),
            layers: map.layers().iter().map(layer).collect(),
            hash: map.state_hash(),
        }
    }

    /// The map, with placeholders for blocks, once `add_chunks` has put its cells in.
    pub fn build(
        &self,
        add_chunks: impl FnOnce(&mut GameMap, &mut ChunkCodec) -> Result<()>,
    ) -> Result<GameMap> {
        if !self
            .tile_size
            .iter()
            .all(|side| *side > 0.0 && side.is_finite())
        {
            return Err(damaged("its tiles have no size"));
        }
        let mut map = GameMap::new(self.tile_size.into());
        map.set_bounds(self.bounds.map(|[left, top, right, bottom]| CellRange {
            min: [left, top].into(),
            max: [right, bottom].into(),
        }));
        for stored in &self.blocks {
            map.add_block(stored.to_placeholder())?;
        }
        for stored in &self.layers {
            let mut layer = Layer::new(&stored.name);
            (layer.visible, layer.tint, layer.offset, layer.parallax) = (
                stored.visible,
                stored.tint,
                stored.offset.into(),
                stored.parallax.into(),
            );
            layer.collision = if stored.collides {
                stored
                    .surface
                    .map_or(LayerCollision::Blocks, LayerCollision::All)
            } else {
                LayerCollision::None
            };
            map.add_layer(layer);
        }
        add_chunks(&mut map, &mut ChunkCodec::new()?)?;
        if map.state_hash() == self.hash {
            Ok(map)
        } else {
            Err(damaged("some of its tiles are missing"))
        }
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

/// A chunk is 1024 little-endian block ids, then a byte of flips for each if any is flipped, in zstd.
pub(super) struct ChunkCodec {
    compressor: zstd::bulk::Compressor<'static>,
    decompressor: zstd::bulk::Decompressor<'static>,
}

impl ChunkCodec {
    pub fn new() -> Result<Self> {
        Ok(Self {
            compressor: zstd::bulk::Compressor::new(1)?,
            decompressor: zstd::bulk::Decompressor::new()?,
        })
    }

    pub fn encode(&mut self, chunk: &Chunk) -> Result<Vec<u8>> {
        let mut bytes = chunk.blocks.map(u16::to_le_bytes).as_flattened().to_vec();
        bytes.extend(chunk.flips.iter().flat_map(|flips| **flips));
        Ok(self.compressor.compress(&bytes)?)
    }

    pub fn decode_into(
        &mut self,
        map: &mut GameMap,
        layer: usize,
        at: IVec2,
        data: &[u8],
    ) -> Result<()> {
        let bytes = self
            .decompressor
            .decompress(data, 3 * CHUNK_CELLS)
            .unwrap_or_default();
        let is_in_place = layer < map.layers().len() && ALL_CELLS.coarse(CHUNK_BITS).contains(at);
        let Some((blocks, flips)) = bytes
            .split_at_checked(2 * CHUNK_CELLS)
            .filter(|_| is_in_place)
        else {
            return Err(damaged(format!(
                "the chunk at {},{} cannot be read",
                at.x, at.y
            )));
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
