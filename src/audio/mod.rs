//! Sound effects and music. `symphonia` decodes them, and `kira` mixes them.

mod assets;
mod decoder;
mod device;
mod encoded;
mod file;
mod looping;
mod mixer;
mod player;
#[cfg(test)]
mod tests;

pub use assets::{Music, Sound};
pub use player::Audio;
