use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::RotatedRect;
use crate::base::{DVec2, Image, Rect, ceil_to_i32, floor_to_i32, round_half_up, vec2};

const WORD: usize = u64::BITS as usize;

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
    width: u32,
    height: u32,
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
        let (width, height) = (width.min(Image::MAX_SIDE), height.min(Image::MAX_SIDE));
        let mut words = vec![0; (width as usize).div_ceil(WORD) * height as usize];
        for y in 0..height {
            for x in (0..width).filter(|&x| is_set(x, y)) {
                words[x as usize / WORD * height as usize + y as usize] |= 1 << (x as usize % WORD);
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
        (x as u32) < self.width
            && (y as u32) < self.height
            && self.column(x as usize / WORD)[y as usize] >> (x as usize % WORD) & 1 == 1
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
        let margin = (Rect::around(&turned.corners()).size - self.size())
            .map(|extra| ceil_to_i32(extra / 2.0 - 1e-9));
        let size = self.size() + margin.cast::<f64>() * 2.0;
        Self::from_fn(size.x as u32, size.y as u32, |x, y| {
            angle.is_finite()
                && self.sample(turned.to_local(pixel_center(x, y) - size / 2.0) + self.size() / 2.0)
        })
    }

    /// The top-left corner, in the world, of the first pixel in reading order that both masks set.
    pub fn find_overlap(
        &self,
        position: DVec2,
        other: &Mask,
        other_position: DVec2,
    ) -> Option<DVec2> {
        let mut first: Option<(usize, usize)> = None;
        self.for_each_shared_column(position, other, other_position, |column| {
            // The first pass has no exit, so that it vectorises: most tests find nothing.
            if column.shared().fold(0, |any, word| any | word) != 0
                && let Some((row, word)) = column.shared().enumerate().find(|&(_, word)| word != 0)
            {
                let found = (
                    column.top + row,
                    column.left + word.trailing_zeros() as usize,
                );
                first = Some(first.map_or(found, |first| first.min(found)));
            }
        });
        first.map(|(y, x)| position.map(round_half_up) + vec2(x as f64, y as f64))
    }

    /// How many pixels both masks set.
    pub fn overlap_area(&self, position: DVec2, other: &Mask, other_position: DVec2) -> u32 {
        let mut area = 0;
        self.for_each_shared_column(position, other, other_position, |column| {
            area += column.shared().map(u64::count_ones).sum::<u32>();
        });
        area
    }

    /// The stretches of set pixels in row `y`, within `span`.
    pub(super) fn runs(&self, y: i32, span: Range<i32>) -> impl Iterator<Item = Range<i32>> {
        let (mut x, end) = (span.start.max(0), span.end.min(self.width as i32));
        std::iter::from_fn(move || {
            let start = (x..end).find(|&x| self.get(x, y))?;
            x = (start..end).find(|&x| !self.get(x, y)).unwrap_or(end);
            Some(start..x)
        })
    }

    fn sample(&self, point: DVec2) -> bool {
        self.get(floor_to_i32(point.x), floor_to_i32(point.y))
    }

    fn column(&self, index: usize) -> &[u64] {
        &self.words[index * self.height as usize..][..self.height as usize]
    }

    /// Pairs each of our columns with the one or two of `other` that lie over it.
    #[inline]
    fn for_each_shared_column(
        &self,
        position: DVec2,
        other: &Mask,
        other_position: DVec2,
        mut visit: impl FnMut(SharedColumn<'_>),
    ) {
        let offset = other_position.map(round_half_up) - position.map(round_half_up);
        if !super::is_colliding_aabb(
            Rect::from_size(self.size()),
            Rect {
                position: offset,
                size: other.size(),
            },
        ) {
            return;
        }
        let (dx, dy) = (offset.x as i32, offset.y as i32);
        let (top, bottom) = (
            dy.max(0),
            (dy + other.height as i32).min(self.height as i32),
        );
        let (left, right) = (
            dx.max(0) as usize,
            (dx + other.width as i32).min(self.width as i32) as usize,
        );
        let their_rows = (top - dy) as usize..(bottom - dy) as usize;
        let their_columns = 0..(other.width as usize).div_ceil(WORD) as i32;
        for index in left / WORD..right.div_ceil(WORD) {
            let start = (index * WORD) as i32 - dx;
            let (first, shift) = (
                start.div_euclid(WORD as i32),
                start.rem_euclid(WORD as i32) as u32,
            );
            let ours = &self.column(index)[top as usize..bottom as usize];
            for (theirs, shift_right, shift_left) in
                [(first, shift, 0), (first + 1, 0, u64::BITS - shift)]
            {
                if their_columns.contains(&theirs) && shift_left < u64::BITS {
                    let theirs = &other.column(theirs as usize)[their_rows.clone()];
                    visit(SharedColumn {
                        left: index * WORD,
                        top: top as usize,
                        ours,
                        theirs,
                        shift_right,
                        shift_left,
                    });
                }
            }
        }
    }
}

struct SharedColumn<'a> {
    left: usize,
    top: usize,
    ours: &'a [u64],
    theirs: &'a [u64],
    shift_right: u32,
    shift_left: u32,
}

impl SharedColumn<'_> {
    #[inline]
    fn shared(&self) -> impl Iterator<Item = u64> {
        self.ours
            .iter()
            .zip(self.theirs)
            .map(|(ours, theirs)| ours & (theirs >> self.shift_right << self.shift_left))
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
            top_left.rotated(std::f64::consts::FRAC_PI_2),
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
