//! Finding room for a box.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{GameMap, MapObstacles};
use crate::base::{DVec2, Rect, vec2};
use crate::physics::{Extent, ON_FACE, Obstacle, Obstacles, Surface, X, Y, start_flush_before};

/// How far, in cells, a free spot is looked for.
const MAX_DISTANCE: f64 = 256.0;
/// The most positions tried, however intricate the shapes around are.
const MAX_CANDIDATES: usize = 1 << 21;
/// An overlap this deep is no rounding error, even when two tiles share it.
const CERTAIN_DEPTH: f64 = 4.0 * ON_FACE;

impl GameMap {
    /// The position nearest to `rect`'s at which it overlaps nothing solid: its own, if that is
    /// free. `None` if there is none within 256 cells. Slopes count by their bounding boxes.
    pub fn find_free_spot(&self, rect: Rect) -> Option<DVec2> {
        MapObstacles::new(self).find_free_spot(rect)
    }
}

impl MapObstacles<'_> {
    pub(crate) fn find_free_spot(&self, rect: Rect) -> Option<DVec2> {
        if !rect.is_valid() {
            return None;
        }
        let rect = self.map.within_bounds(rect);
        if self.is_free(rect) {
            return Some(rect.position);
        }
        self.search_around(rect, f64::INFINITY, |_| true)
    }

    /// The nearest free spot that `is_wanted`, looked for in widening rings until they cover
    /// `reach`.
    pub(super) fn search_around(
        &self,
        rect: Rect,
        reach: f64,
        is_wanted: impl Fn(DVec2) -> bool,
    ) -> Option<DVec2> {
        let cell = self.map.tile_size().max();
        let distance = |spot: &DVec2| (spot - rect.position).norm();
        let mut searched = 0.0;
        let mut radius = cell;
        while radius <= cell * MAX_DISTANCE && searched <= reach {
            let mut spots = Surroundings::of(self, rect, radius).candidates()?;
            spots.retain(|spot| (searched..=radius).contains(&distance(spot)));
            // The sort is stable, so of spots equally near the highest wins.
            spots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            for position in spots {
                if is_wanted(position) && self.is_free(Rect { position, ..rect }) {
                    return Some(position);
                }
            }
            searched = radius;
            radius *= 2.0;
        }
        None
    }
}

/// What lies around a box, as far as it decides where the box could go.
struct Surroundings {
    size: DVec2,
    /// The nearest spot is flush with some obstacle, or level with the start, on each axis.
    stops: [Stops; 2],
    /// Solid boxes. Tiles side by side are joined, so that solid rock makes few.
    walls: Vec<Extent>,
}

impl Surroundings {
    fn of(world: &MapObstacles<'_>, rect: Rect, radius: f64) -> Self {
        let mut around = Self {
            size: rect.size,
            stops: Default::default(),
            walls: Vec::new(),
        };
        around.stops[X].add(rect.left());
        around.stops[Y].add(rect.top());
        world.visit(rect.grown(radius).into(), |obstacle| around.add(obstacle));
        around
    }

    fn add(&mut self, obstacle: Obstacle<'_>) {
        let extent = obstacle.extent;
        for (axis, stops) in self.stops.iter_mut().enumerate() {
            stops.add(start_flush_before(extent.min[axis], self.size[axis]));
            stops.add(extent.max[axis]);
        }
        if obstacle.surface == Surface::Solid && obstacle.slants.is_empty() {
            self.add_wall(extent);
        }
    }

    fn add_wall(&mut self, extent: Extent) {
        // A box with no width fits in the seam between two tiles.
        if self.size.x > CERTAIN_DEPTH
            && let Some(last) = self.walls.last_mut()
            && vec2(last.max.x, last.min.y) == extent.min
            && last.max.y == extent.max.y
        {
            last.max.x = extent.max.x;
        } else {
            self.walls.push(extent);
        }
    }

    /// The spots that no wall rules out, in reading order. `None` if there would be too many to
    /// try.
    fn candidates(&self) -> Option<Vec<DVec2>> {
        let xs = self.stops[X].sorted();
        let ys = self.stops[Y].sorted();
        if xs.len() * ys.len() > MAX_CANDIDATES {
            return None;
        }
        let mut is_open = vec![true; xs.len() * ys.len()];
        for wall in &self.walls {
            let columns = self.stops_inside(wall, &xs, X);
            for row in self.stops_inside(wall, &ys, Y) {
                is_open[row * xs.len()..][columns.clone()].fill(false);
            }
        }
        let mut spots = Vec::new();
        for (&y, row) in ys.iter().zip(is_open.chunks(xs.len())) {
            for (&x, &is_open) in xs.iter().zip(row) {
                if is_open {
                    spots.push(vec2(x, y));
                }
            }
        }
        Some(spots)
    }

    /// Those of the sorted `stops` at which the box reaches into `wall` along `axis`.
    fn stops_inside(&self, wall: &Extent, stops: &[f64], axis: usize) -> Range<usize> {
        let first =
            stops.partition_point(|stop| stop + self.size[axis] <= wall.min[axis] + CERTAIN_DEPTH);
        let end = stops.partition_point(|&stop| stop < wall.max[axis] - CERTAIN_DEPTH);
        first..end.max(first)
    }
}

/// A set of coordinates. Their bytes are kept reversed, since round numbers differ only in high
/// bits and hash badly.
#[derive(Default)]
struct Stops {
    reversed_bits: FxHashSet<u64>,
}

impl Stops {
    fn add(&mut self, stop: f64) {
        self.reversed_bits.insert(stop.to_bits().swap_bytes());
    }

    fn sorted(&self) -> Vec<f64> {
        let decode = |bits: &u64| f64::from_bits(bits.swap_bytes());
        let mut stops: Vec<f64> = self.reversed_bits.iter().map(decode).collect();
        stops.sort_unstable_by(f64::total_cmp);
        stops.dedup();
        stops
    }
}
