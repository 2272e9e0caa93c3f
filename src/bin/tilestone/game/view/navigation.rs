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
        use Button::*;
        let any = |letter: Button, others: &[Button]| {
            (input.is_pressed(letter) && !is_typing)
                || others.iter().any(|&button| input.is_pressed(button))
        };
        Self {
            confirm: any(Space, &[Enter, KpEnter, PadA]),
            back: input.is_pressed(Escape) || input.is_pressed(PadB),
            sideways: i32::from(any(D, &[Right, PadRight, StickRight]))
                - i32::from(any(A, &[Left, PadLeft, StickLeft])),
            down: i32::from(any(S, &[Down, PadDown, StickDown]))
                - i32::from(any(W, &[Up, PadUp, StickUp])),
            scroll: i32::from(input.is_pressed(WheelDown)) - i32::from(input.is_pressed(WheelUp)),
            is_pointing: input.is_pressed(MouseMove) || input.is_pressed(MouseLeft),
        }
    }

    /// Moves the selection in a list of `count`, and keeps it among the `shown` rows from `first_shown`.
    pub fn select(
        &self,
        selected: &mut usize,
        first_shown: &mut usize,
        hovered: Option<usize>,
        count: usize,
        shown: usize,
    ) {
        let count = count.max(1) as i32;
        let moved = (*selected as i32 + self.down).rem_euclid(count) + self.scroll;
        *selected = hovered
            .filter(|_| self.is_pointing)
            .unwrap_or(moved.clamp(0, count - 1) as usize);
        *first_shown = (*first_shown).clamp((*selected + 1).saturating_sub(shown), *selected);
    }
}
