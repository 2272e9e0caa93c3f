//! Items and recipes, from TOML files.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::game::audit::{MAX_REPORTED, hint};
use tilestone::{Asset, BlockSet, Error, Handle, Loader, Result, Texture2D};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    #[serde(rename = "icon")]
    icon_file: Option<PathBuf>,
    #[serde(skip)]
    pub icon: Option<Handle<Texture2D>>,
    /// It digs blocks whose `pick` is at most this.
    pub pick: u32,
    /// How many times as fast as a block's `hardness` says.
    pub speed: Option<f64>,
    pub damage: u32,
    pub heals: u32,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub makes: String,
    pub count: u32,
    pub needs: Vec<(String, u32)>,
}

/// The items and recipes in one file, or in all of a folder's. A later file overrides an earlier one.
#[derive(Clone, Debug, Default)]
pub struct Items {
    pub items: BTreeMap<String, Item>,
    /// In the order they are written.
    pub recipes: Vec<Recipe>,
    pub start: Vec<(String, u32)>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ItemFile {
    start: Option<Vec<(Spanned<String>, u32)>>,
    items: BTreeMap<String, Item>,
    recipes: BTreeMap<Spanned<String>, RecipeEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecipeEntry {
    count: Option<u32>,
    needs: BTreeMap<Spanned<String>, u32>,
}

impl Items {
    pub const FOLDER: &'static str = "assets/items";
}

impl Asset for Items {
    const EXTENSIONS: &'static [&'static str] = &["toml"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let mut files = loader.list(Self::FOLDER, Self::EXTENSIONS);
        files.extend(name.extension().map(|_| name.to_owned()));
        let (mut all, mut mentions, mut faults) = (Self::default(), Vec::new(), Vec::new());
        for file in &files {
            match loader
                .read_toml(file)
                .and_then(|read| all.add(read, loader))
            {
                Ok(names) => mentions.extend(names.into_iter().map(|name| (file, name))),
                Err(error) => faults.push(error.in_file(loader.path_of(file))),
            }
        }
        Error::all(faults)?;

        all.drop_replaced_recipes();

        let blocks = loader.load::<BlockSet>(BlockSet::FOLDER)?;
        let known = all.names_with(loader.get(blocks));
        mentions.retain(|(_, name)| !known.contains(name.get_ref()));
        Error::all(mentions.into_iter().take(MAX_REPORTED).map(|(file, name)| {
            let hint = hint(name.get_ref(), known.iter().map(String::as_str));
            Error::new(format!(
                "there is no item or block `{}`{hint}",
                name.get_ref()
            ))
            .at_offset(
                &loader.read_text(file).unwrap_or_default(),
                name.span().start,
            )
            .in_file(loader.path_of(file))
        }))?;
        Ok(all)
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

impl Items {
    /// The name of all that can be carried: these items, and `blocks`.
    pub fn names_with(&self, blocks: &BlockSet) -> BTreeSet<String> {
        let block_names = blocks.iter().map(|block| &block.name);
        self.items.keys().chain(block_names).cloned().collect()
    }

    /// Keeps the last recipe for each item.
    fn drop_replaced_recipes(&mut self) {
        let mut made = HashSet::new();
        self.recipes.reverse();
        self.recipes
            .retain(|recipe| made.insert(recipe.makes.clone()));
        self.recipes.reverse();
    }

    /// Takes in one file, and gives the names that it uses.
    fn add(&mut self, file: ItemFile, loader: &mut Loader<'_>) -> Result<Vec<Spanned<String>>> {
        let mut mentions = Vec::new();
        let mut mention = |name: Spanned<String>| {
            mentions.push(name.clone());
            name.into_inner()
        };
        for (name, mut item) in file.items {
            item.icon = item
                .icon_file
                .as_ref()
                .map(|file| loader.load(file))
                .transpose()?;
            self.items.insert(name, item);
        }
        if let Some(start) = file.start {
            self.start = start
                .into_iter()
                .map(|(name, count)| (mention(name), count))
                .collect();
        }
        let mut recipes: Vec<_> = file.recipes.into_iter().collect();
        recipes.sort_by_key(|(name, _)| name.span().start);
        for (makes, RecipeEntry { count, needs }) in recipes {
            let needs = needs
                .into_iter()
                .map(|(name, count)| (mention(name), count))
                .collect();
            self.recipes.push(Recipe {
                makes: mention(makes),
                count: count.unwrap_or(1),
                needs,
            });
        }
        Ok(mentions)
    }
}
