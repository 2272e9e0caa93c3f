//! Packs small pictures into shared pages, so that sprites of many textures share a draw call.

use std::rc::Rc;

use etagere::{AllocId, Allocation, AtlasAllocator, Size, size2};

use crate::base::Image;
use crate::platform::{Format, Gl, PixelRect, Texture};

const PAGE_SIDE: i32 = 2048;
/// A picture with a longer side, or more pixels, gets a texture of its own.
const MAX_SIDE: u32 = 1024;
const MAX_PIXELS: u32 = 512 * 512;
/// A copy of each picture's edge surrounds it, this thick, for filtering to read.
const PADDING: i32 = 1;

/// Where a picture lies in the atlas.
#[derive(Clone, Copy, Debug)]
pub(super) struct AtlasAllocation {
    pub page: u32,
    /// The picture's top-left texel, inside the padding.
    pub corner: [f32; 2],
    id: AllocId,
}

struct Page {
    texture: Texture,
    allocator: AtlasAllocator,
}

pub(super) struct Atlas {
    gl: Rc<Gl>,
    pages: Vec<Page>,
}

impl Atlas {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            pages: Vec::new(),
        }
    }

    /// `None` if the picture is too large to share a page.
    pub fn insert(&mut self, image: &Image) -> Option<AtlasAllocation> {
        let longest_side = image.width().max(image.height());
        if longest_side > MAX_SIDE || image.width() * image.height() > MAX_PIXELS {
            return None;
        }
        let width = image.width() as i32 + 2 * PADDING;
        let height = image.height() as i32 + 2 * PADDING;
        let (page, allocation) = self.allocate(size2(width, height))?;
        let corner = allocation.rectangle.min;
        let area = PixelRect::new(corner.x, corner.y, width, height);
        let pixels = padded_pixels(image);
        self.pages[page].texture.upload(area, pixels.as_flattened());
        Some(AtlasAllocation {
            page: page as u32,
            corner: [(corner.x + PADDING) as f32, (corner.y + PADDING) as f32],
            id: allocation.id,
        })
    }

    /// Finds room on the first page that has any, or else on a new one. Gives the page's index too.
    fn allocate(&mut self, size: Size) -> Option<(usize, Allocation)> {
        for (index, page) in self.pages.iter_mut().enumerate() {
            if let Some(allocation) = page.allocator.allocate(size) {
                return Some((index, allocation));
            }
        }
        let side = PAGE_SIDE.min(self.gl.max_texture_size() as i32);
        let mut allocator = AtlasAllocator::new(size2(side, side));
        let allocation = allocator.allocate(size)?;
        let texture = Texture::new(&self.gl, [side, side], Format::Rgba);
        self.pages.push(Page { texture, allocator });
        Some((self.pages.len() - 1, allocation))
    }

    pub fn remove(&mut self, allocation: AtlasAllocation) {
        let page = &mut self.pages[allocation.page as usize];
        page.allocator.deallocate(allocation.id);
    }

    pub fn page(&self, page: u32) -> &Texture {
        &self.pages[page as usize].texture
    }

    pub fn used_pixels(&self) -> usize {
        self.pages
            .iter()
            .map(|page| page.allocator.allocated_space() as usize)
            .sum()
    }
}

/// The picture's premultiplied pixels, with its edge repeated all round.
fn padded_pixels(image: &Image) -> Vec<[u8; 4]> {
    let width = image.width() as i32;
    let height = image.height() as i32;
    let mut pixels = Vec::with_capacity(((width + 2 * PADDING) * (height + 2 * PADDING)) as usize);
    for y in -PADDING..height + PADDING {
        let row = y.min(height - 1).max(0);
        for x in -PADDING..width + PADDING {
            let column = x.min(width - 1).max(0);
            pixels.push(image.get(column, row).premultiplied());
        }
    }
    pixels
}
