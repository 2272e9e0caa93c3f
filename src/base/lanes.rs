//! Vectors whose x and y are worked on at once, for the few loops where that counts.

use wide::f64x2;

use super::DVec2;

/// Adding this leaves no bits for a fraction, and the whole part in the low bits. It is quicker
/// than `floor`, which is a call on processors without SSE 4.
pub(crate) const ROUNDER: f64 = (3_u64 << 51) as f64;

#[inline(always)]
pub(crate) fn to_lanes(vector: DVec2) -> f64x2 {
    f64x2::from_array(vector.into())
}

/// The whole number in a value that [`ROUNDER`] has been added to.
#[inline(always)]
pub(crate) fn whole_part(rounded: f64) -> i32 {
    rounded.to_bits() as i32
}
