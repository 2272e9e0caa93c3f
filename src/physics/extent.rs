use std::ops::Range;

use super::math::{X, Y, greater, lesser};
use crate::base::{DVec2, Rect, vec2};

/// A box by its two corners, so that an edge is stored exactly rather than summed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    pub min: DVec2,
    pub max: DVec2,
}

impl From<Rect> for Extent {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self {
            min: rect.position,
            max: rect.max(),
        }
    }
}

impl Extent {
    #[inline]
    pub fn from_point(point: DVec2) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    #[inline]
    pub fn to_rect(self) -> Rect {
        Rect::from_corners(self.min, self.max)
    }

    #[inline]
    pub fn shifted(&self, shift: DVec2) -> Self {
        Self {
            min: self.min + shift,
            max: self.max + shift,
        }
    }

    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self {
            min: self.min.add_scalar(-margin),
            max: self.max.add_scalar(margin),
        }
    }

    /// The part of it that is in `area`. Unlike a map's edge, that has finite sides.
    #[inline]
    pub fn clamped_to(&self, area: &Extent) -> Self {
        Self {
            min: self.min.sup(&area.min).inf(&area.max),
            max: self.max.inf(&area.max).sup(&area.min),
        }
    }

    #[inline]
    pub fn longest_side(&self) -> f64 {
        (self.max - self.min).max()
    }

    /// All that this box covers between two moments of a shift.
    #[inline]
    pub fn swept(&self, shift: DVec2, from: f64, to: f64) -> Self {
        let start = shift * from;
        let end = shift * to;
        Self {
            min: self.min + vec2(lesser(start.x, end.x), lesser(start.y, end.y)),
            max: self.max + vec2(greater(start.x, end.x), greater(start.y, end.y)),
        }
    }

    /// Whether the two overlap or touch. It uses `&`, since a branch would cost more than it saves.
    #[inline]
    pub fn meets(&self, other: &Extent) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn encloses(&self, other: &Extent) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// The part of a shift, within 0 to 1, during which this box meets `other`.
    pub fn passage(&self, shift: DVec2, other: Extent) -> Option<Range<f64>> {
        let mut enter: f64 = 0.0;
        let mut exit: f64 = 1.0;
        for axis in [X, Y] {
            let least_shift = other.min[axis] - self.max[axis];
            let most_shift = other.max[axis] - self.min[axis];
            if shift[axis] != 0.0 {
                let time_of_least = least_shift / shift[axis];
                let time_of_most = most_shift / shift[axis];
                enter = enter.max(time_of_least.min(time_of_most));
                exit = exit.min(time_of_least.max(time_of_most));
            } else if least_shift > 0.0 || most_shift < 0.0 {
                return None;
            }
        }
        (enter <= exit).then_some(enter..exit)
    }
}
