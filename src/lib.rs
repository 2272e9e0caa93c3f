//! A small OpenGL engine for 2D tile worlds.

mod base;
mod camera;
mod input;
mod map;
mod object;
pub mod physics;

pub use base::{
    Clip, ClipFrame, Color, Error, Handle, Image, Rect, Result, TICK, TICKS_PER_SECOND, Texture2D, state_hash,
};
pub use camera::Camera2D;
pub use glm::{DVec2, IVec2, vec2};
pub use input::{Actions, Bindings, Button, Input, InputEvent};
pub use map::{
    Block, BlockId, BlockShape, CellRange, DrawOrder, Flip, GameMap, Layer, LayerCollision, LayerImage, MapHit,
    MapInfo, MapObject, ObjectShape, Properties, Property, Tile, Trim,
};
pub use nalgebra_glm as glm;
pub use object::{Animation, Direction, Filter, GameObj, MoveObj, Movement, MovingPlatform, Pose, Sprite};
