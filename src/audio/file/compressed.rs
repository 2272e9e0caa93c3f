//! Collects the packets of an Ogg, FLAC or MP3 file from `symphonia`, and checks that none is
//! missing.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::{AudioCodecParameters, well_known as codecs};
use symphonia::core::errors::Error as ReadError;
use symphonia::core::formats::{FormatOptions, FormatReader, Track, TrackType};
use symphonia::core::io::{
    MediaSource, MediaSourceStream, MediaSourceStreamOptions, ReadOnlySource,
};
use symphonia::core::packet::Packet as ReadPacket;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader};

use super::{check_layout, unrecognised, unsupported};
use crate::audio::encoded::{Encoded, LoopMarks, Packet, Part, UnmarkedSilence};
use crate::base::{Error, Result};

/// About a day of sound. Each packet takes memory, however small it is in the file.
const MAX_PACKETS: usize = 1 << 22;
/// The times in an Ogg that was copied out of a video are out by up to this many frames. A lost
/// page is longer.
const OGG_DRIFT: usize = 2048;
/// What LAME, which makes most MP3s, puts before and after the sound.
const MP3_SILENCE: UnmarkedSilence = UnmarkedSilence {
    before: 1105,
    after: 1728,
};
/// Junk between the packets of an MP3 can look like a few more.
const MAX_STRAY_MP3_PACKETS: usize = 16;

pub(super) fn read_ogg(file: &[u8]) -> Result<Encoded> {
    let mut reader =
        OggReader::try_new(stream(Cursor::new(file)), FormatOptions::default()).map_err(damaged)?;
    let tags = tags(&mut reader);
    let mut store = Store::default();
    let mut parts: Vec<Part> = Vec::new();
    loop {
        let (track, codec) = audio_track(&reader)?;
        if parts
            .first()
            .is_some_and(|first| first.codec.sample_rate != codec.sample_rate)
        {
            return Err(unsupported("an Ogg file that changes its sample rate"));
        }
        let mut part = PartBuilder::default();
        let is_last = loop {
            match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == track.id => {
                    part.push(&packet, packet.block_dur().get(), &mut store)?;
                }
                Ok(Some(_)) => {}
                Ok(None) => break true,
                // Another file was joined on.
                Err(ReadError::ResetRequired) => break false,
                Err(cause) => return Err(damaged(cause)),
            }
        };
        let start_time = part.first_time.max(0) as u64;
        let part = part.finish(codec);
        // Only a file of one part states its length reliably.
        if is_last && parts.is_empty() {
            check_length(
                &part,
                track
                    .num_frames
                    .map(|end_time| end_time.saturating_sub(start_time)),
                OGG_DRIFT,
            )?;
        }
        parts.push(part);
        if is_last {
            return Ok(store.into_encoded(parts, LoopMarks::Tags(tags)));
        }
    }
}

pub(super) fn read_flac(file: &[u8]) -> Result<Encoded> {
    let mut reader = FlacReader::try_new(stream(Cursor::new(file)), FormatOptions::default())
        .map_err(damaged)?;
    let (track, codec) = audio_track(&reader)?;
    let mut store = Store::default();
    let mut part = PartBuilder::default();
    while let Some(packet) = reader.next_packet().map_err(damaged)? {
        part.push(&packet, packet.block_dur().get(), &mut store)?;
    }
    let part = part.finish(codec);
    check_length(&part, track.num_frames, 0)?;
    Ok(store.into_encoded(vec![part], LoopMarks::Tags(tags(&mut reader))))
}

pub(super) fn read_mp3(file: &[u8]) -> Result<Encoded> {
    // Were it able to seek, the reader would guess at a length that the file does not state.
    let source = stream(ReadOnlySource::new(file));
    let mut reader =
        MpaReader::try_new(source, FormatOptions::default()).map_err(|_| unrecognised())?;
    let mut store = Store::default();
    let mut part = PartBuilder::default();
    let mut first_kind = None;
    let mut strays = 0;
    while let Some(packet) = reader.next_packet().map_err(damaged)? {
        let kind = Mp3Kind::of(&packet.data);
        if kind == *first_kind.get_or_insert(kind) {
            // The reader counts the trimmed frames of an MP3's packet twice.
            part.push(&packet, kind.frames(), &mut store)?;
        } else {
            strays += 1;
        }
    }

    // Any data holds a few bytes that look like a packet, but an MP3 is mostly packets.
    let has_header = reader
        .tracks()
        .iter()
        .any(|track| track.num_frames.is_some());
    if !has_header && (part.packets.len() < 2 || store.bytes.len() < file.len() / 2) {
        return Err(unrecognised());
    }
    if strays > MAX_STRAY_MP3_PACKETS {
        return Err(Error::new(
            "the file is damaged, or changes its sample rate or channels part of the way through",
        ));
    }
    let (track, codec) = audio_track(&reader)?;
    let mut part = part.finish(codec);
    // The reader trims whatever follows the stated length, which is too much when two files were
    // joined.
    let decoded = part.packets.last().map_or(0, |packet| packet.frames.end);
    part.heard.end = decoded.saturating_sub(track.padding.unwrap_or(0) as usize);
    check_length(&part, track.num_frames, 0)?;

    let mut encoded = store.into_encoded(vec![part], LoopMarks::None);
    if track.delay.unwrap_or(0) == 0 {
        encoded.unmarked_silence = MP3_SILENCE;
    }
    Ok(encoded)
}

/// What all packets of one MP3 share.
#[derive(Clone, Copy, PartialEq)]
struct Mp3Kind {
    version: u8,
    layer: u8,
    sample_rate_code: u8,
    is_mono: bool,
}

impl Mp3Kind {
    const MPEG_1: u8 = 0b11;

    fn of(packet: &[u8]) -> Self {
        Self {
            version: (packet[1] >> 3) & 0b11,
            layer: (packet[1] >> 1) & 0b11,
            sample_rate_code: (packet[2] >> 2) & 0b11,
            is_mono: packet[3] >> 6 == 0b11,
        }
    }

    fn frames(self) -> u64 {
        if self.version == Self::MPEG_1 {
            1152
        } else {
            576
        }
    }
}

fn stream<'a>(source: impl MediaSource + 'a) -> MediaSourceStream<'a> {
    MediaSourceStream::new(Box::new(source), MediaSourceStreamOptions::default())
}

fn audio_track(reader: &dyn FormatReader) -> Result<(Track, AudioCodecParameters)> {
    let track = reader
        .default_track(TrackType::Audio)
        .ok_or_else(unrecognised)?;
    let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
        return Err(unrecognised());
    };
    match codec.codec {
        codecs::CODEC_ID_VORBIS | codecs::CODEC_ID_FLAC | codecs::CODEC_ID_MP3 => {}
        codecs::CODEC_ID_OPUS => return Err(unsupported("Ogg Opus")),
        codecs::CODEC_ID_MP1 | codecs::CODEC_ID_MP2 => return Err(unsupported("MP1 or MP2")),
        _ => return Err(unrecognised()),
    }
    let channels = codec
        .channels
        .as_ref()
        .map_or(0, |channels| channels.count());
    check_layout(channels, codec.sample_rate.unwrap_or(0))?;
    Ok((track.clone(), codec.clone()))
}

fn tags(reader: &mut dyn FormatReader) -> Vec<(String, String)> {
    let mut metadata = reader.metadata();
    let Some(revision) = metadata.skip_to_latest() else {
        return Vec::new();
    };
    let of_tracks = revision
        .per_track
        .iter()
        .flat_map(|track| &track.metadata.tags);
    revision
        .media
        .tags
        .iter()
        .chain(of_tracks)
        .map(|tag| (tag.raw.key.clone(), tag.raw.value.to_string()))
        .collect()
}

fn check_length(part: &Part, stated: Option<u64>, tolerance: usize) -> Result<()> {
    let found = part.heard.len();
    match stated {
        Some(stated) if ((found + tolerance) as u64) < stated => Err(Error::new(format!(
            "the file is cut off or damaged: it has {found} of its {stated} samples"
        ))),
        _ => Ok(()),
    }
}

fn damaged(cause: ReadError) -> Error {
    match cause {
        ReadError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            Error::new("the file is cut off or damaged: it ends too soon")
        }
        _ => Error::new(format!("the file is damaged ({cause})")),
    }
}

/// The packets of all parts, end to end.
#[derive(Default)]
struct Store {
    bytes: Vec<u8>,
    packet_count: usize,
}

impl Store {
    fn into_encoded(self, parts: Vec<Part>, loop_marks: LoopMarks) -> Encoded {
        Encoded {
            sample_rate: parts[0].codec.sample_rate.unwrap_or(1),
            bytes: self.bytes.into(),
            parts,
            loop_marks,
            unmarked_silence: UnmarkedSilence::default(),
        }
    }
}

#[derive(Default)]
struct PartBuilder {
    packets: Vec<Packet>,
    decoded: usize,
    /// The time of the first decoded frame. What comes before time 0 is not heard.
    first_time: i64,
    delay: usize,
    padding: usize,
}

impl PartBuilder {
    fn push(&mut self, packet: &ReadPacket, frame_count: u64, store: &mut Store) -> Result<()> {
        if store.packet_count == MAX_PACKETS {
            return Err(Error::new(format!(
                "the file is too long: it has more than {MAX_PACKETS} packets"
            )));
        }
        if self.packets.is_empty() {
            self.first_time = packet.pts.get();
            let before_zero = self.first_time.min(0).unsigned_abs();
            self.delay = packet.trim_start.get().max(before_zero) as usize;
        }
        // Only the last packets hold padding. A trim before them comes from a rounded time, and
        // would click.
        match packet.trim_end.get() as usize {
            0 => self.padding = 0,
            trim => self.padding += trim,
        }

        let bytes = store.bytes.len()..store.bytes.len() + packet.data.len();
        let frames = self.decoded..self.decoded + frame_count as usize;
        store.bytes.extend_from_slice(&packet.data);
        store.packet_count += 1;
        self.decoded = frames.end;
        self.packets.push(Packet { bytes, frames });
        Ok(())
    }

    fn finish(self, codec: AudioCodecParameters) -> Part {
        let heard = self.delay.min(self.decoded)..self.decoded.saturating_sub(self.padding);
        Part {
            codec,
            packets: self.packets,
            heard,
        }
    }
}
