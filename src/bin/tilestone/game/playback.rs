//! Playing a recording, with or without a window.

use std::path::{Path, PathBuf};

use super::session::Session;
use super::sim::RULES_VERSION;
use tilestone::{Button, Content, Error, Input, Recording, ResourceManager, Result};

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;

pub struct Playback {
    path: PathBuf,
    pub recording: Recording,
    /// What the recording's files are laid over.
    content: Content,
    played: u64,
    speed: usize,
    is_paused: bool,
    /// The part of a tick that is due.
    owed: f64,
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
            owed: 0.0,
            divergence: None,
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        let (name, recording) = (self.path.display(), &self.recording);
        let cut = recording.is_cut_off().then(|| {
            format!(
                "{name}: the recording is cut off after tick {}",
                recording.ticks()
            )
        });
        let rules = (recording.rules() != RULES_VERSION).then(|| {
            format!("{name}: it was made under the rules `{}`, and these are `{RULES_VERSION}`: its input plays, but may lead elsewhere", recording.rules())
        });
        cut.into_iter().chain(rules).collect()
    }

    /// Runs the next tick. False at the end.
    pub fn step(&mut self, session: &mut Session, resources: &mut ResourceManager) -> Result<bool> {
        let Some(tick) = self
            .recording
            .next_tick()
            .map_err(|error| error.in_file(&self.path))?
        else {
            return Ok(false);
        };
        session
            .replay(&tick, resources, &self.content)
            .map_err(|error| error.in_file(&self.path))?;
        self.played += 1;
        if self.divergence.is_none() && tick.verify(session.world.hash()).is_err() {
            self.divergence = Some(
                Error::new(format!(
                    "play diverges from the recording at tick {}",
                    session.tick
                ))
                .in_file(&self.path),
            );
        }
        Ok(true)
    }

    /// Reads the viewer's keys, and says how many recorded ticks to run in this one.
    pub fn ticks_due(&mut self, input: &Input) -> u32 {
        let is_stepping = input.is_pressed(Button::Right) || input.is_pressed(Button::Period);
        self.is_paused = (self.is_paused ^ input.is_pressed(Button::Space)) || is_stepping;
        self.speed = (self.speed + usize::from(input.is_pressed(Button::Up)))
            .saturating_sub(usize::from(input.is_pressed(Button::Down)))
            .min(SPEEDS.len() - 1);
        self.owed = self.owed.fract()
            + if self.is_paused {
                f64::from(u8::from(is_stepping))
            } else {
                SPEEDS[self.speed]
            };
        self.owed as u32
    }

    /// Whether one recorded tick runs in each of the game's, so that frames between two can be blended.
    pub fn is_in_real_time(&self) -> bool {
        !self.is_paused && self.speed == NORMAL_SPEED && self.played < self.recording.ticks()
    }

    /// How much has played, from 0 to 1, and a line that says so.
    pub fn status(&self) -> (f64, String) {
        let (played, ticks) = (self.played, self.recording.ticks());
        let state = match () {
            () if played == ticks => "the end".to_owned(),
            () if self.is_paused => "paused".to_owned(),
            () => format!("speed ×{}", SPEEDS[self.speed]),
        };
        (
            played as f64 / ticks.max(1) as f64,
            format!("Replay: tick {played} of {ticks}, {state}"),
        )
    }
}
