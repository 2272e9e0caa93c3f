use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Bindings, Button, Input};
use crate::base::{DVec2, Direction, vec2};

/// All the input that one tick of a simulation gets: named actions, and the cursor in the world.
///
/// Bindings, camera and window are already worked in, so the same actions always give the same
/// play. This is what a recording stores. A name that is not bound is never held.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Actions {
    pub(crate) names: ActionNames,
    cursor: DVec2,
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

fn contains(names: &[Arc<str>], action: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(action))
}

impl Actions {
    /// The cursor is rounded down to this many steps a pixel, which keeps recordings small.
    pub(crate) const CURSOR_STEPS: f64 = 16.0;

    /// Becomes what `input` means under `bindings`, with the cursor at a point of the world.
    pub(crate) fn resolve(&mut self, input: &Input, bindings: &Bindings, cursor: DVec2) {
        for list in self.names.lists() {
            list.clear();
        }
        let stays_down = |button: Button| input.is_held(button) && !input.is_released(button);
        for (action, buttons) in &bindings.actions {
            if buttons.iter().any(|&button| input.is_held(button)) {
                self.names.held.push(action.clone());
            }
            if buttons.iter().any(|&button| input.is_pressed(button)) {
                self.names.pressed.push(action.clone());
            }
            let one_came_up = buttons.iter().any(|&button| input.is_released(button));
            if one_came_up && !buttons.iter().copied().any(stays_down) {
                self.names.released.push(action.clone());
            }
        }
        self.cursor = (cursor * Self::CURSOR_STEPS).map(f64::floor) / Self::CURSOR_STEPS;
    }

    /// Adds a press of `action`, as a menu gives one.
    pub fn press(&mut self, action: &str) {
        let name: Arc<str> = action.into();
        self.names.held.push(name.clone());
        self.names.pressed.push(name);
    }

    /// Takes `action` out, as when a menu has used the click.
    pub fn remove(&mut self, action: &str) {
        for list in self.names.lists() {
            list.retain(|name| !name.eq_ignore_ascii_case(action));
        }
    }

    /// Whether one of the action's buttons is down.
    pub fn is_held(&self, action: &str) -> bool {
        contains(&self.names.held, action)
    }

    /// Whether one of its buttons went down for this tick.
    pub fn is_pressed(&self, action: &str) -> bool {
        contains(&self.names.pressed, action)
    }

    /// The actions that went down for this tick.
    pub fn pressed(&self) -> impl Iterator<Item = &str> {
        self.names.pressed.iter().map(AsRef::as_ref)
    }

    /// Whether the last of its buttons came up for this tick.
    pub fn is_released(&self, action: &str) -> bool {
        contains(&self.names.released, action)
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::InputEvent::{Press, Release};

    #[test]
    fn an_action_lasts_until_its_last_button_is_up() {
        let mut input = Input::default();
        let mut tick = |events: &[crate::input::InputEvent]| {
            for &event in events {
                input.handle(event);
            }
            let mut actions = Actions::default();
            actions.resolve(&input, &Bindings::default(), DVec2::zeros());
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
