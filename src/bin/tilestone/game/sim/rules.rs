use std::path::Path;

use super::{Item, Items};
use tilestone::physics::Mask;
use tilestone::{Animation, Asset, BlockSet, Loader, Movement, Result};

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
    const MOVEMENT_FILE: &'static str = "assets/movement.toml";

    pub fn item(&self, name: &str) -> Option<&Item> {
        self.items.items.get(name)
    }

    /// Whether the item does something when used from the hotbar.
    pub fn is_usable(&self, name: &str) -> bool {
        self.item(name).map_or_else(
            || self.blocks.iter().any(|block| block.name == name),
            |item| item.heals > 0,
        )
    }
}

impl Asset for Rules {
    fn load(_: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bat: Animation = value(loader, "assets/animations/bat.toml")?;
        let picture = bat.clip("stand").frames().first().and_then(|frame| {
            let image = loader.get(frame.texture).image()?;
            Some(
                frame
                    .source
                    .map_or_else(|| image.clone(), |source| image.cropped(source)),
            )
        });
        Ok(Self {
            movement: value(loader, Self::MOVEMENT_FILE)?,
            blocks: value(loader, BlockSet::FOLDER)?,
            items: value(loader, Items::FOLDER)?,
            bat_mask: picture
                .map_or(Mask::from_fn(1, 1, |_, _| true), |picture| {
                    Mask::from_image(&picture, 128)
                })
                .scaled(bat.size()),
        })
    }
}

fn value<T: Asset + Clone>(loader: &mut Loader<'_>, name: &str) -> Result<T> {
    let handle = loader.load(name)?;
    Ok(T::clone(loader.get(handle)))
}
