//! Platforms that go to and fro.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use tilestone::physics::Surface;
use tilestone::{DVec2, GameMap, MovingPlatform, ObjectShape, Property, Rect, TICK, vec2};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lift {
    pub platform: MovingPlatform,
    start: DVec2,
    travel: DVec2,
    /// Seconds for the way there and back.
    period: f64,
}

impl Lift {
    pub(super) fn update(&mut self, clock: u64) {
        let along = 0.5 - 0.5 * libm::cos(TAU * (clock as f64 * TICK / self.period).fract());
        self.platform.move_to(self.start + self.travel * along);
    }
}

/// A lift for each object of that class, where it is at `clock`. Its properties count in tiles.
pub(super) fn from_map(map: &GameMap, clock: u64) -> Vec<Lift> {
    let lifts = map
        .find_objects("lift")
        .filter(|(object, _)| !matches!(object.shape, ObjectShape::Tile(_)))
        .map(|(object, area)| {
            let number = |name: &str| {
                object
                    .properties
                    .get(name)
                    .and_then(Property::as_f64)
                    .filter(|number| number.abs() < 1e6)
            };
            let tile = map.tile_size();
            let side = |name: &str, axis: usize| {
                number(name)
                    .map_or(area.size[axis], |tiles| tiles * tile[axis])
                    .max(1.0)
            };
            let is_solid = object
                .properties
                .get("crushes")
                .is_some_and(Property::is_true);
            let rect = Rect {
                position: area.position,
                size: vec2(side("width", 0), side("height", 1)),
            };
            let mut lift = Lift {
                platform: MovingPlatform::new(
                    rect,
                    if is_solid {
                        Surface::Solid
                    } else {
                        Surface::OneWay
                    },
                ),
                start: rect.position,
                travel: vec2(number("dx").unwrap_or(0.0), number("dy").unwrap_or(0.0))
                    .component_mul(&tile),
                period: number("period").unwrap_or(6.0).max(0.1),
            };
            lift.update(clock);
            lift
        });
    lifts.collect()
}
