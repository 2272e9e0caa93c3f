//! Sets text in a BMFont, whose glyphs are pictures.

use std::ops::Range;

use super::layout::{GlyphKey, GlyphPicture, Layout, PositionedGlyph, Request};
use super::{Align, Font};
use crate::base::{DVec2, Handle, Image, Rect, vec2};
use crate::formats::BitmapFont;

/// No glyph is enlarged past this many pixels a side.
const MAX_SIDE: f64 = 1024.0;

/// A character, in glyph pixels.
struct Letter {
    letter: char,
    advance: f64,
    /// Added before it, unless it starts a line.
    kerning: f64,
}

pub(super) fn shape(font: &BitmapFont, handle: Handle<Font>, request: &Request<'_>) -> Layout {
    let scale = f64::from(request.size) / font.size;
    let line_height = font.line_height * scale;
    let letters = letters_of(font, request, scale);
    let lines = break_lines(&letters, request.wrap.map_or(f64::INFINITY, f64::from));
    let widths = lines.iter().map(|line| width_of(&letters[line.clone()]));
    let mut layout = Layout {
        size: vec2(widths.fold(0.0, f64::max), lines.len() as f64 * line_height),
        ..Layout::default()
    };
    let share = request.align.unwrap_or(Align::Left).share();
    for (row, line) in lines.into_iter().enumerate() {
        let spare = layout.size.x - width_of(&letters[line.clone()]);
        let mut pen = vec2(spare * share, row as f64 * line_height);
        for index in line.clone() {
            let letter = &letters[index];
            if index > line.start {
                pen.x += letter.kerning;
            }
            if let Some(size) = request.icon_at(index) {
                let center = pen + vec2(size.x, line_height) / 2.0;
                layout.icons.push((index, Rect::from_center(center, size)));
            } else if !letter.letter.is_control() {
                let key = GlyphKey::Bitmap {
                    font: handle,
                    letter: letter.letter,
                    size: request.size.to_bits(),
                };
                let pen = pen.map(f64::round);
                layout.glyphs.push(PositionedGlyph { key, pen, index });
            }
            pen.x += letter.advance;
        }
    }
    layout
}

fn letters_of(font: &BitmapFont, request: &Request<'_>, scale: f64) -> Vec<Letter> {
    let mut letters = Vec::new();
    let mut previous = '\n';
    for (index, letter) in request.text.chars().enumerate() {
        let advance = match request.icon_at(index) {
            Some(size) => size.x,
            None => font.advance(letter) * scale,
        };
        letters.push(Letter {
            letter,
            advance,
            kerning: font.kerning(previous, letter) * scale,
        });
        previous = letter;
    }
    letters
}

/// Breaks after a space where it can, and else within the word.
fn break_lines(letters: &[Letter], wrap: f64) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    let mut word_start = 0;
    let mut width = 0.0;
    for (index, letter) in letters.iter().enumerate() {
        if letter.letter == '\n' {
            lines.push(start..index);
            start = index + 1;
            width = 0.0;
            continue;
        }
        if index > start {
            width += letter.kerning;
        }
        width += letter.advance;
        if letter.letter.is_whitespace() {
            word_start = index + 1;
        } else if width > wrap && index > start {
            let end = if word_start > start {
                word_start
            } else {
                index
            };
            lines.push(start..end);
            start = end;
            width = width_of(&letters[start..=index]);
        }
    }
    lines.push(start..letters.len());
    lines
}

/// Spaces at the end do not count.
fn width_of(line: &[Letter]) -> f64 {
    let last = line.iter().rposition(|each| !each.letter.is_whitespace());
    let inked = &line[..last.map_or(0, |last| last + 1)];
    let advances: f64 = inked.iter().map(|letter| letter.advance).sum();
    let kernings: f64 = inked.iter().skip(1).map(|letter| letter.kerning).sum();
    advances + kernings
}

/// The glyph at a font size, with hard pixels. `None` if it has none.
pub(super) fn rasterise(font: &BitmapFont, letter: char, size: f32) -> Option<GlyphPicture> {
    let scale = f64::from(size) / font.size;
    let (picture, offset) = font.picture(letter)?;
    let own_size: DVec2 = vec2(picture.width(), picture.height()).cast();
    let scaled = (own_size * scale).map(f64::round);
    if scaled.min() < 1.0 || scaled.max() > MAX_SIDE {
        return None;
    }
    let image = Image::from_fn(scaled.x as u32, scaled.y as u32, |x, y| {
        let middle = vec2(x, y).cast::<f64>().add_scalar(0.5);
        let source = middle.component_mul(&own_size).component_div(&scaled);
        picture.get(source.x as i32, source.y as i32)
    });
    Some(GlyphPicture {
        image,
        offset: (offset * scale).map(f64::round),
        has_colors: false,
    })
}
