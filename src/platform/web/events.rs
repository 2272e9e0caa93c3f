//! A browser's keys and pointers, in the engine's terms.

use super::script::PageEvent;
use crate::base::vec2;
use crate::input::{Button, InputEvent};

/// The keys whose codes in a browser follow no pattern.
const IRREGULAR_KEYS: [(&str, Button); 15] = [
    ("Quote", Button::Apostrophe),
    ("Backquote", Button::GraveAccent),
    ("BracketLeft", Button::LeftBracket),
    ("BracketRight", Button::RightBracket),
    ("IntlBackslash", Button::World1),
    ("IntlRo", Button::World2),
    ("ContextMenu", Button::Menu),
    ("ShiftLeft", Button::LeftShift),
    ("ShiftRight", Button::RightShift),
    ("ControlLeft", Button::LeftControl),
    ("ControlRight", Button::RightControl),
    ("AltLeft", Button::LeftAlt),
    ("AltRight", Button::RightAlt),
    ("MetaLeft", Button::LeftSuper),
    ("MetaRight", Button::RightSuper),
];
/// How a browser starts a key's code, and how [`Button`] starts the same name.
const KEY_PREFIXES: [(&str, &str); 4] = [
    ("Key", ""),
    ("Digit", "Num"),
    ("Arrow", ""),
    ("Numpad", "Kp"),
];
/// In a browser's order.
const MOUSE_BUTTONS: [Button; 5] = [
    Button::MouseLeft,
    Button::MouseMiddle,
    Button::MouseRight,
    Button::Mouse4,
    Button::Mouse5,
];

/// `cursor_scale` is window pixels to one of the canvas's.
pub(super) fn translate(event: &PageEvent, cursor_scale: f64) -> Option<InputEvent> {
    let mouse_button = || MOUSE_BUTTONS.get(event.x() as usize).copied();
    let event = match event.kind().as_str() {
        "key down" => InputEvent::Press(key_at(&event.text())?),
        "key up" => InputEvent::Release(key_at(&event.text())?),
        "button down" => InputEvent::Press(mouse_button()?),
        "button up" => InputEvent::Release(mouse_button()?),
        "text" => InputEvent::Text(event.text().chars().next()?),
        "cursor" => InputEvent::Cursor(vec2(event.x(), event.y()) * cursor_scale),
        "touch" => InputEvent::Touch(vec2(event.x(), event.y()) * cursor_scale),
        "wheel" => InputEvent::Wheel(event.y()),
        "paste" => InputEvent::Paste,
        "focus lost" => InputEvent::FocusLost,
        _ => return None,
    };
    Some(event)
}

/// The key in the place that a browser calls `code`.
pub(super) fn key_at(code: &str) -> Option<Button> {
    if let Some(&(_, key)) = IRREGULAR_KEYS.iter().find(|(name, _)| *name == code) {
        return Some(key);
    }
    for (theirs, ours) in KEY_PREFIXES {
        if let Some(rest) = code.strip_prefix(theirs) {
            return format!("{ours}{rest}").parse().ok();
        }
    }
    code.parse().ok()
}
