//! Which frames of a piece of music repeat.

use std::ops::Range;

use kira::Frame;

use super::decoder::Decoder;
use super::encoded::{Encoded, LoopMarks};
use crate::base::{Error, Result};

/// An encoder's silence rings a little. It stays below this share of the sound beside it.
const RINGING: f32 = 0.125;
/// A quiet run that is shorter than this may be a low note crossing zero.
const MIN_SILENT_FRAMES: usize = 64;

/// The loop that the file marks, if it marks one. An end past the last frame means the last frame.
pub(super) fn marked_loop(encoded: &Encoded) -> Result<Option<Range<usize>>> {
    let marked = match &encoded.loop_marks {
        LoopMarks::None => None,
        LoopMarks::Frames(frames) => Some(frames.clone()),
        LoopMarks::Tags(tags) => tagged_loop(tags, encoded.sample_rate)?,
    };
    let Some(Range { start, end }) = marked else {
        return Ok(None);
    };
    let end = end.min(encoded.length());
    if start >= end {
        return Err(Error::new(format!(
            "the loop starts at sample {start}, which is not before its end at {end}"
        )));
    }
    Ok(Some(start..end))
}

fn tagged_loop(tags: &[(String, String)], sample_rate: u32) -> Result<Option<Range<usize>>> {
    let start = tagged_frame(tags, "LOOPSTART", sample_rate)?;
    // Tools write 0 for a length or an end that is not set.
    let length = tagged_frame(tags, "LOOPLENGTH", sample_rate)?.filter(|&length| length > 0);
    let end = tagged_frame(tags, "LOOPEND", sample_rate)?.filter(|&end| end > 0);
    if start.is_none() && length.is_none() && end.is_none() {
        return Ok(None);
    }
    let start = start.unwrap_or(0);
    let end = match length {
        Some(length) => start.saturating_add(length),
        None => end.unwrap_or(usize::MAX),
    };
    Ok(Some(start..end))
}

/// The value of the tag `name`, which may also be spelled like `loop_start`.
fn tagged_frame(tags: &[(String, String)], name: &str, sample_rate: u32) -> Result<Option<usize>> {
    let tag = tags
        .iter()
        .find(|(key, _)| key.replace(['_', '-'], "").eq_ignore_ascii_case(name));
    let Some((key, value)) = tag else {
        return Ok(None);
    };
    match parse_frame(value.trim(), sample_rate) {
        Some(frame) => Ok(Some(frame)),
        None => Err(Error::new(format!(
            "the tag {key} is neither a number of samples nor a time such as 1:02.5"
        ))),
    }
}

/// A whole number counts frames. Anything with a colon or a point is a time.
fn parse_frame(text: &str, sample_rate: u32) -> Option<usize> {
    if !text.contains([':', '.']) {
        return text.parse().ok();
    }
    let mut seconds = 0.0;
    for field in text.split(':') {
        let value = field.parse::<f64>().ok().filter(|value| *value >= 0.0)?;
        seconds = seconds * 60.0 + value;
    }
    Some((seconds * f64::from(sample_rate)).round() as usize)
}

/// The whole piece, less any silence that its encoder added without saying so, which is found by
/// listening.
pub(super) fn whole_loop(encoded: &Encoded, decoder: &mut Decoder) -> Result<Range<usize>> {
    let length = encoded.length();
    let unmarked = encoded.unmarked_silence;
    let mut repeated = 0..length;
    if unmarked.before > 0 {
        let opening = decoder.read(0..length.min(2 * unmarked.before))?;
        repeated.start = silent_frames(&opening).min(unmarked.before);
    }
    if unmarked.after > 0 {
        let mut ending = decoder.read(length.saturating_sub(2 * unmarked.after)..length)?;
        ending.reverse();
        let silent = silent_frames(&ending);
        // A longer silence is a rest in the music.
        if silent <= unmarked.after {
            repeated.end -= silent;
        }
    }
    Ok(if repeated.is_empty() {
        0..length
    } else {
        repeated
    })
}

/// The length of the silence that `frames` start with.
fn silent_frames(frames: &[Frame]) -> usize {
    let level = |frame: &Frame| frame.left.abs().max(frame.right.abs());
    let peak = frames.iter().map(level).fold(0.0, f32::max);
    let quiet = frames
        .iter()
        .take_while(|frame| level(frame) <= peak * RINGING)
        .count();
    if quiet < MIN_SILENT_FRAMES { 0 } else { quiet }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tagged(tags: &str) -> Result<Option<Range<usize>>> {
        let pairs = tags.split(',').filter_map(|tag| tag.split_once('='));
        let tags: Vec<_> = pairs
            .map(|(key, value)| (key.to_owned(), value.to_owned()))
            .collect();
        tagged_loop(&tags, 1000)
    }

    #[test]
    fn reads_loop_tags_as_tools_spell_them() {
        let cases = [
            ("TITLE=Loop", None),
            ("LOOPSTART=10,LOOPLENGTH=5", Some(10..15)),
            ("LoopEnd=30,loopstart= 10 ", Some(10..30)),
            ("LOOP_START=10,LOOP-END=30", Some(10..30)),
            ("LOOPSTART=10,LOOPLENGTH=5,LOOPEND=14", Some(10..15)),
            ("LOOPSTART=10,LOOPLENGTH=0", Some(10..usize::MAX)),
            ("LOOPEND=30", Some(0..30)),
            ("LOOPSTART=1.5,LOOPEND=1:02.25", Some(1500..62250)),
        ];
        for (tags, expected) in cases {
            assert_eq!(tagged(tags), Ok(expected), "{tags}");
        }
    }

    #[test]
    fn names_a_loop_tag_that_makes_no_sense() {
        for value in ["soon", "-5", "", "1:-2", "0:NaN"] {
            let error = tagged(&format!("LoopStart={value}")).unwrap_err();
            assert!(error.cause().contains("LoopStart"), "{error}");
        }
    }
}
