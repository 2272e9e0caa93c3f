//! The pictures that maps are drawn from. Each is an asset of its own, which all maps share.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::aseprite::{Document, is_aseprite};
use crate::base::{Color, Error, Handle, Image, Rect, Result, Texture2D};
use crate::map::CellRange;
use crate::resource::{Asset, Loader};

/// Pixels in all of a map's pictures together: twice the largest single one.
const MAX_PIXELS: u64 = 2 * Image::MAX_PIXELS;
/// In an asset's name, it stands between the file's name and the colour to clear.
const WITHOUT: &str = " without ";

/// A part of a texture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Picture {
    pub texture: Handle<Texture2D>,
    pub source: Rect,
}

impl Picture {
    /// All of a file, with any `color_key` cleared.
    pub fn load(name: &Path, color_key: Option<Color>, loader: &mut Loader<'_>) -> Result<Self> {
        match color_key {
            None => Ok(loader.ingredient::<PlainPicture>(name)?.0),
            Some(key) => {
                let name = format!("{}{WITHOUT}{key}", name.display());
                Ok(loader.ingredient::<KeyedPicture>(Path::new(&name))?.0)
            }
        }
    }

    /// One that belongs to the asset being loaded.
    pub fn own(label: &str, image: Image, loader: &mut Loader<'_>) -> Self {
        let texture = Texture2D::new(image);
        Self {
            source: Rect::from_size(texture.size()),
            texture: loader.add_texture(label, texture),
        }
    }

    fn read(name: &Path, color_key: Option<Color>, loader: &mut Loader<'_>) -> Result<Self> {
        let bytes = loader.read(name)?;
        let image =
            decode(&bytes, color_key).map_err(|error| error.in_file(loader.path_of(name)))?;
        Ok(Self::own(&name.display().to_string(), image, loader))
    }
}

/// The pictures that one map uses, held to the limit.
#[derive(Default)]
pub(super) struct PictureBudget {
    pub counted: FxHashMap<Handle<Texture2D>, Picture>,
    pixels: u64,
}

impl PictureBudget {
    pub fn count(&mut self, picture: Picture) -> Result<()> {
        if self.counted.insert(picture.texture, picture).is_none() {
            self.pixels += picture.source.size.product() as u64;
        }
        if self.pixels > MAX_PIXELS {
            return Err(Error::new(format!(
                "the map's pictures hold more than the limit of {MAX_PIXELS} pixels"
            )));
        }
        Ok(())
    }
}

/// As map editors show it: an Aseprite file gives its first frame, and a photo is not turned.
pub(super) fn decode(bytes: &[u8], color_key: Option<Color>) -> Result<Image> {
    let mut image = if is_aseprite(bytes) {
        Document::parse(bytes)?.image(0)?
    } else {
        Image::decode_as_stored(bytes)?
    };
    if let Some(key) = color_key {
        clear_color(&mut image, key);
    }
    Ok(image)
}

fn clear_color(image: &mut Image, color: Color) {
    let whole = CellRange::new(0, 0, image.width() as i32, image.height() as i32);
    for pixel in whole.cells() {
        if image.get(pixel.x, pixel.y) == color {
            image.set(pixel.x, pixel.y, Color::TRANSPARENT);
        }
    }
}

#[derive(Clone)]
struct PlainPicture(Picture);

impl Asset for PlainPicture {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        Picture::read(name, None, loader).map(Self)
    }
}

#[derive(Clone)]
struct KeyedPicture(Picture);

impl Asset for KeyedPicture {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let name = name.to_string_lossy();
        let Some((file, key)) = name.rsplit_once(WITHOUT) else {
            return Err(Error::new("the picture has no colour key"));
        };
        Picture::read(Path::new(file), Some(key.parse()?), loader).map(Self)
    }
}
