//! Noticing that what an asset was made from has changed.
//!
//! This polls rather than subscribing to events. A name may come to mean a file in a folder that
//! does not exist yet, and editors save in many ways; asking "what would this name give now?"
//! covers them all, on any file system.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::content::{Content, Location};
use super::folders::Folders;

/// One thing that a load looked at, and what it saw.
#[derive(Debug)]
pub(super) enum Seen {
    File {
        name: PathBuf,
        bytes: Option<Arc<[u8]>>,
        stamp: Option<Stamp>,
        is_compared: bool,
    },
    Listing {
        folder: PathBuf,
        names: Vec<PathBuf>,
    },
}

#[derive(Debug, PartialEq)]
pub(super) struct Stamp {
    path: PathBuf,
    modified: Option<SystemTime>,
    /// Tells apart files that were moved into place with their times kept.
    created: Option<SystemTime>,
    length: u64,
}

impl Stamp {
    fn of(location: Option<&Location>) -> Option<Self> {
        let Some(Location::Disk(path)) = location else {
            return None;
        };
        let file = path.metadata().ok()?;
        Some(Self {
            path: path.clone(),
            modified: file.modified().ok(),
            created: file.created().ok(),
            length: file.len(),
        })
    }
}

impl Seen {
    pub fn file(name: PathBuf, bytes: Option<Arc<[u8]>>) -> Self {
        Self::File {
            name,
            bytes,
            stamp: None,
            is_compared: false,
        }
    }

    /// With `wait`, a file is read only once it has looked the same twice running, so that a save
    /// in progress is not taken for the result.
    pub fn has_changed(&mut self, content: &Content, folders: &mut Folders, wait: bool) -> bool {
        match self {
            Self::Listing { folder, names } => content.list(folder, folders) != *names,
            Self::File {
                name,
                bytes,
                stamp,
                is_compared,
            } => {
                let location = content.locate(name, folders);
                let now = Stamp::of(location.as_ref());
                if wait && now != *stamp {
                    (*stamp, *is_compared) = (now, false);
                    return false;
                }
                let is_due = !wait || !std::mem::replace(is_compared, true);
                is_due && location.and_then(|location| location.read().ok()) != *bytes
            }
        }
    }
}
