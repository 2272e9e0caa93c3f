//! The pictures of the tiles that a layer has shown, each baked into a slot as large as a tile on
//! screen.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::painter::{Look, Painter};
use super::picture::{Pixel, TRANSPARENT, is_opaque};
use super::trim::{self, Edges};
use super::{MAX_SLOT_SIDE, is_loose, overhangs};
use crate::base::{ClipFrame, Color, DVec2, IVec2, vec2};
use crate::map::{BlockId, Palette, Tile};
use crate::platform::{Format, Gl, PixelRect, Texture};
use crate::resource::ResourceManager;

/// A slot's column and row. The first slot is the empty one.
pub(super) type Slot = [u8; 2];
pub(super) const EMPTY_SLOT: Slot = [0, 0];
const MIN_SLOTS_A_SIDE: u32 = 8;
/// A slot's column and row each fit a byte.
const MAX_SLOTS_A_SIDE: u32 = 256;
const MAX_SLOTS: usize = (MAX_SLOTS_A_SIDE * MAX_SLOTS_A_SIDE) as usize;
const MAX_SHEET_SIDE: i32 = 8192;

/// What one slot holds.
struct Entry {
    look: Look,
    /// The animation frame that was last baked for it.
    baked_frame: Option<ClipFrame>,
}

impl Entry {
    fn new(look: Look) -> Self {
        Self {
            look,
            baked_frame: None,
        }
    }
}

pub(super) struct Sheet {
    gl: Rc<Gl>,
    pub palette: Arc<Palette>,
    painter: Painter,
    has_trim: bool,
    /// A tile that overhangs its cell has been met.
    pub has_overhang: bool,
    /// Every picture so far is opaque.
    pub is_opaque: bool,
    /// For each block, the slot of its unflipped, untrimmed look: nearly every cell's.
    plain_slots: Vec<Option<Slot>>,
    other_slots: FxHashMap<Look, Slot>,
    /// In the order of [`slot_at`].
    entries: Vec<Entry>,
    /// The indices of the entries that have several frames.
    animated: Vec<usize>,
    /// How many of the entries the texture holds.
    baked_count: usize,
    texture: Option<Texture>,
    slot_size: IVec2,
    /// Baked into every slot.
    tint: Color,
    /// The slot size at which every texel of every picture shows; none larger is of use.
    finest: IVec2,
    /// By block.
    averages: Vec<Option<Pixel>>,
}

impl Sheet {
    pub fn new(gl: &Rc<Gl>, palette: Arc<Palette>) -> Self {
        let block_count = palette.blocks.len();
        let mut plain_slots = vec![None; block_count];
        if let Some(empty_block) = plain_slots.first_mut() {
            *empty_block = Some(EMPTY_SLOT);
        }
        Self {
            gl: gl.clone(),
            painter: Painter::new(palette.clone()),
            has_trim: palette.blocks.iter().any(|block| block.trim.is_some()),
            has_overhang: false,
            is_opaque: true,
            plain_slots,
            other_slots: FxHashMap::default(),
            entries: vec![Entry::new(Look::untrimmed(Tile::default()))],
            animated: Vec::new(),
            baked_count: 0,
            texture: None,
            slot_size: IVec2::zeros(),
            tint: Color::WHITE,
            finest: vec2(1, 1),
            averages: vec![None; block_count],
            palette,
        }
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.texture.as_ref()
    }

    pub fn slot_size(&self) -> IVec2 {
        self.slot_size
    }

    /// Whether it has any slot but the empty one.
    pub fn has_slots(&self) -> bool {
        self.entries.len() > 1
    }

    /// How many cells away a tile can change another's look.
    pub fn trim_reach(&self) -> i32 {
        if self.has_trim { 1 } else { 0 }
    }

    pub fn is_stale(&self, resources: &ResourceManager) -> bool {
        self.painter.is_stale(resources)
    }

    /// The slot for a tile. `neighbour` gives the block a step away, or `None` beyond the map's
    /// edge.
    #[inline]
    pub fn slot_for(&mut self, tile: Tile, neighbour: impl Fn(IVec2) -> Option<BlockId>) -> Slot {
        let mut look = Look::untrimmed(tile);
        if self.has_trim && self.palette.get(tile.block).trim.is_some() {
            look.edges = Edges::of(&self.palette, tile.block, neighbour);
        }
        let known = if look.is_plain() {
            let Some(&known) = self.plain_slots.get(tile.block.index()) else {
                return EMPTY_SLOT;
            };
            known
        } else {
            self.other_slots.get(&look).copied()
        };
        match known {
            Some(slot) => slot,
            None => self.add(look),
        }
    }

    #[cold]
    fn add(&mut self, look: Look) -> Slot {
        let palette = self.palette.clone();
        let tile_size = palette.tile_size;
        let block = palette.get(look.tile.block);
        let has_room = self.entries.len() < MAX_SLOTS;
        // Tiled draws a tile that is turned on an oblong grid at its own size.
        let is_turned_oblong = look.tile.flip.diagonal && tile_size.x != tile_size.y;
        if !self.has_overhang && (overhangs(block, tile_size) || is_turned_oblong) {
            self.restart_with_overhang();
        }
        let is_drawn_as_sprite = self.has_overhang && is_loose(block, tile_size);
        let mut slot = EMPTY_SLOT;
        if has_room && !is_drawn_as_sprite {
            let index = self.entries.len();
            slot = slot_at(index);
            self.entries.push(Entry::new(look));
            if block.clip.frames().len() > 1 {
                self.animated.push(index);
            }
        }
        if look.is_plain() {
            self.plain_slots[look.tile.block.index()] = Some(slot);
        } else {
            self.other_slots.insert(look, slot);
        }
        slot
    }

    /// Forgets every slot, since the loose tiles among them are now drawn as sprites.
    fn restart_with_overhang(&mut self) {
        *self = Self::new(&self.gl, self.palette.clone());
        self.has_overhang = true;
        self.is_opaque = false;
    }

    /// The block's whole picture as one premultiplied colour.
    #[inline]
    pub fn average(&mut self, resources: &ResourceManager, block: BlockId) -> Pixel {
        match self.averages.get(block.index()) {
            Some(&Some(color)) => color,
            Some(None) => self.add_average(resources, block),
            None => TRANSPARENT,
        }
    }

    fn add_average(&mut self, resources: &ResourceManager, block: BlockId) -> Pixel {
        let look = Look::untrimmed(block.into());
        let picture = self.painter.paint(resources, look, vec2(1, 1), 0.0);
        let color = picture.pixels[0];
        if block != BlockId::EMPTY && !is_opaque(color) {
            self.is_opaque = false;
        }
        self.averages[block.index()] = Some(color);
        color
    }

    /// Bakes new looks and new animation frames, for tiles that are `tile_pixels` large on screen.
    pub fn bake(
        &mut self,
        resources: &ResourceManager,
        tile_pixels: DVec2,
        tint: Color,
        time: f64,
    ) {
        for index in self.baked_count.max(1)..self.entries.len() {
            self.refine(resources, self.entries[index].look);
        }
        self.resize_texture(tile_pixels);
        if tint != self.tint {
            self.tint = tint;
            self.baked_count = 0;
        }
        for index in self.baked_count..self.entries.len() {
            self.bake_slot(resources, index, time);
        }
        self.baked_count = self.entries.len();
        self.bake_animations(resources, time);
    }

    /// Makes `finest` a multiple of the look's picture, so that each of its texels gets the same
    /// room.
    fn refine(&mut self, resources: &ResourceManager, look: Look) {
        let block = self.palette.get(look.tile.block);
        for frame in block.clip.frames() {
            let mut size = if let Some(source) = frame.source {
                source.size
            } else if let Some(texture) = resources.get(frame.texture) {
                texture.size()
            } else {
                continue;
            };
            if look.tile.flip.diagonal {
                size = size.yx();
            }
            self.finest = self.finest.zip_map(&size, common_multiple);
        }
        if trim::is_shaped(block) {
            self.finest = self
                .finest
                .zip_map(&self.palette.tile_size, common_multiple);
        }
    }

    /// Replaces the texture if the slots need another size, or more room.
    fn resize_texture(&mut self, tile_pixels: DVec2) {
        let needed = self.entries.len().isqrt() as u32 + 1;
        let slots_a_side = needed
            .clamp(MIN_SLOTS_A_SIDE, MAX_SLOTS_A_SIDE)
            .next_power_of_two() as i32;
        let longest_side = MAX_SHEET_SIDE.min(self.gl.max_texture_size() as i32);
        let room = longest_side / slots_a_side;
        let slot_size = tile_pixels.zip_map(&self.finest, |pixels, finest| {
            (pixels.round() as i32).clamp(1, finest.min(room))
        });
        let size: [i32; 2] = (slot_size * slots_a_side).into();
        let old_size = self.texture.as_ref().map(Texture::size);
        if slot_size != self.slot_size || old_size != Some(size) {
            self.texture = Some(Texture::new(&self.gl, size, Format::Rgba));
            self.slot_size = slot_size;
            self.baked_count = 0;
        }
    }

    /// Bakes again each slot whose animation has moved on to another frame.
    fn bake_animations(&mut self, resources: &ResourceManager, time: f64) {
        for position in 0..self.animated.len() {
            let index = self.animated[position];
            let entry = &self.entries[index];
            let block = self.palette.get(entry.look.tile.block);
            if block.clip.at(time) != entry.baked_frame.as_ref() {
                self.bake_slot(resources, index, time);
            }
        }
    }

    fn bake_slot(&mut self, resources: &ResourceManager, index: usize, time: f64) {
        let look = self.entries[index].look;
        let size = self.slot_size;
        let mut picture = self.painter.paint(resources, look, size, time);
        let block = self.palette.get(look.tile.block);
        self.entries[index].baked_frame = block.clip.at(time).copied();
        let slot = slot_at(index);
        if slot != EMPTY_SLOT && !picture.is_opaque() {
            self.is_opaque = false;
        }
        picture.tint(self.tint);
        if let Some(texture) = &self.texture {
            let [column, row] = slot.map(i32::from);
            let area = PixelRect::new(column * size.x, row * size.y, size.x, size.y);
            texture.upload(area, picture.pixels.as_flattened());
        }
    }
}

/// The least multiple of `finest` that a picture's `side` divides, or else [`MAX_SLOT_SIDE`].
fn common_multiple(finest: i32, side: f64) -> i32 {
    let side = (side as i32).max(1);
    let mut multiples = (finest..MAX_SLOT_SIDE).step_by(finest as usize);
    multiples
        .find(|multiple| multiple % side == 0)
        .unwrap_or(MAX_SLOT_SIDE)
}

/// Slots fill ever larger squares, so that the sheet can grow without any of them moving.
fn slot_at(index: usize) -> Slot {
    let ring = index.isqrt();
    let along = index - ring * ring;
    if along <= ring {
        [ring as u8, along as u8]
    } else {
        [(along - ring - 1) as u8, ring as u8]
    }
}
