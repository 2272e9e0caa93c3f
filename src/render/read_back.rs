//! Reading pixels back from the GPU.

use super::Frame;
use super::scope::Target;
use crate::base::{Color, Handle, Image, Rect, Texture2D};

impl Frame<'_> {
    /// What is drawn so far in `area`, which is in the target's own pixels. It is transparent
    /// beyond the target. This waits for the GPU.
    pub fn read_pixels(&mut self, area: Rect) -> Image {
        self.flush();
        self.bind_target();
        let area = Rect {
            position: area.position.map(f64::floor),
            size: area.size.map(f64::floor),
        };
        let whole = Rect::from_size(self.scope.size);
        let inside = area.intersection(whole).unwrap_or_default();
        let image = self.read_inside(inside);
        if inside == area {
            image
        } else {
            image.cropped(area.shifted(-inside.position))
        }
    }

    /// The same for a texture or a render target.
    pub fn read_texture(&mut self, texture: Handle<Texture2D>, area: Rect) -> Image {
        if let Some(image) = self.resources.get(texture).and_then(Texture2D::image) {
            return image.cropped(area);
        }
        let mut read = Image::new(0, 0, Color::TRANSPARENT).cropped(area);
        self.with_target(texture, |frame| read = frame.read_pixels(area));
        read
    }

    /// Reads whole pixels that all lie inside the bound target.
    fn read_inside(&self, area: Rect) -> Image {
        let bytes = self.renderer.gl.read_pixels(self.to_gl(area));
        let (pixels, _) = bytes.as_chunks::<4>();
        let width = area.size.x as u32;
        let height = area.size.y as u32;
        let pixel_at = |x: u32, row: u32| pixels[row as usize * width as usize + x as usize];
        if self.scope.target != Target::Window {
            return Image::from_fn(width, height, |x, y| {
                Color::from_premultiplied(pixel_at(x, y))
            });
        }
        // A window is opaque, and its first row is at the bottom.
        Image::from_fn(width, height, |x, y| {
            let color = Color::from(pixel_at(x, height - 1 - y));
            Color { a: 255, ..color }
        })
    }
}
