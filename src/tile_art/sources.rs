//! Reads the textures that tiles are painted from, and notices when they change.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::picture::{Picture, TRANSPARENT};
use super::recipe::Fill;
use crate::base::{Color, DVec2, Handle, IVec2, Image, Texture2D, vec2};
use crate::map::CellRange;
use crate::resource::ResourceManager;

/// Stands in for a texture that was removed.
const MISSING: Color = Color::rgb(255, 0, 255);

#[derive(Default)]
pub(crate) struct Sources {
    /// The generation of each texture that has been read.
    generations: FxHashMap<Handle<Texture2D>, u64>,
    /// What each render target showed when it was last read back.
    target_images: FxHashMap<Handle<Texture2D>, Image>,
    /// What this frame has fitted for terrain, which has many looks of each picture.
    grounds: FxHashMap<(Fill, IVec2), Rc<Picture>>,
}

impl Sources {
    /// The textures that have changed since they were read.
    pub fn take_changed(&mut self, resources: &ResourceManager) -> FxHashSet<Handle<Texture2D>> {
        let has_changed =
            |&texture: &_, generation: &mut u64| resources.generation(texture) != *generation;
        let changed: FxHashSet<_> = self
            .generations
            .extract_if(has_changed)
            .map(|(texture, _)| texture)
            .collect();
        self.target_images
            .retain(|texture, _| !changed.contains(texture));
        changed
    }

    pub fn set_target_image(
        &mut self,
        resources: &ResourceManager,
        target: Handle<Texture2D>,
        image: Image,
    ) {
        self.read(resources, target);
        self.target_images.insert(target, image);
        self.grounds.clear();
    }

    pub fn size_of(&mut self, resources: &ResourceManager, texture: Handle<Texture2D>) -> DVec2 {
        self.read(resources, texture)
            .map_or(vec2(1.0, 1.0), Texture2D::size)
    }

    /// `None` for a texture that was removed, and for a target that nothing has been drawn into.
    pub fn image<'a>(
        &'a mut self,
        resources: &'a ResourceManager,
        texture: Handle<Texture2D>,
    ) -> Option<&'a Image> {
        let own_image = self.read(resources, texture)?.image();
        own_image.or(self.target_images.get(&texture))
    }

    fn read<'a>(
        &mut self,
        resources: &'a ResourceManager,
        texture: Handle<Texture2D>,
    ) -> Option<&'a Texture2D> {
        self.generations
            .insert(texture, resources.generation(texture));
        resources.get(texture)
    }

    /// The fill at `size`.
    pub fn fit(&mut self, resources: &ResourceManager, fill: Fill, size: IVec2) -> Picture {
        let Some(texture) = fill.texture else {
            return Picture::filled(size, fill.tint.premultiplied());
        };
        let was_removed = resources.get(texture).is_none();
        match self.image(resources, texture) {
            Some(image) => {
                let whole = [0, 0, image.width() as i32, image.height() as i32];
                let [left, top, width, height] = fill.source.unwrap_or(whole);
                let source = CellRange::new(left, top, width.max(1), height.max(1));
                Picture::fitted(image, source, fill.flip, fill.tint, size)
            }
            None if was_removed => Picture::filled(size, MISSING.into()),
            None => Picture::filled(size, TRANSPARENT),
        }
    }

    /// The same, kept until the end of the frame.
    pub fn fit_ground(
        &mut self,
        resources: &ResourceManager,
        fill: Fill,
        size: IVec2,
    ) -> Rc<Picture> {
        if let Some(known) = self.grounds.get(&(fill, size)) {
            return known.clone();
        }
        let picture = Rc::new(self.fit(resources, fill, size));
        self.grounds.insert((fill, size), picture.clone());
        picture
    }

    pub fn end_frame(&mut self) {
        self.grounds.clear();
    }
}
