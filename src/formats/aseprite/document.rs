//! A whole file, read and checked against the limits, with its cels still compressed.

use std::collections::BTreeMap;
use std::mem;

use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::header::{Header, parse_header};

use super::cel::{Cel, Content};
use super::chunks::{self, FrameChunks, Reader};
use super::layer::Layers;
use super::palette::Palette;
use super::tileset::Tileset;
use super::{compose, damaged, unreadable};
use crate::base::{Error, Image, Result};

const MAX_CELS: usize = 1_000_000;
/// The most frames, tags or tilesets.
const MAX_COUNT: usize = 65_535;

pub(in crate::formats) struct Document<'a> {
    pub(super) header: Header,
    pub(super) layers: Layers<'a>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) tags: Vec<Tag<'a>>,
    /// Those that are drawn from, by id.
    pub(super) tilesets: BTreeMap<u32, Tileset>,
}

pub(super) struct Frame<'a> {
    pub seconds: f64,
    pub palette: Palette,
    /// By layer. In a [`Document`] each of them shows, and none is a link.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (rest, header) = parse_header(bytes).map_err(|_| damaged())?;
        Image::check_size(header.width.into(), header.height.into())?;
        let chunks = Chunks::read(Reader::new(rest), &header)?;
        let layers = Layers::new(&chunks.layers, header.flags)?;
        let mut document = Self {
            header,
            layers,
            frames: chunks.frames,
            tags: chunks.tags,
            tilesets: BTreeMap::new(),
        };
        document.check_frames()?;
        document.drop_hidden_cels()?;
        document.follow_links()?;
        document.unpack_tilesets(&chunks.tilesets)?;
        compose::check_cost(&document)?;
        Ok(document)
    }

    /// Frame number `index`, counted from 0, as Aseprite shows it. Every file has a frame 0.
    pub fn image(&self, index: usize) -> Result<Image> {
        compose::draw(self, &self.frames[index])
    }

    /// What is amiss with a file that can be shown all the same.
    pub fn warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::new();
        if self.frames.len() < usize::from(self.header.frames) {
            let cause = format!(
                "the file is cut off after {} of its {} frames",
                self.frames.len(),
                self.header.frames
            );
            warnings.push(Error::new(cause));
        }
        let unknown = self
            .layers
            .all
            .iter()
            .find(|layer| layer.is_shown && matches!(layer.kind, LayerType::Unknown(_)));
        if let Some(layer) = unknown {
            warnings.push(Error::new(format!(
                "layer `{}` is of an unknown kind, and is left out",
                layer.name
            )));
        }
        warnings
    }

    fn check_frames(&self) -> Result<()> {
        let Some(last) = self.frames.last() else {
            return Err(unreadable("it has no frames"));
        };
        if last.palette.is_missing() {
            return Err(unreadable("its colours are indexed, and it has no palette"));
        }
        let pixels =
            u64::from(self.header.width) * u64::from(self.header.height) * self.frames.len() as u64;
        if pixels > Image::MAX_PIXELS {
            return Err(Error::new(format!(
                "its frames hold more than the limit of {} pixels",
                Image::MAX_PIXELS
            )));
        }
        for tag in &self.tags {
            if usize::from(*tag.frames.end()) >= self.frames.len() {
                return Err(unreadable(format!(
                    "tag `{}` names frames that are not there",
                    tag.name
                )));
            }
        }
        Ok(())
    }

    fn drop_hidden_cels(&mut self) -> Result<()> {
        let layers = &self.layers.all;
        for frame in &mut self.frames {
            if frame.cels.keys().any(|&layer| layer >= layers.len()) {
                return Err(unreadable("a cel is on a layer that is not there"));
            }
            frame.cels.retain(|&layer, _| layers[layer].shows_cels());
        }
        Ok(())
    }

    /// Gives each linked cel the content that it links to. Its place and opacity are its own.
    fn follow_links(&mut self) -> Result<()> {
        for index in 0..self.frames.len() {
            let mut cels = mem::take(&mut self.frames[index].cels);
            for cel in cels.values_mut() {
                if let Content::Link(target) = cel.content
                    && let Some(frame) = self.frames.get(target)
                    && let Some(linked) = frame.cels.get(&cel.layer)
                {
                    cel.content = linked.content;
                }
                let fault = match cel.content {
                    Content::Link(_) => "links to a cel that is not there",
                    Content::Unknown => "has a cel of an unknown kind",
                    _ => continue,
                };
                let name = self.layers.all[cel.layer].name;
                return Err(unreadable(format!(
                    "frame {} of layer `{name}` {fault}",
                    index + 1
                )));
            }
            self.frames[index].cels = cels;
        }
        Ok(())
    }

    fn unpack_tilesets(&mut self, chunks: &BTreeMap<u32, TilesetChunk<'_>>) -> Result<()> {
        let mut used = BTreeMap::new();
        for cel in self.frames.iter().flat_map(|frame| frame.cels.values()) {
            if let Content::Tiles(..) = cel.content {
                let layer = &self.layers.all[cel.layer];
                let chunk = layer.tileset.and_then(|id| chunks.get(&id));
                let chunk = chunk
                    .ok_or_else(|| unreadable(format!("layer `{}` has no tileset", layer.name)))?;
                used.insert(chunk.id, chunk);
            }
        }
        let pixels = used
            .values()
            .map(|chunk| Tileset::pixel_count(chunk))
            .fold(0, u64::saturating_add);
        if pixels > Image::MAX_PIXELS {
            return Err(Error::new(format!(
                "its tilesets hold more than the limit of {} pixels",
                Image::MAX_PIXELS
            )));
        }
        let bytes_per_pixel = self.frames[0].palette.bytes_per_pixel();
        for (id, chunk) in used {
            self.tilesets
                .insert(id, Tileset::unpack(chunk, bytes_per_pixel)?);
        }
        Ok(())
    }
}

/// The chunks that decide how a file looks. Colour profiles, slices and user data are skipped
/// unread.
#[derive(Default)]
struct Chunks<'a> {
    layers: Vec<LayerChunk<'a>>,
    frames: Vec<Frame<'a>>,
    tags: Vec<Tag<'a>>,
    tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    cel_count: usize,
}

impl<'a> Chunks<'a> {
    fn read(mut reader: Reader<'a>, header: &Header) -> Result<Self> {
        let mut chunks = Self::default();
        let mut palette = Palette::new(header.color_depth, header.transparent_index)?;
        while !reader.rest.is_empty() {
            let has_all_frames = chunks.frames.len() >= usize::from(header.frames);
            if has_all_frames && !reader.is_at_frame() {
                break;
            }
            let frame = reader.frame()?;
            #[allow(deprecated, reason = "old files have one time for all frames")]
            let milliseconds = if frame.milliseconds == 0 {
                header.speed.max(1)
            } else {
                frame.milliseconds
            };
            let cels = chunks.read_frame(frame, &mut palette)?;
            chunks.frames.push(Frame {
                seconds: f64::from(milliseconds) / 1000.0,
                palette: palette.clone(),
                cels,
            });
            chunks.check_counts()?;
        }
        Ok(chunks)
    }

    fn read_frame(
        &mut self,
        mut frame: FrameChunks<'a>,
        palette: &mut Palette,
    ) -> Result<BTreeMap<usize, Cel<'a>>> {
        let mut cels = BTreeMap::new();
        for _ in 0..frame.count {
            let (kind, body) = frame.chunks.chunk()?;
            match kind {
                chunks::LAYER => {
                    let (_, layer) = parse_layer_chunk(body).map_err(|_| damaged())?;
                    self.layers.push(layer);
                }
                chunks::CEL => {
                    let cel = Cel::parse(body)?;
                    cels.insert(cel.layer, cel);
                    self.cel_count += 1;
                }
                chunks::TAGS => {
                    let (_, chunk) = parse_tags_chunk(body).map_err(|_| damaged())?;
                    self.tags.extend(chunk.tags);
                }
                chunks::TILESET => {
                    let (_, tileset) = parse_tileset_chunk(body).map_err(|_| damaged())?;
                    self.tilesets.insert(tileset.id, tileset);
                }
                _ => palette.read(kind, body)?,
            }
            self.check_counts()?;
        }
        Ok(cels)
    }

    fn check_counts(&self) -> Result<()> {
        let places = self.layers.len().saturating_mul(self.frames.len().max(1));
        if places.max(self.cel_count) > MAX_CELS {
            return Err(unreadable(format!(
                "its layers times its frames are more than the limit of {MAX_CELS}"
            )));
        }
        for (what, count) in [
            ("frames", self.frames.len()),
            ("tags", self.tags.len()),
            ("tilesets", self.tilesets.len()),
        ] {
            if count > MAX_COUNT {
                return Err(unreadable(format!(
                    "it has more {what} than the limit of {MAX_COUNT}"
                )));
            }
        }
        Ok(())
    }
}
