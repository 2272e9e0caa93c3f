//! Packs small pictures into shared pages, so that sprites of many textures share a draw call.

use std::rc::Rc;

use etagere::{AllocId, Allocation, AtlasAllocator, Size, size2};

use crate::base::{DVec2, Image, Result, vec2};
use crate::platform::{BYTES_A_TEXEL, Format, Gl, PixelRect, Texture};

/// The least that WebGL 2 promises for a texture.
const PAGE_SIDE: i32 = 2048;
/// A page's texture starts this high, and doubles as it fills.
const FIRST_HEIGHT: i32 = 64;
/// A picture with a longer side, or more pixels, gets a texture of its own.
const MAX_SIDE: u32 = 1024;
const MAX_PIXELS: u32 = 512 * 512;
/// A copy of each picture's edge surrounds it, this thick, for filtering to read.
const PADDING: i32 = 1;

/// Where a picture lies in the atlas.
#[derive(Clone)]
pub(super) struct AtlasAllocation {
    pub page: Rc<Texture>,
    /// The picture's top-left texel, inside the padding.
    pub corner: DVec2,
    pub bytes: usize,
    id: AllocId,
}

struct Page {
    texture: Rc<Texture>,
    allocator: AtlasAllocator,
}

impl Page {
    /// Makes the texture reach down to this row.
    fn cover(&self, bottom: i32) -> Result<()> {
        let [width, height] = self.texture.size();
        if bottom <= height {
            return Ok(());
        }
        let new_height = (bottom as u32).next_power_of_two() as i32;
        self.texture.grow([width, new_height])
    }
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

    /// Whether the picture is small enough to share a page.
    pub fn takes(image: &Image) -> bool {
        image.width().max(image.height()) <= MAX_SIDE
            && image.width() * image.height() <= MAX_PIXELS
    }

    /// Adds a picture that it [`takes`](Self::takes).
    pub fn insert(&mut self, image: &Image) -> Result<AtlasAllocation> {
        let width = image.width() as i32 + 2 * PADDING;
        let height = image.height() as i32 + 2 * PADDING;
        let (index, allocation) = self.allocate(size2(width, height))?;
        let page = &mut self.pages[index];
        let corner = allocation.rectangle.min;
        if let Err(error) = page.cover(corner.y + height) {
            page.allocator.deallocate(allocation.id);
            return Err(error);
        }
        let area = PixelRect::new(corner.x, corner.y, width, height);
        page.texture
            .upload(area, padded_pixels(image).as_flattened());
        Ok(AtlasAllocation {
            page: page.texture.clone(),
            corner: vec2(corner.x + PADDING, corner.y + PADDING).cast(),
            bytes: (width * height) as usize * BYTES_A_TEXEL,
            id: allocation.id,
        })
    }

    /// Finds room on the first page that has any, or else on a new one. Gives the page's index too.
    fn allocate(&mut self, size: Size) -> Result<(usize, Allocation)> {
        for (index, page) in self.pages.iter_mut().enumerate() {
            if let Some(allocation) = page.allocator.allocate(size) {
                return Ok((index, allocation));
            }
        }
        let texture = Texture::new(&self.gl, [PAGE_SIDE, FIRST_HEIGHT], Format::Rgba)?;
        let mut allocator = AtlasAllocator::new(size2(PAGE_SIDE, PAGE_SIDE));
        let allocation = allocator
            .allocate(size)
            .expect("a small picture fits an empty page");
        self.pages.push(Page { texture, allocator });
        Ok((self.pages.len() - 1, allocation))
    }

    /// Frees a picture's room, and its page if that is then empty.
    pub fn remove(&mut self, allocation: &AtlasAllocation) {
        self.pages.retain_mut(|page| {
            if Rc::ptr_eq(&page.texture, &allocation.page) {
                page.allocator.deallocate(allocation.id);
            }
            !page.allocator.is_empty()
        });
    }

    pub fn used_pixels(&self) -> usize {
        self.pages
            .iter()
            .map(|page| page.allocator.allocated_space() as usize)
            .sum()
    }

    pub fn bytes(&self) -> usize {
        self.pages.iter().map(|page| page.texture.bytes()).sum()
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
