//! Noticing that what an asset was made from has changed.
//!
//! This polls rather than subscribing to events. A name may come to mean a file in a folder that
//! does not exist yet, and editors save in many ways; asking "what would this name give now?"
//! covers them all, on any file system.

use std::path::PathBuf;
use std::sync::Arc;

use super::Content;
use super::files::{FoundFile, Stamp};

/// When a file that has changed is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    AtOnce,
    /// Only once it has looked the same twice running, so that a save in progress is not taken for
    /// the result.
    OnceSettled,
}

/// One thing that a load looked at, and what it saw.
#[derive(Debug)]
pub(super) enum Watched {
    File(WatchedFile),
    Listing {
        folder: PathBuf,
        names: Vec<PathBuf>,
    },
}

impl Watched {
    pub fn has_changed(&mut self, content: &Content, patience: Patience) -> bool {
        match self {
            Self::File(file) => file.has_changed(content, patience),
            Self::Listing { folder, names } => content.list(folder) != *names,
        }
    }

    pub fn as_file(&self) -> Option<&WatchedFile> {
        match self {
            Self::File(file) => Some(file),
            Self::Listing { .. } => None,
        }
    }
}

#[derive(Debug)]
pub(super) struct WatchedFile {
    pub name: PathBuf,
    /// `None` if it could not be read.
    pub bytes: Option<Arc<[u8]>>,
    stamp: Option<Stamp>,
    /// The file with this stamp has been compared with `bytes` already.
    is_compared: bool,
}

impl WatchedFile {
    pub fn new(name: PathBuf, bytes: Option<Arc<[u8]>>) -> Self {
        Self {
            name,
            bytes,
            stamp: None,
            is_compared: false,
        }
    }

    fn has_changed(&mut self, content: &Content, patience: Patience) -> bool {
        let file = content.find(&self.name);
        if patience == Patience::OnceSettled {
            let stamp = file.as_ref().and_then(FoundFile::stamp);
            if stamp != self.stamp {
                self.stamp = stamp;
                self.is_compared = false;
                return false;
            }
            if self.is_compared {
                return false;
            }
            self.is_compared = true;
        }
        let bytes = file.and_then(|file| file.read().ok());
        bytes != self.bytes
    }
}
