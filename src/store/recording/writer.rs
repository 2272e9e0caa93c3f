//! Writing a recording.

use std::io::Write;
use std::mem;
use std::path::{Path, PathBuf};

use smallvec::SmallVec;
use xxhash_rust::xxh3::Xxh3;

use super::format::{MAGIC, Record, TRAILER, VERSION, moved_cursor};
use crate::base::disk::File;
use crate::base::{DVec2, Error, Result};
use crate::input::Actions;
use crate::store::Note;

/// Ticks between two writes to the file: half a second.
const FLUSH_INTERVAL: u64 = 30;

/// Writes a recording as play goes on. After a crash or a kill, all but the last half second is
/// there. Once a write fails, as on a full disk, every later call fails too, and the file plays up
/// to that point.
///
/// ```
/// use tilestone::{Actions, Note, Recorder, Recording, state_hash};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("play.rec");
/// let step = |x: &mut f64, actions: &Actions| *x += actions.heading().x;
/// let mut x = 5.0;
/// let mut actions = Actions::default();
/// actions.press("right");
/// let mut recorder = Recorder::create(&path, "rules 1", &Note::new(&x)?)?;
/// step(&mut x, &actions);
/// recorder.tick(&actions, state_hash(&x))?;
/// recorder.finish()?;
///
/// let mut recording = Recording::open(&path)?;
/// let mut x: f64 = recording.start().to_value()?;
/// while let Some(tick) = recording.next_tick()? {
///     step(&mut x, tick.actions());
///     tick.verify(state_hash(&x))?;
/// }
/// assert_eq!(x, 6.0);
/// # Ok::<(), tilestone::Error>(())
/// ```
pub struct Recorder {
    path: PathBuf,
    file: File,
    /// What is not in the file yet.
    pending: Vec<u8>,
    checksum: Box<Xxh3>,
    /// The latest tick's, for each player.
    actions: Vec<Actions>,
    ticks: u64,
    /// The latest tick's hash, until it is written in full.
    hash: Option<u64>,
    /// Why a write failed. Anything written after the gap would make the whole file unreadable.
    failure: Option<Error>,
}

impl Recorder {
    /// Starts a recording, replacing the file. `rules` names the version of the game's rules:
    /// change it whenever the same input would give other play.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn create(path: impl AsRef<Path>, rules: &str, start: &Note) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let file = File::create(&path).map_err(|error| Error::new(error).in_file(&path))?;
        let mut pending = MAGIC.to_vec();
        pending.push(VERSION);
        let mut checksum = Box::new(Xxh3::new());
        checksum.update(&pending);
        let mut recorder = Self {
            path,
            file,
            pending,
            checksum,
            actions: vec![Actions::default()],
            ticks: 0,
            hash: None,
            failure: None,
        };
        recorder.push(&Record::Rules(rules))?;
        recorder.note(start)?;
        Ok(recorder)
    }

    /// Records a change that the next tick will see.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn note(&mut self, note: &Note) -> Result<()> {
        self.flush()?;
        let bytes = note.encode()?;
        self.push(&Record::Note(&bytes))?;
        self.flush()
    }

    /// Records a tick: its input, and the hash of the state after it.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn tick(&mut self, actions: &Actions, hash: u64) -> Result<()> {
        self.tick_of_players([actions], hash)
    }

    /// The same for a tick with several players' input.
    ///
    /// # Errors
    /// If the file cannot be written, or there are not from 1 to 255 players.
    pub fn tick_of_players<'a>(
        &mut self,
        players: impl IntoIterator<Item = &'a Actions>,
        hash: u64,
    ) -> Result<()> {
        let players: SmallVec<[&Actions; 4]> = players.into_iter().collect();
        let Ok(count @ 1..) = u8::try_from(players.len()) else {
            return Err(Error::new("a recording holds from 1 to 255 players"));
        };
        if players.len() != self.actions.len() {
            self.push(&Record::Players(count))?;
            self.actions.resize(players.len(), Actions::default());
        }
        for (player, actions) in (0..count).zip(players) {
            self.push_changes(player, actions)?;
        }
        let low_bits = hash as u16;
        self.push(&Record::Tick(low_bits.to_le_bytes()))?;

        self.ticks += 1;
        self.hash = Some(hash);
        if self.ticks.is_multiple_of(FLUSH_INTERVAL) {
            self.flush()?;
        }
        Ok(())
    }

    /// Ends the recording. One that is only dropped plays too, as one that was cut off.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn finish(mut self) -> Result<()> {
        self.push_hashes()?;
        self.push(&Record::End(TRAILER))?;
        self.write_pending()
    }

    /// Adds what differs from the player's last tick.
    fn push_changes(&mut self, player: u8, actions: &Actions) -> Result<()> {
        let last = &mut self.actions[usize::from(player)];
        if last == actions {
            return Ok(());
        }
        let last = mem::replace(last, actions.clone());
        if player > 0 {
            self.push(&Record::Player(player))?;
        }
        if actions.names != last.names {
            self.push(&Record::Actions(actions.names.clone()))?;
        }
        if actions.strengths != last.strengths {
            self.push(&Record::Strengths(actions.strengths.clone()))?;
        }
        if actions.cursor() != last.cursor() {
            self.push(&cursor_record(last.cursor(), actions.cursor()))?;
        }
        Ok(())
    }

    fn push(&mut self, record: &Record<'_>) -> Result<()> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let start = self.pending.len();
        postcard::to_io(record, &mut self.pending).map_err(Error::new)?;
        self.checksum.update(&self.pending[start..]);
        Ok(())
    }

    /// Adds the latest tick's whole hash, and the checksum of the file so far.
    fn push_hashes(&mut self) -> Result<()> {
        if let Some(hash) = self.hash.take() {
            self.push(&Record::Hash(hash.to_le_bytes()))?;
        }
        let checksum = self.checksum.digest();
        self.push(&Record::Checksum(checksum.to_le_bytes()))
    }

    fn write_pending(&mut self) -> Result<()> {
        let bytes = mem::take(&mut self.pending);
        if let Err(error) = self.file.write_all(&bytes) {
            let failure = Error::new(error).in_file(&self.path);
            self.failure = Some(failure.clone());
            return Err(failure);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.push_hashes()?;
        self.write_pending()
    }
}

/// A move in steps takes fewer bytes than a position, so it is used wherever it is exact.
fn cursor_record(from: DVec2, to: DVec2) -> Record<'static> {
    let steps = (to - from) * Actions::CURSOR_STEPS;
    let x = steps.x as i64;
    let y = steps.y as i64;
    if moved_cursor(from, x, y) == to {
        Record::CursorMove(x, y)
    } else {
        Record::Cursor(to.x, to.y)
    }
}

// A panic unwinds through here, and the ticks that led to it are the ones that matter.
impl Drop for Recorder {
    fn drop(&mut self) {
        if !self.pending.is_empty() {
            let _ = self.flush();
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::base::vec2;
    use crate::store::Recording;

    pub fn actions(tick: u64) -> Actions {
        let mut actions = Actions::default();
        actions.press(["left", "right"][tick as usize / 20 % 2]);
        let y = if tick == 50 { 0.1 } else { -3.0 };
        actions.set_cursor(vec2(tick as f64 * 0.25, y));
        actions
    }

    fn record(recorder: &mut Recorder) -> Result<()> {
        for tick in 0..30 {
            recorder.tick(&actions(tick), tick)?;
        }
        Ok(())
    }

    #[test]
    fn nothing_is_written_after_a_failed_write() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::create(file.path(), "rules", &Note::new(&7).unwrap()).unwrap();
        record(&mut recorder).unwrap();
        let read_only = File::open(file.path()).unwrap();
        let writable = mem::replace(&mut recorder.file, read_only);
        assert!(record(&mut recorder).is_err());
        recorder.file = writable;
        assert!(record(&mut recorder).is_err());
        assert!(recorder.finish().is_err());
        assert_eq!(Recording::open(file.path()).unwrap().ticks(), 30);
    }
}
