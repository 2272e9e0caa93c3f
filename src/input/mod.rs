//! Keys, mouse and gamepad, and the named actions above them.

mod actions;
mod bindings;
mod button;
mod state;

pub(crate) use actions::ActionNames;
pub use actions::Actions;
pub use bindings::Bindings;
pub use button::Button;
pub use state::{Input, InputEvent};
