//! Reads a gamepad through GLFW.

use glfw::{Action, GamepadAxis, GamepadButton, GamepadState, JoystickId};

use crate::platform::gamepad::{AXES, BUTTONS, Gamepad};

/// The first gamepad, or one at rest if none is plugged in.
pub(super) fn read(glfw: &glfw::Glfw) -> Gamepad {
    for id in (0..).map_while(JoystickId::from_i32) {
        let joystick = glfw.get_joystick(id);
        if joystick.is_gamepad()
            && let Some(state) = joystick.get_gamepad_state()
        {
            return from_state(&state);
        }
    }
    Gamepad::default()
}

fn from_state(state: &GamepadState) -> Gamepad {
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
    Gamepad {
        buttons,
        axes: from_glfw(axes),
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
    use crate::base::vec2;
    use crate::input::{Button, InputEvent};

    #[test]
    fn a_pad_with_no_triggers_holds_nothing() {
        let holds_any = |trigger: f32| {
            let pad = Gamepad {
                axes: from_glfw([0.0, 0.0, 0.0, 0.0, trigger, trigger]),
                ..Gamepad::default()
            };
            let mut has_pressed = false;
            pad.report_changes(&Gamepad::default(), |_| has_pressed = true);
            has_pressed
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
