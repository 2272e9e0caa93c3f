use super::{Actions, Bindings};
use crate::base::Handle;

/// The devices that some actions come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Devices {
    All,
    Some { has_keys: bool, pad: Option<usize> },
}

/// One of several players at the same screen: their devices, and what those say in this tick.
///
/// Add one for each player to the context's `controllers`, and the engine fills in its `actions`.
///
/// ```
/// use tilestone::{Bindings, Controller, Handle};
///
/// /// One player has the keyboard or the first pad, and the other the second pad.
/// fn two_players(bindings: Handle<Bindings>) -> Vec<Controller> {
///     vec![Controller::new(bindings).keys().pad(0), Controller::new(bindings).pad(1)]
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Controller {
    /// What this player does in this tick.
    pub actions: Actions,
    /// Players who share a keyboard each need their own.
    pub bindings: Handle<Bindings>,
    /// Whether the keyboard and the mouse count.
    pub has_keys: bool,
    /// The [number](super::Pad::number) of the player's pad. While that is unplugged, it holds
    /// nothing.
    pub pad: Option<usize>,
}

impl Controller {
    /// A player with no device yet.
    pub fn new(bindings: Handle<Bindings>) -> Self {
        Self {
            actions: Actions::default(),
            bindings,
            has_keys: false,
            pad: None,
        }
    }

    /// Gives the player the keyboard and the mouse.
    #[must_use]
    pub fn keys(self) -> Self {
        Self {
            has_keys: true,
            ..self
        }
    }

    /// Gives the player a pad.
    #[must_use]
    pub fn pad(self, number: usize) -> Self {
        Self {
            pad: Some(number),
            ..self
        }
    }

    pub(crate) fn devices(&self) -> Devices {
        Devices::Some {
            has_keys: self.has_keys,
            pad: self.pad,
        }
    }
}
