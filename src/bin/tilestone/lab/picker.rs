//! The colour under the cursor, with a magnifier.

use super::piece::Piece;
use super::{DIM, LINE, label};
use tilestone::{Color, DVec2, Frame, Rect, vec2};

/// Pixels on each side of the picked one.
const REACH: i32 = 6;
const CELL: f64 = 16.0;
const MAGNIFIER: DVec2 = vec2(726.0, 110.0);

pub(super) fn explain(frame: &mut Frame<'_>, pieces: &[Piece], cursor: DVec2) -> String {
    pieces
        .iter()
        .for_each(|piece| piece.draw(frame, Color::WHITE));
    let visible = frame.visible();
    let pixel = (cursor - visible.position)
        .component_div(&visible.size)
        .component_mul(&frame.pixel_size())
        .map(f64::floor);
    let patch = frame.read_pixels(
        Rect {
            position: pixel,
            size: vec2(1.0, 1.0),
        }
        .grown(REACH.into()),
    );

    let cell = |x: i32, y: i32| Rect {
        position: MAGNIFIER + vec2(x, y).cast() * CELL,
        size: vec2(CELL, CELL),
    };
    let lens = cell(0, 0).union(cell(2 * REACH, 2 * REACH));
    frame.fill_rect(lens.grown(LINE), DIM);
    tilestone::CellRange::new(0, 0, 2 * REACH + 1, 2 * REACH + 1)
        .cells()
        .for_each(|at| frame.fill_rect(cell(at.x, at.y), patch.get(at.x, at.y)));
    frame.stroke_rect(cell(REACH, REACH).grown(2.0 * LINE), LINE, Color::BLACK);
    frame.stroke_rect(cell(REACH, REACH).grown(LINE), LINE, Color::WHITE);

    let color = patch.get(REACH, REACH);
    let swatch = Rect::new(lens.left(), lens.bottom() + 14.0, lens.size.x, 50.0);
    frame.fill_rect(swatch.grown(LINE), DIM);
    frame.fill_rect(swatch, color);
    let rgba = format!("R {}  G {}  B {}  A {}", color.r, color.g, color.b, color.a);
    label(
        frame,
        &color.to_string(),
        vec2(swatch.center().x, swatch.bottom() + 22.0),
        Color::WHITE,
    );
    label(
        frame,
        &rgba,
        vec2(swatch.center().x, swatch.bottom() + 46.0),
        Color::WHITE,
    );
    format!("Pixel ({}, {}) is {color}", pixel.x, pixel.y)
}
