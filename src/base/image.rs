use std::fmt;
use std::io::Cursor;
use std::path::Path;

use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{Color, Error, Rect, Result, floor_to_i32};

/// A picture in memory: rows from the top, four bytes a pixel, straight RGBA.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    bytes: Vec<u8>,
}

impl Image {
    /// The longest side that [`Image::decode`] accepts.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most pixels that [`Image::decode`] accepts: 8192 x 8192.
    pub const MAX_PIXELS: u64 = 1 << 26;

    /// A picture of one colour.
    ///
    /// # Panics
    /// If its four bytes a pixel do not fit in memory.
    pub fn new(width: u32, height: u32, color: Color) -> Self {
        let pixel: [u8; 4] = color.into();
        let bytes = pixel.repeat(width as usize * height as usize);
        Self {
            width,
            height,
            bytes,
        }
    }

    /// A picture with the colour that `pixel` gives for each x and y.
    ///
    /// # Panics
    /// If its four bytes a pixel do not fit in memory.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let mut bytes = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            bytes.extend((0..width).flat_map(|x| <[u8; 4]>::from(pixel(x, y))));
        }
        Self {
            width,
            height,
            bytes,
        }
    }

    /// The magenta and black checks that stand in for a missing picture.
    pub(crate) fn checkered() -> Self {
        const SIDE: u32 = 16;
        const CHECK_SIDE: u32 = 4;
        let color = |x: u32, y: u32| {
            if (x / CHECK_SIDE + y / CHECK_SIDE).is_multiple_of(2) {
                Color::rgb(255, 0, 255)
            } else {
                Color::BLACK
            }
        };
        Self::from_fn(SIDE, SIDE, color)
    }

    /// A picture from straight RGBA bytes.
    ///
    /// # Errors
    /// Unless there are four bytes for each pixel.
    pub fn from_bytes(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return Err(Error::new(format!(
                "{} bytes are not a {width}x{height} RGBA picture",
                bytes.len()
            )));
        }
        Ok(Self {
            width,
            height,
            bytes,
        })
    }

    /// Decodes a PNG, JPEG, WebP, GIF or BMP file, recognised by its content and turned upright.
    ///
    /// # Errors
    /// If the data is damaged, in another format, or past [`Image::MAX_SIDE`] or
    /// [`Image::MAX_PIXELS`].
    pub fn decode(file: &[u8]) -> Result<Self> {
        Self::decode_turning(file, true)
    }

    /// The same, whichever way up the file says that it is.
    #[cfg(feature = "tiled")]
    pub(crate) fn decode_as_stored(file: &[u8]) -> Result<Self> {
        Self::decode_turning(file, false)
    }

    fn decode_turning(file: &[u8], turns_upright: bool) -> Result<Self> {
        let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
        let format = reader.format();
        if !format.is_some_and(|format| format.reading_enabled()) {
            return Err(Error::new("not a PNG, JPEG, WebP, GIF or BMP picture"));
        }
        let mut limits = Limits::default();
        limits.max_alloc = Some(Self::MAX_PIXELS * 8);
        reader.limits(limits);
        let damaged = |cause: ImageError| Error::new(format!("the picture is damaged: {cause}"));
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width, height)?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if turns_upright {
            picture.apply_orientation(orientation);
        }
        Self::from_bytes(
            picture.width(),
            picture.height(),
            picture.into_rgba8().into_raw(),
        )
    }

    pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
        let fault = if width == 0 || height == 0 {
            "it has no pixels".to_owned()
        } else if width.max(height) > Self::MAX_SIDE {
            format!("the limit is {} pixels a side", Self::MAX_SIDE)
        } else if u64::from(width) * u64::from(height) > Self::MAX_PIXELS {
            format!("the limit is {} pixels in all", Self::MAX_PIXELS)
        } else {
            return Ok(());
        };
        Err(Error::new(format!(
            "the picture is {width}x{height}: {fault}"
        )))
    }

    /// Writes the picture as a PNG file. A browser downloads it.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let written = self
            .to_png()
            .and_then(|png| super::disk::hand_over(path.as_ref(), &png));
        written.map_err(|error| error.in_file(path))
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Cursor::new(Vec::new());
        image::write_buffer_with_format(
            &mut png,
            &self.bytes,
            self.width,
            self.height,
            ColorType::Rgba8,
            ImageFormat::Png,
        )
        .map_err(Error::new)?;
        Ok(png.into_inner())
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All pixels, row by row, as straight RGBA.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The colours of all pixels, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = Color> {
        let (pixels, _) = self.bytes.as_chunks::<4>();
        pixels.iter().copied().map(Color::from)
    }

    /// The colour of one pixel; transparent outside the picture.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Color {
        let (pixels, _) = self.bytes.as_chunks::<4>();
        match self.index(x, y) {
            Some(index) => pixels[index].into(),
            None => Color::TRANSPARENT,
        }
    }

    /// Changes one pixel; does nothing outside the picture.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, color: Color) {
        if let Some(index) = self.index(x, y) {
            let (pixels, _) = self.bytes.as_chunks_mut::<4>();
            pixels[index] = color.into();
        }
    }

    /// A copy of `area`, transparent where that lies outside the picture. Fractions round down,
    /// and a side is at most [`Image::MAX_SIDE`].
    #[must_use]
    pub fn cropped(&self, area: Rect) -> Self {
        let left = floor_to_i32(area.left());
        let top = floor_to_i32(area.top());
        let side = |length: f64| (length as u32).min(Self::MAX_SIDE);
        Self::from_fn(side(area.size.x), side(area.size.y), |x, y| {
            self.get(
                left.saturating_add_unsigned(x),
                top.saturating_add_unsigned(y),
            )
        })
    }

    /// Replaces the pixels under `other`, placed with its top-left corner at `left`, `top`.
    pub fn paste(&mut self, other: &Image, left: i32, top: i32) {
        for y in 0..other.height as i32 {
            for x in 0..other.width as i32 {
                self.set(
                    left.saturating_add(x),
                    top.saturating_add(y),
                    other.get(x, y),
                );
            }
        }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        // A negative coordinate becomes a very large one, so one comparison tests both ends.
        if (x as u32) < self.width && (y as u32) < self.height {
            Some(y as usize * self.width as usize + x as usize)
        } else {
            None
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({}x{})", self.width, self.height)
    }
}
