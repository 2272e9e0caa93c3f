//! Writes a picture too large for memory, a band of rows at a time.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use tilestone::{DVec2, Error, Image, Rect, Result};

const BAND_PIXELS: u32 = 1 << 24;

/// Writes a picture of `size`, asking `draw` for each piece of at most `side` pixels a side.
pub fn write_png(
    path: &Path,
    size: DVec2,
    side: u32,
    mut draw: impl FnMut(Rect) -> Result<Image>,
) -> Result<()> {
    let width = size.x as u32;
    let height = size.y as u32;
    let band_height = (BAND_PIXELS / width).clamp(1, side);
    let mut draw_band = |top: u32| -> Result<Vec<Image>> {
        let rows = band_height.min(height - top);
        let mut pieces = Vec::new();
        for left in (0..width).step_by(side as usize) {
            let columns = side.min(width - left);
            let piece = Rect::new(left.into(), top.into(), columns.into(), rows.into());
            pieces.push(draw(piece)?);
        }
        Ok(pieces)
    };
    // If drawing fails at all, it fails before a file that is there is touched.
    let first_band = draw_band(0)?;

    let in_file = |error: Error| error.in_file(path);
    let not_encoded = |error: png::EncodingError| in_file(Error::new(error));
    let file = File::create(path).map_err(|error| in_file(error.into()))?;
    let mut file = BufWriter::new(file);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(not_encoded)?;
    let mut stream = writer.stream_writer().map_err(not_encoded)?;
    write_band(&mut stream, first_band).map_err(in_file)?;
    for top in (band_height..height).step_by(band_height as usize) {
        write_band(&mut stream, draw_band(top)?).map_err(in_file)?;
    }
    stream.finish().map_err(not_encoded)?;
    writer.finish().map_err(not_encoded)?;
    file.flush().map_err(|error| in_file(error.into()))
}

/// `pieces` lie side by side.
fn write_band(stream: &mut impl Write, pieces: Vec<Image>) -> Result<()> {
    for row in 0..pieces[0].height() as usize {
        for piece in &pieces {
            let length = piece.width() as usize * 4;
            stream.write_all(&piece.bytes()[row * length..][..length])?;
        }
    }
    Ok(())
}
