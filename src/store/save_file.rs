use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::json::parse_state;
use super::save_path::{self, SavePath};
use super::save_tables::MAGIC;
use super::save_worker::{Snapshot, Worker, Writer};
use crate::base::{Error, Progress, Result, Task, disk};
use crate::map::GameMap;

/// An open save: one SQLite file with a map and a game's own state. It suits a large world that is
/// saved as play goes on. For slots, or for several maps or none, use [`SaveSlot`](crate::SaveSlot).
///
/// Writing happens on another thread, from a snapshot. Only the chunks that changed are compressed
/// again, and then a whole new file takes the place of the old. So whenever the program is killed,
/// and whenever the file is copied, it is one complete save. While it is open no other process can
/// open it. It holds up to 1 GB.
///
/// In a browser the same file lies in the page's storage, and only one tab can write. There,
/// [`write`](Self::write) compresses at once, and the browser stores the file a moment later.
///
/// A save keeps all of a map but its pictures: tiles, layers, objects, colliders and properties.
/// Blocks open as magenta placeholders of the same shape, until [`GameMap::add_block`] or
/// [`BlockSet::add_to`](crate::BlockSet::add_to) gives each its look. A layer's own picture must be
/// set again too.
///
/// ```
/// use tilestone::{GameMap, SaveFile, vec2};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("my.world");
/// let map = GameMap::new(vec2(16.0, 16.0));
/// let mut save = SaveFile::create(&path, &map, &0_u32)?;
/// save.write(&map, &250_u32)?;
/// save.flush()?;
/// drop(save);
/// let (_map, score): (GameMap, u32) = SaveFile::read(&path)?;
/// assert_eq!(score, 250);
/// # Ok::<(), tilestone::Error>(())
/// ```
pub struct SaveFile {
    path: PathBuf,
    worker: Worker,
}

impl SaveFile {
    /// Whether the file looks like a save, whatever its name.
    pub(crate) fn is_save(path: impl AsRef<Path>) -> bool {
        disk::starts_with(path.as_ref(), MAGIC)
    }

    /// Whether there is a file of this name. Unlike [`Path::exists`], it works in a browser too.
    pub fn exists(path: impl AsRef<Path>) -> bool {
        disk::exists(path.as_ref())
    }

    /// Makes a new save, and its folder. The file appears only once it is whole.
    ///
    /// # Errors
    /// If the file exists, cannot be written or is being made by another process, and as
    /// [`write`](Self::write).
    pub fn create(
        path: impl AsRef<Path>,
        map: &GameMap,
        state: &(impl Serialize + DeserializeOwned),
    ) -> Result<Self> {
        Task::run(async |progress| Self::create_in_steps(path, map, state, &progress).await)
    }

    /// [`create`](Self::create), as part of a [`Task`].
    ///
    /// # Errors
    /// The same.
    pub async fn create_in_steps(
        path: impl AsRef<Path>,
        map: &GameMap,
        state: &(impl Serialize + DeserializeOwned),
        progress: &Progress,
    ) -> Result<Self> {
        let path = path.as_ref();
        let in_file = |error: Error| error.in_file(path);
        let snapshot = Snapshot::of(map, state).map_err(in_file)?;
        let writer = Writer::create(path, &snapshot, progress)
            .await
            .map_err(in_file)?;
        Ok(Self::start(path, writer))
    }

    /// Opens a save to carry on with, and gives its map and state.
    ///
    /// # Errors
    /// As [`read`](Self::read), and if the file or its folder is read-only, or the save is open in
    /// another process.
    pub fn open<S: DeserializeOwned>(path: impl AsRef<Path>) -> Result<(Self, GameMap, S)> {
        Task::run(async |progress| Self::open_in_steps(path, &progress).await)
    }

    /// [`open`](Self::open), as part of a [`Task`].
    ///
    /// # Errors
    /// The same.
    pub async fn open_in_steps<S: DeserializeOwned>(
        path: impl AsRef<Path>,
        progress: &Progress,
    ) -> Result<(Self, GameMap, S)> {
        let path = path.as_ref();
        let in_file = |error: Error| error.in_file(path);
        let (claimed, loaded) = SavePath::open(path, progress).await.map_err(in_file)?;
        let state = parse_state(&loaded.state, "save").map_err(in_file)?;
        let writer = Writer {
            tables: loaded.tables,
            path: claimed,
        };
        Ok((Self::start(path, writer), loaded.map, state))
    }

    /// Reads and verifies a save without keeping it open. It may be read-only, or open elsewhere.
    ///
    /// # Errors
    /// If the file is missing, damaged or from a newer version, or its state is not an `S`. The
    /// file is left as it is.
    pub fn read<S: DeserializeOwned>(path: impl AsRef<Path>) -> Result<(GameMap, S)> {
        Task::run(async |progress| Self::read_in_steps(path, &progress).await)
    }

    /// [`read`](Self::read), as part of a [`Task`].
    ///
    /// # Errors
    /// The same.
    pub async fn read_in_steps<S: DeserializeOwned>(
        path: impl AsRef<Path>,
        progress: &Progress,
    ) -> Result<(GameMap, S)> {
        let path = path.as_ref();
        let in_file = |error: Error| error.in_file(path);
        let loaded = save_path::read(path, progress).await.map_err(in_file)?;
        let state = parse_state(&loaded.state, "save").map_err(in_file)?;
        Ok((loaded.map, state))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Starts a save, and returns at once. See [`poll`](Self::poll) for how it went.
    ///
    /// # Errors
    /// If `state` or a layer would not read back from JSON, as with a NaN or an infinity. The last
    /// save stays as it is.
    pub fn write(
        &mut self,
        map: &GameMap,
        state: &(impl Serialize + DeserializeOwned),
    ) -> Result<()> {
        let snapshot = Snapshot::of(map, state).map_err(|error| error.in_file(&self.path))?;
        let sent = self.worker.write(snapshot);
        sent.map_err(|error| error.in_file(&self.path))
    }

    /// How the latest save to finish since the last call went: the number of chunks that had
    /// changed, or the failure. What failed to be written is tried again with the next save.
    pub fn poll(&mut self) -> Option<Result<usize>> {
        let latest = self.worker.latest_outcome()?;
        Some(latest.map_err(|error| error.in_file(&self.path)))
    }

    /// Waits for every save to finish. Dropping the file waits too, and lets go of it, but cannot
    /// report a failure.
    ///
    /// # Errors
    /// If the last save failed, and [`poll`](Self::poll) has not said so.
    pub fn flush(&mut self) -> Result<()> {
        self.worker
            .wait()
            .map_err(|error| error.in_file(&self.path))?;
        match self.poll() {
            Some(Err(error)) => Err(error),
            _ => Ok(()),
        }
    }

    fn start(path: &Path, writer: Writer) -> Self {
        Self {
            path: path.to_owned(),
            worker: Worker::start(path, writer),
        }
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        self.worker.stop();
    }
}
