//! What the characters of a text map stand for.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::TILE_SIZE;
use crate::base::{Color, Error, Rect, Result};
use crate::formats::toml_file::{fault_at, to_properties};
use crate::formats::{BlockSet, MAX_FAULTS};
use crate::map::{Block, BlockId, BlockShape, GameMap, Properties};
use crate::physics::Surface;

pub(super) const PLAYER_START: char = '@';
const PLANK_HEIGHT: f64 = 4.0;
/// How many of the legend's symbols a message lists.
const MAX_LISTED: usize = 100;

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a block's name, or { object = \"class\" }"
)]
pub(super) enum LegendEntry {
    Block(String),
    Object {
        object: String,
        #[serde(default)]
        properties: toml::Table,
    },
}

pub(super) enum Symbol {
    Block(BlockId),
    Object {
        class: String,
        properties: Properties,
    },
}

pub(super) type Legend = BTreeMap<char, Symbol>;

/// The symbols that every map has. Their blocks are plain colours until a block file restyles them.
pub(super) fn standard(map: &mut GameMap) -> Result<Legend> {
    let grey = Color::rgb(125, 130, 145);
    let brown = Color::rgb(135, 90, 60);
    let slope = |name: &str, left: f64, right: f64| {
        let shape = BlockShape::Slope { left, right };
        Block::new(name).shape(shape).tint(grey)
    };
    let mut plank = Block::new("platform")
        .shape(BlockShape::Full(Surface::OneWay))
        .tint(brown);
    plank.picture_area = Some(Rect::new(0.0, 0.0, TILE_SIZE, PLANK_HEIGHT));
    let blocks = [
        ('#', Block::solid("stone").tint(grey)),
        ('%', Block::solid("soil").tint(brown)),
        ('=', plank),
        ('/', slope("slope_right", 0.0, 1.0)),
        ('\\', slope("slope_left", 1.0, 0.0)),
    ];

    let mut legend = Legend::new();
    for blank in ['.', ' ', '\u{a0}'] {
        legend.insert(blank, Symbol::Block(BlockId::EMPTY));
    }
    for (character, block) in blocks {
        legend.insert(character, Symbol::Block(map.add_block(block)?));
    }
    let spawn = Symbol::Object {
        class: "spawn".to_owned(),
        properties: Properties::new(),
    };
    legend.insert(PLAYER_START, spawn);
    Ok(legend)
}

/// Adds the `entries` that are written in `header_text`.
pub(super) fn extend(
    legend: &mut Legend,
    entries: BTreeMap<Spanned<String>, LegendEntry>,
    header_text: &str,
    map: &GameMap,
) -> Result<()> {
    let mut faults = Vec::new();
    for (key, entry) in entries {
        if let Err(cause) = add_entry(legend, key.get_ref(), entry, map) {
            faults.push(fault_at(header_text, key.span(), cause));
        }
        if faults.len() == MAX_FAULTS {
            break;
        }
    }
    Error::all(faults)
}

fn add_entry(
    legend: &mut Legend,
    key: &str,
    entry: LegendEntry,
    map: &GameMap,
) -> Result<(), String> {
    let Ok(character) = key.parse() else {
        return Err(format!("`{key}` is not one character"));
    };
    let symbol = match entry {
        LegendEntry::Object { object, properties } => Symbol::Object {
            class: object,
            properties: to_properties(properties),
        },
        LegendEntry::Block(name) => Symbol::Block(find_block(&name, map)?),
    };
    legend.insert(character, symbol);
    Ok(())
}

fn find_block(name: &str, map: &GameMap) -> Result<BlockId, String> {
    map.find_block(name)
        .or_else(|| map.find_block(&name.to_lowercase()))
        .ok_or_else(|| format!("there is no block `{name}` in {}", BlockSet::FOLDER))
}

pub(super) fn unknown_symbol(character: char, column: usize, legend: &Legend) -> String {
    let known: Vec<String> = legend
        .keys()
        .filter(|known| !known.is_whitespace())
        .take(MAX_LISTED)
        .map(char::to_string)
        .collect();
    format!(
        "{character:?} in column {column} is not in the legend: use a space or one of {}",
        known.join(" ")
    )
}
