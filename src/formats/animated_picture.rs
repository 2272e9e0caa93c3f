//! The frames of an animated GIF, PNG or WebP file.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, Delay, Frames, ImageDecoder, ImageError, ImageFormat, Limits, Rgba};

use super::animation::DEFAULT_DURATION;
use crate::base::{Clip, DVec2, Error, Image, Result, Texture2D};
use crate::resource::Loader;

const MAX_FRAMES: u64 = 65_535;
const BYTES_PER_PIXEL: u64 = 4;
/// How many frames a decoder works on at once.
const WORKING_FRAMES: u64 = 4;
/// Room for a decoder's tables.
const TABLE_BYTES: u64 = 1 << 20;

pub(super) struct AnimatedPicture {
    pub size: DVec2,
    pub clip: Clip,
}

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| format.reading_enabled())
}

/// `None` for a still picture. The frames become textures of the asset being loaded, told apart by
/// `label`.
pub(super) fn decode(
    bytes: &[u8],
    label: &str,
    loader: &mut Loader<'_>,
) -> Result<Option<AnimatedPicture>> {
    // The decoders do not tell their number of frames, so a first pass counts them and keeps none.
    let Some(counted) = Decoder::open(bytes)? else {
        return Ok(None);
    };
    if counted.count_frames()? < 2 {
        return Ok(None);
    }
    let Some(decoder) = Decoder::open(bytes)? else {
        return Ok(None);
    };
    let mut clip = Clip::new().times(decoder.times);
    let mut size = DVec2::zeros();
    for (index, frame) in decoder.frames.enumerate() {
        let frame = frame.map_err(damaged)?;
        let seconds = to_seconds(frame.delay());
        let pixels = frame.into_buffer();
        let image = Image::from_bytes(pixels.width(), pixels.height(), pixels.into_raw())?;
        let texture = Texture2D::new(image);
        size = texture.size();
        let texture = loader.add_texture(&format!("{label} frame {index}"), texture);
        clip = clip.frame(texture, None, seconds);
    }
    Ok(Some(AnimatedPicture { size, clip }))
}

fn to_seconds(delay: Delay) -> f64 {
    let (numerator, denominator) = delay.numer_denom_ms();
    let seconds = f64::from(numerator) / f64::from(denominator) / 1000.0;
    if seconds > 0.0 {
        seconds
    } else {
        DEFAULT_DURATION
    }
}

struct Decoder<'a> {
    frames: Frames<'a>,
    frame_pixels: u64,
    /// How often it plays; 0 is for ever.
    times: u32,
}

impl<'a> Decoder<'a> {
    /// `None` for a file that cannot be animated.
    fn open(bytes: &'a [u8]) -> Result<Option<Self>> {
        match image::guess_format(bytes) {
            Ok(ImageFormat::Gif) => Self::open_gif(bytes).map(Some),
            Ok(ImageFormat::Png) => Self::open_png(bytes),
            Ok(ImageFormat::WebP) => Self::open_webp(bytes),
            _ => Ok(None),
        }
    }

    fn open_gif(bytes: &'a [u8]) -> Result<Self> {
        let mut gif = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        let frame_pixels = checked_pixels(&gif)?;
        gif.set_limits(limits_for(frame_pixels)).map_err(damaged)?;
        let mut decoder = Self::new(gif, frame_pixels);
        // A GIF counts the rounds after its first.
        if decoder.times > 0 {
            decoder.times += 1;
        }
        Ok(decoder)
    }

    fn open_png(bytes: &'a [u8]) -> Result<Option<Self>> {
        let png = PngDecoder::with_limits(Cursor::new(bytes), limits_for(Image::MAX_PIXELS))
            .map_err(damaged)?;
        if !png.is_apng().map_err(damaged)? {
            return Ok(None);
        }
        let frame_pixels = checked_pixels(&png)?;
        Ok(Some(Self::new(png.apng().map_err(damaged)?, frame_pixels)))
    }

    fn open_webp(bytes: &'a [u8]) -> Result<Option<Self>> {
        let mut webp = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        if !webp.has_animation() {
            return Ok(None);
        }
        let frame_pixels = checked_pixels(&webp)?;
        // Without a colour to clear to, a frame that should be wiped stays under the next.
        webp.set_background_color(Rgba([0; 4])).map_err(damaged)?;
        Ok(Some(Self::new(webp, frame_pixels)))
    }

    fn new(decoder: impl AnimationDecoder<'a>, frame_pixels: u64) -> Self {
        let times = match decoder.loop_count() {
            LoopCount::Finite(count) => count.get(),
            LoopCount::Infinite => 0,
        };
        Self {
            frames: decoder.into_frames(),
            frame_pixels,
            times,
        }
    }

    fn count_frames(self) -> Result<u64> {
        let mut count = 0;
        for frame in self.frames {
            frame.map_err(damaged)?;
            count += 1;
            if count > MAX_FRAMES {
                return Err(Error::new(format!(
                    "it has more frames than the limit of {MAX_FRAMES}"
                )));
            }
            if count * self.frame_pixels > Image::MAX_PIXELS {
                return Err(Error::new(format!(
                    "its frames hold more than the limit of {} pixels",
                    Image::MAX_PIXELS
                )));
            }
        }
        Ok(count)
    }
}

fn checked_pixels(decoder: &impl ImageDecoder) -> Result<u64> {
    let (width, height) = decoder.dimensions();
    Image::check_size(width, height)?;
    Ok(u64::from(width) * u64::from(height))
}

fn limits_for(frame_pixels: u64) -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(frame_pixels * BYTES_PER_PIXEL * WORKING_FRAMES + TABLE_BYTES);
    limits
}

fn damaged(cause: ImageError) -> Error {
    Error::new(format!("cannot read its frames: {cause}"))
}
