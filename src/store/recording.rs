//! Recordings: a start, each tick's input, and hashes of the state.
//!
//! The file is [`MAGIC`], a version byte, then `postcard` [`Record`]s. It is written as play goes
//! on, and any prefix of it that holds the start is a shorter recording.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Note;
use super::map_data::damaged;
use crate::base::{DVec2, Error, Result, vec2};
use crate::input::Actions;
use crate::resource::{MAX_FILE_BYTES, read_limited};

const MAGIC: &[u8] = b"tilestone recording\n";
const VERSION: u8 = 1;
/// Ends a finished file, so that damage to it is never taken for a cut.
const TRAILER: [u8; 8] = *b"\nthe end";
/// Ticks between two writes to the file: half a second.
const FLUSH_INTERVAL: u64 = 30;

/// Part of the format: add variants only at the end, with a new version.
#[derive(Serialize, Deserialize)]
enum Record<'a> {
    /// One tick, with the low bits of the state's hash after it.
    Tick([u8; 2]),
    /// The actions from here on: held, pressed and released.
    Actions(crate::input::ActionNames),
    /// The cursor moved this many steps of its grid.
    CursorMove(i64, i64),
    Cursor(f64, f64),
    Note(&'a [u8]),
    /// The whole hash of the state after the tick before.
    Hash([u8; 8]),
    /// The hash of every byte before this record.
    Checksum([u8; 8]),
    Rules(&'a str),
    End([u8; 8]),
}

fn moved(cursor: DVec2, x: i64, y: i64) -> DVec2 {
    cursor + vec2(x as f64, y as f64) / Actions::CURSOR_STEPS
}

/// Writes a recording as play goes on. After a crash or a kill, all but the last half second is there.
/// Once a write fails, as on a full disk, every later call fails too, and the file plays up to that point.
///
/// ```
/// use tilestone::{Actions, Note, Recorder, Recording, state_hash};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("play.rec");
/// let step = |x: &mut f64, actions: &Actions| *x += actions.heading().x;
/// let (mut x, mut actions) = (5.0, Actions::default());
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
    pending: Vec<u8>,
    checksum: Box<Xxh3>,
    actions: Actions,
    ticks: u64,
    /// The latest tick's hash, until it is written in full.
    hash: Option<u64>,
    /// Why a write failed. Anything written after the gap would make the whole file unreadable.
    failure: Option<Error>,
}

impl Recorder {
    /// Starts a recording, replacing the file. `rules` names the version of the game's rules: change
    /// it whenever the same input would give other play.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn create(path: impl AsRef<Path>, rules: &str, start: &Note) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let file = File::create(&path).map_err(|error| Error::new(error).in_file(&path))?;
        let (pending, mut checksum) = ([MAGIC, &[VERSION]].concat(), Box::new(Xxh3::new()));
        checksum.update(&pending);
        let mut recorder = Self {
            path,
            file,
            pending,
            checksum,
            actions: Actions::default(),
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
        self.flush(None)?;
        self.push(&Record::Note(&note.encode()?))?;
        self.flush(None)
    }

    /// Records a tick: its input, and the hash of the state after it.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn tick(&mut self, actions: &Actions, hash: u64) -> Result<()> {
        if actions.names != self.actions.names {
            self.push(&Record::Actions(actions.names.clone()))?;
        }
        let (from, to) = (self.actions.cursor(), actions.cursor());
        if from != to {
            let [x, y] = ((to - from) * Actions::CURSOR_STEPS)
                .map(|steps| steps as i64)
                .into();
            self.push(&if moved(from, x, y) == to {
                Record::CursorMove(x, y)
            } else {
                Record::Cursor(to.x, to.y)
            })?;
        }
        self.push(&Record::Tick((hash as u16).to_le_bytes()))?;
        self.actions.clone_from(actions);
        (self.ticks, self.hash) = (self.ticks + 1, Some(hash));
        if self.ticks.is_multiple_of(FLUSH_INTERVAL) {
            self.flush(None)
        } else {
            Ok(())
        }
    }

    /// Ends the recording. One that is only dropped plays too, as one that was cut off.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn finish(mut self) -> Result<()> {
        self.flush(Some(Record::End(TRAILER)))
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

    fn flush(&mut self, last: Option<Record<'_>>) -> Result<()> {
        self.hash
            .take()
            .map_or(Ok(()), |hash| self.push(&Record::Hash(hash.to_le_bytes())))?;
        self.push(&Record::Checksum(self.checksum.digest().to_le_bytes()))?;
        last.map_or(Ok(()), |last| self.push(&last))?;
        let written = self.file.write_all(&std::mem::take(&mut self.pending));
        self.failure = written
            .err()
            .map(|error| Error::new(error).in_file(&self.path));
        self.failure.clone().map_or(Ok(()), Err)
    }
}

// A panic unwinds through here, and the ticks that led to it are the ones that matter.
impl Drop for Recorder {
    fn drop(&mut self) {
        if !self.pending.is_empty() {
            let _ = self.flush(None);
        }
    }
}

/// One tick of a [`Recording`].
#[derive(Clone, Debug)]
pub struct RecordedTick {
    number: u64,
    notes: Vec<Note>,
    actions: Actions,
    hash: u64,
    /// The bits of the hash that the file has.
    known_bits: u64,
}

impl RecordedTick {
    /// The changes to make before this tick runs.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its input.
    pub fn actions(&self) -> &Actions {
        &self.actions
    }

    /// Compares the hash of the state after this tick with the recorded one.
    ///
    /// # Errors
    /// If they differ; it names the tick, counted from 1 at the start of the recording.
    pub fn verify(&self, hash: u64) -> Result<()> {
        if (hash ^ self.hash) & self.known_bits == 0 {
            Ok(())
        } else {
            Err(Error::new(format!(
                "play diverges from the recording at tick {}",
                self.number
            )))
        }
    }
}

/// A recording, verified and ready to play. See [`Recorder`] for an example.
#[derive(Clone, Debug)]
pub struct Recording {
    bytes: Vec<u8>,
    rules: String,
    start: Note,
    ticks: u64,
    is_cut_off: bool,
    /// Where the next tick's records begin.
    offset: usize,
    played: u64,
    actions: Actions,
}

impl Recording {
    /// Whether the file looks like a recording, whatever its name.
    pub(crate) fn is_recording(path: impl AsRef<Path>) -> bool {
        super::starts_with(path.as_ref(), MAGIC)
    }

    /// Reads a recording. One whose tail is missing opens up to its last whole tick.
    ///
    /// # Errors
    /// If the file is missing, damaged, from a newer version, or larger than 256 MB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_limited(path.as_ref(), MAX_FILE_BYTES)
            .and_then(Self::parse)
            .map_err(|error| error.in_file(path))
    }

    fn parse(bytes: Vec<u8>) -> Result<Self> {
        match bytes.strip_prefix(MAGIC) {
            Some([VERSION, ..]) => {}
            Some([version, ..]) => {
                return Err(Error::new(format!(
                    "this recording has version {version}, and this Tilestone reads up to {VERSION}"
                )));
            }
            _ => return Err(Error::new("this is not a Tilestone recording")),
        }
        let (mut offset, mut summed, mut checksum) = (MAGIC.len() + 1, 0, Xxh3::new());
        let (mut rules, mut start, mut ticks, mut is_cut_off) = ("", None, 0, true);
        while let Some((record, end)) = record_at(&bytes, offset)? {
            match record {
                Record::Checksum(expected) => {
                    checksum.update(&bytes[std::mem::replace(&mut summed, offset)..offset]);
                    if checksum.digest().to_le_bytes() != expected {
                        return Err(damaged(format!("a checksum fails after tick {ticks}")));
                    }
                }
                Record::End(trailer)
                    if trailer == TRAILER && end == bytes.len() && offset == summed + 9 =>
                {
                    is_cut_off = false
                }
                Record::End(_) => return Err(damaged("its end is wrong")),
                Record::Rules(name) => rules = name,
                Record::Note(note) => _ = start.get_or_insert((note, end)),
                Record::Tick(_) => ticks += 1,
                _ => {}
            }
            offset = end;
        }
        if is_cut_off && bytes.ends_with(&TRAILER) {
            return Err(damaged(format!("it cannot be read past tick {ticks}")));
        }
        let (start, offset) =
            start.ok_or_else(|| Error::new("the recording is cut off before play starts"))?;
        let (rules, start) = (rules.to_owned(), Note::decode(start)?);
        Ok(Self {
            bytes,
            rules,
            start,
            ticks,
            is_cut_off,
            offset,
            played: 0,
            actions: Actions::default(),
        })
    }

    /// The version of the rules that it was made under.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// How play starts.
    pub fn start(&self) -> &Note {
        &self.start
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether it ends without having been finished, as after a crash.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// The next tick; `None` at the end.
    ///
    /// # Errors
    /// If a note in it cannot be read.
    pub fn next_tick(&mut self) -> Result<Option<RecordedTick>> {
        let mut notes = Vec::new();
        while let Some((record, end)) = record_at(&self.bytes, self.offset)? {
            self.offset = end;
            match record {
                Record::Actions(names) => self.actions.names = names,
                Record::CursorMove(x, y) => {
                    self.actions.set_cursor(moved(self.actions.cursor(), x, y))
                }
                Record::Cursor(x, y) => self.actions.set_cursor(vec2(x, y)),
                Record::Note(note) => notes.push(Note::decode(note)?),
                Record::Tick(low_bits) => {
                    self.played += 1;
                    let (hash, known_bits) = match record_at(&self.bytes, end)? {
                        Some((Record::Hash(hash), _)) => (u64::from_le_bytes(hash), u64::MAX),
                        _ => (u16::from_le_bytes(low_bits).into(), u16::MAX.into()),
                    };
                    return Ok(Some(RecordedTick {
                        number: self.played,
                        notes,
                        actions: self.actions.clone(),
                        hash,
                        known_bits,
                    }));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// The record at `offset`, and where it ends. `None` if the bytes run out first.
fn record_at(bytes: &[u8], offset: usize) -> Result<Option<(Record<'_>, usize)>> {
    match postcard::take_from_bytes(&bytes[offset..]) {
        Ok((record, rest)) => Ok(Some((record, bytes.len() - rest.len()))),
        Err(postcard::Error::DeserializeUnexpectedEnd) => Ok(None),
        Err(_) => Err(damaged(format!("it cannot be read at byte {offset}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn actions(tick: u64) -> Actions {
        let mut actions = Actions::default();
        actions.press(["left", "right"][tick as usize / 20 % 2]);
        actions.set_cursor(vec2(
            tick as f64 * 0.25,
            if tick == 50 { 0.1 } else { -3.0 },
        ));
        actions
    }

    fn recorded() -> Vec<u8> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::create(file.path(), "rules", &Note::new(&7).unwrap()).unwrap();
        for tick in 0..70 {
            if tick == 40 {
                recorder
                    .note(&Note::new(&"reload".to_owned()).unwrap())
                    .unwrap();
            }
            recorder.tick(&actions(tick), tick << 20 | tick).unwrap();
        }
        recorder.finish().unwrap();
        std::fs::read(file.path()).unwrap()
    }

    #[test]
    fn gives_back_every_tick_and_note() {
        let mut recording = Recording::parse(recorded()).unwrap();
        assert_eq!(
            (
                recording.ticks(),
                recording.is_cut_off(),
                recording.start().to_value()
            ),
            (70, false, Ok(7))
        );
        for tick in 0..70 {
            let read = recording.next_tick().unwrap().unwrap();
            assert_eq!(
                (read.actions(), read.notes().len()),
                (&actions(tick), usize::from(tick == 40))
            );
            assert!(read.verify(tick << 20 | tick).is_ok() && read.verify(tick + 1).is_err());
            assert_eq!(
                read.verify(tick).is_err(),
                [29, 39, 59, 69].contains(&tick),
                "whole hashes come regularly"
            );
        }
        assert!(recording.next_tick().unwrap().is_none());
    }

    #[test]
    fn nothing_is_written_after_a_failed_write() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::create(file.path(), "rules", &Note::new(&7).unwrap()).unwrap();
        let record = |recorder: &mut Recorder| {
            (0..30).try_for_each(|tick| recorder.tick(&actions(tick), tick))
        };
        record(&mut recorder).unwrap();
        let writable = std::mem::replace(&mut recorder.file, File::open(file.path()).unwrap());
        assert!(record(&mut recorder).is_err());
        recorder.file = writable;
        assert!(record(&mut recorder).is_err() && recorder.finish().is_err());
        assert_eq!(Recording::open(file.path()).unwrap().ticks(), 30);
    }

    #[test]
    fn every_cut_keeps_each_whole_tick() {
        let bytes = recorded();
        let opened =
            (0..bytes.len()).filter_map(|length| Recording::parse(bytes[..length].to_vec()).ok());
        let mut counts: Vec<u64> = opened
            .inspect(|recording| assert!(recording.is_cut_off()))
            .map(|recording| recording.ticks())
            .collect();
        counts.dedup();
        assert_eq!(counts, (0..=70).collect::<Vec<_>>());
    }

    #[test]
    fn every_flipped_bit_is_refused() {
        let bytes = recorded();
        for bit in 0..bytes.len() * 8 {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(Recording::parse(damaged).is_err(), "bit {bit}");
        }
    }
}
