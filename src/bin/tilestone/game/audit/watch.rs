//! Looks for unread files while the game runs.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use tilestone::Error;

use super::unread::{judge_files, list_files};

const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// Does what [`find_unread`](super::find_unread) does, on another thread, whenever a file comes or
/// goes.
pub struct FolderWatch {
    warnings: Receiver<Error>,
    /// Dropping it ends the thread.
    _stop: Sender<()>,
}

impl FolderWatch {
    pub fn start(folder: PathBuf) -> Self {
        let (report, warnings) = channel();
        let (stop, stopped) = channel();
        thread::spawn(move || watch(&folder, &report, &stopped));
        Self {
            warnings,
            _stop: stop,
        }
    }

    pub fn new_warnings(&self) -> impl Iterator<Item = Error> {
        self.warnings.try_iter()
    }
}

fn watch(folder: &Path, report: &Sender<Error>, stopped: &Receiver<()>) {
    let mut last_files = Vec::new();
    let mut last_warnings = Vec::new();
    loop {
        let files = list_files(folder);
        if files != last_files {
            let warnings = judge_files(folder, &files, false);
            for warning in &warnings {
                if !last_warnings.contains(warning) {
                    // Sending fails only once the watch is dropped, which ends the loop below.
                    let _ = report.send(warning.clone());
                }
            }
            last_warnings = warnings;
            last_files = files;
        }
        if stopped.recv_timeout(WATCH_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}
