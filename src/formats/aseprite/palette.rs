//! Palettes, and the three ways in which pixels are stored.

use std::rc::Rc;

use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::color_depth::ColorDepth;

use super::chunks::{self, Reader};
use super::{CLEAR, Pixel, damaged, unreadable};
use crate::base::Result;

/// A palette may be longer, but a pixel's one byte reaches no further.
const COLORS: usize = 256;

/// How one frame's stored pixels become colours. Each frame starts from the one before.
#[derive(Clone)]
pub(super) struct Palette {
    depth: ColorDepth,
    colors: Rc<[Pixel; COLORS]>,
    transparent_index: u8,
    has_old_chunk: bool,
    has_new_chunk: bool,
}

impl Palette {
    pub fn new(depth: ColorDepth, transparent_index: u8) -> Result<Self> {
        if let ColorDepth::Unknown(bits) = depth {
            return Err(unreadable(format!(
                "it has {bits} bits a pixel, not 8, 16 or 32"
            )));
        }
        let colors = Rc::new([CLEAR; COLORS]);
        Ok(Self {
            depth,
            colors,
            transparent_index,
            has_old_chunk: false,
            has_new_chunk: false,
        })
    }

    pub fn bytes_per_pixel(&self) -> usize {
        usize::from(self.depth.bpp() / 8)
    }

    pub fn is_missing(&self) -> bool {
        self.depth == ColorDepth::Indexed && !self.has_old_chunk && !self.has_new_chunk
    }

    /// The colour of pixel number `index` of a stored picture.
    pub fn pixel(&self, stored: &[u8], index: usize) -> Pixel {
        match self.depth {
            ColorDepth::Indexed if stored[index] == self.transparent_index => CLEAR,
            ColorDepth::Indexed => self.colors[usize::from(stored[index])],
            ColorDepth::Grayscale => {
                let [grey, alpha] = stored.as_chunks().0[index];
                [grey, grey, grey, alpha]
            }
            _ => stored.as_chunks().0[index],
        }
    }

    /// What shows on a background layer where another layer would be transparent.
    pub fn background(&self) -> Pixel {
        self.colors[usize::from(self.transparent_index)]
    }

    /// Takes in a chunk if it is a palette that pixels depend on.
    pub fn read(&mut self, kind: u16, body: &[u8]) -> Result<()> {
        if self.depth != ColorDepth::Indexed {
            return Ok(());
        }
        match kind {
            chunks::PALETTE => self.read_new(body),
            // Beside a new chunk, an old one is only a copy without alpha.
            _ if self.has_new_chunk => Ok(()),
            chunks::OLD_PALETTE => self.read_old(body, |value| value),
            _ if chunks::SIX_BIT_PALETTES.contains(&kind) => {
                self.read_old(body, |value| (value << 2) | (value >> 4))
            }
            _ => Ok(()),
        }
    }

    /// The crate's parser refuses a chunk that changes only some colours, or has more than 256.
    fn read_new(&mut self, body: &[u8]) -> Result<()> {
        const HAS_NAME: u16 = 1;
        let mut reader = Reader::new(body);
        let _length = reader.dword()?;
        let first = reader.dword()?;
        let last = reader.dword()?;
        reader.take(8)?;
        let colors = Rc::make_mut(&mut self.colors);
        for index in first..=last {
            let flags = reader.word()?;
            let color = reader.array()?;
            if flags & HAS_NAME != 0 {
                let name_length = reader.word()?;
                reader.take(name_length.into())?;
            }
            if let Some(entry) = colors.get_mut(index as usize) {
                *entry = color;
            }
        }
        self.has_new_chunk = true;
        Ok(())
    }

    fn read_old(&mut self, body: &[u8], to_eight_bits: fn(u8) -> u8) -> Result<()> {
        let (_, chunk) = parse_old_palette_chunk(body).map_err(|_| damaged())?;
        let colors = Rc::make_mut(&mut self.colors);
        let mut index = 0;
        for packet in chunk.packets {
            index += usize::from(packet.entries_to_skip);
            for color in packet.colors {
                if let Some(entry) = colors.get_mut(index) {
                    *entry = [
                        to_eight_bits(color.red),
                        to_eight_bits(color.green),
                        to_eight_bits(color.blue),
                        255,
                    ];
                }
                index += 1;
            }
        }
        self.has_old_chunk = true;
        Ok(())
    }
}
