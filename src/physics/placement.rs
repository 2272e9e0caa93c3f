//! The outcome of placing a box: where it ends up, and what it met.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Owner, Response, WALKABLE};
use crate::base::{DVec2, IVec2, vec2};

/// The directions in which a box ran into something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blocked {
    /// A wall on the left.
    pub left: bool,
    /// A wall on the right.
    pub right: bool,
    /// A ceiling.
    pub up: bool,
    /// A floor, or a slope of at most 45 degrees.
    pub down: bool,
}

/// One contact of a placement. On the seam between two walls or cells, it names the one nearer to
/// the middle of the box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where the box's top-left corner was.
    pub position: DVec2,
    /// The unit normal of the face that it met.
    pub normal: DVec2,
    /// The map cell that it met, if the face was a tile's.
    pub cell: Option<IVec2>,
    /// The index of the wall that it met, in [`place_aabb`](super::place_aabb).
    pub wall: Option<usize>,
}

/// A level or upright face of a tile, which a box is flush with.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileContact {
    pub normal: IVec2,
    pub cell: IVec2,
}

/// Where a moved box ends up, and what it met on the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The box's new top-left corner.
    pub position: DVec2,
    /// The directions in which it ran into something.
    pub blocked: Blocked,
    /// The box began inside something solid, which then did not block it.
    pub started_inside: bool,
    steps: SmallVec<[Step; 2]>,
    response: Response,
}

impl Placement {
    /// Each contact, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// `velocity` after the same contacts and the same [`Response`].
    pub fn deflect(&self, mut velocity: DVec2) -> DVec2 {
        for step in &self.steps {
            velocity = self.response.deflect(velocity, step.normal);
        }
        velocity
    }

    #[inline]
    pub(super) fn at(position: DVec2, response: Response) -> Self {
        Self {
            position,
            blocked: Blocked::default(),
            started_inside: false,
            steps: SmallVec::new(),
            response,
        }
    }

    /// A whole slide by `shift`, perhaps with a contact at the start.
    #[inline(always)]
    pub(crate) fn along(start: DVec2, shift: DVec2, contact: Option<TileContact>) -> Self {
        // The step is made even with no contact, and then not counted. That saves a branch and a
        // push.
        let TileContact { normal, cell } = contact.unwrap_or_default();
        let step_count = if contact.is_some() { 1 } else { 0 };
        let step = Step {
            position: start,
            normal: vec2(normal.x.into(), normal.y.into()),
            cell: Some(cell),
            wall: None,
        };
        Self {
            position: start + shift,
            blocked: Blocked {
                left: normal.x > 0,
                right: normal.x < 0,
                up: normal.y > 0,
                down: normal.y < 0,
            },
            started_inside: false,
            steps: SmallVec::from_buf_and_len([step; 2], step_count),
            response: Response::Slide,
        }
    }

    /// Notes a contact at the present position.
    #[inline(always)]
    pub(super) fn record(&mut self, normal: DVec2, owner: Owner) {
        if normal.y <= -WALKABLE {
            self.blocked.down = true;
        } else if normal.y >= WALKABLE {
            self.blocked.up = true;
        } else if normal.x < 0.0 {
            self.blocked.right = true;
        } else if normal.x > 0.0 {
            self.blocked.left = true;
        }
        self.steps.push(Step {
            position: self.position,
            normal,
            cell: owner.cell(),
            wall: owner.wall(),
        });
    }
}
