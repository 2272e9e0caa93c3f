//! Keeping play: saves, recordings and rewinding.

#[cfg(any(feature = "saves", feature = "recording"))]
mod json;
#[cfg(any(feature = "saves", feature = "recording"))]
mod map_data;
#[cfg(feature = "recording")]
mod note;
#[cfg(feature = "recording")]
mod recording;
mod rewind;
#[cfg(feature = "saves")]
mod save_file;
#[cfg(feature = "saves")]
mod save_lock;
#[cfg(feature = "saves")]
mod save_path;
#[cfg(feature = "saves")]
mod save_tables;

#[cfg(feature = "recording")]
pub use note::Note;
#[cfg(feature = "recording")]
pub use recording::{RecordedTick, Recorder, Recording};
pub use rewind::Rewind;
#[cfg(feature = "saves")]
pub use save_file::SaveFile;

/// Whether the file at `path` begins with `magic`.
#[cfg(any(feature = "saves", feature = "recording"))]
fn starts_with(path: &std::path::Path, magic: &[u8]) -> bool {
    let mut start = vec![0; magic.len()];
    path.is_file()
        && std::fs::File::open(path)
            .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
            .is_ok()
        && start == magic
}
