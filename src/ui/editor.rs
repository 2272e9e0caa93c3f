//! Editing one line of text: the caret, the selection, and what keys do to them.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::node::Id;

/// What is remembered of the field that is being edited. Places are byte offsets into its text.
#[derive(Clone, Copy)]
pub(super) struct Editor {
    pub field: Id,
    pub caret: usize,
    /// The other end of the selection.
    pub anchor: usize,
    /// How much of the text is out of sight on the left.
    pub scroll: f64,
    /// `Some` while the keyboard on the screen is open, with whether it gives capitals.
    pub screen_keyboard: Option<bool>,
}

impl Editor {
    /// All is selected at first, so that typing replaces it.
    pub fn new(field: Id, text: &str) -> Self {
        Self {
            field,
            caret: text.len(),
            anchor: 0,
            scroll: 0.0,
            screen_keyboard: None,
        }
    }

    /// The game may have changed the text since the last tick.
    pub fn keep_within(&mut self, text: &str) {
        self.caret = text.floor_char_boundary(self.caret);
        self.anchor = text.floor_char_boundary(self.anchor);
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn move_to(&mut self, place: usize, selects: bool) {
        self.caret = place;
        if !selects {
            self.anchor = place;
        }
    }

    /// Moves by one character, as the reader counts them, or by a word.
    pub fn step(&mut self, text: &str, forward: bool, by_word: bool, selects: bool) {
        let selection = self.selection();
        let place = match (forward, selects || selection.is_empty()) {
            (_, true) => neighbour(text, self.caret, forward, by_word),
            (true, false) => selection.end,
            (false, false) => selection.start,
        };
        self.move_to(place, selects);
    }

    /// Takes out the selection, or else what a [`step`](Self::step) would pass.
    pub fn erase(&mut self, text: &mut String, forward: bool, by_word: bool) {
        if self.selection().is_empty() {
            self.step(text, forward, by_word, true);
        }
        self.erase_selection(text);
    }

    pub fn erase_selection(&mut self, text: &mut String) {
        let selection = self.selection();
        self.move_to(selection.start, false);
        text.replace_range(selection, "");
    }

    /// Replaces the selection with as much of `typed` as fits in `max_length` characters.
    pub fn insert(&mut self, text: &mut String, typed: &str, max_length: usize) {
        let mut letters = typed
            .chars()
            .filter(|letter| !letter.is_control())
            .peekable();
        if letters.peek().is_none() {
            return;
        }
        self.erase_selection(text);
        let room = max_length.saturating_sub(text.chars().count());
        let fitting: String = letters.take(room).collect();
        text.insert_str(self.caret, &fitting);
        self.move_to(self.caret + fitting.len(), false);
    }
}

/// The places at which a caret can stand.
pub(super) fn caret_places(text: &str) -> Vec<usize> {
    let starts = text.grapheme_indices(true).map(|(start, _)| start);
    starts.chain([text.len()]).collect()
}

fn neighbour(text: &str, place: usize, forward: bool, by_word: bool) -> usize {
    let places = if by_word {
        text.unicode_word_indices()
            .map(|(start, _)| start)
            .collect()
    } else {
        caret_places(text)
    };
    if forward {
        places
            .into_iter()
            .find(|&next| next > place)
            .unwrap_or(text.len())
    } else {
        places.into_iter().rfind(|&next| next < place).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn erasing_takes_a_whole_character_or_word_and_typing_stops_at_the_limit() {
        let mut text = "old".to_owned();
        let mut editor = Editor::new(0, &text);
        editor.insert(&mut text, "big\n cafe\u{301} and more", 9);
        assert_eq!(text, "big cafe\u{301}");
        editor.erase(&mut text, false, false);
        assert_eq!(text, "big caf");
        editor.erase(&mut text, false, true);
        assert_eq!(text, "big ");
        editor.move_to(0, false);
        editor.erase(&mut text, true, false);
        assert_eq!(text, "ig ");
    }
}
