//! The pictures of tilesets, tiles and image layers.

use std::path::Path;

use super::beside;
use super::reader::Reader;
use super::tree::Node;
use crate::base::{Color, Handle, Image, Rect, Result, Texture2D};
use crate::map::CellRange;

/// Pixels in all of a map's pictures together: twice the largest single one.
const MAX_PIXELS: u64 = 2 * Image::MAX_PIXELS;

/// A part of a texture.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub texture: Handle<Texture2D>,
    pub source: Rect,
}

impl Reader<'_, '_> {
    /// The whole of the `<image>` in `owner`, with its colour key cleared.
    pub fn read_picture(&mut self, owner: &Node<'_>, file: &Path) -> Result<Option<Picture>> {
        let Some(node) = owner.child("image") else {
            return Ok(None);
        };
        let source = node.get("source").unwrap_or_default();
        if source.is_empty() {
            if node.child("data").is_some() {
                return Err(node.fault(
                    "pictures embedded in the file are not supported: save this one beside it",
                ));
            }
            return Ok(None);
        }
        let name = beside(file, source);
        let color_key = node.color("trans")?;
        let label = match color_key {
            Some(key) => format!("{} without {key}", name.display()),
            None => name.display().to_string(),
        };
        if let Some(&known) = self.pictures.get(&label) {
            return Ok(Some(known));
        }

        let mut image = self.decode_image(&name, node)?;
        if let Some(key) = color_key {
            clear_color(&mut image, key);
        }
        let texture = Texture2D::new(image);
        let picture = Picture {
            source: Rect::from_size(texture.size()),
            texture: self.loader.add_texture(&label, texture),
        };
        self.pictures.insert(label, picture);
        Ok(Some(picture))
    }

    fn decode_image(&mut self, name: &Path, node: &Node<'_>) -> Result<Image> {
        let bytes = self.loader.read(name)?;
        let image =
            Image::decode(&bytes).map_err(|error| error.in_file(self.loader.path_of(name)))?;
        self.spent.pixels += u64::from(image.width()) * u64::from(image.height());
        if self.spent.pixels > MAX_PIXELS {
            return Err(node.fault(format!(
                "the map's pictures hold more than the limit of {MAX_PIXELS} pixels"
            )));
        }
        Ok(image)
    }
}

fn clear_color(image: &mut Image, color: Color) {
    let whole = CellRange::new(0, 0, image.width() as i32, image.height() as i32);
    for pixel in whole.cells() {
        if image.get(pixel.x, pixel.y) == color {
            image.set(pixel.x, pixel.y, Color::TRANSPARENT);
        }
    }
}
