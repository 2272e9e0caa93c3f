//! Saving in a browser, which has no threads but stores files in its own time.

use std::path::{Path, PathBuf};

use super::{Snapshot, Writer};
use crate::base::{Result, disk};

pub(in crate::store) struct Worker {
    path: PathBuf,
    writer: Writer,
    outcome: Option<Result<usize>>,
}

impl Worker {
    pub fn start(path: &Path, writer: Writer) -> Self {
        Self {
            path: path.to_owned(),
            writer,
            outcome: None,
        }
    }

    pub fn write(&mut self, snapshot: Snapshot) -> Result<()> {
        self.outcome = Some(self.writer.write(&snapshot));
        Ok(())
    }

    /// Of the writes that have finished since the last call. The browser may refuse one after it
    /// was reported as done.
    pub fn latest_outcome(&mut self) -> Option<Result<usize>> {
        let outcome = self.outcome.take();
        disk::take_failure(&self.path).map(Err).or(outcome)
    }

    /// A page cannot wait, and the browser finishes what it was given even if the page closes.
    pub fn wait(&mut self) -> Result<()> {
        Ok(())
    }

    /// Each save is with the browser already.
    pub fn stop(&mut self) {}
}
