//! What the interface leaves behind it in a tick: what to draw, and what input it wants next.
//!
//! The input is shared out before the game's `update`, by what showed in the tick before. So it
//! does not matter whether a game reads its actions before its menus or after them.

use std::any::Any;

use crate::base::{DVec2, Rect};
use crate::input::{Button, Claim, Input};
use crate::render::PaintGroup;

#[derive(Default)]
pub(crate) struct Interface {
    /// From back to front.
    pub groups: Vec<PaintGroup>,
    /// How many of those, at the end, stay in front of later panels, as a tooltip does.
    pub floating_groups: usize,
    pub claims: Claims,
    /// Rises with each tick.
    pub generation: u64,
    /// What the widgets remember. Only the module above this one knows its type, so a game that has
    /// none holds none of their code.
    pub memory: Option<Box<dyn Any + Send + Sync>>,
}

#[derive(Default)]
pub(crate) struct Claims {
    /// Where it takes the mouse, in window pixels.
    pub areas: Vec<Rect>,
    /// It takes the mouse everywhere.
    pub has_mouse: bool,
    /// It takes every key, and the text.
    pub has_keyboard: bool,
    pub has_pads: bool,
    pub buttons: Vec<Button>,
}

impl Claims {
    fn on(&self, button: Button, cursor: DVec2) -> Claim {
        let is_claimed = if button.is_mouse() {
            self.has_mouse
        } else if button.is_gamepad() {
            self.has_pads
        } else {
            self.has_keyboard
        };
        if button == Button::MouseMove {
            Claim::None
        } else if is_claimed || self.buttons.contains(&button) {
            Claim::All
        } else if button.is_mouse() && self.areas.iter().any(|area| area.contains(cursor)) {
            Claim::Presses
        } else {
            Claim::None
        }
    }
}

impl Interface {
    pub(super) fn begin_tick(&mut self, input: &mut Input) {
        let claims = std::mem::take(&mut self.claims);
        let cursor = input.cursor();
        input.share_out(|button| claims.on(button, cursor), claims.has_keyboard);
        self.groups.clear();
        self.floating_groups = 0;
        self.generation += 1;
    }

    /// Where the next panel's groups go.
    pub fn front(&self) -> usize {
        self.groups.len() - self.floating_groups
    }
}
