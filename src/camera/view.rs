use crate::base::{DVec2, Rect};

/// A camera worked out for one frame: `framebuffer = world * scale - origin`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub scale: f64,
    /// Whole numbers.
    pub origin: DVec2,
    /// The part of the framebuffer that is drawn to.
    pub viewport: Rect,
}

impl View {
    /// All of a framebuffer of `size`, from the origin.
    pub fn plain(size: DVec2, scale: f64) -> Self {
        Self {
            scale,
            origin: DVec2::zeros(),
            viewport: Rect::from_size(size),
        }
    }

    #[inline]
    pub fn to_framebuffer(self, world: DVec2) -> DVec2 {
        world * self.scale - self.origin
    }

    pub fn to_world(self, framebuffer: DVec2) -> DVec2 {
        (framebuffer + self.origin) / self.scale
    }

    pub fn visible(self) -> Rect {
        Rect {
            position: self.to_world(self.viewport.position),
            size: self.viewport.size / self.scale,
        }
    }
}
