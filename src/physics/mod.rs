//! Collision tests, sweeps and placement, as pure functions of their arguments.
//!
//! # Rules
//! - **Touching is not overlapping.** Shapes that share only an edge or a corner do not collide,
//!   so a box on a floor moves freely along it.
//! - A shape of **zero size** is a point or a line: it overlaps what it is strictly inside of.
//! - A shape with a **negative size, a NaN or an infinity** overlaps nothing and is never hit.
//!   A shift or a direction that is not finite counts as no movement.
//! - Y points down, and angles are radians, clockwise on screen.
//!
//! ```
//! use tilestone::physics::{Circle, Shape};
//! use tilestone::{Rect, vec2};
//!
//! let ball = Shape::from(Circle::new(vec2(0.0, 5.0), 2.0));
//! let wall = Shape::from(Rect::new(52.0, 0.0, 1.0, 10.0));
//! let hit = ball.sweep(vec2(100.0, 0.0), &wall).unwrap();
//! assert_eq!((hit.time, hit.normal), (0.5, vec2(-1.0, 0.0)));
//! ```

mod broad_phase;
mod collider;
mod convex;
mod crowding;
mod mask;
mod mask_queries;
mod obstacle;
mod overlap;
mod placement;
mod polygon;
mod rounding;
mod shape;
mod strips;

pub use broad_phase::{Body, BroadPhase};
pub use collider::{Collider, Surface};
pub use mask::Mask;
pub(crate) use obstacle::{Extent, ON_FACE, Obstacle, Obstacles, Owner, SKIN, start_flush_before};
pub use overlap::{
    is_colliding_aabb, is_colliding_circle_aabb, is_colliding_circle_rotated_rect,
    is_colliding_circles, is_colliding_masks, will_collide_aabb,
};
pub use placement::{Blocked, PlaceOptions, Placement, Response, Step, place_aabb};
pub(crate) use placement::{THINNEST, WALKABLE, place_among};
pub use polygon::Polygon;
pub use shape::{Circle, Contact, Hit, RotatedRect, Shape};

use crate::base::DVec2;

#[inline]
fn is_finite(vector: DVec2) -> bool {
    (vector.x + vector.y).is_finite()
}

/// `shift`, or no movement if it is not finite.
#[inline]
fn finite_or_zero(shift: DVec2) -> DVec2 {
    if is_finite(shift) {
        shift
    } else {
        DVec2::zeros()
    }
}
