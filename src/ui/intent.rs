//! What the keys and pads say to the interface.
//!
//! These buttons cannot be rebound, so that no binding can lock a player out of a menu.

use crate::base::{IVec2, vec2};
use crate::input::{Button, Taken};

const CONFIRM: [Button; 3] = [Button::Enter, Button::KpEnter, Button::PadA];
pub(super) const CANCEL: [Button; 2] = [Button::Escape, Button::PadB];
/// These pick up what is in a slot. On anything else, Space confirms.
pub(super) const GRAB: [Button; 2] = [Button::Space, Button::PadX];
pub(super) const SHIFT: [Button; 2] = [Button::LeftShift, Button::RightShift];
/// Left, right, up and down. The first of each is a letter.
const WAYS: [[Button; 4]; 4] = [
    [Button::A, Button::Left, Button::PadLeft, Button::StickLeft],
    [
        Button::D,
        Button::Right,
        Button::PadRight,
        Button::StickRight,
    ],
    [Button::W, Button::Up, Button::PadUp, Button::StickUp],
    [Button::S, Button::Down, Button::PadDown, Button::StickDown],
];

/// The buttons that any panel with the focus takes.
pub(super) fn navigation_buttons() -> impl Iterator<Item = Button> {
    let ways = WAYS.into_iter().flatten();
    ways.chain(CONFIRM).chain([Button::Space, Button::Tab])
}

#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    pub confirms: bool,
    pub cancels: bool,
    pub grabs: bool,
    /// -1, 0 or 1 on each axis.
    pub step: IVec2,
    /// 1 for the next widget, -1 for the one before, or 0.
    pub tab: i32,
}

impl Intent {
    /// While `is_typing`, letters and Space are text.
    pub fn read(taken: Taken<'_>, is_typing: bool) -> Self {
        let is_any_pressed =
            |buttons: &[Button]| buttons.iter().any(|&button| taken.is_pressed(button));
        let [left, right, up, down] = WAYS.map(|buttons| {
            let mut buttons = buttons.into_iter().skip(usize::from(is_typing));
            i32::from(buttons.any(|button| taken.is_repeated(button)))
        });
        let tab_way = if taken.is_modifier_held(SHIFT) { -1 } else { 1 };
        Self {
            confirms: is_any_pressed(&CONFIRM) || (taken.is_pressed(Button::Space) && !is_typing),
            cancels: is_any_pressed(&CANCEL),
            grabs: is_any_pressed(&GRAB),
            step: vec2(right - left, down - up),
            tab: tab_way * i32::from(taken.is_repeated(Button::Tab)),
        }
    }
}
