//! Finding files whatever their letter case, as Windows and macOS do.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;

/// A folder changed this recently may change again within the same tick of its clock.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// Remembered folder listings, so that looking for an absent file twenty times a second is cheap.
#[derive(Debug, Default)]
pub(super) struct Folders {
    listings: FxHashMap<PathBuf, Listing>,
}

#[derive(Debug, Default)]
struct Listing {
    names: Vec<OsString>,
    /// The first of the names for each spelling in lower case.
    by_lower_case: FxHashMap<String, usize>,
    /// The folder's time when it was listed, if that was old enough to rely on.
    modified: Option<SystemTime>,
    is_checked: bool,
}

impl Folders {
    /// Has each listing checked against the disk before its next use.
    pub fn distrust(&mut self) {
        self.listings
            .values_mut()
            .for_each(|listing| listing.is_checked = false);
    }

    /// `root/name` as it is spelled on disk, if it exists.
    pub fn find(&mut self, root: &Path, name: &Path) -> Option<PathBuf> {
        let exact = root.join(name);
        if exact.exists() {
            return Some(exact);
        }
        let mut path = root.to_owned();
        for part in name.components() {
            match part {
                Component::Normal(wanted) => {
                    let spelled = self.listing(&path).find(wanted)?;
                    path.push(spelled);
                }
                other => path.push(other),
            }
        }
        path.exists().then_some(path)
    }

    /// What `folder` holds, sorted.
    pub fn list(&mut self, folder: &Path) -> &[OsString] {
        &self.listing(folder).names
    }

    fn listing(&mut self, folder: &Path) -> &Listing {
        let listing = self.listings.entry(folder.to_owned()).or_default();
        if !listing.is_checked {
            listing.refresh(&Path::new(".").join(folder));
        }
        listing
    }
}

impl Listing {
    fn refresh(&mut self, folder: &Path) {
        self.is_checked = true;
        let modified = folder.metadata().and_then(|folder| folder.modified()).ok();
        if modified.is_some() && modified == self.modified {
            return;
        }
        self.modified =
            modified.filter(|time| time.elapsed().is_ok_and(|age| age > COARSEST_CLOCK));
        let entries = folder.read_dir().into_iter().flatten().flatten();
        self.names = entries.map(|entry| entry.file_name()).collect();
        self.names.sort();
        self.by_lower_case.clear();
        for (index, name) in self.names.iter().enumerate() {
            self.by_lower_case.entry(lower_case(name)).or_insert(index);
        }
    }

    fn find(&self, wanted: &OsStr) -> Option<&OsString> {
        let exact = self
            .names
            .binary_search_by(|name| name.as_os_str().cmp(wanted))
            .ok();
        let index = exact.or_else(|| self.by_lower_case.get(&lower_case(wanted)).copied())?;
        Some(&self.names[index])
    }
}

fn lower_case(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}
