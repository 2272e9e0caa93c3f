//! The pictures of the tiles that a layer has shown, each baked into a slot as large as a tile on screen.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::picture::{Picture, Pixel};
use super::trim::{self, Edges, Terrain};
use super::{LayerCache, overhangs};
use crate::base::{ClipFrame, Color, DVec2, Handle, IVec2, Image, Rect, Texture2D, vec2};
use crate::map::{BlockId, Flip, Palette, Tile};
use crate::platform::{Format, Gl, Texture};
use crate::resource::ResourceManager;

/// A slot's column and row. The first slot is the empty one.
type Slot = [u8; 2];
const EMPTY: Slot = [0, 0];
const MAX_SLOT_SIDE: i32 = 512;
const MAX_SHEET_SIDE: i32 = 8192;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    tile: Tile,
    edges: Edges,
}

pub(super) struct Sheet {
    gl: Rc<Gl>,
    pub palette: Arc<Palette>,
    pub has_trim: bool,
    /// A tile that overhangs its cell has been met.
    pub has_overhang: bool,
    /// Every picture so far is opaque.
    pub is_opaque: bool,
    /// For each block, the slot of its unflipped, untrimmed look: nearly every cell's.
    plain_slots: Vec<Option<Slot>>,
    other_slots: FxHashMap<Look, Slot>,
    /// By slot, with the frame last baked for it.
    looks: Vec<(Look, Option<ClipFrame>)>,
    animated: Vec<usize>,
    baked: usize,
    texture: Option<Texture>,
    slot_size: IVec2,
    /// Baked into every slot.
    tint: Color,
    /// The slot size at which every texel of every picture shows; none larger is of use.
    finest: IVec2,
    averages: Vec<Option<Pixel>>,
    /// Blocks' pictures fitted for trimming, which many slots start from.
    bases: FxHashMap<BlockId, Picture>,
    generations: FxHashMap<Handle<Texture2D>, u64>,
}

impl Sheet {
    pub fn new(gl: &Rc<Gl>, palette: Arc<Palette>) -> Self {
        let count = palette.blocks.len();
        Self {
            gl: gl.clone(),
            has_trim: palette.blocks.iter().any(|block| block.trim.is_some()),
            has_overhang: false,
            is_opaque: true,
            plain_slots: (0..count)
                .map(|index| (index == 0).then_some(EMPTY))
                .collect(),
            other_slots: FxHashMap::default(),
            looks: vec![(
                Look {
                    tile: Tile::default(),
                    edges: Edges::default(),
                },
                None,
            )],
            animated: Vec::new(),
            baked: 0,
            texture: None,
            slot_size: IVec2::zeros(),
            tint: Color::WHITE,
            finest: vec2(1, 1),
            averages: vec![None; count],
            bases: FxHashMap::default(),
            generations: FxHashMap::default(),
            palette,
        }
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.texture.as_ref()
    }

    pub fn slot_size(&self) -> IVec2 {
        self.slot_size
    }

    pub fn has_slots(&self) -> bool {
        self.looks.len() > 1
    }

    pub fn is_stale(&self, resources: &ResourceManager) -> bool {
        self.generations
            .iter()
            .any(|(&texture, &generation)| resources.generation(texture) != generation)
    }

    /// The slot for a tile. `neighbour` gives the block a step away, or `None` beyond the map's edge.
    #[inline]
    pub fn slot_for(&mut self, tile: Tile, neighbour: impl Fn(IVec2) -> Option<BlockId>) -> Slot {
        let is_trimmed = self.has_trim && self.palette.get(tile.block).trim.is_some();
        let look = Look {
            tile,
            edges: if is_trimmed {
                Edges::of(&self.palette, tile.block, neighbour)
            } else {
                Edges::default()
            },
        };
        let is_plain = look.edges == Edges::default() && tile.flip == Flip::default();
        let known = if is_plain {
            self.plain_slots
                .get(tile.block.index())
                .copied()
                .unwrap_or(Some(EMPTY))
        } else {
            self.other_slots.get(&look).copied()
        };
        known.unwrap_or_else(|| self.add(look, is_plain))
    }

    #[cold]
    fn add(&mut self, look: Look, is_plain: bool) -> Slot {
        let (palette, index) = (self.palette.clone(), self.looks.len());
        let block = palette.get(look.tile.block);
        // Tiled draws a tile that is turned on an oblong grid at its own size.
        let is_turned_oblong =
            look.tile.flip.diagonal && palette.tile_size.x != palette.tile_size.y;
        if !self.has_overhang && (overhangs(block, palette.tile_size) || is_turned_oblong) {
            *self = Self {
                has_overhang: true,
                is_opaque: false,
                ..Self::new(&self.gl, palette.clone())
            };
        }
        let is_drawn = !(self.has_overhang && LayerCache::is_loose(block, palette.tile_size))
            && index < 1 << 16;
        let slot = if is_drawn {
            slot_at(self.looks.len())
        } else {
            EMPTY
        };
        if is_drawn {
            self.animated
                .extend((block.clip.frames().len() > 1).then_some(self.looks.len()));
            self.looks.push((look, None));
        }
        if is_plain {
            self.plain_slots[look.tile.block.index()] = Some(slot);
        } else {
            self.other_slots.insert(look, slot);
        }
        slot
    }

    /// The block's whole picture as one premultiplied colour.
    #[inline]
    pub fn average(&mut self, resources: &ResourceManager, block: BlockId) -> Pixel {
        self.averages
            .get(block.index())
            .copied()
            .unwrap_or(Some([0; 4]))
            .unwrap_or_else(|| {
                let color = self
                    .paint(
                        resources,
                        Look {
                            tile: block.into(),
                            edges: Edges::default(),
                        },
                        vec2(1, 1),
                        0.0,
                    )
                    .pixels[0];
                self.is_opaque &= color[3] == 255 || block == BlockId::EMPTY;
                *self.averages[block.index()].insert(color)
            })
    }

    /// Bakes new looks and new animation frames, for tiles that are `tile_pixels` large on screen.
    pub fn bake(
        &mut self,
        resources: &ResourceManager,
        tile_pixels: DVec2,
        tint: Color,
        time: f64,
    ) {
        for index in self.baked.max(1)..self.looks.len() {
            self.refine(resources, self.looks[index].0);
        }
        let slots_a_side = (self.looks.len().isqrt() as i32 + 1)
            .clamp(8, 256)
            .cast_unsigned()
            .next_power_of_two() as i32;
        let room = MAX_SHEET_SIDE.min(self.gl.max_texture_size() as i32) / slots_a_side;
        let slot_size = tile_pixels.zip_map(&self.finest, |pixels, finest| {
            (pixels.round() as i32).clamp(1, finest.min(room))
        });
        let size: [i32; 2] = (slot_size * slots_a_side).into();
        if slot_size != self.slot_size
            || self
                .texture
                .as_ref()
                .is_none_or(|texture| texture.size() != size)
        {
            (self.texture, self.slot_size, self.baked) = (
                Some(Texture::new(&self.gl, size, Format::Rgba)),
                slot_size,
                0,
            );
        }
        if std::mem::replace(&mut self.tint, tint) != tint {
            self.baked = 0;
        }
        for index in std::mem::replace(&mut self.baked, self.looks.len())..self.looks.len() {
            self.bake_slot(resources, index, time);
        }
        for position in 0..self.animated.len() {
            let index = self.animated[position];
            let (look, baked) = &self.looks[index];
            if self.palette.get(look.tile.block).clip.at(time) != baked.as_ref() {
                self.bake_slot(resources, index, time);
            }
        }
    }

    /// Makes `finest` a multiple of the look's picture, so that each of its texels gets the same room.
    fn refine(&mut self, resources: &ResourceManager, look: Look) {
        let block = self.palette.get(look.tile.block);
        let frames = block.clip.frames().iter().filter_map(|frame| {
            frame
                .source
                .map(|source| source.size)
                .or(resources.get(frame.texture).map(Texture2D::size))
        });
        let frames = frames.map(|size| {
            if look.tile.flip.diagonal {
                size.yx()
            } else {
                size
            }
        });
        for size in frames.chain(trim::is_shaped(block).then_some(self.palette.tile_size)) {
            self.finest = self.finest.zip_map(&size, |finest, side| {
                let side = (side as i32).max(1);
                (finest..MAX_SLOT_SIDE)
                    .step_by(finest as usize)
                    .find(|multiple| multiple % side == 0)
                    .unwrap_or(MAX_SLOT_SIDE)
            });
        }
    }

    fn bake_slot(&mut self, resources: &ResourceManager, index: usize, time: f64) {
        let (look, size) = (self.looks[index].0, self.slot_size);
        let (mut picture, tint) = (
            self.paint(resources, look, size, time),
            Color::from(self.tint.premultiplied()),
        );
        self.looks[index].1 = self.palette.get(look.tile.block).clip.at(time).copied();
        self.is_opaque &= index == 0 || picture.pixels.iter().all(|pixel| pixel[3] == 255);
        picture
            .pixels
            .iter_mut()
            .for_each(|pixel| *pixel = (Color::from(*pixel) * tint).into());
        let [column, row] = slot_at(index).map(i32::from);
        self.texture.iter().for_each(|texture| {
            texture.upload(
                [column * size.x, row * size.y, size.x, size.y],
                picture.pixels.as_flattened(),
            )
        });
    }

    fn paint(
        &mut self,
        resources: &ResourceManager,
        look: Look,
        size: IVec2,
        time: f64,
    ) -> Picture {
        let palette = self.palette.clone();
        let block = palette.get(look.tile.block);
        if look.tile.is_empty() {
            return Picture::from_fn(size, |_| [0; 4]);
        }
        if !trim::is_shaped(block) {
            return self.fit(resources, look.tile, size, time);
        }
        let grid = palette
            .tile_size
            .map(|side| (side.round() as i32).clamp(1, MAX_SLOT_SIDE));
        let work = size.sup(&grid);
        let blend = block
            .trim
            .as_ref()
            .and_then(|trim| palette.find(trim.blend.as_ref()?));
        let blend = blend.map(|blend| self.base(resources, blend.into(), work, time));
        let base = self.base(resources, look.tile, work, time);
        let fringe = block
            .trim
            .as_ref()
            .and_then(|trim| self.image(resources, trim.fringe?));
        Terrain {
            block,
            flip: look.tile.flip,
            edges: look.edges,
            grid,
            blend: blend.as_ref(),
            fringe,
        }
        .paint(&base)
        .resized(size)
    }

    fn base(&mut self, resources: &ResourceManager, tile: Tile, size: IVec2, time: f64) -> Picture {
        let is_shared =
            tile.flip == Flip::default() && self.palette.get(tile.block).clip.frames().len() < 2;
        if let Some(known) = self
            .bases
            .get(&tile.block)
            .filter(|known| is_shared && known.size == size)
        {
            return known.clone();
        }
        let picture = self.fit(resources, tile, size, time);
        self.bases
            .extend(is_shared.then(|| (tile.block, picture.clone())));
        picture
    }

    fn fit(&mut self, resources: &ResourceManager, tile: Tile, size: IVec2, time: f64) -> Picture {
        let block = self.palette.get(tile.block);
        let (tint, Some(frame)) = (block.tint, block.clip.at(time).copied()) else {
            return Picture::from_fn(size, |_| block.tint.premultiplied());
        };
        let Some(image) = self.image(resources, frame.texture) else {
            return Picture::from_fn(size, |_| Color::rgb(255, 0, 255).into());
        };
        let source = frame.source.unwrap_or(Rect::new(
            0.0,
            0.0,
            image.width().into(),
            image.height().into(),
        ));
        Picture::fitted(image, source, tile.flip, tint, size)
    }

    fn image<'a>(
        &mut self,
        resources: &'a ResourceManager,
        texture: Handle<Texture2D>,
    ) -> Option<&'a Image> {
        self.generations
            .insert(texture, resources.generation(texture));
        resources.get(texture)?.image()
    }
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
