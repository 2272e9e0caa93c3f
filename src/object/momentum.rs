//! Telling a body's own speed from what the game gave it, such as knock-back or a spring.
//!
//! The fields of a body are part of users' saves and hashes, so none records that it was thrown.
//! Its own velocity is the one that it made its last move with, and any other was set from outside.

use crate::base::{DVec2, TICK};
use crate::physics::{X, Y};

/// Two shifts that differ by less than this many pixels are the same, even far from the origin.
const SAME_SHIFT: f64 = 1e-4;
/// A diagonal at full speed may be this much too fast once it is rounded.
const ROUNDING: f64 = 1.0 + 1e-9;

/// Whether a body that steers at `own_speed` has been given more than that.
#[inline]
pub(super) fn is_thrown(velocity: DVec2, last_shift: DVec2, own_speed: f64) -> bool {
    // A wall takes away the velocity along its axis, but leaves the shift up to it.
    let is_new = |axis: usize| {
        velocity[axis] != 0.0 && (velocity[axis] * TICK - last_shift[axis]).abs() > SAME_SHIFT
    };
    let speed_squared = velocity.norm_squared();
    let is_too_fast = speed_squared > own_speed * own_speed * ROUNDING;
    is_too_fast && speed_squared.is_finite() && (is_new(X) || is_new(Y))
}

/// Whether a body could have steered along `velocity` in its last move, and been turned aside by a
/// slope.
pub(super) fn could_have_steered(velocity: DVec2, last_shift: DVec2) -> bool {
    let is_one_of_eight_ways =
        velocity.x == 0.0 || velocity.y == 0.0 || velocity.x.abs() == velocity.y.abs();
    is_one_of_eight_ways && velocity.dot(&last_shift) >= -SAME_SHIFT
}

/// Whether a body is set to rise faster than it did in its last move.
#[inline]
pub(super) fn has_gained_rise(velocity: DVec2, last_shift: DVec2) -> bool {
    velocity.y * TICK < last_shift.y - SAME_SHIFT
}

/// A thrown body's `velocity` after half a tick of slowing toward `wanted`.
///
/// It fades once before the move and once after. So what is left is never the velocity of the last
/// move, and still counts as thrown in the next tick.
pub(super) fn faded(velocity: DVec2, wanted: DVec2, acceleration: f64) -> DVec2 {
    velocity + (wanted - velocity).cap_magnitude(acceleration * TICK / 2.0)
}
