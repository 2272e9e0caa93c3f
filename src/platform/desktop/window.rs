//! The window: opening it, sizing it to its screen, and going fullscreen.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use glfw::{Context as _, Platform, SwapInterval, WindowEvent, WindowHint, WindowMode};

use super::context::Context;
use super::look::without_nul;
use super::pads::Pads;
use super::screen::{self, with_screen_at};
use super::{Driver, events, no_opengl};
use crate::base::{DVec2, Error, IVec2, Result, vec2};
use crate::input::{Button, InputEvent};
use crate::platform::Gl;

const FALLBACK_REFRESH_RATE: u32 = 60;

/// Where a window is on the desktop, in the system's units.
struct Bounds {
    position: IVec2,
    size: IVec2,
}

/// What the system last said of the window. Asking it takes a round trip to an X server, so it is
/// asked only after an event.
#[derive(Clone, Copy)]
struct Status {
    /// In the system's units.
    size: DVec2,
    framebuffer_size: DVec2,
    is_focused: bool,
}

impl Status {
    fn of(window: &glfw::Window) -> Self {
        Self {
            size: to_vector(window.get_size()),
            framebuffer_size: to_vector(window.get_framebuffer_size()),
            is_focused: window.is_focused(),
        }
    }
}

pub(crate) struct Window {
    glfw: glfw::Glfw,
    pub(super) window: Rc<RefCell<glfw::PWindow>>,
    events: glfw::GlfwReceiver<(f64, WindowEvent)>,
    gl: Rc<Gl>,
    pub pads: Pads,
    status: Status,
    dropped_files: Vec<PathBuf>,
    /// The screen's scaling that the window was last fitted to.
    scale: f64,
    /// The system's units to a window pixel: always a whole number.
    ratio: f64,
    /// While in fullscreen, the position and size to go back to.
    windowed: Option<Bounds>,
}

impl Window {
    pub fn open(title: &str, size: [u32; 2], vsync: bool) -> Result<Self> {
        let mut window = Self::create(title, size)?;
        window.fit_to_screen(vec2(size[0], size[1]).cast());
        window.window.borrow_mut().show();
        window.update_status();
        // Wayland never tears, and would hold up a swap for as long as the window is out of sight.
        let interval = if vsync && window.glfw.get_platform() != Platform::Wayland {
            SwapInterval::Sync(1)
        } else {
            SwapInterval::None
        };
        window.glfw.set_swap_interval(interval);
        Ok(window)
    }

    /// A window that is not shown yet.
    fn create(title: &str, [width, height]: [u32; 2]) -> Result<Self> {
        // GLFW makes the new context current as it checks it.
        Context::release_current();
        let last_error = Rc::new(RefCell::new(String::new()));
        let mut glfw = init_glfw(&last_error)?;
        set_window_hints(&mut glfw);
        let title = without_nul(title);
        let created = glfw.create_window(width, height, &title, WindowMode::Windowed);
        let Some((mut window, events)) = created else {
            return Err(no_opengl(&last_error.borrow()));
        };
        events::subscribe(&mut window);
        let status = Status::of(&window);
        let window = Rc::new(RefCell::new(window));
        Ok(Self {
            pads: Pads::new(&glfw),
            glfw,
            gl: Gl::new(Driver::new(Context::Window(window.clone()))),
            window,
            events,
            status,
            dropped_files: Vec::new(),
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
        (self.status.size / self.ratio, self.status.framebuffer_size)
    }

    /// The system's units to a window pixel.
    pub fn ratio(&self) -> f64 {
        self.ratio
    }

    fn update_status(&mut self) {
        self.status = Status::of(&self.window.borrow());
    }

    /// How much the screen wants things enlarged. macOS and Wayland do that themselves, by giving
    /// more pixels for each unit.
    fn screen_scale(&self) -> f64 {
        if matches!(
            self.glfw.get_platform(),
            Platform::MacOS | Platform::Wayland
        ) {
            return 1.0;
        }
        let (horizontal, _) = self.window.borrow().get_content_scale();
        horizontal.into()
    }

    /// Sizes the window as near to `wanted` window pixels as its screen allows.
    fn fit_to_screen(&mut self, wanted: DVec2) {
        let room = self.room_on_screen();
        self.scale = self.screen_scale();
        let fit = screen::fit(wanted, room, self.scale);
        self.ratio = fit.ratio;
        self.window
            .borrow_mut()
            .set_size(fit.size.x as i32, fit.size.y as i32);
        self.update_status();
    }

    /// The largest size that leaves the window's frame on its screen, or infinity if that is not
    /// known.
    fn room_on_screen(&mut self) -> DVec2 {
        let middle = self.middle();
        let (left, top, right, bottom) = self.window.borrow().get_frame_size();
        let room = with_screen_at(&mut self.glfw, middle, |monitor, _| {
            let (_, _, width, height) = monitor.get_workarea();
            to_vector((width - left - right, height - top - bottom))
        });
        match room {
            Some(room) if room.min() > 0.0 => room,
            _ => DVec2::repeat(f64::INFINITY),
        }
    }

    fn bounds(&self) -> Bounds {
        let window = self.window.borrow();
        let (left, top) = window.get_pos();
        let (width, height) = window.get_size();
        Bounds {
            position: vec2(left, top),
            size: vec2(width, height),
        }
    }

    /// The window's middle on the desktop.
    fn middle(&self) -> IVec2 {
        let bounds = self.bounds();
        bounds.position + bounds.size / 2
    }

    pub fn should_close(&self) -> bool {
        self.window.borrow().should_close()
    }

    pub fn poll(&mut self, mut report: impl FnMut(InputEvent)) {
        self.glfw.poll_events();
        self.refit_if_scale_changed();
        let cursor_scale = 1.0 / self.ratio;
        let mut has_status_changed = false;
        for (_, event) in glfw::flush_messages(&self.events) {
            has_status_changed |= events::changes_status(&event);
            if events::is_paste(&self.glfw, &event) {
                report(InputEvent::Paste);
            }
            if let WindowEvent::FileDrop(files) = event {
                self.dropped_files.extend(files);
            } else if let Some(event) = events::translate(event, cursor_scale) {
                report(event);
            }
        }
        if has_status_changed {
            self.update_status();
        }
        self.pads.poll(self.status.is_focused, report);
    }

    /// The files that have been dropped on it since the last call.
    pub fn take_dropped_files(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.dropped_files)
    }

    fn refit_if_scale_changed(&mut self) {
        let has_changed_screens = self.screen_scale() != self.scale;
        if !has_changed_screens || self.windowed.is_some() {
            return;
        }
        self.update_status();
        let (size, _) = self.sizes();
        if size.min() >= 1.0 {
            self.fit_to_screen(size);
        }
    }

    /// What the user's keyboard layout prints on each key that types a character.
    pub fn key_labels(&self) -> Vec<(Button, String)> {
        let mut labels = Vec::new();
        for button in Button::all() {
            if let Some(label) = events::key_label(&self.glfw, button) {
                labels.push((button, label));
            }
        }
        labels
    }

    pub fn swap_buffers(&mut self) {
        // This makes the context current.
        self.gl.api();
        self.window.borrow_mut().swap_buffers();
    }

    /// That of the screen that the window is on.
    pub fn refresh_rate(&mut self) -> u32 {
        let middle = self.middle();
        match with_screen_at(&mut self.glfw, middle, |_, mode| mode.refresh_rate) {
            None | Some(0) => FALLBACK_REFRESH_RATE,
            Some(rate) => rate,
        }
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
        self.windowed = Some(self.bounds());
        let mut window = self.window.borrow_mut();
        with_screen_at(&mut self.glfw, middle, |monitor, mode| {
            // With no rate named, GLFW would switch the screen to its fastest mode.
            let rate = Some(mode.refresh_rate);
            let fullscreen = WindowMode::FullScreen(monitor);
            window.set_monitor(fullscreen, 0, 0, mode.width, mode.height, rate);
        });
    }

    fn leave_fullscreen(&mut self) {
        let Some(Bounds { position, size }) = self.windowed.take() else {
            return;
        };
        self.window.borrow_mut().set_monitor(
            WindowMode::Windowed,
            position.x,
            position.y,
            size.x as u32,
            size.y as u32,
            None,
        );
    }
}

/// A panic in GLFW's callback would abort, so its errors are only noted in `last_error`.
fn init_glfw(last_error: &Rc<RefCell<String>>) -> Result<glfw::Glfw> {
    let noted = last_error.clone();
    let note_error = move |_, description| *noted.borrow_mut() = description;
    glfw::init(note_error).map_err(|_| {
        let cause = last_error.borrow();
        Error::new(format!(
            "there is no display to open a window on ({cause}). \
             Start this from a desktop, or set DISPLAY"
        ))
    })
}

fn set_window_hints(glfw: &mut glfw::Glfw) {
    glfw.window_hint(WindowHint::ContextVersion(3, 3));
    glfw.window_hint(WindowHint::OpenGlProfile(glfw::OpenGlProfileHint::Core));
    glfw.window_hint(WindowHint::OpenGlForwardCompat(true));
    glfw.window_hint(WindowHint::DepthBits(Some(0)));
    glfw.window_hint(WindowHint::StencilBits(Some(0)));
    // Windows and macOS keep a fullscreen window on top unless it is minimised. Linux's desktops do
    // not.
    glfw.window_hint(WindowHint::AutoIconify(!cfg!(target_os = "linux")));
    glfw.window_hint(WindowHint::Visible(false));
}

fn to_vector((width, height): (i32, i32)) -> DVec2 {
    vec2(width, height).cast()
}
