//! Sound effects and music. `symphonia` decodes them, and `kira` mixes them.

mod assets;
mod decoder;
mod device;
mod encoded;
mod file;
mod looping;
mod mixer;
mod player;
#[cfg_attr(target_family = "wasm", path = "stream_web.rs")]
mod stream;
#[cfg(test)]
mod tests;

pub use assets::{Music, Sound};
pub use player::Audio;
