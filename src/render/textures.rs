//! The GPU's copy of each texture asset, made on first use and dropped when the asset changes.

use std::rc::Rc;

use slotmap::SecondaryMap;

use super::atlas::{Atlas, AtlasAllocation};
use super::batch::Source;
use crate::base::{Color, DVec2, Error, Handle, Image, RawHandle, Rect, Texture2D};
use crate::platform::{Format, Framebuffer, Gl, PixelRect, Texture};
use crate::resource::ResourceManager;

/// The part of a GPU texture that holds a picture, and what else drawing it needs to know.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextureRegion {
    pub source: Source,
    /// The picture's top-left texel in `source`.
    pub corner: [f32; 2],
    pub size: DVec2,
    /// The box around the pixels that are not fully transparent.
    pub content: Rect,
    /// Every pixel of `content` is opaque.
    pub is_opaque: bool,
}

impl TextureRegion {
    /// A region of whose pixels nothing is known.
    pub fn new(source: Source, corner: [f32; 2], size: DVec2) -> Self {
        Self {
            source,
            corner,
            size,
            content: Rect::from_size(size),
            is_opaque: false,
        }
    }

    fn of_texture(texture: &Texture2D, source: Source, corner: [f32; 2]) -> Self {
        let mut region = Self::new(source, corner, texture.size());
        if let Some(image) = texture.image() {
            region.measure_content(image);
        }
        region
    }

    fn in_atlas(texture: &Texture2D, allocation: AtlasAllocation) -> Self {
        Self::of_texture(texture, Source::Page(allocation.page), allocation.corner)
    }

    /// All of the picture, in its own texels.
    #[inline]
    pub fn whole(&self) -> Rect {
        Rect::from_size(self.size)
    }

    /// Sets `content` and `is_opaque` from the picture's alpha.
    fn measure_content(&mut self, image: &Image) {
        let is_visible = |&[_, _, _, alpha]: &[u8; 4]| alpha > 0;
        let is_opaque = |&&[_, _, _, alpha]: &&[u8; 4]| alpha == 255;
        let mut left = u32::MAX;
        let mut top = u32::MAX;
        let mut right = 0_u32;
        let mut bottom = 0_u32;
        let mut opaque_count = 0;
        let (pixels, _) = image.bytes().as_chunks::<4>();
        for (y, row) in (0..).zip(pixels.chunks(image.width() as usize)) {
            if let Some(first) = row.iter().position(is_visible)
                && let Some(last) = row.iter().rposition(is_visible)
            {
                left = left.min(first as u32);
                top = top.min(y);
                right = right.max(last as u32 + 1);
                bottom = y + 1;
                opaque_count += row.iter().filter(is_opaque).count() as u64;
            }
        }
        let width = right.saturating_sub(left);
        let height = bottom.saturating_sub(top);
        self.content = Rect::new(left.into(), top.into(), width.into(), height.into());
        self.is_opaque = opaque_count == u64::from(width) * u64::from(height);
    }
}

struct Entry {
    generation: u64,
    region: TextureRegion,
    allocation: Option<AtlasAllocation>,
    /// For a picture too large for the atlas, or one that a material samples.
    standalone: Option<Texture>,
    target: Option<Framebuffer>,
    error: Option<Error>,
}

pub(super) struct Textures {
    gl: Rc<Gl>,
    pub atlas: Atlas,
    entries: SecondaryMap<RawHandle, Entry>,
    /// One white pixel, for shapes.
    pub white: TextureRegion,
    /// Stands in for a texture that was removed or is too large.
    missing: TextureRegion,
}

impl Textures {
    pub fn new(gl: &Rc<Gl>) -> Self {
        let mut atlas = Atlas::new(gl);
        let white_pixel = Texture2D::new(Image::new(1, 1, Color::WHITE));
        let white = insert_built_in(&mut atlas, &white_pixel);
        let missing = insert_built_in(&mut atlas, &Texture2D::checkered());
        Self {
            gl: gl.clone(),
            atlas,
            entries: SecondaryMap::new(),
            white,
            missing,
        }
    }

    /// Drops each copy for which `is_current` does not hold.
    pub fn retain(&mut self, is_current: impl Fn(Handle<Texture2D>, u64) -> bool) {
        self.entries.retain(|raw, entry| {
            if is_current(Handle::new(raw), entry.generation) {
                return true;
            }
            if let Some(allocation) = entry.allocation {
                self.atlas.remove(allocation);
            }
            false
        });
    }

    /// Where the texture is on the GPU. The first use uploads it.
    #[inline]
    pub fn region(
        &mut self,
        resources: &ResourceManager,
        handle: Handle<Texture2D>,
    ) -> &TextureRegion {
        if !self.entries.contains_key(handle.raw) {
            self.upload(resources, handle);
        }
        match self.entries.get(handle.raw) {
            Some(entry) => &entry.region,
            None => &self.missing,
        }
    }

    #[cold]
    fn upload(&mut self, resources: &ResourceManager, handle: Handle<Texture2D>) {
        let Some(texture) = resources.get(handle) else {
            return;
        };
        let size = texture.size();
        let limit = self.gl.max_texture_size();
        let mut entry = Entry {
            generation: resources.generation(handle),
            region: self.missing,
            allocation: None,
            standalone: None,
            target: None,
            error: None,
        };
        if size.min() < 1.0 || size.max() > f64::from(limit) {
            let cause = format!(
                "the texture is {}x{}: this GPU takes from 1 to {limit} pixels a side",
                size.x, size.y
            );
            entry.error = Some(Error::new(cause).in_file(resources.name_of(handle)));
        } else if let Some(image) = texture.image()
            && let Some(allocation) = self.atlas.insert(image)
        {
            entry.region = TextureRegion::in_atlas(texture, allocation);
            entry.allocation = Some(allocation);
        } else {
            entry.region = TextureRegion::of_texture(texture, Source::Standalone(handle), [0.0; 2]);
            if let Some(image) = texture.image() {
                entry.standalone = Some(upload_image(&self.gl, image));
            } else {
                entry.target = Some(Framebuffer::new(&self.gl, [size.x as i32, size.y as i32]));
            }
        }
        self.entries.insert(handle.raw, entry);
    }

    /// Makes sure that [`standalone`](Self::standalone) has this texture, even if it is in the
    /// atlas too.
    pub fn ensure_standalone(&mut self, resources: &ResourceManager, handle: Handle<Texture2D>) {
        self.region(resources, handle);
        let Some(entry) = self.entries.get_mut(handle.raw) else {
            return;
        };
        let Some(image) = resources.get(handle).and_then(Texture2D::image) else {
            return;
        };
        if entry.allocation.is_some() && entry.standalone.is_none() {
            entry.standalone = Some(upload_image(&self.gl, image));
        }
    }

    /// The GPU texture that holds this picture or render target and nothing else.
    pub fn standalone(&self, handle: Handle<Texture2D>) -> Option<&Texture> {
        let entry = self.entries.get(handle.raw)?;
        match &entry.target {
            Some(target) => Some(&target.texture),
            None => entry.standalone.as_ref(),
        }
    }

    pub fn target(&self, handle: Handle<Texture2D>) -> Option<&Framebuffer> {
        self.entries.get(handle.raw)?.target.as_ref()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.entries
            .values()
            .filter_map(|entry| entry.error.as_ref())
    }
}

fn insert_built_in(atlas: &mut Atlas, texture: &Texture2D) -> TextureRegion {
    let allocation = texture.image().and_then(|image| atlas.insert(image));
    let allocation = allocation.expect("a tiny picture fits an empty atlas");
    TextureRegion::in_atlas(texture, allocation)
}

fn upload_image(gl: &Rc<Gl>, image: &Image) -> Texture {
    let size = [image.width() as i32, image.height() as i32];
    let texture = Texture::new(gl, size, Format::Rgba);
    let pixels: Vec<[u8; 4]> = image.pixels().map(Color::premultiplied).collect();
    texture.upload(PixelRect::from_size(size), pixels.as_flattened());
    texture
}
