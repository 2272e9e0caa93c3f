//! The values of options, from text.

use tilestone::{Error, Image, Rect, Result};

use crate::game::generate::check_size;

const MAX_COORDINATE: f64 = 1e12;
const MAX_ZOOM: f64 = 4096.0;

pub fn seed(text: &str) -> Result<u64> {
    if let Ok(signed) = text.parse::<i64>() {
        return Ok(signed.cast_unsigned());
    }
    text.parse()
        .map_err(|_| Error::new("a seed is a whole number"))
}

pub fn world_size(text: &str) -> Result<[u32; 2]> {
    let size = size(text)?;
    check_size(size)?;
    Ok(size)
}

pub fn window_size(text: &str) -> Result<[u32; 2]> {
    let [width, height] = size(text)?;
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 || pixels > Image::MAX_PIXELS || width.max(height) > Image::MAX_SIDE {
        return Err(Error::new(format!(
            "a side is from 1 to {} pixels, with at most {} in all",
            Image::MAX_SIDE,
            Image::MAX_PIXELS
        )));
    }
    Ok([width, height])
}

fn size(text: &str) -> Result<[u32; 2]> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width) = width.trim().parse()
        && let Ok(height) = height.trim().parse()
    {
        return Ok([width, height]);
    }
    Err(Error::new("write a size as WIDTHxHEIGHT, such as 800x600"))
}

pub fn region(text: &str) -> Result<Rect> {
    let numbers: Option<Vec<f64>> = text.split(',').map(coordinate).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err(Error::new(
            "write a region as X,Y,WIDTH,HEIGHT, with a positive size",
        )),
    }
}

fn coordinate(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.abs() < MAX_COORDINATE).then_some(number)
}

pub fn zoom(text: &str) -> Result<f64> {
    match text.parse() {
        Ok(zoom) if (1.0 / MAX_ZOOM..=MAX_ZOOM).contains(&zoom) => Ok(zoom),
        _ => Err(Error::new("a zoom is a number from 0.00025 to 4096")),
    }
}
