//! A map's blocks, with what collision needs of each worked out in advance.

use std::array;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::lattice::Lattice;
#[cfg(feature = "tiled")]
use super::terrain::{ReadySet, TerrainSet};
use super::{Block, BlockId, BlockShape, Flip, Orientation};
use crate::base::{DVec2, Error, Handle, Rect, Result, Texture2D, ceil_to_i32};
use crate::physics::{Collider, Polygon, Surface};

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
    Pieces(Arc<[Vec<Collider>; 8]>),
}

impl Collision {
    fn of(block: &Block, tile_size: DVec2) -> Self {
        match block.shape {
            BlockShape::None => Self::None,
            BlockShape::Full(surface) => Self::Full(surface),
            BlockShape::Slope { .. } | BlockShape::Pieces(_) => {
                let pieces =
                    array::from_fn(|bits| block.pieces(tile_size, Flip::from_bits(bits as u8)));
                Self::Pieces(Arc::new(pieces))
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

/// A block with all that is worked out from it for one size of tile. Maps can share it.
#[derive(Clone, Debug)]
pub(crate) struct ReadyBlock {
    block: Arc<Block>,
    collision: Collision,
    picture_overhang: i32,
    shape_overhang: i32,
}

impl ReadyBlock {
    pub fn new(block: Block, tile_size: DVec2) -> Self {
        let collision = Collision::of(&block, tile_size);
        Self {
            picture_overhang: picture_overhang(&block, tile_size),
            shape_overhang: shape_overhang(&collision, tile_size),
            block: Arc::new(block),
            collision,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub tile_size: DVec2,
    pub(super) orientation: Orientation,
    pub(super) lattice: Lattice,
    /// Where the map lies, if it is one level among others.
    pub position: Option<DVec2>,
    /// What a full block fills, from its cell's corner. `None` where that is a rectangle.
    pub(super) cell_shape: Option<Collider>,
    /// Whether the map stands alone, and each cell is a rectangle that holds all of its block's
    /// shape, as the quick moves assume.
    pub(super) is_plain: bool,
    /// Indexed by [`BlockId`]; the first is the empty block.
    pub blocks: Vec<Arc<Block>>,
    pub(super) collisions: Vec<Collision>,
    /// The same in brief: [`PASSABLE`], [`SOLID`], [`ONE_WAY`] or [`IRREGULAR`].
    classes: Vec<u8>,
    pub(super) tiles_a_pixel: DVec2,
    /// Made when a name is first looked for: many maps over a large tileset never need it.
    ids: OnceLock<FxHashMap<String, BlockId>>,
    /// Every texture that a block shows, or once showed.
    textures: FxHashSet<Handle<Texture2D>>,
    /// How many cells a picture can reach beyond its own.
    pub picture_overhang: i32,
    /// The same for a shape.
    pub shape_overhang: i32,
    /// Whether any block is, or once was, other than plain underfoot.
    pub has_special_ground: bool,
    /// Each with the name of its tileset.
    #[cfg(feature = "tiled")]
    pub terrain_sets: Vec<(String, Arc<TerrainSet>)>,
    /// Made when terrain is first asked about.
    #[cfg(feature = "tiled")]
    ready_terrain_sets: OnceLock<Vec<ReadySet>>,
}

impl Palette {
    /// Fails if the cells would have no area.
    pub fn new(tile_size: DVec2, orientation: Orientation) -> Result<Self> {
        let lattice = Lattice::new(tile_size, orientation)?;
        let mut cell_shape = None;
        if !lattice.is_upright() {
            let outline = Polygon::new(lattice.outline())?;
            cell_shape = Some(Collider::from_polygon(&outline, Surface::Solid));
        }
        Ok(Self {
            tile_size,
            orientation,
            is_plain: lattice.is_upright(),
            lattice,
            position: None,
            cell_shape,
            blocks: vec![Arc::new(Block::new(""))],
            collisions: vec![Collision::None],
            classes: vec![PASSABLE],
            tiles_a_pixel: tile_size.map(f64::recip),
            ids: OnceLock::new(),
            textures: FxHashSet::default(),
            picture_overhang: 0,
            shape_overhang: 0,
            has_special_ground: false,
            #[cfg(feature = "tiled")]
            terrain_sets: Vec::new(),
            #[cfg(feature = "tiled")]
            ready_terrain_sets: OnceLock::new(),
        })
    }

    pub(super) fn set_position(&mut self, position: Option<DVec2>) {
        self.position = position;
        self.is_plain &= position.is_none();
    }

    pub fn find(&self, name: &str) -> Option<BlockId> {
        let ids = self.ids.get_or_init(|| {
            let blocks = (0..=u16::MAX).zip(&self.blocks).skip(1);
            blocks
                .map(|(index, block)| (block.name.clone(), BlockId(index)))
                .collect()
        });
        ids.get(name).copied()
    }

    #[cfg(feature = "tiled")]
    pub(super) fn ready_terrain_sets(&self) -> &[ReadySet] {
        self.ready_terrain_sets.get_or_init(|| {
            let sets = self.terrain_sets.iter();
            sets.map(|(tileset, set)| ReadySet::new(tileset, set, self))
                .collect()
        })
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
        let Some(id) = self.find(&block.name) else {
            return self.push(&ReadyBlock::new(block, self.tile_size));
        };
        self.replace(id, block);
        Ok(id)
    }

    /// The new block has the name of the old.
    pub fn replace(&mut self, id: BlockId, block: Block) {
        let ready = ReadyBlock::new(block, self.tile_size);
        self.allow_for(&ready);
        self.classes[id.index()] = ready.collision.class();
        self.collisions[id.index()] = ready.collision;
        self.blocks[id.index()] = ready.block;
    }

    /// Adds a block whose name is new.
    pub fn push(&mut self, ready: &ReadyBlock) -> Result<BlockId> {
        let Ok(id) = u16::try_from(self.blocks.len()).map(BlockId) else {
            return Err(Error::new("a map holds at most 65,535 kinds of tile"));
        };
        self.allow_for(ready);
        if let Some(ids) = self.ids.get_mut() {
            ids.insert(ready.block.name.clone(), id);
        }
        self.classes.push(ready.collision.class());
        self.collisions.push(ready.collision.clone());
        self.blocks.push(ready.block.clone());
        Ok(id)
    }

    pub fn shrink_to_fit(&mut self) {
        self.blocks.shrink_to_fit();
        self.collisions.shrink_to_fit();
    }

    /// Updates what holds for all blocks together.
    fn allow_for(&mut self, ready: &ReadyBlock) {
        let block = &ready.block;
        self.picture_overhang = self.picture_overhang.max(ready.picture_overhang);
        self.shape_overhang = self.shape_overhang.max(ready.shape_overhang);
        self.is_plain &= ready.shape_overhang == 0;
        self.has_special_ground |= !block.ground.is_plain();
        self.textures
            .extend(block.clip.frames().iter().map(|frame| frame.texture));
        self.textures
            .extend(block.trim.as_ref().and_then(|trim| trim.fringe));
    }
}

fn shape_overhang(collision: &Collision, tile_size: DVec2) -> i32 {
    let Collision::Pieces(pieces) = collision else {
        return 0;
    };
    let pieces = pieces.iter().flatten();
    let overhangs = pieces.map(|piece| overhang(piece.bounds(), tile_size));
    overhangs.max().unwrap_or(0)
}

fn picture_overhang(block: &Block, tile_size: DVec2) -> i32 {
    // Only the diagonal flip changes where a picture goes.
    let [upright, on_its_side] = [false, true].map(|diagonal| {
        let flip = Flip {
            diagonal,
            ..Flip::default()
        };
        let area = block.flipped_area(tile_size, flip);
        let turned = area.corners().map(|corner| block.turned(corner, area));
        overhang(Rect::around(&turned), tile_size)
    });
    upright.max(on_its_side)
}

/// How many tiles `area` reaches beyond the one at the origin.
fn overhang(area: Rect, tile_size: DVec2) -> i32 {
    let before = -area.position;
    let after = area.max() - tile_size;
    let tiles = before.sup(&after).component_div(&tile_size);
    ceil_to_i32(tiles.max()).clamp(0, MAX_OVERHANG)
}
