//! `replay`.

use std::path::Path;

use tilestone::{Config, Content, ResourceManager, Result, Task};

use super::{TITLE, print, warn};
use crate::game::session::Session;
use crate::game::{Game, Launch, Playback, Profile, Source};

pub fn replay(file: &Path) -> Result<()> {
    let playback = Playback::open(file, Content::new())?;
    let launch = Launch {
        source: Source::Replay(Box::new(playback)),
        profile: Profile::of_user(),
        trace: false,
        is_windowed: true,
    };
    let config = Config::new(format!("{TITLE} replay"));
    tilestone::run(config, |context| Game::new(context, launch))
}

pub fn check_replay(file: &Path) -> Result<()> {
    let replayed = run_recording(file)?;
    print(replayed.session.summary())?;
    replayed.verdict
}

/// A recording that has been played to its end.
pub struct Replayed {
    pub session: Session,
    /// An error if play diverged from it.
    pub verdict: Result<()>,
}

pub fn run_recording(file: &Path) -> Result<Replayed> {
    let mut playback = Playback::open(file, Content::built_in())?;
    for warning in playback.warnings() {
        warn(warning);
    }
    let mut resources = ResourceManager::new(Content::built_in());
    let job = Session::prepare_replay(&playback.recording, &mut resources)
        .map_err(|error| error.in_file(file))?;
    let mut session = Task::run(job).map_err(|error| error.in_file(file))?;
    while playback.step(&mut session, &mut resources)? {}
    let verdict = match playback.divergence {
        Some(divergence) => Err(divergence),
        None => Ok(()),
    };
    Ok(Replayed { session, verdict })
}
