//! Finding room for a box.

use super::{GameMap, MapObstacles};
use crate::physics::{Obstacles, Surface, start_flush_before};
use crate::{DVec2, Rect, vec2};

/// How far, in cells, a free spot is looked for.
const MAX_DISTANCE: f64 = 256.0;
/// The most positions tried, however intricate the shapes around are.
const MAX_CANDIDATES: usize = 1 << 21;

impl GameMap {
    /// The position nearest to `rect`'s at which it overlaps nothing solid: its own, if that is free.
    /// `None` if there is none within 256 cells. Slopes count by their bounding boxes.
    pub fn find_free_spot(&self, rect: Rect) -> Option<DVec2> {
        MapObstacles::new(self).find_free_spot(self, rect)
    }
}

impl MapObstacles<'_> {
    pub(crate) fn find_free_spot(&self, map: &GameMap, mut rect: Rect) -> Option<DVec2> {
        if !rect.is_valid() {
            return None;
        }
        if map.bounds.is_some() {
            let world = map.world_rect();
            rect.position = rect.position.inf(&(world.max() - rect.size)).sup(&world.position);
        }
        let is_free =
            |position: &DVec2| self.find_overlap(Rect { position: *position, ..rect }, Surface::Solid).is_none();
        if is_free(&rect.position) {
            return Some(rect.position);
        }
        // The nearest spot is flush with some obstacle, or level with the start, on each axis.
        let cell = map.tile_size().max();
        let (mut searched, mut radius) = (0.0, cell);
        while radius <= cell * MAX_DISTANCE {
            let mut stops = [vec![rect.left()], vec![rect.top()]];
            self.visit(rect.grown(radius).into(), |obstacle| {
                for (axis, stops) in stops.iter_mut().enumerate() {
                    stops.extend([
                        start_flush_before(obstacle.extent.min[axis], rect.size[axis]),
                        obstacle.extent.max[axis],
                    ]);
                }
            });
            for stops in &mut stops {
                stops.sort_unstable_by(f64::total_cmp);
                stops.dedup();
            }
            let [xs, ys] = &stops;
            if xs.len() * ys.len() > MAX_CANDIDATES {
                break;
            }
            let distance = |position: &DVec2| (position - rect.position).norm();
            let mut spots: Vec<DVec2> = ys.iter().flat_map(|&y| xs.iter().map(move |&x| vec2(x, y))).collect();
            spots.retain(|spot| (searched..=radius).contains(&distance(spot)));
            // The sort is stable, so of spots equally near the highest wins.
            spots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some(spot) = spots.into_iter().find(is_free) {
                return Some(spot);
            }
            (searched, radius) = (radius, radius * 2.0);
        }
        None
    }
}
