//! What is underfoot, and how that feels.

use serde::{Deserialize, Serialize};

use super::{Block, MapObstacles, Properties, Property};
use crate::base::{DVec2, IVec2, Rect, vec2};

/// How far below a body's feet its ground is felt for.
const SOLE_DEPTH: f64 = 0.5;
/// No conveyor is faster, in pixels a second.
const MAX_SPEED: f64 = 1e6;
const MAX_FACTOR: f64 = 100.0;

/// How a block feels to a [`MoveObj`](crate::MoveObj) that stands on it, or walks over it in a
/// top-down game.
///
/// ```
/// use tilestone::{Block, Ground, vec2};
///
/// let ice = Block::solid("ice").ground(Ground::new().grip(0.1));
/// let belt = Block::solid("belt").ground(Ground::new().conveyor(vec2(-60.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ground {
    /// Multiplies how fast a body speeds up and stops. It is 1 on plain ground, and near 0.1 on ice.
    pub grip: f64,
    /// The share of its speed with which a landing body goes back up.
    pub bounce: f64,
    /// The least speed at which a body goes up from it, as from a spring.
    pub launch: f64,
    /// The velocity at which it carries a body. From the side, only x counts.
    pub conveyor: DVec2,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            grip: 1.0,
            bounce: 0.0,
            launch: 0.0,
            conveyor: DVec2::zeros(),
        }
    }
}

impl Ground {
    /// Plain ground.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the grip.
    #[must_use]
    pub fn grip(self, grip: f64) -> Self {
        Self { grip, ..self }
    }

    /// Sets the bounce.
    #[must_use]
    pub fn bounce(self, bounce: f64) -> Self {
        Self { bounce, ..self }
    }

    /// Sets the launch speed.
    #[must_use]
    pub fn launch(self, launch: f64) -> Self {
        Self { launch, ..self }
    }

    /// Sets the conveyor's velocity.
    #[must_use]
    pub fn conveyor(self, conveyor: DVec2) -> Self {
        Self { conveyor, ..self }
    }

    /// What a level editor's properties say: `ground_grip`, `ground_bounce`, `ground_launch`,
    /// `ground_conveyor_x` and `ground_conveyor_y`.
    pub(crate) fn from_properties(properties: &Properties) -> Self {
        let number = |name: &str| {
            let mut all = properties.iter();
            let (_, value) = all.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
            Property::as_f64(value)
        };
        let speed = |name: &str| number(name).unwrap_or(0.0);
        Self {
            grip: number("ground_grip").unwrap_or(1.0),
            bounce: number("ground_bounce").unwrap_or(0.0),
            launch: speed("ground_launch"),
            conveyor: vec2(speed("ground_conveyor_x"), speed("ground_conveyor_y")),
        }
    }

    pub(crate) fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// What is wrong with its numbers, if anything.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let is_factor = |factor: f64| (0.0..=MAX_FACTOR).contains(&factor);
        if !is_factor(self.grip) || !is_factor(self.bounce) {
            return Err("the ground's `grip` and `bounce` go from 0 to 100");
        }
        let is_speed = |speed: &f64| speed.abs() <= MAX_SPEED;
        if self.launch < 0.0 || !is_speed(&self.launch) || !self.conveyor.iter().all(is_speed) {
            return Err("the ground's speeds are at most 1000000, and `launch` is not negative");
        }
        Ok(())
    }
}

/// The tile that a [`MoveObj`](crate::MoveObj::underfoot) stands on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Underfoot<'a> {
    /// Its block.
    pub block: &'a Block,
    /// The index of its layer.
    pub layer: usize,
    /// Its cell.
    pub cell: IVec2,
}

impl<'a> MapObstacles<'a> {
    /// Of the tiles that hold `body` up, the one nearest to its middle, on the frontmost layer.
    pub fn find_tile_below(&self, body: Rect) -> Option<Underfoot<'a>> {
        let soles = Rect::new(body.left(), body.bottom(), body.size.x, SOLE_DEPTH);
        if !soles.is_valid() {
            return None;
        }
        let map = self.map;
        let mut nearest = None;
        let mut least_distance = f64::INFINITY;
        for (index, layer) in map.layers().iter().enumerate() {
            layer.for_each_tile(map.cells_near(layer, soles.into()), |cell, tile| {
                let middle = map.cell_rect(cell).center().x + layer.offset.x;
                let distance = (middle - body.center().x).abs();
                if distance <= least_distance && self.holds_up(layer, cell, soles) {
                    least_distance = distance;
                    nearest = Some(Underfoot {
                        block: map.block(tile.block),
                        layer: index,
                        cell,
                    });
                }
            });
        }
        nearest
    }

    /// Seen from above: the tile at the middle of `body`, on the frontmost layer that shows one and
    /// moves with the world.
    pub fn find_tile_behind(&self, body: Rect) -> Option<Underfoot<'a>> {
        let map = self.map;
        for (index, layer) in map.layers().iter().enumerate().rev() {
            let cell = map.cell_at(body.center() - layer.offset);
            let tile = layer.get(cell);
            if !tile.is_empty() && layer.visible && layer.parallax == DVec2::repeat(1.0) {
                return Some(Underfoot {
                    block: map.block(tile.block),
                    layer: index,
                    cell,
                });
            }
        }
        None
    }
}
