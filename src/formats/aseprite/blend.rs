//! Aseprite's blend modes: those of the W3C's compositing spec and three more, rounded as Aseprite
//! rounds them.

use std::array;

use aseprite_loader::binary::blend_mode::BlendMode;

use super::{CLEAR, Pixel};

const ALPHA: usize = 3;

/// Red, green and blue, from 0 to 1.
type Rgb = [f64; 3];

pub(super) fn blend(mode: BlendMode, backdrop: Pixel, source: Pixel, opacity: u8) -> Pixel {
    let plain = over(backdrop, source, opacity);
    if mode == BlendMode::Normal || backdrop[ALPHA] == 0 {
        return plain;
    }
    let [red, green, blue] = mix(mode, backdrop, source);
    let blended = over(backdrop, [red, green, blue, source[ALPHA]], opacity);
    // The mode counts only as far as there is a backdrop to blend with.
    let partly_blended = fade(plain, blended, backdrop[ALPHA]);
    let overlap = combine_opacities(backdrop[ALPHA], combine_opacities(source[ALPHA], opacity));
    fade(partly_blended, blended, overlap)
}

pub(super) fn combine_opacities(first: u8, second: u8) -> u8 {
    multiply(first.into(), second.into()) as u8
}

/// `source` laid over `backdrop`.
fn over(backdrop: Pixel, source: Pixel, opacity: u8) -> Pixel {
    let source_alpha = combine_opacities(source[ALPHA], opacity);
    if backdrop[ALPHA] == 0 || source_alpha == 255 {
        return [source[0], source[1], source[2], source_alpha];
    }
    let alpha = screen(backdrop[ALPHA].into(), source_alpha.into());
    let channel = |index: usize| {
        let difference = i32::from(source[index]) - i32::from(backdrop[index]);
        (i32::from(backdrop[index]) + difference * i32::from(source_alpha) / alpha) as u8
    };
    [channel(0), channel(1), channel(2), alpha as u8]
}

/// The colour `amount` 255ths of the way between two others.
fn fade(from: Pixel, to: Pixel, amount: u8) -> Pixel {
    let mut faded = CLEAR;
    for index in 0..faded.len() {
        let difference = i32::from(to[index]) - i32::from(from[index]);
        faded[index] = (i32::from(from[index]) + multiply(difference, amount.into())) as u8;
    }
    faded
}

/// The colour that `mode` makes of two opaque ones.
fn mix(mode: BlendMode, backdrop: Pixel, source: Pixel) -> [u8; 3] {
    let by_channel = |formula: fn(i32, i32) -> i32| -> [u8; 3] {
        array::from_fn(|index| {
            formula(backdrop[index].into(), source[index].into()).clamp(0, 255) as u8
        })
    };
    let as_whole = |formula: fn(Rgb, Rgb) -> Rgb| {
        let fractions = |pixel: Pixel| array::from_fn(|index| f64::from(pixel[index]) / 255.0);
        formula(fractions(backdrop), fractions(source)).map(|channel| (channel * 255.0) as u8)
    };
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => by_channel(|_, front| front),
        BlendMode::Multiply => by_channel(multiply),
        BlendMode::Screen => by_channel(screen),
        BlendMode::Overlay => by_channel(|back, front| hard_light(front, back)),
        BlendMode::Darken => by_channel(i32::min),
        BlendMode::Lighten => by_channel(i32::max),
        BlendMode::ColorDodge => by_channel(|back, front| divide(back, 255 - front)),
        BlendMode::ColorBurn => by_channel(|back, front| 255 - divide(255 - back, front)),
        BlendMode::HardLight => by_channel(hard_light),
        BlendMode::SoftLight => by_channel(soft_light),
        BlendMode::Difference => by_channel(|back, front| (back - front).abs()),
        BlendMode::Exclusion => by_channel(|back, front| back + front - 2 * multiply(back, front)),
        BlendMode::Addition => by_channel(|back, front| back + front),
        BlendMode::Subtract => by_channel(|back, front| back - front),
        BlendMode::Divide => by_channel(divide),
        BlendMode::Hue => as_whole(|back, front| {
            with_luminosity(with_saturation(front, saturation(back)), luminosity(back))
        }),
        BlendMode::Saturation => as_whole(|back, front| {
            with_luminosity(with_saturation(back, saturation(front)), luminosity(back))
        }),
        BlendMode::Color => as_whole(|back, front| with_luminosity(front, luminosity(back))),
        BlendMode::Luminosity => as_whole(|back, front| with_luminosity(back, luminosity(front))),
    }
}

/// The product, rounded, where 255 stands for 1.
fn multiply(first: i32, second: i32) -> i32 {
    let product = first * second + 128;
    (product + (product >> 8)) >> 8
}

/// The quotient, rounded and at most 255, where 255 stands for 1.
fn divide(dividend: i32, divisor: i32) -> i32 {
    if dividend == 0 {
        0
    } else if dividend >= divisor {
        255
    } else {
        (dividend * 255 + divisor / 2) / divisor
    }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - multiply(back, front)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 {
        multiply(back, 2 * front)
    } else {
        screen(back, 2 * front - 255)
    }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let back = f64::from(back) / 255.0;
    let strength = 2.0 * f64::from(front) / 255.0 - 1.0;
    let room = if strength <= 0.0 {
        back * (1.0 - back)
    } else if back <= 0.25 {
        ((16.0 * back - 12.0) * back + 3.0) * back
    } else {
        back.sqrt() - back
    };
    ((back + strength * room) * 255.0).round() as i32
}

fn lowest([red, green, blue]: Rgb) -> f64 {
    red.min(green).min(blue)
}

fn highest([red, green, blue]: Rgb) -> f64 {
    red.max(green).max(blue)
}

fn saturation(color: Rgb) -> f64 {
    highest(color) - lowest(color)
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn with_saturation(color: Rgb, wanted: f64) -> Rgb {
    let floor = lowest(color);
    let range = saturation(color);
    let mut result = color.map(|channel| {
        if range > 0.0 {
            (channel - floor) * wanted / range
        } else {
            0.0
        }
    });
    // Where green ties for lowest, Aseprite's exports leave one channel as it was, unlike the spec.
    let [red, green, blue] = color;
    if green == floor && red == floor {
        result[0] = red;
    } else if green == floor && blue == floor {
        result[1] = green;
    }
    result
}

fn with_luminosity(color: Rgb, wanted: f64) -> Rgb {
    let shift = wanted - luminosity(color);
    let shifted = color.map(|channel| channel + shift);
    // A colour that has left the range is pulled toward the grey of its own luminosity.
    let grey = luminosity(shifted);
    let mut result = shifted;
    if lowest(shifted) < 0.0 {
        result = result.map(|channel| grey + (channel - grey) * grey / (grey - lowest(shifted)));
    }
    if highest(shifted) > 1.0 {
        result = result
            .map(|channel| grey + (channel - grey) * (1.0 - grey) / (highest(shifted) - grey));
    }
    result
}
