//! Packs small pictures into shared pages, so that sprites of many textures share a draw call.

use std::rc::Rc;

use etagere::{AllocId, AtlasAllocator, size2};

use crate::base::{Color, Image};
use crate::platform::{Format, Gl, Texture};

const PAGE_SIDE: i32 = 2048;
/// A picture with a longer side, or more pixels, gets a texture of its own.
const MAX_SIDE: u32 = 1024;
const MAX_PIXELS: u32 = 512 * 512;

/// Where a picture lies in the atlas. A copy of its edge surrounds it, for filtering to read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub page: u32,
    pub corner: [f32; 2],
    id: AllocId,
}

pub(super) struct Atlas {
    gl: Rc<Gl>,
    pages: Vec<(Texture, AtlasAllocator)>,
}

impl Atlas {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            pages: Vec::new(),
        }
    }

    /// `None` if the picture is too large to share a page.
    pub fn insert(&mut self, image: &Image) -> Option<Spot> {
        if image.width().max(image.height()) > MAX_SIDE
            || image.width() * image.height() > MAX_PIXELS
        {
            return None;
        }
        let (width, height) = (image.width() as i32, image.height() as i32);
        let padded = size2(width + 2, height + 2);
        let found = self
            .pages
            .iter_mut()
            .enumerate()
            .find_map(|(page, (_, allocator))| Some((page, allocator.allocate(padded)?)));
        let (page, place) = found.or_else(|| {
            let side = PAGE_SIDE.min(self.gl.max_texture_size() as i32);
            let mut allocator = AtlasAllocator::new(size2(side, side));
            let place = allocator.allocate(padded)?;
            self.pages.push((
                Texture::new(&self.gl, [side, side], Format::Rgba),
                allocator,
            ));
            Some((self.pages.len() - 1, place))
        })?;
        let pixel = |x: i32, y: i32| image.get(x.min(width - 1).max(0), y.min(height - 1).max(0));
        let pixels: Vec<[u8; 4]> = (-1..=height)
            .flat_map(|y| (-1..=width).map(move |x| pixel(x, y)))
            .map(Color::premultiplied)
            .collect();
        let corner = place.rectangle.min;
        self.pages[page].0.upload(
            [corner.x, corner.y, padded.width, padded.height],
            pixels.as_flattened(),
        );
        Some(Spot {
            page: page as u32,
            corner: [corner.x as f32 + 1.0, corner.y as f32 + 1.0],
            id: place.id,
        })
    }

    pub fn remove(&mut self, spot: Spot) {
        self.pages[spot.page as usize].1.deallocate(spot.id);
    }

    pub fn page(&self, page: u32) -> &Texture {
        &self.pages[page as usize].0
    }

    pub fn used_pixels(&self) -> usize {
        self.pages
            .iter()
            .map(|(_, allocator)| allocator.allocated_space() as usize)
            .sum()
    }
}
