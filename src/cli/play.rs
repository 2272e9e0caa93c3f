//! `play`, `simulate` and `replay`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::formats::Script;
use crate::game::generate::Progress;
use crate::game::session::{Origin, Plan, Session};
use crate::game::{Game, Launch, Playback, Profile, Source, fresh_seed};
use crate::{App, Config, Content, Context, Error, Frame, GameMap, Headless, ResourceManager, Result, SaveFile};

use super::args::{PlayArgs, SimulateArgs};
use super::check::check_changed_shaders;
use super::{print, warn};

const TITLE: &str = "tilestone";

fn config(args: &PlayArgs) -> Result<Config> {
    Ok(Config::new(TITLE).size(args.window[0], args.window[1]).content(args.world.content()?))
}

pub fn play(args: &PlayArgs) -> Result<()> {
    let (world, profile) = (&args.world, Profile::of_user());
    let mut plan = world.plan(Some(fresh_seed()), args.record.clone());
    if world.map.is_none() && world.seed.is_none() && world.world.is_none() {
        let last = profile
            .settings
            .last_world
            .clone()
            .into_iter()
            .chain(profile.worlds())
            .find_map(|name| profile.find_world(&name));
        plan.save = last.filter(|_| world.size.is_none()).or_else(|| profile.world_path(&profile.unused_name()));
    }
    check_output(plan.record.as_deref(), &plan, None)?;
    let launch = Launch { source: Source::Plan(plan), profile, trace: args.trace, is_windowed: true };
    let mut has_window = false;
    let played = crate::run(config(args)?, |context| {
        has_window = true;
        Game::new(context, launch)
    });
    // With no window to be had, a bad map is still worth knowing of.
    let map = world
        .map
        .as_ref()
        .filter(|_| !has_window)
        .map(|name| ResourceManager::new(world.content()?).load::<GameMap>(name));
    Error::all(map.and_then(Result::err).into_iter().chain(played.err()))
}

/// The game, ending early on SIGINT or SIGTERM so that it still saves.
struct Interruptible {
    game: Game,
    is_interrupted: Arc<AtomicBool>,
}

impl App for Interruptible {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if self.is_interrupted.load(Ordering::Relaxed) {
            context.quit();
        }
        self.game.update(context)
    }

    fn render(&mut self, frame: &mut Frame<'_>) {
        self.game.render(frame);
    }

    fn exit(&mut self, context: &mut Context) -> Result<()> {
        self.game.exit(context)
    }
}

pub fn simulate(args: &SimulateArgs) -> Result<()> {
    let (script, plan) = (Script::open(&args.input)?, args.play.world.plan(None, args.play.record.clone()));
    [&plan.record, &args.screenshot]
        .into_iter()
        .try_for_each(|output| check_output(output.as_deref(), &plan, Some(&args.input)))?;
    let is_interrupted = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register(signal, is_interrupted.clone())?;
    }
    let launch =
        Launch { source: Source::Plan(plan), profile: Profile::default(), trace: args.play.trace, is_windowed: false };
    let mut headless = Headless::new(config(&args.play)?, |context| {
        check_changed_shaders(&mut context.resources)?;
        Ok(Interruptible { game: Game::new(context, launch)?, is_interrupted })
    })?;
    let played = headless
        .play_script(&script)
        .and_then(|()| args.screenshot.iter().try_for_each(|path| headless.frame()?.save(path)));
    // A trace has printed the final state already.
    let summary =
        headless.app().game.session().map(Session::summary).filter(|_| !args.play.trace || script.ticks() == 0);
    played.and(headless.exit())?;
    summary.map_or(Ok(()), print)
}

pub fn replay(file: &Path) -> Result<()> {
    let source = Source::Replay(Box::new(Playback::open(file, Content::new())?));
    let launch = Launch { source, profile: Profile::of_user(), trace: false, is_windowed: true };
    crate::run(Config::new(format!("{TITLE} replay")), |context| Game::new(context, launch))
}

pub fn check_replay(file: &Path) -> Result<()> {
    let (session, divergence) = run_recording(file)?;
    print(session.summary())?;
    divergence.map_or(Ok(()), Err)
}

/// Plays all of a recording, and gives where it ends and where it first diverged.
pub fn run_recording(file: &Path) -> Result<(Session, Option<Error>)> {
    let (mut playback, mut resources) =
        (Playback::open(file, Content::built_in())?, ResourceManager::new(Content::built_in()));
    playback.warnings().into_iter().for_each(warn);
    let session =
        Session::prepare_replay(&playback.recording, &mut resources).and_then(|job| job(&Progress::default()));
    let mut session = session.map_err(|error| error.in_file(file))?;
    while playback.step(&mut session, &mut resources)? {}
    Ok((session, playback.divergence))
}

/// Keeps a slip of the hand from writing an output over a save, a map or a script.
pub fn check_output(output: Option<&Path>, plan: &Plan, script: Option<&Path>) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    let map = if let Origin::Map(map) = &plan.origin { Some(map.as_path()) } else { None };
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if [script, map, plan.save.as_deref()].into_iter().flatten().any(|input| resolved(input) == resolved(output)) {
        return Err(Error::new("the output would write over this input: choose another name").in_file(output));
    }
    if SaveFile::is_save(output) {
        return Err(Error::new("this is a saved world, and is not written over").in_file(output));
    }
    Ok(())
}
