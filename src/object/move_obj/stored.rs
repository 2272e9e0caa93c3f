//! A body as it is saved and hashed.
//!
//! These fields are those of the first release, and none may be added: that would change every
//! game's hashes, and a format such as bincode could no longer read its old saves. So the extras
//! ride in a further variant of the pose, which only a body that uses them has.

use serde::{Deserialize, Serialize};

use super::extras::{Extras, OptionalExtras};
use super::{LastEvent, MoveObj, Wish};
use crate::base::DVec2;
use crate::object::{GameObj, Movement, Pose};
use crate::physics::Blocked;

#[derive(Serialize, Deserialize)]
#[serde(rename = "MoveObj")]
pub(super) struct StoredBody {
    obj: GameObj,
    velocity: DVec2,
    movement: Movement,
    free_flight: bool,
    wish: Wish,
    blocked: Blocked,
    is_crushed: bool,
    is_climbing: bool,
    is_jumping: bool,
    jump_was_held: bool,
    coyote_left: f64,
    buffer_left: f64,
    pose: StoredPose,
    pose_ticks: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose")]
enum StoredPose {
    Stand,
    Walk,
    Jump,
    Fall,
    Fly,
    Climb,
    With { pose: Pose, extras: Box<Extras> },
}

impl StoredPose {
    fn of(pose: Pose, extras: &OptionalExtras) -> Self {
        match (pose, extras.in_use()) {
            (Pose::Stand, None) => Self::Stand,
            (Pose::Walk, None) => Self::Walk,
            (Pose::Jump, None) => Self::Jump,
            (Pose::Fall, None) => Self::Fall,
            (Pose::Fly, None) => Self::Fly,
            (Pose::Climb, None) => Self::Climb,
            (pose, extras) => Self::With {
                pose,
                extras: Box::new(extras.cloned().unwrap_or_default()),
            },
        }
    }

    fn split(self) -> (Pose, OptionalExtras) {
        let pose = match self {
            Self::Stand => Pose::Stand,
            Self::Walk => Pose::Walk,
            Self::Jump => Pose::Jump,
            Self::Fall => Pose::Fall,
            Self::Fly => Pose::Fly,
            Self::Climb => Pose::Climb,
            Self::With { pose, extras } => return (pose, OptionalExtras(Some(extras))),
        };
        (pose, OptionalExtras(None))
    }
}

impl From<MoveObj> for StoredBody {
    fn from(body: MoveObj) -> Self {
        Self {
            obj: body.obj,
            velocity: body.velocity,
            movement: body.movement,
            free_flight: body.free_flight,
            wish: body.wish,
            blocked: body.blocked,
            is_crushed: body.is_crushed,
            is_climbing: body.is_climbing,
            is_jumping: body.is_jumping,
            jump_was_held: body.jump_was_held,
            coyote_left: body.coyote_left,
            buffer_left: body.buffer_left,
            pose: StoredPose::of(body.pose, &body.extras),
            pose_ticks: body.pose_ticks,
        }
    }
}

impl From<StoredBody> for MoveObj {
    fn from(stored: StoredBody) -> Self {
        let (pose, extras) = stored.pose.split();
        Self {
            obj: stored.obj,
            velocity: stored.velocity,
            movement: stored.movement,
            free_flight: stored.free_flight,
            wish: stored.wish,
            blocked: stored.blocked,
            is_crushed: stored.is_crushed,
            is_climbing: stored.is_climbing,
            is_jumping: stored.is_jumping,
            jump_was_held: stored.jump_was_held,
            coyote_left: stored.coyote_left,
            buffer_left: stored.buffer_left,
            pose,
            pose_ticks: stored.pose_ticks,
            extras,
            event: LastEvent::default(),
        }
    }
}
