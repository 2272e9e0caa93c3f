//! Liquids and blocks that hurt.

use tilestone::{GameMap, Rect, TICK};

use super::player::INVULNERABLE_TICKS;
use super::{Event, World, number};

/// A body is hurt by a block only when this many pixels of it are in the block's cell.
const FORGIVENESS: f64 = 4.0;

impl World {
    pub(super) fn apply_hazards(&mut self, events: &mut Vec<Event>) {
        let player = &mut self.state.player;
        let damage = damage_in(&self.map, player.body.obj.rect());
        if damage > 0.0 {
            player.hurt(damage.ceil() as u32, 0.0, events);
        }
    }
}

/// That of one hit.
fn damage_in(map: &GameMap, body: Rect) -> f64 {
    let a_second = map
        .immersion(body)
        .map_or(0.0, |immersion| immersion.liquid.damage);
    let mut damage = a_second * f64::from(INVULNERABLE_TICKS) * TICK;
    for layer in map.layers() {
        layer.for_each_tile(map.fetch_box(body.grown(-FORGIVENESS)), |_, tile| {
            let own = number(&map.block(tile.block).properties, "damage");
            damage = damage.max(own.unwrap_or(0.0));
        });
    }
    damage
}
