//! Where messages go: to the terminal that started the program or, after a double click, to a
//! message box.

/// Lets a program that opens no console of its own print to that of the terminal that started it.
/// Only Windows needs this.
pub fn attach_console() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: it takes no pointer. With no such console, or one already, it does nothing.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}

/// Shows why the program ends, if nobody can read what it prints. Only the first call does, since
/// each caller on the way out may tell of the same failure.
#[cfg(any(windows, target_os = "macos"))]
pub fn show_failure(title: &str, failure: &str) {
    static SHOWN: std::sync::Once = std::sync::Once::new();
    if !was_double_clicked() {
        return;
    }
    SHOWN.call_once(|| {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title(title)
            .set_description(failure)
            .show();
    });
}

/// Linux's desktops have no message box in common, and keep what a program prints in their log.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn show_failure(_title: &str, _failure: &str) {}

#[cfg(windows)]
fn was_double_clicked() -> bool {
    use std::os::windows::io::AsRawHandle;
    std::io::stderr().as_raw_handle().is_null()
}

/// The Finder has `launchd`, the first process, start a program.
#[cfg(target_os = "macos")]
fn was_double_clicked() -> bool {
    std::os::unix::process::parent_id() == 1
}
