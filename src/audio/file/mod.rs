//! Reads a sound file of any format, which it recognises by content.

mod compressed;
mod id3;
mod riff;
mod wav;

use std::sync::Arc;

use super::encoded::Encoded;
use crate::base::{Error, Result};

const MAX_SAMPLE_RATE: u32 = 768_000;
/// How far into a file a WAV or Ogg header is looked for.
const MAX_HEADER_OFFSET: usize = 1 << 20;

/// Formats that people may try, by where their mark is and what it is.
const OTHER_FORMATS: &[(usize, &[u8], &str)] = &[
    (28, b"OpusHead", "Ogg Opus"),
    (28, b"Speex   ", "Ogg Speex"),
    (4, b"ftyp", "MP4 or M4A"),
    (0, b"\xff\xf1", "AAC"),
    (0, b"\xff\xf9", "AAC"),
    (8, b"AIF", "AIFF"),
    (0, b"riff", "Wave64"),
    (8, b"AVI ", "AVI"),
    (0, b"caff", "CAF"),
    (0, b"MThd", "MIDI"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (0, b"\x30\x26\xb2\x75", "WMA"),
];

/// Checks that `file` is whole, and finds its packets. It decodes none of them.
pub(super) fn read(file: &Arc<[u8]>) -> Result<Encoded> {
    let start = id3::leading_length(file);
    let body = &file[start..];
    let untagged = id3::without_trailing(body);
    if body.starts_with(b"fLaC") {
        return compressed::read_flac(untagged);
    }
    for &(offset, mark, name) in OTHER_FORMATS {
        if body
            .get(offset..)
            .is_some_and(|rest| rest.starts_with(mark))
        {
            return Err(unsupported(name));
        }
    }
    for offset in 0..untagged.len().min(MAX_HEADER_OFFSET) {
        let rest = &body[offset..];
        if riff::is_wav(rest) {
            return wav::read(file, start + offset);
        }
        if rest.starts_with(b"OggS\0\x02") {
            return compressed::read_ogg(rest);
        }
    }
    // An MP3 has no header of its own, and may start anywhere.
    compressed::read_mp3(untagged)
}

fn check_layout(channels: usize, sample_rate: u32) -> Result<()> {
    if !(1..=2).contains(&channels) {
        return Err(Error::new(format!(
            "the file has {channels} channels: save it as mono or stereo"
        )));
    }
    if !(1..=MAX_SAMPLE_RATE).contains(&sample_rate) {
        return Err(Error::new(format!(
            "the sample rate is {sample_rate} Hz, and must be 1 to {MAX_SAMPLE_RATE}"
        )));
    }
    Ok(())
}

fn unsupported(format: &str) -> Error {
    Error::new(format!(
        "{format} is not supported: save it as plain WAV, Ogg Vorbis, MP3 or FLAC"
    ))
}

fn unrecognised() -> Error {
    Error::new("not a mono or stereo WAV, Ogg Vorbis, MP3 or FLAC file, or a damaged one")
}
