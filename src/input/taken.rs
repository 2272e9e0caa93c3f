//! The interface's share of the input.

use super::{Button, Input};

/// What the interface has taken of this tick's input. The game sees none of it.
#[derive(Clone, Copy)]
pub(crate) struct Taken<'a> {
    pub(super) input: &'a Input,
}

impl<'a> Taken<'a> {
    pub fn is_held(self, button: Button) -> bool {
        self.input.buttons.for_interface(button).is_held
    }

    pub fn is_pressed(self, button: Button) -> bool {
        self.input.buttons.for_interface(button).is_pressed
    }

    pub fn is_released(self, button: Button) -> bool {
        self.input.buttons.for_interface(button).is_released
    }

    pub fn is_repeated(self, button: Button) -> bool {
        self.is_held(button) && self.input.is_on_repeat_beat(button)
    }

    pub fn wheel(self) -> f64 {
        if self.input.is_wheel_taken() {
            self.input.wheel
        } else {
            0.0
        }
    }

    pub fn text(self) -> &'a str {
        if self.input.is_text_taken {
            &self.input.text
        } else {
            ""
        }
    }

    pub fn has_pasted(self) -> bool {
        self.input.has_pasted && self.input.is_text_taken
    }

    /// Whether a key such as Shift is down, whoever has it.
    pub fn is_modifier_held(self, keys: [Button; 2]) -> bool {
        let is_held = |&key: &Button| self.input.buttons.state(key).is_held;
        keys.iter().any(is_held)
    }
}
