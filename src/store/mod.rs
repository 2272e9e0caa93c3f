//! Keeping play: saves, recordings and rewinding.

#[cfg(any(feature = "saves", feature = "recording"))]
mod json;
#[cfg(any(feature = "saves", feature = "recording"))]
mod map_data;
#[cfg(feature = "recording")]
mod note;
#[cfg(any(feature = "saves", feature = "recording"))]
mod packed;
#[cfg(feature = "recording")]
mod recording;
mod rewind;
#[cfg(feature = "saves")]
mod save_file;
#[cfg(feature = "saves")]
mod save_path;
#[cfg(feature = "saves")]
mod save_slot;
#[cfg(feature = "saves")]
mod save_tables;
#[cfg(feature = "saves")]
mod save_worker;
#[cfg(feature = "saves")]
mod user_folder;

#[cfg(feature = "recording")]
pub use note::Note;
#[cfg(feature = "recording")]
pub use recording::{RecordedTick, Recorder, Recording};
pub use rewind::Rewind;
#[cfg(feature = "saves")]
pub use save_file::SaveFile;
#[cfg(feature = "saves")]
pub use save_slot::SaveSlot;
#[cfg(feature = "saves")]
pub use user_folder::UserFolder;
