//! A sound file, checked and cut into packets but not yet decoded.
//!
//! Every format is read into this one shape, so its length is exact and any frame can be found
//! again. A frame is one sample of each channel.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioCodecParameters;

/// It is shared by every stream that plays it.
pub(super) struct Encoded {
    pub sample_rate: u32,
    /// What the packets point into.
    pub bytes: Arc<[u8]>,
    /// One, unless several Ogg files were joined end to end.
    pub parts: Vec<Part>,
    pub loop_marks: LoopMarks,
    pub unmarked_silence: UnmarkedSilence,
}

/// A run of packets that one codec decodes.
pub(super) struct Part {
    pub codec: AudioCodecParameters,
    pub packets: Vec<Packet>,
    /// The decoded frames, less the silence that the encoder says that it put around them.
    pub heard: Range<usize>,
}

pub(super) struct Packet {
    pub bytes: Range<usize>,
    /// Which of its part's decoded frames it holds.
    pub frames: Range<usize>,
}

/// What a file says about its loop.
pub(super) enum LoopMarks {
    None,
    Frames(Range<usize>),
    /// The names and values of all its tags.
    Tags(Vec<(String, String)>),
}

/// The most frames of silence that an encoder may have added without saying so.
#[derive(Clone, Copy, Default)]
pub(super) struct UnmarkedSilence {
    pub before: usize,
    pub after: usize,
}

impl Encoded {
    /// The number of frames that are heard.
    pub fn length(&self) -> usize {
        self.parts.iter().map(|part| part.heard.len()).sum()
    }
}

impl fmt::Debug for Encoded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} frames at {} Hz", self.length(), self.sample_rate)
    }
}
