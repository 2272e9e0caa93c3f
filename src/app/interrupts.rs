//! SIGINT and SIGTERM, turned into a request to quit for as long as a game runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Result;

#[derive(Default)]
struct Flags {
    is_raised: Arc<AtomicBool>,
    /// No game is running, so the signals end the process as usual.
    is_idle: Arc<AtomicBool>,
}

/// A handler cannot be taken off again, so there is one set for the process.
static FLAGS: OnceLock<Result<Flags>> = OnceLock::new();

/// Catches the signals until it is dropped. A second SIGINT ends the process at once.
pub(crate) struct Interrupts(&'static Flags);

impl Interrupts {
    pub fn catch() -> Result<Self> {
        let flags = FLAGS.get_or_init(register).as_ref().map_err(Clone::clone)?;
        flags.is_raised.store(false, Ordering::SeqCst);
        flags.is_idle.store(false, Ordering::SeqCst);
        Ok(Self(flags))
    }

    pub fn is_raised(&self) -> bool {
        self.0.is_raised.load(Ordering::Relaxed)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.0.is_idle.store(true, Ordering::SeqCst);
    }
}

fn register() -> Result<Flags> {
    let flags = Flags::default();
    flag::register_conditional_default(SIGINT, flags.is_raised.clone())?;
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, flags.is_idle.clone())?;
        flag::register(signal, flags.is_raised.clone())?;
    }
    Ok(flags)
}
