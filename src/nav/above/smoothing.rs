//! Replacing the steps of a path with straight lines that its body fits along.

use super::moves::Moves;
use super::{Search, turning_points};
use crate::base::{DVec2, IVec2};

/// The price of a line is sampled this many times in each cell.
const SAMPLES_A_CELL: f64 = 4.0;
/// A short cut may cost this much more than what it replaces, since both are only sampled.
const TOLERANCE: f64 = 1.01;

impl Search<'_> {
    /// The points at which the smoothed path may bend.
    pub(super) fn bends_of(&self, nodes: &[IVec2]) -> Vec<DVec2> {
        if self.moves == Moves::Four {
            return turning_points(self.axes(), nodes);
        }
        let points = nodes.iter().map(|&node| self.axes().point_of(node));
        points.collect()
    }

    /// The body fits between each of `points` and the next.
    pub(super) fn smoothed(&mut self, points: Vec<DVec2>) -> Vec<DVec2> {
        if self.moves == Moves::Four {
            return points;
        }
        let mut costs_so_far = vec![0.0];
        for (index, &[from, to]) in points.array_windows().enumerate() {
            costs_so_far.push(costs_so_far[index] + self.cost_of_line(from, to));
        }
        let mut kept = vec![points[0]];
        let mut here = 0;
        while here + 1 < points.len() {
            here = last_accepted(here + 1, points.len(), |there| {
                let old_cost = costs_so_far[there] - costs_so_far[here];
                self.floor
                    .fit
                    .is_clear(self.map, points[here], points[there])
                    && self.cost_of_line(points[here], points[there]) <= old_cost * TOLERANCE
            });
            kept.push(points[here]);
        }
        kept
    }

    fn cost_of_line(&mut self, from: DVec2, to: DVec2) -> f64 {
        if self.costs.are_plain() {
            return 0.0;
        }
        let cells = (self.axes().to_nodes(to) - self.axes().to_nodes(from)).norm();
        let samples = (cells * SAMPLES_A_CELL / 2.0).ceil() as u32 * 2;
        let mut total = 0.0;
        for sample in 0..samples {
            let share = (f64::from(sample) + 0.5) / f64::from(samples);
            total += self.costs.at(from + (to - from) * share) as f64 / f64::from(samples);
        }
        total * cells
    }
}

/// An index below `end` that is accepted while the next is not. `first` is taken as accepted. It
/// strides ever further and then halves the gap, so a long line takes few tries.
fn last_accepted(first: usize, end: usize, mut accepts: impl FnMut(usize) -> bool) -> usize {
    let mut good = first;
    let mut bad = end;
    let mut stride = 1;
    while bad - good > 1 {
        let tried = if bad == end {
            (good + stride).min(end - 1)
        } else {
            good.midpoint(bad)
        };
        if accepts(tried) {
            good = tried;
        } else {
            bad = tried;
        }
        stride *= 2;
    }
    good
}
