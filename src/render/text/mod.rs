//! Text: shaped and wrapped by `cosmic-text`, with glyphs kept in the sprites' atlas.

mod font;
mod glyphs;
mod layouts;
mod shaper;
mod typesetter;

pub use font::Font;
pub(super) use typesetter::Typesetter;

use crate::base::{Color, DVec2, Handle};

/// A piece of text to draw or measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a> {
    text: &'a str,
    position: DVec2,
    anchor: DVec2,
    size: f64,
    color: Color,
    wrap: Option<f64>,
    font: Option<Handle<Font>>,
}

impl<'a> Text<'a> {
    /// White text of size 16 in the built-in font, with its top-left corner at `position`.
    pub fn new(text: &'a str, position: DVec2) -> Self {
        Self {
            text,
            position,
            anchor: DVec2::zeros(),
            size: 16.0,
            color: Color::WHITE,
            wrap: None,
            font: None,
        }
    }

    /// Sets the font size. A line is 1.25 times as high.
    #[must_use]
    pub fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour. A colour emoji keeps its own, and takes only the alpha.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Breaks lines to fit this width. The text's box is as wide as its longest line, and lines
    /// that read from right to left keep to its right edge.
    #[must_use]
    pub fn wrap(self, width: f64) -> Self {
        Self {
            wrap: Some(width),
            ..self
        }
    }

    /// Sets the font.
    #[must_use]
    pub fn font(self, font: Handle<Font>) -> Self {
        Self {
            font: Some(font),
            ..self
        }
    }

    /// Sets which point of the text's box goes to its position: (0.5, 0.5) centres it, (1, 0) is
    /// the top right.
    #[must_use]
    pub fn anchor(self, anchor: DVec2) -> Self {
        Self { anchor, ..self }
    }

    /// This text moved by `shift`, as for a shadow.
    #[must_use]
    pub fn shifted(self, shift: DVec2) -> Self {
        Self {
            position: self.position + shift,
            ..self
        }
    }
}
