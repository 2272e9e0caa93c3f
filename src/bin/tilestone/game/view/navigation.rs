//! Moving through a list, in the menu and in the crafting panel.

use std::ops::Range;

use tilestone::{Button, Input};

/// What the keyboard, mouse and gamepad say to a list this tick. These keys cannot be rebound, so
/// that no binding can lock a player out of the menu.
#[derive(Clone, Copy, Debug, Default)]
pub struct Navigation {
    pub confirm: bool,
    pub back: bool,
    /// -1, 0 or 1.
    pub sideways: i32,
    down: i32,
    scroll: i32,
    /// The mouse moved or clicked, so it chooses the row.
    is_pointing: bool,
}

impl Navigation {
    /// While `is_typing`, letters and Space are text.
    pub fn read(input: &Input, is_typing: bool) -> Self {
        let any = |buttons: &[Button]| buttons.iter().any(|&button| input.is_pressed(button));
        let letter = |button: Button| input.is_pressed(button) && !is_typing;
        let left = letter(Button::A) || any(&[Button::Left, Button::PadLeft, Button::StickLeft]);
        let right =
            letter(Button::D) || any(&[Button::Right, Button::PadRight, Button::StickRight]);
        let up = letter(Button::W) || any(&[Button::Up, Button::PadUp, Button::StickUp]);
        let down = letter(Button::S) || any(&[Button::Down, Button::PadDown, Button::StickDown]);
        let wheel_up = input.is_pressed(Button::WheelUp);
        let wheel_down = input.is_pressed(Button::WheelDown);
        Self {
            confirm: letter(Button::Space) || any(&[Button::Enter, Button::KpEnter, Button::PadA]),
            back: any(&[Button::Escape, Button::PadB]),
            sideways: axis(left, right),
            down: axis(up, down),
            scroll: axis(wheel_up, wheel_down),
            is_pointing: any(&[Button::MouseMove, Button::MouseLeft]),
        }
    }
}

/// Two opposed buttons as -1, 0 or 1.
pub fn axis(negative: bool, positive: bool) -> i32 {
    match (negative, positive) {
        (true, false) => -1,
        (false, true) => 1,
        _ => 0,
    }
}

/// The selected entry of a list, and how far the list is scrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub index: usize,
    pub first_shown: usize,
}

impl Selection {
    /// Moves in a list of `count` entries, and scrolls to keep the selection among the `rows`
    /// shown.
    pub fn update(
        &mut self,
        navigation: Navigation,
        hovered: Option<usize>,
        count: usize,
        rows: usize,
    ) {
        if navigation.is_pointing
            && let Some(hovered) = hovered
            && hovered < count
        {
            self.index = hovered;
        } else {
            // The keys wrap round the ends of the list, and the wheel stops at them.
            let count = count.max(1) as i32;
            let stepped = (self.index as i32 + navigation.down).rem_euclid(count);
            let scrolled = (stepped + navigation.scroll).clamp(0, count - 1);
            self.index = scrolled as usize;
        }
        let least_scroll = (self.index + 1).saturating_sub(rows);
        // More rows show after the window has grown, and none of them may be left blank.
        let most_scroll = self.index.min(count.saturating_sub(rows));
        self.first_shown = self.first_shown.max(least_scroll).min(most_scroll);
    }

    /// Which of `count` entries are on the `rows` shown.
    pub fn shown(&self, count: usize, rows: usize) -> Range<usize> {
        self.first_shown..count.min(self.first_shown + rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scrolled_list_fills_a_window_that_has_grown() {
        let mut selection = Selection {
            index: 19,
            first_shown: 15,
        };
        let pointing = Navigation {
            is_pointing: true,
            ..Navigation::default()
        };
        selection.update(pointing, Some(24), 20, 12);
        assert_eq!((selection.index, selection.shown(20, 12)), (19, 8..20));
    }
}
