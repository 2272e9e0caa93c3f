//! The field in which a new world's name is typed.

use tilestone::{Button, Context};

/// In characters.
const MAX_LENGTH: usize = 24;

#[derive(Default)]
pub(super) struct NameField {
    text: String,
    /// The name is still the suggested one, which typing replaces.
    is_suggestion: bool,
}

impl NameField {
    pub fn suggesting(name: String) -> Self {
        Self {
            text: name,
            is_suggestion: true,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn edit(&mut self, context: &Context) {
        let input = &context.input;
        let mut typed = input.text().to_owned();
        if input.has_pasted() {
            typed.extend(
                context
                    .clipboard()
                    .chars()
                    .filter(|letter| !letter.is_control()),
            );
        }
        let erases = input.is_pressed(Button::Backspace);
        if self.is_suggestion && (erases || !typed.is_empty()) {
            self.is_suggestion = false;
            self.text.clear();
        }
        if erases {
            self.text.pop();
        }
        let characters = self.text.chars().chain(typed.chars());
        self.text = characters.take(MAX_LENGTH).collect();
    }
}
