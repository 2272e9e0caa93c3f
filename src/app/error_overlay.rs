//! Shows what is wrong with the content, over the game and on standard error.

use crate::{Camera2D, Color, Error, Frame, Material, Rect, Text, vec2};

const MAX_LINES: usize = 8;
const MAX_LINE_LENGTH: usize = 400;
const MARGIN: f64 = 12.0;

#[derive(Default)]
pub(super) struct ErrorOverlay {
    lines: Vec<String>,
    text: String,
}

impl ErrorOverlay {
    /// Takes the errors that hold now, and prints those that are new.
    pub fn update(&mut self, errors: Vec<Error>) {
        let report = Error::all(errors).err().map(|error| error.to_string()).unwrap_or_default();
        if report.lines().eq(&self.lines) {
            return;
        }
        let lines: Vec<String> = report.lines().map(String::from).collect();
        lines.iter().filter(|line| !self.lines.contains(line)).for_each(|line| eprintln!("error: {line}"));
        let shown = lines.iter().take(MAX_LINES).map(|line| line.chars().take(MAX_LINE_LENGTH).collect());
        let more = (lines.len() > MAX_LINES).then(|| format!("… and {} more", lines.len() - MAX_LINES));
        let advice = "Mend the file and save it: the game carries on meanwhile.".to_owned();
        self.text = shown.chain(more).chain([advice]).collect::<Vec<String>>().join("\n");
        self.lines = lines;
    }

    pub fn draw(&self, frame: &mut Frame<'_>, camera: &Camera2D) {
        if self.lines.is_empty() {
            return;
        }
        frame.with_window(camera, |frame| {
            frame.with_material(&Material::unshaded(), |frame| {
                let screen = frame.visible();
                let corner = vec2(MARGIN, screen.bottom() - MARGIN);
                let text = Text::new(&self.text, corner).anchor(vec2(0.0, 1.0)).wrap(screen.size.x - 2.0 * MARGIN);
                let height = frame.measure_text(text).size.y + 2.0 * MARGIN;
                frame.fill_rect(
                    Rect::new(0.0, screen.bottom() - height, screen.size.x, height),
                    Color::rgb(110, 18, 28),
                );
                frame.draw_text(text);
            });
        });
    }
}
