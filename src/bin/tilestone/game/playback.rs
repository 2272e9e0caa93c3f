//! Playing a recording, with or without a window.

use std::path::{Path, PathBuf};

use tilestone::{Button, Content, Error, Input, Recording, ResourceManager, Result};

use super::session::Session;
use super::sim::RULES_VERSION;

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;

pub struct Playback {
    path: PathBuf,
    pub recording: Recording,
    /// What the recording's files are laid over.
    content: Content,
    played: u64,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// The whole part runs at once, and the fraction is carried over.
    ticks_owed: f64,
    /// Where play first differed from the recording.
    pub divergence: Option<Error>,
}

impl Playback {
    pub fn open(path: &Path, content: Content) -> Result<Self> {
        let recording = Recording::open(path)?;
        Ok(Self {
            path: path.to_owned(),
            recording,
            content,
            played: 0,
            speed: NORMAL_SPEED,
            is_paused: false,
            ticks_owed: 0.0,
            divergence: None,
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        let name = self.path.display();
        let mut warnings = Vec::new();
        if self.recording.is_cut_off() {
            let ticks = self.recording.ticks();
            warnings.push(format!(
                "{name}: the recording is cut off after tick {ticks}"
            ));
        }
        let rules = self.recording.rules();
        if rules != RULES_VERSION {
            warnings.push(format!(
                "{name}: it was made under the rules `{rules}`, and these are `{RULES_VERSION}`: \
                 its input plays, but may lead elsewhere"
            ));
        }
        warnings
    }

    /// Runs the next tick. False at the end.
    pub fn step(&mut self, session: &mut Session, resources: &mut ResourceManager) -> Result<bool> {
        let in_file = |error: Error| error.in_file(&self.path);
        let Some(tick) = self.recording.next_tick().map_err(in_file)? else {
            return Ok(false);
        };
        session
            .replay(&tick, resources, &self.content)
            .map_err(in_file)?;
        self.played += 1;
        if self.divergence.is_none() && tick.verify(session.world.hash()).is_err() {
            let cause = format!("play diverges from the recording at tick {}", session.tick);
            self.divergence = Some(in_file(Error::new(cause)));
        }
        Ok(true)
    }

    /// Reads the viewer's keys, and says how many recorded ticks to run in this one.
    pub fn ticks_due(&mut self, input: &Input) -> u32 {
        let is_stepping = input.is_pressed(Button::Right) || input.is_pressed(Button::Period);
        if is_stepping {
            self.is_paused = true;
        } else if input.is_pressed(Button::Space) {
            self.is_paused = !self.is_paused;
        }
        self.change_speed(input);

        self.ticks_owed = self.ticks_owed.fract();
        if is_stepping {
            self.ticks_owed += 1.0;
        } else if !self.is_paused {
            self.ticks_owed += SPEEDS[self.speed];
        }
        self.ticks_owed as u32
    }

    fn change_speed(&mut self, input: &Input) {
        if input.is_pressed(Button::Up) {
            self.speed += 1;
        }
        if input.is_pressed(Button::Down) {
            self.speed = self.speed.saturating_sub(1);
        }
        self.speed = self.speed.min(SPEEDS.len() - 1);
    }

    /// Whether one recorded tick runs in each of the game's, so that frames between two can be
    /// blended.
    pub fn is_in_real_time(&self) -> bool {
        !self.is_paused && self.speed == NORMAL_SPEED && self.played < self.recording.ticks()
    }

    /// How much has played, from 0 to 1, and a line that says so.
    pub fn status(&self) -> (f64, String) {
        let played = self.played;
        let ticks = self.recording.ticks();
        let state = if played == ticks {
            "the end".to_owned()
        } else if self.is_paused {
            "paused".to_owned()
        } else {
            format!("speed ×{}", SPEEDS[self.speed])
        };
        let share = played as f64 / ticks.max(1) as f64;
        (share, format!("Replay: tick {played} of {ticks}, {state}"))
    }
}
