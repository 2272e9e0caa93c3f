//! Ctrl-C, a request to stop and the closing of the terminal, turned into a request to quit while a
//! game runs.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::base::{Error, Result};

#[derive(Default)]
struct Flags {
    is_raised: Arc<AtomicBool>,
    /// No game is running, so the process ends as usual.
    is_idle: Arc<AtomicBool>,
}

/// A handler cannot be taken off again, so there is one set for the process.
static FLAGS: LazyLock<Flags> = LazyLock::new(Flags::default);
static REGISTERED: LazyLock<Result<()>> = LazyLock::new(|| system::register().map_err(Error::from));

/// Catches them until it is dropped. A second Ctrl-C ends the process at once.
pub struct Interrupts {
    flags: &'static Flags,
}

impl Interrupts {
    /// Starts to catch them.
    ///
    /// # Errors
    /// If the system refuses a handler.
    pub fn catch() -> Result<Self> {
        FLAGS.is_raised.store(false, Ordering::SeqCst);
        FLAGS.is_idle.store(false, Ordering::SeqCst);
        REGISTERED.clone()?;
        Ok(Self { flags: &FLAGS })
    }

    /// Whether one has come since [`catch`](Self::catch).
    pub fn is_raised(&self) -> bool {
        self.flags.is_raised.load(Ordering::Relaxed)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.flags.is_idle.store(true, Ordering::SeqCst);
    }
}
