//! The GPU's copy of each texture asset, made on first use and dropped when the asset changes.

use std::rc::Rc;

use slotmap::SecondaryMap;

use super::atlas::{Atlas, Spot};
use super::batch::Source;
use crate::base::{Color, DVec2, Error, Handle, Image, RawHandle, Rect, Texture2D};
use crate::platform::{Format, Framebuffer, Gl, Texture};
use crate::resource::ResourceManager;

/// What drawing a sprite needs to know of its texture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub source: Source,
    /// The picture's top-left texel in `source`.
    pub corner: [f32; 2],
    pub size: DVec2,
    /// The box around the pixels that are not fully transparent.
    pub content: Rect,
    /// Every pixel of `content` is opaque.
    pub is_opaque: bool,
}

struct Entry {
    generation: u64,
    placed: Placed,
    spot: Option<Spot>,
    /// For a picture too large for the atlas, or one that a material samples.
    alone: Option<Texture>,
    target: Option<Framebuffer>,
    error: Option<Error>,
}

pub(super) struct Textures {
    gl: Rc<Gl>,
    pub atlas: Atlas,
    entries: SecondaryMap<RawHandle, Entry>,
    /// One white pixel, for shapes.
    pub white: Placed,
    /// Stands in for a texture that was removed or is too large.
    missing: Placed,
}

impl Textures {
    pub fn new(gl: &Rc<Gl>) -> Self {
        let mut atlas = Atlas::new(gl);
        let [white, missing] = [
            Texture2D::new(Image::new(1, 1, Color::WHITE)),
            Texture2D::checkered(),
        ]
        .map(|texture| {
            let spot = texture
                .image()
                .and_then(|image| atlas.insert(image))
                .expect("a tiny picture fits an empty atlas");
            describe(&texture, Source::Page(spot.page), spot.corner)
        });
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
            let keep = is_current(Handle::new(raw), entry.generation);
            entry
                .spot
                .filter(|_| !keep)
                .into_iter()
                .for_each(|spot| self.atlas.remove(spot));
            keep
        });
    }

    #[inline]
    pub fn place(&mut self, resources: &ResourceManager, handle: Handle<Texture2D>) -> &Placed {
        if !self.entries.contains_key(handle.raw) {
            self.upload(resources, handle);
        }
        self.entries
            .get(handle.raw)
            .map_or(&self.missing, |entry| &entry.placed)
    }

    #[cold]
    fn upload(&mut self, resources: &ResourceManager, handle: Handle<Texture2D>) {
        let Some(texture) = resources.get(handle) else {
            return;
        };
        let (size, limit) = (texture.size(), self.gl.max_texture_size());
        let mut entry = Entry {
            generation: resources.generation(handle),
            placed: self.missing,
            spot: None,
            alone: None,
            target: None,
            error: None,
        };
        if size.min() < 1.0 || size.max() > f64::from(limit) {
            let cause = format!(
                "the texture is {}x{}: this GPU takes from 1 to {limit} pixels a side",
                size.x, size.y
            );
            entry.error = Some(Error::new(cause).in_file(resources.name_of(handle)));
        } else if let Some(spot) = texture.image().and_then(|image| self.atlas.insert(image)) {
            (entry.placed, entry.spot) = (
                describe(texture, Source::Page(spot.page), spot.corner),
                Some(spot),
            );
        } else {
            entry.placed = describe(texture, Source::Alone(handle), [0.0; 2]);
            match texture.image() {
                Some(image) => entry.alone = Some(upload_alone(&self.gl, image)),
                None => {
                    entry.target = Some(Framebuffer::new(&self.gl, [size.x as i32, size.y as i32]))
                }
            }
        }
        self.entries.insert(handle.raw, entry);
    }

    /// Makes sure that [`alone`](Self::alone) has this texture, even if it is in the atlas too.
    pub fn place_alone(&mut self, resources: &ResourceManager, handle: Handle<Texture2D>) {
        self.place(resources, handle);
        if let (Some(entry), Some(image)) = (
            self.entries.get_mut(handle.raw),
            resources.get(handle).and_then(Texture2D::image),
        ) && entry.spot.is_some()
        {
            entry
                .alone
                .get_or_insert_with(|| upload_alone(&self.gl, image));
        }
    }

    pub fn alone(&self, handle: Handle<Texture2D>) -> Option<&Texture> {
        self.entries
            .get(handle.raw)?
            .alone
            .as_ref()
            .or_else(|| Some(&self.target(handle)?.texture))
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

pub(super) fn upload_alone(gl: &Rc<Gl>, image: &Image) -> Texture {
    let (width, height) = (image.width() as i32, image.height() as i32);
    let texture = Texture::new(gl, [width, height], Format::Rgba);
    texture.upload(
        [0, 0, width, height],
        image
            .pixels()
            .map(Color::premultiplied)
            .collect::<Vec<_>>()
            .as_flattened(),
    );
    texture
}

fn describe(texture: &Texture2D, source: Source, corner: [f32; 2]) -> Placed {
    let size = texture.size();
    let mut placed = Placed {
        source,
        corner,
        size,
        content: Rect::from_size(size),
        is_opaque: false,
    };
    let Some(image) = texture.image() else {
        return placed;
    };
    let (mut min, mut max, mut opaque) = ([u32::MAX; 2], [0; 2], 0_u64);
    for (y, row) in (0..).zip(
        image
            .bytes()
            .as_chunks::<4>()
            .0
            .chunks(image.width() as usize),
    ) {
        let is_seen = |pixel: &[u8; 4]| pixel[3] > 0;
        if let (Some(first), Some(last)) =
            (row.iter().position(is_seen), row.iter().rposition(is_seen))
        {
            (min, max) = (
                [min[0].min(first as u32), min[1].min(y)],
                [max[0].max(last as u32 + 1), y + 1],
            );
            opaque += row.iter().filter(|pixel| pixel[3] == 255).count() as u64;
        }
    }
    let [width, height] = [0, 1].map(|axis| max[axis].saturating_sub(min[axis]));
    placed.content = Rect::new(min[0].into(), min[1].into(), width.into(), height.into());
    placed.is_opaque = opaque == u64::from(width) * u64::from(height);
    placed
}
