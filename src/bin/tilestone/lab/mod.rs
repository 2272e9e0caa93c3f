//! The lab: collision, paths, sight and liquids, to try by hand.

mod board;
mod draw;
mod liquids;
mod motion;
mod overlaps;
mod pages;
mod paths;
mod picker;
mod piece;
mod shape_page;

#[cfg(test)]
use tilestone::physics::Shape;
use tilestone::ui::Panel;
use tilestone::{
    Align, App, Button, Camera2D, Context, DVec2, Frame, Input, Result, Span, Text, vec2,
};

use draw::{BACKGROUND, DIM, TOP_CENTER};

/// The lab is laid out at this size, and scaled to fit the window.
const CANVAS: DVec2 = vec2(960.0, 540.0);
const COMMON_HELP: &str = "R starts again.  Digits and arrows choose a page.  Esc leaves.";

/// Each `cursor` is in lab pixels.
trait Page {
    fn title(&self) -> &'static str;
    fn summary(&self) -> &'static str;
    fn help(&self) -> &'static str;
    fn update(&mut self, input: &Input, cursor: DVec2);
    fn reset(&mut self);
    /// Draws it, and gives the verdict.
    fn draw(&self, frame: &mut Frame<'_>, cursor: DVec2) -> String;

    #[cfg(test)]
    fn shapes(&self) -> Vec<Shape> {
        Vec::new()
    }
}

pub struct Lab {
    pages: Vec<Box<dyn Page>>,
    open_page: usize,
    camera: Camera2D,
    cursor: DVec2,
}

impl Lab {
    pub fn new(context: &mut Context) -> Result<Self> {
        let mut pages: Vec<Box<dyn Page>> = Vec::new();
        for page in pages::all(&mut context.resources)? {
            pages.push(Box::new(page));
        }
        pages.push(Box::new(paths::PathPage::new()?));
        pages.push(Box::new(liquids::LiquidPage::new()?));
        let mut lab = Self {
            pages,
            open_page: 0,
            camera: Camera2D::new(context.window_size()),
            cursor: DVec2::zeros(),
        };
        lab.fit_to_window(context);
        Ok(lab)
    }

    /// The shapes on the open page, in lab pixels.
    #[cfg(test)]
    #[allow(dead_code, reason = "tests/product uses it, and unit tests do not")]
    pub fn shapes(&self) -> Vec<Shape> {
        self.pages[self.open_page].shapes()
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
            return;
        }
        let page = &mut self.pages[self.open_page];
        if input.is_pressed(Button::R) {
            page.reset();
        }
        page.update(input, self.cursor);
    }

    /// Gives the page whose tab is clicked.
    fn show_tabs(&self, context: &mut Context) -> Option<usize> {
        let titles: Vec<&str> = self.pages.iter().map(|page| page.title()).collect();
        let mut page = self.open_page;
        Panel::hud(TOP_CENTER)
            .align(Align::Center)
            .show(context, |ui| {
                let has_changed = ui.tabs(&mut page, &titles);
                ui.spans(&[Span::new(self.pages[page].summary()).color(DIM)]);
                has_changed.then_some(page)
            })
    }

    /// The page that a digit or an arrow key asks for.
    fn chosen_page(&self, input: &Input) -> Option<usize> {
        let count = self.pages.len();
        let digits = Button::all().skip_while(|&button| button != Button::Num1);
        for (page, digit) in digits.take(9).chain([Button::Num0]).take(count).enumerate() {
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

    fn draw(&self, frame: &mut Frame<'_>) {
        let page = &self.pages[self.open_page];
        let verdict = page.draw(frame, self.cursor);
        let help = format!("{}  {COMMON_HELP}", page.help());
        frame.draw_text(centered_line(&verdict, CANVAS.y - 52.0).size(16.0));
        frame.draw_text(centered_line(&help, CANVAS.y - 24.0).size(12.0).color(DIM));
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
