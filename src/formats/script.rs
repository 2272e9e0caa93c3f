//! Scripts of input, for running a game with nobody at the keys.

use std::mem;
use std::path::Path;
use std::str::FromStr;

use super::MAX_FAULTS;
use crate::base::disk::{MAX_FILE_BYTES, read_limited};
use crate::base::{DVec2, Error, Result, TICKS_PER_SECOND, vec2};
use crate::input::{Button, InputEvent, Pad, PadEvent};
use crate::resource::decode_text;

/// Thirty days of play.
const MAX_TICKS: u64 = 30 * 24 * 3600 * TICKS_PER_SECOND;
/// A cursor stays nearer than this to the window's corner, along each axis.
const MAX_CURSOR: f64 = 1e9;

/// Input written down, as [`Headless::play`](crate::Headless::play) describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Its lines in order, without the blank ones.
    pub lines: Vec<ScriptLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptLine {
    pub ticks: u64,
    pub held: Vec<Hold>,
    pub cursor: Option<DVec2>,
    /// What is typed as the line starts.
    pub text: String,
}

/// Something that is held for the length of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub start: InputEvent,
    pub end: InputEvent,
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
            for words in split_steps(text_line) {
                match parse_line(&words, ticks_left) {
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

/// The words of each step on a line of text. A quotation is one word, with its marks.
fn split_steps(line: &str) -> Vec<Vec<String>> {
    let mut steps = Vec::new();
    let mut words: Vec<String> = Vec::new();
    let mut is_quoted = false;
    let mut is_in_word = false;
    for letter in line.chars() {
        match letter {
            '#' if !is_quoted => break,
            ';' if !is_quoted => steps.push(mem::take(&mut words)),
            _ if letter.is_whitespace() && !is_quoted => is_in_word = false,
            _ => {
                match words.last_mut() {
                    // A space beside the comma is how people write a position.
                    Some(word) if is_in_word || letter == ',' || word.ends_with(',') => {
                        word.push(letter);
                    }
                    _ => words.push(letter.into()),
                }
                is_in_word = true;
                is_quoted ^= letter == '"';
            }
        }
    }
    steps.push(words);
    steps
}

/// `None` for a blank line.
fn parse_line(words: &[String], ticks_left: u64) -> Result<Option<ScriptLine>> {
    let mut words = words.iter();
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
        text: String::new(),
    };
    for word in words {
        if let Some(position) = word.strip_prefix('@') {
            parsed.cursor = Some(parse_cursor(position)?);
        } else if let Some(quoted) = word.strip_prefix('"') {
            parsed.text += &parse_text(quoted)?;
        } else {
            parsed.held.push(parse_hold(word)?);
        }
    }
    Ok(Some(parsed))
}

/// `quoted` is what follows the opening mark. Two marks in a row stand for one.
fn parse_text(quoted: &str) -> Result<String> {
    match quoted.strip_suffix('"') {
        Some(text) if !text.replace("\"\"", "").contains('"') => Ok(text.replace("\"\"", "\"")),
        _ => Err(Error::new(format!(
            "`\"{quoted}` is not a text to type: write it as \"Ada\""
        ))),
    }
}

fn parse_hold(word: &str) -> Result<Hold> {
    let (pad, control) = match word.split_once(':') {
        Some((number, control)) => (Some(parse_pad_number(number)?), control),
        None => (None, word),
    };
    let (start, end) = if let Some((name, amount)) = control.split_once('=') {
        parse_tilt(name, amount)?
    } else {
        let button: Button = control.parse()?;
        if pad.is_none() && !button.is_gamepad() {
            return Ok(Hold {
                start: InputEvent::Press(button),
                end: InputEvent::Release(button),
            });
        }
        if !button.is_gamepad() {
            return Err(Error::new(format!("`{control}` is not on a gamepad")));
        }
        (PadEvent::Press(button), PadEvent::Release(button))
    };
    let number = pad.unwrap_or(0);
    Ok(Hold {
        start: InputEvent::Pad(number, start),
        end: InputEvent::Pad(number, end),
    })
}

fn parse_pad_number(text: &str) -> Result<usize> {
    let number = text.parse().ok().filter(|&number| number < Pad::MAX);
    number.ok_or_else(|| {
        let last = Pad::MAX - 1;
        Error::new(format!(
            "`{text}:` is not a pad: they go from 0 to {last}, as in 1:PadA"
        ))
    })
}

/// The event that tilts a stick or pulls a trigger, and the one that lets go of it.
fn parse_tilt(name: &str, amount: &str) -> Result<(PadEvent, PadEvent)> {
    let tilt = parse_pair(amount).filter(|tilt| tilt.abs().max() <= 1.0);
    let pull = parse_coordinate(amount).filter(|pull| (0.0..=1.0).contains(pull));
    let rest = DVec2::zeros();
    match (name.to_ascii_lowercase().as_str(), tilt, pull) {
        ("stick", Some(tilt), _) => Ok((PadEvent::LeftStick(tilt), PadEvent::LeftStick(rest))),
        ("aim", Some(tilt), _) => Ok((PadEvent::RightStick(tilt), PadEvent::RightStick(rest))),
        ("padlefttrigger", _, Some(pull)) => {
            Ok((PadEvent::LeftTrigger(pull), PadEvent::LeftTrigger(0.0)))
        }
        ("padrighttrigger", _, Some(pull)) => {
            Ok((PadEvent::RightTrigger(pull), PadEvent::RightTrigger(0.0)))
        }
        _ => Err(Error::new(format!(
            "`{name}={amount}` is not a stick or a trigger: \
             write it as Stick=0.5,-1 or Aim=1,0 or PadLeftTrigger=0.5"
        ))),
    }
}

fn parse_cursor(text: &str) -> Result<DVec2> {
    parse_pair(text).ok_or_else(|| {
        Error::new(format!(
            "`@{text}` is not a cursor position: write it as @640,400"
        ))
    })
}

fn parse_pair(text: &str) -> Option<DVec2> {
    let (x, y) = text.split_once(',')?;
    Some(vec2(parse_coordinate(x)?, parse_coordinate(y)?))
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
        let [line] = &script.lines[..] else { panic!() };
        let starts: Vec<_> = line.held.iter().map(|hold| hold.start).collect();
        assert_eq!(
            starts,
            [Button::MouseLeft, Button::D].map(InputEvent::Press)
        );
        assert_eq!((line.ticks, line.cursor), (20, Some(vec2(-4.5, 7.0))));
    }

    #[test]
    fn a_quotation_keeps_its_marks_and_spaces() {
        let script: Script = r#"1 "a; #b,  ""c""," Enter; 2 # "no"#.parse().unwrap();
        assert_eq!(script.lines[0].text, r#"a; #b,  "c","#);
        assert_eq!(script.lines[0].held.len(), 1);
        assert_eq!(script.lines[1].text, "");
    }

    #[test]
    fn reads_sticks_and_triggers_on_any_pad() {
        let script: Script = "1 stick=0.5, -1 2:PadRightTrigger=0.25 1:pada"
            .parse()
            .unwrap();
        let starts: Vec<_> = script.lines[0].held.iter().map(|hold| hold.start).collect();
        let expected = [
            InputEvent::Pad(0, PadEvent::LeftStick(vec2(0.5, -1.0))),
            InputEvent::Pad(2, PadEvent::RightTrigger(0.25)),
            InputEvent::Pad(1, PadEvent::Press(Button::PadA)),
        ];
        assert_eq!(starts, expected);
        for bad in ["Stick=2,0", "Aim=1", "1:D", "99:PadA", "D=1", "\"open"] {
            assert!(format!("1 {bad}").parse::<Script>().is_err(), "{bad}");
        }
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
