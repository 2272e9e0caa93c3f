//! Scripts of input, for running a game with nobody at the keys.

use std::path::Path;
use std::str::FromStr;

use super::MAX_FAULTS;
use crate::base::disk::{MAX_FILE_BYTES, read_limited};
use crate::base::{DVec2, Error, Result, TICKS_PER_SECOND, vec2};
use crate::input::Button;
use crate::resource::decode_text;

/// Thirty days of play.
const MAX_TICKS: u64 = 30 * 24 * 3600 * TICKS_PER_SECOND;
/// A cursor stays nearer than this to the window's corner, along each axis.
const MAX_CURSOR: f64 = 1e9;

/// Input written down. A line is a number of ticks, then the buttons held meanwhile, and perhaps
/// `@X,Y` for the cursor in window pixels. `;` does what a line break does, and `#` starts a
/// comment.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Its lines in order, without the blank ones.
    pub lines: Vec<ScriptLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptLine {
    pub ticks: u64,
    pub held: Vec<Button>,
    pub cursor: Option<DVec2>,
}

impl Script {
    /// Reads a script from a file.
    ///
    /// # Errors
    /// If the file cannot be read, or has bad lines: each is reported.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_limited(path, MAX_FILE_BYTES).map_err(|error| error.in_file(path))?;
        Self::from_str(&decode_text(&bytes)).map_err(|error| error.in_file(path))
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.lines.iter().map(|line| line.ticks).sum()
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines = Vec::new();
        let mut faults = Vec::new();
        let mut ticks_left = MAX_TICKS;
        'file: for (index, text_line) in text.lines().enumerate() {
            let code = text_line.split('#').next().unwrap_or_default();
            for step in code.split(';') {
                match parse_line(step, ticks_left) {
                    Ok(None) => {}
                    Ok(Some(line)) => {
                        ticks_left -= line.ticks;
                        lines.push(line);
                    }
                    Err(fault) => faults.push(fault.at_line(index + 1)),
                }
                if faults.len() == MAX_FAULTS {
                    break 'file;
                }
            }
        }
        Error::all(faults)?;
        Ok(Self { lines })
    }
}

/// `None` for a blank line.
fn parse_line(line: &str, ticks_left: u64) -> Result<Option<ScriptLine>> {
    // A space after the comma is how people write a position.
    let parts: Vec<&str> = line.split(',').map(str::trim).collect();
    let line = parts.join(",");
    let mut words = line.split_whitespace();
    let Some(count) = words.next() else {
        return Ok(None);
    };
    let Ok(ticks) = count.parse() else {
        return Err(Error::new(format!(
            "a line starts with a number of ticks, as in `60 D`, not `{count}`"
        )));
    };
    if ticks > ticks_left {
        return Err(Error::new(format!(
            "the script is longer than the limit of {MAX_TICKS} ticks"
        )));
    }
    let mut parsed = ScriptLine {
        ticks,
        held: Vec::new(),
        cursor: None,
    };
    for word in words {
        match word.strip_prefix('@') {
            Some(position) => parsed.cursor = Some(parse_cursor(position)?),
            None => parsed.held.push(word.parse()?),
        }
    }
    Ok(Some(parsed))
}

fn parse_cursor(text: &str) -> Result<DVec2> {
    if let Some((x, y)) = text.split_once(',')
        && let Some(x) = parse_coordinate(x)
        && let Some(y) = parse_coordinate(y)
    {
        return Ok(vec2(x, y));
    }
    Err(Error::new(format!(
        "`@{text}` is not a cursor position: write it as @640,400"
    )))
}

fn parse_coordinate(text: &str) -> Option<f64> {
    let value: f64 = text.parse().ok()?;
    (value.abs() < MAX_CURSOR).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_keys_and_cursor_in_any_case() {
        let script: Script = "# start\n\n 20\tmouseleft d @-4.5, 7 # dig"
            .parse()
            .unwrap();
        let expected = ScriptLine {
            ticks: 20,
            held: vec![Button::MouseLeft, Button::D],
            cursor: Some(vec2(-4.5, 7.0)),
        };
        assert_eq!(script.lines, [expected]);
    }

    #[test]
    fn reports_every_bad_line() {
        let error = "5 D\nD 5\n-1\n5 Jump\n5 @nan,1\n99999999999999"
            .parse::<Script>()
            .unwrap_err()
            .to_string();
        let lines: Vec<&str> = error.lines().map(|line| &line[..6]).collect();
        assert_eq!(lines, ["line 2", "line 3", "line 4", "line 5", "line 6"]);
    }
}
