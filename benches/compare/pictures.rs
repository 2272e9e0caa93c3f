//! The pictures and the font that every side draws with.

use std::fs;

use tilestone::{Color, DVec2, Image, Result, vec2};

use crate::common::Arguments;
use crate::common::drawing::{BALLS, SHEET_COLUMNS, WALKER_FRAMES, WALKER_SIZE};

/// The kinds of tile from this one on are round, with transparent corners.
const FIRST_ROUND_TILE: u32 = 200;

pub fn write_all(arguments: &Arguments) -> Result<()> {
    let balls = Image::from_fn(16 * BALLS as u32, 16, |x, y| ball(x / 16, x % 16, y));
    balls.save(arguments.path("balls.png"))?;
    for index in 0..BALLS as u32 {
        let one = Image::from_fn(16, 16, |x, y| ball(index, x, y));
        one.save(arguments.path(&format!("ball-{index}.png")))?;
    }
    for (side, rows) in [(16, 1), (32, 20), (48, 20)] {
        tiles(side, rows).save(arguments.path(&format!("tiles-{side}.png")))?;
    }
    walker().save(arguments.path("walker.png"))?;
    fs::write(arguments.path("font.ttf"), dejavu::sans::regular())?;
    Ok(())
}

fn hue(index: u32) -> Color {
    let channel = |step: u32| 60 + (index * step % 180) as u8;
    Color::rgb(channel(53), channel(101), channel(29))
}

/// How far a pixel is from the middle of a picture of this size, as a share of the way to its edge.
fn from_middle(x: u32, y: u32, size: DVec2) -> f64 {
    let center = vec2(x, y).cast::<f64>().add_scalar(0.5);
    (center.component_div(&size) * 2.0).add_scalar(-1.0).norm()
}

/// Soft-edged, and 14 pixels across.
fn ball(index: u32, x: u32, y: u32) -> Color {
    hue(index).faded(7.3 - 8.0 * from_middle(x, y, vec2(16.0, 16.0)))
}

/// Lightly speckled.
fn tiles(side: u32, rows: u32) -> Image {
    let columns = u32::from(SHEET_COLUMNS);
    Image::from_fn(side * columns, side * rows, |x, y| {
        let kind = y / side * columns + x / side;
        let is_corner = from_middle(x % side, y % side, DVec2::repeat(side.into())) > 1.0;
        if kind >= FIRST_ROUND_TILE && is_corner {
            return Color::TRANSPARENT;
        }
        let speckle = f64::from((x * 5 + y * 3) % 4) * 0.02;
        hue(kind).mixed(Color::BLACK, speckle)
    })
}

/// An oval that fills each frame, with a stripe that moves.
fn walker() -> Image {
    let [width, height] = WALKER_SIZE.map(|side| side as u32);
    Image::from_fn(width * WALKER_FRAMES, height, |x, y| {
        if from_middle(x % width, y, vec2(width, height).cast()) > 1.0 {
            Color::TRANSPARENT
        } else {
            hue(x / width + y / 4)
        }
    })
}
