//! Reads a WAV file's format and loop, and cuts its samples into packets.

use std::ops::Range;
use std::sync::Arc;

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters, well_known as codecs};

use super::riff::{self, Chunks, Fields};
use super::{check_layout, compressed, unsupported};
use crate::audio::encoded::{Encoded, LoopMarks, Packet, Part, UnmarkedSilence};
use crate::base::{Error, Result};

// The encodings that the format chunk may name.
const PCM: u16 = 0x01;
const MS_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const GSM: u16 = 0x31;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;

/// A packet is as many whole blocks as hold this many frames.
const PACKET_FRAMES: usize = 1024;

/// Reads the WAV that begins at `start` in `file`.
pub(super) fn read(file: &Arc<[u8]>, start: usize) -> Result<Encoded> {
    let chunks = riff::chunks(&file[start..])?;
    let format =
        Format::read(chunks.format).ok_or_else(|| Error::new("the `fmt` chunk is too short"))?;
    check_layout(format.channels, format.sample_rate)?;

    let stated = chunks.data.len();
    let data = start + chunks.data.start..file.len().min(start + chunks.data.end);
    // Some tools count the spare byte after the last sample, and do not write it.
    let frame_bytes = format.pcm_frame_bytes().max(1);
    if data.len() / frame_bytes < stated / frame_bytes {
        return Err(Error::new(format!(
            "the file is cut off: it has {} of its {stated} bytes of samples",
            data.len()
        )));
    }

    let mut encoded = match format.encoding {
        MP3 => compressed::read_mp3(&file[data])?,
        MS_ADPCM | IMA_ADPCM => read_adpcm(&format, &file[data], &chunks)?,
        _ => read_pcm(&format, file, data)?,
    };
    if let Some(frames) = chunks.sampler.and_then(sampler_loop) {
        encoded.loop_marks = LoopMarks::Frames(frames);
    }
    Ok(encoded)
}

struct Format {
    encoding: u16,
    channels: usize,
    sample_rate: u32,
    bytes_per_second: usize,
    block_bytes: usize,
    bits: usize,
    is_big_endian: bool,
}

impl Format {
    fn read(fields: Fields<'_>) -> Option<Self> {
        let mut encoding = fields.u16_at(0)?;
        if encoding == EXTENSIBLE {
            // It also says which speakers the channels are for, but one is always mono and two are
            // stereo.
            encoding = fields.u16_at(24)?;
        }
        Some(Self {
            encoding,
            channels: fields.u16_at(2)?.into(),
            sample_rate: fields.u32_at(4)?,
            bytes_per_second: fields.u32_at(8)? as usize,
            block_bytes: fields.u16_at(12)?.into(),
            bits: fields.u16_at(14)?.into(),
            is_big_endian: fields.is_big_endian,
        })
    }

    /// Worked out, since the stated size of a block is often wrong.
    fn pcm_frame_bytes(&self) -> usize {
        self.bits.div_ceil(8) * self.channels
    }

    fn pcm_codec(&self) -> Result<AudioCodecId> {
        let is_block_size_sure =
            self.bytes_per_second == self.block_bytes * self.sample_rate as usize;
        if self.bits == 24 && self.block_bytes == 4 * self.channels && is_block_size_sure {
            // Tools disagree about what the four bytes hold.
            return Err(unsupported("a WAV with 24-bit samples in 4 bytes each"));
        }
        let in_order = |little, big| if self.is_big_endian { big } else { little };
        match (self.encoding, self.bits) {
            (PCM, 8) => Ok(codecs::CODEC_ID_PCM_U8),
            (PCM, 9..=16) => Ok(in_order(
                codecs::CODEC_ID_PCM_S16LE,
                codecs::CODEC_ID_PCM_S16BE,
            )),
            (PCM, 17..=24) => Ok(in_order(
                codecs::CODEC_ID_PCM_S24LE,
                codecs::CODEC_ID_PCM_S24BE,
            )),
            (PCM, 25..=32) => Ok(in_order(
                codecs::CODEC_ID_PCM_S32LE,
                codecs::CODEC_ID_PCM_S32BE,
            )),
            (FLOAT, 32) => Ok(in_order(
                codecs::CODEC_ID_PCM_F32LE,
                codecs::CODEC_ID_PCM_F32BE,
            )),
            (FLOAT, 64) => Ok(in_order(
                codecs::CODEC_ID_PCM_F64LE,
                codecs::CODEC_ID_PCM_F64BE,
            )),
            (A_LAW, 8) => Ok(codecs::CODEC_ID_PCM_ALAW),
            (MU_LAW, 8) => Ok(codecs::CODEC_ID_PCM_MULAW),
            (PCM | FLOAT | A_LAW | MU_LAW, bits) => {
                Err(unsupported(&format!("a WAV with {bits}-bit samples")))
            }
            (GSM, _) => Err(unsupported("a WAV compressed with GSM")),
            (encoding, _) => Err(unsupported(&format!(
                "a WAV in the encoding {encoding:#06x}"
            ))),
        }
    }

    /// The frames in an ADPCM block of this size: those in its header, and then two samples a byte.
    fn adpcm_frames(&self, block_bytes: usize) -> usize {
        let (header_bytes, header_frames) = if self.encoding == MS_ADPCM {
            (7, 2)
        } else {
            (4, 1)
        };
        match block_bytes.checked_sub(header_bytes * self.channels) {
            Some(rest) => header_frames + rest * 2 / self.channels,
            None => 0,
        }
    }

    /// The blocks in `data`, which are all heard.
    fn part(
        &self,
        codec_id: AudioCodecId,
        data: Range<usize>,
        block_bytes: usize,
        block_frames: usize,
    ) -> Part {
        let block_count = data.len() / block_bytes;
        let blocks_per_packet = PACKET_FRAMES.div_ceil(block_frames);
        let mut packets = Vec::new();
        for first in (0..block_count).step_by(blocks_per_packet) {
            let end = block_count.min(first + blocks_per_packet);
            packets.push(Packet {
                bytes: data.start + first * block_bytes..data.start + end * block_bytes,
                frames: first * block_frames..end * block_frames,
            });
        }
        let mut codec = AudioCodecParameters::new();
        codec
            .for_codec(codec_id)
            .with_sample_rate(self.sample_rate)
            .with_channels(Channels::Discrete(self.channels as u16))
            .with_frames_per_block(block_frames as u64)
            .with_max_frames_per_packet((blocks_per_packet * block_frames) as u64);
        Part {
            codec,
            packets,
            heard: 0..block_count * block_frames,
        }
    }
}

fn read_pcm(format: &Format, file: &Arc<[u8]>, data: Range<usize>) -> Result<Encoded> {
    let part = format.part(format.pcm_codec()?, data, format.pcm_frame_bytes(), 1);
    Ok(Encoded {
        sample_rate: format.sample_rate,
        bytes: file.clone(),
        parts: vec![part],
        loop_marks: LoopMarks::None,
        unmarked_silence: UnmarkedSilence::default(),
    })
}

fn read_adpcm(format: &Format, data: &[u8], chunks: &Chunks<'_>) -> Result<Encoded> {
    if format.bits != 4 {
        return Err(unsupported(&format!("a WAV in {}-bit ADPCM", format.bits)));
    }
    let block_bytes = format.block_bytes;
    let block_frames = format.adpcm_frames(block_bytes);
    if block_frames == 0 {
        return Err(Error::new(format!(
            "the file is damaged: {block_bytes} bytes are too few for an ADPCM block"
        )));
    }

    // The last block may be short, and the decoder takes only whole ones.
    let mut bytes = data.to_vec();
    bytes.resize(data.len().next_multiple_of(block_bytes), 0);
    let codec_id = if format.encoding == MS_ADPCM {
        codecs::CODEC_ID_ADPCM_MS
    } else {
        codecs::CODEC_ID_ADPCM_IMA_WAV
    };
    let mut part = format.part(codec_id, 0..bytes.len(), block_bytes, block_frames);
    let stored =
        data.len() / block_bytes * block_frames + format.adpcm_frames(data.len() % block_bytes);

    // Or it is filled up with silence, which a careful tool leaves out of the length in the `fact`
    // chunk.
    let mut unmarked_silence = UnmarkedSilence::default();
    let stated = chunks
        .fact
        .and_then(|fact| fact.u32_at(0))
        .map(|frames| frames as usize);
    match stated {
        Some(stated) if stated < stored && stored - stated < block_frames => {
            part.heard.end = stated;
        }
        _ => {
            part.heard.end = stored;
            unmarked_silence.after = block_frames;
        }
    }
    Ok(Encoded {
        sample_rate: format.sample_rate,
        bytes: bytes.into(),
        parts: vec![part],
        loop_marks: LoopMarks::None,
        unmarked_silence,
    })
}

/// The first loop in a `smpl` chunk.
fn sampler_loop(sampler: Fields<'_>) -> Option<Range<usize>> {
    let loop_count = sampler.u32_at(28)?;
    let first = sampler.u32_at(44)? as usize;
    let last = sampler.u32_at(48)? as usize;
    // A loop that was never set is all zeros.
    if loop_count == 0 || last == 0 {
        return None;
    }
    Some(first..last.saturating_add(1))
}
