//! Finds the chunks of a WAV file.
//!
//! `symphonia` has a reader too, but it refuses the lengths that piped output has, and never looks
//! past the samples.

use std::ops::Range;

use crate::base::{Error, Result};

const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;
/// A tool that writes to a pipe cannot go back to fill in a length. It leaves 0, or something from
/// about 2 GB up.
const PLACEHOLDER_LENGTHS: usize = 0x7f00_0000;
/// How far from the end of piped output, and how many, chunks after the samples are looked for.
const MAX_TRAILER_BYTES: usize = 1 << 16;
const MAX_TRAILER_CHUNKS: usize = 16;
const WELL_KNOWN_IDS: &[&[u8]] = &[
    b"fmt ", b"data", b"fact", b"smpl", b"cue ", b"LIST", b"JUNK", b"bext", b"id3 ", b"ID3 ",
];

pub(super) fn is_wav(file: &[u8]) -> bool {
    matches!(file.get(..4), Some(b"RIFF" | b"RIFX" | b"RF64" | b"BW64"))
        && file.get(8..12) == Some(b"WAVE")
}

/// Bytes that hold numbers in the file's byte order.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub bytes: &'a [u8],
    pub is_big_endian: bool,
}

impl Fields<'_> {
    pub fn u16_at(&self, offset: usize) -> Option<u16> {
        let bytes = *self.bytes.get(offset..)?.first_chunk()?;
        Some(if self.is_big_endian {
            u16::from_be_bytes(bytes)
        } else {
            u16::from_le_bytes(bytes)
        })
    }

    pub fn u32_at(&self, offset: usize) -> Option<u32> {
        let bytes = *self.bytes.get(offset..)?.first_chunk()?;
        Some(if self.is_big_endian {
            u32::from_be_bytes(bytes)
        } else {
            u32::from_le_bytes(bytes)
        })
    }
}

/// The chunks that bear on what is heard.
pub(super) struct Chunks<'a> {
    pub format: Fields<'a>,
    /// Where the header says that the samples are. In a file that is cut off, this runs past the
    /// end.
    pub data: Range<usize>,
    pub fact: Option<Fields<'a>>,
    pub sampler: Option<Fields<'a>>,
}

/// Reads to the end of `file`, since the length in its first header is often wrong.
pub(super) fn chunks(file: &[u8]) -> Result<Chunks<'_>> {
    let whole = Fields {
        bytes: file,
        is_big_endian: file.starts_with(b"RIFX"),
    };
    let mut format = None;
    let mut data = None;
    let mut fact = None;
    let mut sampler = None;
    let mut rf64_data_length = None;

    let mut offset = FILE_HEADER;
    while let Some((id, mut body)) = chunk_at(whole, offset) {
        let fields = file
            .get(body.clone())
            .map(|bytes| Fields { bytes, ..whole });
        match id {
            b"fmt " => format = format.or(fields),
            b"fact" => fact = fact.or(fields),
            b"smpl" => sampler = sampler.or(fields),
            b"ds64" => rf64_data_length = fields.and_then(|sizes| sizes.u32_at(8)),
            b"data" if data.is_none() => {
                let mut length = body.len();
                if length >= PLACEHOLDER_LENGTHS {
                    length = rf64_data_length.unwrap_or(0) as usize;
                }
                let is_piped = length == 0 || length >= PLACEHOLDER_LENGTHS;
                body.end = if is_piped {
                    trailer_start(whole, body.start)
                } else {
                    body.start + length
                };
                data = Some(body.clone());
            }
            _ => {}
        }
        offset = next_offset(file, &body);
    }

    let missing = |id: &str| {
        Error::new(format!(
            "the file is cut off or damaged: it has no `{id}` chunk"
        ))
    };
    Ok(Chunks {
        format: format.ok_or_else(|| missing("fmt"))?,
        data: data.ok_or_else(|| missing("data"))?,
        fact,
        sampler,
    })
}

/// The id and body of the chunk whose header is at `offset`.
fn chunk_at(file: Fields<'_>, offset: usize) -> Option<(&[u8], Range<usize>)> {
    let length = file.u32_at(offset.checked_add(4)?)? as usize;
    let start = offset + CHUNK_HEADER;
    Some((
        &file.bytes[offset..offset + 4],
        start..start.saturating_add(length),
    ))
}

/// A chunk of odd length should be followed by a spare byte, which some tools leave out.
fn next_offset(file: &[u8], body: &Range<usize>) -> usize {
    if body.len().is_multiple_of(2) || is_well_known(file, body.end) {
        body.end
    } else {
        body.end.saturating_add(1)
    }
}

fn is_well_known(file: &[u8], offset: usize) -> bool {
    file.get(offset..)
        .is_some_and(|rest| WELL_KNOWN_IDS.iter().any(|id| rest.starts_with(id)))
}

/// Where samples of no stated length end: at the end of the file, or at chunks that fill the rest
/// of it.
fn trailer_start(file: Fields<'_>, data_start: usize) -> usize {
    let end = file.bytes.len();
    if is_trailer(file, data_start) {
        return data_start;
    }
    let earliest = data_start.max(end.saturating_sub(MAX_TRAILER_BYTES));
    (earliest..end)
        .find(|&offset| is_trailer(file, offset))
        .unwrap_or(end)
}

fn is_trailer(file: Fields<'_>, mut offset: usize) -> bool {
    if !is_well_known(file.bytes, offset) {
        return false;
    }
    for _ in 0..MAX_TRAILER_CHUNKS {
        let Some((_, body)) = chunk_at(file, offset) else {
            return false;
        };
        offset = next_offset(file.bytes, &body);
        if body.end == file.bytes.len() || offset == file.bytes.len() {
            return true;
        }
    }
    false
}
