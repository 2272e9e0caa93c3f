//! The outline of a glyph, as a fatter glyph that is drawn under it.

use super::layout::GlyphPicture;
use crate::base::{Color, Image, vec2};

/// A white picture of all that lies within `width` pixels of the glyph.
pub(super) fn around(glyph: &GlyphPicture, width: f64) -> GlyphPicture {
    let reach = width.ceil() as i32;
    let source = &glyph.image;
    let margin = 2 * reach as u32;
    let mut image = Image::new(
        source.width() + margin,
        source.height() + margin,
        Color::TRANSPARENT,
    );
    for y in 0..source.height() as i32 {
        for x in 0..source.width() as i32 {
            let alpha = source.get(x, y).a;
            let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let is_inside = neighbours.iter().all(|&(x, y)| source.get(x, y).a == 255);
            // Only the edge can reach further than its neighbours do.
            let own_width = if is_inside { 0.0 } else { width };
            if alpha > 0 {
                stamp(&mut image, [x + reach, y + reach], own_width, alpha);
            }
        }
    }
    GlyphPicture {
        image,
        offset: glyph.offset.add_scalar(-f64::from(reach)),
        has_colors: false,
    }
}

/// Raises the alpha within a disc, whose edge is smooth.
fn stamp(image: &mut Image, [center_x, center_y]: [i32; 2], radius: f64, alpha: u8) {
    let reach = radius.ceil() as i32;
    for y in -reach..=reach {
        for x in -reach..=reach {
            let coverage = (radius + 1.0 - vec2(x, y).cast::<f64>().norm()).clamp(0.0, 1.0);
            let covered = (f64::from(alpha) * coverage).round() as u8;
            if covered > image.get(center_x + x, center_y + y).a {
                image.set(
                    center_x + x,
                    center_y + y,
                    Color::rgba(255, 255, 255, covered),
                );
            }
        }
    }
}
