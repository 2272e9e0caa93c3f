use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::{DVec2, Rect};
use crate::map::MapObstacles;
use crate::physics::{
    ON_FACE, Obstacle, PlaceOptions, Response, Surface, X, Y, is_colliding_aabb, place_aabb,
    place_among,
};

/// A box that moves as it is told, carrying what stands on it and pushing what is in its way.
///
/// Each tick, move the platforms first, then call
/// [`MoveObj::update_among`](super::MoveObj::update_among).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MovingPlatform {
    rect: Rect,
    last_shift: DVec2,
    surface: Surface,
}

impl MovingPlatform {
    /// A platform at rest. One that is not [`Surface::Solid`] only carries.
    pub fn new(rect: Rect, surface: Surface) -> Self {
        Self {
            rect,
            last_shift: DVec2::zeros(),
            surface,
        }
    }

    /// Its box.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Its box, `alpha` of the way through the last tick.
    pub fn rect_at(&self, alpha: f64) -> Rect {
        self.rect.shifted(self.last_shift * (alpha - 1.0))
    }

    /// Makes this tick's move. Call it every tick, even to stay in place.
    pub fn move_to(&mut self, position: DVec2) {
        self.last_shift = position - self.rect.position;
        self.rect.position = position;
    }

    pub(super) fn obstacle(&self) -> Obstacle<'static> {
        Obstacle::new(self.rect.into(), self.surface)
    }

    /// Whether it may have moved a body in the tick before its last move. The body has gone up to
    /// `reach` since.
    pub(super) fn was_near(&self, body: Rect, reach: f64) -> bool {
        let surroundings = body.grown(reach + self.last_shift.norm());
        is_colliding_aabb(self.rect_at(0.0), surroundings)
    }

    /// Whether its last move took it right through a body that it pushed from `start`, but no
    /// further than `end`.
    fn has_run_over(&self, start: Rect, end: Rect) -> bool {
        let before = self.rect_at(0.0);
        let after = self.rect;
        let ran_over = |along: usize, across: usize| {
            let is_in_line = !precedes(end, after, across) && !precedes(after, end, across);
            let went_forward = precedes(before, start, along) && precedes(end, after, along);
            let went_backward = precedes(start, before, along) && precedes(after, end, along);
            is_in_line && (went_forward || went_backward)
        };
        ran_over(X, Y) || ran_over(Y, X)
    }

    /// Whether its last move crushed a body that it pushed from `start` to `end`.
    fn has_crushed(&self, start: Rect, end: Rect) -> bool {
        if self.surface != Surface::Solid {
            return false;
        }
        self.obstacle().overlaps(&end.into()) || self.has_run_over(start, end)
    }

    /// The shift that this platform's last move forces on `body`.
    fn shift_for(&self, body: Rect, is_grounded: bool) -> DVec2 {
        let before = self.rect_at(0.0);
        let is_above = body.left() < before.right() && before.left() < body.right();
        let is_on_top = (body.bottom() - before.top()).abs() <= ON_FACE;
        if is_grounded && is_above && is_on_top {
            return self.last_shift;
        }
        // Seen from the platform, it is the body that moves.
        let met = place_aabb(body, -self.last_shift, &[before], Response::Stop);
        match met.steps().first() {
            Some(step) if self.surface == Surface::Solid || step.normal.y < 0.0 => {
                let push = met.position + self.last_shift - body.position;
                step.normal * step.normal.dot(&push)
            }
            _ => DVec2::zeros(),
        }
    }
}

/// Whether `first` ends where `second` starts along `axis`, or sooner.
fn precedes(first: Rect, second: Rect, axis: usize) -> bool {
    first.max()[axis] <= second.position[axis] + ON_FACE
}

/// Where the platforms' last moves leave a body, and whether one has crushed it against something.
pub(super) struct PushResult {
    pub body: Rect,
    pub is_crushed: bool,
}

pub(super) fn carry_and_push(
    world: &MapObstacles<'_>,
    platforms: &[MovingPlatform],
    mut body: Rect,
    is_grounded: bool,
) -> PushResult {
    let mut is_crushed = false;
    let mut can_ride = is_grounded;
    for (index, platform) in platforms.iter().enumerate() {
        let shift = platform.shift_for(body, can_ride);
        if shift == DVec2::zeros() {
            continue;
        }
        // A body astride two platforms rides only one.
        if shift == platform.last_shift {
            can_ride = false;
        }
        let others = obstacles_around(platforms, index);
        let world = world.with_extra(&others);
        let start = body;
        body.position = place_among(&world, start, shift, PlaceOptions::new()).position;
        if platform.has_crushed(start, body) {
            is_crushed = true;
        }
    }
    PushResult { body, is_crushed }
}

/// The other platforms while the one at `acting` moves. Those that have yet to act are still where
/// they were.
fn obstacles_around(
    platforms: &[MovingPlatform],
    acting: usize,
) -> SmallVec<[Obstacle<'static>; 8]> {
    let mut obstacles = SmallVec::new();
    for (index, platform) in platforms.iter().enumerate() {
        if index != acting {
            let alpha = if index < acting { 1.0 } else { 0.0 };
            let rect = platform.rect_at(alpha);
            obstacles.push(Obstacle::new(rect.into(), platform.surface));
        }
    }
    obstacles
}
