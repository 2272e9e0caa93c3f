//! What every other module builds on: errors, handles, colours and pictures in memory.

mod clip;
mod color;
mod direction;
pub(crate) mod disk;
mod easing;
mod error;
mod handle;
mod image;
pub(crate) mod lanes;
mod logging;
mod random;
mod rect;
mod state_hash;
mod task;
mod texture;
mod vector;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use clip::{Clip, ClipFrame};
pub use color::Color;
pub use direction::Direction;
pub use easing::Easing;
pub(crate) use error::line_at;
pub use error::{Error, Result};
pub use handle::Handle;
pub(crate) use handle::RawHandle;
pub use image::Image;
pub(crate) use logging::{log_error, log_warning};
pub use random::Random;
pub use rect::Rect;
pub use state_hash::state_hash;
pub use task::{Progress, Task};
pub use texture::Texture2D;
pub(crate) use vector::rotate;
pub use vector::{DVec2, IVec2, vec2};

/// Simulation steps in one second.
pub const TICKS_PER_SECOND: u64 = 60;

/// The length of one simulation step, in seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// Rounds down. `f64::floor` is a library call on baseline x86-64, too slow for cell lookups.
#[inline]
pub(crate) fn floor_to_i32(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > value))
}

/// Rounds up; see [`floor_to_i32`].
#[inline]
pub(crate) fn ceil_to_i32(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_add(i32::from(f64::from(truncated) < value))
}

/// Rounds halves up, so that the result shifts with its input on both sides of zero.
#[inline]
pub(crate) fn round_half_up(value: f64) -> f64 {
    (value + 0.5).floor()
}

/// Locks data that is whole at every moment, so that a panic elsewhere does not spoil it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
