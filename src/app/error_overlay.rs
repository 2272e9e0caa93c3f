//! Shows what is wrong with the content, over the game and in the log.

use rustc_hash::FxHashSet;

use crate::base::{Color, Error, Rect, log_error, vec2};
use crate::camera::Camera2D;
use crate::render::{Frame, Material, Text};

const MAX_LINES: usize = 8;
const MAX_LINE_LENGTH: usize = 400;
const MARGIN: f64 = 12.0;
const ERROR_COLOR: Color = Color::rgb(110, 18, 28);
const WARNING_COLOR: Color = Color::rgb(104, 72, 10);
const ADVICE: &str = "Mend the file and save it: the game carries on meanwhile.";

#[derive(Default)]
pub(super) struct ErrorOverlay {
    errors: Vec<String>,
}

impl ErrorOverlay {
    /// Takes the errors that hold now, and logs those that are new.
    pub fn update(&mut self, errors: Vec<Error>) {
        let report = Error::all(errors)
            .err()
            .map(|error| error.to_string())
            .unwrap_or_default();
        if report.lines().eq(&self.errors) {
            return;
        }
        let known: FxHashSet<String> = self.errors.drain(..).collect();
        for line in report.lines() {
            if !known.contains(line) {
                log_error(line);
            }
            self.errors.push(line.to_owned());
        }
    }

    /// Shows the errors or, with none, the `warnings`.
    pub fn draw(&self, frame: &mut Frame<'_>, camera: &Camera2D, warnings: &[String]) {
        if !self.errors.is_empty() {
            let words = format!("{}\n{ADVICE}", abridged(&self.errors));
            frame.with_window(camera, |frame| draw_strip(frame, &words, ERROR_COLOR));
        } else if !warnings.is_empty() {
            frame.with_window(camera, |frame| {
                draw_strip(frame, &abridged(warnings), WARNING_COLOR);
            });
        }
    }
}

fn abridged(lines: &[String]) -> String {
    let mut shown: Vec<String> = Vec::new();
    for line in lines.iter().take(MAX_LINES) {
        shown.push(line.chars().take(MAX_LINE_LENGTH).collect());
    }
    if lines.len() > MAX_LINES {
        shown.push(format!("… and {} more", lines.len() - MAX_LINES));
    }
    shown.join("\n")
}

/// Writes `words` on a strip along the bottom of the window.
fn draw_strip(frame: &mut Frame<'_>, words: &str, color: Color) {
    let screen = frame.visible();
    let corner = vec2(MARGIN, screen.bottom() - MARGIN);
    let text = Text::new(words, corner)
        .anchor(vec2(0.0, 1.0))
        .wrap(screen.size.x - 2.0 * MARGIN);
    let height = frame.measure_text(text).size.y + 2.0 * MARGIN;
    frame.with_material(&Material::unshaded(), |frame| {
        frame.fill_rect(
            Rect::new(0.0, screen.bottom() - height, screen.size.x, height),
            color,
        );
        frame.draw_text(text);
    });
}
