//! The GPU's copy of each texture asset, made on first use and dropped when the asset changes.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use slotmap::SecondaryMap;

use super::atlas::{Atlas, AtlasAllocation};
use super::budget::{MEGABYTE, Usage, oldest_frame_to_keep};
use super::region::TextureRegion;
use crate::base::{Color, DVec2, Error, Handle, Image, RawHandle, Result, Texture2D};
use crate::platform::{Format, Framebuffer, Gl, PixelRect, Texture};
use crate::resource::ResourceManager;

/// Past this, pictures that have gone unused are dropped, and uploaded again if they are needed.
const BUDGET: usize = 256 * MEGABYTE;

struct Entry {
    generation: u64,
    last_frame: u64,
    region: TextureRegion,
    allocation: Option<AtlasAllocation>,
    /// For a picture too large for the atlas, one that a material samples, or a render target.
    standalone: Option<Rc<Texture>>,
    framebuffer: Option<Rc<Framebuffer>>,
    error: Option<Error>,
}

impl Entry {
    /// What dropping it would free. A render target's picture exists nowhere else, so it stays.
    fn droppable_bytes(&self) -> usize {
        if self.framebuffer.is_some() {
            return 0;
        }
        let in_atlas = self.allocation.as_ref().map_or(0, |room| room.bytes);
        in_atlas + self.standalone_bytes()
    }

    fn standalone_bytes(&self) -> usize {
        self.standalone.as_deref().map_or(0, Texture::bytes)
    }
}

pub(super) struct Textures {
    gl: Rc<Gl>,
    pub atlas: Atlas,
    entries: SecondaryMap<RawHandle, Entry>,
    /// The sum of the entries' droppable bytes.
    droppable_bytes: usize,
    frame: u64,
    /// The render targets that have been drawn into since each was last asked about.
    changed_targets: FxHashSet<Handle<Texture2D>>,
    /// One white pixel, for shapes.
    pub white: TextureRegion,
    /// Stands in for a texture that was removed or is too large.
    missing: TextureRegion,
}

impl Textures {
    pub fn new(gl: &Rc<Gl>) -> Result<Self> {
        let mut atlas = Atlas::new(gl);
        let white = Image::new(1, 1, Color::WHITE);
        let checks = Image::checkered();
        Ok(Self {
            gl: gl.clone(),
            white: TextureRegion::in_atlas(&white, &atlas.insert(&white)?),
            missing: TextureRegion::in_atlas(&checks, &atlas.insert(&checks)?),
            atlas,
            entries: SecondaryMap::new(),
            droppable_bytes: 0,
            frame: 0,
            changed_targets: FxHashSet::default(),
        })
    }

    /// Drops each copy whose asset has changed.
    pub fn sync(&mut self, resources: &ResourceManager) {
        self.retain(|handle, entry| resources.generation(handle) == entry.generation);
    }

    pub fn end_frame(&mut self) {
        if self.droppable_bytes > BUDGET {
            let usages: Vec<Usage> = self
                .entries
                .values()
                .map(|entry| Usage {
                    last_frame: entry.last_frame,
                    bytes: entry.droppable_bytes(),
                })
                .collect();
            let oldest = oldest_frame_to_keep(usages.iter().copied(), BUDGET, self.frame);
            self.retain(|_, entry| entry.last_frame >= oldest || entry.framebuffer.is_some());
        }
        self.frame += 1;
    }

    fn retain(&mut self, keeps: impl Fn(Handle<Texture2D>, &Entry) -> bool) {
        self.entries.retain(|raw, entry| {
            let handle = Handle::new(raw);
            if keeps(handle, entry) {
                return true;
            }
            if let Some(allocation) = &entry.allocation {
                self.atlas.remove(allocation);
            }
            self.droppable_bytes -= entry.droppable_bytes();
            self.changed_targets.remove(&handle);
            false
        });
    }

    /// Where the texture is on the GPU. The first use uploads it.
    #[inline(always)]
    pub fn region(
        &mut self,
        resources: &ResourceManager,
        handle: Handle<Texture2D>,
    ) -> &TextureRegion {
        if !self.entries.contains_key(handle.raw) {
            self.add(resources, handle);
        }
        let Some(entry) = self.entries.get_mut(handle.raw) else {
            return &self.missing;
        };
        entry.last_frame = self.frame;
        &entry.region
    }

    #[cold]
    fn add(&mut self, resources: &ResourceManager, handle: Handle<Texture2D>) {
        let Some(texture) = resources.get(handle) else {
            return;
        };
        let mut entry = Entry {
            generation: resources.generation(handle),
            last_frame: self.frame,
            region: self.missing.clone(),
            allocation: None,
            standalone: None,
            framebuffer: None,
            error: None,
        };
        if let Err(error) = self.upload(texture, &mut entry) {
            entry.error = Some(error.in_file(resources.name_of(handle)));
        }
        self.droppable_bytes += entry.droppable_bytes();
        self.entries.insert(handle.raw, entry);
    }

    /// Gives the texture a place on the GPU, and notes that in `entry`.
    fn upload(&mut self, texture: &Texture2D, entry: &mut Entry) -> Result<()> {
        let size = texture.size();
        let limit = self.gl.max_texture_size();
        if size.min() < 1.0 || size.max() > f64::from(limit) {
            return Err(Error::new(format!(
                "the texture is {}x{}: this GPU takes from 1 to {limit} pixels a side",
                size.x, size.y
            )));
        }
        match texture.image() {
            Some(image) if Atlas::takes(image) => {
                let allocation = self.atlas.insert(image)?;
                entry.region = TextureRegion::in_atlas(image, &allocation);
                entry.allocation = Some(allocation);
            }
            Some(image) => {
                let standalone = upload_image(&self.gl, image)?;
                entry.region = TextureRegion::of_image(image, standalone.clone(), DVec2::zeros());
                entry.standalone = Some(standalone);
            }
            None => {
                let framebuffer = Framebuffer::new(&self.gl, [size.x as i32, size.y as i32])?;
                entry.region =
                    TextureRegion::new(framebuffer.texture.clone(), DVec2::zeros(), size);
                entry.standalone = Some(framebuffer.texture.clone());
                entry.framebuffer = Some(framebuffer);
            }
        }
        Ok(())
    }

    /// A GPU texture that holds this picture or render target and nothing else.
    pub fn standalone(
        &mut self,
        resources: &ResourceManager,
        handle: Handle<Texture2D>,
    ) -> Option<Rc<Texture>> {
        self.region(resources, handle);
        let entry = self.entries.get_mut(handle.raw)?;
        if entry.standalone.is_none() && entry.error.is_none() {
            match upload_image(&self.gl, resources.get(handle)?.image()?) {
                Ok(texture) => entry.standalone = Some(texture),
                Err(error) => entry.error = Some(error.in_file(resources.name_of(handle))),
            }
            self.droppable_bytes += entry.standalone_bytes();
        }
        entry.standalone.clone()
    }

    /// `None` unless the texture is a render target.
    pub fn framebuffer(
        &mut self,
        resources: &ResourceManager,
        handle: Handle<Texture2D>,
    ) -> Option<Rc<Framebuffer>> {
        self.region(resources, handle);
        self.entries.get(handle.raw)?.framebuffer.clone()
    }

    pub fn note_drawing_into(&mut self, target: Handle<Texture2D>) {
        self.changed_targets.insert(target);
    }

    /// A render target that `is_wanted`, with its size, if it has changed since this last gave it.
    pub fn take_changed_target(
        &mut self,
        is_wanted: impl Fn(Handle<Texture2D>) -> bool,
    ) -> Option<(Handle<Texture2D>, DVec2)> {
        let target = self
            .changed_targets
            .extract_if(|&target| is_wanted(target))
            .next()?;
        Some((target, self.entries.get(target.raw)?.region.size))
    }

    pub fn bytes_on_gpu(&self) -> usize {
        let standalone: usize = self.entries.values().map(Entry::standalone_bytes).sum();
        self.atlas.bytes() + standalone
    }

    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.entries
            .values()
            .filter_map(|entry| entry.error.as_ref())
    }
}

fn upload_image(gl: &Rc<Gl>, image: &Image) -> Result<Rc<Texture>> {
    let size = [image.width() as i32, image.height() as i32];
    let texture = Texture::new(gl, size, Format::Rgba)?;
    let pixels: Vec<[u8; 4]> = image.pixels().map(Color::premultiplied).collect();
    texture.upload(PixelRect::from_size(size), pixels.as_flattened());
    Ok(texture)
}
