use super::Button;
use crate::base::DVec2;

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The cursor moved to this point, in window pixels.
    Cursor(DVec2),
    /// The wheel turned this many notches; up is positive.
    Wheel(f64),
    /// A character was typed.
    Text(char),
    /// A gamepad's right stick moved; each axis is from -1 to 1.
    Aim(DVec2),
    /// The window lost the keyboard, so that no release will be seen.
    FocusLost,
    /// The user asked to paste.
    Paste,
}

/// The state of every button, as one tick sees it.
///
/// Presses, releases, the wheel and text gather until a tick has run, so exactly one tick sees
/// each, however many ticks a frame has.
#[derive(Clone, Debug)]
pub struct Input {
    down: [bool; Button::COUNT],
    pressed: [bool; Button::COUNT],
    released: [bool; Button::COUNT],
    cursor: DVec2,
    aim: DVec2,
    wheel: f64,
    /// Fractions of a notch, from a touchpad, that have yet to add up to a press.
    wheel_rest: f64,
    text: String,
    has_lost_focus: bool,
    has_pasted: bool,
}

impl Default for Input {
    fn default() -> Self {
        let up = [false; Button::COUNT];
        Self {
            down: up,
            pressed: up,
            released: up,
            cursor: DVec2::zeros(),
            aim: DVec2::zeros(),
            wheel: 0.0,
            wheel_rest: 0.0,
            text: String::new(),
            has_lost_focus: false,
            has_pasted: false,
        }
    }
}

impl Input {
    /// Whether the button is down. A tap that began and ended between two ticks counts for one.
    pub fn is_held(&self, button: Button) -> bool {
        self.down[button as usize] || self.is_pressed(button)
    }

    /// Whether the button went down since the last tick.
    pub fn is_pressed(&self, button: Button) -> bool {
        self.pressed[button as usize]
    }

    /// Whether the button came up since the last tick.
    pub fn is_released(&self, button: Button) -> bool {
        self.released[button as usize]
    }

    /// The cursor, in window pixels. During a drag it may lie outside the window.
    pub fn cursor(&self) -> DVec2 {
        self.cursor
    }

    /// The right stick of the gamepad; zero at rest.
    pub fn aim(&self) -> DVec2 {
        self.aim
    }

    /// Notches of the wheel since the last tick; up is positive.
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// What was typed since the last tick.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the window lost the keyboard, or its page was hidden, since the last tick: the time
    /// to pause, and to save.
    pub fn has_lost_focus(&self) -> bool {
        self.has_lost_focus
    }

    /// Whether the user asked to paste since the last tick, as with Ctrl+V. The context's
    /// `clipboard` then has the text.
    pub fn has_pasted(&self) -> bool {
        self.has_pasted
    }

    /// Takes in an event.
    pub(crate) fn handle(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(Button::WheelUp) => self.turn_wheel(1.0),
            InputEvent::Press(Button::WheelDown) => self.turn_wheel(-1.0),
            InputEvent::Press(button) => self.press(button),
            InputEvent::Release(button) => self.release(button),
            InputEvent::Cursor(position) => self.move_cursor(position),
            InputEvent::Aim(aim) => self.aim = aim,
            InputEvent::Wheel(notches) => self.turn_wheel(notches),
            InputEvent::Text(character) => self.text.push(character),
            InputEvent::Paste => self.has_pasted = true,
            InputEvent::FocusLost => {
                self.has_lost_focus = true;
                for button in Button::all() {
                    self.release(button);
                }
            }
        }
    }

    fn press(&mut self, button: Button) {
        if !self.down[button as usize] {
            self.down[button as usize] = true;
            self.pressed[button as usize] = true;
        }
    }

    fn release(&mut self, button: Button) {
        if self.down[button as usize] {
            self.down[button as usize] = false;
            self.released[button as usize] = true;
        }
    }

    fn move_cursor(&mut self, position: DVec2) {
        if position != self.cursor {
            self.pressed[Button::MouseMove as usize] = true;
        }
        self.cursor = position;
    }

    fn turn_wheel(&mut self, notches: f64) {
        self.wheel += notches;
        self.wheel_rest += notches;
        if self.wheel_rest >= 1.0 {
            self.pressed[Button::WheelUp as usize] = true;
        } else if self.wheel_rest <= -1.0 {
            self.pressed[Button::WheelDown as usize] = true;
        }
        self.wheel_rest = self.wheel_rest.fract();
    }

    /// Forgets what the tick that just ran has seen.
    pub(crate) fn end_tick(&mut self) {
        self.pressed.fill(false);
        self.released.fill(false);
        self.wheel = 0.0;
        self.text.clear();
        self.has_lost_focus = false;
        self.has_pasted = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_ticks_is_seen_once() {
        let mut input = Input::default();
        for event in [
            InputEvent::Press(Button::A),
            InputEvent::Release(Button::A),
            InputEvent::Text('é'),
        ] {
            input.handle(event);
        }
        assert!(
            input.is_pressed(Button::A) && input.is_held(Button::A) && input.is_released(Button::A)
        );
        assert_eq!(input.text(), "é");
        input.end_tick();
        assert!(
            !input.is_pressed(Button::A) && !input.is_held(Button::A) && input.text().is_empty()
        );
    }

    #[test]
    fn losing_focus_lets_go_of_every_key() {
        let mut input = Input::default();
        input.handle(InputEvent::Press(Button::D));
        input.end_tick();
        input.handle(InputEvent::FocusLost);
        assert!(
            !input.is_held(Button::D)
                && input.is_released(Button::D)
                && !input.is_released(Button::A)
        );
    }

    #[test]
    fn fractions_of_a_notch_add_up_to_a_press() {
        let mut input = Input::default();
        input.handle(InputEvent::Wheel(-0.6));
        assert!(!input.is_pressed(Button::WheelDown));
        input.end_tick();
        input.handle(InputEvent::Wheel(-0.6));
        assert!(input.is_pressed(Button::WheelDown));
    }
}
