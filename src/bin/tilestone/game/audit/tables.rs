//! Audits of the TOML files. Each reads only the keys that it judges, with their places.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::{Spanned, Value};

use super::{MAX_REPORTED, hint};
use crate::game::built_in_keys;
use crate::game::sim::Items;
use tilestone::{Asset, BlockSet, Error, Loader, Result};

const BLOCK_PROPERTIES: [&str; 6] = ["hardness", "pick", "drop", "count", "loot", "goal"];
const CLIPS: [&str; 7] = ["stand", "idle", "walk", "jump", "fall", "fly", "climb"];

type Table<T> = BTreeMap<Spanned<String>, T>;

/// What is wrong in one file, and at which bytes.
#[derive(Default)]
struct Findings(Vec<(usize, String)>);

impl Findings {
    /// A hint searches every known name, so a cause is only put into words if there is room for it.
    fn add<T>(&mut self, at: &Spanned<T>, cause: impl FnOnce() -> String) {
        if self.0.len() < MAX_REPORTED {
            self.0.push((at.span().start, cause()));
        }
    }
}

/// Warns of what `judge` finds in the file `name`, or in each file of the folder `name`.
fn audit<T: DeserializeOwned>(
    name: &Path,
    loader: &mut Loader<'_>,
    judge: impl Fn(T, &mut Findings),
) {
    let files = if name.extension().is_some() {
        vec![name.to_owned()]
    } else {
        loader.list(name, &["toml"])
    };
    for file in files {
        // A broken file is reported by the asset that needs it.
        let Ok(read) = loader.read_toml(&file) else {
            continue;
        };
        let mut findings = Findings::default();
        judge(read, &mut findings);
        findings.0.sort();
        let text = loader.read_text(&file).unwrap_or_default();
        let path = loader.path_of(&file);
        for (offset, cause) in findings.0 {
            loader.warn(Error::new(cause).at_offset(&text, offset).in_file(&path));
        }
    }
}

/// Properties that nothing reads, and names of items or blocks that do not exist.
pub struct BlockAudit;

#[derive(Deserialize)]
struct BlockEntry {
    #[serde(default)]
    properties: Table<Value>,
    trim: Option<TrimEntry>,
}

#[derive(Deserialize)]
struct TrimEntry {
    blend: Option<Spanned<String>>,
}

impl Asset for BlockAudit {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let items = loader.load::<Items>(Items::FOLDER)?;
        let items = loader.get(items).clone();
        let mut blocks = BTreeSet::new();
        let mut carried = BTreeSet::new();
        for source in [name, Path::new(BlockSet::FOLDER)] {
            let set = loader.load::<BlockSet>(source)?;
            blocks.extend(loader.get(set).iter().map(|block| block.name.clone()));
            carried.extend(items.names_with(loader.get(set)));
        }
        audit(name, loader, |entries: Table<BlockEntry>, findings| {
            for (block, entry) in &entries {
                judge_properties(block.get_ref(), &entry.properties, &carried, findings);
                let blend = entry.trim.as_ref().and_then(|trim| trim.blend.as_ref());
                if let Some(blend) = blend.filter(|blend| !blocks.contains(blend.get_ref())) {
                    findings.add(blend, || {
                        format!(
                            "block `{block}`: {}",
                            missing("block", blend.get_ref(), &blocks)
                        )
                    });
                }
            }
        });
        Ok(Self)
    }
}

fn judge_properties(
    block: &str,
    properties: &Table<Value>,
    carried: &BTreeSet<String>,
    findings: &mut Findings,
) {
    for (key, value) in properties {
        let name = key.get_ref().as_str();
        if !BLOCK_PROPERTIES.contains(&name) {
            let hint = hint(name, BLOCK_PROPERTIES);
            findings.add(key, || {
                format!("block `{block}`: nothing reads the property `{name}`{hint}")
            });
        } else if let Some(kind) = wanted_kind(name, value) {
            findings.add(key, || {
                format!("block `{block}`: `{name}` does nothing unless it is {kind}")
            });
        }
        for item in items_named(name, value)
            .into_iter()
            .filter(|item| !carried.contains(*item))
        {
            findings.add(key, || {
                format!(
                    "block `{block}`: {}",
                    missing("item or block", item, carried)
                )
            });
        }
    }
}

/// What a property's value should be, if it is something else.
fn wanted_kind(property: &str, value: &Value) -> Option<&'static str> {
    match property {
        "hardness" | "pick" | "count" if !value.is_integer() && !value.is_float() => {
            Some("a number")
        }
        "drop" if !value.is_str() => Some("an item's name, in quotes"),
        "loot" if !value.is_table() => Some("a table, such as { gold = 3 }"),
        _ => None,
    }
}

fn items_named<'a>(property: &str, value: &'a Value) -> Vec<&'a str> {
    match (property, value) {
        ("drop", Value::String(item)) if !item.is_empty() => vec![item],
        ("loot", Value::Table(loot)) => loot.keys().map(String::as_str).collect(),
        _ => Vec::new(),
    }
}

fn missing(kind: &str, name: &str, known: &BTreeSet<String>) -> String {
    format!(
        "there is no {kind} `{name}`{}",
        hint(name, known.iter().map(String::as_str))
    )
}

/// A `speed` on what is no pick.
pub struct ItemAudit;

#[derive(Deserialize)]
struct ItemFile {
    #[serde(default)]
    items: Table<BTreeMap<String, IgnoredAny>>,
}

impl Asset for ItemAudit {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        audit(name, loader, |file: ItemFile, findings| {
            for (item, fields) in &file.items {
                if fields.contains_key("speed") && !fields.contains_key("pick") {
                    findings.add(item, || {
                        format!("item `{item}`: `speed` does nothing without `pick`")
                    });
                }
            }
        });
        Ok(Self)
    }
}

/// Actions that the game does not have.
pub struct KeyAudit;

impl Asset for KeyAudit {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let actions: BTreeSet<String> = built_in_keys()?
            .iter()
            .map(|(action, _)| action.to_owned())
            .collect();
        audit(name, loader, |written: Table<IgnoredAny>, findings| {
            for action in written
                .keys()
                .filter(|action| !actions.contains(&action.get_ref().to_ascii_lowercase()))
            {
                findings.add(action, || missing("action", action.get_ref(), &actions));
            }
        });
        Ok(Self)
    }
}

/// Clips that the game never asks for.
pub struct AnimationAudit;

#[derive(Deserialize)]
struct AnimationFile {
    #[serde(default)]
    clips: Table<IgnoredAny>,
}

impl Asset for AnimationAudit {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        audit(name, loader, |file: AnimationFile, findings| {
            // A lone clip plays whatever it is called.
            if file.clips.len() == 1 {
                return;
            }
            for clip in file.clips.keys() {
                if !CLIPS
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(clip.get_ref()))
                {
                    findings.add(clip, || {
                        format!(
                            "nothing plays the clip `{clip}`{}",
                            hint(clip.get_ref(), CLIPS)
                        )
                    });
                }
            }
        });
        Ok(Self)
    }
}
