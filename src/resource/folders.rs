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
    /// The folder's time when it was listed, if that was old enough to rely on.
    modified: Option<SystemTime>,
    is_checked: bool,
}

impl Folders {
    /// Has each listing checked against the disk before its next use.
    pub fn distrust(&mut self) {
        self.listings.values_mut().for_each(|listing| listing.is_checked = false);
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
                    let names = self.list(&path);
                    let found = names
                        .iter()
                        .find(|name| *name == wanted)
                        .or_else(|| names.iter().find(|name| same_letters(name, wanted)));
                    path.push(found?);
                }
                other => path.push(other),
            }
        }
        path.exists().then_some(path)
    }

    /// What `folder` holds, sorted.
    pub fn list(&mut self, folder: &Path) -> &[OsString] {
        let listing = self.listings.entry(folder.to_owned()).or_default();
        if !std::mem::replace(&mut listing.is_checked, true) {
            let folder = Path::new(".").join(folder);
            let modified = folder.metadata().and_then(|folder| folder.modified()).ok();
            if modified.is_none() || modified != listing.modified {
                listing.names =
                    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
                listing.names.sort();
                listing.modified = modified.filter(|time| time.elapsed().is_ok_and(|age| age > COARSEST_CLOCK));
            }
        }
        &listing.names
    }
}

fn same_letters(a: &OsStr, b: &OsStr) -> bool {
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    a.eq_ignore_ascii_case(b) || (!b.is_ascii() && lower(a) == lower(b))
}
