//! Keys, mouse and gamepads, and the named actions above them.

mod actions;
mod bindings;
mod button;
mod button_states;
mod controller;
mod pad;
mod spelling;
mod state;
mod taken;

pub use actions::Actions;
pub(crate) use actions::{ActionNames, Strengths};
pub use bindings::Bindings;
pub use button::Button;
pub(crate) use button_states::Claim;
pub use controller::Controller;
pub(crate) use controller::Devices;
pub use pad::{Pad, PadEvent};
pub(crate) use spelling::Spelling;
pub use state::{Input, InputEvent};
pub(crate) use taken::Taken;
