//! Linux, Windows and macOS: a window from GLFW, and a context from that or from EGL.

mod context;
mod driver;
mod egl;
mod events;
mod gamepad;
mod interrupts;
mod screen;
mod window;

pub(super) use driver::Driver;
pub use interrupts::Interrupts;
pub(crate) use window::Window;

/// What to do about a missing or old GL.
const GL_ADVICE: &str = "Update your graphics driver, or install Mesa \
    (on Debian and Ubuntu: apt install libgl1 libgl1-mesa-dri libegl1 libegl-mesa0)";
