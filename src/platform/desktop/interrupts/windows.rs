//! The console's events.

use std::io;
use std::sync::atomic::Ordering;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

use super::FLAGS;

pub(super) fn register() -> io::Result<()> {
    // SAFETY: the handler has the signature that Windows expects, and lasts as long as the process.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(handle), TRUE) } != FALSE;
    if is_set {
        Ok(())
    } else {
        Err(io::Error::last_os_error())
    }
}

/// Runs on a thread of its own. `FALSE` lets Windows end the process.
extern "system" fn handle(event: u32) -> BOOL {
    let is_idle = || FLAGS.is_idle.load(Ordering::SeqCst);
    let was_raised = FLAGS.is_raised.swap(true, Ordering::SeqCst);
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return if was_raised || is_idle() { FALSE } else { TRUE };
    }
    // The console is closing, and the process ends as soon as this returns. Windows waits five
    // seconds for that.
    while !is_idle() {
        std::thread::sleep(Duration::from_millis(10));
    }
    FALSE
}
