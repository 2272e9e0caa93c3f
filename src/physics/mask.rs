use std::fmt;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::RotatedRect;
use crate::base::{DVec2, Image, Rect, ceil_to_i32, floor_to_i32, round_half_up, vec2};

/// The pixels in one word, and so the width of a column.
pub(super) const WORD: usize = u64::BITS as usize;
/// Keeps the rounding error of a quarter turn from adding a pixel to a mask's bounds.
const TURN_ROUNDING: f64 = 1e-9;

/// One bit for each pixel of a sprite. Clones share their bits.
///
/// Positions are those of the top-left corner, and count to the nearest whole pixel.
///
/// ```
/// use tilestone::{physics::Mask, vec2};
///
/// let wedge = Mask::from_fn(8, 8, |x, y| x <= y);
/// assert_eq!(wedge.overlap_area(vec2(0.0, 0.0), &wedge, vec2(4.0, -4.0)), 0);
/// assert_eq!(wedge.find_overlap(vec2(0.0, 0.0), &wedge, vec2(4.0, 0.0)), Some(vec2(4.0, 4.0)));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    pub(super) width: u32,
    pub(super) height: u32,
    /// Columns 64 pixels wide, each from top to bottom, so that a test runs down plain slices.
    /// The leftmost pixel is the lowest bit.
    words: Arc<[u64]>,
}

impl Mask {
    /// The pixels of `image` whose alpha is at least `threshold`.
    pub fn from_image(image: &Image, threshold: u8) -> Self {
        Self::from_fn(image.width(), image.height(), |x, y| {
            image.get(x as i32, y as i32).a >= threshold
        })
    }

    /// The pixels for which `is_set` holds. A side is at most [`Image::MAX_SIDE`].
    pub fn from_fn(width: u32, height: u32, mut is_set: impl FnMut(u32, u32) -> bool) -> Self {
        let width = width.min(Image::MAX_SIDE);
        let height = height.min(Image::MAX_SIDE);
        let columns = (width as usize).div_ceil(WORD);
        let mut words = vec![0; columns * height as usize];
        for y in 0..height {
            for x in 0..width {
                if is_set(x, y) {
                    let column = x as usize / WORD;
                    let bit = x as usize % WORD;
                    words[column * height as usize + y as usize] |= 1 << bit;
                }
            }
        }
        Self {
            width,
            height,
            words: words.into(),
        }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> DVec2 {
        vec2(f64::from(self.width), f64::from(self.height))
    }

    /// Whether a pixel is set. None is, outside the mask.
    pub fn get(&self, x: i32, y: i32) -> bool {
        // A negative coordinate becomes a very large one, so one comparison tests both ends.
        if x as u32 >= self.width || y as u32 >= self.height {
            return false;
        }
        let word = self.column(x as usize / WORD)[y as usize];
        let bit = x as usize % WORD;
        (word >> bit) & 1 == 1
    }

    /// This mask with left and right swapped, as a mirrored sprite is drawn.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get((self.width - 1 - x) as i32, y as i32)
        })
    }

    /// This mask stretched to `size`, as its sprite is drawn at that size. Empty for a bad size.
    #[must_use]
    pub fn scaled(&self, size: DVec2) -> Self {
        let side = |length: f64| {
            if length.is_finite() {
                round_half_up(length) as u32
            } else {
                0
            }
        };
        let step = self.size().component_div(&size);
        Self::from_fn(side(size.x), side(size.y), |x, y| {
            self.sample(pixel_center(x, y).component_mul(&step))
        })
    }

    /// This mask turned clockwise around its centre, in bounds grown around that same centre:
    /// place it at `center - mask.size() / 2.0`. Empty for an angle that is not finite.
    #[must_use]
    pub fn rotated(&self, angle: f64) -> Self {
        let turned = RotatedRect::new(DVec2::zeros(), self.size(), angle);
        // Growing by whole pixels on both sides keeps the pixel grid where it was.
        let growth = Rect::around(&turned.corners()).size - self.size();
        let margin = growth.map(|extra| ceil_to_i32(extra / 2.0 - TURN_ROUNDING));
        let size = self.size() + margin.cast::<f64>() * 2.0;
        Self::from_fn(size.x as u32, size.y as u32, |x, y| {
            let from_center = pixel_center(x, y) - size / 2.0;
            let source = turned.to_local(from_center) + self.size() / 2.0;
            angle.is_finite() && self.sample(source)
        })
    }

    /// The stretches of set pixels in row `y`, within `span`.
    pub(super) fn runs(&self, y: i32, span: Range<i32>) -> impl Iterator<Item = Range<i32>> {
        let mut x = span.start.max(0);
        let end = span.end.min(self.width as i32);
        iter::from_fn(move || {
            let start = (x..end).find(|&x| self.get(x, y))?;
            x = (start..end).find(|&x| !self.get(x, y)).unwrap_or(end);
            Some(start..x)
        })
    }

    fn sample(&self, point: DVec2) -> bool {
        self.get(floor_to_i32(point.x), floor_to_i32(point.y))
    }

    #[inline]
    pub(super) fn column(&self, index: usize) -> &[u64] {
        let height = self.height as usize;
        &self.words[index * height..][..height]
    }
}

fn pixel_center(x: u32, y: u32) -> DVec2 {
    vec2(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

impl fmt::Debug for Mask {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Mask({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use super::*;
    use crate::base::Color;

    #[test]
    fn threshold_is_inclusive() {
        let image = Image::from_fn(3, 1, |x, _| Color::rgba(0, 0, 0, 127 + x as u8));
        assert_eq!(
            Mask::from_image(&image, 128),
            Mask::from_fn(3, 1, |x, _| x > 0)
        );
    }

    #[test]
    fn transforms_move_a_corner_pixel() {
        let top_left = Mask::from_fn(4, 2, |x, y| (x, y) == (0, 0));
        assert_eq!(
            top_left.mirrored(),
            Mask::from_fn(4, 2, |x, y| (x, y) == (3, 0))
        );
        assert_eq!(
            top_left.scaled(vec2(8.0, 6.0)),
            Mask::from_fn(8, 6, |x, y| x < 2 && y < 3)
        );
        assert_eq!(
            top_left.rotated(FRAC_PI_2),
            Mask::from_fn(2, 4, |x, y| (x, y) == (1, 0))
        );
        assert_eq!(top_left.rotated(0.0), top_left);
    }

    #[test]
    fn bad_transforms_give_empty_masks() {
        let full = Mask::from_fn(4, 4, |_, _| true);
        for mask in [
            full.scaled(vec2(-1.0, 4.0)),
            full.scaled(vec2(f64::INFINITY, 4.0)),
            full.rotated(f64::NAN),
        ] {
            assert_eq!(mask.overlap_area(vec2(0.0, 0.0), &full, vec2(0.0, 0.0)), 0);
        }
    }
}
