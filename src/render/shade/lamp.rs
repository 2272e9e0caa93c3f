//! A moving light, and the shadows that it casts.

use std::f64::consts::TAU;

use crate::base::{Color, DVec2, vec2};
use crate::map::{CollisionFilter, GameMap};
use crate::physics::Circle;

const MIN_RAYS: f64 = 16.0;
const MAX_RAYS: f64 = 1024.0;
/// Light fades out this many tiles into a wall, so that the wall's face shows.
const DEPTH_IN_WALLS: f64 = 0.9;

pub(super) struct Lamp {
    circle: Circle,
    color: Color,
    /// How far its light gets in each direction, all the way round. Empty if it casts no shadows.
    reaches: Vec<f64>,
    depth_in_walls: f64,
}

impl Lamp {
    #[inline]
    pub fn new(circle: Circle, color: Color) -> Self {
        Self {
            circle,
            color,
            reaches: Vec::new(),
            depth_in_walls: 0.0,
        }
    }

    /// The same among the walls of a map, with rays that end `spacing` apart.
    pub fn with_shadows(mut self, map: &GameMap, filter: &CollisionFilter, spacing: f64) -> Self {
        let Circle { center, radius } = self.circle;
        let walls = map.filtered(filter);
        let rays = (TAU * radius / spacing).clamp(MIN_RAYS, MAX_RAYS) as u32;
        for ray in 0..rays {
            let (sin, cos) = libm::sincos(TAU * f64::from(ray) / f64::from(rays));
            let hit = walls.raycast(center, vec2(cos, sin) * radius);
            self.reaches
                .push(hit.map_or(radius, |hit| hit.time * radius));
        }
        self.depth_in_walls = DEPTH_IN_WALLS * map.tile_size().min();
        self
    }

    /// The light at a point, with this lamp's.
    #[inline]
    pub fn added_to(&self, light: Color, point: DVec2) -> Color {
        let offset = point - self.circle.center;
        let strength = 1.0 - offset.norm_squared() / (self.circle.radius * self.circle.radius);
        if strength > 0.0 {
            let share = strength * strength * self.share_reaching(offset);
            return screen_blend(light, Color::BLACK.mixed(self.color, share));
        }
        light
    }

    /// From 0 in full shadow to 1.
    #[inline]
    fn share_reaching(&self, offset: DVec2) -> f64 {
        let rays = self.reaches.len();
        if rays == 0 {
            return 1.0;
        }
        let turns = libm::atan2(offset.y, offset.x) / TAU + 1.0;
        let place = turns * rays as f64;
        let ray = place as usize;
        let distance = offset.norm();
        let share_on = |ray: usize| {
            let beyond = distance - self.reaches[ray % rays];
            (1.0 - beyond / self.depth_in_walls).clamp(0.0, 1.0)
        };
        share_on(ray) + (share_on(ray + 1) - share_on(ray)) * (place - ray as f64)
    }
}

/// Adds two lights, so that they never pass white.
fn screen_blend(a: Color, b: Color) -> Color {
    let inverse = |color: Color| Color::rgb(!color.r, !color.g, !color.b);
    inverse(inverse(a) * inverse(b))
}
