//! Whole files: on a disk or, in a browser, in the page's storage.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod system;

pub(crate) use system::*;

use super::Error;

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

fn too_large(limit: u64) -> Error {
    Error::new(format!(
        "the file is larger than the limit of {} MB",
        limit >> 20
    ))
}
