//! A small OpenGL engine for 2D tile worlds.
//!
#![cfg_attr(feature = "graphics", doc = concat!("```no_run\n", include_str!("../examples/hello.rs"), "```"))]
//!
//! | To | See |
//! |---|---|
//! | Run a game, or test it with no window | `App`, `run`, `Headless` |
//! | Draw | `Frame`, [`Sprite`], `Text`, `Material`, [`Camera2D`] |
//! | Load files that reload as they change | [`ResourceManager`], [`Asset`] |
//! | Keep a world of tiles | [`GameMap`], [`Layer`], [`Block`], [`LightMap`] |
//! | Move through it | [`MoveObj`], [`GameMap::place`], [`physics`] |
//! | Save, record and rewind | `SaveFile`, `Recorder`, [`Rewind`] |
//!
//! Positions are `f64` pixels with y down, angles are radians clockwise, and times are seconds.
//!
//! The default features build the whole sandbox game. A game of your own sets
//! `default-features = false` and names what it needs: `graphics`, `tiled`, `audio`, `saves`,
//! `recording`, and `content` for the sandbox's built-in files, such as the picture above.

// Much that is private serves only an optional part. The build with all of them finds what is
// really dead.
#![cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]

#[cfg(feature = "graphics")]
mod app;
#[cfg(feature = "audio")]
mod audio;
mod base;
mod built_in;
mod camera;
mod formats;
mod input;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod internal;
mod map;
mod object;
pub mod physics;
#[cfg(feature = "graphics")]
mod platform;
#[cfg(feature = "graphics")]
mod render;
mod resource;
mod store;

#[cfg(feature = "graphics")]
pub use app::{App, Config, Context, CursorStyle, Headless, run};
#[cfg(feature = "audio")]
pub use audio::{Audio, Music, Sound};
pub use base::{
    Clip, ClipFrame, Color, DVec2, Direction, Error, Handle, IVec2, Image, Progress, Random, Rect,
    Result, TICK, TICKS_PER_SECOND, Task, Texture2D, state_hash, vec2,
};
pub use camera::{Camera2D, Scaling};
pub use formats::{BlockSet, Shader};
#[cfg(feature = "graphics")]
pub use glow;
#[doc(hidden)]
pub use include_dir as __include_dir;
pub use input::{Actions, Bindings, Button};
#[cfg(feature = "graphics")]
pub use input::{Input, InputEvent};
pub use map::{
    Block, BlockId, BlockShape, CellRange, DrawOrder, Flip, GameMap, Layer, LayerCollision,
    LayerImage, LightMap, MapFormat, MapHit, MapInfo, MapObject, ObjectShape, Properties, Property,
    Tile, TilesetInfo, Trim,
};
pub use nalgebra_glm as glm;
pub use object::{
    Animation, Burst, Filter, GameObj, MoveObj, Movement, MovingPlatform, Particles, Pose, Sprite,
};
#[cfg(feature = "graphics")]
pub use render::{Blend, Font, Frame, FrameStats, Material, SpriteRenderer, Text, Uniform};
pub use resource::{Asset, Content, Folder, IncludedFolder, Loader, ResourceManager};
pub use store::Rewind;
#[cfg(feature = "recording")]
pub use store::{Note, RecordedTick, Recorder, Recording};
#[cfg(feature = "saves")]
pub use store::{SaveFile, UserFolder};

/// The manual's Rust examples are tests too.
#[cfg(all(doctest, feature = "game"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/cheat-sheet.md")]
#[doc = include_str!("../docs/collision.md")]
#[doc = include_str!("../docs/maps.md")]
#[doc = include_str!("../docs/modding.md")]
#[doc = include_str!("../docs/testing.md")]
struct Manual;
