//! Recordings: a start, each tick's input, and hashes of the state.

mod format;
mod reader;
mod writer;

pub use reader::{RecordedTick, Recording};
pub use writer::Recorder;
