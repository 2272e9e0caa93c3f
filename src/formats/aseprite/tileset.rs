//! The tiles that tilemap layers are drawn with.

use std::mem;

use aseprite_loader::binary::chunks::tileset::{TilesetChunk, TilesetFlags};

use super::cel::{TileFormat, inflate};
use super::palette::Palette;
use super::{CLEAR, Pixel, unreadable};
use crate::base::Result;

pub(super) struct Tileset {
    pub tile_width: usize,
    pub tile_height: usize,
    count: u32,
    /// The entry of a tilemap that stands for no tile.
    empty_entry: u32,
    /// The stored pixels of one tile after another.
    pixels: Vec<u8>,
}

impl Tileset {
    pub fn pixel_count(chunk: &TilesetChunk<'_>) -> u64 {
        u64::from(chunk.width) * u64::from(chunk.height) * u64::from(chunk.number_of_tiles)
    }

    pub fn unpack(chunk: &TilesetChunk<'_>, bytes_per_pixel: usize) -> Result<Self> {
        let Some(tiles) = &chunk.tiles else {
            let cause = format!(
                "the tiles of tileset `{}` are in another file: save them in this one",
                chunk.name
            );
            return Err(unreadable(cause));
        };
        let length = Self::pixel_count(chunk) as usize * bytes_per_pixel;
        Ok(Self {
            tile_width: chunk.width.into(),
            tile_height: chunk.height.into(),
            count: chunk.number_of_tiles,
            empty_entry: if chunk.flags.contains(TilesetFlags::TILE_0_EMPTY) {
                0
            } else {
                u32::MAX
            },
            pixels: inflate(tiles.data, length)?,
        })
    }

    /// The colour at `x`, `y` within a cell of a tilemap that holds `entry`.
    pub fn pixel(
        &self,
        entry: u32,
        format: &TileFormat,
        mut x: usize,
        mut y: usize,
        palette: &Palette,
    ) -> Pixel {
        let id = (entry & format.id).unbounded_shr(format.id.trailing_zeros());
        if entry == self.empty_entry || id >= self.count {
            return CLEAR;
        }
        if entry & format.flip_x != 0 {
            x = self.tile_width - 1 - x;
        }
        if entry & format.flip_y != 0 {
            y = self.tile_height - 1 - y;
        }
        if entry & format.flip_diagonal != 0 {
            mem::swap(&mut x, &mut y);
        }
        // A tile that is not square does not fill its cell once it is flipped diagonally.
        if x >= self.tile_width || y >= self.tile_height {
            return CLEAR;
        }
        let row = id as usize * self.tile_height + y;
        palette.pixel(&self.pixels, row * self.tile_width + x)
    }
}
