//! The content that play depends on.

use std::path::Path;

use tilestone::physics::Mask;
use tilestone::{Animation, Asset, BlockSet, Image, Loader, Movement, Result};

use super::{Item, Items};

const MOVEMENT_FILE: &str = "assets/movement.toml";
const BAT_FILE: &str = "assets/animations/bat.toml";
/// The alpha that divides the bat's solid pixels from its clear ones.
const ALPHA_THRESHOLD: u8 = 128;

/// All the content that decides how play goes, apart from the map. Being one asset, it reloads as
/// one, and its sources are what a recording must keep.
#[derive(Clone, Debug)]
pub struct Rules {
    pub movement: Movement,
    pub blocks: BlockSet,
    pub items: Items,
    /// Facing right.
    pub bat_mask: Mask,
}

impl Rules {
    /// It is no file's name: the rules come from several.
    pub const NAME: &'static str = "the game's rules";

    pub fn item(&self, name: &str) -> Option<&Item> {
        self.items.items.get(name)
    }

    /// Whether the item does something when used from the hotbar.
    pub fn is_usable(&self, name: &str) -> bool {
        match self.item(name) {
            Some(item) => item.heals > 0,
            None => self.blocks.iter().any(|block| block.name == name),
        }
    }
}

impl Asset for Rules {
    fn load(_: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bat: Animation = load_copy(loader, BAT_FILE)?;
        let mask = match standing_picture(&bat, loader) {
            Some(picture) => Mask::from_image(&picture, ALPHA_THRESHOLD),
            None => Mask::from_fn(1, 1, |_, _| true),
        };
        Ok(Self {
            movement: load_copy(loader, MOVEMENT_FILE)?,
            blocks: load_copy(loader, BlockSet::FOLDER)?,
            items: load_copy(loader, Items::FOLDER)?,
            bat_mask: mask.scaled(bat.size()),
        })
    }
}

fn load_copy<T: Asset + Clone>(loader: &mut Loader<'_>, name: &str) -> Result<T> {
    let handle = loader.load(name)?;
    Ok(T::clone(loader.get(handle)))
}

/// The pixels of the first frame of the `stand` clip.
fn standing_picture(animation: &Animation, loader: &mut Loader<'_>) -> Option<Image> {
    let frame = animation.clip("stand").frames().first()?;
    let image = loader.get(frame.texture).image()?;
    match frame.source {
        Some(source) => Some(image.cropped(source)),
        None => Some(image.clone()),
    }
}
