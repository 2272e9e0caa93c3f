//! The keys, as listed at the bottom of the screen when play starts.

use tilestone::{Context, DVec2, Frame, Rect, vec2};

use super::MARGIN;
use crate::game::sim::World;
use crate::game::view::Art;
use crate::game::view::ui::{self, LEFT, LINE_HEIGHT, Screen};

/// By line: the actions in each hint, and what they do.
const HINTS: [&[(&[&str], &str)]; 2] = [
    &[
        (&["left", "right"], "walk"),
        (&["jump"], "jump"),
        (&["up"], "fly"),
        (&["down"], "drop"),
        (&["free_flight"], "free flight"),
        (&["menu"], "menu"),
    ],
    &[
        (&["dig"], "dig"),
        (&["place"], "build"),
        (&["craft"], "craft"),
        (&["map"], "map"),
        (&["rewind"], "rewind"),
    ],
];
/// These mean nothing in a Tiled map.
const BUILDING_HINTS: [&str; 3] = ["dig", "build", "craft"];

const GAP_AFTER_KEYS: f64 = 4.0;
const GAP_BETWEEN_HINTS: f64 = 11.0;
/// From one line to the next.
const LINE_PITCH: f64 = LINE_HEIGHT + 2.0;

struct Hint {
    keys: String,
    meaning: &'static str,
}

#[derive(Default)]
pub(super) struct Hints {
    lines: Vec<Vec<Hint>>,
}

impl Hints {
    pub fn new(context: &Context, world: &World) -> Self {
        let can_build = world.blocks_layer().is_some();
        let mut lines = Vec::new();
        for entries in HINTS {
            let mut line = Vec::new();
            for &(actions, meaning) in entries {
                if can_build || !BUILDING_HINTS.contains(&meaning) {
                    let keys = list_keys(context, actions);
                    line.push(Hint { keys, meaning });
                }
            }
            lines.push(line);
        }
        Self { lines }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen, opacity: f64) {
        let measure = |line: &Vec<Hint>| line_width(frame, art, line);
        let widths: Vec<f64> = self.lines.iter().map(measure).collect();
        let widest = widths.iter().copied().fold(0.0, f64::max);
        let centered_left = |width: f64| ((screen.size.x - width) / 2.0).floor();
        let top = screen.size.y - MARGIN - 2.0 * LINE_PITCH;

        let area = Rect::new(centered_left(widest), top, widest, LINE_PITCH + LINE_HEIGHT);
        frame.fill_rect(area.grown(4.0), ui::NIGHT.faded(0.75 * opacity.min(1.0)));
        for (row, line) in self.lines.iter().enumerate() {
            let start = vec2(centered_left(widths[row]), top + row as f64 * LINE_PITCH);
            draw_line(frame, art, line, start, opacity);
        }
    }
}

/// The first key of each action.
fn list_keys(context: &Context, actions: &[&str]) -> String {
    let labels: Vec<String> = actions
        .iter()
        .filter_map(|action| ui::action_label(context, action))
        .collect();
    labels.join(" ")
}

fn draw_line(frame: &mut Frame<'_>, art: &Art, line: &[Hint], start: DVec2, opacity: f64) {
    let mut pen = start;
    for hint in line {
        let keys = ui::text(art.font, &hint.keys, pen, LEFT);
        frame.draw_text(keys.color(ui::GOLD.faded(opacity)));
        pen.x += text_width(frame, art, &hint.keys) + GAP_AFTER_KEYS;

        let meaning = ui::text(art.font, hint.meaning, pen, LEFT);
        frame.draw_text(meaning.color(ui::INK.faded(opacity)));
        pen.x += text_width(frame, art, hint.meaning) + GAP_BETWEEN_HINTS;
    }
}

fn line_width(frame: &mut Frame<'_>, art: &Art, line: &[Hint]) -> f64 {
    let mut width = 0.0;
    for hint in line {
        width += text_width(frame, art, &hint.keys) + GAP_AFTER_KEYS;
        width += text_width(frame, art, hint.meaning) + GAP_BETWEEN_HINTS;
    }
    width - GAP_BETWEEN_HINTS
}

fn text_width(frame: &mut Frame<'_>, art: &Art, words: &str) -> f64 {
    let text = ui::text(art.font, words, DVec2::zeros(), LEFT);
    frame.measure_text(text).size.x
}
