use super::{Color, DVec2, Image, vec2};

/// A picture that sprites and blocks are drawn from, or a render target.
///
/// It holds no GL object: the renderer uploads it on first use and again after each reload.
#[derive(Clone, Debug)]
pub struct Texture2D {
    width: u32,
    height: u32,
    image: Option<Image>,
}

impl Texture2D {
    /// A texture that shows `image`.
    pub fn new(image: Image) -> Self {
        Self {
            width: image.width(),
            height: image.height(),
            image: Some(image),
        }
    }

    /// A texture that can be drawn into. It starts transparent and keeps its picture between
    /// frames.
    pub fn target(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            image: None,
        }
    }

    /// The magenta and black checks that stand in for a missing picture.
    pub(crate) fn checkered() -> Self {
        const SIDE: u32 = 16;
        const CHECK_SIDE: u32 = 4;
        let color = |x: u32, y: u32| {
            if (x / CHECK_SIDE + y / CHECK_SIDE).is_multiple_of(2) {
                Color::rgb(255, 0, 255)
            } else {
                Color::BLACK
            }
        };
        Self::new(Image::from_fn(SIDE, SIDE, color))
    }

    /// Width and height in pixels.
    pub fn size(&self) -> DVec2 {
        vec2(f64::from(self.width), f64::from(self.height))
    }

    /// The pixels; `None` for a render target, whose pixels live on the GPU.
    pub fn image(&self) -> Option<&Image> {
        self.image.as_ref()
    }
}
