//! Noticing that even steps are too coarse for the boxes, so that a sweep would mostly compare
//! boxes that are apart.
//!
//! The limits are generous: the other rounding costs more, and gives the pairs in another order.

use smallvec::SmallVec;

use super::Extent;
use super::rounding::SAMPLES;
use super::strips::{LANES, Strip, Strips};
use crate::base::Rect;

/// Fewer boxes than this are cheap however they lie.
const FEW: usize = 256;
/// At most one sweep in this many is measured.
const MIN_STRIDE: usize = 16;
/// The most work that a box's sweep may waste on average, in comparisons of [`LANES`] boxes.
const MAX_WASTE: f64 = 12.0;
/// The work of looking at two boxes' real bounds, in the same unit.
const LOOK_COST: f64 = 2.0;
/// A sample that puts this many boxes on the step of another is no accident.
const MANY_CLASHES: usize = 16;
/// With this many boxes on a step of a strip, there is no need to measure the waste.
const HOPELESS_CROWD: usize = 64;

/// Where a box of the sample starts once it is rounded. Boxes that start in one place sort
/// together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    strip: usize,
    left: i16,
    index: usize,
}

/// Whether the sample alone shows that many boxes would share a step. That saves building the
/// strips to find out.
pub(super) fn is_foreseen(strips: &Strips, sample: &[Rect], count: usize) -> bool {
    let sampled_pairs = sample.len() * sample.len() / 2;
    let needed_clashes = (HOPELESS_CROWD * sampled_pairs / count.max(1)).max(MANY_CLASHES);
    if needed_clashes >= sample.len() {
        return false;
    }
    count_clashes(strips, sample) >= needed_clashes
}

/// How many boxes of the sample start on the same step as another that they do not meet.
fn count_clashes(strips: &Strips, sample: &[Rect]) -> usize {
    let mut starts: SmallVec<[Start; SAMPLES]> = SmallVec::new();
    for (index, &rect) in sample.iter().enumerate() {
        let bounds = strips.round(rect);
        starts.push(Start {
            strip: strips.under(bounds).start,
            left: bounds.left,
            index,
        });
    }
    starts.sort_unstable();
    let mut clashes = 0;
    for [start, next] in starts.array_windows() {
        let is_same_step = start.strip == next.strip && start.left == next.left;
        if is_same_step && !meet(sample[start.index], sample[next.index]) {
            clashes += 1;
        }
    }
    clashes
}

/// Whether sweeps through the built strips waste much work, going by some of them.
pub(super) fn is_found(strips: &Strips, rects: &[Rect]) -> bool {
    if rects.len() < FEW {
        return false;
    }
    let stride = (rects.len() / SAMPLES).max(MIN_STRIDE);
    let mut waste = 0.0;
    let mut sweeps = 0.0;
    let mut index = 0;
    for strip in strips.iter() {
        while index < strip.len() {
            waste += waste_of_sweep(&strip, index, rects);
            sweeps += 1.0;
            index += stride;
        }
        index -= strip.len();
    }
    waste > MAX_WASTE * sweeps
}

/// The work of one box's sweep, less what its real neighbours are worth. A few of the boxes that it
/// passes stand for all.
fn waste_of_sweep(strip: &Strip<'_>, index: usize, rects: &[Rect]) -> f64 {
    let bounds = strip.bounds(index);
    if strip.bounds(index + LANES).left > bounds.right {
        return 0.0;
    }
    let passed = strip.first_beyond(bounds.right) - (index + 1);
    let rect = rects[strip.bodies[index] as usize];
    let mut wasted_looks = 0.0;
    for lane in 0..LANES {
        let other = index + 1 + lane * passed / LANES;
        let other_bounds = strip.bounds(other);
        if meet(rect, rects[strip.bodies[other] as usize]) {
            wasted_looks -= 1.0;
        } else if other_bounds.top <= bounds.bottom && bounds.top <= other_bounds.bottom {
            wasted_looks += 1.0;
        }
    }
    let comparisons = passed as f64 / LANES as f64;
    comparisons * (1.0 + wasted_looks * LOOK_COST)
}

/// Boxes that touch share a step however fine the steps are.
fn meet(a: Rect, b: Rect) -> bool {
    Extent::from(a).meets(&b.into())
}
