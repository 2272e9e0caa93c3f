//! Volumes that change over time.

use kira::Decibels;

use crate::base::TICK;

/// A volume on its way to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    pub level: f64,
    target: f64,
    /// For each tick.
    step: f64,
}

impl Fade {
    pub fn steady(volume: f64) -> Self {
        let level = within_range(volume);
        Self {
            level,
            target: level,
            step: 0.0,
        }
    }

    pub fn start(&mut self, volume: f64, seconds: f64) {
        self.target = within_range(volume);
        if seconds > 0.0 {
            self.step = (self.target - self.level).abs() * TICK / seconds;
        } else {
            self.level = self.target;
        }
    }

    pub fn advance(&mut self) {
        let rest = self.target - self.level;
        // Rounding must not leave a last sliver for one more tick.
        if rest.abs() <= self.step * (1.0 + 1e-6) {
            self.level = self.target;
        } else {
            self.level += self.step.copysign(rest);
        }
    }
}

/// From 0 to 1. NaN is silence.
pub(super) fn within_range(volume: f64) -> f64 {
    if volume > 0.0 { volume.min(1.0) } else { 0.0 }
}

pub(super) fn decibels(volume: f64) -> Decibels {
    let decibels = 20.0 * volume.log10();
    Decibels((decibels as f32).max(Decibels::SILENCE.0))
}
