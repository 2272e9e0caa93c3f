//! Turns the bound actions into those that the world sees.

use tilestone::{Actions, Button, Context, DVec2, Input, vec2};

use crate::game::sim::World;

/// How far a stick aims, in tiles.
const AIM_REACH: f64 = 5.0;
/// How far ahead a gamepad works with the stick at rest, in tiles.
const AIM_AHEAD: f64 = 1.2;

#[derive(Default)]
pub(super) struct Controls {
    uses_gamepad: bool,
}

impl Controls {
    /// The bound actions, with the cursor where a gamepad aims if one is in use.
    pub fn read(&mut self, context: &Context, world: &World) -> Actions {
        let mut actions = context.actions.clone();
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
    i32::from(zooms_in) - i32::from(zooms_out)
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
