//! GLFW's keys and window events, in the engine's terms.

use std::ffi::CStr;

use glfw::{Action, Key, Modifiers, WindowEvent};

use crate::base::vec2;
use crate::input::{Button, InputEvent};

/// Asks for each kind of event that the window uses.
pub(super) fn subscribe(window: &mut glfw::Window) {
    window.set_key_polling(true);
    window.set_char_polling(true);
    window.set_mouse_button_polling(true);
    window.set_cursor_pos_polling(true);
    window.set_scroll_polling(true);
    window.set_focus_polling(true);
    window.set_drag_and_drop_polling(true);
    window.set_size_polling(true);
    window.set_framebuffer_size_polling(true);
}

/// Whether the window's size or focus has changed.
pub(super) fn changes_status(event: &WindowEvent) -> bool {
    matches!(
        event,
        WindowEvent::Size(..) | WindowEvent::FramebufferSize(..) | WindowEvent::Focus(_)
    )
}

pub(super) fn translate(event: WindowEvent, cursor_scale: f64) -> Option<InputEvent> {
    match event {
        WindowEvent::Key(key, _, action, _) => button_event(key as i32, action),
        WindowEvent::MouseButton(button, action, _) => {
            button_event(Button::MouseLeft as i32 + button as i32, action)
        }
        WindowEvent::CursorPos(x, y) => Some(InputEvent::Cursor(vec2(x, y) * cursor_scale)),
        WindowEvent::Scroll(_, notches) => Some(InputEvent::Wheel(notches)),
        WindowEvent::Char(character) => Some(InputEvent::Text(character)),
        WindowEvent::Focus(false) => Some(InputEvent::FocusLost),
        _ => None,
    }
}

/// Whether the event is one of the system's shortcuts for pasting.
pub(super) fn is_paste(glfw: &glfw::Glfw, event: &WindowEvent) -> bool {
    const COMMAND: Modifiers = if cfg!(target_os = "macos") {
        Modifiers::Super
    } else {
        Modifiers::Control
    };
    let &WindowEvent::Key(key, _, Action::Press, modifiers) = event else {
        return false;
    };
    if modifiers != COMMAND {
        return key == Key::Insert && modifiers == Modifiers::Shift;
    }
    // A shortcut goes by the key's letter, or by its place in a layout with other letters.
    match Button::from_code(key as i32).and_then(|button| key_label(glfw, button)) {
        Some(label) if label.is_ascii() => label == "V",
        _ => key == Key::V,
    }
}

fn button_event(code: i32, action: Action) -> Option<InputEvent> {
    let button = Button::from_code(code)?;
    match action {
        Action::Press => Some(InputEvent::Press(button)),
        Action::Release => Some(InputEvent::Release(button)),
        Action::Repeat => None,
    }
}

/// What the user's keyboard layout prints on `button`, if it is a key that types a character.
/// `_glfw` shows that GLFW is initialised.
pub(super) fn key_label(_glfw: &glfw::Glfw, button: Button) -> Option<String> {
    const LAST_PRINTABLE_KEY: i32 = Button::World2 as i32;
    let code = button as i32;
    if code > LAST_PRINTABLE_KEY {
        return None;
    }
    // SAFETY: GLFW is initialised, and the code is one of its keys.
    let name = unsafe { glfw::ffi::glfwGetKeyName(code, 0) };
    if name.is_null() {
        return None;
    }
    // SAFETY: GLFW returns null or a C string, which is copied before any other call.
    let name = unsafe { CStr::from_ptr(name) };
    Some(name.to_string_lossy().to_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_volume_key_is_no_event() {
        let press = |key| {
            translate(
                WindowEvent::Key(key, 123, Action::Press, Modifiers::empty()),
                1.0,
            )
        };
        assert_eq!(press(Key::Unknown), None);
        assert_eq!(
            press(Key::RightAlt),
            Some(InputEvent::Press(Button::RightAlt))
        );
    }
}
