//! Linux, Windows and macOS: a window from GLFW, or a context with none.

mod console;
mod context;
mod driver;
mod events;
mod interrupts;
mod look;
mod offscreen;
mod pads;
mod screen;
mod window;

pub use console::{attach_console, show_failure};
pub(super) use driver::Driver;
pub use interrupts::Interrupts;
pub(crate) use window::Window;

use crate::base::Error;

/// What to do about a missing or old GL.
const GL_ADVICE: &str = if cfg!(windows) {
    "Update your graphics driver. With no GPU, put Mesa's opengl32.dll beside the program"
} else if cfg!(target_os = "macos") {
    "Start this from a desktop, on a Mac that has it"
} else {
    "Update your graphics driver, or install Mesa \
    (on Debian and Ubuntu: apt install libgl1 libgl1-mesa-dri libegl1 libegl-mesa0)"
};

fn no_opengl(cause: &str) -> Error {
    Error::new(format!(
        "OpenGL 3.3 is not available ({cause}). {GL_ADVICE}"
    ))
}
