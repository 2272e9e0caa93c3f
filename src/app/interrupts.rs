use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::Result;

/// A flag that SIGINT and SIGTERM raise. A second SIGINT ends the process at once.
pub(crate) fn catch_interrupts() -> Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let flag = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, flag.clone())?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag)
}
