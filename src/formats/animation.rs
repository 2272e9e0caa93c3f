//! Animations from a TOML file that lists frames.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::aseprite;
use super::toml_file::{self, fault_at};
use crate::resource::decode_text;
use crate::{Animation, Asset, Clip, DVec2, Error, Handle, Loader, Rect, Result, Texture2D, vec2};

const DEFAULT_DURATION: f64 = 0.1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnimationFile {
    size: Option<Spanned<[f64; 2]>>,
    aseprite: Option<PathBuf>,
    sheet: Option<PathBuf>,
    /// The sheet's columns and rows.
    grid: Option<[u16; 2]>,
    #[serde(default)]
    clips: BTreeMap<Spanned<String>, ClipEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClipEntry {
    #[serde(default)]
    frames: Vec<u32>,
    #[serde(default)]
    files: Vec<PathBuf>,
    duration: Option<f64>,
    durations: Option<Vec<f64>>,
}

struct Sheet {
    texture: Handle<Texture2D>,
    size: DVec2,
    grid: [u32; 2],
}

impl Asset for Animation {
    const EXTENSIONS: &'static [&'static str] = &["toml", "aseprite", "ase"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bytes = loader.read(name)?;
        if aseprite::is_aseprite(&bytes) {
            aseprite::load(&bytes, None, loader)
        } else {
            parse(&decode_text(&bytes), loader)
        }
    }

    fn placeholder() -> Option<Self> {
        Some(Self::new(vec2(16.0, 16.0)))
    }
}

fn parse(text: &str, loader: &mut Loader<'_>) -> Result<Animation> {
    let file: AnimationFile = toml_file::parse(text)?;
    if let Some(size) =
        file.size.as_ref().filter(|size| !size.get_ref().iter().all(|side| *side > 0.0 && side.is_finite()))
    {
        return Err(fault_at(text, size.span(), "`size` is [width, height], both positive"));
    }
    let size = file.size.map(|size| DVec2::from(size.into_inner()));
    if let Some(name) = &file.aseprite {
        return aseprite::load(&loader.read(name)?, size, loader).map_err(|error| error.in_file(loader.path_of(name)));
    }
    let sheet = file.sheet.map(|name| loader.load::<Texture2D>(name)).transpose()?;
    let sheet = sheet.map(|texture| Sheet {
        texture,
        size: loader.get(texture).size(),
        grid: file.grid.unwrap_or([1, 1]).map(u32::from),
    });

    let (mut clips, mut faults) = (Vec::new(), Vec::new());
    for (name, entry) in &file.clips {
        match entry.build(sheet.as_ref(), loader) {
            Ok(clip) => clips.push((name.get_ref(), clip)),
            Err(error) if error.file().is_some() => faults.push(error),
            Err(error) => faults.push(fault_at(text, name.span(), format!("clip `{}`: {error}", name.get_ref()))),
        }
    }
    Error::all(faults)?;
    let first = clips.first().and_then(|(_, clip)| clip.frames().first().copied());
    let first = first.ok_or_else(|| Error::new("there are no clips: add [clips.stand], or name an `aseprite` file"))?;
    let size = size.or(first.source.map(|source| source.size)).unwrap_or_else(|| loader.get(first.texture).size());
    let mut animation = Animation::new(size);
    clips.into_iter().for_each(|(name, clip)| animation.add_clip(name, clip));
    Ok(animation)
}

impl ClipEntry {
    fn build(&self, sheet: Option<&Sheet>, loader: &mut Loader<'_>) -> Result<Clip> {
        let mut pictures = Vec::new();
        for &index in &self.frames {
            let Sheet { texture, size, grid } = *sheet.ok_or_else(|| Error::new("`frames` needs a `sheet`"))?;
            if index >= grid[0] * grid[1] {
                return Err(Error::new(format!("there is no frame {index} in a `grid` of {} by {}", grid[0], grid[1])));
            }
            pictures.push((texture, Some(sheet_cell(size, grid, index))));
        }
        for name in &self.files {
            pictures.push((loader.load(name)?, None));
        }
        let durations =
            self.durations.clone().unwrap_or_else(|| vec![self.duration.unwrap_or(DEFAULT_DURATION); pictures.len()]);
        if pictures.is_empty() {
            return Err(Error::new("it needs `frames` or `files`"));
        }
        if durations.len() != pictures.len() || !durations.iter().all(|time| *time > 0.0 && time.is_finite()) {
            return Err(Error::new(format!("each of its {} frames needs one positive duration", pictures.len())));
        }
        Ok(pictures
            .into_iter()
            .zip(durations)
            .fold(Clip::new(), |clip, ((texture, source), time)| clip.frame(texture, source, time)))
    }
}

/// The area of cell `index`, in reading order, in a sheet of `columns` by `rows`.
pub(super) fn sheet_cell(sheet: DVec2, [columns, rows]: [u32; 2], index: u32) -> Rect {
    let size = vec2(sheet.x / f64::from(columns), sheet.y / f64::from(rows)).map(|side| side.floor().max(1.0));
    Rect { position: vec2(f64::from(index % columns), f64::from(index / columns)).component_mul(&size), size }
}
