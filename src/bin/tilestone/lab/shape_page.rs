//! A page of shapes to drag and turn.

use std::f64::consts::PI;

use tilestone::{Button, DVec2, Frame, Input};

use super::Page;
use super::piece::Piece;

const RADIANS_PER_NOTCH: f64 = PI / 24.0;

/// Draws the pieces and the reasons, and gives the verdict. The point is the cursor.
type Explain = fn(&mut Frame<'_>, &[Piece], DVec2) -> String;

#[derive(Clone, Copy)]
struct Drag {
    piece: usize,
    /// From the cursor to the piece's centre.
    offset: DVec2,
}

pub(super) struct ShapePage {
    title: &'static str,
    summary: &'static str,
    pieces: Vec<Piece>,
    initial_pieces: Vec<Piece>,
    explain: Explain,
    drag: Option<Drag>,
    /// The piece that the wheel turns when the cursor is over none.
    last_touched: usize,
}

impl ShapePage {
    pub fn new(
        title: &'static str,
        summary: &'static str,
        pieces: Vec<Piece>,
        explain: Explain,
    ) -> Self {
        Self {
            title,
            summary,
            initial_pieces: pieces.clone(),
            pieces,
            explain,
            drag: None,
            last_touched: 0,
        }
    }

    /// Of several it gives the smallest, since a large one can always be grabbed somewhere else.
    fn piece_under(&self, cursor: DVec2) -> Option<usize> {
        let pieces = &self.pieces;
        let under = (0..pieces.len()).filter(|&index| pieces[index].is_under(cursor));
        under.min_by_key(|&index| pieces[index].bounds().size.product() as u64)
    }
}

impl Page for ShapePage {
    fn title(&self) -> &'static str {
        self.title
    }

    fn summary(&self) -> &'static str {
        self.summary
    }

    fn help(&self) -> &'static str {
        "Drag any shape.  The wheel turns it."
    }

    fn update(&mut self, input: &Input, cursor: DVec2) {
        let hovered = self.piece_under(cursor);
        if !input.is_held(Button::MouseLeft) {
            self.drag = None;
        } else if input.is_pressed(Button::MouseLeft) {
            self.drag = hovered.map(|piece| Drag {
                piece,
                offset: self.pieces[piece].center - cursor,
            });
        }
        if let Some(drag) = self.drag {
            self.pieces[drag.piece].center = cursor + drag.offset;
            self.last_touched = drag.piece;
        } else if let Some(piece) = hovered {
            self.last_touched = piece;
        }
        self.pieces[self.last_touched].angle += input.wheel() * RADIANS_PER_NOTCH;
    }

    fn reset(&mut self) {
        self.pieces.clone_from(&self.initial_pieces);
    }

    fn draw(&self, frame: &mut Frame<'_>, cursor: DVec2) -> String {
        (self.explain)(frame, &self.pieces, cursor)
    }

    #[cfg(test)]
    fn shapes(&self) -> Vec<tilestone::physics::Shape> {
        self.pieces.iter().map(Piece::shape).collect()
    }
}
