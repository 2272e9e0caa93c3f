//! The broad phase's index: boxes rounded to 16 bits, sorted by their left edge within each strip.
//!
//! Rounding keeps order. So boxes that overlap still meet, and boxes that overlap once rounded do
//! so for certain: only those that just touch need a look at their real bounds.

use std::ops::Range;

use wide::i16x8;

use super::crowding;
use super::rounding::{self, Axis, Bounds, EvenAxis, LAST_STEP, RankedAxis};
use crate::base::Rect;

/// Candidates compared at once.
pub(super) const LANES: usize = 8;
/// A strip's height, in mean box heights: lower repeats boxes, higher compares more of them.
const STRIP_HEIGHT: f64 = 6.0;
/// Strips with fewer boxes than this cost more than they save.
const BOXES_A_STRIP: f64 = 32.0;
/// Follows each strip's boxes, and ends every sweep.
const END: Bounds = [i16::MAX, i16::MAX, i16::MIN, i16::MIN];

type Entry = (Bounds, u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Strips {
    even: [EvenAxis; 2],
    /// Used instead where even steps would crowd the boxes together.
    ranked: [RankedAxis; 2],
    is_ranked: bool,
    /// A strip is `1 << height_bits` steps high.
    height_bits: u32,
    /// Where each strip starts in the columns, and where the last one ends.
    starts: Vec<usize>,
    /// The widest box of each strip.
    widest: Vec<u16>,
    /// A column for each edge.
    edges: [Vec<i16>; 4],
    bodies: Vec<u32>,
    /// Each valid box once. Like `spare`, it is kept only for its memory.
    entries: Vec<Entry>,
    spare: Vec<Entry>,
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
        [
            self.edges[0][index],
            self.edges[1][index],
            self.edges[2][index],
            self.edges[3][index],
        ]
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

    /// The first box that starts to the right of `x`.
    pub fn first_beyond(&self, x: i16) -> usize {
        self.edges[0].partition_point(|&left| left <= x)
    }
}

/// A rounded coordinate, counted from 0.
#[inline]
fn step(coordinate: i16) -> usize {
    usize::from(coordinate.cast_unsigned() ^ 0x8000)
}

/// The strips, each `1 << height_bits` steps high, that a box reaches into.
#[inline]
fn strips_under([_, top, _, bottom]: Bounds, height_bits: u32) -> Range<usize> {
    step(top) >> height_bits..(step(bottom) >> height_bits) + 1
}

impl Strips {
    #[inline]
    pub fn round(&self, rect: Rect) -> Bounds {
        if self.is_ranked {
            rounding::round(&self.ranked, rect)
        } else {
            rounding::round(&self.even, rect)
        }
    }

    /// The strips that a box reaches into.
    #[inline]
    pub fn under(&self, bounds: Bounds) -> Range<usize> {
        strips_under(bounds, self.height_bits)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Strip<'_>> {
        let widest = *self.widest.get(index)?;
        let range = self.starts[index]..self.starts[index + 1];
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
        let sample = rounding::sample(rects);
        self.fit_evenly(&sample, rects.len());
        if !crowding::is_foreseen(self, &sample, rects.len()) {
            round_all(&self.even, rects, &mut self.entries);
            self.fill();
            if !crowding::is_found(self, rects) {
                return;
            }
        }
        for (axis, ranked) in self.ranked.iter_mut().enumerate() {
            ranked.fit(rects, axis);
        }
        self.is_ranked = true;
        round_all(&self.ranked, rects, &mut self.entries);
        self.fit_strips_to_entries();
        self.fill();
    }

    fn fit_evenly(&mut self, sample: &[Rect], boxes: usize) {
        self.even = [EvenAxis::fit(sample, 0), EvenAxis::fit(sample, 1)];
        self.is_ranked = false;
        let span = self.even[1].span;
        let mean_height =
            sample.iter().map(|rect| rect.size.y.min(span)).sum::<f64>() / sample.len() as f64;
        // The cap bounds the entries of boxes far taller than the sample showed.
        let count = (span / (STRIP_HEIGHT * mean_height)).min(2.0 * (boxes as f64).sqrt());
        self.height_bits = height_bits_for(count.min(4096.0));
    }

    /// Every box's height counts here, so there can be many more strips without the risk of many more entries.
    fn fit_strips_to_entries(&mut self) {
        let boxes = self.entries.len() as f64;
        let heights = self
            .entries
            .iter()
            .map(|([_, top, _, bottom], _)| f64::from(bottom.abs_diff(*top)));
        let mean_height = heights.sum::<f64>() / boxes;
        let count = (LAST_STEP / (STRIP_HEIGHT * mean_height)).min(boxes / BOXES_A_STRIP);
        self.height_bits = height_bits_for(count);
    }

    /// Deals the entries into the strips.
    fn fill(&mut self) {
        sort_by_left(&mut self.entries, &mut self.spare);
        let count = 1 << (16 - self.height_bits);
        let length = self.find_starts(count);
        self.spare.resize(length, (END, 0));

        // Shifted by one, `starts` serves as each strip's write cursor, and ends up in its place.
        let cursors = &mut self.starts[1..];
        let dealt = &mut self.spare[..];
        for &entry in &self.entries {
            for cursor in &mut cursors[strips_under(entry.0, self.height_bits)] {
                dealt[*cursor] = entry;
                *cursor += 1;
            }
        }
        self.widest.clear();
        for strip in 0..count {
            let boxes = self.starts[strip]..self.starts[strip + 1];
            self.starts[strip + 1] += LANES;
            dealt[boxes.end..][..LANES].fill((END, 0));
            let widths = dealt[boxes]
                .iter()
                .map(|([left, _, right, _], _)| right.abs_diff(*left));
            self.widest.push(widths.max().unwrap_or(0));
        }

        for (index, edge) in self.edges.iter_mut().enumerate() {
            edge.clear();
            edge.extend(dealt.iter().map(|(bounds, _)| bounds[index]));
        }
        self.bodies.clear();
        self.bodies.extend(dealt.iter().map(|(_, body)| body));
    }

    /// Puts each strip's start one place late in `starts`, and gives the length of all the strips together.
    fn find_starts(&mut self, count: usize) -> usize {
        self.starts.clear();
        self.starts.resize(count + 2, 0);
        // First, how many more boxes each strip has than the one above it.
        let changes = &mut self.starts[2..];
        for &(bounds, _) in &self.entries {
            let strips = strips_under(bounds, self.height_bits);
            changes[strips.start] = changes[strips.start].wrapping_add(1);
            if let Some(after) = changes.get_mut(strips.end) {
                *after = after.wrapping_sub(1);
            }
        }
        let mut boxes = 0_usize;
        for strip in 0..count {
            boxes = boxes.wrapping_add(self.starts[strip + 2]);
            self.starts[strip + 2] = self.starts[strip + 1] + boxes + LANES;
        }
        self.starts.pop().unwrap_or(0)
    }
}

/// The height of a strip, if there are to be about `count` of them.
fn height_bits_for(count: f64) -> u32 {
    16 - ((count * 1.4) as u32).clamp(1, 1 << 15).ilog2()
}

fn round_all(axes: &[impl Axis; 2], rects: &[Rect], entries: &mut Vec<Entry>) {
    let valid = (0..).zip(rects).filter(|(_, rect)| rect.is_valid());
    entries.clear();
    entries.extend(valid.map(|(body, &rect)| (rounding::round(axes, rect), body)));
}

/// A radix sort, which keeps the order of equals.
fn sort_by_left(entries: &mut Vec<Entry>, spare: &mut Vec<Entry>) {
    let digit = |entry: &Entry, pass: usize| step(entry.0[0]) >> (8 * pass) & 0xff;
    let mut counts = [[0_usize; 256]; 2];
    for entry in entries.iter() {
        counts[0][digit(entry, 0)] += 1;
        counts[1][digit(entry, 1)] += 1;
    }
    spare.resize(entries.len(), (END, 0));
    for (pass, cursors) in counts.iter_mut().enumerate() {
        // Each digit's count becomes the place of its first entry.
        let mut start = 0;
        for cursor in cursors.iter_mut() {
            start += std::mem::replace(cursor, start);
        }
        for entry in entries.iter() {
            let cursor = &mut cursors[digit(entry, pass)];
            spare[*cursor] = *entry;
            *cursor += 1;
        }
        std::mem::swap(entries, spare);
    }
}
