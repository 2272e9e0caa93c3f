//! When, and with which face, a moving box meets one obstacle.

use super::math::{greater, lesser};
use super::obstacle::Slant;
use super::{Extent, ON_FACE, Obstacle, SKIN, Surface};
use crate::base::{DVec2, vec2};

/// The face at which a moving box stops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impact {
    pub time: f64,
    pub normal: DVec2,
    /// Only the two corners meet. A neighbour's face, met at the same time, decides instead:
    /// that is what keeps a box from snagging on the seam between two tiles.
    pub at_corner: bool,
}

impl Obstacle<'_> {
    /// Where `body` is stopped on its way along `shift`, if this obstacle stops it.
    #[inline(always)]
    pub(super) fn impact(&self, body: &Extent, shift: DVec2) -> Option<Impact> {
        let [left, right, top, bottom] = self.side_gaps(body);
        let x = Sides::facing(left, right, shift.x);
        let y = Sides::facing(top, bottom, shift.y);
        if greater(x.least_gap(), y.least_gap()) >= -SKIN {
            return None;
        }

        let mut passage = Passage::WHOLE_SHIFT;
        passage.clip(x.near);
        passage.clip(x.far);
        passage.clip(y.near);
        passage.clip(y.far);
        for slant in self.slants {
            passage.clip(self.approach_to(slant, body, shift));
        }
        if passage.enter >= passage.exit {
            return None;
        }

        let time = passage.touch;
        let meets_x = x.near.is_met_at(time);
        let meets_y = y.near.is_met_at(time);
        let slant = self
            .slants
            .iter()
            .find(|slant| self.approach_to(slant, body, shift).is_met_at(time));
        // A slant comes first, so that the foot of a slope is a ramp and not a wall.
        let normal = match slant {
            Some(slant) => slant.normal,
            None if meets_y => vec2(0.0, -shift.y.signum()),
            None if meets_x => vec2(-shift.x.signum(), 0.0),
            None => return None,
        };
        let at_corner = slant.is_none() && meets_x && meets_y;
        let is_blocking = self.surface == Surface::Solid || normal.y < 0.0;
        is_blocking.then_some(Impact {
            time,
            normal,
            at_corner,
        })
    }

    #[inline]
    fn approach_to(&self, slant: &Slant, body: &Extent, shift: DVec2) -> Approach {
        Approach {
            gap: self.slant_gap(slant, body),
            closing: -slant.normal.dot(&shift),
        }
    }
}

/// How a box moves toward one face.
#[derive(Clone, Copy)]
struct Approach {
    /// How far outside the face it starts.
    gap: f64,
    /// How much nearer the whole shift brings it.
    closing: f64,
}

impl Approach {
    #[inline]
    fn is_met_at(self, time: f64) -> bool {
        self.closing > 0.0 && self.gap - self.closing * time >= -ON_FACE
    }
}

/// An obstacle's two sides along one axis. A box would enter by the near one, and leave by the far
/// one.
struct Sides {
    near: Approach,
    far: Approach,
}

impl Sides {
    /// The gaps are to the left and the right side, or to the top and the bottom.
    #[inline]
    fn facing(min_gap: f64, max_gap: f64, shift: f64) -> Self {
        let is_forward = shift >= 0.0;
        let speed = shift.abs();
        Self {
            near: Approach {
                gap: if is_forward { min_gap } else { max_gap },
                closing: speed,
            },
            far: Approach {
                gap: if is_forward { max_gap } else { min_gap },
                closing: -speed,
            },
        }
    }

    /// How far the box's whole path stays from the obstacle along this axis.
    #[inline]
    fn least_gap(&self) -> f64 {
        greater(self.near.gap - self.near.closing, self.far.gap)
    }
}

/// When a moving box is inside an obstacle, narrowed face by face.
struct Passage {
    /// From `enter` to `exit` the box is more than [`SKIN`] inside.
    enter: f64,
    exit: f64,
    /// When it reaches the surface itself.
    touch: f64,
}

impl Passage {
    const WHOLE_SHIFT: Self = Self {
        enter: 0.0,
        exit: 1.0,
        touch: 0.0,
    };

    /// Keeps only the time for which the box is behind one more face.
    #[inline]
    fn clip(&mut self, Approach { gap, closing }: Approach) {
        let starts_outside = gap >= -SKIN;
        let ends_outside = gap + SKIN > closing;
        if starts_outside {
            if closing > 0.0 {
                self.enter = greater(self.enter, (gap + SKIN) / closing);
                self.touch = greater(self.touch, gap / closing);
            } else {
                self.exit = 0.0;
            }
        } else if ends_outside {
            self.exit = lesser(self.exit, (gap + SKIN) / closing);
        }
    }
}
