//! Premultiplied pixels being prepared for the sheet.

use std::ops::Range;

use crate::base::{Color, IVec2, Image, vec2};
use crate::map::{CellRange, Flip};

pub(crate) type Pixel = [u8; 4];
pub(crate) const TRANSPARENT: Pixel = [0; 4];

pub(crate) fn is_opaque([_, _, _, alpha]: Pixel) -> bool {
    alpha == 255
}

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub size: IVec2,
    pub pixels: Vec<Pixel>,
}

impl Picture {
    pub fn from_fn(size: IVec2, pixel: impl FnMut(IVec2) -> Pixel) -> Self {
        let whole = CellRange::new(0, 0, size.x, size.y);
        let pixels = whole.cells().map(pixel).collect();
        Self { size, pixels }
    }

    pub fn filled(size: IVec2, pixel: Pixel) -> Self {
        Self::from_fn(size, |_| pixel)
    }

    /// The `source` part of `image`, flipped, tinted and fitted to `size`.
    pub fn fitted(image: &Image, source: CellRange, flip: Flip, tint: Color, size: IVec2) -> Self {
        let corner = source.min;
        let source_size = source.size().sup(&vec2(1, 1));
        let flipped_size = if flip.diagonal {
            source_size.yx()
        } else {
            source_size
        };
        Self::resampled(flipped_size, size, |at| {
            let in_source = unflipped(at, flip, flipped_size);
            let x = corner.x.saturating_add(in_source.x);
            let y = corner.y.saturating_add(in_source.y);
            let color = image.get(x, y);
            let tinted = if tint == Color::WHITE {
                color
            } else {
                color * tint
            };
            tinted.premultiplied()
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

    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|&pixel| is_opaque(pixel))
    }

    /// Enlarging repeats pixels, which keeps their edges hard; shrinking averages, so nothing
    /// sparkles.
    fn resampled(from: IVec2, to: IVec2, pixel: impl Fn(IVec2) -> Pixel) -> Self {
        if from == to {
            return Self::from_fn(to, pixel);
        }
        let spans =
            |axis: usize| (0..to[axis]).map(move |index| source_span(index, from[axis], to[axis]));
        let column_spans: Vec<Range<i32>> = spans(0).collect();
        let row_spans: Vec<Range<i32>> = spans(1).collect();
        Self::from_fn(to, |at| {
            let columns = column_spans[at.x as usize].clone();
            let rows = row_spans[at.y as usize].clone();
            let count = (columns.len() * rows.len()) as u64;
            let mut sums = [0_u64; 4];
            for y in rows {
                for x in columns.clone() {
                    for (sum, value) in sums.iter_mut().zip(pixel(vec2(x, y))) {
                        *sum += u64::from(value);
                    }
                }
            }
            sums.map(|sum| ((sum + count / 2) / count) as u8)
        })
    }
}

/// Where a pixel of a flipped picture was before the flip.
#[inline]
fn unflipped(mut at: IVec2, flip: Flip, flipped_size: IVec2) -> IVec2 {
    if flip.horizontal {
        at.x = flipped_size.x - 1 - at.x;
    }
    if flip.vertical {
        at.y = flipped_size.y - 1 - at.y;
    }
    if flip.diagonal { at.yx() } else { at }
}

/// Which pixels of a line `from` long make up pixel `index` of a line `to` long.
#[inline]
fn source_span(index: i32, from: i32, to: i32) -> Range<i32> {
    if to >= from {
        let nearest = (2 * index + 1) * from / (2 * to);
        return nearest..nearest + 1;
    }
    let start = (index * from + to / 2) / to;
    let end = ((index + 1) * from + to / 2) / to;
    start..end
}
