//! Maps drawn with characters.

mod legend;

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use self::legend::{Legend, LegendEntry, PLAYER_START, Symbol};
use super::toml_file::{self, to_properties};
use super::{BlockSet, MAX_FAULTS};
use crate::base::{Error, Result, vec2};
use crate::map::{BlockId, CellRange, GameMap, Layer, MapObject};
use crate::resource::Loader;

const TILE_SIZE: f64 = 16.0;
const MAX_SIDE: usize = 1 << 24;
const MAX_OBJECTS: usize = 100_000;
const HEADER_END: &str = "---";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Header {
    legend: BTreeMap<Spanned<String>, LegendEntry>,
    properties: toml::Table,
}

pub(super) fn parse(text: &str, loader: &mut Loader<'_>) -> Result<GameMap> {
    let (header_text, drawing) = split_header(text);
    let header: Header = toml_file::parse(header_text)?;
    let bounds = drawing.bounds()?;

    let mut map = GameMap::new(vec2(TILE_SIZE, TILE_SIZE));
    let mut legend = legend::standard(&mut map)?;
    let blocks = loader.load::<BlockSet>(BlockSet::FOLDER)?;
    loader.get(blocks).add_to(&mut map)?;
    legend::extend(&mut legend, header.legend, header_text, &map)?;

    let layer = LayerBuilder::new(&map, &legend).build(&drawing, bounds)?;
    map.add_layer(layer);
    map.melt_tiles();
    map.set_bounds(Some(bounds));
    map.info_mut().properties = to_properties(header.properties);
    Ok(map)
}

/// The text of the header, which is empty if there is none, and what is drawn below it.
fn split_header(text: &str) -> (&str, Drawing<'_>) {
    let mut header_length = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        if line.trim() == HEADER_END {
            let drawing = Drawing {
                text: &text[header_length + line.len()..],
                lines_above: index + 1,
            };
            return (&text[..header_length], drawing);
        }
        header_length += line.len();
    }
    let drawing = Drawing {
        text,
        lines_above: 0,
    };
    ("", drawing)
}

/// The rows of symbols.
struct Drawing<'a> {
    text: &'a str,
    /// How many lines of the file come before the first row.
    lines_above: usize,
}

impl Drawing<'_> {
    fn rows(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(|row| row.trim_end_matches('\t'))
    }

    /// The cells that it covers, without the blank rows at its end.
    fn bounds(&self) -> Result<CellRange> {
        let mut height = 0;
        for (y, row) in self.rows().enumerate() {
            if !row.trim().is_empty() {
                height = y + 1;
            }
        }
        if height == 0 {
            return Err(Error::new(
                "the map has no rows: draw one with # for stone and @ for the player",
            ));
        }
        let widths = self.rows().take(height).map(|row| row.chars().count());
        let width = widths.max().unwrap_or(0);
        if width.max(height) > MAX_SIDE {
            return Err(Error::new(format!(
                "the map is {width}x{height} tiles: the limit is {MAX_SIDE} a side"
            )));
        }
        Ok(CellRange::new(0, 0, width as i32, height as i32))
    }
}

/// Turns rows of symbols into the blocks and objects of a layer.
struct LayerBuilder<'a> {
    map: &'a GameMap,
    legend: &'a Legend,
    layer: Layer,
    /// The line of the latest `@`.
    start_line: Option<usize>,
    /// The first fault of each row that has any.
    faults: Vec<Error>,
}

impl<'a> LayerBuilder<'a> {
    fn new(map: &'a GameMap, legend: &'a Legend) -> Self {
        Self {
            map,
            legend,
            layer: Layer::new("blocks"),
            start_line: None,
            faults: Vec::new(),
        }
    }

    fn build(mut self, drawing: &Drawing<'_>, bounds: CellRange) -> Result<Layer> {
        for (y, row) in (0..bounds.max.y).zip(drawing.rows()) {
            let line = drawing.lines_above + y as usize + 1;
            self.add_row(row, y, line)?;
            if self.faults.len() == MAX_FAULTS {
                break;
            }
        }
        Error::all(self.faults)?;
        Ok(self.layer)
    }

    /// It fails only at a limit. Other faults are noted, so that all can be reported together.
    fn add_row(&mut self, row: &str, y: i32, line: usize) -> Result<()> {
        let mut blocks = Vec::new();
        let mut first_fault = None;
        for (x, character) in row.chars().enumerate() {
            let mut block = BlockId::EMPTY;
            match self.legend.get(&character) {
                Some(Symbol::Block(id)) => block = *id,
                Some(Symbol::Object { class, properties }) => {
                    let mut object = MapObject::new(class, self.map.cell_rect(vec2(x as i32, y)));
                    object.properties = properties.clone();
                    self.add_object(object, line)?;
                    if character == PLAYER_START {
                        if first_fault.is_none() {
                            first_fault = self.start_line.map(second_start);
                        }
                        self.start_line.get_or_insert(line);
                    }
                }
                None if first_fault.is_none() => {
                    first_fault = Some(legend::unknown_symbol(character, x + 1, self.legend));
                }
                None => {}
            }
            blocks.push(block);
        }
        if let Some(cause) = first_fault {
            self.faults.push(Error::new(cause).at_line(line));
        }
        let cells = CellRange::new(0, y, blocks.len() as i32, 1);
        self.layer.fill(cells, |cell| blocks[cell.x as usize]);
        Ok(())
    }

    fn add_object(&mut self, object: MapObject, line: usize) -> Result<()> {
        if self.layer.objects().len() == MAX_OBJECTS {
            let cause = format!("the map has more than the limit of {MAX_OBJECTS} objects");
            return Err(Error::new(cause).at_line(line));
        }
        self.layer.objects_mut().push(object);
        Ok(())
    }
}

fn second_start(earlier_line: usize) -> String {
    format!("a second `@`: the player already starts on line {earlier_line}")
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
    fn each_further_start_names_the_first() {
        let error = load("@\n@\n@").unwrap_err().to_string();
        assert_eq!(
            error.matches("already starts on line 1").count(),
            2,
            "{error}"
        );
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
