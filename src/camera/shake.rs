//! The camera's shake. It is a function of time, so that it glides between ticks.

use std::f64::consts::TAU;

use crate::base::{DVec2, TICK, vec2};

/// Two waves on each axis, in cycles a second. They share no period, so the path does not repeat.
const FREQUENCIES: [[f64; 2]; 2] = [[11.3, 17.9], [13.7, 7.1]];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shake {
    reach: f64,
    seconds: f64,
    /// Seconds since this shake started, at the start of the last tick.
    age: f64,
    /// The same for the first of a run of shakes, so that a new one carries on the same waves.
    wave_time: f64,
}

impl Shake {
    pub fn start(&mut self, reach: f64, seconds: f64) {
        let is_stronger = reach >= self.reach_at(self.age) && reach.is_finite();
        if is_stronger && seconds > 0.0 {
            self.reach = reach;
            self.seconds = seconds;
            self.age = 0.0;
        }
    }

    pub fn advance(&mut self) {
        self.age += TICK;
        self.wave_time += TICK;
        if self.age >= self.seconds {
            *self = Self::default();
        }
    }

    /// In world pixels, `alpha` of the way through the last tick.
    pub fn offset(&self, alpha: f64) -> DVec2 {
        let reach = self.reach_at(self.age + alpha * TICK);
        let time = self.wave_time + alpha * TICK;
        let wave = |frequency: f64| libm::sin(TAU * frequency * time);
        let [x, y] = FREQUENCIES.map(|[first, second]| 0.7 * wave(first) + 0.3 * wave(second));
        vec2(x, y) * reach
    }

    fn reach_at(&self, age: f64) -> f64 {
        if age >= self.seconds {
            return 0.0;
        }
        let left = 1.0 - age / self.seconds;
        self.reach * left * left
    }
}
