//! A moving box against one convex obstacle.

use super::Surface;
use super::overlap::{greater, lesser};
use crate::base::{DVec2, IVec2, Rect, vec2};

/// An overlap this shallow is rounding error, and counts as touching.
pub(crate) const SKIN: f64 = 1e-6;
/// A box this near a face is on it. Wider than [`SKIN`], so that rounding cannot slip between them.
pub(crate) const ON_FACE: f64 = 4.0 * SKIN;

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
    /// All that this box covers between two moments of a shift.
    #[inline]
    pub fn swept(&self, shift: DVec2, from: f64, to: f64) -> Self {
        let (a, b) = (shift * from, shift * to);
        Self {
            min: self.min + vec2(lesser(a.x, b.x), lesser(a.y, b.y)),
            max: self.max + vec2(greater(a.x, b.x), greater(a.y, b.y)),
        }
    }

    /// Whether the two overlap or touch.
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
    pub fn passage(&self, shift: DVec2, other: Extent) -> Option<(f64, f64)> {
        let (mut enter, mut exit) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let (near, far) = (
                other.min[axis] - self.max[axis],
                other.max[axis] - self.min[axis],
            );
            if shift[axis] != 0.0 {
                let (a, b) = (near / shift[axis], far / shift[axis]);
                (enter, exit) = (enter.max(a.min(b)), exit.min(a.max(b)));
            } else if near > 0.0 || far < 0.0 {
                return None;
            }
        }
        (enter <= exit).then_some((enter, exit))
    }
}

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

/// The face at which a moving box stops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impact {
    pub time: f64,
    pub normal: DVec2,
    /// Only the two corners meet. A neighbour's face, met at the same time, decides instead:
    /// that is what keeps a box from snagging on the seam between two tiles.
    pub at_corner: bool,
}

impl<'a> Obstacle<'a> {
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
    fn side_gaps(&self, body: &Extent) -> [f64; 4] {
        let Extent { min, max } = self.extent;
        [
            min.x - body.max.x,
            body.min.x - max.x,
            min.y - body.max.y,
            body.min.y - max.y,
        ]
    }

    #[inline]
    fn slant_gap(&self, slant: &Slant, body: &Extent) -> f64 {
        let nearest = |axis: usize| {
            if slant.normal[axis] > 0.0 {
                body.min[axis]
            } else {
                body.max[axis]
            }
        };
        slant
            .normal
            .dot(&(vec2(nearest(0), nearest(1)) - self.extent.min))
            - slant.offset
    }

    /// How far `body` is outside the face that best separates them. Negative when they overlap.
    #[inline]
    fn gap(&self, body: &Extent) -> f64 {
        let [left, right, top, bottom] = self.side_gaps(body);
        let sides = greater(greater(left, right), greater(top, bottom));
        self.slants.iter().fold(sides, |gap, slant| {
            greater(gap, self.slant_gap(slant, body))
        })
    }

    /// Whether `body` is inside by more than rounding error.
    #[inline]
    pub fn overlaps(&self, body: &Extent) -> bool {
        self.gap(body) < -ON_FACE
    }

    #[inline]
    pub(super) fn impact(&self, body: &Extent, shift: DVec2) -> Option<Impact> {
        let [left, right, top, bottom] = self.side_gaps(body);
        let (gap_x, far_x) = if shift.x >= 0.0 {
            (left, right)
        } else {
            (right, left)
        };
        let (gap_y, far_y) = if shift.y >= 0.0 {
            (top, bottom)
        } else {
            (bottom, top)
        };
        let speed = vec2(shift.x.abs(), shift.y.abs());
        if greater(
            greater(gap_x - speed.x, far_x),
            greater(gap_y - speed.y, far_y),
        ) >= -SKIN
        {
            return None;
        }
        let mut passage = Passage {
            enter: 0.0,
            exit: 1.0,
            touch: 0.0,
        };
        passage.clip(gap_x, speed.x);
        passage.clip(far_x, -speed.x);
        passage.clip(gap_y, speed.y);
        passage.clip(far_y, -speed.y);
        let slants = self.slants.iter().map(|slant| {
            (
                slant.normal,
                self.slant_gap(slant, body),
                -slant.normal.dot(&shift),
            )
        });
        slants
            .clone()
            .for_each(|(_, gap, closing)| passage.clip(gap, closing));
        if passage.enter >= passage.exit {
            return None;
        }

        let time = passage.touch;
        let is_met = |gap: f64, closing: f64| closing > 0.0 && gap - closing * time >= -ON_FACE;
        let (met_x, met_y) = (is_met(gap_x, speed.x), is_met(gap_y, speed.y));
        // A slant comes first, so that the foot of a slope is a ramp and not a wall.
        let (normal, at_corner) = match slants
            .clone()
            .find(|&(_, gap, closing)| is_met(gap, closing))
        {
            Some((normal, ..)) => (normal, false),
            None if met_y => (vec2(0.0, -shift.y.signum()), met_x),
            None if met_x => (vec2(-shift.x.signum(), 0.0), false),
            None => return None,
        };
        (self.surface == Surface::Solid || normal.y < 0.0).then_some(Impact {
            time,
            normal,
            at_corner,
        })
    }

    /// `body`'s position, moved the last rounding error onto the face with this normal.
    #[inline]
    pub(super) fn flush(&self, body: Rect, normal: DVec2) -> DVec2 {
        let mut position = body.position;
        let axis = usize::from(normal.x == 0.0);
        if let Some(slant) = self.slants.iter().find(|slant| slant.normal == normal) {
            // Along one axis only: a box that stands on a slope must not creep down it.
            let axis = usize::from(normal.y.abs() >= normal.x.abs() - 1e-9);
            position[axis] -= self.slant_gap(slant, &body.into()) / normal[axis];
        } else if normal[axis] > 0.0 {
            position[axis] = self.extent.max[axis];
        } else {
            position[axis] = start_flush_before(self.extent.min[axis], body.size[axis]);
        }
        position
    }

    /// `body`'s position, moved out if rounding has left it just inside a level or upright face.
    #[inline]
    pub(super) fn settle(&self, body: Rect) -> DVec2 {
        let extent = Extent::from(body);
        let gap = self.gap(&extent);
        if !(-ON_FACE..0.0).contains(&gap) || self.surface != Surface::Solid {
            return body.position;
        }
        let normals = [
            vec2(-1.0, 0.0),
            vec2(1.0, 0.0),
            vec2(0.0, -1.0),
            vec2(0.0, 1.0),
        ];
        let side = self.side_gaps(&extent).iter().position(|&side| side == gap);
        side.map_or(body.position, |side| self.flush(body, normals[side]))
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

/// When a moving box is inside an obstacle, narrowed face by face.
struct Passage {
    /// From `enter` to `exit` the box is more than [`SKIN`] inside.
    enter: f64,
    exit: f64,
    /// When it reaches the surface itself.
    touch: f64,
}

impl Passage {
    #[inline]
    fn clip(&mut self, gap: f64, closing: f64) {
        if gap >= -SKIN {
            if closing > 0.0 {
                self.enter = greater(self.enter, (gap + SKIN) / closing);
                self.touch = greater(self.touch, gap / closing);
            } else {
                self.exit = 0.0;
            }
        } else if gap + SKIN > closing {
            self.exit = lesser(self.exit, (gap + SKIN) / closing);
        }
    }
}
