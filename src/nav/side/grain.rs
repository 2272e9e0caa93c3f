//! How near two states of a body must be to count as one.

use crate::base::{DVec2, TICK, floor_to_i32, vec2};
use crate::map::GameMap;
use crate::object::{MoveObj, Stance};

/// The coarsest grain, in ticks, which tells places half a tile apart.
const COARSEST: f64 = 8.0;
/// The least speed that a body is taken to have, so that nothing is divided by zero.
const LEAST_SPEED: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StateKey {
    place: [i32; 2],
    velocity: [i32; 2],
    stance: Stance,
}

pub(super) struct Grain {
    /// For how long keys are held.
    pub ticks: u32,
    place: DVec2,
    velocity: DVec2,
}

impl Grain {
    pub fn new(map: &GameMap, body: &MoveObj, ticks: u32) -> Self {
        let movement = &body.movement;
        let fineness = f64::from(ticks) / COARSEST;
        let time = f64::from(ticks) * TICK;
        let velocity = vec2(movement.walk_speed * fineness, movement.gravity * time);
        Self {
            ticks,
            place: map.tile_size() / 2.0 * fineness,
            velocity: velocity.map(|speed| speed.abs().max(LEAST_SPEED)),
        }
    }

    pub fn key_of(&self, body: &MoveObj) -> StateKey {
        let rounded = |value: DVec2, grain: DVec2| {
            let grains = value.component_div(&grain);
            grains.map(|along| floor_to_i32(along + 0.5)).into()
        };
        let rect = body.obj.rect();
        StateKey {
            place: rounded(vec2(rect.center().x, rect.bottom()), self.place),
            velocity: rounded(body.velocity, self.velocity),
            stance: body.stance(),
        }
    }
}
