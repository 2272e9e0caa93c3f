//! Things in the world: what they look like and how they move.

mod abilities;
mod animation;
mod clip_player;
mod facing;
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

pub use abilities::Abilities;
pub use animation::Animation;
pub use clip_player::ClipPlayer;
pub use facing::{Facing, Facings};
pub use game_obj::GameObj;
pub(crate) use move_obj::{Footing, Stance};
pub use move_obj::{MoveEvent, MoveObj};
pub use movement::Movement;
pub use particles::{Burst, Particles};
pub use platform::MovingPlatform;
pub use pose::Pose;
pub use sprite::{Filter, Sprite};
