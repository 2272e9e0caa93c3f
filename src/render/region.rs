//! Where a picture lies on the GPU.

use std::rc::Rc;

use super::atlas::AtlasAllocation;
use crate::base::{DVec2, Image, Rect, vec2};
use crate::platform::Texture;

/// The part of a GPU texture that holds a picture, and what else drawing it needs to know.
#[derive(Clone)]
pub(super) struct TextureRegion {
    pub texture: Rc<Texture>,
    /// The picture's top-left texel in `texture`.
    pub corner: DVec2,
    pub size: DVec2,
    /// Its left, top, right and bottom there.
    pub bounds: [u16; 4],
    /// The box around the pixels that are not fully transparent.
    pub content: Rect,
    /// Every pixel of `content` is opaque.
    pub is_opaque: bool,
}

impl TextureRegion {
    /// A region of whose pixels nothing is known.
    pub fn new(texture: Rc<Texture>, corner: DVec2, size: DVec2) -> Self {
        let edges = [corner.x, corner.y, corner.x + size.x, corner.y + size.y];
        Self {
            texture,
            corner,
            size,
            bounds: edges.map(|edge| edge as u16),
            content: Rect::from_size(size),
            is_opaque: false,
        }
    }

    pub fn of_image(image: &Image, texture: Rc<Texture>, corner: DVec2) -> Self {
        let size = vec2(image.width(), image.height()).cast();
        let mut region = Self::new(texture, corner, size);
        region.measure_content(image);
        region
    }

    pub fn in_atlas(image: &Image, allocation: &AtlasAllocation) -> Self {
        Self::of_image(image, allocation.page.clone(), allocation.corner)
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
