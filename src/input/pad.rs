//! One gamepad.

use super::Button;
use super::button_states::ButtonStates;
use crate::base::{DVec2, TICK};

/// How far a stick or a trigger must move to count as a button that is down.
const THRESHOLD: f64 = 0.4;
const LEFT_STICK: [Button; 4] = [
    Button::StickLeft,
    Button::StickRight,
    Button::StickUp,
    Button::StickDown,
];
const RIGHT_STICK: [Button; 4] = [
    Button::AimLeft,
    Button::AimRight,
    Button::AimUp,
    Button::AimDown,
];

/// Something that happened on one gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in. Any other event but the next implies this.
    Connect,
    /// It was unplugged, which lets go of all that it held.
    Disconnect,
    /// A button went down.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// Each axis is from -1 to 1, with y down and no dead zone yet.
    LeftStick(DVec2),
    /// The same for the right stick.
    RightStick(DVec2),
    /// From 0 at rest to 1.
    LeftTrigger(f64),
    /// The same for the right trigger.
    RightTrigger(f64),
}

/// A gamepad that is plugged in, as one tick sees it. [`Input::pads`](super::Input::pads) lists
/// them.
#[derive(Clone, Debug)]
pub struct Pad {
    number: usize,
    pub(super) is_connected: bool,
    pub(super) buttons: ButtonStates,
    pub(super) dead_zone: f64,
    left_stick: DVec2,
    right_stick: DVec2,
    left_trigger: f64,
    right_trigger: f64,
    rumble: f64,
    rumble_seconds: f64,
}

impl Pad {
    /// How many can be plugged in at once.
    pub const MAX: usize = 16;

    pub(super) fn new(number: usize, dead_zone: f64) -> Self {
        Self {
            number,
            is_connected: false,
            buttons: ButtonStates::default(),
            dead_zone,
            left_stick: DVec2::zeros(),
            right_stick: DVec2::zeros(),
            left_trigger: 0.0,
            right_trigger: 0.0,
            rumble: 0.0,
            rumble_seconds: 0.0,
        }
    }

    /// From 0. A pad keeps its number while others come and go. One that is plugged in takes the
    /// lowest that is free, so it comes back to the same player.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether the button is down.
    pub fn is_held(&self, button: Button) -> bool {
        self.buttons.for_game(button).is_held
    }

    /// Whether the button went down since the last tick.
    pub fn is_pressed(&self, button: Button) -> bool {
        self.buttons.for_game(button).is_pressed
    }

    /// How far the button is down, from 0 to 1. A stick or a trigger starts from 0 at the edge of
    /// the dead zone.
    pub fn strength(&self, button: Button) -> f64 {
        if self.buttons.is_hidden(button) {
            return 0.0;
        }
        let amount = self.amount_past_dead_zone(button);
        if amount == 0.0 && self.is_held(button) {
            1.0
        } else {
            amount
        }
    }

    /// How hard it [rumbles](super::Input::rumble) now, from 0 to 1.
    pub fn rumble(&self) -> f64 {
        if self.rumble_seconds > 0.0 {
            self.rumble
        } else {
            0.0
        }
    }

    pub(super) fn start_rumble(&mut self, strength: f64, seconds: f64) {
        self.rumble = within(strength, 0.0);
        // The tick in which it is asked for ends before any of it is felt.
        self.rumble_seconds = seconds + TICK / 2.0;
    }

    pub(super) fn right_stick(&self) -> DVec2 {
        self.right_stick
    }

    pub(super) fn handle(&mut self, event: PadEvent) {
        let before = self.tilted_buttons();
        self.is_connected = true;
        match event {
            PadEvent::Connect => {}
            PadEvent::Disconnect => self.unplug(),
            PadEvent::Press(button) if button.is_gamepad() => self.buttons.press(button),
            PadEvent::Press(_) => {}
            PadEvent::Release(button) => self.buttons.release(button),
            PadEvent::LeftStick(tilt) => self.left_stick = tilt.map(|axis| within(axis, -1.0)),
            PadEvent::RightStick(tilt) => self.right_stick = tilt.map(|axis| within(axis, -1.0)),
            PadEvent::LeftTrigger(pull) => self.left_trigger = within(pull, 0.0),
            PadEvent::RightTrigger(pull) => self.right_trigger = within(pull, 0.0),
        }
        let after = self.tilted_buttons();
        for &button in after.iter().filter(|button| !before.contains(button)) {
            self.buttons.press(button);
        }
        for &button in before.iter().filter(|button| !after.contains(button)) {
            self.buttons.release(button);
        }
    }

    pub(super) fn end_tick(&mut self) {
        self.buttons.end_tick();
        self.rumble_seconds -= TICK;
    }

    fn unplug(&mut self) {
        self.buttons.release_all();
        *self = Self {
            buttons: self.buttons.clone(),
            ..Self::new(self.number, self.dead_zone)
        };
    }

    /// The sticks and triggers that are far enough over to count as buttons.
    fn tilted_buttons(&self) -> Vec<Button> {
        let threshold = THRESHOLD.max(self.dead_zone);
        let is_tilted = |&button: &Button| self.amount(button, |tilt| tilt) > threshold;
        let pad_buttons = Button::all().filter(|button| button.is_gamepad());
        pad_buttons.filter(is_tilted).collect()
    }

    /// The dead zone is round, so that it bends no direction.
    fn amount_past_dead_zone(&self, button: Button) -> f64 {
        self.amount(button, |tilt| {
            let reach = tilt.norm().min(1.0);
            let past = ((reach - self.dead_zone) / (1.0 - self.dead_zone)).max(0.0);
            tilt.try_normalize(0.0).unwrap_or_default() * past
        })
    }

    /// How far the stick or trigger of `button` is over, once `shaped`.
    fn amount(&self, button: Button, shaped: impl Fn(DVec2) -> DVec2) -> f64 {
        for (buttons, tilt) in [
            (LEFT_STICK, self.left_stick),
            (RIGHT_STICK, self.right_stick),
        ] {
            if let Some(index) = buttons.iter().position(|&known| known == button) {
                let tilt = shaped(tilt);
                return [-tilt.x, tilt.x, -tilt.y, tilt.y][index].max(0.0);
            }
        }
        match button {
            Button::PadLeftTrigger => shaped(DVec2::x() * self.left_trigger).x,
            Button::PadRightTrigger => shaped(DVec2::x() * self.right_trigger).x,
            _ => 0.0,
        }
    }
}

/// `value`, kept from `least` to 1. NaN is 0.
fn within(value: f64, least: f64) -> f64 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(least, 1.0)
    }
}
