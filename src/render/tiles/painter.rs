//! Paints the picture of one look of a tile, from its block's textures.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::MAX_SLOT_SIDE;
use super::picture::{Picture, TRANSPARENT};
use super::trim::{self, Edges, Terrain};
use crate::base::{Color, Handle, IVec2, Image, Rect, Texture2D, vec2};
use crate::map::{BlockId, Flip, Palette, Tile};
use crate::resource::ResourceManager;

/// Stands in for a texture that has no image.
const MISSING: Color = Color::rgb(255, 0, 255);

/// All that decides a cell's picture, apart from the time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub tile: Tile,
    pub edges: Edges,
}

impl Look {
    #[inline]
    pub fn untrimmed(tile: Tile) -> Self {
        Self {
            tile,
            edges: Edges::default(),
        }
    }

    /// Whether it is neither trimmed nor flipped.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.edges == Edges::default() && self.tile.flip == Flip::default()
    }
}

pub(super) struct Painter {
    palette: Arc<Palette>,
    /// Blocks' pictures fitted for trimming, which many slots start from.
    bases: FxHashMap<BlockId, Picture>,
    /// The generation of each texture that has been read.
    generations: FxHashMap<Handle<Texture2D>, u64>,
}

impl Painter {
    pub fn new(palette: Arc<Palette>) -> Self {
        Self {
            palette,
            bases: FxHashMap::default(),
            generations: FxHashMap::default(),
        }
    }

    /// Whether a texture has changed since it was read.
    pub fn is_stale(&self, resources: &ResourceManager) -> bool {
        self.generations
            .iter()
            .any(|(&texture, &generation)| resources.generation(texture) != generation)
    }

    pub fn paint(
        &mut self,
        resources: &ResourceManager,
        look: Look,
        size: IVec2,
        time: f64,
    ) -> Picture {
        if look.tile.is_empty() {
            Picture::filled(size, TRANSPARENT)
        } else if trim::is_shaped(self.palette.get(look.tile.block)) {
            self.paint_terrain(resources, look, size, time)
        } else {
            self.fit(resources, look.tile, size, time)
        }
    }

    fn paint_terrain(
        &mut self,
        resources: &ResourceManager,
        look: Look,
        size: IVec2,
        time: f64,
    ) -> Picture {
        let palette = self.palette.clone();
        let block = palette.get(look.tile.block);
        let grid = palette
            .tile_size
            .map(|side| (side.round() as i32).clamp(1, MAX_SLOT_SIDE));
        let work_size = size.sup(&grid);
        let blend_block = trim::blend_block(&palette, block);
        let blend = blend_block.map(|id| self.base(resources, id.into(), work_size, time));
        let base = self.base(resources, look.tile, work_size, time);
        let fringe_texture = block.trim.as_ref().and_then(|trim| trim.fringe);
        let fringe = fringe_texture.and_then(|texture| self.image(resources, texture));
        let terrain = Terrain {
            block,
            flip: look.tile.flip,
            edges: look.edges,
            grid,
            blend: blend.as_ref(),
            fringe,
        };
        terrain.paint(&base).resized(size)
    }

    /// As [`fit`](Self::fit), but it keeps the pictures that are neither flipped nor animated.
    fn base(&mut self, resources: &ResourceManager, tile: Tile, size: IVec2, time: f64) -> Picture {
        let is_animated = self.palette.get(tile.block).clip.frames().len() > 1;
        if is_animated || tile.flip != Flip::default() {
            return self.fit(resources, tile, size, time);
        }
        if let Some(known) = self.bases.get(&tile.block)
            && known.size == size
        {
            return known.clone();
        }
        let picture = self.fit(resources, tile, size, time);
        self.bases.insert(tile.block, picture.clone());
        picture
    }

    /// The tile's frame at `time`, or else its plain colour, at `size`.
    fn fit(&mut self, resources: &ResourceManager, tile: Tile, size: IVec2, time: f64) -> Picture {
        let block = self.palette.get(tile.block);
        let tint = block.tint;
        let Some(&frame) = block.clip.at(time) else {
            return Picture::filled(size, tint.premultiplied());
        };
        let Some(image) = self.image(resources, frame.texture) else {
            return Picture::filled(size, MISSING.into());
        };
        let whole = Rect::from_size(vec2(image.width(), image.height()).cast());
        let source = frame.source.unwrap_or(whole);
        Picture::fitted(image, source, tile.flip, tint, size)
    }

    /// Reads a texture, and notes its generation.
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
