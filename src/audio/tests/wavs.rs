//! WAV files as tools write them.

use super::rig::{assert_refused, hear_music, hear_sound, load};
use super::{LENGTH, RATE, assert_follows, fixture, sweep, tone};
use crate::audio::{Music, Sound};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// Odd, so that the samples of an 8-bit file need a spare byte.
const FRAMES: usize = 2011;

pub fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let mut chunk = [id, &(body.len() as u32).to_le_bytes(), body].concat();
    chunk.resize(chunk.len().next_multiple_of(2), 0);
    chunk
}

pub fn wav(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".as_slice(), &chunks.concat()].concat())
}

fn format_fields(encoding: u16, channels: u16, bits: u16) -> Vec<u8> {
    let block = channels * bits.div_ceil(8);
    let mut fields = Vec::new();
    fields.extend(encoding.to_le_bytes());
    fields.extend(channels.to_le_bytes());
    fields.extend(RATE.to_le_bytes());
    fields.extend((RATE * u32::from(block)).to_le_bytes());
    fields.extend(block.to_le_bytes());
    fields.extend(bits.to_le_bytes());
    fields
}

fn format(encoding: u16, channels: u16, bits: u16) -> Vec<u8> {
    chunk(b"fmt ", &format_fields(encoding, channels, bits))
}

fn extensible_mono(encoding: u16, bits: u16, speakers: u32) -> Vec<u8> {
    let mut fields = format_fields(0xfffe, 1, bits);
    fields.extend(22_u16.to_le_bytes());
    fields.extend(bits.to_le_bytes());
    fields.extend(speakers.to_le_bytes());
    fields.extend(encoding.to_le_bytes());
    fields.extend(b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71");
    chunk(b"fmt ", &fields)
}

fn samples(encoding: u16, bits: u16, frames: usize, sound: impl Fn(usize) -> f32) -> Vec<u8> {
    let mut bytes = Vec::new();
    for sample in (0..frames).map(sound) {
        let whole = ((sample * i32::MAX as f32) as i32).to_le_bytes();
        match (encoding, bits) {
            (FLOAT, 32) => bytes.extend(sample.to_le_bytes()),
            (FLOAT, _) => bytes.extend(f64::from(sample).to_le_bytes()),
            (_, 8) => bytes.push(whole[3] ^ 0x80),
            _ => bytes.extend(&whole[4 - usize::from(bits.div_ceil(8))..]),
        }
    }
    bytes
}

/// A plain 16-bit mono file. Its samples start at byte 44.
pub fn plain_wav(frames: usize, sound: impl Fn(usize) -> f32) -> Vec<u8> {
    wav(&[
        &format(PCM, 1, 16),
        &chunk(b"data", &samples(PCM, 16, frames, sound)),
    ])
}

fn with_lengths(mut plain: Vec<u8>, riff_length: u32, data_length: u32) -> Vec<u8> {
    plain[4..8].copy_from_slice(&riff_length.to_le_bytes());
    plain[40..44].copy_from_slice(&data_length.to_le_bytes());
    plain
}

#[track_caller]
fn assert_is_sweep(file: &[u8], tolerance: f32, what: &str) {
    let heard = hear_sound(file);
    assert_eq!(heard.left.len(), FRAMES, "{what}");
    assert_follows(&heard.left, sweep, tolerance, what);
    assert_eq!(heard.left, heard.right, "{what}");
    assert_follows(
        &hear_music(file, FRAMES + 100).left,
        |frame| sweep(frame % FRAMES),
        tolerance,
        what,
    );
}

#[test]
fn plays_every_size_of_sample_under_either_header() {
    for (encoding, bits) in [
        (PCM, 8),
        (PCM, 12),
        (PCM, 16),
        (PCM, 20),
        (PCM, 24),
        (PCM, 32),
        (FLOAT, 32),
        (FLOAT, 64),
    ] {
        let data = chunk(b"data", &samples(encoding, bits, FRAMES, sweep));
        let tolerance = if bits == 8 { 0.01 } else { 0.0001 };
        let what = format!("encoding {encoding} with {bits} bits");
        assert_is_sweep(&wav(&[&format(encoding, 1, bits), &data]), tolerance, &what);
        for speakers in [0, 0b11, 1 << 31] {
            assert_is_sweep(
                &wav(&[&extensible_mono(encoding, bits, speakers), &data]),
                tolerance,
                &what,
            );
        }
    }
}

#[test]
fn plays_a_law_and_mu_law() {
    let cases = [(6, [0xaa, 0x2a], 32256.0), (7, [0x80, 0x00], 32124.0)];
    for (encoding, extremes, peak) in cases {
        let heard = hear_sound(&wav(&[&format(encoding, 2, 8), &chunk(b"data", &extremes)]));
        assert_eq!(heard.left, [peak / 32768.0]);
        assert_eq!(heard.right, [-peak / 32768.0]);
    }
}

#[test]
fn plays_adpcm_to_its_stated_length() {
    let heard = hear_sound(&fixture("ms-adpcm.wav"));
    assert_eq!(heard.left.len(), LENGTH);
    assert_follows(&heard.left, tone, 0.05, "MS ADPCM");
}

#[test]
fn plays_a_short_last_block_of_adpcm() {
    // It has no stated length, so it ends where the file does: here, 100 samples before the end of
    // its third block.
    let file = fixture("ima-adpcm.wav");
    let heard = hear_sound(&file[..file.len() - 1024 - 50]);
    assert_eq!(heard.left.len(), 3 * 2041 - 100);
    // The encoder takes a moment to find the size of its steps.
    assert_follows(&heard.left[40..], tone, 0.05, "IMA ADPCM");
}

#[test]
fn plays_piped_output_to_the_end_of_its_samples() {
    let tags = chunk(b"LIST", b"INFOINAM\x03\0\0\0Hi\0");
    for length in [0, 0x7fff_f000, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff] {
        let piped = with_lengths(plain_wav(FRAMES, sweep), length, length);
        assert_is_sweep(&piped, 0.0001, &format!("length {length:#x}"));
        assert_is_sweep(
            &[piped, tags.clone()].concat(),
            0.0001,
            &format!("length {length:#x} and tags"),
        );
    }
}

#[test]
fn finds_the_samples_among_other_chunks() {
    let format = format(PCM, 1, 8);
    let samples = samples(PCM, 8, FRAMES, sweep);
    let data = chunk(b"data", &samples);
    let junk = chunk(b"JUNK", b"odd");
    let bext = chunk(b"bext", &[7; 603]);
    let list = chunk(b"LIST", b"INFOINAM\xff\0\0\0Hi\0");
    let id3_tag = b"ID3\x04\0\0\0\0\0\x02\0\0";
    let id3 = chunk(b"id3 ", id3_tag);
    let sizes = chunk(
        b"ds64",
        &[0, FRAMES as u64, FRAMES as u64]
            .map(u64::to_le_bytes)
            .concat(),
    );

    let files = [
        (
            "chunks before",
            wav(&[&junk, &bext, &format, &list, &id3, &data]),
        ),
        (
            "chunks after",
            wav(&[&format, &data, &junk, &bext, &list, &id3]),
        ),
        ("the format last", wav(&[&data, &format])),
        ("no spare byte", wav(&[&junk[..11], &format, &data])),
        ("broken tags after", wav(&[&format, &data, &list[..10]])),
        (
            "a tag before the header",
            [id3_tag.as_slice(), &wav(&[&format, &data])].concat(),
        ),
        (
            "too short a RIFF length",
            with_lengths(wav(&[&format, &data]), 36, FRAMES as u32),
        ),
        (
            "RF64",
            [
                b"RF64\xff\xff\xff\xffWAVE",
                &sizes[..],
                &format,
                b"data\xff\xff\xff\xff",
                &samples,
                b"\0x",
            ]
            .concat(),
        ),
    ];
    for (what, file) in files {
        assert_is_sweep(&file, 0.01, what);
    }
}

#[test]
fn plays_big_endian_samples() {
    let format = b"fmt \0\0\0\x10\0\x01\0\x01\0\0\x3e\x80\0\0\x7d\0\0\x02\0\x10";
    let file = [
        b"RIFX\0\0\0\x28WAVE".as_slice(),
        format,
        b"data\0\0\0\x04\x40\0\xe0\0",
    ]
    .concat();
    assert_eq!(hear_sound(&file).left, [0.5, -0.25]);
}

#[test]
fn plays_an_mp3_inside_a_wav() {
    let file = wav(&[&format(0x55, 2, 0), &chunk(b"data", &fixture("tone.mp3"))]);
    assert_eq!(
        hear_sound(&file).left,
        hear_sound(&fixture("tone.mp3")).left
    );
}

#[test]
fn a_sample_that_is_not_a_number_is_silent() {
    let data = [0.5, f32::NAN, f32::INFINITY, 0.25]
        .map(f32::to_le_bytes)
        .concat();
    assert_eq!(
        hear_sound(&wav(&[&format(FLOAT, 1, 32), &chunk(b"data", &data)])).left,
        [0.5, 0.0, 0.0, 0.25]
    );
}

#[test]
fn an_empty_wav_is_a_silent_sound_but_no_music() {
    let empty = plain_wav(0, sweep);
    let with_tags = [empty.clone(), chunk(b"LIST", b"INFO")].concat();
    for file in [empty, with_tags] {
        assert!(hear_sound(&file).left.is_empty());
        assert!(load::<Music>(&file).unwrap_err().cause().contains("empty"));
    }
}

#[test]
fn refuses_a_wav_that_is_cut_off_anywhere() {
    let file = plain_wav(20, sweep);
    for length in 12..file.len() {
        assert_refused(&file[..length], "cut off");
    }
    assert_refused(&fixture("ms-adpcm.wav")[..3000], "cut off");
}

#[test]
fn says_what_is_wrong_with_a_format() {
    let data = chunk(b"data", &[0; 120]);
    assert_refused(&wav(&[&format(PCM, 6, 16), &data]), "6 channels");
    assert_refused(&wav(&[&format(PCM, 0, 16), &data]), "0 channels");
    assert_refused(&wav(&[&format(PCM, 1, 0), &data]), "0-bit");
    assert_refused(&wav(&[&format(0x31, 1, 0), &data]), "GSM");
    assert_refused(&wav(&[&format(0x11, 2, 4), &data]), "ADPCM");

    let mut file = plain_wav(20, sweep);
    file[24..28].fill(0);
    assert_refused(&file, "0 Hz");
}

#[test]
fn only_music_may_last_over_two_minutes() {
    let mut file = plain_wav(121, sweep);
    file[24..28].copy_from_slice(&1_u32.to_le_bytes());
    assert!(
        load::<Sound>(&file)
            .unwrap_err()
            .cause()
            .contains("120 seconds")
    );
    assert!(load::<Music>(&file).is_ok());
}
