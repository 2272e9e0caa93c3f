//! Aseprite files. A [`Document`] gives each frame as a picture, and [`load`] makes a clip of each
//! tag.
//!
//! `aseprite-loader` parses the header and most chunks. Frames are put together here, because it
//! leaves out tilemaps, groups, z-indexes, cel opacity and changing palettes.

mod blend;
mod cel;
mod chunks;
mod clips;
mod compose;
mod document;
mod layer;
mod palette;
mod tileset;

use std::fmt::Display;

pub(super) use clips::load;
pub(super) use document::Document;

use crate::base::Error;

/// Straight RGBA.
type Pixel = [u8; 4];

const CLEAR: Pixel = [0; 4];

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(format!("cannot read this Aseprite file: {cause}"))
}

fn damaged() -> Error {
    unreadable("it is cut off or damaged")
}
