//! Verifying a recording, and reading it tick by tick.

use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::format::{
    CHECKSUM_BYTES, HEADER_BYTES, MAGIC, Record, TRAILER, VERSION, moved_cursor, record_at,
};
use crate::base::disk::starts_with;
use crate::base::disk::{MAX_FILE_BYTES, read_limited};
use crate::base::{Error, Result, vec2};
use crate::input::Actions;
use crate::store::Note;
use crate::store::map_data::damaged;

/// One tick of a [`Recording`].
#[derive(Clone, Debug)]
pub struct RecordedTick {
    number: u64,
    notes: Vec<Note>,
    /// Of one player or more.
    actions: Vec<Actions>,
    hash: u64,
    /// The bits of the hash that the file has.
    known_bits: u64,
}

impl RecordedTick {
    /// The changes to make before this tick runs.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its input: the first player's, if there are several.
    pub fn actions(&self) -> &Actions {
        &self.actions[0]
    }

    /// Each player's input.
    pub fn actions_of_players(&self) -> &[Actions] {
        &self.actions
    }

    /// Compares the hash of the state after this tick with the recorded one.
    ///
    /// # Errors
    /// If they differ; it names the tick, counted from 1 at the start of the recording.
    pub fn verify(&self, hash: u64) -> Result<()> {
        if hash & self.known_bits != self.hash {
            let number = self.number;
            return Err(Error::new(format!(
                "play diverges from the recording at tick {number}"
            )));
        }
        Ok(())
    }
}

/// A recording, verified and ready to play. See [`Recorder`](crate::Recorder) for an example.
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
    actions: Vec<Actions>,
}

impl Recording {
    /// Whether the file looks like a recording, whatever its name.
    pub(crate) fn is_recording(path: impl AsRef<Path>) -> bool {
        starts_with(path.as_ref(), MAGIC)
    }

    /// Reads a recording. One whose tail is missing opens up to its last whole tick.
    ///
    /// # Errors
    /// If the file is missing, damaged, from a newer version, or larger than 256 MB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_limited(path, MAX_FILE_BYTES).map_err(|error| error.in_file(path))?;
        Self::parse(bytes).map_err(|error| error.in_file(path))
    }

    fn parse(bytes: Vec<u8>) -> Result<Self> {
        check_header(&bytes)?;
        let summary = verify_records(&bytes)?;
        let Some(start) = summary.start else {
            return Err(Error::new("the recording is cut off before play starts"));
        };
        Ok(Self {
            rules: summary.rules.to_owned(),
            start: Note::decode(start)?,
            ticks: summary.ticks,
            is_cut_off: !summary.is_finished,
            offset: summary.play_offset,
            played: 0,
            actions: vec![Actions::default()],
            bytes,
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
        let mut player = 0;
        while let Some((record, end)) = record_at(&self.bytes, self.offset)? {
            self.offset = end;
            let Some(actions) = self.actions.get_mut(player) else {
                return Err(damaged("it has input for a player who is not there"));
            };
            match record {
                Record::Actions(names) => actions.names = names,
                Record::Strengths(strengths) => actions.strengths = strengths,
                Record::CursorMove(x, y) => {
                    actions.set_cursor(moved_cursor(actions.cursor(), x, y));
                }
                Record::Cursor(x, y) => actions.set_cursor(vec2(x, y)),
                Record::Player(index) => player = index.into(),
                Record::Players(count) => self.actions.resize(count.into(), Actions::default()),
                Record::Note(note) => notes.push(Note::decode(note)?),
                Record::Tick(low_bits) => {
                    self.played += 1;
                    let mut tick = RecordedTick {
                        number: self.played,
                        notes,
                        actions: self.actions.clone(),
                        hash: u16::from_le_bytes(low_bits).into(),
                        known_bits: u16::MAX.into(),
                    };
                    // Some ticks are followed by their whole hash.
                    if let Some((Record::Hash(hash), _)) = record_at(&self.bytes, end)? {
                        tick.hash = u64::from_le_bytes(hash);
                        tick.known_bits = u64::MAX;
                    }
                    return Ok(Some(tick));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

fn check_header(bytes: &[u8]) -> Result<()> {
    match bytes.strip_prefix(MAGIC) {
        Some([1..=VERSION, ..]) => Ok(()),
        Some([version, ..]) => Err(Error::new(format!(
            "this recording has version {version}, and this Tilestone reads up to {VERSION}"
        ))),
        _ => Err(Error::new("this is not a Tilestone recording")),
    }
}

/// What one pass through all of a file's records finds.
#[derive(Default)]
struct Summary<'a> {
    rules: &'a str,
    /// The first note, still encoded.
    start: Option<&'a [u8]>,
    /// Where the records after that note begin.
    play_offset: usize,
    ticks: u64,
    is_finished: bool,
}

/// Checks every checksum, and the end of the file.
fn verify_records(bytes: &[u8]) -> Result<Summary<'_>> {
    let mut summary = Summary::default();
    let mut checksum = Xxh3::new();
    let mut summed_to = 0;
    let mut offset = HEADER_BYTES;
    while let Some((record, end)) = record_at(bytes, offset)? {
        match record {
            Record::Checksum(expected) => {
                checksum.update(&bytes[summed_to..offset]);
                summed_to = offset;
                if checksum.digest().to_le_bytes() != expected {
                    let ticks = summary.ticks;
                    return Err(damaged(format!("a checksum fails after tick {ticks}")));
                }
            }
            Record::End(trailer) => {
                let follows_checksum = offset == summed_to + CHECKSUM_BYTES;
                if trailer != TRAILER || end != bytes.len() || !follows_checksum {
                    return Err(damaged("its end is wrong"));
                }
                summary.is_finished = true;
            }
            Record::Rules(rules) => summary.rules = rules,
            Record::Note(note) if summary.start.is_none() => {
                summary.start = Some(note);
                summary.play_offset = end;
            }
            Record::Tick(_) => summary.ticks += 1,
            _ => {}
        }
        offset = end;
    }
    if !summary.is_finished && bytes.ends_with(&TRAILER) {
        let ticks = summary.ticks;
        return Err(damaged(format!("it cannot be read past tick {ticks}")));
    }
    Ok(summary)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::Recorder;
    use crate::store::recording::writer::tests::actions;

    fn recorded() -> Vec<u8> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::create(file.path(), "rules", &Note::new(&7).unwrap()).unwrap();
        for tick in 0..70 {
            if tick == 40 {
                let note = Note::new(&"reload".to_owned()).unwrap();
                recorder.note(&note).unwrap();
            }
            recorder.tick(&actions(tick), tick << 20 | tick).unwrap();
        }
        recorder.finish().unwrap();
        fs::read(file.path()).unwrap()
    }

    #[test]
    fn gives_back_every_tick_and_note() {
        let mut recording = Recording::parse(recorded()).unwrap();
        assert_eq!(recording.ticks(), 70);
        assert!(!recording.is_cut_off());
        assert_eq!(recording.start().to_value(), Ok(7));
        for tick in 0..70 {
            let read = recording.next_tick().unwrap().unwrap();
            assert_eq!(read.actions(), &actions(tick));
            assert_eq!(read.notes().len(), usize::from(tick == 40));
            assert!(read.verify(tick << 20 | tick).is_ok());
            assert!(read.verify(tick + 1).is_err());
            assert_eq!(
                read.verify(tick).is_err(),
                [29, 39, 59, 69].contains(&tick),
                "whole hashes come regularly"
            );
        }
        assert!(recording.next_tick().unwrap().is_none());
    }

    #[test]
    fn every_cut_keeps_each_whole_tick() {
        let bytes = recorded();
        let mut counts = Vec::new();
        for length in 0..bytes.len() {
            if let Ok(recording) = Recording::parse(bytes[..length].to_vec()) {
                assert!(recording.is_cut_off());
                counts.push(recording.ticks());
            }
        }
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
