//! The collision lab: each test of the toolkit, to try by hand.

mod pages;
mod picker;
mod piece;

use pages::Page;

use tilestone::physics::Shape;
use tilestone::{App, Button, Camera2D, Color, Context, DVec2, Frame, Rect, Result, Text, vec2};

/// The lab is laid out at this size, and scaled to fit the window.
const CANVAS: DVec2 = vec2(960.0, 540.0);
const TAB_HEIGHT: f64 = 32.0;
const LINE: f64 = 1.5;
/// Radians to a notch of the wheel.
const TURN: f64 = std::f64::consts::PI / 24.0;
/// How near to a thin shape a click still grabs it.
const GRIP: f64 = 5.0;

const BACKGROUND: Color = Color::rgb(24, 26, 40);
const PANEL: Color = Color::rgb(38, 41, 62);
const DIM: Color = Color::rgb(150, 157, 186);
const APART: Color = Color::rgb(88, 214, 176);
const OVERLAPPING: Color = Color::rgb(255, 104, 112);
const EXPLAIN: Color = Color::rgb(255, 210, 96);

pub struct Lab {
    pages: Vec<Page>,
    page: usize,
    /// The piece being dragged, and its centre's offset from the cursor.
    grabbed: Option<(usize, DVec2)>,
    /// The piece that the wheel turns when the cursor is over none.
    last_touched: usize,
    camera: Camera2D,
    window: DVec2,
    cursor: DVec2,
}

impl Lab {
    pub fn new(context: &mut Context) -> Result<Self> {
        let (pages, window) = (pages::all(&mut context.resources)?, context.window_size());
        let mut lab = Self {
            pages,
            page: 0,
            grabbed: None,
            last_touched: 0,
            camera: Camera2D::new(window),
            window,
            cursor: DVec2::zeros(),
        };
        lab.fit(context);
        Ok(lab)
    }

    /// The shapes on the open page, in lab pixels.
    pub fn shapes(&self) -> Vec<Shape> {
        self.pages[self.page]
            .pieces
            .iter()
            .map(piece::Piece::shape)
            .collect()
    }

    fn fit(&mut self, context: &Context) {
        self.window = context.window_size();
        self.camera.resize(self.window, self.window);
        self.camera
            .set_zoom(self.window.component_div(&CANVAS).min());
        self.camera.look_at(CANVAS / 2.0);
        self.cursor = self.camera.screen_to_world(context.input.cursor());
    }

    pub fn process_input(&mut self, context: &Context) {
        self.fit(context);
        let (input, count) = (&context.input, self.pages.len());
        let is_clicked = input.is_pressed(Button::MouseLeft);
        let digits = Button::all()
            .skip_while(|&button| button != Button::Num1)
            .take(count);
        let chosen = digits.enumerate().position(|(page, digit)| {
            input.is_pressed(digit) || (is_clicked && self.tab(page).contains(self.cursor))
        });
        let step = usize::from(input.is_pressed(Button::Right) || input.is_pressed(Button::Tab))
            + (count - 1) * usize::from(input.is_pressed(Button::Left));
        if chosen.is_some() || step > 0 {
            (self.page, self.grabbed, self.last_touched) =
                (chosen.unwrap_or((self.page + step) % count), None, 0);
            return;
        }

        let (pieces, cursor) = (&mut self.pages[self.page].pieces, self.cursor);
        let is_under = |piece: &piece::Piece| {
            piece
                .shape()
                .closest_point(cursor)
                .is_some_and(|point| (point - cursor).norm() <= GRIP)
        };
        // Of several, the smallest: a large one can always be grabbed somewhere else.
        let under = pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| is_under(piece))
            .min_by_key(|(_, piece)| piece.shape().bounds().size.product() as u64);
        let under = under.map(|(index, piece)| (index, piece.center - cursor));
        if is_clicked {
            self.grabbed = under;
        }
        self.grabbed.take_if(|_| !input.is_held(Button::MouseLeft));
        self.grabbed
            .into_iter()
            .for_each(|(index, offset)| pieces[index].center = cursor + offset);
        self.last_touched = self
            .grabbed
            .or(under)
            .map_or(self.last_touched, |(index, _)| index);
        pieces[self.last_touched].angle += input.wheel() * TURN;
        if input.is_pressed(Button::R) {
            self.pages[self.page].reset();
        }
    }

    fn tab(&self, page: usize) -> Rect {
        let width = CANVAS.x / self.pages.len() as f64;
        Rect::new(page as f64 * width, 0.0, width, TAB_HEIGHT)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let page = &self.pages[self.page];
        let verdict = (page.explain)(frame, &page.pieces, self.cursor);
        for (index, page) in self.pages.iter().enumerate() {
            let (tab, is_open) = (self.tab(index), index == self.page);
            frame.fill_rect(tab, if is_open { BACKGROUND } else { PANEL });
            frame.fill_rect(
                Rect {
                    size: vec2(tab.size.x, 2.0),
                    ..tab
                },
                if is_open { EXPLAIN } else { PANEL },
            );
            let title = format!("{}  {}", index + 1, page.title);
            frame.draw_text(
                Text::new(&title, tab.center())
                    .size(12.0)
                    .anchor(vec2(0.5, 0.5))
                    .color(if is_open { Color::WHITE } else { DIM }),
            );
        }
        frame.draw_text(
            Text::new(page.summary, vec2(CANVAS.x / 2.0, TAB_HEIGHT + 12.0))
                .size(13.0)
                .anchor(vec2(0.5, 0.0))
                .color(DIM),
        );
        let help = "Drag any shape.  The wheel turns it.  R puts them back.  1 to 8 choose a page.  Esc leaves.";
        frame.draw_text(
            Text::new(&verdict, vec2(CANVAS.x / 2.0, CANVAS.y - 52.0))
                .size(16.0)
                .anchor(vec2(0.5, 0.0)),
        );
        frame.draw_text(
            Text::new(help, vec2(CANVAS.x / 2.0, CANVAS.y - 24.0))
                .size(12.0)
                .anchor(vec2(0.5, 0.0))
                .color(DIM),
        );
    }
}

impl App for Lab {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.process_input(context);
        context.fullscreen ^= context.input.is_pressed(Button::F11);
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

/// Small text around a point.
fn label(frame: &mut Frame<'_>, words: &str, center: DVec2, color: Color) {
    frame.draw_text(
        Text::new(words, center)
            .size(14.0)
            .anchor(vec2(0.5, 0.5))
            .color(color),
    );
}
