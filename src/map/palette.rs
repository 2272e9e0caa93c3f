//! A map's blocks, with what collision needs of each worked out in advance.

use std::array;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, BlockId, BlockShape, Flip};
use crate::base::{DVec2, Error, Handle, Rect, Result, Texture2D, ceil_to_i32};
use crate::physics::{Collider, Surface};

/// How far, in cells, a block's picture or shape is looked for outside its own cell.
const MAX_OVERHANG: i32 = 1024;

/// The class of a block that nothing collides with. It is zero, so that classes can be or-ed
/// together.
pub(super) const PASSABLE: u8 = 0;
/// The class of a block that fills its cell and blocks from every side.
pub(super) const SOLID: u8 = 1;
/// The class of a block that fills its cell and holds only what comes from above.
pub(super) const ONE_WAY: u8 = 2;
/// The class of any other block that collides.
pub(super) const IRREGULAR: u8 = 4;

#[derive(Clone, Debug)]
pub(super) enum Collision {
    None,
    Full(Surface),
    /// One list for each flip.
    Pieces(Box<[Vec<Collider>; 8]>),
}

impl Collision {
    fn of(block: &Block, tile_size: DVec2) -> Self {
        match block.shape {
            BlockShape::None => Self::None,
            BlockShape::Full(surface) => Self::Full(surface),
            BlockShape::Slope { .. } | BlockShape::Pieces(_) => {
                let pieces =
                    array::from_fn(|bits| block.pieces(tile_size, Flip::from_bits(bits as u8)));
                Self::Pieces(Box::new(pieces))
            }
        }
    }

    fn class(&self) -> u8 {
        match self {
            Self::None => PASSABLE,
            Self::Full(Surface::Solid) => SOLID,
            Self::Full(Surface::OneWay) => ONE_WAY,
            Self::Full(_) | Self::Pieces(_) => IRREGULAR,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub tile_size: DVec2,
    /// Indexed by [`BlockId`]; the first is the empty block.
    pub blocks: Vec<Block>,
    pub(super) collisions: Vec<Collision>,
    /// The same in brief: [`PASSABLE`], [`SOLID`], [`ONE_WAY`] or [`IRREGULAR`].
    classes: Vec<u8>,
    pub(super) tiles_a_pixel: DVec2,
    ids: FxHashMap<String, BlockId>,
    /// Every texture that a block shows, or once showed.
    textures: FxHashSet<Handle<Texture2D>>,
    /// How many cells a picture can reach beyond its own.
    pub picture_overhang: i32,
    /// The same for a shape.
    pub shape_overhang: i32,
    /// Whether any block is, or once was, other than plain underfoot.
    pub has_special_ground: bool,
}

impl Palette {
    pub fn new(tile_size: DVec2) -> Self {
        Self {
            tile_size,
            blocks: vec![Block::new("")],
            collisions: vec![Collision::None],
            classes: vec![PASSABLE],
            tiles_a_pixel: tile_size.map(f64::recip),
            ids: FxHashMap::default(),
            textures: FxHashSet::default(),
            picture_overhang: 0,
            shape_overhang: 0,
            has_special_ground: false,
        }
    }

    pub fn find(&self, name: &str) -> Option<BlockId> {
        self.ids.get(name).copied()
    }

    /// An id from another map, with no block here, counts as empty.
    pub fn get(&self, id: BlockId) -> &Block {
        self.blocks.get(id.index()).unwrap_or(&self.blocks[0])
    }

    #[cfg(feature = "graphics")]
    pub fn shows(&self, texture: Handle<Texture2D>) -> bool {
        self.textures.contains(&texture)
    }

    /// The class of the block with this index.
    #[inline(always)]
    pub(super) fn class_of(&self, block: u16) -> u8 {
        let class = self.classes.get(usize::from(block));
        class.copied().unwrap_or(PASSABLE)
    }

    /// Adds a block, or replaces the one of the same name.
    pub fn add(&mut self, block: Block) -> Result<BlockId> {
        let id = match self.find(&block.name) {
            Some(id) => id,
            None => self.next_id()?,
        };
        let collision = Collision::of(&block, self.tile_size);
        self.widen_shape_overhang(&collision);
        self.widen_picture_overhang(&block);
        self.has_special_ground |= !block.ground.is_plain();
        self.textures
            .extend(block.clip.frames().iter().map(|frame| frame.texture));
        self.textures
            .extend(block.trim.as_ref().and_then(|trim| trim.fringe));

        let index = id.index();
        if index == self.blocks.len() {
            self.ids.insert(block.name.clone(), id);
            self.blocks.push(block);
            self.classes.push(collision.class());
            self.collisions.push(collision);
        } else {
            self.blocks[index] = block;
            self.classes[index] = collision.class();
            self.collisions[index] = collision;
        }
        Ok(id)
    }

    fn next_id(&self) -> Result<BlockId> {
        match u16::try_from(self.blocks.len()) {
            Ok(index) => Ok(BlockId(index)),
            Err(_) => Err(Error::new("a map holds at most 65,535 kinds of tile")),
        }
    }

    fn widen_shape_overhang(&mut self, collision: &Collision) {
        let Collision::Pieces(pieces) = collision else {
            return;
        };
        for piece in pieces.iter().flatten() {
            let overhang = self.overhang(piece.bounds());
            self.shape_overhang = self.shape_overhang.max(overhang);
        }
    }

    fn widen_picture_overhang(&mut self, block: &Block) {
        // Only the diagonal flip changes where a picture goes.
        for diagonal in [false, true] {
            let flip = Flip {
                diagonal,
                ..Flip::default()
            };
            let overhang = self.overhang(block.flipped_area(self.tile_size, flip));
            self.picture_overhang = self.picture_overhang.max(overhang);
        }
    }

    /// How many cells `area` reaches beyond the cell at the origin.
    fn overhang(&self, area: Rect) -> i32 {
        let before = -area.position;
        let after = area.max() - self.tile_size;
        let cells = before.sup(&after).component_div(&self.tile_size);
        ceil_to_i32(cells.max()).clamp(0, MAX_OVERHANG)
    }
}
