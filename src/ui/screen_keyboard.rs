//! A keyboard on the screen, for a player who has only a pad or a finger.

use super::editor::Editor;
use super::{Panel, Ui};
use crate::app::Context;
use crate::base::vec2;
use crate::render::{Align, Span};

const ROWS: [&str; 4] = ["1234567890", "abcdefghij", "klmnopqrst", "uvwxyz-'.!"];

/// Edits `text`, and closes itself when it is done.
pub(super) fn show(
    context: &mut Context,
    title: &str,
    editor: &mut Editor,
    text: &mut String,
    max_length: usize,
) {
    let panel = Panel::dialog(title)
        .anchor(vec2(0.5, 1.0))
        .align(Align::Center);
    panel.show(context, |ui| {
        let accent = ui.theme().accent;
        let selection = editor.selection();
        ui.spans(&[
            Span::new(&text[..selection.start]),
            Span::new(format!("{}|", &text[selection.clone()])).color(accent),
            Span::new(&text[selection.end..]),
        ]);
        let mut has_capitals = editor.screen_keyboard == Some(true);
        if let Some(letter) = show_letters(ui, has_capitals) {
            editor.insert(text, &letter, max_length);
            has_capitals = false;
        }
        let mut is_done = ui.is_cancelled();
        ui.row(|ui| {
            has_capitals ^= ui.button("Shift");
            if ui.button("Space") {
                editor.insert(text, " ", max_length);
            }
            if ui.button("Erase") {
                editor.erase(text, false, false);
            }
            is_done |= ui.button("Done");
        });
        editor.screen_keyboard = (!is_done).then_some(has_capitals);
    });
}

/// Gives the letter that is chosen.
fn show_letters(ui: &mut Ui<'_>, has_capitals: bool) -> Option<String> {
    let mut chosen = None;
    let key_width = ui.theme.font_size * 1.5;
    let inset = ui.theme.inset;
    ui.theme.inset.x = 0.0;
    for row in ROWS {
        ui.row(|ui| {
            for key in row.chars() {
                let letter = if has_capitals {
                    key.to_ascii_uppercase()
                } else {
                    key
                };
                let face = ui.text_node(&letter.to_string(), ui.theme.text, Align::Center);
                if ui.button_with(&key.to_string(), |ui| {
                    ui.nodes.push(face.wide(key_width).growing());
                }) {
                    chosen = Some(letter.to_string());
                }
            }
        });
    }
    ui.theme.inset = inset;
    chosen
}
