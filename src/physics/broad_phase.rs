//! Sweep and prune in horizontal strips.
//!
//! The world is cut into strips a few bodies high. Each strip lists the bodies that reach into it,
//! sorted by their left edge, so a body meets only those that start before it ends. Unlike a grid,
//! this has no cell width to suit, so mixed sizes and clusters cost little more than an even spread.

use std::ops::Range;

use super::{Extent, Hit, Shape, finite_or_zero, is_colliding_aabb};
use crate::{DVec2, Rect};

/// A strip's height, in mean body heights: lower repeats bodies, higher compares more of them.
const STRIP_HEIGHT: f64 = 4.0;
/// How many bodies are looked at to choose the strips.
const SAMPLES: usize = 256;
/// Bits sorted in one pass.
const DIGIT: u32 = 11;
/// Candidates compared at once.
const LANES: usize = 4;

/// A box in a [`BroadPhase`], with the layers that it is on and that it collides with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    rect: Rect,
    layers: u32,
    collides_with: u32,
}

impl Body {
    /// A body on layer bit 1 that collides with every layer.
    pub fn new(rect: Rect) -> Self {
        Self { rect, layers: 1, collides_with: u32::MAX }
    }

    /// The layers that it is on, as bits.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The layers that it collides with, as bits. A pair is reported only if both bodies agree.
    #[must_use]
    pub fn collides_with(self, collides_with: u32) -> Self {
        Self { collides_with, ..self }
    }
}

impl From<Rect> for Body {
    fn from(rect: Rect) -> Self {
        Self::new(rect)
    }
}

/// Finds which of many boxes overlap. Bodies are known by their index in the last
/// [`rebuild`](Self::rebuild), and the same bodies always give results in the same order.
///
/// ```
/// use tilestone::{Rect, physics::BroadPhase};
///
/// let mut broad = BroadPhase::new();
/// broad.rebuild([0.0, 50.0, 55.0].map(|x| Rect::new(x, 0.0, 10.0, 10.0)));
/// let mut pairs = Vec::new();
/// broad.pairs(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(1, 2)]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    bodies: Vec<Body>,
    strips: Strips,
    /// Where each strip's entries start, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The widest entry of each strip: how far left of a region a query must start.
    widest: Vec<f32>,
    /// Sort keys in the high half, indices in the low half; and the sort's second buffer.
    order: [Vec<u64>; 2],
    unsorted: Vec<Entry>,
}

/// A body's bounds rounded to `f32`. Rounding keeps order, so bodies that overlap still meet.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
    body: u32,
}

impl Entry {
    /// Ends every sweep: no comparison with it holds.
    const END: Self = Self { left: f32::NAN, right: f32::NAN, top: f32::NAN, bottom: f32::NAN, body: 0 };

    #[inline]
    fn new(rect: Rect, body: usize) -> Self {
        Self {
            left: rect.left() as f32,
            right: rect.right() as f32,
            top: rect.top() as f32,
            bottom: rect.bottom() as f32,
            body: body as u32,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Strips {
    top: f32,
    per_pixel: f32,
    last: u32,
}

impl Strips {
    /// Spreads strips over where most bodies are; strays share the first and the last.
    fn fit(bodies: &[Body]) -> Self {
        let step = bodies.len().div_ceil(SAMPLES).max(1);
        let mut sample: smallvec::SmallVec<[Rect; SAMPLES]> =
            bodies.iter().step_by(step).map(|body| body.rect).filter(Rect::is_valid).collect();
        if sample.is_empty() {
            return Self::default();
        }
        sample.sort_unstable_by(|a, b| a.top().total_cmp(&b.top()));
        let strays = sample.len() / 64;
        let (top, bottom) = (sample[strays].top(), sample[sample.len() - 1 - strays].top());
        let span = (bottom - top) * 1.04;
        let mean_height = sample.iter().map(|rect| rect.size.y.min(span)).sum::<f64>() / sample.len() as f64;
        // The cap bounds the entries of bodies far taller than the sample showed.
        let count = (span / (STRIP_HEIGHT * mean_height)).min(2.0 * (bodies.len() as f64).sqrt()).max(1.0);
        Self { top: (top - 0.02 * span) as f32, per_pixel: (count / span) as f32, last: count as u32 }
    }

    #[inline]
    fn at(&self, y: f32) -> usize {
        (((y - self.top) * self.per_pixel) as u32).min(self.last) as usize
    }

    #[inline]
    fn under(&self, entry: &Entry) -> Range<usize> {
        self.at(entry.top)..self.at(entry.bottom) + 1
    }
}

impl BroadPhase {
    /// An empty broad phase.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces all bodies. Call it each tick: it takes linear time and reuses its memory.
    pub fn rebuild(&mut self, bodies: impl IntoIterator<Item = impl Into<Body>>) {
        self.bodies.clear();
        self.bodies.extend(bodies.into_iter().map(Into::into));
        self.strips = Strips::fit(&self.bodies);
        let strip_count = self.strips.last as usize + 1;
        refill(&mut self.starts, strip_count + 2, 0);
        refill(&mut self.widest, strip_count, 0.0);
        self.unsorted.clear();
        self.order[0].clear();
        for (index, body) in self.bodies.iter().enumerate().filter(|(_, body)| body.rect.is_valid()) {
            let entry = Entry::new(body.rect, index);
            for strip in self.strips.under(&entry) {
                self.starts[strip + 2] += 1;
                self.widest[strip] = self.widest[strip].max(entry.right - entry.left);
            }
            self.order[0].push(u64::from(sort_key(entry.left)) << 32 | self.unsorted.len() as u64);
            self.unsorted.push(entry);
        }
        radix_sort(&mut self.order);

        // Shifted by one, `starts` serves as each strip's write cursor and ends up in its place.
        for strip in 0..strip_count {
            self.starts[strip + 2] += self.starts[strip + 1] + LANES as u32;
        }
        self.entries.resize(self.starts[strip_count + 1] as usize, Entry::END);
        for &key in &self.order[0] {
            let entry = self.unsorted[key as u32 as usize];
            for cursor in &mut self.starts[1..][self.strips.under(&entry)] {
                self.entries[*cursor as usize] = entry;
                *cursor += 1;
            }
        }
        self.starts.pop();
        for cursor in &mut self.starts[1..] {
            self.entries[*cursor as usize..][..LANES].fill(Entry::END);
            *cursor += LANES as u32;
        }
    }

    /// Calls `found` once for each overlapping pair, the lower index first.
    pub fn pairs(&self, mut found: impl FnMut(usize, usize)) {
        for strip in 0..self.widest.len() {
            let entries = self.strip(strip);
            for (index, a) in entries[..entries.len() - LANES].iter().enumerate() {
                for candidates in entries[index + 1..].as_chunks::<LANES>().0 {
                    let meets = |b: &Entry| (b.left <= a.right) & (b.top <= a.bottom) & (a.top <= b.bottom);
                    let mut met = candidates.iter().rev().fold(0_u32, |bits, b| bits << 1 | u32::from(meets(b)));
                    while met != 0 {
                        let b = &candidates[met.trailing_zeros() as usize];
                        met &= met - 1;
                        // A pair that shares several strips belongs to the first of them.
                        if self.strips.at(a.top.max(b.top)) == strip && self.is_pair(a.body, b.body) {
                            found(a.body.min(b.body) as usize, a.body.max(b.body) as usize);
                        }
                    }
                    if candidates[LANES - 1].left.partial_cmp(&a.right).is_none_or(std::cmp::Ordering::is_gt) {
                        break;
                    }
                }
            }
        }
    }

    /// Calls `found` once for each body on one of `layers` that overlaps `region`.
    pub fn region(&self, region: Rect, layers: u32, mut found: impl FnMut(usize)) {
        if region.is_valid() {
            self.candidates(region, |index| {
                let body = &self.bodies[index];
                if body.layers & layers != 0 && is_colliding_aabb(body.rect, region) {
                    found(index);
                }
            });
        }
    }

    /// The first body on one of `layers` that the ray from `origin` to `origin + reach` enters.
    /// Of bodies hit at once, the lowest index wins.
    pub fn raycast(&self, origin: DVec2, reach: DVec2, layers: u32) -> Option<(usize, Hit)> {
        let reach = finite_or_zero(reach);
        let point = Extent { min: origin, max: origin };
        // In pieces, so that a long diagonal does not look at its whole bounding box.
        let pieces = (self.strips.at(origin.y as f32).abs_diff(self.strips.at((origin.y + reach.y) as f32)) + 1) as f64;
        let mut first: Option<(usize, Hit)> = None;
        for piece in 0..pieces as u32 {
            let (from, to) = (f64::from(piece) / pieces, f64::from(piece + 1) / pieces);
            self.candidates(Rect::from_corners(origin + reach * from, origin + reach * to), |index| {
                let body = &self.bodies[index];
                if body.layers & layers != 0
                    && point.passage(reach, body.rect.into()).is_some()
                    && let Some(hit) = Shape::Rect(body.rect).raycast(origin, reach)
                    && first.is_none_or(|(known, first)| (hit.time, index) < (first.time, known))
                {
                    first = Some((index, hit));
                }
            });
            if first.is_some_and(|(_, hit)| hit.time < to) {
                break;
            }
        }
        first
    }

    /// Each body that may meet `region`, once.
    fn candidates(&self, region: Rect, mut visit: impl FnMut(usize)) {
        let area = Entry::new(region, 0);
        for strip in self.strips.under(&area).take_while(|&strip| strip < self.widest.len()) {
            let entries = self.strip(strip);
            let leftmost = (area.left - self.widest[strip].next_up()).next_down();
            let from = entries.partition_point(|entry| entry.left < leftmost);
            for entry in entries[from..].iter().take_while(|entry| entry.left <= area.right) {
                let meets = area.left <= entry.right && entry.top <= area.bottom && area.top <= entry.bottom;
                if meets && self.strips.at(area.top.max(entry.top)) == strip {
                    visit(entry.body as usize);
                }
            }
        }
    }

    /// A strip's entries, followed by [`LANES`] ends.
    fn strip(&self, strip: usize) -> &[Entry] {
        &self.entries[self.starts[strip] as usize..self.starts[strip + 1] as usize]
    }

    #[inline]
    fn is_pair(&self, a: u32, b: u32) -> bool {
        let (a, b) = (&self.bodies[a as usize], &self.bodies[b as usize]);
        (a.layers & b.collides_with != 0) & (b.layers & a.collides_with != 0) & is_colliding_aabb(a.rect, b.rect)
    }
}

fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}

/// An integer that sorts as `value` does.
#[inline]
fn sort_key(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// Sorts the first buffer by the high halves of its keys, keeping the order of equals.
fn radix_sort([keys, spare]: &mut [Vec<u64>; 2]) {
    if keys.len() < 1 << 9 {
        return keys.sort_unstable();
    }
    let digit = |key: u64, pass: usize| (key >> (32 + pass as u32 * DIGIT)) as usize & ((1 << DIGIT) - 1);
    let mut counts = [[0_u32; 1 << DIGIT]; 3];
    for &key in keys.iter() {
        (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
    }
    spare.resize(keys.len(), 0);
    for (pass, cursors) in counts.iter_mut().enumerate() {
        cursors.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &key in keys.iter() {
            let cursor = &mut cursors[digit(key, pass)];
            spare[*cursor as usize] = key;
            *cursor += 1;
        }
        std::mem::swap(keys, spare);
    }
}
