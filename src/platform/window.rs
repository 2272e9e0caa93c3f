use std::cell::RefCell;
use std::rc::Rc;

use glfw::{Action, Context as _, WindowEvent, WindowHint, WindowMode};

use super::gamepad::Gamepad;
use super::screen::{self, with_screen_at};
use super::{GL_ADVICE, Gl};
use crate::base::{DVec2, Error, IVec2, Result, vec2};
use crate::input::{Button, InputEvent};

const FALLBACK_REFRESH_RATE: u32 = 60;

pub(crate) struct Window {
    glfw: glfw::Glfw,
    window: Rc<RefCell<glfw::PWindow>>,
    events: glfw::GlfwReceiver<(f64, WindowEvent)>,
    gl: Rc<Gl>,
    gamepad: Gamepad,
    /// The screen's scaling that the window was last fitted to.
    scale: f64,
    /// The system's units to a window pixel: always a whole number.
    ratio: f64,
    /// While in fullscreen, the position and size to go back to.
    windowed: Option<((i32, i32), (i32, i32))>,
}

impl Window {
    pub fn open(title: &str, size: [u32; 2], vsync: bool) -> Result<Self> {
        let mut window = Self::create(title, size)?;
        window.fit_to_screen(vec2(size[0], size[1]).cast());
        window.window.borrow_mut().show();
        window.glfw.set_swap_interval(if vsync {
            glfw::SwapInterval::Sync(1)
        } else {
            glfw::SwapInterval::None
        });
        Ok(window)
    }

    /// For a context on systems that have no EGL.
    pub fn hidden() -> Result<Self> {
        Self::create("", [1, 1])
    }

    /// A window that is not shown yet.
    fn create(title: &str, [width, height]: [u32; 2]) -> Result<Self> {
        // GLFW makes the new context current as it checks it.
        Gl::release_current();
        // A panic in GLFW's callback would abort, so errors are only noted.
        let last_error = Rc::new(RefCell::new(String::new()));
        let noted = last_error.clone();
        let mut glfw = glfw::init(move |_, description| *noted.borrow_mut() = description).map_err(|_| {
            Error::new(format!(
                "there is no display to open a window on ({}). Start this from a desktop, or set DISPLAY",
                last_error.borrow()
            ))
        })?;
        let hints = [
            WindowHint::ContextVersion(3, 3),
            WindowHint::OpenGlProfile(glfw::OpenGlProfileHint::Core),
            WindowHint::OpenGlForwardCompat(true),
            WindowHint::DepthBits(Some(0)),
            WindowHint::StencilBits(Some(0)),
            // Windows and macOS keep a fullscreen window on top unless it is minimised. Linux's desktops do not.
            WindowHint::AutoIconify(!cfg!(target_os = "linux")),
            WindowHint::Visible(false),
        ];
        hints.into_iter().for_each(|hint| glfw.window_hint(hint));
        let (mut window, events) = glfw
            .create_window(
                width,
                height,
                &title.replace('\0', " "),
                WindowMode::Windowed,
            )
            .ok_or_else(|| {
                Error::new(format!(
                    "OpenGL 3.3 is not available ({}). {GL_ADVICE}",
                    last_error.borrow()
                ))
            })?;
        window.set_key_polling(true);
        window.set_char_polling(true);
        window.set_mouse_button_polling(true);
        window.set_cursor_pos_polling(true);
        window.set_scroll_polling(true);
        window.set_focus_polling(true);
        let window = Rc::new(RefCell::new(window));
        Ok(Self {
            glfw,
            gl: Gl::for_window(window.clone()),
            window,
            events,
            gamepad: Gamepad::default(),
            scale: 1.0,
            ratio: 1.0,
            windowed: None,
        })
    }

    pub fn gl(&self) -> Rc<Gl> {
        self.gl.clone()
    }

    /// The size in window pixels, and in framebuffer pixels.
    pub fn sizes(&self) -> (DVec2, DVec2) {
        let window = self.window.borrow();
        (
            to_vector(window.get_size()) / self.ratio,
            to_vector(window.get_framebuffer_size()),
        )
    }

    /// How much the screen wants things enlarged. macOS does that itself, by giving more pixels for each unit.
    fn screen_scale(&self) -> f64 {
        if cfg!(target_os = "macos") {
            1.0
        } else {
            self.window.borrow().get_content_scale().0.into()
        }
    }

    /// Sizes the window as near to `wanted` window pixels as its screen allows.
    fn fit_to_screen(&mut self, wanted: DVec2) {
        let middle = self.middle();
        let (left, top, right, bottom) = self.window.borrow().get_frame_size();
        let room = with_screen_at(&mut self.glfw, middle, |monitor, _| {
            let (_, _, width, height) = monitor.get_workarea();
            to_vector((width - left - right, height - top - bottom))
        });
        let room = room
            .filter(|room| room.min() > 0.0)
            .unwrap_or(DVec2::repeat(f64::INFINITY));
        self.scale = self.screen_scale();
        let fit = screen::fit(wanted, room, self.scale);
        self.ratio = fit.ratio;
        self.window
            .borrow_mut()
            .set_size(fit.size.x as i32, fit.size.y as i32);
    }

    /// The window's middle on the desktop.
    fn middle(&self) -> IVec2 {
        let window = self.window.borrow();
        let (left, top) = window.get_pos();
        let (width, height) = window.get_size();
        vec2(left + width / 2, top + height / 2)
    }

    pub fn should_close(&self) -> bool {
        self.window.borrow().should_close()
    }

    pub fn poll(&mut self, mut report: impl FnMut(InputEvent)) {
        self.glfw.poll_events();
        let (size, _) = self.sizes();
        let has_changed_screens = self.screen_scale() != self.scale;
        if has_changed_screens && self.windowed.is_none() && size.min() >= 1.0 {
            self.fit_to_screen(size);
        }
        let cursor_scale = 1.0 / self.ratio;
        glfw::flush_messages(&self.events)
            .filter_map(|(_, event)| translate(event, cursor_scale))
            .for_each(&mut report);
        let gamepad = if self.window.borrow().is_focused() {
            Gamepad::read(&self.glfw)
        } else {
            Gamepad::default()
        };
        gamepad.report_changes(&std::mem::replace(&mut self.gamepad, gamepad), report);
    }

    /// What the user's keyboard layout prints on each key that types a character.
    pub fn key_labels(&self) -> Vec<(Button, String)> {
        let label = |button: Button| {
            // SAFETY: GLFW is initialised, and the code is one of its keys. It returns null or a
            // C string, which is copied before any other call.
            let name = unsafe {
                glfw::ffi::glfwGetKeyName(button as i32, 0)
                    .as_ref()
                    .map(|name| std::ffi::CStr::from_ptr(name).to_string_lossy())
            };
            Some((button, name?.to_uppercase()))
        };
        Button::all()
            .filter(|&button| button as i32 <= Button::World2 as i32)
            .filter_map(label)
            .collect()
    }

    pub fn swap_buffers(&mut self) {
        self.gl.make_current();
        self.window.borrow_mut().swap_buffers();
    }

    /// That of the screen that the window is on.
    pub fn refresh_rate(&mut self) -> u32 {
        let middle = self.middle();
        let rate = with_screen_at(&mut self.glfw, middle, |_, mode| mode.refresh_rate);
        rate.filter(|&rate| rate > 0)
            .unwrap_or(FALLBACK_REFRESH_RATE)
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if !fullscreen {
            self.leave_fullscreen();
        } else if self.windowed.is_none() {
            self.enter_fullscreen();
        }
    }

    fn enter_fullscreen(&mut self) {
        let middle = self.middle();
        let mut window = self.window.borrow_mut();
        self.windowed = Some((window.get_pos(), window.get_size()));
        with_screen_at(&mut self.glfw, middle, |monitor, mode| {
            // With no rate named, GLFW would switch the screen to its fastest mode.
            let rate = Some(mode.refresh_rate);
            window.set_monitor(
                WindowMode::FullScreen(monitor),
                0,
                0,
                mode.width,
                mode.height,
                rate,
            );
        });
    }

    fn leave_fullscreen(&mut self) {
        if let Some(((x, y), (width, height))) = self.windowed.take() {
            self.window.borrow_mut().set_monitor(
                WindowMode::Windowed,
                x,
                y,
                width as u32,
                height as u32,
                None,
            );
        }
    }
}

fn to_vector((width, height): (i32, i32)) -> DVec2 {
    vec2(width, height).cast()
}

fn translate(event: WindowEvent, cursor_scale: f64) -> Option<InputEvent> {
    let change = |code: i32, action: Action| match action {
        Action::Press => Button::from_code(code).map(InputEvent::Press),
        Action::Release => Button::from_code(code).map(InputEvent::Release),
        Action::Repeat => None,
    };
    match event {
        WindowEvent::Key(key, _, action, _) => change(key as i32, action),
        WindowEvent::MouseButton(button, action, _) => {
            change(Button::MouseLeft as i32 + button as i32, action)
        }
        WindowEvent::CursorPos(x, y) => Some(InputEvent::Cursor(vec2(x, y) * cursor_scale)),
        WindowEvent::Scroll(_, notches) => Some(InputEvent::Wheel(notches)),
        WindowEvent::Char(character) => Some(InputEvent::Text(character)),
        WindowEvent::Focus(false) => Some(InputEvent::FocusLost),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_volume_key_is_no_event() {
        let press = |key| {
            translate(
                WindowEvent::Key(key, 123, Action::Press, glfw::Modifiers::empty()),
                1.0,
            )
        };
        assert_eq!(press(glfw::Key::Unknown), None);
        assert_eq!(
            press(glfw::Key::RightAlt),
            Some(InputEvent::Press(Button::RightAlt))
        );
    }
}
