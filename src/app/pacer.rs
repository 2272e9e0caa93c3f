//! Turns uneven frames into even ticks.

use std::time::Duration;

use crate::base::TICK;

/// After a stall the game skips time rather than racing to catch up.
const MAX_TICKS_A_FRAME: f64 = 10.0;
/// A little under a refresh, so that a swap that does wait for the screen is never made late.
#[cfg(not(target_family = "wasm"))]
const SHORTEST_FRAME: f64 = 0.95;

#[derive(Debug, Default)]
pub(super) struct Pacer {
    /// Ticks owed, and the fraction of one.
    owed: f64,
}

impl Pacer {
    /// How many ticks to run for a frame that took `elapsed`.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed = (self.owed + elapsed.as_secs_f64() / TICK).min(MAX_TICKS_A_FRAME);
        let ticks = self.owed.floor();
        self.owed -= ticks;
        ticks as u32
    }

    /// How far the clock is between the last tick and the next.
    pub fn alpha(&self) -> f64 {
        self.owed
    }
}

/// How long to sleep after a frame that took `busy`. Nothing, if the swap waited for the screen.
#[cfg(not(target_family = "wasm"))]
pub(super) fn rest_after(busy: Duration, refresh_rate: u32) -> Duration {
    Duration::from_secs_f64(SHORTEST_FRAME / f64::from(refresh_rate)).saturating_sub(busy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stall_is_not_caught_up() {
        let mut pacer = Pacer::default();
        assert_eq!(pacer.advance(Duration::from_secs(2)), 10);
        assert_eq!(pacer.advance(Duration::from_millis(17)), 1);
    }

    #[test]
    fn a_swap_that_returns_at_once_sleeps_and_keeps_the_game_speed() {
        let mut pacer = Pacer::default();
        let busy = Duration::from_micros(100);
        let frame = busy + rest_after(busy, 60);
        let frames = (10.0 / frame.as_secs_f64()).ceil() as u32;
        assert!((600..640).contains(&frames));
        assert_eq!((0..frames).map(|_| pacer.advance(frame)).sum::<u32>(), 600);
        assert_eq!(
            rest_after(Duration::from_micros(16_600), 60),
            Duration::ZERO
        );
    }
}
