//! The broad phase's index: boxes rounded to 16 bits, sorted by their left edge within each strip.
//!
//! Rounding keeps order. So boxes that overlap still meet, and boxes that overlap once rounded do
//! so for certain: only those that just touch need a look at their real bounds.

use std::ops::Range;

use smallvec::SmallVec;
use wide::i16x8;

use crate::Rect;

/// Candidates compared at once.
pub(super) const LANES: usize = 8;
/// A strip's height, in mean box heights: lower repeats boxes, higher compares more of them.
const STRIP_HEIGHT: f64 = 6.0;
/// How many boxes are looked at to choose the rounding and the strips.
const SAMPLES: usize = 256;
/// The highest rounded coordinate, counted from 0. The one above it is for [`END`].
const LAST_STEP: f64 = 65_534.0;
/// Follows each strip's boxes, and ends every sweep.
const END: Bounds = [i16::MAX, i16::MAX, i16::MIN, i16::MIN];

/// Left, top, right and bottom.
pub(super) type Bounds = [i16; 4];
type Entry = (Bounds, u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Strips {
    origin: [f64; 2],
    steps_a_pixel: [f64; 2],
    /// A strip is `1 << height_bits` steps high.
    height_bits: u32,
    /// Where each strip starts in the columns, and where the last one ends.
    starts: Vec<usize>,
    /// The widest box of each strip.
    widest: Vec<u16>,
    /// A column for each edge.
    edges: [Vec<i16>; 4],
    bodies: Vec<u32>,
    scratch: [Vec<Entry>; 2],
}

/// One strip's boxes, followed by [`LANES`] ends.
pub(super) struct Strip<'a> {
    pub top: i16,
    pub bodies: &'a [u32],
    edges: [&'a [i16]; 4],
    widest: u16,
}

impl Strip<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.bodies.len() - LANES
    }

    #[inline]
    pub fn bounds(&self, index: usize) -> Bounds {
        [self.edges[0][index], self.edges[1][index], self.edges[2][index], self.edges[3][index]]
    }

    #[inline]
    pub fn lanes(&self, from: usize) -> [i16x8; 4] {
        let load = |edge: usize| i16x8::from_slice_unaligned(&self.edges[edge][from..from + LANES]);
        [load(0), load(1), load(2), load(3)]
    }

    /// No box before this one reaches as far right as `x`.
    pub fn first_reaching(&self, x: i16) -> usize {
        self.edges[0].partition_point(|&left| left < x.saturating_sub_unsigned(self.widest))
    }
}

/// A rounded coordinate, counted from 0.
#[inline]
fn step(coordinate: i16) -> usize {
    usize::from(coordinate.cast_unsigned() ^ 0x8000)
}

impl Strips {
    #[inline]
    pub fn round(&self, rect: Rect) -> Bounds {
        let round = |at: f64, axis: usize| {
            let steps = (at - self.origin[axis]) * self.steps_a_pixel[axis];
            (steps.clamp(0.0, LAST_STEP) as i32 - 0x8000) as i16
        };
        [round(rect.left(), 0), round(rect.top(), 1), round(rect.right(), 0), round(rect.bottom(), 1)]
    }

    /// The strips that a box reaches into.
    #[inline]
    pub fn under(&self, [_, top, _, bottom]: Bounds) -> Range<usize> {
        step(top) >> self.height_bits..(step(bottom) >> self.height_bits) + 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Strip<'_>> {
        let (widest, range) = (*self.widest.get(index)?, self.starts[index]..self.starts[index + 1]);
        let edges = self.edges.each_ref().map(|edge| &edge[range.clone()]);
        Some(Strip {
            top: ((index << self.height_bits) as i32 - 0x8000) as i16,
            bodies: &self.bodies[range],
            edges,
            widest,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Strip<'_>> {
        (0..).map_while(|index| self.get(index))
    }

    pub fn rebuild(&mut self, rects: &[Rect]) {
        self.fit(rects);
        let [mut entries, mut spare] = std::mem::take(&mut self.scratch);
        entries.clear();
        entries
            .extend((0..).zip(rects).filter(|(_, rect)| rect.is_valid()).map(|(body, &rect)| (self.round(rect), body)));
        sort_by_left(&mut entries, &mut spare);

        // Shifted by one, `starts` serves as each strip's write cursor, and ends up in its place.
        let count = 1 << (16 - self.height_bits);
        self.starts.clear();
        self.starts.resize(count + 2, 0);
        for &(bounds, _) in &entries {
            let strips = self.under(bounds);
            self.starts[strips.start + 2] = self.starts[strips.start + 2].wrapping_add(1);
            self.starts.get_mut(strips.end + 2).into_iter().for_each(|after| *after = after.wrapping_sub(1));
        }
        let mut open = 0_usize;
        for strip in 0..count {
            open = open.wrapping_add(self.starts[strip + 2]);
            self.starts[strip + 2] = self.starts[strip + 1] + open + LANES;
        }
        spare.resize(self.starts.pop().unwrap_or(0), (END, 0));
        for &entry in &entries {
            let strips = self.under(entry.0);
            for cursor in &mut self.starts[1..][strips] {
                spare[*cursor] = entry;
                *cursor += 1;
            }
        }
        self.widest.clear();
        for strip in 0..count {
            let boxes = self.starts[strip]..self.starts[strip + 1];
            self.starts[strip + 1] += LANES;
            spare[boxes.end..][..LANES].fill((END, 0));
            self.widest
                .push(spare[boxes].iter().map(|([left, _, right, _], _)| right.abs_diff(*left)).max().unwrap_or(0));
        }

        for (index, edge) in self.edges.iter_mut().enumerate() {
            edge.clear();
            edge.extend(spare.iter().map(|(bounds, _)| bounds[index]));
        }
        self.bodies.clear();
        self.bodies.extend(spare.iter().map(|(_, body)| body));
        self.scratch = [entries, spare];
    }

    /// Spreads the steps over where most boxes are. Strays share the first and the last.
    fn fit(&mut self, rects: &[Rect]) {
        let sample: SmallVec<[Rect; SAMPLES]> =
            rects.iter().step_by(rects.len().div_ceil(SAMPLES).max(1)).copied().filter(Rect::is_valid).collect();
        let spans = [0, 1].map(|axis| {
            let mut starts: SmallVec<[f64; SAMPLES]> = sample.iter().map(|rect| rect.position[axis]).collect();
            starts.sort_unstable_by(f64::total_cmp);
            let strays = starts.len() / 64;
            let (low, high) = starts.get(strays).map_or((0.0, 0.0), |&low| (low, starts[starts.len() - 1 - strays]));
            let span = ((high - low) * 1.5).clamp(1e-6, 1e300);
            (self.origin[axis], self.steps_a_pixel[axis]) = (low - span / 6.0, LAST_STEP / span);
            span
        });
        let mean_height = sample.iter().map(|rect| rect.size.y.min(spans[1])).sum::<f64>() / sample.len() as f64;
        // The cap bounds the entries of boxes far taller than the sample showed.
        let count = (spans[1] / (STRIP_HEIGHT * mean_height)).min(2.0 * (rects.len() as f64).sqrt());
        self.height_bits = 16 - ((count * 1.4) as u32).clamp(1, 1 << 12).ilog2();
    }
}

/// A radix sort, which keeps the order of equals.
fn sort_by_left(entries: &mut Vec<Entry>, spare: &mut Vec<Entry>) {
    let digit = |entry: &Entry, pass: usize| step(entry.0[0]) >> (8 * pass) & 0xff;
    let mut counts = [[0_usize; 256]; 2];
    for entry in entries.iter() {
        (0..2).for_each(|pass| counts[pass][digit(entry, pass)] += 1);
    }
    spare.resize(entries.len(), (END, 0));
    for (pass, cursors) in counts.iter_mut().enumerate() {
        cursors.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for entry in entries.iter() {
            let cursor = &mut cursors[digit(entry, pass)];
            spare[*cursor] = *entry;
            *cursor += 1;
        }
        std::mem::swap(entries, spare);
    }
}
