//! The colours of the sky and of sunlight through the day.

use tilestone::Color;

/// The sky is lit by the sunlight as everything else is, so its colours are brighter than they
/// appear.
#[derive(Clone, Copy)]
pub struct Daylight {
    zenith: Color,
    horizon: Color,
    pub sunlight: Color,
}

const NIGHT: Daylight = Daylight {
    zenith: Color::rgb(22, 26, 62),
    horizon: Color::rgb(84, 96, 150),
    sunlight: Color::rgb(88, 100, 160),
};
const SUNRISE: Daylight = Daylight {
    zenith: Color::rgb(74, 92, 200),
    horizon: Color::rgb(255, 186, 130),
    sunlight: Color::rgb(240, 186, 176),
};
const EARLY_MORNING: Daylight = Daylight {
    zenith: Color::rgb(84, 130, 220),
    horizon: Color::rgb(255, 228, 190),
    sunlight: Color::rgb(255, 232, 206),
};
const DAY: Daylight = Daylight {
    zenith: Color::rgb(72, 132, 214),
    horizon: Color::rgb(176, 218, 240),
    sunlight: Color::WHITE,
};
const SUNSET: Daylight = Daylight {
    zenith: Color::rgb(86, 84, 196),
    horizon: Color::rgb(255, 160, 110),
    sunlight: Color::rgb(250, 178, 150),
};

/// Each is a time of day and the light at that time.
const KEYFRAMES: [(f64, Daylight); 9] = [
    (0.0, NIGHT),
    (0.2, NIGHT),
    (0.255, SUNRISE),
    (0.29, EARLY_MORNING),
    (0.33, DAY),
    (0.68, DAY),
    (0.745, SUNSET),
    (0.8, NIGHT),
    (1.0, NIGHT),
];

impl Daylight {
    /// The colours at the zenith and at the horizon.
    pub fn sky(&self) -> [Color; 2] {
        [self.zenith * self.sunlight, self.horizon * self.sunlight]
    }

    pub fn at(time_of_day: f64) -> Self {
        let later = KEYFRAMES.iter().position(|(time, _)| *time > time_of_day);
        let next = later.unwrap_or(KEYFRAMES.len() - 1).max(1);
        let (start, from) = KEYFRAMES[next - 1];
        let (end, to) = KEYFRAMES[next];
        let share = (time_of_day - start) / (end - start);
        Self {
            zenith: from.zenith.mixed(to.zenith, share),
            horizon: from.horizon.mixed(to.horizon, share),
            sunlight: from.sunlight.mixed(to.sunlight, share),
        }
    }
}
