use crate::base::{DVec2, Rect};

/// How a [`Camera2D`](super::Camera2D)'s view follows the size of the window. The zoom applies on
/// top of it. What is drawn [`with_screen`](crate::Frame::with_screen) is scaled too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Scaling {
    /// A larger window shows more of the world.
    #[default]
    None,
    /// This much of the world just fits. A window of another shape shows more, on two sides.
    Fit(DVec2),
    /// This much of the world, enlarged by the greatest whole number that fits, with bars around
    /// it.
    PixelPerfect(DVec2),
}

/// How large the world is drawn, and where.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Framebuffer pixels to a world pixel.
    pub scale: f64,
    /// The part of the framebuffer in use.
    pub viewport: Rect,
}

impl Scaling {
    /// The layout at zoom 1, in a framebuffer that has `pixel_ratio` pixels to one of the window's.
    pub(super) fn layout(self, framebuffer: DVec2, pixel_ratio: f64) -> Layout {
        let whole = Rect::from_size(framebuffer);
        let scale_to_fit = |size: DVec2| framebuffer.component_div(&size).min();
        match self {
            Self::None => Layout {
                scale: pixel_ratio,
                viewport: whole,
            },
            Self::Fit(size) => Layout {
                scale: scale_to_fit(size),
                viewport: whole,
            },
            Self::PixelPerfect(resolution) => {
                let scale = scale_to_fit(resolution).floor().max(1.0);
                let size = resolution * scale;
                let position = ((framebuffer - size) / 2.0).map(f64::floor);
                let viewport = Rect { position, size };
                Layout { scale, viewport }
            }
        }
    }
}
