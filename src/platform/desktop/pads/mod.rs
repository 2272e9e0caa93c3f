//! The desktop's gamepads.
//!
//! GLFW cannot make them rumble. `gilrs` can, but needs udev's headers to build on Linux, so it is
//! a feature.

#[cfg_attr(feature = "rumble", path = "with_gilrs.rs")]
#[cfg_attr(not(feature = "rumble"), path = "with_glfw.rs")]
mod library;

use library::Library;

use super::look::without_nul;
use crate::input::{Input, InputEvent};
use crate::platform::gamepad::{PadSlots, Reading};

/// Where Steam, and a player's own tools, put mappings.
const MAPPINGS_VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG";

pub(crate) struct Pads {
    library: Library,
    slots: PadSlots,
}

impl Pads {
    pub(super) fn new(glfw: &glfw::Glfw) -> Self {
        let mut pads = Self {
            library: Library::new(glfw),
            slots: PadSlots::default(),
        };
        if let Ok(mappings) = std::env::var(MAPPINGS_VARIABLE) {
            pads.add_mappings(&mappings);
        }
        pads
    }

    /// While another window has the keyboard, it has the pads too.
    pub(super) fn poll(&mut self, is_focused: bool, report: impl FnMut(InputEvent)) {
        let mut readings = self.library.read();
        if !is_focused {
            for reading in &mut readings {
                *reading = Reading::at_rest(reading.id);
            }
        }
        self.slots.update(&readings, report);
    }

    pub fn add_mappings(&mut self, mappings: &str) {
        self.library.add_mappings(&without_nul(mappings));
    }

    /// Sets each pad's motors as `input` has them.
    pub fn rumble(&mut self, input: &Input) {
        for pad in input.pads() {
            if let Some(id) = self.slots.take_rumble_change(pad) {
                self.library.set_rumble(id, pad.rumble());
            }
        }
    }
}
