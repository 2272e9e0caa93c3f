use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::map_data::to_json;
use super::save_tables::Tables;
use crate::{Error, GameMap, Result};

enum Job {
    /// A map, and a state as JSON.
    Write(GameMap, String),
    /// Answered once all that came before it is written.
    Flush(Sender<()>),
}

/// An open save: one SQLite file with a map's tiles and a game's own state.
///
/// Writing happens on another thread, from a snapshot, in one transaction, and only for the chunks
/// that changed. Killed at any moment, the file opens as the last complete save. While it is open
/// no other process can use it.
///
/// A save keeps tiles, bounds, and each layer's name, visibility, tint, offset, parallax and collision
/// setting. It keeps blocks by name: they open as magenta placeholders until [`GameMap::add_block`] gives
/// each its real self. The rest is not kept: objects, loose colliders, layer pictures, drawing order,
/// properties and [`MapInfo`](crate::MapInfo). Take those from the level's own file again.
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
    /// `None` only while it is dropped.
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
    outcomes: Receiver<Result<usize>>,
}

impl SaveFile {
    /// Whether the file looks like a save, whatever its name. Do not ask this of a save that this
    /// process has open: on Unix, closing any handle to a file gives up its lock.
    pub(crate) fn is_save(path: impl AsRef<Path>) -> bool {
        super::starts_with(path.as_ref(), b"SQLite format 3\0")
    }

    /// Makes a new save, and its folder. The file appears only once it is whole.
    ///
    /// # Errors
    /// If the file exists or cannot be written, or `state` would not read back from JSON.
    pub fn create(path: impl AsRef<Path>, map: &GameMap, state: &(impl Serialize + DeserializeOwned)) -> Result<Self> {
        let path = path.as_ref();
        let draft = path.with_added_extension("draft");
        let create = || {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            // Left by a run that was killed here.
            let _ = std::fs::remove_file(&draft);
            Tables::create(&draft)?.write(map, &to_json(state)?)?;
            if path.exists() {
                return Err(Error::new("there is a file of this name already"));
            }
            std::fs::rename(&draft, path)?;
            let mut tables = Tables::open(path, true)?;
            tables.assume(map);
            Ok(Self::start(path, tables))
        };
        create().inspect_err(|_| _ = std::fs::remove_file(&draft)).map_err(|error| error.in_file(path))
    }

    /// Opens a save to carry on with, and gives its map and state.
    ///
    /// # Errors
    /// If the file is missing, damaged, from a newer version, or open in another process, or its
    /// state is not an `S`. The file is left as it is.
    pub fn open<S: DeserializeOwned>(path: impl AsRef<Path>) -> Result<(Self, GameMap, S)> {
        let (tables, map, state) = load(path.as_ref(), true)?;
        Ok((Self::start(path.as_ref(), tables), map, state))
    }

    /// Reads and verifies a save without keeping it open.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read<S: DeserializeOwned>(path: impl AsRef<Path>) -> Result<(GameMap, S)> {
        load(path.as_ref(), false).map(|(_, map, state)| (map, state))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Starts a save, and returns at once. See [`poll`](Self::poll) for how it went.
    ///
    /// # Errors
    /// If `state` would not read back from JSON, as with a NaN or an infinity. The last save stays as it is.
    pub fn write(&mut self, map: &GameMap, state: &(impl Serialize + DeserializeOwned)) -> Result<()> {
        self.send(Job::Write(map.clone(), to_json(state).map_err(|error| error.in_file(&self.path))?))
    }

    /// How the latest save to finish since the last call went: the number of chunks written, or the
    /// failure. What failed to be written is tried again with the next save.
    pub fn poll(&mut self) -> Option<Result<usize>> {
        self.outcomes.try_iter().last().map(|outcome| outcome.map_err(|error| error.in_file(&self.path)))
    }

    /// Waits for every save to finish. Dropping the file waits too, and lets go of it, but cannot report a failure.
    ///
    /// # Errors
    /// If the last save failed, and [`poll`](Self::poll) has not said so.
    pub fn flush(&mut self) -> Result<()> {
        let (done, wait) = channel();
        self.send(Job::Flush(done))?;
        wait.recv().map_err(|_| self.stopped())?;
        self.poll().transpose().map(drop)
    }

    fn send(&self, job: Job) -> Result<()> {
        let sent = self.worker.as_ref().and_then(|(jobs, _)| jobs.send(job).ok());
        sent.ok_or_else(|| self.stopped())
    }

    fn stopped(&self) -> Error {
        Error::new("saving has stopped").in_file(&self.path)
    }

    fn start(path: &Path, mut tables: Tables) -> Self {
        let ((jobs, queue), (report, outcomes)) = (channel::<Job>(), channel());
        let worker = std::thread::spawn(move || {
            while let Ok(job) = queue.recv() {
                let (mut newest, mut waiting) = (None, None);
                // On a slow disk, only the newest of the waiting snapshots matters.
                for job in [job].into_iter().chain(queue.try_iter()) {
                    match job {
                        Job::Write(map, state) => newest = Some((map, state)),
                        Job::Flush(done) => waiting = Some(done),
                    }
                }
                if let Some((map, state)) = newest {
                    let _ = report.send(tables.write(&map, &state));
                }
                waiting.into_iter().for_each(|done| _ = done.send(()));
            }
        });
        Self { path: path.to_owned(), worker: Some((jobs, worker)), outcomes }
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        if let Some((jobs, worker)) = self.worker.take() {
            drop(jobs);
            let _ = worker.join();
        }
    }
}

fn load<S: DeserializeOwned>(path: &Path, is_exclusive: bool) -> Result<(Tables, GameMap, S)> {
    let load = || {
        let mut tables = Tables::open(path, is_exclusive)?;
        let (map, state) = tables.read()?;
        let state = serde_json::from_str(&state)
            .map_err(|error| Error::new(format!("this save is another game's, or a newer version's: {error}")))?;
        Ok((tables, map, state))
    };
    load().map_err(|error: Error| error.in_file(path))
}
