use std::f64::consts::{FRAC_PI_2, TAU};

/// How far `Back` draws back: by a tenth of the way.
const OVERSHOOT: f64 = 1.70158;

/// A way to speed up and slow down. Each turns a share of the time into a share of the way, with
/// the same result on every platform. A time outside 0 to 1 counts as the nearer end.
///
/// ```
/// use tilestone::{Easing, vec2};
///
/// let start = vec2(0.0, 0.0);
/// let door = vec2(80.0, 0.0);
/// assert_eq!(start.lerp(&door, Easing::Quadratic.ease_out(0.5)), vec2(60.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Easing {
    /// The gentlest.
    Sine,
    /// As a fall does.
    Quadratic,
    /// More marked.
    Cubic,
    /// The most marked.
    Exponential,
    /// It goes a little past its slow end.
    Back,
    /// It swings about its slow end, as on a spring.
    Elastic,
    /// It bounces off its slow end, as a ball does.
    Bounce,
}

impl Easing {
    /// Starts slowly.
    pub fn ease_in(self, time: f64) -> f64 {
        if time >= 1.0 {
            return 1.0;
        }
        if time <= 0.0 || time.is_nan() {
            return 0.0;
        }
        let growth = libm::exp2(10.0 * (time - 1.0));
        match self {
            Self::Sine => 1.0 - libm::cos(time * FRAC_PI_2),
            Self::Quadratic => time * time,
            Self::Cubic => time * time * time,
            Self::Exponential => growth,
            Self::Back => time * time * ((OVERSHOOT + 1.0) * time - OVERSHOOT),
            Self::Elastic => growth * libm::cos((1.0 - time) * TAU / 0.3),
            Self::Bounce => height_of_ball(1.0 - time),
        }
    }

    /// Ends slowly.
    pub fn ease_out(self, time: f64) -> f64 {
        1.0 - self.ease_in(1.0 - time)
    }

    /// Starts and ends slowly.
    pub fn ease_in_out(self, time: f64) -> f64 {
        if time < 0.5 {
            self.ease_in(2.0 * time) / 2.0
        } else {
            0.5 + self.ease_out(2.0 * time - 1.0) / 2.0
        }
    }
}

/// A ball is dropped from 1, and bounces three times, each for half as long as the one before.
fn height_of_ball(time: f64) -> f64 {
    // The fall and the bounces last 1, 1, 1/2 and 1/4 of these.
    let units = time * 2.75;
    let mut peak_time = 0.0;
    let mut half_length = 1.0;
    while units > peak_time + half_length {
        peak_time += half_length * 1.5;
        half_length /= 2.0;
    }
    let from_peak = units - peak_time;
    half_length * half_length - from_peak * from_peak
}

#[cfg(test)]
mod tests {
    use super::Easing::*;

    #[test]
    fn each_goes_from_0_to_1_with_no_jump() {
        for easing in [Sine, Quadratic, Cubic, Exponential, Back, Elastic, Bounce] {
            let ways: Vec<f64> = (-5..=1005)
                .map(|step| easing.ease_in_out(f64::from(step) / 1000.0))
                .collect();
            assert_eq!([ways[5], ways[505], ways[1005]], [0.0, 0.5, 1.0]);
            let is_smooth = ways.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02);
            assert!(is_smooth, "{easing:?}");
            let overshoots = ways.iter().any(|&way| way > 1.01);
            assert_eq!(overshoots, matches!(easing, Back | Elastic), "{easing:?}");
        }
    }
}
