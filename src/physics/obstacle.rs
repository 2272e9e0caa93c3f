//! The convex obstacles that boxes are placed among, and how far a box is from one.

use super::math::{X, Y, greater};
use super::{Extent, Surface};
use crate::base::{DVec2, IVec2, Rect, vec2};

/// An overlap this shallow is rounding error, and counts as touching.
pub(crate) const SKIN: f64 = 1e-6;
/// A box this near a face is on it. Wider than [`SKIN`], so that rounding cannot slip between them.
pub(crate) const ON_FACE: f64 = 4.0 * SKIN;
/// A slant counts as 45 degrees if the two parts of its normal differ by no more than this.
const DIAGONAL_ROUNDING: f64 = 1e-9;
/// The outward normals of a box's left, right, top and bottom.
const SIDE_NORMALS: [DVec2; 4] = [
    vec2(-1.0, 0.0),
    vec2(1.0, 0.0),
    vec2(0.0, -1.0),
    vec2(0.0, 1.0),
];

/// A face that is neither level nor upright: the points with `normal · (point - min) = offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slant {
    pub normal: DVec2,
    pub offset: f64,
}

/// A box in the world with some of its corners cut off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle<'a> {
    pub extent: Extent,
    pub slants: &'a [Slant],
    pub surface: Surface,
    pub owner: Owner,
}

/// What an obstacle is part of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Owner {
    None,
    Cell(IVec2),
    Wall(u32),
}

impl Owner {
    #[inline]
    pub fn cell(self) -> Option<IVec2> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::None | Self::Wall(_) => None,
        }
    }

    #[inline]
    pub fn wall(self) -> Option<usize> {
        match self {
            Self::Wall(index) => Some(index as usize),
            Self::None | Self::Cell(_) => None,
        }
    }
}

/// Whatever a box can be placed among.
pub(crate) trait Obstacles {
    /// Reports at least the obstacles that overlap `area`.
    fn visit<'a>(&'a self, area: Extent, visitor: impl FnMut(Obstacle<'a>));

    /// How far a sweep advances between two looks.
    fn stride(&self) -> f64 {
        f64::INFINITY
    }

    /// A box that holds every face that can be hit. Only asked for with a finite stride.
    fn extent(&self) -> Extent {
        Extent::default()
    }
}

impl Obstacle<'_> {
    #[inline]
    pub fn new(extent: Extent, surface: Surface) -> Self {
        Self {
            extent,
            slants: &[],
            surface,
            owner: Owner::None,
        }
    }

    /// How far `body` is from each side: left, right, top, bottom. Negative when past it.
    #[inline]
    pub(super) fn side_gaps(&self, body: &Extent) -> [f64; 4] {
        let Extent { min, max } = self.extent;
        [
            min.x - body.max.x,
            body.min.x - max.x,
            min.y - body.max.y,
            body.min.y - max.y,
        ]
    }

    /// How far `body`'s nearest corner is outside `slant`. Negative when past it.
    #[inline]
    pub(super) fn slant_gap(&self, slant: &Slant, body: &Extent) -> f64 {
        let nearest = |axis: usize| {
            if slant.normal[axis] > 0.0 {
                body.min[axis]
            } else {
                body.max[axis]
            }
        };
        let corner = vec2(nearest(X), nearest(Y)) - self.extent.min;
        slant.normal.dot(&corner) - slant.offset
    }

    /// How far `body` is outside the face that best separates them. Negative when they overlap.
    #[inline]
    fn gap(&self, body: &Extent) -> f64 {
        let [left, right, top, bottom] = self.side_gaps(body);
        let mut gap = greater(greater(left, right), greater(top, bottom));
        for slant in self.slants {
            gap = greater(gap, self.slant_gap(slant, body));
        }
        gap
    }

    /// Whether `body` is inside by more than rounding error.
    #[inline]
    pub fn overlaps(&self, body: &Extent) -> bool {
        self.gap(body) < -ON_FACE
    }

    /// `body`'s position, moved the last rounding error onto the face with this normal.
    #[inline]
    pub(super) fn flush(&self, body: Rect, normal: DVec2) -> DVec2 {
        let mut position = body.position;
        if let Some(slant) = self.slants.iter().find(|slant| slant.normal == normal) {
            // It moves along one axis only: a box that stands on a slope must not creep down it.
            let is_gentle = normal.y.abs() >= normal.x.abs() - DIAGONAL_ROUNDING;
            let axis = if is_gentle { Y } else { X };
            position[axis] -= self.slant_gap(slant, &body.into()) / normal[axis];
            return position;
        }
        let axis = if normal.x == 0.0 { Y } else { X };
        position[axis] = if normal[axis] > 0.0 {
            self.extent.max[axis]
        } else {
            start_flush_before(self.extent.min[axis], body.size[axis])
        };
        position
    }

    /// `body`'s position, moved out if rounding has left it just inside a level or upright face.
    #[inline(always)]
    pub(super) fn settle(&self, body: Rect) -> DVec2 {
        let extent = Extent::from(body);
        let gap = self.gap(&extent);
        let is_just_inside = (-ON_FACE..0.0).contains(&gap);
        if !is_just_inside || self.surface != Surface::Solid {
            return body.position;
        }
        let side_gaps = self.side_gaps(&extent);
        match side_gaps.iter().position(|&side_gap| side_gap == gap) {
            Some(side) => self.flush(body, SIDE_NORMALS[side]),
            None => body.position,
        }
    }
}

/// The start of a span of `length` that ends at `edge`, never past it once the sum is rounded.
#[inline]
pub(crate) fn start_flush_before(edge: f64, length: f64) -> f64 {
    let start = edge - length;
    if start + length > edge {
        start.next_down()
    } else {
        start
    }
}
