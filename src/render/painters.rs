//! The parts that turn drawing calls into quads. Each owns what it keeps on the GPU.

use std::rc::Rc;

use super::effects::Effects;
use super::shade::Shade;
use super::text::Typesetter;
use super::textures::Textures;
use super::tiles::Tiles;
use crate::base::Result;
use crate::platform::Gl;
use crate::resource::ResourceManager;

pub(super) struct Painters {
    pub textures: Textures,
    pub text: Typesetter,
    pub tiles: Tiles,
    pub shade: Shade,
    pub effects: Effects,
}

impl Painters {
    pub fn new(gl: &Rc<Gl>) -> Result<Self> {
        Ok(Self {
            textures: Textures::new(gl)?,
            text: Typesetter::default(),
            tiles: Tiles::new(gl),
            shade: Shade::new(gl),
            effects: Effects::new(gl),
        })
    }

    /// Drops what was made from assets that have since changed.
    pub fn sync(&mut self, resources: &ResourceManager) {
        self.textures.sync(resources);
        self.text.sync(resources, &mut self.textures.atlas);
        self.tiles.sync(resources);
    }

    /// Gives back the memory that is over a budget, or has long been idle.
    pub fn end_frame(&mut self) {
        self.text.end_frame(&mut self.textures.atlas);
        self.textures.end_frame();
        self.tiles.end_frame();
        self.shade.end_frame();
        self.effects.end_frame();
    }

    /// What the caches of pictures, glyphs and tiles hold.
    pub fn cached_bytes(&self) -> usize {
        self.textures.bytes_on_gpu() + self.tiles.bytes()
    }
}
