//! A save's place on disk.
//!
//! The file is never changed, only replaced: each save is written beside it, synced, and renamed
//! over it. So at every moment it is one complete save that needs no other file, and can be copied,
//! renamed or deleted.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{self, Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::lock::SaveLock;
use super::{Loaded, check_replaceable, name_is_taken, open_elsewhere, verify};
use crate::base::disk::{read_limited, starts_with};
use crate::base::{Error, Progress, Result};
use crate::store::save_tables::{MAGIC, MAX_BYTES, Tables, not_a_save};

/// What SQLite adds to a file's name for the changes that are not in the file yet.
const JOURNALS: [&str; 2] = ["-journal", "-wal"];

/// The sole right to write one save.
pub(in crate::store) struct SavePath {
    /// With links followed, so that a link to a save stays one.
    path: PathBuf,
    /// The hash of the file as it was last read or written here. `None` while there is none.
    known: Option<u64>,
    _lock: SaveLock,
}

impl SavePath {
    /// Claims a name that is free, and makes its folder.
    pub fn create(path: &Path) -> Result<Self> {
        let path = path::absolute(path)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(cannot_write)?;
        }
        let claimed = Self::claim(path)?;
        if claimed.path.symlink_metadata().is_ok() {
            return Err(name_is_taken());
        }
        Ok(claimed)
    }

    /// Claims a name that is free, or a save that may be replaced.
    pub fn take_over(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Self::create(path);
        }
        check_writable(path)?;
        let mut claimed = Self::claim(path.canonicalize()?)?;
        let bytes = read_limited(&claimed.path, MAX_BYTES)?;
        check_replaceable(&bytes)?;
        claimed.known = Some(xxh3_64(&bytes));
        Ok(claimed)
    }

    /// Claims a save that is there, and reads it.
    pub async fn open(path: &Path, progress: &Progress) -> Result<(Self, Loaded)> {
        check_start(path)?;
        check_writable(path)?;
        let mut claimed = Self::claim(path.canonicalize()?)?;
        // The first release locks a save through SQLite alone.
        if Tables::is_locked(&claimed.path) {
            return Err(open_elsewhere());
        }
        let bytes = read_limited(&claimed.path, MAX_BYTES)?;
        claimed.known = Some(xxh3_64(&bytes));
        let loaded = load(&claimed.path, &bytes, progress).await?;
        Ok((claimed, loaded))
    }

    fn claim(path: PathBuf) -> Result<Self> {
        let Some(lock) = SaveLock::take(&path).map_err(cannot_write)? else {
            return Err(open_elsewhere());
        };
        Ok(Self {
            path,
            known: None,
            _lock: lock,
        })
    }

    /// Makes `bytes` the save, or leaves the last one as it is.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        self.check_is_ours()?;
        let draft = self.path.with_added_extension("~draft");
        if let Err(error) = self.replace_through(&draft, bytes) {
            let _ = fs::remove_file(&draft);
            return Err(cannot_write(error));
        }
        self.known = Some(xxh3_64(bytes));
        // These belong to an older file of this name, and SQLite would take them into the new one.
        for suffix in JOURNALS {
            let _ = fs::remove_file(beside(&self.path, suffix));
        }
        self.sync_folder();
        Ok(())
    }

    /// A save that was deleted or renamed is simply written again. One that was moved into its
    /// place is spared.
    fn check_is_ours(&self) -> Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        let bytes = read_limited(&self.path, MAX_BYTES)?;
        if self.known != Some(xxh3_64(&bytes)) {
            return Err(Error::new(
                "cannot save: another file has taken this one's name. Move that file away",
            ));
        }
        Ok(())
    }

    fn replace_through(&self, draft: &Path, bytes: &[u8]) -> io::Result<()> {
        // Left by a run that was killed here.
        let _ = fs::remove_file(draft);
        let mut file = File::create_new(draft)?;
        if let Ok(last) = self.path.metadata() {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(last.permissions());
            // Only an administrator can, and only one needs to.
            #[cfg(unix)]
            let _ = fchown(&file, Some(last.uid()), Some(last.gid()));
        }
        file.write_all(bytes)?;
        // On macOS this is `F_FULLFSYNC`, which empties the drive's own cache too.
        file.sync_all()?;
        drop(file);
        fs::rename(draft, &self.path)
    }

    /// Makes the rename outlast a power cut. Where a folder cannot be synced, as on Windows, the
    /// worst that a cut can do is to bring back the save before.
    fn sync_folder(&self) {
        if let Some(parent) = self.path.parent()
            && let Ok(folder) = File::open(parent)
        {
            let _ = folder.sync_all();
        }
    }
}

/// Reads a save without claiming it.
pub(in crate::store) async fn read(path: &Path, progress: &Progress) -> Result<Loaded> {
    check_start(path)?;
    let real_path = path.canonicalize()?;
    let bytes = read_limited(path, MAX_BYTES)?;
    load(&real_path, &bytes, progress).await
}

/// Refuses any other file before memory is spent on it.
fn check_start(path: &Path) -> Result<()> {
    if !path.metadata()?.is_file() {
        return Err(Error::new("this is not a file"));
    }
    // A file that cannot be opened is reported as that, and not as one of another kind.
    File::open(path)?;
    if !starts_with(path, MAGIC) {
        return Err(not_a_save());
    }
    Ok(())
}

fn check_writable(path: &Path) -> Result<()> {
    // Trying to open it is not enough, since that would let an administrator through.
    let is_read_only = path.metadata()?.permissions().readonly();
    if is_read_only || File::options().write(true).open(path).is_err() {
        return Err(Error::new(
            "this save is read-only, so play could not be kept: make it writable, or copy it",
        ));
    }
    Ok(())
}

/// A file that is whole by itself wins over a journal, which may be that of a deleted save of the
/// same name.
async fn load(path: &Path, bytes: &[u8], progress: &Progress) -> Result<Loaded> {
    match verify(bytes, progress).await {
        Err(error) => recover(path, bytes, progress).await.map_err(|_| error),
        loaded => loaded,
    }
}

/// Has SQLite settle the file with its journals. This is done on a copy, so that a failure changes
/// nothing.
///
/// The first release wrote in place, and left half a save and a journal if it was killed. And a
/// database browser may have switched the file to a write-ahead log, which only works on disk.
async fn recover(path: &Path, bytes: &[u8], progress: &Progress) -> Result<Loaded> {
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join("save");
    fs::write(&copy, bytes)?;
    for suffix in JOURNALS {
        let journal = beside(path, suffix);
        if journal.is_file() {
            fs::write(beside(&copy, suffix), read_limited(&journal, MAX_BYTES)?)?;
        }
    }
    Tables::settle(&copy)?;
    verify(&fs::read(&copy)?, progress).await
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn cannot_write(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            Error::new("cannot save: the disk is full. The last save is unharmed")
        }
        _ => Error::new(format!(
            "cannot save: {error}. Check the folder, its permissions and the free space"
        )),
    }
}
