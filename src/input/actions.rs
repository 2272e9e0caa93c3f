use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Bindings, Devices, Input, Spelling};
use crate::base::{DVec2, Direction, vec2};

/// All the input that one tick of a simulation gets: named actions, and the cursor in the world.
///
/// Bindings, camera and window are already worked in, so the same actions always give the same
/// play. This is what a recording stores.
///
/// A name that is not bound is never held, and asking about it logs one warning. To declare an
/// action that only your code [presses](Self::press), bind it to no buttons.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Actions {
    pub(crate) names: ActionNames,
    pub(crate) strengths: Strengths,
    cursor: DVec2,
    checker: Checker,
}

/// Each action whose strength does not follow from whether it is held, in 255ths. Part of the
/// recording format.
pub(crate) type Strengths = Vec<(Arc<str>, u8)>;

/// `None` in actions that come from no bindings. It is no part of their value.
#[derive(Clone, Debug, Default)]
struct Checker(Option<Spelling>);

impl PartialEq for Checker {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

/// Part of the recording format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ActionNames {
    held: Vec<Arc<str>>,
    pressed: Vec<Arc<str>>,
    released: Vec<Arc<str>>,
}

impl ActionNames {
    fn lists(&mut self) -> [&mut Vec<Arc<str>>; 3] {
        [&mut self.held, &mut self.pressed, &mut self.released]
    }
}

impl Actions {
    /// The cursor is rounded down to this many steps a pixel, which keeps recordings small.
    pub(crate) const CURSOR_STEPS: f64 = 16.0;

    /// Becomes what `input` means under `bindings`, with the cursor at a point of the world.
    pub(crate) fn resolve(
        &mut self,
        input: &Input,
        devices: Devices,
        bindings: &Bindings,
        cursor: DVec2,
    ) {
        for list in self.names.lists() {
            list.clear();
        }
        self.strengths.clear();
        for (action, buttons) in &bindings.actions {
            let readings = || buttons.iter().map(|&button| input.read(button, devices));
            let states = || readings().map(|(state, _)| state);
            let is_held = states().any(|state| state.is_held);
            if is_held {
                self.names.held.push(action.clone());
            }
            if states().any(|state| state.is_pressed) {
                self.names.pressed.push(action.clone());
            }
            let one_stays_down = states().any(|state| state.is_held && !state.is_released);
            if states().any(|state| state.is_released) && !one_stays_down {
                self.names.released.push(action.clone());
            }
            let strength = readings().map(|(_, strength)| strength).fold(0.0, f64::max);
            let steps = (strength * f64::from(u8::MAX)).round() as u8;
            if steps != if is_held { u8::MAX } else { 0 } {
                self.strengths.push((action.clone(), steps));
            }
        }
        self.cursor = (cursor * Self::CURSOR_STEPS).map(f64::floor) / Self::CURSOR_STEPS;
    }

    /// Has `spelling` told of each name that is asked about.
    pub(crate) fn check_with(&mut self, spelling: &Spelling) {
        self.checker = Checker(Some(spelling.clone()));
    }

    /// Adds a press of `action`, as a menu gives one.
    pub fn press(&mut self, action: &str) {
        if let Checker(Some(spelling)) = &self.checker {
            spelling.learn(action);
        }
        self.forget_strength(action);
        let name: Arc<str> = action.into();
        self.names.held.push(name.clone());
        self.names.pressed.push(name);
    }

    /// Takes `action` out, as when a menu has used the click.
    pub fn remove(&mut self, action: &str) {
        for list in self.names.lists() {
            list.retain(|name| !name.eq_ignore_ascii_case(action));
        }
        self.forget_strength(action);
    }

    fn forget_strength(&mut self, action: &str) {
        self.strengths
            .retain(|(name, _)| !name.eq_ignore_ascii_case(action));
    }

    fn is_among(&self, names: &[Arc<str>], action: &str) -> bool {
        let is_found = names.iter().any(|name| name.eq_ignore_ascii_case(action));
        if !is_found && let Checker(Some(spelling)) = &self.checker {
            spelling.check(action);
        }
        is_found
    }

    /// Whether one of the action's buttons is down.
    pub fn is_held(&self, action: &str) -> bool {
        self.is_among(&self.names.held, action)
    }

    /// How far it is held, from 0 to 1. A key gives 0 or 1, and a stick or a trigger what lies
    /// between, in steps that a recording keeps exactly.
    pub fn strength(&self, action: &str) -> f64 {
        let mut strengths = self.strengths.iter();
        match strengths.find(|(name, _)| name.eq_ignore_ascii_case(action)) {
            Some(&(_, steps)) => f64::from(steps) / f64::from(u8::MAX),
            None if self.is_held(action) => 1.0,
            None => 0.0,
        }
    }

    /// Whether one of its buttons went down for this tick.
    pub fn is_pressed(&self, action: &str) -> bool {
        self.is_among(&self.names.pressed, action)
    }

    /// The actions that went down for this tick.
    pub fn pressed(&self) -> impl Iterator<Item = &str> {
        self.names.pressed.iter().map(AsRef::as_ref)
    }

    /// Whether the last of its buttons came up for this tick.
    pub fn is_released(&self, action: &str) -> bool {
        self.is_among(&self.names.released, action)
    }

    /// The cursor, in world pixels.
    pub fn cursor(&self) -> DVec2 {
        self.cursor
    }

    /// Puts the cursor elsewhere, as aiming with a stick does.
    pub fn set_cursor(&mut self, cursor: DVec2) {
        self.cursor = cursor;
    }

    /// -1 while only the action `less` is held, 1 while only `more` is, and else 0.
    pub fn axis(&self, less: &str, more: &str) -> f64 {
        match (self.is_held(less), self.is_held(more)) {
            (true, false) => -1.0,
            (false, true) => 1.0,
            _ => 0.0,
        }
    }

    /// Which of the actions `left`, `right`, `up` and `down` are held.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        let all = [
            ("left", Direction::Left),
            ("right", Direction::Right),
            ("up", Direction::Up),
            ("down", Direction::Down),
        ];
        all.into_iter()
            .filter(|(action, _)| self.is_held(action))
            .map(|(_, direction)| direction)
    }

    /// The same as a vector of length 1, or zero.
    pub fn heading(&self) -> DVec2 {
        vec2(self.axis("left", "right"), self.axis("up", "down"))
            .try_normalize(0.0)
            .unwrap_or_default()
    }

    /// The same at any angle and [strength](Self::strength): a vector of length 0 to 1.
    pub fn analog_heading(&self) -> DVec2 {
        self.analog_vector(["left", "right", "up", "down"])
    }

    /// The same for any four actions in that order, such as those of the right stick.
    pub fn analog_vector(&self, actions: [&str; 4]) -> DVec2 {
        let [left, right, up, down] = actions.map(|action| self.strength(action));
        vec2(right - left, down - up).cap_magnitude(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Button;
    use crate::input::InputEvent::{Press, Release};

    #[test]
    fn an_action_lasts_until_its_last_button_is_up() {
        let mut input = Input::default();
        let mut tick = |events: &[crate::input::InputEvent]| {
            for &event in events {
                input.handle(event);
            }
            let mut actions = Actions::default();
            actions.resolve(&input, Devices::All, &Bindings::default(), DVec2::zeros());
            input.end_tick();
            (
                actions.is_pressed("left"),
                actions.is_held("left"),
                actions.is_released("left"),
            )
        };
        assert_eq!(
            tick(&[Press(Button::A), Press(Button::Left)]),
            (true, true, false)
        );
        assert_eq!(tick(&[Release(Button::A)]), (false, true, false));
        assert_eq!(tick(&[Release(Button::Left)]), (false, false, true));
    }
}
