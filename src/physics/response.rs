//! What a moving box does when it meets something.

use super::math::finite_or_zero;
use crate::base::{DVec2, vec2};

/// A face is a floor if its normal points up at least this much: a little past 45 degrees.
pub(crate) const WALKABLE: f64 = 0.7;

/// What becomes of the rest of a shift after a contact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// Carry on along the surface.
    #[default]
    Slide,
    /// End the move.
    Stop,
    /// Rebound, keeping this share of the speed into the surface: 1 loses nothing.
    Bounce(f64),
    /// Slide as feet do: keep the horizontal speed on slopes up to 45 degrees, and never slip down
    /// them.
    Walk,
}

impl Response {
    /// What is left of `motion` after it meets a face with this normal.
    #[inline]
    pub(super) fn deflect(self, motion: DVec2, normal: DVec2) -> DVec2 {
        let into_face = |motion: DVec2| normal * motion.dot(&normal).min(0.0);
        match self {
            Self::Stop => DVec2::zeros(),
            Self::Bounce(kept) => {
                let rebound = into_face(motion) * (1.0 + kept.max(0.0));
                finite_or_zero(motion - rebound)
            }
            Self::Walk if normal.y <= -WALKABLE => vec2(motion.x, -motion.x * normal.x / normal.y),
            Self::Walk if normal.y < 0.0 => {
                // The face is too steep to climb, so only the fall goes on.
                let fall = vec2(0.0, motion.y);
                fall - into_face(fall)
            }
            Self::Slide | Self::Walk => motion - into_face(motion),
        }
    }
}

/// How a box moves in [`GameMap::place_with`](crate::GameMap::place_with).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlaceOptions {
    pub(super) response: Response,
    pub(super) drop_through: bool,
}

impl PlaceOptions {
    /// Slides, and lands on one-way platforms.
    pub fn new() -> Self {
        Self::default()
    }

    /// What to do at a contact.
    #[must_use]
    pub fn response(self, response: Response) -> Self {
        Self { response, ..self }
    }

    /// Whether to fall through one-way platforms and the tops of ladders.
    #[must_use]
    pub fn drop_through(self, drop_through: bool) -> Self {
        Self {
            drop_through,
            ..self
        }
    }
}
