use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Button;

/// Which buttons trigger which named actions. It loads from a TOML file:
/// `jump = ["Space", "PadA"]`.
///
/// Letter case does not count in an action's name. A file holds all the bindings, and adds to none.
///
/// The default binds `left`, `right`, `up` and `down` to WASD, the arrows and the gamepad, and
/// `jump` to Space and the gamepad's A.
///
/// A game changes its own through `context.resources[context.bindings]`. They serialise in the same
/// form, for a settings file.
///
/// ```
/// use tilestone::{Bindings, Button};
///
/// let mut bindings = Bindings::default();
/// bindings.set("fire", [Button::MouseLeft, Button::PadX]);
/// assert_eq!(bindings.get("jump"), [Button::Space, Button::PadA]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings {
    /// The names are shared with each tick's actions, which so allocate nothing.
    #[serde(deserialize_with = "in_lower_case")]
    pub(super) actions: BTreeMap<Arc<str>, Vec<Button>>,
}

fn in_lower_case<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<Arc<str>, Vec<Button>>, D::Error> {
    let mut bindings = Bindings::empty();
    for (action, buttons) in BTreeMap::<String, Vec<Button>>::deserialize(deserializer)? {
        bindings.set(&action, buttons);
    }
    Ok(bindings.actions)
}

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self::empty();
        bindings.set(
            "left",
            [Button::A, Button::Left, Button::PadLeft, Button::StickLeft],
        );
        bindings.set(
            "right",
            [
                Button::D,
                Button::Right,
                Button::PadRight,
                Button::StickRight,
            ],
        );
        bindings.set(
            "up",
            [Button::W, Button::Up, Button::PadUp, Button::StickUp],
        );
        bindings.set(
            "down",
            [Button::S, Button::Down, Button::PadDown, Button::StickDown],
        );
        bindings.set("jump", [Button::Space, Button::PadA]);
        bindings
    }
}

impl Bindings {
    /// No actions at all.
    pub fn empty() -> Self {
        Self {
            actions: BTreeMap::new(),
        }
    }

    /// Makes these, and no others, the buttons of `action`.
    pub fn set(&mut self, action: &str, buttons: impl IntoIterator<Item = Button>) {
        let name = action.to_ascii_lowercase();
        self.actions
            .insert(name.into(), buttons.into_iter().collect());
    }

    /// The buttons of `action`; none if it is unknown.
    pub fn get(&self, action: &str) -> &[Button] {
        self.actions
            .get(action.to_ascii_lowercase().as_str())
            .map_or(&[], Vec::as_slice)
    }

    /// Each action with its buttons, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Button])> {
        self.actions
            .iter()
            .map(|(action, buttons)| (action.as_ref(), buttons.as_slice()))
    }
}
