//! Text: shaped and wrapped by `cosmic-text`, with glyphs kept in the sprites' atlas.

mod bitmap;
mod font;
mod glyphs;
mod layout;
mod layouts;
mod outline;
mod shaper;
mod span;
mod typesetter;

pub use font::Font;
pub(crate) use layouts::Layouts;
pub use span::{Markup, Span};
pub(super) use typesetter::Typesetter;

use crate::base::{Color, DVec2, Handle};

/// The side of a text's box that its shorter lines keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// The left.
    Left,
    /// The middle.
    Center,
    /// The right.
    Right,
}

impl Align {
    /// How much of the spare width goes before a line.
    pub(crate) fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// A piece of text to draw or measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a> {
    text: &'a str,
    /// These follow `text`.
    spans: &'a [Span],
    position: DVec2,
    anchor: DVec2,
    size: f64,
    color: Color,
    wrap: Option<f64>,
    font: Option<Handle<Font>>,
    align: Option<Align>,
    outline: Option<(f64, Color)>,
    shadow: Option<(DVec2, Color)>,
    revealed: usize,
}

impl<'a> Text<'a> {
    /// White text of size 16 in the built-in font, with its top-left corner at `position`.
    pub fn new(text: &'a str, position: DVec2) -> Self {
        Self {
            text,
            spans: &[],
            position,
            anchor: DVec2::zeros(),
            size: 16.0,
            color: Color::WHITE,
            wrap: None,
            font: None,
            align: None,
            outline: None,
            shadow: None,
            revealed: usize::MAX,
        }
    }

    /// The same for text with colours and icons in it.
    pub fn from_spans(spans: &'a [Span], position: DVec2) -> Self {
        Self {
            spans,
            ..Self::new("", position)
        }
    }

    /// Sets the font size. A line is 1.25 times as high, or as high as a BMFont says.
    #[must_use]
    pub fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour. A colour emoji, an icon or a span with a colour of its own takes only the
    /// alpha.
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

    /// Lines up shorter lines within the box. To centre each line on the position, also set the
    /// [`anchor`](Self::anchor).
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self {
            align: Some(align),
            ..self
        }
    }

    /// Draws a line around each letter, at most 16 screen pixels wide. The box stays as it is.
    #[must_use]
    pub fn outline(self, width: f64, color: Color) -> Self {
        Self {
            outline: Some((width, color)),
            ..self
        }
    }

    /// Draws a shadow, `shift` away.
    #[must_use]
    pub fn shadow(self, shift: DVec2, color: Color) -> Self {
        Self {
            shadow: Some((shift, color)),
            ..self
        }
    }

    /// Shows only the first `count` characters, each where it is in the whole text. So a
    /// typewriter never moves a word to the next line.
    #[must_use]
    pub fn reveal(self, count: usize) -> Self {
        Self {
            revealed: count,
            ..self
        }
    }

    /// How many characters there are to [`reveal`](Self::reveal). An icon is one.
    pub fn length(&self) -> usize {
        self.pieces().map(|piece| piece.chars().count()).sum()
    }

    /// This text moved by `shift`.
    #[must_use]
    pub fn shifted(self, shift: DVec2) -> Self {
        Self {
            position: self.position + shift,
            ..self
        }
    }

    /// The same look, for other words.
    pub(crate) fn with_spans<'b>(&self, spans: &'b [Span]) -> Text<'b> {
        Text {
            text: "",
            spans,
            position: self.position,
            anchor: self.anchor,
            size: self.size,
            color: self.color,
            wrap: self.wrap,
            font: self.font,
            align: self.align,
            outline: self.outline,
            shadow: self.shadow,
            revealed: self.revealed,
        }
    }

    /// All of its characters, in order.
    fn pieces(&self) -> impl Iterator<Item = &'a str> {
        let of_spans = self.spans.iter().map(Span::text);
        std::iter::once(self.text).chain(of_spans)
    }

    /// Each span, with the index of the character after it.
    fn span_ends(&self) -> impl Iterator<Item = (usize, &'a Span)> {
        self.spans.iter().scan(0, |end, span| {
            *end += span.text().chars().count();
            Some((*end, span))
        })
    }
}
