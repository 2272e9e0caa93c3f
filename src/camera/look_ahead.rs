//! Aiming the camera ahead of what it follows.

use crate::base::{DVec2, TICK};

/// The lead is at most this share of the view.
const MAX_SHARE: f64 = 0.25;
/// The share of the way to the wanted lead that a tick goes. A turn then swings the view round
/// gently.
const EASING: f64 = 0.04;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LookAhead {
    seconds: DVec2,
    last_target: Option<DVec2>,
    lead: DVec2,
}

impl LookAhead {
    pub fn set_seconds(&mut self, seconds: DVec2) {
        self.seconds = seconds.map(|time| if time.is_finite() { time } else { 0.0 });
    }

    /// For a cut, after which the target's last place says nothing of its speed.
    pub fn forget_target(&mut self) {
        self.last_target = None;
        self.lead = DVec2::zeros();
    }

    /// How far ahead of `target` to aim in this tick.
    pub fn update(&mut self, target: DVec2, view_size: DVec2) -> DVec2 {
        if self.seconds == DVec2::zeros() && self.lead == DVec2::zeros() {
            self.last_target = None;
            return self.lead;
        }
        let last_target = self.last_target.replace(target).unwrap_or(target);
        let velocity = (target - last_target) / TICK;
        let limit = view_size * MAX_SHARE;
        let wanted = velocity
            .component_mul(&self.seconds)
            .inf(&limit)
            .sup(&-limit);
        self.lead += (wanted - self.lead) * EASING;
        self.lead
    }
}
