//! Cels: what one layer holds in one frame.

use std::borrow::Cow;

use aseprite_loader::binary::chunks::cel::{CelContent, parse_cel_chunk};
use aseprite_loader::loader::decompress;

use super::chunks::Reader;
use super::{damaged, unreadable};
use crate::base::Result;

pub(super) struct Cel<'a> {
    pub layer: usize,
    pub x: i64,
    pub y: i64,
    pub opacity: u8,
    /// How many layers up it is moved in this frame.
    pub z_index: i64,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Pixels(Stored<'a>),
    Tiles(Stored<'a>, TileFormat),
    /// The same as in the frame with this number.
    Link(usize),
    Unknown,
}

/// Rows of pixels or of tiles, as the file holds them.
#[derive(Clone, Copy)]
pub(super) struct Stored<'a> {
    pub width: u16,
    pub height: u16,
    data: &'a [u8],
    is_compressed: bool,
}

/// The size of one entry of a tilemap, and the masks of its parts.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub bits: u16,
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

impl<'a> Cel<'a> {
    pub fn parse(body: &'a [u8]) -> Result<Self> {
        let (_, chunk) = parse_cel_chunk(body).map_err(|_| damaged())?;
        let content = match chunk.content {
            CelContent::Image(image) => Content::Pixels(Stored {
                width: image.width,
                height: image.height,
                data: image.data,
                is_compressed: image.compressed,
            }),
            CelContent::CompressedTilemap {
                width,
                height,
                data,
                ..
            } => Content::Tiles(
                Stored {
                    width,
                    height,
                    data,
                    is_compressed: true,
                },
                TileFormat::parse(body)?,
            ),
            CelContent::LinkedCel { frame_position } => Content::Link(frame_position.into()),
            CelContent::Unknown { .. } => Content::Unknown,
        };
        Ok(Self {
            layer: chunk.layer_index.into(),
            x: chunk.x.into(),
            y: chunk.y.into(),
            opacity: chunk.opacity,
            z_index: chunk.z_index.into(),
            content,
        })
    }
}

impl<'a> Stored<'a> {
    pub fn count(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub fn unpack(&self, bytes_each: usize) -> Result<Cow<'a, [u8]>> {
        let length = self.count() as usize * bytes_each;
        if self.is_compressed {
            inflate(self.data, length).map(Cow::Owned)
        } else if self.data.len() == length {
            Ok(Cow::Borrowed(self.data))
        } else {
            Err(unreadable("a cel has the wrong number of pixels"))
        }
    }
}

impl TileFormat {
    /// Read from the cel's chunk here, because the crate swaps the x and y masks.
    fn parse(body: &[u8]) -> Result<Self> {
        const OFFSET: usize = 20;
        let mut reader = Reader::new(body);
        reader.take(OFFSET)?;
        Ok(Self {
            bits: reader.word()?,
            id: reader.dword()?,
            flip_x: reader.dword()?,
            flip_y: reader.dword()?,
            flip_diagonal: reader.dword()?,
        })
    }

    pub fn bytes_per_tile(&self) -> Result<usize> {
        match self.bits {
            8 | 16 | 32 => Ok(usize::from(self.bits / 8)),
            bits => Err(unreadable(format!(
                "a tilemap has {bits} bits a tile, not 8, 16 or 32"
            ))),
        }
    }
}

pub(super) fn inflate(zlib: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    decompress(zlib, &mut bytes).map_err(|_| unreadable("its compressed pixels are damaged"))?;
    Ok(bytes)
}
