//! Reading pixels back from the GPU.

use super::Frame;
use crate::base::{Color, Handle, Image, Rect, Texture2D};

impl Frame<'_> {
    /// What is drawn so far in `area`, which is in the target's own pixels. It is transparent
    /// beyond the target. This waits for the GPU.
    pub fn read_pixels(&mut self, area: Rect) -> Image {
        self.submit();
        let area = Rect {
            position: area.position.map(f64::floor),
            size: area.size.map(f64::floor),
        };
        let whole = Rect::from_size(self.pixel_size());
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
        match self.scope_of_target(texture) {
            Some(scope) => self.with_own_batch(scope, |frame| frame.read_pixels(area)),
            None => Image::new(0, 0, Color::TRANSPARENT).cropped(area),
        }
    }

    /// Reads whole pixels that all lie inside the target.
    fn read_inside(&self, area: Rect) -> Image {
        let bytes = self.device.read_pixels(&self.canvas.pass(), area);
        let (pixels, _) = bytes.as_chunks::<4>();
        let width = area.size.x as u32;
        let height = area.size.y as u32;
        let pixel_at = |x: u32, row: u32| pixels[row as usize * width as usize + x as usize];
        if !self.canvas.scope.target.is_window() {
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
