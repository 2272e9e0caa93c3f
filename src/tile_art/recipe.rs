//! All that decides a tile's picture, with no word of its map. Maps that have equal tiles therefore
//! share their pictures.

use super::Look;
use super::picture::Picture;
use super::sources::Sources;
use super::trim::{self, Form, Terrain};
use crate::base::{Color, Handle, IVec2, Image, Rect, Texture2D};
use crate::map::{Block, Flip, Palette};
use crate::resource::ResourceManager;

/// One frame of a block, or its plain colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fill {
    pub texture: Option<Handle<Texture2D>>,
    /// The left, top, width and height of a part of it.
    pub source: Option<[i32; 4]>,
    pub flip: Flip,
    pub tint: Color,
}

impl Fill {
    fn new(block: &Block, flip: Flip, time: f64) -> Self {
        let frame = block.clip.at(time);
        Self {
            texture: frame.map(|frame| frame.texture),
            source: frame.and_then(|frame| frame.source).map(whole_texels),
            flip,
            tint: block.tint,
        }
    }
}

fn whole_texels(source: Rect) -> [i32; 4] {
    let size = source
        .size
        .map(|side| (side as i32).min(Image::MAX_SIDE as i32));
    [source.left() as i32, source.top() as i32, size.x, size.y]
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Recipe {
    fill: Fill,
    /// Only terrain has the rest.
    form: Option<Form>,
    blend: Option<Fill>,
    fringe: Option<Handle<Texture2D>>,
}

impl Recipe {
    pub fn new(palette: &Palette, look: Look, time: f64) -> Self {
        let block = palette.get(look.tile.block);
        let blend_block = trim::blend_block(palette, block).map(|id| palette.get(id));
        Self {
            fill: Fill::new(block, look.tile.flip, time),
            form: Form::of(block, look.tile.flip, look.edges, palette.tile_size),
            blend: blend_block.map(|block| Fill::new(block, Flip::default(), time)),
            fringe: block.trim.as_ref().and_then(|trim| trim.fringe),
        }
    }

    /// Every texture that it reads.
    pub fn textures(&self) -> impl Iterator<Item = Handle<Texture2D>> {
        let blend = self.blend.and_then(|blend| blend.texture);
        [self.fill.texture, blend, self.fringe]
            .into_iter()
            .flatten()
    }

    pub fn paint(
        &self,
        sources: &mut Sources,
        resources: &ResourceManager,
        size: IVec2,
    ) -> Picture {
        let Some(form) = self.form else {
            return sources.fit(resources, self.fill, size);
        };
        let work_size = size.sup(&form.grid);
        let ground = sources.fit_ground(resources, self.fill, work_size);
        let blend = self
            .blend
            .map(|blend| sources.fit_ground(resources, blend, work_size));
        let terrain = Terrain {
            form,
            blend: blend.as_deref(),
            fringe: self
                .fringe
                .and_then(|fringe| sources.image(resources, fringe)),
        };
        terrain.paint(&ground).resized(size)
    }
}

/// Whether the block's recipes change with time.
pub(crate) fn is_animated(palette: &Palette, block: &Block) -> bool {
    let has_frames = |block: &Block| block.clip.frames().len() > 1;
    let blend_block = trim::blend_block(palette, block).map(|id| palette.get(id));
    has_frames(block) || blend_block.is_some_and(has_frames)
}
