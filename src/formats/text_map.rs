//! Maps drawn with characters.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::MAX_FAULTS;
use super::toml_file::{self, fault_at, to_properties};
use crate::base::{Color, Error, Result, vec2};
use crate::formats::BlockSet;
use crate::map::{Block, BlockId, BlockShape, CellRange, GameMap, Layer, MapObject, Properties};
use crate::physics::Surface;
use crate::resource::Loader;

const TILE_SIZE: f64 = 16.0;
const MAX_SIDE: usize = 1 << 24;
const MAX_OBJECTS: usize = 100_000;
/// How many of the legend's symbols a message lists.
const MAX_LISTED: usize = 100;
const HEADER_END: &str = "---";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Header {
    legend: BTreeMap<Spanned<String>, LegendEntry>,
    properties: toml::Table,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a block's name, or { object = \"class\" }"
)]
enum LegendEntry {
    Block(String),
    Object {
        object: String,
        #[serde(default)]
        properties: toml::Table,
    },
}

enum Symbol {
    Block(BlockId),
    Object(String, Properties),
}

pub(super) fn parse(text: &str, loader: &mut Loader<'_>) -> Result<GameMap> {
    let header_lines = text
        .split_inclusive('\n')
        .position(|line| line.trim() == HEADER_END);
    let header_text = &text[..text
        .split_inclusive('\n')
        .take(header_lines.unwrap_or(0))
        .map(str::len)
        .sum()];
    let header: Header = toml_file::parse(header_text)?;
    let first_row = header_lines.map_or(0, |count| count + 1);
    let rows = || {
        text.lines()
            .skip(first_row)
            .map(|row| row.trim_end_matches('\t'))
    };
    let height = rows()
        .enumerate()
        .filter(|(_, row)| !row.trim().is_empty())
        .last()
        .map_or(0, |(y, _)| y + 1);
    let width = rows()
        .take(height)
        .map(|row| row.chars().count())
        .max()
        .unwrap_or(0);
    if height == 0 {
        return Err(Error::new(
            "the map has no rows: draw one with # for stone and @ for the player",
        ));
    }
    if width.max(height) > MAX_SIDE {
        return Err(Error::new(format!(
            "the map is {width}x{height} tiles: the limit is {MAX_SIDE} a side"
        )));
    }

    let mut map = GameMap::new(vec2(TILE_SIZE, TILE_SIZE));
    let mut legend = standard_legend(&mut map)?;
    let blocks = loader.load::<BlockSet>(BlockSet::FOLDER)?;
    loader.get(blocks).add_to(&mut map)?;
    let mut faults = Vec::new();
    for (key, entry) in header.legend {
        match read_entry(key.get_ref(), entry, &map) {
            Ok((character, symbol)) => _ = legend.insert(character, symbol),
            Err(cause) if faults.len() < MAX_FAULTS => {
                faults.push(fault_at(text, key.span(), cause))
            }
            Err(_) => break,
        }
    }
    Error::all(faults)?;

    let (mut layer, mut faults, mut start_line) = (Layer::new("blocks"), Vec::new(), None);
    for (y, row) in rows().take(height).enumerate() {
        let (line, mut blocks, mut fault) = (first_row + y + 1, Vec::new(), None);
        for (x, character) in row.chars().enumerate() {
            blocks.push(BlockId::EMPTY);
            match legend.get(&character) {
                Some(Symbol::Block(block)) => blocks[x] = *block,
                Some(Symbol::Object(..)) if layer.objects().len() == MAX_OBJECTS => {
                    return Err(Error::new(format!(
                        "the map has more than the limit of {MAX_OBJECTS} objects"
                    ))
                    .at_line(line));
                }
                Some(Symbol::Object(class, properties)) => {
                    if let Some(first) = (character == '@')
                        .then(|| start_line.replace(line))
                        .flatten()
                    {
                        fault.get_or_insert_with(|| {
                            format!("a second `@`: the player already starts on line {first}")
                        });
                    }
                    let object = MapObject::new(class, map.cell_rect(vec2(x as i32, y as i32)));
                    layer.objects_mut().push(MapObject {
                        properties: properties.clone(),
                        ..object
                    });
                }
                None => _ = fault.get_or_insert_with(|| unknown_symbol(character, x + 1, &legend)),
            }
        }
        faults.extend(fault.map(|cause| Error::new(cause).at_line(line)));
        if faults.len() == MAX_FAULTS {
            break;
        }
        layer.fill(
            CellRange::new(0, y as i32, blocks.len() as i32, 1),
            |cell| blocks[cell.x as usize],
        );
    }
    Error::all(faults)?;
    map.add_layer(layer);
    map.set_bounds(Some(CellRange::new(0, 0, width as i32, height as i32)));
    map.info_mut().properties = to_properties(header.properties);
    Ok(map)
}

/// The symbols that every map has. Their blocks are plain colours until a block file restyles them.
fn standard_legend(map: &mut GameMap) -> Result<BTreeMap<char, Symbol>> {
    let (grey, brown) = (Color::rgb(125, 130, 145), Color::rgb(135, 90, 60));
    let mut plank = Block::new("platform")
        .shape(BlockShape::Full(Surface::OneWay))
        .tint(brown);
    plank.picture_area = Some(crate::base::Rect::new(0.0, 0.0, TILE_SIZE, 4.0));
    let blocks = [
        ('#', Block::solid("stone").tint(grey)),
        ('%', Block::solid("soil").tint(brown)),
        ('=', plank),
        (
            '/',
            Block::new("slope_right")
                .shape(BlockShape::Slope {
                    left: 0.0,
                    right: 1.0,
                })
                .tint(grey),
        ),
        (
            '\\',
            Block::new("slope_left")
                .shape(BlockShape::Slope {
                    left: 1.0,
                    right: 0.0,
                })
                .tint(grey),
        ),
    ];
    let mut legend =
        BTreeMap::from(['.', ' ', '\u{a0}'].map(|blank| (blank, Symbol::Block(BlockId::EMPTY))));
    legend.insert('@', Symbol::Object("spawn".to_owned(), Properties::new()));
    for (character, block) in blocks {
        legend.insert(character, Symbol::Block(map.add_block(block)?));
    }
    Ok(legend)
}

fn read_entry(key: &str, entry: LegendEntry, map: &GameMap) -> Result<(char, Symbol), String> {
    let character = key
        .parse()
        .map_err(|_| format!("`{key}` is not one character"))?;
    match entry {
        LegendEntry::Object { object, properties } => {
            Ok((character, Symbol::Object(object, to_properties(properties))))
        }
        LegendEntry::Block(name) => {
            let block = map
                .find_block(&name)
                .or_else(|| map.find_block(&name.to_lowercase()));
            let block = block
                .ok_or_else(|| format!("there is no block `{name}` in {}", BlockSet::FOLDER))?;
            Ok((character, Symbol::Block(block)))
        }
    }
}

fn unknown_symbol(character: char, column: usize, legend: &BTreeMap<char, Symbol>) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rect;
    use crate::resource::{Content, ResourceManager};

    fn load(text: &str) -> Result<GameMap> {
        let mut resources = ResourceManager::new(Content::built_in().file("a.map", text));
        resources
            .load::<GameMap>("a.map")
            .map(|handle| resources[handle].clone())
    }

    #[test]
    fn pads_short_rows_and_ignores_blank_lines_at_the_end() {
        let map = load("\n.@\r\n#%=/\\\n  \n\n").unwrap();
        assert_eq!(map.bounds(), Some(CellRange::new(0, 0, 5, 3)));
        let names: Vec<&str> = (0..5)
            .map(|x| map.block(map.layer(0).get(vec2(x, 2)).block).name.as_str())
            .collect();
        assert_eq!(
            names,
            ["stone", "soil", "platform", "slope_right", "slope_left"]
        );
        assert_eq!(
            map.find_objects("spawn").next().unwrap().1,
            Rect::new(16.0, 16.0, 16.0, 16.0)
        );
    }

    #[test]
    fn a_header_adds_to_the_legend() {
        let map =
            load("version = 1\n[legend]\no = 'soil'\ns = { object = 'slime', properties = { big = true } }\n---\nso")
                .unwrap();
        assert_eq!(
            map.layer(0).get(vec2(1, 0)).block,
            map.find_block("soil").unwrap()
        );
        assert!(map.find_objects("slime").next().unwrap().0.properties["big"].is_true());
    }

    #[test]
    fn every_fault_is_reported_with_its_line() {
        let error = load("[legend]\n---\n@.\n#x\n.@").unwrap_err().to_string();
        assert!(
            error.contains("a.map:4: 'x' in column 2") && error.contains("a.map:5: a second `@`"),
            "{error}"
        );
        assert_eq!(
            load("[legend]\nx = 'cheese'\n---\nx").unwrap_err().line(),
            Some(2)
        );
        assert!(load(" \n\n").unwrap_err().cause().contains("no rows"));
    }
}
