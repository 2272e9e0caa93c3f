//! Kinds of tile, from TOML files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::MAX_FAULTS;
use super::sheet::SheetGrid;
use super::toml_file::{self, fault_at, to_properties};
use crate::base::{Clip, Color, Error, Rect, Result, Texture2D, vec2};
use crate::map::{Block, BlockShape, GameMap, Trim};
use crate::physics::{Collider, Surface};
use crate::resource::{Asset, Loader};

/// As many as a map can hold.
const MAX_BLOCKS: usize = u16::MAX as usize;

/// Blocks from one TOML file, or from every TOML file in a folder. Of two with the same name, the
/// one in the alphabetically later file wins.
#[derive(Clone, Debug, Default)]
pub struct BlockSet {
    blocks: BTreeMap<String, Block>,
}

impl BlockSet {
    /// The folder whose blocks text maps are made of.
    pub const FOLDER: &'static str = "assets/blocks";

    /// The blocks, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = &Block> {
        self.blocks.values()
    }

    /// Adds them all to `map`. This also gives a map from a save its look back.
    ///
    /// # Errors
    /// As [`GameMap::add_block`].
    pub fn add_to(&self, map: &mut GameMap) -> Result<()> {
        self.iter()
            .try_for_each(|block| map.add_block(block.clone()).map(drop))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockEntry {
    texture: Option<PathBuf>,
    frames: Option<u16>,
    frame_time: Option<f64>,
    #[serde(default)]
    tint: Color,
    area: Option<[f64; 4]>,
    #[serde(default)]
    shape: ShapeEntry,
    trim: Option<TrimEntry>,
    light: Option<Color>,
    #[serde(default)]
    properties: toml::Table,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ShapeEntry {
    #[serde(alias = "None", alias = "NONE")]
    None,
    #[default]
    #[serde(alias = "Solid", alias = "SOLID")]
    Solid,
    #[serde(alias = "one-way", alias = "One_way", alias = "ONE_WAY")]
    OneWay,
    #[serde(alias = "Ladder", alias = "LADDER")]
    Ladder,
    Slope([f64; 2]),
    Rect([f64; 4]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TrimEntry {
    fringe: Option<PathBuf>,
    blend: Option<String>,
    #[serde(default)]
    rough: bool,
}

impl Asset for BlockSet {
    const EXTENSIONS: &'static [&'static str] = &["toml"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let files = if name.extension().is_some() {
            vec![name.to_owned()]
        } else {
            loader.list(name, Self::EXTENSIONS)
        };
        let mut set = Self::default();
        let faults = files.iter().filter_map(|file| {
            set.add_file(file, loader)
                .err()
                .map(|error| error.in_file(loader.path_of(file)))
        });
        Error::all(faults.collect::<Vec<_>>())?;
        if set.blocks.len() > MAX_BLOCKS {
            return Err(Error::new(format!(
                "there are {} blocks, and the limit is {MAX_BLOCKS}",
                set.blocks.len()
            )));
        }
        Ok(set)
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

impl BlockSet {
    fn add_file(&mut self, file: &Path, loader: &mut Loader<'_>) -> Result<()> {
        let text = loader.read_text(file)?;
        let entries: BTreeMap<Spanned<String>, BlockEntry> = toml_file::parse(&text)?;
        let mut faults = Vec::new();
        let mut warnings = 0;
        for (name, entry) in entries {
            let fault = |cause: &str| {
                fault_at(
                    &text,
                    name.span(),
                    format!("block `{}`: {cause}", name.get_ref()),
                )
            };
            if warnings < MAX_FAULTS
                && let Some(cause) = entry.find_idle_field(loader)
            {
                let path = loader.path_of(file);
                loader.warn(fault(&cause).in_file(path));
                warnings += 1;
            }
            match entry
                .check()
                .map_err(fault)
                .and_then(|()| entry.build(name.get_ref(), loader))
            {
                Ok(block) => {
                    self.blocks.insert(block.name.clone(), block);
                }
                Err(error) => faults.push(error),
            }
            if faults.len() == MAX_FAULTS {
                break;
            }
        }
        Error::all(faults)
    }
}

impl BlockEntry {
    fn check(&self) -> Result<(), &'static str> {
        let is_bad_box = |[x, y, width, height]: [f64; 4]| {
            !(width > 0.0 && height > 0.0 && x.abs() + y.abs() + width + height < 16_384.0)
        };
        match self.shape {
            ShapeEntry::Slope(heights)
                if heights.iter().any(|height| !(0.0..=1.0).contains(height)) =>
            {
                Err("a slope's heights go from 0 to 1")
            }
            ShapeEntry::Rect(rect) if is_bad_box(rect) => {
                Err("`rect` is [x, y, width, height], with a positive size")
            }
            _ if self.area.is_some_and(is_bad_box) => {
                Err("`area` is [x, y, width, height], with a positive size")
            }
            _ if self.frames == Some(0) => Err("`frames` must be at least 1"),
            _ if self
                .frame_time
                .is_some_and(|time| !(time > 0.0 && time.is_finite())) =>
            {
                Err("`frame_time` must be positive")
            }
            _ => Ok(()),
        }
    }

    /// What is written that cannot have the effect that was meant.
    fn find_idle_field(&self, loader: &mut Loader<'_>) -> Option<String> {
        match (&self.texture, self.frames) {
            (_, None) if self.frame_time.is_some() => {
                Some("`frame_time` does nothing without `frames`".to_owned())
            }
            (None, Some(_)) => Some("`frames` does nothing without a `texture`".to_owned()),
            (Some(file), Some(frames @ 1..)) => {
                let texture = loader.load::<Texture2D>(file).ok()?;
                let size = loader.get(texture).size();
                let path = loader.path_of(file).display().to_string();
                let drawn = self.area.map(|[_, _, width, height]| vec2(width, height));
                SheetGrid::new(frames.into(), 1).misfit(&path, size, drawn)
            }
            _ => None,
        }
    }

    fn build(self, name: &str, loader: &mut Loader<'_>) -> Result<Block> {
        let rect = |[x, y, width, height]: [f64; 4]| Rect::new(x, y, width, height);
        let mut block = Block::new(name)
            .tint(self.tint)
            .light(self.light.unwrap_or(Color::BLACK))
            .shape(match self.shape {
                ShapeEntry::None => BlockShape::None,
                ShapeEntry::Solid => BlockShape::Full(Surface::Solid),
                ShapeEntry::OneWay => BlockShape::Full(Surface::OneWay),
                ShapeEntry::Ladder => BlockShape::Full(Surface::Ladder),
                ShapeEntry::Slope([left, right]) => BlockShape::Slope { left, right },
                ShapeEntry::Rect(area) => {
                    BlockShape::Pieces(vec![Collider::from_rect(rect(area), Surface::Solid)])
                }
            });
        if let Some(file) = &self.texture {
            let texture = loader.load::<Texture2D>(file)?;
            block.clip = match self.frames.map(u32::from) {
                None => texture.into(),
                Some(count) => (0..count).fold(Clip::new(), |clip, index| {
                    let source = SheetGrid::new(count, 1).cell(loader.get(texture).size(), index);
                    clip.frame(texture, Some(source), self.frame_time.unwrap_or(0.1))
                }),
            };
        }
        if let Some(TrimEntry {
            fringe,
            blend,
            rough,
        }) = self.trim
        {
            block.trim = Some(Trim {
                fringe: fringe.map(|file| loader.load(file)).transpose()?,
                blend,
                rough,
            });
        }
        (block.picture_area, block.properties) =
            (self.area.map(rect), to_properties(self.properties));
        Ok(block)
    }
}
