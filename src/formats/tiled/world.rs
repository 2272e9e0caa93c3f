//! A `.world` file: where each of several maps lies.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use regex_lite::RegexBuilder;
use serde::Deserialize;

use super::{beside, load_map};
use crate::base::{Error, Rect, Result, vec2};
use crate::formats::json::parse_json;
use crate::formats::world::Level;
use crate::map::GameMap;
use crate::resource::Loader;

/// Each is tried on every file in the folder.
const MAX_PATTERNS: usize = 64;
/// The most memory that a compiled pattern may take.
const MAX_PATTERN_BYTES: usize = 1 << 16;

#[derive(Deserialize)]
struct WorldFile {
    #[serde(default)]
    maps: Vec<ListedMap>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListedMap {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
}

/// Its two captures, times the multipliers, place each file whose name it matches.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
    map_width: Option<f64>,
    map_height: Option<f64>,
}

/// The maps of the world in the file called `name`.
pub(in crate::formats) fn list_levels(
    name: &Path,
    text: &str,
    loader: &mut Loader<'_>,
) -> Result<Vec<Level>> {
    let file: WorldFile = parse_json(text)?;
    if file.patterns.len() > MAX_PATTERNS {
        return Err(Error::new(format!(
            "the world has more than the limit of {MAX_PATTERNS} patterns"
        )));
    }
    let mut levels = Vec::new();
    for listed in file.maps {
        let map = beside(name, &listed.file_name);
        let mut area = Rect::new(listed.x, listed.y, listed.width, listed.height);
        // Before Tiled 1.3 a world gave no sizes.
        if area.size.min() <= 0.0 {
            area.size = load_level(&map, loader)?.world_rect().size;
        }
        levels.push(level(map, area));
    }
    for pattern in file.patterns {
        levels.extend(pattern.find_levels(&loader.list_once(&beside(name, "")))?);
    }
    Ok(levels)
}

/// One map of a world. It cannot be another world.
pub(in crate::formats) fn load_level(name: &Path, loader: &mut Loader<'_>) -> Result<GameMap> {
    let text = loader.read_text(name)?;
    load_map(name, &text, loader).map_err(|error| error.in_file(loader.path_of(name)))
}

impl Pattern {
    fn find_levels(&self, files: &[PathBuf]) -> Result<Vec<Level>> {
        let bad = |cause: String| Error::new(format!("the pattern `{:.80}` {cause}", self.regexp));
        let regex = RegexBuilder::new(&self.regexp)
            .size_limit(MAX_PATTERN_BYTES)
            .build();
        let regex = regex.map_err(|error| bad(format!("cannot be read: {error}")))?;
        if regex.captures_len() != 3 {
            return Err(bad("must capture two numbers, x and y".to_owned()));
        }
        let step = vec2(self.multiplier_x, self.multiplier_y).map(|step| step.unwrap_or(1.0));
        let size = vec2(self.map_width, self.map_height)
            .zip_map(&step, |side, step| side.unwrap_or(step.abs()));
        let mut levels = Vec::new();
        for file in files {
            let file_name = file.file_name().unwrap_or_default().to_string_lossy();
            let Some(captures) = regex.captures(&file_name) else {
                continue;
            };
            let number = |index: usize| captures.get(index)?.as_str().parse::<i32>().ok();
            let Some((x, y)) = number(1).zip(number(2)) else {
                return Err(bad(format!("finds no two whole numbers in `{file_name}`")));
            };
            let position =
                vec2(x, y).cast().component_mul(&step) + vec2(self.offset_x, self.offset_y);
            levels.push(level(file.clone(), Rect { position, size }));
        }
        Ok(levels)
    }
}

fn level(map: PathBuf, area: Rect) -> Level {
    let text_of = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    Level {
        name: text_of(map.file_stem()),
        id: text_of(map.file_name()),
        world: String::new(),
        area,
        depth: 0,
        map,
    }
}
