//! GLFW reports a gamepad's state; the rest of the engine wants events.

use glfw::{GamepadAxis, GamepadButton, JoystickId};

use crate::base::vec2;
use crate::input::{Button, InputEvent};

/// How far a stick or trigger must move to count.
const THRESHOLD: f32 = 0.4;
const BUTTONS: usize = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gamepad {
    buttons: [bool; BUTTONS],
    /// In GLFW's order: left x and y, right x and y, left and right trigger. All are 0 at rest.
    axes: [f32; 6],
}

impl Gamepad {
    /// The first gamepad, or one at rest if none is plugged in.
    pub fn read(glfw: &glfw::Glfw) -> Self {
        let pads = (0..)
            .map_while(JoystickId::from_i32)
            .map(|id| glfw.get_joystick(id));
        pads.filter(glfw::Joystick::is_gamepad)
            .find_map(|pad| pad.get_gamepad_state())
            .map_or_else(Self::default, |state| Self {
                buttons: std::array::from_fn(|index| {
                    GamepadButton::from_i32(index as i32)
                        .is_some_and(|button| state.get_button_state(button) == glfw::Action::Press)
                }),
                axes: from_glfw(std::array::from_fn(|index| {
                    GamepadAxis::from_i32(index as i32).map_or(0.0, |axis| state.get_axis(axis))
                })),
            })
    }

    /// Reports what differs from `before`.
    pub fn report_changes(&self, before: &Self, mut report: impl FnMut(InputEvent)) {
        let buttons = Button::all().filter(|button| button.is_gamepad());
        for (button, (is_down, was_down)) in buttons.zip(self.held().zip(before.held())) {
            if is_down != was_down {
                report(if is_down {
                    InputEvent::Press(button)
                } else {
                    InputEvent::Release(button)
                });
            }
        }
        if self.aim() != before.aim() {
            report(InputEvent::Aim(self.aim()));
        }
    }

    /// In the order of [`Button`].
    fn held(&self) -> impl Iterator<Item = bool> {
        let [x, y, _, _, left_trigger, right_trigger] = self.axes;
        self.buttons
            .into_iter()
            .chain([left_trigger, right_trigger, -x, x, -y, y].map(|amount| amount > THRESHOLD))
    }

    fn aim(&self) -> crate::base::DVec2 {
        Some(vec2(self.axes[2], self.axes[3]))
            .filter(|aim| aim.norm() > THRESHOLD / 2.0)
            .unwrap_or_default()
            .cast()
    }
}

/// GLFW's triggers go from -1 at rest to 1. One that the pad lacks stays at exactly 0, which is no half pull.
fn from_glfw(mut axes: [f32; 6]) -> [f32; 6] {
    for trigger in &mut axes[4..] {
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
