//! A GL context with no window that anyone sees.
//!
//! GLFW could make one, but only on the main thread, and tests run on others. So each system's own
//! interface does.

#[cfg_attr(not(any(windows, target_os = "macos")), path = "egl.rs")]
#[cfg_attr(windows, path = "wgl.rs")]
#[cfg_attr(target_os = "macos", path = "cgl.rs")]
mod system;

pub(super) use system::Offscreen;
