use std::fmt;
use std::ops::Mul;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Error;

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// It parses from, and prints as, `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible.
    pub a: u8,
}

impl Color {
    /// Leaves a picture unchanged when used as a tint.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// This colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub const fn faded(self, opacity: f64) -> Self {
        Self {
            a: (self.a as f64 * opacity.clamp(0.0, 1.0) + 0.5) as u8,
            ..self
        }
    }

    /// The colour `amount` of the way from this one to `other`.
    #[must_use]
    pub fn mixed(self, other: Self, amount: f64) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        let mix = |from: u8, to: u8| {
            let exact = f64::from(from) * (1.0 - amount) + f64::from(to) * amount;
            (exact + 0.5) as u8
        };
        Self::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        const ONES: u64 = 0x0001_0001_0001;
        if self.a == 255 {
            return self.into();
        }
        // Red, green and blue have 16 bits each of one word, and are scaled together.
        let channels = u64::from(self.r) | u64::from(self.g) << 16 | u64::from(self.b) << 32;
        let products = channels * u64::from(self.a) + 128 * ONES;
        let scaled = products + (products >> 8 & (255 * ONES));
        let [_, red, _, green, _, blue, ..] = scaled.to_le_bytes();
        [red, green, blue, self.a]
    }

    pub(crate) fn from_premultiplied([r, g, b, a]: [u8; 4]) -> Self {
        let straight = |value: u8| match u32::from(a) {
            0 => 0,
            255 => value,
            alpha => ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8,
        };
        Self::rgba(straight(r), straight(g), straight(b), a)
    }
}

/// `value` times `factor`, where 255 stands for 1, rounded to the nearest.
#[inline]
fn scale(value: u8, factor: u8) -> u8 {
    ((u32::from(value) * u32::from(factor) + 127) / 255) as u8
}

/// White, the tint that changes nothing.
impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

/// Tints one colour by another, channel by channel.
impl Mul for Color {
    type Output = Self;

    fn mul(self, tint: Self) -> Self {
        Self::rgba(
            scale(self.r, tint.r),
            scale(self.g, tint.g),
            scale(self.b, tint.b),
            scale(self.a, tint.a),
        )
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let not_a_color = || {
            Error::new(format!(
                "`{text}` is not a colour: write #rrggbb or #rrggbbaa"
            ))
        };
        let digits = text.trim().trim_start_matches('#');
        // `from_str_radix` would accept a sign.
        if digits.starts_with('+') {
            return Err(not_a_color());
        }
        let value = u32::from_str_radix(digits, 16).map_err(|_| not_a_color())?;
        let rgba = match digits.len() {
            6 => value << 8 | 0xff,
            8 => value,
            _ => return Err(not_a_color()),
        };
        Ok(rgba.to_be_bytes().into())
    }
}

impl TryFrom<String> for Color {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a != 255 {
            write!(out, "{:02x}", self.a)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn premultiplying_rounds_each_channel_to_the_nearest() {
        for alpha in 0..=255 {
            for value in 0..=255 {
                let color = Color::rgba(value, !value, value / 3, alpha);
                let expected = [color.r, color.g, color.b, 255].map(|value| scale(value, alpha));
                assert_eq!(color.premultiplied(), expected);
            }
        }
    }

    #[test]
    fn hex_round_trips() {
        assert_eq!("#FF8000".parse(), Ok(Color::rgb(255, 128, 0)));
        assert_eq!(
            "#01020304".parse::<Color>().unwrap().to_string(),
            "#01020304"
        );
        for bad in ["", "#12", "#+12345", "#ggghhh", "#ééé"] {
            assert!(bad.parse::<Color>().is_err(), "{bad}");
        }
    }
}
