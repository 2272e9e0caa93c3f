//! `replay`.

use std::path::Path;

use super::{TITLE, print, warn};
use crate::game::generate::Progress;
use crate::game::session::Session;
use crate::game::{Game, Launch, Playback, Profile, Source};
use tilestone::{Config, Content, Error, ResourceManager, Result};

pub fn replay(file: &Path) -> Result<()> {
    let source = Source::Replay(Box::new(Playback::open(file, Content::new())?));
    let launch = Launch {
        source,
        profile: Profile::of_user(),
        trace: false,
        is_windowed: true,
    };
    tilestone::run(Config::new(format!("{TITLE} replay")), |context| {
        Game::new(context, launch)
    })
}

pub fn check_replay(file: &Path) -> Result<()> {
    let (session, divergence) = run_recording(file)?;
    print(session.summary())?;
    divergence.map_or(Ok(()), Err)
}

/// Plays all of a recording, and gives where it ends and where it first diverged.
pub fn run_recording(file: &Path) -> Result<(Session, Option<Error>)> {
    let (mut playback, mut resources) = (
        Playback::open(file, Content::built_in())?,
        ResourceManager::new(Content::built_in()),
    );
    playback.warnings().into_iter().for_each(warn);
    let session = Session::prepare_replay(&playback.recording, &mut resources)
        .and_then(|job| job(&Progress::default()));
    let mut session = session.map_err(|error| error.in_file(file))?;
    while playback.step(&mut session, &mut resources)? {}
    Ok((session, playback.divergence))
}
