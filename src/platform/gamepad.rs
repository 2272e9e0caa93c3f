//! GLFW reports a gamepad's state; the rest of the engine wants events.

use glfw::{Action, GamepadAxis, GamepadButton, GamepadState, JoystickId};

use crate::base::{DVec2, vec2};
use crate::input::{Button, InputEvent};

/// How far a stick or trigger must move to count.
const THRESHOLD: f32 = 0.4;
/// How far the right stick must move to aim.
const AIM_DEAD_ZONE: f32 = THRESHOLD / 2.0;
const BUTTONS: usize = 15;
const AXES: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gamepad {
    buttons: [bool; BUTTONS],
    /// In GLFW's order: left x and y, right x and y, left and right trigger. All are 0 at rest.
    axes: [f32; AXES],
}

impl Gamepad {
    /// The first gamepad, or one at rest if none is plugged in.
    pub fn read(glfw: &glfw::Glfw) -> Self {
        for id in (0..).map_while(JoystickId::from_i32) {
            let joystick = glfw.get_joystick(id);
            if joystick.is_gamepad()
                && let Some(state) = joystick.get_gamepad_state()
            {
                return Self::from_state(&state);
            }
        }
        Self::default()
    }

    fn from_state(state: &GamepadState) -> Self {
        let mut buttons = [false; BUTTONS];
        for (index, is_down) in (0..).zip(&mut buttons) {
            if let Some(button) = GamepadButton::from_i32(index) {
                *is_down = state.get_button_state(button) == Action::Press;
            }
        }
        let mut axes = [0.0; AXES];
        for (index, amount) in (0..).zip(&mut axes) {
            if let Some(axis) = GamepadAxis::from_i32(index) {
                *amount = state.get_axis(axis);
            }
        }
        Self {
            buttons,
            axes: from_glfw(axes),
        }
    }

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

/// GLFW's triggers go from -1 at rest to 1. One that the pad lacks stays at exactly 0, which is no
/// half pull.
fn from_glfw(mut axes: [f32; AXES]) -> [f32; AXES] {
    let [.., left_trigger, right_trigger] = &mut axes;
    for trigger in [left_trigger, right_trigger] {
        if *trigger != 0.0 {
            *trigger = (*trigger + 1.0) / 2.0;
        }
    }
    axes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_with_no_triggers_holds_nothing() {
        let holds_any = |trigger: f32| {
            let pad = Gamepad {
                axes: from_glfw([0.0, 0.0, 0.0, 0.0, trigger, trigger]),
                ..Gamepad::default()
            };
            pad.held().any(|is_held| is_held)
        };
        assert_eq!(
            [0.0, -1.0, 0.01, 1.0].map(holds_any),
            [false, false, true, true]
        );
    }

    #[test]
    fn buttons_sticks_and_triggers_become_events() {
        let mut pad = Gamepad {
            axes: [-0.9, 0.1, 0.5, 0.0, 0.0, 1.0],
            ..Gamepad::default()
        };
        pad.buttons[GamepadButton::ButtonDpadLeft as usize] = true;
        let mut events = Vec::new();
        pad.report_changes(&Gamepad::default(), |event| events.push(event));
        let pressed = [Button::PadLeft, Button::PadRightTrigger, Button::StickLeft];
        assert_eq!(events[..3], pressed.map(InputEvent::Press));
        assert_eq!(events[3..], [InputEvent::Aim(vec2(0.5, 0.0))]);

        events.clear();
        Gamepad::default().report_changes(&pad, |event| events.push(event));
        assert_eq!(events[..3], pressed.map(InputEvent::Release));
    }
}
