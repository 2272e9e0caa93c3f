use std::cell::RefCell;
use std::rc::Rc;

use glfw::{Action, Context as _, WindowEvent, WindowHint, WindowMode};

use super::gamepad::Gamepad;
use super::{GL_ADVICE, Gl};
use crate::{Button, DVec2, Error, InputEvent, Result, vec2};

const FALLBACK_REFRESH_RATE: u32 = 60;

pub(crate) struct Window {
    glfw: glfw::Glfw,
    window: Rc<RefCell<glfw::PWindow>>,
    events: glfw::GlfwReceiver<(f64, WindowEvent)>,
    gl: Rc<Gl>,
    gamepad: Gamepad,
    /// While in fullscreen, the position and size to go back to.
    windowed: Option<((i32, i32), (i32, i32))>,
}

impl Window {
    pub fn open(title: &str, size: [u32; 2], vsync: bool) -> Result<Self> {
        let mut window = Self::create(title, size, true)?;
        window.glfw.set_swap_interval(if vsync { glfw::SwapInterval::Sync(1) } else { glfw::SwapInterval::None });
        Ok(window)
    }

    /// For a context on systems that have no EGL.
    pub fn hidden() -> Result<Self> {
        Self::create("", [1, 1], false)
    }

    fn create(title: &str, [width, height]: [u32; 2], is_visible: bool) -> Result<Self> {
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
            WindowHint::ScaleToMonitor(true),
            WindowHint::AutoIconify(false),
            WindowHint::Visible(is_visible),
        ];
        hints.into_iter().for_each(|hint| glfw.window_hint(hint));
        let (mut window, events) =
            glfw.create_window(width, height, &title.replace('\0', " "), WindowMode::Windowed).ok_or_else(|| {
                Error::new(format!("OpenGL 3.3 is not available ({}). {GL_ADVICE}", last_error.borrow()))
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
            windowed: None,
        })
    }

    pub fn gl(&self) -> Rc<Gl> {
        self.gl.clone()
    }

    /// The size in window pixels, and in framebuffer pixels.
    pub fn sizes(&self) -> (DVec2, DVec2) {
        let (width, height) = self.window.borrow().get_framebuffer_size();
        let framebuffer = vec2(width, height).cast();
        (framebuffer / self.pixel_ratio(), framebuffer)
    }

    /// Framebuffer pixels to a window pixel. Only macOS counts windows in such pixels itself.
    fn pixel_ratio(&self) -> f64 {
        f64::from(self.window.borrow().get_content_scale().0).max(1.0)
    }

    pub fn should_close(&self) -> bool {
        self.window.borrow().should_close()
    }

    pub fn poll(&mut self, mut report: impl FnMut(InputEvent)) {
        self.glfw.poll_events();
        let cursor_scale = self.sizes().0.x / f64::from(self.window.borrow().get_size().0.max(1));
        glfw::flush_messages(&self.events)
            .filter_map(|(_, event)| translate(event, cursor_scale))
            .for_each(&mut report);
        let gamepad = if self.window.borrow().is_focused() { Gamepad::read(&self.glfw) } else { Gamepad::default() };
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
        Button::all().filter(|&button| button as i32 <= Button::World2 as i32).filter_map(label).collect()
    }

    pub fn swap_buffers(&mut self) {
        self.window.borrow_mut().swap_buffers();
    }

    /// That of the fastest screen, since the window may be moved to any.
    pub fn refresh_rate(&mut self) -> u32 {
        let fastest = self.glfw.with_connected_monitors(|_, monitors| {
            monitors.iter().filter_map(|monitor| monitor.get_video_mode()).map(|mode| mode.refresh_rate).max()
        });
        fastest.unwrap_or(0).max(FALLBACK_REFRESH_RATE)
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        let mut window = self.window.borrow_mut();
        if !fullscreen {
            if let Some(((x, y), (width, height))) = self.windowed.take() {
                window.set_monitor(WindowMode::Windowed, x, y, width as u32, height as u32, None);
            }
        } else if self.windowed.is_none() {
            let ((x, y), (width, height)) = *self.windowed.insert((window.get_pos(), window.get_size()));
            self.glfw.with_connected_monitors(|_, monitors| {
                let screens = || monitors.iter().filter_map(|monitor| Some((monitor, monitor.get_video_mode()?)));
                let under_window = screens().find(|(monitor, mode)| {
                    let (left, top) = monitor.get_pos();
                    (0..mode.width as i32).contains(&(x + width / 2 - left))
                        && (0..mode.height as i32).contains(&(y + height / 2 - top))
                });
                if let Some((monitor, mode)) = under_window.or_else(|| screens().next()) {
                    window.set_monitor(WindowMode::FullScreen(monitor), 0, 0, mode.width, mode.height, None);
                }
            });
        }
    }
}

fn translate(event: WindowEvent, cursor_scale: f64) -> Option<InputEvent> {
    let change = |code: i32, action: Action| match action {
        Action::Press => Button::from_code(code).map(InputEvent::Press),
        Action::Release => Button::from_code(code).map(InputEvent::Release),
        Action::Repeat => None,
    };
    match event {
        WindowEvent::Key(key, _, action, _) => change(key as i32, action),
        WindowEvent::MouseButton(button, action, _) => change(Button::MouseLeft as i32 + button as i32, action),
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
        let press = |key| translate(WindowEvent::Key(key, 123, Action::Press, glfw::Modifiers::empty()), 1.0);
        assert_eq!(press(glfw::Key::Unknown), None);
        assert_eq!(press(glfw::Key::RightAlt), Some(InputEvent::Press(Button::RightAlt)));
    }
}
