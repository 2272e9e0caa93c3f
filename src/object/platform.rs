use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::{DVec2, Rect};
use crate::map::{GameMap, MapObstacles};
use crate::physics::{
    Obstacle, PlaceOptions, Response, SKIN, Surface, is_colliding_aabb, place_aabb, place_among,
};

/// A box that moves as it is told, carrying what stands on it and pushing what is in its way.
///
/// Each tick, move the platforms first, then call [`MoveObj::update_among`](super::MoveObj::update_among).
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

    /// Whether it may have moved a body in the tick before its last move. The body has gone up to `reach` since.
    pub(super) fn was_near(&self, body: Rect, reach: f64) -> bool {
        is_colliding_aabb(
            self.rect_at(0.0),
            body.grown(reach + self.last_shift.norm()),
        )
    }

    /// Whether its last move took it right through a body that it pushed from `start`, but no further than `end`.
    fn has_run_over(&self, start: Rect, end: Rect) -> bool {
        let before = self.rect_at(0.0);
        let after = self.rect;
        let is_before =
            |a: Rect, b: Rect, axis: usize| a.max()[axis] <= b.position[axis] + 4.0 * SKIN;
        [(0, 1), (1, 0)].into_iter().any(|(along, across)| {
            let is_in_line = !is_before(end, after, across) && !is_before(after, end, across);
            let went_forward = is_before(before, start, along) && is_before(end, after, along);
            let went_backward = is_before(start, before, along) && is_before(after, end, along);
            is_in_line && (went_forward || went_backward)
        })
    }

    /// The shift that this platform's last move forces on `body`.
    fn shift_for(&self, body: Rect, is_grounded: bool) -> DVec2 {
        let before = self.rect_at(0.0);
        let is_above = body.left() < before.right() && before.left() < body.right();
        if is_grounded && is_above && (body.bottom() - before.top()).abs() <= 4.0 * SKIN {
            return self.last_shift;
        }
        // Seen from the platform, it is the body that moves.
        let met = place_aabb(body, -self.last_shift, &[before], Response::Stop);
        match met.steps().first() {
            Some(step) if self.surface == Surface::Solid || step.normal.y < 0.0 => {
                step.normal
                    * step
                        .normal
                        .dot(&(met.position + self.last_shift - body.position))
            }
            _ => DVec2::zeros(),
        }
    }
}

/// Where the platforms' last moves leave `body`, and whether one has crushed it against something.
pub(super) fn carry_and_push(
    map: &GameMap,
    platforms: &[MovingPlatform],
    mut body: Rect,
    is_grounded: bool,
) -> (DVec2, bool) {
    let mut is_crushed = false;
    let mut can_ride = is_grounded;
    for (index, platform) in platforms.iter().enumerate() {
        let shift = platform.shift_for(body, can_ride);
        if shift == DVec2::zeros() {
            continue;
        }
        // A body astride two platforms rides only one.
        can_ride &= shift != platform.last_shift;
        let others = obstacles_around(platforms, index);
        let start = body;
        body.position = place_among(
            &MapObstacles::with_extra(map, &others),
            body,
            shift,
            PlaceOptions::new(),
        )
        .position;
        if platform.surface == Surface::Solid {
            is_crushed |=
                platform.obstacle().overlaps(&body.into()) || platform.has_run_over(start, body);
        }
    }
    (body.position, is_crushed)
}

/// The other platforms while the one at `acting` moves. Those that have yet to act are still where they were.
fn obstacles_around(
    platforms: &[MovingPlatform],
    acting: usize,
) -> SmallVec<[Obstacle<'static>; 8]> {
    let mut obstacles = SmallVec::new();
    for (index, platform) in platforms.iter().enumerate() {
        if index != acting {
            let alpha = if index < acting { 1.0 } else { 0.0 };
            obstacles.push(Obstacle::new(
                platform.rect_at(alpha).into(),
                platform.surface,
            ));
        }
    }
    obstacles
}
