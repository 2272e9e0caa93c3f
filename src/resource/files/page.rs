//! What stands for a folder in a browser: the page's stored files, and those dropped on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::{Files, Stamp};
use crate::base::Result;
use crate::base::disk::{self, MAX_FILE_BYTES};

/// Where the page puts what is dropped on it.
const DROPPED: &str = "dropped";

#[derive(Debug)]
pub struct DiskFolder {
    root: PathBuf,
}

impl DiskFolder {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }
}

impl Files for DiskFolder {
    /// A dropped file has no folder, so it stands for any file of its name.
    fn find(&self, name: &Path) -> Option<PathBuf> {
        let candidates = [
            self.root.join(name),
            Path::new(DROPPED).join(name.file_name()?),
        ];
        candidates.into_iter().find(|path| disk::exists(path))
    }

    fn read(&self, path: &Path) -> Result<Arc<[u8]>> {
        Ok(disk::read_limited(path, MAX_FILE_BYTES)?.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let files = disk::newest_first(&self.root.join(folder));
        let names = files.iter().filter_map(|file| file.file_name());
        names.map(|name| folder.join(name)).collect()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let since_1970 = Duration::from_millis(disk::changed(path)? as u64);
        Some(Stamp {
            path: path.to_owned(),
            modified: Some(SystemTime::UNIX_EPOCH + since_1970),
            created: None,
            length: 0,
        })
    }
}
