//! Premultiplied pixels being prepared for the sheet.

use std::ops::Range;

use crate::base::{Color, IVec2, Image, Rect, vec2};
use crate::map::{CellRange, Flip};

pub(super) type Pixel = [u8; 4];

#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub size: IVec2,
    pub pixels: Vec<Pixel>,
}

impl Picture {
    pub fn from_fn(size: IVec2, pixel: impl FnMut(IVec2) -> Pixel) -> Self {
        Self {
            size,
            pixels: CellRange {
                min: IVec2::zeros(),
                max: size,
            }
            .cells()
            .map(pixel)
            .collect(),
        }
    }

    /// The `source` part of `image`, flipped, tinted and fitted to `size`.
    pub fn fitted(image: &Image, source: Rect, flip: Flip, tint: Color, size: IVec2) -> Self {
        let (corner, own) = (
            source.position.map(|edge| edge as i32),
            source
                .size
                .map(|side| (side as i32).clamp(1, Image::MAX_SIDE as i32)),
        );
        let shown = if flip.diagonal { own.yx() } else { own };
        Self::resampled(shown, size, |at| {
            let at = vec2(
                if flip.horizontal {
                    shown.x - 1 - at.x
                } else {
                    at.x
                },
                if flip.vertical {
                    shown.y - 1 - at.y
                } else {
                    at.y
                },
            );
            let at = if flip.diagonal { at.yx() } else { at };
            (image.get(corner.x.saturating_add(at.x), corner.y.saturating_add(at.y)) * tint)
                .premultiplied()
        })
    }

    #[must_use]
    pub fn resized(self, size: IVec2) -> Self {
        if size == self.size {
            self
        } else {
            Self::resampled(self.size, size, |at| self.get(at))
        }
    }

    pub fn get(&self, at: IVec2) -> Pixel {
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }

    /// Enlarging repeats pixels, which keeps their edges hard; shrinking averages, so nothing sparkles.
    fn resampled(from: IVec2, to: IVec2, pixel: impl Fn(IVec2) -> Pixel) -> Self {
        let span = |axis: usize, index: i32| -> Range<i32> {
            let (from, to) = (from[axis], to[axis]);
            let nearest = (2 * index + 1) * from / (2 * to);
            if to >= from {
                nearest..nearest + 1
            } else {
                (index * from + to / 2) / to..((index + 1) * from + to / 2) / to
            }
        };
        Self::from_fn(to, |at| {
            let (xs, ys) = (span(0, at.x), span(1, at.y));
            let (count, mut sum) = ((xs.len() * ys.len()) as u64, [0_u64; 4]);
            for at in (CellRange {
                min: vec2(xs.start, ys.start),
                max: vec2(xs.end, ys.end),
            })
            .cells()
            {
                sum.iter_mut()
                    .zip(pixel(at))
                    .for_each(|(sum, value)| *sum += u64::from(value));
            }
            sum.map(|sum| ((sum + count / 2) / count) as u8)
        })
    }
}
