//! Items lying in the world.

use serde::{Deserialize, Serialize};

use super::{Event, World};
use tilestone::physics::{Circle, PlaceOptions, Response, is_colliding_circle_aabb};
use tilestone::{DVec2, GameObj, Rect, TICK, TICKS_PER_SECOND, vec2};

const SIZE: DVec2 = vec2(8.0, 8.0);
const GRAVITY: f64 = 700.0;
const FALL_SPEED: f64 = 360.0;
/// Within this distance, a little past the player's reach, an item flies to the player through anything.
const MAGNET_DISTANCE: f64 = 120.0;
const MAGNET_SPEED: f64 = 300.0;
/// Long enough to see it pop out.
const SETTLE_TICKS: u32 = 14;
const LIFE_TICKS: u32 = 5 * 60 * TICKS_PER_SECOND as u32;
const MAX_PICKUPS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup {
    pub item: String,
    count: u32,
    pub obj: GameObj,
    velocity: DVec2,
    age: u32,
}

impl World {
    pub(super) fn drop_item(&mut self, item: String, count: u32, center: DVec2) {
        let velocity = vec2(
            self.state.random.float(-45.0..45.0),
            self.state.random.float(-140.0..-70.0),
        );
        let pickups = &mut self.state.pickups;
        pickups.push(Pickup {
            item,
            count,
            obj: GameObj::new(Rect::from_center(center, SIZE)),
            velocity,
            age: 0,
        });
        pickups.drain(..pickups.len().saturating_sub(MAX_PICKUPS));
    }

    pub(super) fn update_pickups(&mut self, events: &mut Vec<Event>) {
        let player = &mut self.state.player;
        let target = player.body.obj.rect();
        self.state.pickups.retain_mut(|pickup| {
            pickup.age += 1;
            let (rect, toward) = (
                pickup.obj.rect(),
                target.center() - pickup.obj.rect().center(),
            );
            if pickup.age < SETTLE_TICKS || toward.norm() > MAGNET_DISTANCE || !player.is_alive() {
                pickup.velocity = vec2(
                    pickup.velocity.x * 0.96,
                    (pickup.velocity.y + GRAVITY * TICK).min(FALL_SPEED),
                );
                let placed = self.map.place_with(
                    rect,
                    pickup.velocity * TICK,
                    PlaceOptions::new().response(Response::Bounce(0.3)),
                );
                pickup.velocity = if placed.started_inside {
                    DVec2::zeros()
                } else {
                    placed.deflect(pickup.velocity)
                };
                pickup.obj.move_to(placed.position);
            } else if is_colliding_circle_aabb(Circle::new(rect.center(), SIZE.x), target) {
                player
                    .inventory
                    .add(&pickup.item, pickup.count, &self.rules);
                events.push(Event::PickedUp(pickup.item.clone(), pickup.count));
                return false;
            } else {
                pickup.velocity = pickup
                    .velocity
                    .lerp(&(toward.normalize() * MAGNET_SPEED), 0.2);
                pickup.obj.move_to(rect.position + pickup.velocity * TICK);
            }
            pickup.age < LIFE_TICKS
        });
    }
}
