//! The pictures of tilesets, tiles and image layers.

use std::path::Path;

use super::beside;
use super::cells::decode_base64;
use super::reader::Reader;
use super::tree::Node;
use crate::base::{Color, Image, Result};
use crate::formats::map_picture::{self, Picture};

/// A larger tile has the marker stretched.
const MAX_MARKER_SIDE: u32 = 256;

impl Reader<'_, '_> {
    /// The whole of the `<image>` in `owner`, with its colour key cleared.
    pub fn read_picture(&mut self, owner: &Node<'_>, file: &Path) -> Result<Option<Picture>> {
        let Some(node) = owner.child("image") else {
            return Ok(None);
        };
        let color_key = node.color("trans")?;
        let source = node.get("source").unwrap_or_default();
        let picture = if let Some(digits) = embedded_digits(node) {
            let image = decode_base64(digits)
                .and_then(|bytes| map_picture::decode(&bytes, color_key))
                .map_err(|error| node.fault(format!("an embedded picture: {error}")))?;
            self.add_own_picture(image)
        } else if source.is_empty() {
            return Ok(None);
        } else {
            Picture::load(&beside(file, source), color_key, self.loader)?
        };
        self.count_picture(picture, node)?;
        Ok(Some(picture))
    }

    /// What Tiled shows for a tile that its picture no longer has: a red cross in a red frame.
    pub fn missing_tile_marker(&mut self, size: [u32; 2], node: &Node<'_>) -> Result<Picture> {
        let [width, height] = size.map(|side| side.clamp(2, MAX_MARKER_SIDE));
        let [right, bottom] = [width - 1, height - 1];
        let is_on_diagonal =
            |x: u32, y: u32| 2 * (x * bottom).abs_diff(y * right) <= right.max(bottom);
        let image = Image::from_fn(width, height, |x, y| {
            match (x % right == 0, y % bottom == 0) {
                // Its rasteriser covers the corners only in part.
                (true, true) if x == right && y == bottom => Color::rgba(238, 0, 0, 239),
                (true, true) => Color::rgba(255, 0, 0, 223),
                (false, false) if !is_on_diagonal(x, y) && !is_on_diagonal(right - x, y) => {
                    Color::rgba(0, 0, 0, 128)
                }
                _ => Color::rgb(255, 0, 0),
            }
        });
        let marker = self.add_own_picture(image);
        self.count_picture(marker, node)?;
        Ok(marker)
    }

    pub fn count_picture(&mut self, picture: Picture, node: &Node<'_>) -> Result<()> {
        self.pictures
            .count(picture)
            .map_err(|error| node.fault(error))
    }

    fn add_own_picture(&mut self, image: Image) -> Picture {
        let label = format!(
            "picture {} of {}",
            self.pictures.counted.len(),
            self.file.display()
        );
        Picture::own(&label, image, self.loader)
    }
}

/// The base64 of a picture that is in the file itself, as an element or as a data URL.
fn embedded_digits<'a>(image: &'a Node<'_>) -> Option<&'a str> {
    match image.get("source") {
        None | Some("") => Some(&image.child("data")?.text),
        Some(source) => Some(source.strip_prefix("data:")?.split_once(";base64,")?.1),
    }
}
