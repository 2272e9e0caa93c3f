//! Cosines and sines for turning sprites, which the system's take longer over than all the rest of
//! a sprite.

use std::array;
use std::f64::consts::TAU;

use crate::base::lanes::{ROUNDER, whole_part};

const STEPS: usize = 256;
const STEP: f64 = TAU / STEPS as f64;
/// Past this, an angle is too coarse for its steps to be counted.
const MAX_ANGLE: f64 = 1e6;

/// The cosine and the sine of each step round a circle.
pub(super) struct Directions(Box<[[f64; 2]; STEPS]>);

impl Directions {
    pub fn new() -> Self {
        Self(Box::new(array::from_fn(|step| exact(step as f64 * STEP))))
    }

    /// The cosine and the sine, to about a billionth.
    #[inline(always)]
    pub fn at(&self, angle: f64) -> [f64; 2] {
        if angle.abs() > MAX_ANGLE {
            return exact(angle);
        }
        let steps = angle * STEP.recip() + ROUNDER;
        let [cos, sin] = self.0[whole_part(steps) as usize % STEPS];
        // What is left is so small that two terms of each series do.
        let rest = angle - (steps - ROUNDER) * STEP;
        let rest_cos = 1.0 - rest * rest * 0.5;
        let rest_sin = rest - rest * rest * rest * (1.0 / 6.0);
        [
            cos * rest_cos - sin * rest_sin,
            sin * rest_cos + cos * rest_sin,
        ]
    }
}

#[cold]
fn exact(angle: f64) -> [f64; 2] {
    let (sin, cos) = angle.sin_cos();
    [cos, sin]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn agrees_with_the_system() {
        let directions = Directions::new();
        let mut random = Random::new(1);
        for range in [1.0, 100.0, MAX_ANGLE, 1e18] {
            for _ in 0..5000 {
                let angle = random.float(-range..range);
                let [cos, sin] = directions.at(angle);
                let error = (cos - angle.cos()).abs().max((sin - angle.sin()).abs());
                assert!(error < 1.1e-9, "{angle}: {error}");
            }
        }
        assert!(directions.at(f64::NAN)[0].is_nan());
    }
}
