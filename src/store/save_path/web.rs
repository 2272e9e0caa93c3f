//! A save's place in a browser, whose storage replaces each file whole and lets only one tab write.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Loaded, check_replaceable, name_is_taken, open_elsewhere, verify};
use crate::base::{Progress, Result, disk};
use crate::store::save_tables::{MAGIC, MAX_BYTES, not_a_save};

thread_local! {
    static CLAIMED: RefCell<BTreeSet<PathBuf>> = RefCell::default();
}

/// The sole right to write one save.
pub(in crate::store) struct SavePath {
    path: PathBuf,
}

impl SavePath {
    /// Claims a name that is free.
    pub fn create(path: &Path) -> Result<Self> {
        if disk::exists(path) {
            return Err(name_is_taken());
        }
        Self::claim(path)
    }

    /// Claims a name that is free, or a save that may be replaced.
    pub fn take_over(path: &Path) -> Result<Self> {
        if disk::exists(path) {
            check_replaceable(&disk::read_limited(path, MAX_BYTES)?)?;
        }
        Self::claim(path)
    }

    /// Claims a save that is there, and reads it.
    pub async fn open(path: &Path, progress: &Progress) -> Result<(Self, Loaded)> {
        Ok((Self::claim(path)?, read(path, progress).await?))
    }

    fn claim(path: &Path) -> Result<Self> {
        disk::check_writable()?;
        let path = path.to_owned();
        if !CLAIMED.with_borrow_mut(|claimed| claimed.insert(path.clone())) {
            return Err(open_elsewhere());
        }
        Ok(Self { path })
    }

    /// Makes `bytes` the save, or leaves the last one as it is.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        disk::write_whole(&self.path, bytes)
    }
}

impl Drop for SavePath {
    fn drop(&mut self) {
        CLAIMED.with_borrow_mut(|claimed| claimed.remove(&self.path));
    }
}

/// Reads a save without claiming it.
pub(in crate::store) async fn read(path: &Path, progress: &Progress) -> Result<Loaded> {
    let bytes = disk::read_limited(path, MAX_BYTES)?;
    if !bytes.starts_with(MAGIC) {
        return Err(not_a_save());
    }
    verify(&bytes, progress).await
}
