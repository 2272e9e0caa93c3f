use serde::{Deserialize, Serialize};

/// Declares [`Movement`], so that each constant's name, meaning and default stand together once.
macro_rules! movement {
    ($($(#[$doc:meta])* $name:ident = $default:expr,)*) => {
        /// How a [`MoveObj`](super::MoveObj) feels, in pixels and seconds. It loads from a TOML
        /// file with these names, where anything left out keeps its default.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Movement {
            $($(#[$doc])* #[doc = concat!("By default ", stringify!($default), ".")] pub $name: f64,)*
        }

        impl Default for Movement {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }
    };
}

movement! {
    /// Top speed on foot.
    walk_speed = 132.0,
    /// How fast walking speed is gained and lost on the ground.
    ground_acceleration = 1500.0,
    /// The same in the air, and how fast knock-back fades in free flight or on a ladder.
    air_acceleration = 1000.0,
    /// Downward acceleration.
    gravity = 1300.0,
    /// Top speed of a fall.
    fall_speed = 480.0,
    /// Top speed of a fall while down is held.
    dive_speed = 780.0,
    /// Added to gravity while down is held.
    dive_acceleration = 2000.0,
    /// Upward speed at take-off.
    jump_speed = 390.0,
    /// The share of upward speed that is kept when the jump key is let go early.
    jump_cut = 0.45,
    /// How long after leaving a ledge a jump still works.
    coyote_time = 0.1,
    /// How long before landing a jump may be pressed.
    jump_buffer_time = 0.1,
    /// How far a body is nudged sideways to clear a corner: one above it, or in free flight any
    /// ahead of it.
    corner_correction = 4.0,
    /// The highest ledge that is walked up without a jump.
    step_height = 8.0,
    /// Speed in free flight, and top speed upward while up is held.
    fly_speed = 220.0,
    /// Upward acceleration while up is held. With 0, up does nothing but climb ladders.
    lift_acceleration = 1400.0,
    /// Speed on a ladder.
    climb_speed = 90.0,
}

impl Movement {
    /// The same feel in a world whose tiles are `factor` times as large.
    #[must_use]
    pub fn scaled(mut self, factor: f64) -> Self {
        let lengths = [
            &mut self.walk_speed,
            &mut self.ground_acceleration,
            &mut self.air_acceleration,
            &mut self.gravity,
            &mut self.fall_speed,
            &mut self.dive_speed,
            &mut self.dive_acceleration,
            &mut self.jump_speed,
            &mut self.corner_correction,
            &mut self.step_height,
            &mut self.fly_speed,
            &mut self.lift_acceleration,
            &mut self.climb_speed,
        ];
        for length in lengths {
            *length *= factor;
        }
        self
    }
}
