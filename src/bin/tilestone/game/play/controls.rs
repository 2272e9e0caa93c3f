//! Turns the bound actions into those that the world sees.

use tilestone::{Actions, Button, Context, DVec2, Input, vec2};

use crate::game::sim::{Inventory, World};
use crate::game::view::ui::Screen;
use crate::game::view::{axis, hotbar};

/// The actions whose buttons also work the menus and the hotbar.
const SHARED_ACTIONS: [&str; 3] = ["dig", "place", "jump"];
/// How far a stick aims, in tiles.
const AIM_REACH: f64 = 5.0;
/// How far ahead a gamepad works with the stick at rest, in tiles.
const AIM_AHEAD: f64 = 1.2;

#[derive(Default)]
pub(super) struct Controls {
    /// Buttons still held from a menu or a click on the hotbar do nothing until they are let go.
    awaits_release: bool,
    uses_gamepad: bool,
}

impl Controls {
    pub fn ignore_held_buttons(&mut self) {
        self.awaits_release = true;
    }

    /// The bound actions, less what the interface takes for itself.
    pub fn read(&mut self, context: &Context, world: &World) -> Actions {
        let mut actions = context.actions.clone();
        let is_still_held = |action| actions.is_held(action) && !actions.is_pressed(action);
        if !SHARED_ACTIONS.into_iter().any(is_still_held) {
            self.awaits_release = false;
        }
        if let Some(slot) = clicked_slot(context, world) {
            actions.press(Inventory::slot_action(slot));
            self.ignore_held_buttons();
        }
        if self.awaits_release {
            for action in SHARED_ACTIONS {
                actions.remove(action);
            }
        }

        if context.input.is_pressed(Button::MouseMove) {
            self.uses_gamepad = false;
        } else if is_gamepad_touched(&context.input) {
            self.uses_gamepad = true;
        }
        if self.uses_gamepad {
            let cursor = gamepad_cursor(context.input.aim(), actions.heading(), world);
            actions.set_cursor(cursor);
        }
        actions
    }
}

/// 1 to zoom in, -1 to zoom out, or 0.
pub(super) fn zoom_notches(context: &Context) -> i32 {
    let Context { input, actions, .. } = context;
    let zooms_in = input.is_pressed(Button::WheelUp) || actions.is_pressed("zoom_in");
    let zooms_out = input.is_pressed(Button::WheelDown) || actions.is_pressed("zoom_out");
    axis(zooms_out, zooms_in)
}

fn clicked_slot(context: &Context, world: &World) -> Option<usize> {
    if hotbar::is_shown(world) && context.input.is_pressed(Button::MouseLeft) {
        hotbar::slot_at(Screen::of(context).cursor)
    } else {
        None
    }
}

fn is_gamepad_touched(input: &Input) -> bool {
    input.aim() != DVec2::zeros()
        || Button::all().any(|button| button.is_gamepad() && input.is_pressed(button))
}

/// Where a gamepad points in the world: along the aiming stick, or else just ahead of the player.
fn gamepad_cursor(stick: DVec2, heading: DVec2, world: &World) -> DVec2 {
    let body = &world.state.player.body.obj;
    let tiles = if stick != DVec2::zeros() {
        stick * AIM_REACH
    } else if heading.y != 0.0 {
        heading * AIM_AHEAD
    } else if body.mirror {
        vec2(-AIM_AHEAD, 0.0)
    } else {
        vec2(AIM_AHEAD, 0.0)
    };
    body.rect().center() + tiles.component_mul(&world.map.tile_size())
}
