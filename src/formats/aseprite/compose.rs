//! Lays a frame's cels over one another.

use aseprite_loader::binary::chunks::layer::LayerType;

use super::blend::{blend, combine_opacities};
use super::cel::{Cel, Content, Stored, TileFormat};
use super::document::{Document, Frame};
use super::layer::Layer;
use super::palette::Palette;
use super::tileset::Tileset;
use super::{CLEAR, Pixel};
use crate::base::{Error, Image, Result};

/// The most pixels in the cels of all frames, and again in their groups.
const MAX_DRAWN_PIXELS: u64 = 4 * Image::MAX_PIXELS;

/// One thing to blend onto a canvas.
struct Part<'a> {
    layer: &'a Layer<'a>,
    /// The pixels of the frame that it covers.
    area: Area,
    opacity: u8,
    source: Source<'a>,
}

enum Source<'a> {
    Pixels {
        cel: &'a Cel<'a>,
        stored: Stored<'a>,
    },
    Tiles {
        cel: &'a Cel<'a>,
        stored: Stored<'a>,
        format: TileFormat,
        tileset: &'a Tileset,
    },
    Group(Vec<Part<'a>>),
}

pub(super) fn draw(document: &Document<'_>, frame: &Frame<'_>) -> Result<Image> {
    let fill = if document.layers.has_background() {
        frame.palette.background()
    } else {
        CLEAR
    };
    let mut canvas = Canvas::new(Area::of(document), fill);
    for part in plan(document, frame, &document.layers.outermost) {
        canvas.draw(&part, &frame.palette)?;
    }
    Image::from_bytes(
        document.header.width.into(),
        document.header.height.into(),
        canvas.pixels.into_flattened(),
    )
}

/// Refuses a file whose frames would take too much memory or time to draw.
pub(super) fn check_cost(document: &Document<'_>) -> Result<()> {
    let mut cel_pixels = 0;
    let mut group_pixels = 0;
    for frame in &document.frames {
        let mut parts = plan(document, frame, &document.layers.outermost);
        while let Some(part) = parts.pop() {
            match part.source {
                Source::Pixels { stored, .. } | Source::Tiles { stored, .. } => {
                    Image::check_size(stored.width.into(), stored.height.into())?;
                    cel_pixels += stored.count().max(part.area.count());
                }
                Source::Group(members) => {
                    group_pixels += part.area.count();
                    parts.extend(members);
                }
            }
        }
    }
    if cel_pixels.max(group_pixels) > MAX_DRAWN_PIXELS {
        return Err(Error::new(format!(
            "its layers hold more than the limit of {MAX_DRAWN_PIXELS} pixels"
        )));
    }
    Ok(())
}

/// What the layers numbered in `stack` show in `frame`, from the bottom up.
fn plan<'a>(document: &'a Document<'a>, frame: &'a Frame<'a>, stack: &[usize]) -> Vec<Part<'a>> {
    let mut ranked = Vec::new();
    for (height, index) in (0..).zip(stack) {
        let layer = &document.layers.all[*index];
        let cel = frame.cels.get(index);
        let part = if layer.kind == LayerType::Group {
            plan_group(document, frame, layer)
        } else {
            cel.and_then(|cel| plan_cel(document, cel, layer))
        };
        if let Some(part) = part {
            // Nothing goes behind the background. A cel that is moved onto another's height passes
            // it.
            let z_index = cel.map_or(0, |cel| cel.z_index);
            let rank = (!layer.is_background, height + z_index, z_index);
            ranked.push((rank, part));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, part)| part).collect()
}

fn plan_group<'a>(
    document: &'a Document<'a>,
    frame: &'a Frame<'a>,
    layer: &'a Layer<'a>,
) -> Option<Part<'a>> {
    let members = plan(document, frame, &layer.members);
    let area = members
        .iter()
        .map(|member| member.area)
        .reduce(Area::union)?;
    Some(Part {
        layer,
        area,
        opacity: layer.opacity,
        source: Source::Group(members),
    })
}

fn plan_cel<'a>(
    document: &'a Document<'a>,
    cel: &'a Cel<'a>,
    layer: &'a Layer<'a>,
) -> Option<Part<'a>> {
    let (whole, source) = match cel.content {
        Content::Pixels(stored) => {
            let whole = Area::of_cel(cel, stored.width.into(), stored.height.into());
            (whole, Source::Pixels { cel, stored })
        }
        Content::Tiles(stored, format) => {
            let tileset = document.tilesets.get(&layer.tileset?)?;
            let width = i64::from(stored.width) * tileset.tile_width as i64;
            let height = i64::from(stored.height) * tileset.tile_height as i64;
            let source = Source::Tiles {
                cel,
                stored,
                format,
                tileset,
            };
            (Area::of_cel(cel, width, height), source)
        }
        Content::Link(_) | Content::Unknown => return None,
    };
    let area = whole.intersection(Area::of(document))?;
    Some(Part {
        layer,
        area,
        opacity: combine_opacities(cel.opacity, layer.opacity),
        source,
    })
}

struct Canvas {
    area: Area,
    pixels: Vec<Pixel>,
}

impl Canvas {
    fn new(area: Area, fill: Pixel) -> Self {
        Self {
            area,
            pixels: vec![fill; area.count() as usize],
        }
    }

    fn draw(&mut self, part: &Part<'_>, palette: &Palette) -> Result<()> {
        match &part.source {
            Source::Pixels { cel, stored } => {
                let pixels = stored.unpack(palette.bytes_per_pixel())?;
                let width = usize::from(stored.width);
                self.paint(part, cel.x, cel.y, |x, y| {
                    palette.pixel(&pixels, y * width + x)
                });
            }
            Source::Tiles {
                cel,
                stored,
                format,
                tileset,
            } => {
                let entry_size = format.bytes_per_tile()?;
                let entries = stored.unpack(entry_size)?;
                self.paint(part, cel.x, cel.y, |x, y| {
                    let column = x / tileset.tile_width;
                    let row = y / tileset.tile_height;
                    let cell = row * usize::from(stored.width) + column;
                    let entry = read_entry(&entries, cell, entry_size);
                    let x_in_tile = x % tileset.tile_width;
                    let y_in_tile = y % tileset.tile_height;
                    tileset.pixel(entry, format, x_in_tile, y_in_tile, palette)
                });
            }
            Source::Group(members) => {
                let mut group = Canvas::new(part.area, CLEAR);
                for member in members {
                    group.draw(member, palette)?;
                }
                let width = part.area.width() as usize;
                self.paint(part, part.area.left, part.area.top, |x, y| {
                    group.pixels[y * width + x]
                });
            }
        }
        Ok(())
    }

    /// Blends a picture, whose top-left corner is at `left`, `top` of the frame, onto the part's
    /// area.
    fn paint(
        &mut self,
        part: &Part<'_>,
        left: i64,
        top: i64,
        picture: impl Fn(usize, usize) -> Pixel,
    ) {
        for y in part.area.top..part.area.bottom {
            let row_start = (y - self.area.top) * self.area.width();
            for x in part.area.left..part.area.right {
                let source = picture((x - left) as usize, (y - top) as usize);
                if source != CLEAR {
                    let backdrop = &mut self.pixels[(row_start + x - self.area.left) as usize];
                    *backdrop = blend(part.layer.mode, *backdrop, source, part.opacity);
                }
            }
        }
    }
}

/// Entry number `index` of a tilemap whose entries are `size` bytes each.
fn read_entry(entries: &[u8], index: usize, size: usize) -> u32 {
    let mut bytes = [0; 4];
    bytes[..size].copy_from_slice(&entries[index * size..][..size]);
    u32::from_le_bytes(bytes)
}

/// Whole pixels, without the right and bottom edges.
#[derive(Clone, Copy)]
struct Area {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

impl Area {
    fn of(document: &Document<'_>) -> Self {
        Self {
            left: 0,
            top: 0,
            right: document.header.width.into(),
            bottom: document.header.height.into(),
        }
    }

    fn of_cel(cel: &Cel<'_>, width: i64, height: i64) -> Self {
        Self {
            left: cel.x,
            top: cel.y,
            right: cel.x + width,
            bottom: cel.y + height,
        }
    }

    fn width(self) -> i64 {
        self.right - self.left
    }

    fn count(self) -> u64 {
        (self.width() * (self.bottom - self.top)) as u64
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }
}
