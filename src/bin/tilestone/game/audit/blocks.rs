//! The audit of block files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use tilestone::{Asset, BlockSet, Loader, Result};
use toml::{Spanned, Value};

use super::findings::{Findings, Table, audit_files, describe_missing};
use super::hint;
use super::unread::is_built_in;
use crate::game::sim::{Bestiary, Items};

const BLOCK_PROPERTIES: [&str; 16] = [
    "becomes", "count", "crumbles", "damage", "drop", "finds", "goal", "hardness", "height",
    "loot", "part", "pick", "shelters", "shoots", "upward", "use",
];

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
        let mut known_blocks = BTreeSet::new();
        let mut known_items = BTreeSet::new();
        for source in [name, Path::new(BlockSet::FOLDER)] {
            let blocks = loader.load::<BlockSet>(source)?;
            let blocks = loader.get(blocks);
            known_blocks.extend(blocks.iter().map(|block| block.name.clone()));
            known_items.extend(items.names_with(blocks));
        }
        let bestiary = loader.load::<Bestiary>(Bestiary::FOLDER)?;
        let known_shots = loader.get(bestiary).shots.keys().cloned().collect();
        let built_in = built_in_definitions(loader);
        audit_files(
            name,
            loader,
            |file, entries: Table<BlockEntry>, findings| {
                let is_the_mods_own = file.starts_with(BlockSet::FOLDER) && !is_built_in(file);
                for (block, entry) in &entries {
                    if is_the_mods_own && let Some(rival) = built_in.get(block.get_ref()) {
                        judge_override(block, file, rival, findings);
                    }
                    judge_properties(block.get_ref(), &entry.properties, &known_items, findings);
                    judge_shot(block.get_ref(), &entry.properties, &known_shots, findings);
                    if let Some(trim) = &entry.trim {
                        judge_trim(block.get_ref(), trim, &known_blocks, findings);
                    }
                }
            },
        );
        Ok(Self)
    }
}

/// The blocks in the files that come with the game, each with its file.
fn built_in_definitions(loader: &mut Loader<'_>) -> BTreeMap<String, PathBuf> {
    let mut definitions = BTreeMap::new();
    for file in loader.list(BlockSet::FOLDER, BlockSet::EXTENSIONS) {
        if is_built_in(&file)
            && let Ok(blocks) = loader.read_toml::<BTreeMap<String, IgnoredAny>>(&file)
        {
            definitions.extend(blocks.into_keys().map(|block| (block, file.clone())));
        }
    }
    definitions
}

/// Of two files that define a block, the alphabetically later wins.
fn judge_override(block: &Spanned<String>, file: &Path, rival: &Path, findings: &mut Findings) {
    if file.as_os_str().to_ascii_lowercase() < rival.as_os_str().to_ascii_lowercase() {
        findings.add(block, || {
            let rival = rival.display();
            format!("block `{block}`: {rival} overrides it. Give this file a name that sorts later")
        });
    }
}

fn judge_trim(
    block: &str,
    trim: &TrimEntry,
    known_blocks: &BTreeSet<String>,
    findings: &mut Findings,
) {
    if let Some(blend) = &trim.blend
        && !known_blocks.contains(blend.get_ref())
    {
        findings.add(blend, || {
            let cause = describe_missing("block", blend.get_ref(), known_blocks);
            format!("block `{block}`: {cause}")
        });
    }
}

fn judge_shot(
    block: &str,
    properties: &Table<Value>,
    known_shots: &BTreeSet<String>,
    findings: &mut Findings,
) {
    for (key, value) in properties
        .iter()
        .filter(|(key, _)| key.get_ref() == "shoots")
    {
        let shot = value.as_str().unwrap_or_default();
        if !known_shots.contains(shot) {
            findings.add(key, || {
                let cause = describe_missing("shot", shot, known_shots);
                format!("block `{block}`: {cause}")
            });
        }
    }
}

fn judge_properties(
    block: &str,
    properties: &Table<Value>,
    known_items: &BTreeSet<String>,
    findings: &mut Findings,
) {
    for (key, value) in properties {
        let name = key.get_ref().as_str();
        if !BLOCK_PROPERTIES.contains(&name) {
            findings.add(key, || {
                let hint = hint(name, BLOCK_PROPERTIES);
                format!("block `{block}`: nothing reads the property `{name}`{hint}")
            });
        } else if let Some(kind) = wanted_kind(name, value) {
            findings.add(key, || {
                format!("block `{block}`: `{name}` does nothing unless it is {kind}")
            });
        }
        for item in items_named(name, value) {
            if !known_items.contains(item) {
                findings.add(key, || {
                    let cause = describe_missing("item or block", item, known_items);
                    format!("block `{block}`: {cause}")
                });
            }
        }
    }
}

/// What a property's value should be, if it is something else.
fn wanted_kind(property: &str, value: &Value) -> Option<&'static str> {
    let is_number = |value: &Value| value.is_integer() || value.is_float();
    let is_loot = value
        .as_table()
        .is_some_and(|loot| loot.values().all(is_number));
    match property {
        "hardness" | "pick" | "count" | "damage" | "height" if !is_number(value) => {
            Some("a number")
        }
        "drop" if !value.is_str() => Some("an item's name, in quotes"),
        "crumbles" | "shelters" | "upward" if !value.is_bool() => Some("true or false"),
        "use" if !matches!(value.as_str(), Some("bed" | "store")) => Some("\"bed\" or \"store\""),
        "loot" | "finds" if !is_loot => Some("a table of numbers, such as { gold = 3 }"),
        _ => None,
    }
}

fn items_named<'a>(property: &str, value: &'a Value) -> Vec<&'a str> {
    match (property, value) {
        ("drop" | "becomes" | "part", Value::String(item)) if !item.is_empty() => vec![item],
        ("loot" | "finds", Value::Table(loot)) => loot.keys().map(String::as_str).collect(),
        _ => Vec::new(),
    }
}
