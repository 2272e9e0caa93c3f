//! The collision lab: each test of the toolkit, to try by hand.

mod draw;
mod motion;
mod overlaps;
mod pages;
mod picker;
mod piece;

use std::f64::consts::PI;

#[cfg(test)]
use tilestone::physics::Shape;
use tilestone::ui::Panel;
use tilestone::{
    Align, App, Button, Camera2D, Context, DVec2, Frame, Input, Result, Span, Text, vec2,
};

use draw::{BACKGROUND, DIM, TOP_CENTER};
use pages::Page;
use piece::Piece;

/// The lab is laid out at this size, and scaled to fit the window.
const CANVAS: DVec2 = vec2(960.0, 540.0);
const RADIANS_PER_NOTCH: f64 = PI / 24.0;
const HELP: &str =
    "Drag any shape.  The wheel turns it.  R puts them back.  1 to 8 choose a page.  Esc leaves.";

#[derive(Clone, Copy)]
struct Drag {
    piece: usize,
    /// From the cursor to the piece's centre.
    offset: DVec2,
}

pub struct Lab {
    pages: Vec<Page>,
    open_page: usize,
    drag: Option<Drag>,
    /// The piece that the wheel turns when the cursor is over none.
    last_touched: usize,
    camera: Camera2D,
    cursor: DVec2,
}

impl Lab {
    pub fn new(context: &mut Context) -> Result<Self> {
        let window = context.window_size();
        let mut lab = Self {
            pages: pages::all(&mut context.resources)?,
            open_page: 0,
            drag: None,
            last_touched: 0,
            camera: Camera2D::new(window),
            cursor: DVec2::zeros(),
        };
        lab.fit_to_window(context);
        Ok(lab)
    }

    /// The shapes on the open page, in lab pixels.
    #[cfg(test)]
    #[allow(dead_code, reason = "tests/product uses it, and unit tests do not")]
    pub fn shapes(&self) -> Vec<Shape> {
        self.pieces().iter().map(Piece::shape).collect()
    }

    fn pieces(&self) -> &[Piece] {
        &self.pages[self.open_page].pieces
    }

    fn fit_to_window(&mut self, context: &Context) {
        let window = context.window_size();
        let zoom = window.component_div(&CANVAS).min();
        self.camera.resize(window, window);
        self.camera.set_zoom(zoom);
        self.camera.look_at(CANVAS / 2.0);
        self.cursor = self.camera.screen_to_world(context.input.cursor());
    }

    pub fn process_input(&mut self, context: &mut Context) {
        self.fit_to_window(context);
        let clicked_page = self.show_tabs(context);
        let input = &context.input;
        if let Some(page) = clicked_page.or(self.chosen_page(input)) {
            self.open_page = page;
            self.drag = None;
            self.last_touched = 0;
            return;
        }
        self.move_pieces(input);
        if input.is_pressed(Button::R) {
            self.pages[self.open_page].reset();
        }
    }

    /// Gives the page whose tab is clicked.
    fn show_tabs(&self, context: &mut Context) -> Option<usize> {
        let titles: Vec<&str> = self.pages.iter().map(|page| page.title).collect();
        let mut page = self.open_page;
        Panel::hud(TOP_CENTER)
            .align(Align::Center)
            .show(context, |ui| {
                let has_changed = ui.tabs(&mut page, &titles);
                ui.spans(&[Span::new(self.pages[page].summary).color(DIM)]);
                has_changed.then_some(page)
            })
    }

    /// The page that a digit or an arrow key asks for.
    fn chosen_page(&self, input: &Input) -> Option<usize> {
        let count = self.pages.len();
        let digits = Button::all().skip_while(|&button| button != Button::Num1);
        for (page, digit) in digits.take(count).enumerate() {
            if input.is_pressed(digit) {
                return Some(page);
            }
        }
        let goes_forward = input.is_pressed(Button::Right) || input.is_pressed(Button::Tab);
        let goes_back = input.is_pressed(Button::Left);
        match (goes_forward, goes_back) {
            (true, false) => Some((self.open_page + 1) % count),
            (false, true) => Some((self.open_page + count - 1) % count),
            (true, true) => Some(self.open_page),
            (false, false) => None,
        }
    }

    /// Drags a piece with the mouse, and turns one with the wheel.
    fn move_pieces(&mut self, input: &Input) {
        let hovered = self.piece_under_cursor();
        let pieces = &mut self.pages[self.open_page].pieces;
        if !input.is_held(Button::MouseLeft) {
            self.drag = None;
        } else if input.is_pressed(Button::MouseLeft) {
            self.drag = hovered.map(|piece| Drag {
                piece,
                offset: pieces[piece].center - self.cursor,
            });
        }
        if let Some(drag) = self.drag {
            pieces[drag.piece].center = self.cursor + drag.offset;
            self.last_touched = drag.piece;
        } else if let Some(piece) = hovered {
            self.last_touched = piece;
        }
        pieces[self.last_touched].angle += input.wheel() * RADIANS_PER_NOTCH;
    }

    /// Of several it gives the smallest, since a large one can always be grabbed somewhere else.
    fn piece_under_cursor(&self) -> Option<usize> {
        let pieces = self.pieces();
        let under = (0..pieces.len()).filter(|&index| pieces[index].is_under(self.cursor));
        under.min_by_key(|&index| pieces[index].bounds().size.product() as u64)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let page = &self.pages[self.open_page];
        let verdict = (page.explain)(frame, &page.pieces, self.cursor);
        frame.draw_text(centered_line(&verdict, CANVAS.y - 52.0).size(16.0));
        frame.draw_text(centered_line(HELP, CANVAS.y - 24.0).size(12.0).color(DIM));
    }
}

impl App for Lab {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.process_input(context);
        if context.input.is_pressed(Button::F11) {
            context.fullscreen = !context.fullscreen;
        }
        if context.input.is_pressed(Button::Escape) {
            context.quit();
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame<'_>) {
        frame.with_camera(&self.camera, |frame| {
            frame.clear(BACKGROUND);
            frame.with_smooth_edges(|frame| self.draw(frame));
        });
    }
}

fn centered_line(words: &str, top: f64) -> Text<'_> {
    Text::new(words, vec2(CANVAS.x / 2.0, top)).anchor(TOP_CENTER)
}
