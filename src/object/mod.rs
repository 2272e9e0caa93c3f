//! Things in the world: what they look like and how they move.

mod animation;
mod game_obj;
mod gaps;
mod momentum;
mod move_obj;
mod movement;
mod particles;
mod platform;
mod pose;
mod sprite;
mod walk;

pub use animation::Animation;
pub use game_obj::GameObj;
pub use move_obj::MoveObj;
pub use movement::Movement;
pub use particles::{Burst, Particles};
pub use platform::MovingPlatform;
pub use pose::Pose;
pub use sprite::{Filter, Sprite};
