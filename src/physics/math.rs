//! Small arithmetic that the queries share.

use crate::base::DVec2;

/// The index of a vector's x, for code that works along either axis.
pub(crate) const X: usize = 0;
/// The index of a vector's y.
pub(crate) const Y: usize = 1;

/// One test does for both parts, since a sum is finite only if its terms are.
#[inline]
pub(super) fn is_finite(vector: DVec2) -> bool {
    (vector.x + vector.y).is_finite()
}

/// `shift`, or no movement if it is not finite.
#[inline]
pub(super) fn finite_or_zero(shift: DVec2) -> DVec2 {
    if is_finite(shift) {
        shift
    } else {
        DVec2::zeros()
    }
}

/// `f64::max` without its handling of NaN, which the callers have ruled out: one instruction.
#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// `f64::min`; see [`greater`].
#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
