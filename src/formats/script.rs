use std::path::Path;
use std::str::FromStr;

use super::MAX_FAULTS;
use crate::base::{DVec2, Error, Result, TICKS_PER_SECOND, vec2};
use crate::input::Button;
use crate::resource::{MAX_FILE_BYTES, decode_text, read_limited};

/// Thirty days of play.
const MAX_TICKS: u64 = 30 * 24 * 3600 * TICKS_PER_SECOND;

/// Input written down. A line is a number of ticks, then the buttons held meanwhile, and perhaps
/// `@X,Y` for the cursor in window pixels. `;` does what a line break does, and `#` starts a comment.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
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
        read_limited(path, MAX_FILE_BYTES)
            .and_then(|bytes| decode_text(&bytes).parse())
            .map_err(|error| error.in_file(path))
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.lines.iter().map(|line| line.ticks).sum()
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut lines, mut faults, mut total) = (Vec::new(), Vec::new(), 0);
        let steps = text.lines().enumerate().flat_map(|(index, line)| {
            line.split('#')
                .next()
                .unwrap_or_default()
                .split(';')
                .map(move |step| (index, step))
        });
        for (index, line) in steps {
            match parse_line(line, MAX_TICKS - total) {
                Ok(None) => {}
                Ok(Some(line)) => {
                    total += line.ticks;
                    lines.push(line);
                }
                Err(_) if faults.len() == MAX_FAULTS => break,
                Err(fault) => faults.push(fault.at_line(index + 1)),
            }
        }
        Error::all(faults).map(|()| Self { lines })
    }
}

fn parse_line(line: &str, ticks_left: u64) -> Result<Option<ScriptLine>> {
    // A space after the comma is how people write a position.
    let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let mut words = line.split_whitespace();
    let Some(count) = words.next() else {
        return Ok(None);
    };
    let ticks = count.parse().map_err(|_| {
        Error::new(format!(
            "a line starts with a number of ticks, as in `60 D`, not `{count}`"
        ))
    })?;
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
    let number = |text: &str| text.parse::<f64>().ok().filter(|value| value.abs() < 1e9);
    let position = text
        .split_once(',')
        .and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
    position.ok_or_else(|| {
        Error::new(format!(
            "`@{text}` is not a cursor position: write it as @640,400"
        ))
    })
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
