//! Getting a box out of what has closed in on it, without taking it through anything else.

use super::MapObstacles;
use crate::base::{DVec2, Rect, vec2};
use crate::physics::{Extent, ON_FACE, Obstacles, PlaceOptions, Response, Surface, place_among};

/// How much of a box's width and height counts as its corner.
const CORNER_SHARE: f64 = 1.0 / 64.0;

impl MapObstacles<'_> {
    /// The nearest free spot that `rect` can get to through nothing solid but what it is in
    /// already.
    pub(crate) fn find_way_out(&self, rect: Rect) -> Option<DVec2> {
        // Any way out is free by the time that it has cleared those things, so the search ends
        // there.
        let cover = self.cover_of(rect);
        let range = Rect::from_corners(cover.min - rect.size, cover.max).grown(ON_FACE);
        let reach = range.size.norm();
        if !reach.is_finite() {
            // It is larger than the map, and overlaps the edge.
            return None;
        }
        self.search_around(rect, reach, |spot| {
            range.contains(spot) && self.can_reach(rect, spot)
        })
    }

    /// Whether each corner of `rect` is in something solid.
    pub(crate) fn buries(&self, rect: Rect) -> bool {
        let size = rect.size * CORNER_SHARE;
        let corner_positions = Rect {
            position: rect.position,
            size: rect.size - size,
        };
        let is_buried = |position: DVec2| !self.is_free(Rect { position, size });
        corner_positions.corners().into_iter().all(is_buried)
    }

    /// The box around `rect` and all the solid things that it overlaps.
    fn cover_of(&self, rect: Rect) -> Extent {
        let body = Extent::from(rect);
        let mut cover = body;
        self.visit(body, |obstacle| {
            if obstacle.surface == Surface::Solid && obstacle.overlaps(&body) {
                cover.min = cover.min.inf(&obstacle.extent.min);
                cover.max = cover.max.sup(&obstacle.extent.max);
            }
        });
        cover
    }

    /// Whether `rect` gets to `goal` in a straight line or round one corner. What it starts in does
    /// not block it.
    fn can_reach(&self, rect: Rect, goal: DVec2) -> bool {
        let options = PlaceOptions::new()
            .response(Response::Stop)
            .drop_through(true);
        let is_clear = |from: DVec2, to: DVec2| {
            let body = Rect {
                position: from,
                ..rect
            };
            let placement = place_among(self, body, to - from, options);
            placement.steps().is_empty()
        };
        let start = rect.position;
        let corners = [vec2(goal.x, start.y), vec2(start.x, goal.y)];
        let is_clear_via = |corner: DVec2| is_clear(start, corner) && is_clear(corner, goal);
        is_clear(start, goal) || corners.into_iter().any(is_clear_via)
    }
}
