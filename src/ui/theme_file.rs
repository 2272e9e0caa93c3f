//! A theme from a TOML file. What that leaves out keeps its default.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::Error as _;

use super::theme::{Skin, Theme};
use crate::base::{Color, Error, Handle, Rect, Result, vec2};
use crate::render::NineSlice;
use crate::resource::{Asset, Loader};

const MAX_LENGTH: f64 = 16_384.0;
const LEAST_SIZE: f64 = 0.1;

/// A number from 0 up.
#[derive(Clone, Copy)]
struct Length(f64);

/// A number that is clearly more than 0.
#[derive(Clone, Copy)]
struct Size(f64);

fn number_from<'de, D: serde::Deserializer<'de>>(least: f64, file: D) -> Result<f64, D::Error> {
    let number = f64::deserialize(file)?;
    if !(least..=MAX_LENGTH).contains(&number) {
        return Err(D::Error::custom(format!(
            "this must be from {least} to {MAX_LENGTH}"
        )));
    }
    Ok(number)
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: serde::Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        number_from(0.0, file).map(Self)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: serde::Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        number_from(LEAST_SIZE, file).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThemeFile {
    font: Option<PathBuf>,
    font_size: Option<Size>,
    heading_size: Option<Size>,
    text: Option<Color>,
    dim: Option<Color>,
    accent: Option<Color>,
    shadow: Option<Color>,
    veil: Option<Color>,
    scale: Option<Size>,
    #[serde(default)]
    whole_pixels: bool,
    least_size: Option<[Size; 2]>,
    padding: Option<Length>,
    inset: Option<[Length; 2]>,
    gap: Option<Length>,
    slot_size: Option<Size>,
    panel: Option<SkinEntry>,
    plate: Option<SkinEntry>,
    button: Option<SkinEntry>,
    focus: Option<SkinEntry>,
    track: Option<SkinEntry>,
    slot: Option<SkinEntry>,
    selected_slot: Option<SkinEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkinEntry {
    picture: Option<PathBuf>,
    source: Option<[Length; 4]>,
    border: Option<Border>,
    scale: Option<Size>,
    /// With a picture, its tint.
    fill: Option<Color>,
    outline: Option<Color>,
    outline_width: Option<Length>,
    radius: Option<Length>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a border is a number from 0 up, or [left, top, right, bottom]"
)]
enum Border {
    Even(Length),
    Sides([Length; 4]),
}

impl Asset for Theme {
    const EXTENSIONS: &'static [&'static str] = &["toml"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let file: ThemeFile = loader.read_toml(name)?;
        let usual = Self::default();
        let font = file
            .font
            .map(|font| load_named(&font, loader))
            .transpose()?;
        let size = |size: Option<Size>, usual: f64| size.map_or(usual, |Size(size)| size);
        let length =
            |length: Option<Length>, usual: f64| length.map_or(usual, |Length(length)| length);
        let mut skin = |entry: Option<SkinEntry>, usual: Skin| match entry {
            Some(entry) => entry.build(usual, loader),
            None => Ok(usual),
        };
        let font_size = size(file.font_size, usual.font_size);
        Ok(Self {
            font,
            font_size,
            heading_size: size(
                file.heading_size,
                usual.heading_size * font_size / usual.font_size,
            ),
            text: file.text.unwrap_or(usual.text),
            dim: file.dim.unwrap_or(usual.dim),
            accent: file.accent.unwrap_or(usual.accent),
            shadow: file.shadow.unwrap_or(usual.shadow),
            veil: file.veil.unwrap_or(usual.veil),
            scale: size(file.scale, usual.scale),
            whole_pixels: file.whole_pixels,
            least_size: file
                .least_size
                .map_or(usual.least_size, |[x, y]| vec2(x.0, y.0)),
            padding: length(file.padding, usual.padding),
            inset: file.inset.map_or(usual.inset, |[x, y]| vec2(x.0, y.0)),
            gap: length(file.gap, usual.gap),
            slot_size: size(file.slot_size, usual.slot_size),
            panel: skin(file.panel, usual.panel)?,
            plate: skin(file.plate, usual.plate)?,
            button: skin(file.button, usual.button)?,
            focus: skin(file.focus, usual.focus)?,
            track: skin(file.track, usual.track)?,
            slot: skin(file.slot, usual.slot)?,
            selected_slot: skin(file.selected_slot, usual.selected_slot)?,
        })
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

fn load_named<T: Asset>(name: &Path, loader: &mut Loader<'_>) -> Result<Handle<T>> {
    if name.as_os_str().is_empty() {
        return Err(Error::new(
            "the name of a font or picture is empty: leave its key out",
        ));
    }
    loader.load(name)
}

impl SkinEntry {
    fn build(self, mut skin: Skin, loader: &mut Loader<'_>) -> Result<Skin> {
        if let Some(picture) = &self.picture {
            let mut slice = NineSlice::new(load_named(picture, loader)?, 0.0);
            slice = match self.border {
                Some(Border::Even(Length(all))) => slice.borders([all; 4]),
                Some(Border::Sides(sides)) => slice.borders(sides.map(|Length(side)| side)),
                None => slice,
            };
            slice = slice.scale(self.scale.map_or(1.0, |Size(scale)| scale));
            slice.source = self
                .source
                .map(|[x, y, width, height]| Rect::new(x.0, y.0, width.0, height.0));
            return Ok(Skin::Picture(slice.tint(self.fill.unwrap_or(Color::WHITE))));
        }
        if let Skin::Plain {
            fill,
            outline,
            outline_width,
            radius,
        } = &mut skin
        {
            *fill = self.fill.unwrap_or(*fill);
            *outline = self.outline.unwrap_or(*outline);
            // An outline that is given a colour must show.
            let usual_width = if self.outline.is_some() {
                outline_width.max(1.0)
            } else {
                *outline_width
            };
            *outline_width = self
                .outline_width
                .map_or(usual_width, |Length(width)| width);
            *radius = self.radius.map_or(*radius, |Length(radius)| radius);
        }
        Ok(skin)
    }
}
