//! A folder on disk, whose files are found whatever their letter case, as on Windows and macOS.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;

use super::{Files, Stamp};
use crate::base::disk::{MAX_FILE_BYTES, read_limited};
use crate::base::{Error, Result};

/// A folder changed this recently may change again within the same tick of its clock.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct DiskFolder {
    root: PathBuf,
    /// Remembered, so that looking for an absent file twenty times a second is cheap.
    listings: Mutex<FxHashMap<PathBuf, Listing>>,
}

impl DiskFolder {
    /// An empty `root` is the working folder.
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            listings: Mutex::default(),
        }
    }

    fn listings(&self) -> MutexGuard<'_, FxHashMap<PathBuf, Listing>> {
        crate::base::locked(&self.listings)
    }

    fn with_listing<T>(&self, folder: &Path, read: impl FnOnce(&Listing) -> T) -> T {
        let mut listings = self.listings();
        let listing = listings.entry(folder.to_owned()).or_default();
        if !listing.is_checked {
            listing.update(&Path::new(".").join(folder));
        }
        read(listing)
    }
}

impl Files for DiskFolder {
    fn find(&self, name: &Path) -> Option<PathBuf> {
        let exact = self.root.join(name);
        if exact.exists() {
            return Some(exact);
        }
        let mut path = self.root.clone();
        for part in name.components() {
            if let Component::Normal(wanted) = part {
                let spelled = self.with_listing(&path, |listing| listing.find(wanted))?;
                path.push(spelled);
            } else {
                path.push(part);
            }
        }
        path.exists().then_some(path)
    }

    fn read(&self, path: &Path) -> Result<Arc<[u8]>> {
        // A pipe or a device would block, or never end.
        if !path.is_file() {
            return Err(Error::new("this is not a file"));
        }
        Ok(read_limited(path, MAX_FILE_BYTES)?.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        // The working folder's own name is empty, which no system takes for a path.
        let Some(path) = self.find(&Path::new(".").join(folder)) else {
            return Vec::new();
        };
        // Editors leave hidden swap files beside what they edit.
        let is_shown = |name: &&OsString| !name.as_encoded_bytes().starts_with(b".");
        self.with_listing(&path, |listing| {
            listing
                .names
                .iter()
                .filter(is_shown)
                .map(|name| folder.join(name))
                .collect()
        })
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let file = path.metadata().ok()?;
        Some(Stamp {
            path: path.to_owned(),
            modified: file.modified().ok(),
            created: file.created().ok(),
            length: file.len(),
        })
    }

    fn refresh(&self) {
        for listing in self.listings().values_mut() {
            listing.is_checked = false;
        }
    }
}

/// What one folder holds.
#[derive(Debug, Default)]
struct Listing {
    /// Sorted.
    names: Vec<OsString>,
    /// The first of the names for each spelling in lower case.
    by_lower_case: FxHashMap<String, usize>,
    /// The folder's time when it was listed, if that was old enough to rely on.
    modified: Option<SystemTime>,
    is_checked: bool,
}

impl Listing {
    fn update(&mut self, folder: &Path) {
        self.is_checked = true;
        let modified = folder.metadata().and_then(|folder| folder.modified()).ok();
        if modified.is_some() && modified == self.modified {
            return;
        }
        self.modified =
            modified.filter(|time| time.elapsed().is_ok_and(|age| age > COARSEST_CLOCK));
        self.names.clear();
        if let Ok(entries) = folder.read_dir() {
            self.names
                .extend(entries.flatten().map(|entry| entry.file_name()));
        }
        self.names.sort();
        self.by_lower_case.clear();
        for (index, name) in self.names.iter().enumerate() {
            self.by_lower_case.entry(lower_case(name)).or_insert(index);
        }
    }

    fn find(&self, wanted: &OsStr) -> Option<OsString> {
        let index = match self
            .names
            .binary_search_by(|name| name.as_os_str().cmp(wanted))
        {
            Ok(exact) => exact,
            Err(_) => *self.by_lower_case.get(&lower_case(wanted))?,
        };
        Some(self.names[index].clone())
    }
}

fn lower_case(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}
