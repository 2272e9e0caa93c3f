//! Items and recipes, from TOML files.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tilestone::{Asset, BlockSet, Error, Handle, Loader, Result, Texture2D};
use toml::Spanned;

use crate::game::audit::{MAX_REPORTED, hint};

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

/// The items and recipes in one file, or in all of a folder's. A later file overrides an earlier
/// one.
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

/// A place where a file uses the name of an item or a block.
struct Mention<'a> {
    file: &'a Path,
    name: Spanned<String>,
}

impl Asset for Items {
    const EXTENSIONS: &'static [&'static str] = &["toml"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let mut files = loader.list(Self::FOLDER, Self::EXTENSIONS);
        if name.extension().is_some() {
            files.push(name.to_owned());
        }

        let mut items = Self::default();
        let mut mentions = Vec::new();
        let mut errors = Vec::new();
        for file in &files {
            match items.add_file(file, loader) {
                Ok(more) => mentions.extend(more),
                Err(error) => errors.push(error.in_file(loader.path_of(file))),
            }
        }
        Error::all(errors)?;
        items.drop_replaced_recipes();

        let blocks = loader.load::<BlockSet>(BlockSet::FOLDER)?;
        let known = items.names_with(loader.get(blocks));
        check_mentions(&mentions, &known, loader)?;
        Ok(items)
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

impl Items {
    pub const FOLDER: &'static str = "assets/items";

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
    fn add_file<'a>(
        &mut self,
        file: &'a Path,
        loader: &mut Loader<'_>,
    ) -> Result<Vec<Mention<'a>>> {
        let written: ItemFile = loader.read_toml(file)?;
        for (name, mut item) in written.items {
            if let Some(icon_file) = &item.icon_file {
                item.icon = Some(loader.load(icon_file)?);
            }
            self.items.insert(name, item);
        }

        let mut names = Vec::new();
        if let Some(start) = written.start {
            self.start.clear();
            for (name, count) in start {
                self.start.push((name.get_ref().clone(), count));
                names.push(name);
            }
        }

        let mut recipes: Vec<_> = written.recipes.into_iter().collect();
        recipes.sort_by_key(|(makes, _)| makes.span().start);
        for (makes, entry) in recipes {
            let mut needs = Vec::new();
            for (name, count) in entry.needs {
                needs.push((name.get_ref().clone(), count));
                names.push(name);
            }
            self.recipes.push(Recipe {
                makes: makes.get_ref().clone(),
                count: entry.count.unwrap_or(1),
                needs,
            });
            names.push(makes);
        }

        let mentions = names.into_iter().map(|name| Mention { file, name });
        Ok(mentions.collect())
    }
}

/// Fails for each name that is not among the `known` ones.
fn check_mentions(
    mentions: &[Mention<'_>],
    known: &BTreeSet<String>,
    loader: &mut Loader<'_>,
) -> Result<()> {
    let unknown = mentions
        .iter()
        .filter(|mention| !known.contains(mention.name.get_ref()));
    let mut errors = Vec::new();
    for mention in unknown.take(MAX_REPORTED) {
        let name = mention.name.get_ref();
        let hint = hint(name, known.iter().map(String::as_str));
        let text = loader.read_text(mention.file).unwrap_or_default();
        let error = Error::new(format!("there is no item or block `{name}`{hint}"))
            .at_offset(&text, mention.name.span().start)
            .in_file(loader.path_of(mention.file));
        errors.push(error);
    }
    Error::all(errors)
}
