//! A map's blocks, with what collision needs of each worked out in advance.

use rustc_hash::FxHashMap;

use super::{Block, BlockId, BlockShape, Flip};
use crate::base::{DVec2, Error, Rect, Result, ceil_to_i32};
use crate::physics::{Collider, Surface};

/// How far, in cells, a block's picture or shape is looked for outside its own cell.
const MAX_OVERHANG: i32 = 1024;

/// The class of a block that fills its cell and blocks from every side.
pub(super) const SOLID: u8 = 1;
/// The class of any other block that collides.
const IRREGULAR: u8 = 2;

#[derive(Clone, Debug)]
pub(super) enum Collision {
    None,
    Full(Surface),
    /// One list for each flip.
    Pieces(Box<[Vec<Collider>; 8]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub tile_size: DVec2,
    /// Indexed by [`BlockId`]; the first is the empty block.
    pub blocks: Vec<Block>,
    pub(super) collisions: Vec<Collision>,
    /// The same in brief: 0, [`SOLID`] or [`IRREGULAR`].
    pub(super) classes: Vec<u8>,
    pub(super) tiles_a_pixel: DVec2,
    ids: FxHashMap<String, BlockId>,
    /// How many cells a picture can reach beyond its own.
    pub picture_overhang: i32,
    /// The same for a shape.
    pub shape_overhang: i32,
}

impl Palette {
    pub fn new(tile_size: DVec2) -> Self {
        let (blocks, collisions) = (vec![Block::new("")], vec![Collision::None]);
        Self {
            tile_size,
            blocks,
            collisions,
            classes: vec![0],
            tiles_a_pixel: tile_size.map(f64::recip),
            ids: FxHashMap::default(),
            picture_overhang: 0,
            shape_overhang: 0,
        }
    }

    pub fn find(&self, name: &str) -> Option<BlockId> {
        self.ids.get(name).copied()
    }

    /// An id from another map, with no block here, counts as empty.
    pub fn get(&self, id: BlockId) -> &Block {
        self.blocks.get(id.index()).unwrap_or(&self.blocks[0])
    }

    pub fn add(&mut self, block: Block) -> Result<BlockId> {
        let next = u16::try_from(self.blocks.len()).map(BlockId).ok();
        let id = self
            .find(&block.name)
            .or(next)
            .ok_or_else(|| Error::new("a map holds at most 65,535 kinds of tile"))?;
        let flips: [Flip; 8] = std::array::from_fn(|bits| Flip::from_bits(bits as u8));
        let collision = match block.shape {
            BlockShape::None => Collision::None,
            BlockShape::Full(surface) => Collision::Full(surface),
            _ => Collision::Pieces(Box::new(
                flips.map(|flip| block.pieces(self.tile_size, flip)),
            )),
        };
        if let Collision::Pieces(pieces) = &collision {
            let overhangs = pieces
                .iter()
                .flatten()
                .map(|piece| self.overhang(piece.bounds()));
            self.shape_overhang = overhangs.fold(self.shape_overhang, i32::max);
        }
        let overhangs = flips[..2]
            .iter()
            .map(|&flip| self.overhang(block.flipped_area(self.tile_size, flip)));
        self.picture_overhang = overhangs.fold(self.picture_overhang, i32::max);

        self.classes
            .resize(self.classes.len().max(id.index() + 1), 0);
        self.classes[id.index()] = match collision {
            Collision::None => 0,
            Collision::Full(Surface::Solid) => SOLID,
            _ => IRREGULAR,
        };
        if id.index() == self.blocks.len() {
            self.ids.insert(block.name.clone(), id);
            self.blocks.push(block);
            self.collisions.push(collision);
        } else {
            (self.blocks[id.index()], self.collisions[id.index()]) = (block, collision);
        }
        Ok(id)
    }

    fn overhang(&self, area: Rect) -> i32 {
        let beyond = (-area.position).sup(&(area.max() - self.tile_size));
        ceil_to_i32(beyond.component_div(&self.tile_size).max()).clamp(0, MAX_OVERHANG)
    }
}
