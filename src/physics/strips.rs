//! The broad phase's index: boxes rounded to 16 bits, sorted by their left edge within each strip.
//!
//! Rounding keeps order. So boxes that overlap still meet, and boxes that overlap once rounded do
//! so for certain: only those that just touch need a look at their real bounds.

use std::mem;
use std::ops::Range;

use wide::i16x8;

use super::crowding;
use super::math::{X, Y};
use super::rounding::{
    self, Axis, Bounds, Edges, EvenAxis, LAST_STEP, RankedAxis, coordinate_of, step_of,
};
use crate::base::Rect;

/// Candidates compared at once.
pub(super) const LANES: usize = 8;
/// A strip's height, in mean box heights: lower repeats boxes, higher compares more of them.
const STRIP_HEIGHT: f64 = 6.0;
/// Strips with fewer boxes than this cost more than they save.
const BOXES_A_STRIP: f64 = 32.0;
/// The most strips where the steps are even.
const MAX_EVEN_STRIPS: f64 = 4096.0;
/// Follows each strip's boxes, and ends every sweep.
const END: Entry = Entry {
    bounds: Bounds {
        left: i16::MAX,
        top: i16::MAX,
        right: i16::MIN,
        bottom: i16::MIN,
    },
    body: 0,
};

/// A rounded box, and the index of the body that it is of.
#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    body: u32,
}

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
    edges: Edges<Vec<i16>>,
    bodies: Vec<u32>,
    /// Each valid box once. Like `spare`, it is kept only for its memory.
    entries: Vec<Entry>,
    spare: Vec<Entry>,
}

/// One strip's boxes, followed by [`LANES`] ends.
pub(super) struct Strip<'a> {
    pub top: i16,
    pub bodies: &'a [u32],
    edges: Edges<&'a [i16]>,
    widest: u16,
}

impl Strip<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.bodies.len() - LANES
    }

    #[inline]
    pub fn bounds(&self, index: usize) -> Bounds {
        self.edges.map(|column| column[index])
    }

    /// The bounds of [`LANES`] boxes, starting with the one at `from`.
    #[inline]
    pub fn lanes(&self, from: usize) -> Edges<i16x8> {
        self.edges
            .map(|column| i16x8::from_slice_unaligned(&column[from..from + LANES]))
    }

    /// No box before this one reaches as far right as `x`.
    pub fn first_reaching(&self, x: i16) -> usize {
        let least_left = x.saturating_sub_unsigned(self.widest);
        self.edges.left.partition_point(|&left| left < least_left)
    }

    /// The first box that starts to the right of `x`.
    pub fn first_beyond(&self, x: i16) -> usize {
        self.edges.left.partition_point(|&left| left <= x)
    }
}

/// The strips, each `1 << height_bits` steps high, that a box reaches into.
#[inline]
fn strips_under(bounds: Bounds, height_bits: u32) -> Range<usize> {
    let first = step_of(bounds.top) >> height_bits;
    let last = step_of(bounds.bottom) >> height_bits;
    first..last + 1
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
        let edges = self.edges.map(|column| &column[range.clone()]);
        Some(Strip {
            top: coordinate_of((index << self.height_bits) as i32),
            bodies: &self.bodies[range],
            edges,
            widest,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Strip<'_>> {
        (0..).map_while(|index| self.get(index))
    }

    /// Tries even steps first, and falls back on ranked ones if those crowd the boxes.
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
        self.rebuild_ranked(rects);
    }

    fn rebuild_ranked(&mut self, rects: &[Rect]) {
        self.ranked[X].fit(rects, X);
        self.ranked[Y].fit(rects, Y);
        self.is_ranked = true;
        round_all(&self.ranked, rects, &mut self.entries);
        self.fit_strips_to_entries();
        self.fill();
    }

    fn fit_evenly(&mut self, sample: &[Rect], boxes: usize) {
        self.even = [EvenAxis::fit(sample, X), EvenAxis::fit(sample, Y)];
        self.is_ranked = false;
        let span = self.even[Y].span;
        let total_height: f64 = sample.iter().map(|rect| rect.size.y.min(span)).sum();
        let mean_height = total_height / sample.len() as f64;
        // The cap bounds the entries of boxes far taller than the sample showed.
        let cap = 2.0 * (boxes as f64).sqrt();
        let count = (span / (STRIP_HEIGHT * mean_height)).min(cap);
        self.height_bits = height_bits_for(count.min(MAX_EVEN_STRIPS));
    }

    /// Every box's height counts here, so there can be many more strips without the risk of many
    /// more entries.
    fn fit_strips_to_entries(&mut self) {
        let boxes = self.entries.len() as f64;
        let heights = self
            .entries
            .iter()
            .map(|entry| f64::from(entry.bounds.bottom.abs_diff(entry.bounds.top)));
        let mean_height = heights.sum::<f64>() / boxes;
        let count = (LAST_STEP / (STRIP_HEIGHT * mean_height)).min(boxes / BOXES_A_STRIP);
        self.height_bits = height_bits_for(count);
    }

    /// Builds the strips from the entries.
    fn fill(&mut self) {
        sort_by_left(&mut self.entries, &mut self.spare);
        let count = 1 << (i16::BITS - self.height_bits);
        let length = self.find_starts(count);
        self.spare.resize(length, END);
        self.deal_entries();
        self.close_strips(count);
        self.copy_to_columns();
    }

    /// Copies each entry to every strip that it reaches into, in `spare`.
    fn deal_entries(&mut self) {
        // Shifted by one, `starts` serves as each strip's write cursor, and ends up in its place.
        let cursors = &mut self.starts[1..];
        let dealt = &mut self.spare[..];
        for &entry in &self.entries {
            for cursor in &mut cursors[strips_under(entry.bounds, self.height_bits)] {
                dealt[*cursor] = entry;
                *cursor += 1;
            }
        }
    }

    /// Puts the ends after each strip's boxes, and notes its widest.
    fn close_strips(&mut self, count: usize) {
        let dealt = &mut self.spare[..];
        self.widest.clear();
        for strip in 0..count {
            let boxes = self.starts[strip]..self.starts[strip + 1];
            self.starts[strip + 1] += LANES;
            dealt[boxes.end..][..LANES].fill(END);
            let widths = dealt[boxes]
                .iter()
                .map(|entry| entry.bounds.right.abs_diff(entry.bounds.left));
            self.widest.push(widths.max().unwrap_or(0));
        }
    }

    fn copy_to_columns(&mut self) {
        let dealt = &self.spare[..];
        fill_column(&mut self.edges.left, dealt, |entry| entry.bounds.left);
        fill_column(&mut self.edges.top, dealt, |entry| entry.bounds.top);
        fill_column(&mut self.edges.right, dealt, |entry| entry.bounds.right);
        fill_column(&mut self.edges.bottom, dealt, |entry| entry.bounds.bottom);
        fill_column(&mut self.bodies, dealt, |entry| entry.body);
    }

    /// Puts each strip's start one place late in `starts`, and gives the length of all the strips
    /// together.
    fn find_starts(&mut self, count: usize) -> usize {
        self.starts.clear();
        self.starts.resize(count + 2, 0);
        // First count how many more boxes each strip has than the one above it.
        let changes = &mut self.starts[2..];
        for entry in &self.entries {
            let strips = strips_under(entry.bounds, self.height_bits);
            changes[strips.start] = changes[strips.start].wrapping_add(1);
            if let Some(after) = changes.get_mut(strips.end) {
                *after = after.wrapping_sub(1);
            }
        }
        // Then add those up, and lay the strips end to end.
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
    // `ilog2` rounds down, so a factor near the root of 2 makes it give the nearest power of two.
    let count = ((count * 1.4) as u32).clamp(1, 1 << 15);
    i16::BITS - count.ilog2()
}

fn fill_column<T>(column: &mut Vec<T>, entries: &[Entry], field: impl Fn(&Entry) -> T) {
    column.clear();
    column.extend(entries.iter().map(field));
}

fn round_all(axes: &[impl Axis; 2], rects: &[Rect], entries: &mut Vec<Entry>) {
    entries.clear();
    for (body, &rect) in (0..).zip(rects) {
        if rect.is_valid() {
            let bounds = rounding::round(axes, rect);
            entries.push(Entry { bounds, body });
        }
    }
}

/// A radix sort, which keeps the order of equals.
fn sort_by_left(entries: &mut Vec<Entry>, spare: &mut Vec<Entry>) {
    let digit = |entry: &Entry, pass: usize| (step_of(entry.bounds.left) >> (8 * pass)) & 0xff;
    let mut counts = [[0_usize; 256]; 2];
    for entry in entries.iter() {
        counts[0][digit(entry, 0)] += 1;
        counts[1][digit(entry, 1)] += 1;
    }
    spare.resize(entries.len(), END);
    for (pass, cursors) in counts.iter_mut().enumerate() {
        // Each digit's count becomes the place of its first entry.
        let mut start = 0;
        for cursor in cursors.iter_mut() {
            let count = *cursor;
            *cursor = start;
            start += count;
        }
        for entry in entries.iter() {
            let cursor = &mut cursors[digit(entry, pass)];
            spare[*cursor] = *entry;
            *cursor += 1;
        }
        mem::swap(entries, spare);
    }
}
