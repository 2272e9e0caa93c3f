//! Noticing that even steps are too coarse for the boxes, so that a sweep would mostly compare boxes that are apart.
//!
//! The limits are generous: the other rounding costs more, and gives the pairs in another order.

use smallvec::SmallVec;

use super::Extent;
use super::rounding::SAMPLES;
use super::strips::{LANES, Strip, Strips};
use crate::base::Rect;

/// Fewer boxes than this are cheap however they lie.
const FEW: usize = 256;
/// The most work that a box's sweep may waste on average, in comparisons of [`LANES`] boxes.
const MAX_WASTE: f64 = 12.0;
/// The work of looking at two boxes' real bounds, in the same unit.
const LOOK_COST: f64 = 2.0;
/// A sample that puts this many boxes on the step of another is no accident.
const MANY_CLASHES: usize = 16;
/// With this many boxes on a step of a strip, there is no need to measure the waste.
const HOPELESS_CROWD: usize = 64;

/// Whether the sample alone shows that many boxes would share a step. That saves building the strips to find out.
pub(super) fn is_foreseen(strips: &Strips, sample: &[Rect], count: usize) -> bool {
    let sampled_pairs = sample.len() * sample.len() / 2;
    let needed_clashes = (HOPELESS_CROWD * sampled_pairs / count.max(1)).max(MANY_CLASHES);
    if needed_clashes >= sample.len() {
        return false;
    }
    let place = |rect: Rect| {
        let bounds = strips.round(rect);
        (strips.under(bounds).start, bounds[0])
    };
    let mut places: SmallVec<[_; SAMPLES]> = sample
        .iter()
        .map(|&rect| place(rect))
        .zip(0_usize..)
        .collect();
    places.sort_unstable();
    let mut clashes = 0;
    for (&(place, index), &(next_place, next)) in places.iter().zip(places.iter().skip(1)) {
        if place == next_place && !meet(sample[index], sample[next]) {
            clashes += 1;
        }
    }
    clashes >= needed_clashes
}

/// Whether sweeps through the built strips waste much work, going by some of them.
pub(super) fn is_found(strips: &Strips, rects: &[Rect]) -> bool {
    if rects.len() < FEW {
        return false;
    }
    let stride = (rects.len() / SAMPLES).max(16);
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

/// The work of one box's sweep, less what its real neighbours are worth. A few of the boxes that it passes stand for all.
fn waste_of_sweep(strip: &Strip<'_>, index: usize, rects: &[Rect]) -> f64 {
    let [_, top, right, bottom] = strip.bounds(index);
    if strip.bounds(index + LANES)[0] > right {
        return 0.0;
    }
    let passed = strip.first_beyond(right) - (index + 1);
    let rect = rects[strip.bodies[index] as usize];
    let mut wasted_looks = 0.0;
    for lane in 0..LANES {
        let other = index + 1 + lane * passed / LANES;
        let [_, other_top, _, other_bottom] = strip.bounds(other);
        if meet(rect, rects[strip.bodies[other] as usize]) {
            wasted_looks -= 1.0;
        } else if other_top <= bottom && top <= other_bottom {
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
