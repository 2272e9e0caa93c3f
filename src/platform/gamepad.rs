//! Systems report a gamepad's state; the rest of the engine wants events.

use crate::base::{DVec2, vec2};
use crate::input::{Button, InputEvent};

/// How far a stick or trigger must move to count.
const THRESHOLD: f32 = 0.4;
/// How far the right stick must move to aim.
const AIM_DEAD_ZONE: f32 = THRESHOLD / 2.0;
pub(super) const BUTTONS: usize = 15;
pub(super) const AXES: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gamepad {
    /// In the order of [`Button`].
    pub buttons: [bool; BUTTONS],
    /// Left x and y, right x and y, left and right trigger. All are 0 at rest.
    pub axes: [f32; AXES],
}

impl Gamepad {
    /// Reports what differs from `before`.
    pub fn report_changes(&self, before: &Self, mut report: impl FnMut(InputEvent)) {
        let buttons = Button::all().filter(|button| button.is_gamepad());
        let states = self.held().zip(before.held());
        for (button, (is_down, was_down)) in buttons.zip(states) {
            if is_down && !was_down {
                report(InputEvent::Press(button));
            } else if was_down && !is_down {
                report(InputEvent::Release(button));
            }
        }
        if self.aim() != before.aim() {
            report(InputEvent::Aim(self.aim()));
        }
    }

    /// In the order of [`Button`].
    fn held(&self) -> impl Iterator<Item = bool> {
        let [x, y, _, _, left_trigger, right_trigger] = self.axes;
        let amounts = [left_trigger, right_trigger, -x, x, -y, y];
        let pushed = amounts.map(|amount| amount > THRESHOLD);
        self.buttons.into_iter().chain(pushed)
    }

    fn aim(&self) -> DVec2 {
        let [_, _, x, y, _, _] = self.axes;
        let stick = vec2(x, y);
        if stick.norm() > AIM_DEAD_ZONE {
            stick.cast()
        } else {
            DVec2::zeros()
        }
    }
}
