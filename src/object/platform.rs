use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::map::MapObstacles;
use crate::physics::{Obstacle, PlaceOptions, Response, SKIN, Surface, place_aabb, place_among};
use crate::{DVec2, GameMap, Rect};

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
        Self { rect, last_shift: DVec2::zeros(), surface }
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
                step.normal * step.normal.dot(&(met.position + self.last_shift - body.position))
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
    let (mut is_crushed, mut can_ride) = (false, is_grounded);
    for (index, platform) in platforms.iter().enumerate() {
        let shift = platform.shift_for(body, can_ride);
        if shift == DVec2::zeros() {
            continue;
        }
        // A body astride two platforms rides only one.
        can_ride &= shift != platform.last_shift;
        // Those that have yet to act are still where they were.
        let others: SmallVec<[Obstacle<'static>; 8]> = (platforms
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != index))
        .map(|(other, them)| Obstacle::new(them.rect_at(f64::from(u8::from(other < index))).into(), them.surface))
        .collect();
        body.position = place_among(&MapObstacles::with_extra(map, &others), body, shift, PlaceOptions::new()).position;
        is_crushed |= platform.surface == Surface::Solid && platform.obstacle().overlaps(&body.into());
    }
    (body.position, is_crushed)
}
