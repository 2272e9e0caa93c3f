//! Giving an action another button.

use tilestone::{Bindings, Button, Input};

use crate::game::profile::Settings;

/// A button that was pressed in this tick and that can be bound.
pub(super) fn pressed_button(input: &Input) -> Option<Button> {
    Button::all().find(|&button| button != Button::MouseMove && input.is_pressed(button))
}

/// The `new` button replaces the action's others on the same device, and is taken from any other
/// action.
pub(super) fn assign(action: &str, new: Button, bindings: &Bindings, settings: &mut Settings) {
    for (name, buttons) in bindings.iter() {
        let mut changed = buttons.to_vec();
        if name == action {
            changed.retain(|button| button.is_gamepad() != new.is_gamepad());
            changed.insert(0, new);
        } else if buttons.contains(&new) {
            changed.retain(|&button| button != new);
        } else {
            continue;
        }
        settings.keys.insert(name.to_owned(), changed);
    }
}
