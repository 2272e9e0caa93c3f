//! The format of a recording.
//!
//! The file is [`MAGIC`], a version byte, then `postcard` [`Record`]s. It is written as play goes
//! on, and any prefix of it that holds the start is a shorter recording.

use serde::{Deserialize, Serialize};

use crate::base::{DVec2, Result, vec2};
use crate::input::{ActionNames, Actions, Strengths};
use crate::store::map_data::damaged;

pub(super) const MAGIC: &[u8] = b"tilestone recording\n";
pub(super) const VERSION: u8 = 2;
/// The magic and the version.
pub(super) const HEADER_BYTES: usize = MAGIC.len() + 1;
/// A [`Record::Checksum`] is a byte for its variant and eight for the hash.
pub(super) const CHECKSUM_BYTES: usize = 9;
/// Ends a finished file, so that damage to it is never taken for a cut.
pub(super) const TRAILER: [u8; 8] = *b"\nthe end";

/// Part of the format: add variants only at the end, with a new version.
#[derive(Serialize, Deserialize)]
pub(super) enum Record<'a> {
    /// One tick, with the low bits of the state's hash after it.
    Tick([u8; 2]),
    /// The actions from here on: held, pressed and released.
    Actions(ActionNames),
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
    /// From version 2: the actions that are partly held, from here on.
    Strengths(Strengths),
    /// From version 2: whose input the records up to the next tick give. Each tick starts with 0.
    Player(u8),
    /// From version 2: how many players there are from here on. At first there is one.
    Players(u8),
}

/// The record at `offset`, and where it ends. `None` if the bytes run out first.
pub(super) fn record_at(bytes: &[u8], offset: usize) -> Result<Option<(Record<'_>, usize)>> {
    match postcard::take_from_bytes(&bytes[offset..]) {
        Ok((record, rest)) => Ok(Some((record, bytes.len() - rest.len()))),
        Err(postcard::Error::DeserializeUnexpectedEnd) => Ok(None),
        Err(_) => Err(damaged(format!("it cannot be read at byte {offset}"))),
    }
}

/// Where a [`Record::CursorMove`] takes the cursor.
pub(super) fn moved_cursor(cursor: DVec2, x: i64, y: i64) -> DVec2 {
    cursor + vec2(x as f64, y as f64) / Actions::CURSOR_STEPS
}
