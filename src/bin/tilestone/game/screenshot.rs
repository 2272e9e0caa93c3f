//! F12.

use std::path::PathBuf;
use std::time::SystemTime;

use tilestone::{DVec2, Frame, Rect, Result};

/// Writes the frame to a new file in the working folder, and gives its name.
pub fn save(frame: &mut Frame<'_>) -> Result<PathBuf> {
    let picture = frame.read_pixels(Rect {
        position: DVec2::zeros(),
        size: frame.pixel_size(),
    });
    let now = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs();
    let path = (now..)
        .map(|number| PathBuf::from(format!("tilestone-{number}.png")))
        .find(|path| !path.exists())
        .unwrap_or_default();
    picture.save(&path).map(|()| path)
}
