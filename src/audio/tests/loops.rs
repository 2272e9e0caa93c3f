//! What is heard where music goes round.

use std::ops::Range;

use super::rig::hear_music;
use super::wavs::{chunk, plain_wav};
use super::{LENGTH, assert_follows, fixture, low_tone, sweep, tone};

/// Checks the introduction and three turns of the loop.
#[track_caller]
fn assert_sweep_repeats(file: &[u8], repeated: Range<usize>, tolerance: f32) {
    let heard = hear_music(file, repeated.start + 3 * repeated.len());
    let expected = |frame: usize| match frame.checked_sub(repeated.start) {
        Some(offset) => sweep(repeated.start + offset % repeated.len()),
        None => sweep(frame),
    };
    assert_follows(
        &heard.left,
        expected,
        tolerance,
        &format!("a loop of {repeated:?}"),
    );
}

fn sweep_with_sampler_loop(first: u32, last: u32) -> Vec<u8> {
    let fields = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0];
    [
        plain_wav(LENGTH, sweep),
        chunk(b"smpl", &fields.map(u32::to_le_bytes).concat()),
    ]
    .concat()
}

#[test]
fn a_steady_tone_has_no_seam_in_any_format() {
    for (name, tolerance) in [("tone.flac", 0.0001), ("tone.ogg", 0.1), ("tone.mp3", 0.1)] {
        let heard = hear_music(&fixture(name), 3 * LENGTH);
        assert_follows(&heard.left, tone, tolerance, name);
        assert_follows(&heard.right, low_tone, tolerance, name);
        assert!(
            heard.left[..2 * LENGTH] == heard.left[LENGTH..],
            "each turn of {name} is the same"
        );
    }
    assert_follows(
        &hear_music(&plain_wav(LENGTH, tone), 3 * LENGTH).left,
        tone,
        0.0001,
        "PCM",
    );
    assert_follows(
        &hear_music(&fixture("ms-adpcm.wav"), 3 * LENGTH).left,
        tone,
        0.05,
        "ADPCM",
    );
}

#[test]
fn silence_that_an_encoder_does_not_mark_is_left_out() {
    for name in ["headerless.mp3", "ima-adpcm.wav"] {
        let heard = hear_music(&fixture(name), 3 * LENGTH);
        // The tone peaks every 20 frames. Silence at the very start is no seam.
        for (frame, window) in heard.left.windows(24).enumerate().skip(LENGTH / 2) {
            assert!(
                window.iter().any(|sample| sample.abs() > 0.25),
                "{name} falls silent at frame {frame}"
            );
        }
    }
}

#[test]
fn a_rest_at_the_end_of_a_piece_is_kept() {
    let with_rest = |frame: usize| if frame % 1000 < 900 { tone(frame) } else { 0.0 };
    assert_follows(
        &hear_music(&plain_wav(1000, with_rest), 3000).left,
        with_rest,
        0.0001,
        "a rest",
    );
}

#[test]
fn the_introduction_plays_once() {
    assert_sweep_repeats(&fixture("sweep.ogg"), 5003..7004, 0.1);
    assert_sweep_repeats(&fixture("sweep.flac"), 7001..7777, 0.0001);
    assert_sweep_repeats(&sweep_with_sampler_loop(1234, 6999), 1234..7000, 0.0001);
    assert_sweep_repeats(&sweep_with_sampler_loop(1020, 1029), 1020..1030, 0.0001);
}

#[test]
fn a_loop_outside_the_piece_still_plays() {
    assert_sweep_repeats(
        &sweep_with_sampler_loop(7000, u32::MAX),
        7000..LENGTH,
        0.0001,
    );
    assert_sweep_repeats(&sweep_with_sampler_loop(9000, 9500), 0..LENGTH, 0.0001);
    assert_sweep_repeats(&sweep_with_sampler_loop(0, 0), 0..LENGTH, 0.0001);
}
