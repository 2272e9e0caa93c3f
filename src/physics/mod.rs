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
mod circle;
mod collider;
mod convex;
mod crowding;
mod extent;
mod hit;
mod impact;
mod mask;
mod mask_overlap;
mod mask_sweep;
mod math;
mod nearby;
mod obstacle;
mod overlap;
mod place;
mod placement;
mod polygon;
mod response;
mod rotated_rect;
mod rounding;
mod shape;
mod strips;

pub use broad_phase::{Body, BroadPhase};
pub use circle::Circle;
pub use collider::{Collider, Surface};
pub(crate) use extent::Extent;
pub use hit::{Contact, Hit};
pub use mask::Mask;
pub(crate) use math::{X, Y, greater, lesser};
pub(crate) use obstacle::{ON_FACE, Obstacle, Obstacles, Owner, SKIN, start_flush_before};
pub use overlap::{
    is_colliding_aabb, is_colliding_circle_aabb, is_colliding_circle_rotated_rect,
    is_colliding_circles, is_colliding_masks, will_collide_aabb,
};
pub use place::place_aabb;
pub(crate) use place::{THINNEST, place_among};
pub(crate) use placement::TileContact;
pub use placement::{Blocked, Placement, Step};
pub use polygon::Polygon;
pub(crate) use response::WALKABLE;
pub use response::{PlaceOptions, Response};
pub use rotated_rect::RotatedRect;
pub use shape::Shape;
