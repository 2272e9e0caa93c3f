//! The colour under the cursor, with a magnifier.

use tilestone::{CellRange, Color, DVec2, Frame, Image, Rect, vec2};

use super::draw::{self, DIM, LINE_WIDTH};
use super::piece::Piece;

/// The magnifier shows this many pixels on each side of the picked one.
const REACH: i32 = 6;
const CELLS_ACROSS: i32 = 2 * REACH + 1;
const CELL_SIDE: f64 = 16.0;
const MAGNIFIER_CORNER: DVec2 = vec2(726.0, 110.0);

pub(super) fn explain(frame: &mut Frame<'_>, pieces: &[Piece], cursor: DVec2) -> String {
    for piece in pieces {
        piece.draw(frame, Color::WHITE);
    }
    let pixel = pixel_at(frame, cursor);
    let surroundings = Rect::new(pixel.x, pixel.y, 1.0, 1.0).grown(REACH.into());
    let patch = frame.read_pixels(surroundings);
    let color = patch.get(REACH, REACH);
    draw_magnifier(frame, &patch);
    draw_swatch(frame, color);
    format!("Pixel ({}, {}) is {color}", pixel.x, pixel.y)
}

/// The pixel of the frame that shows a point of the lab.
fn pixel_at(frame: &Frame<'_>, point: DVec2) -> DVec2 {
    let visible = frame.visible();
    let share = (point - visible.position).component_div(&visible.size);
    share.component_mul(&frame.pixel_size()).map(f64::floor)
}

fn cell_area(x: i32, y: i32) -> Rect {
    Rect {
        position: MAGNIFIER_CORNER + vec2(x, y).cast() * CELL_SIDE,
        size: vec2(CELL_SIDE, CELL_SIDE),
    }
}

fn magnifier_area() -> Rect {
    let last = CELLS_ACROSS - 1;
    cell_area(0, 0).union(cell_area(last, last))
}

fn draw_magnifier(frame: &mut Frame<'_>, patch: &Image) {
    frame.fill_rect(magnifier_area().grown(LINE_WIDTH), DIM);
    for cell in CellRange::new(0, 0, CELLS_ACROSS, CELLS_ACROSS).cells() {
        frame.fill_rect(cell_area(cell.x, cell.y), patch.get(cell.x, cell.y));
    }
    let picked = cell_area(REACH, REACH);
    frame.stroke_rect(picked.grown(2.0 * LINE_WIDTH), LINE_WIDTH, Color::BLACK);
    frame.stroke_rect(picked.grown(LINE_WIDTH), LINE_WIDTH, Color::WHITE);
}

fn draw_swatch(frame: &mut Frame<'_>, color: Color) {
    let above = magnifier_area();
    let swatch = Rect::new(above.left(), above.bottom() + 14.0, above.size.x, 50.0);
    frame.fill_rect(swatch.grown(LINE_WIDTH), DIM);
    frame.fill_rect(swatch, color);

    let hex = color.to_string();
    let channels = format!("R {}  G {}  B {}  A {}", color.r, color.g, color.b, color.a);
    let below = |distance: f64| vec2(swatch.center().x, swatch.bottom() + distance);
    draw::label(frame, &hex, below(22.0), Color::WHITE);
    draw::label(frame, &channels, below(46.0), Color::WHITE);
}
