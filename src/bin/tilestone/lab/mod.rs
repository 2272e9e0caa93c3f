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
use tilestone::{
    App, Button, Camera2D, Color, Context, DVec2, Frame, Input, Rect, Result, Text, vec2,
};

use draw::{BACKGROUND, DIM, EXPLAIN, MIDDLE, PANEL, TOP_CENTER};
use pages::Page;
use piece::Piece;

/// The lab is laid out at this size, and scaled to fit the window.
const CANVAS: DVec2 = vec2(960.0, 540.0);
const TAB_HEIGHT: f64 = 32.0;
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
    window: DVec2,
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
            window,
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
        self.window = context.window_size();
        let zoom = self.window.component_div(&CANVAS).min();
        self.camera.resize(self.window, self.window);
        self.camera.set_zoom(zoom);
        self.camera.look_at(CANVAS / 2.0);
        self.cursor = self.camera.screen_to_world(context.input.cursor());
    }

    pub fn process_input(&mut self, context: &Context) {
        self.fit_to_window(context);
        let input = &context.input;
        if let Some(page) = self.chosen_page(input) {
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

    /// The page that a digit, a click on a tab or an arrow key asks for.
    fn chosen_page(&self, input: &Input) -> Option<usize> {
        let count = self.pages.len();
        let is_clicked = input.is_pressed(Button::MouseLeft);
        let digits = Button::all().skip_while(|&button| button != Button::Num1);
        for (page, digit) in digits.take(count).enumerate() {
            if input.is_pressed(digit) || (is_clicked && self.tab(page).contains(self.cursor)) {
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

    fn tab(&self, page: usize) -> Rect {
        let width = CANVAS.x / self.pages.len() as f64;
        Rect::new(page as f64 * width, 0.0, width, TAB_HEIGHT)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let page = &self.pages[self.open_page];
        let verdict = (page.explain)(frame, &page.pieces, self.cursor);
        for index in 0..self.pages.len() {
            self.draw_tab(frame, index);
        }
        let summary = centered_line(page.summary, TAB_HEIGHT + 12.0);
        frame.draw_text(summary.size(13.0).color(DIM));
        frame.draw_text(centered_line(&verdict, CANVAS.y - 52.0).size(16.0));
        frame.draw_text(centered_line(HELP, CANVAS.y - 24.0).size(12.0).color(DIM));
    }

    fn draw_tab(&self, frame: &mut Frame<'_>, page: usize) {
        let is_open = page == self.open_page;
        let tab = self.tab(page);
        let top_edge = Rect::new(tab.left(), tab.top(), tab.size.x, 2.0);
        frame.fill_rect(tab, if is_open { BACKGROUND } else { PANEL });
        frame.fill_rect(top_edge, if is_open { EXPLAIN } else { PANEL });

        let title = format!("{}  {}", page + 1, self.pages[page].title);
        let text = Text::new(&title, tab.center()).size(12.0).anchor(MIDDLE);
        frame.draw_text(text.color(if is_open { Color::WHITE } else { DIM }));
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
        let mut camera = self.camera.clone();
        camera.resize(self.window, frame.pixel_size());
        frame.with_camera(&camera, |frame| {
            frame.clear(BACKGROUND);
            self.draw(frame);
        });
    }
}

fn centered_line(words: &str, top: f64) -> Text<'_> {
    Text::new(words, vec2(CANVAS.x / 2.0, top)).anchor(TOP_CENTER)
}
