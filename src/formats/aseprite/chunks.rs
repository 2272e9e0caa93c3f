//! The file's outline: a row of frames, each a row of chunks.

use super::damaged;
use crate::base::Result;

/// The spec numbers the 6-bit palette 0x11, and Aseprite itself reads it from 11.
pub(super) const SIX_BIT_PALETTES: [u16; 2] = [0x0011, 0x000b];
pub(super) const OLD_PALETTE: u16 = 0x0004;
pub(super) const LAYER: u16 = 0x2004;
pub(super) const CEL: u16 = 0x2005;
pub(super) const TAGS: u16 = 0x2018;
pub(super) const PALETTE: u16 = 0x2019;
pub(super) const TILESET: u16 = 0x2023;
const FRAME: u16 = 0xf1fa;

/// Little-endian values from the front of some bytes.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
}

pub(super) struct FrameChunks<'a> {
    pub milliseconds: u16,
    pub count: u32,
    pub chunks: Reader<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(damaged)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| damaged())
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// The kind and the body of the next chunk.
    pub fn chunk(&mut self) -> Result<(u16, &'a [u8])> {
        const HEADER_BYTES: usize = 6;
        let size = self.dword()? as usize;
        let kind = self.word()?;
        let body_size = size.checked_sub(HEADER_BYTES).ok_or_else(damaged)?;
        Ok((kind, self.take(body_size)?))
    }

    pub fn is_at_frame(mut self) -> bool {
        self.chunk().is_ok_and(|(kind, _)| kind == FRAME)
    }

    /// A frame is wrapped as a chunk is.
    pub fn frame(&mut self) -> Result<FrameChunks<'a>> {
        let (kind, body) = self.chunk()?;
        if kind != FRAME {
            return Err(damaged());
        }
        let mut body = Reader::new(body);
        let old_count = body.word()?;
        let milliseconds = body.word()?;
        body.take(2)?;
        let new_count = body.dword()?;
        let count = if new_count == 0 {
            old_count.into()
        } else {
            new_count
        };
        Ok(FrameChunks {
            milliseconds,
            count,
            chunks: body,
        })
    }
}
