//! `play` and `simulate`.

use crate::game::audit::find_unread;
use crate::game::session::{Origin, Session};
use crate::game::{Game, Launch, Profile, Source, fresh_seed};
use tilestone::internal::Interrupts;
use tilestone::internal::Script;
use tilestone::{App, Config, Context, Error, Frame, GameMap, Headless, ResourceManager, Result};

use super::args::{PlayArgs, SimulateArgs};
use super::check::check_changed_shaders;
use super::outputs::check_outputs;
use super::{TITLE, print};

fn config(args: &PlayArgs) -> Result<Config> {
    Ok(Config::new(TITLE)
        .size(args.window[0], args.window[1])
        .content(args.world.content()?))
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
        plan.save = last
            .filter(|_| world.size.is_none())
            .or_else(|| profile.world_path(&profile.unused_name()));
    }
    if let (Origin::Save(path), None) = (&plan.origin, &plan.save) {
        plan.save = Some(path.clone());
    }
    check_outputs(&plan, None, None)?;
    let map_name = match &plan.origin {
        Origin::Map(name) if plan.existing_save().is_none() => Some(name.clone()),
        _ => None,
    };
    let launch = Launch {
        source: Source::Plan(plan),
        profile,
        trace: args.trace,
        is_windowed: true,
    };
    let mut has_window = false;
    let played = tilestone::run(config(args)?, |context| {
        has_window = true;
        let mut game = Game::new(context, launch)?;
        if let Some(folder) = &world.content {
            game.watch_mod(folder.clone());
        }
        Ok(game)
    });
    // With no window to be had, a bad map is still worth knowing of.
    let map = map_name
        .filter(|_| !has_window)
        .map(|name| ResourceManager::new(world.content()?).load::<GameMap>(name));
    Error::all(map.and_then(Result::err).into_iter().chain(played.err()))
}

/// The game, ending early when it is told to stop, so that it still saves.
struct Interruptible {
    game: Game,
    interrupts: Interrupts,
}

impl App for Interruptible {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if self.interrupts.is_raised() {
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
    let (script, plan) = (
        Script::open(&args.input)?,
        args.play.world.plan(None, args.play.record.clone()),
    );
    check_outputs(&plan, args.screenshot.as_deref(), Some(&args.input))?;
    let interrupts = Interrupts::catch()?;
    let launch = Launch {
        source: Source::Plan(plan),
        profile: Profile::default(),
        trace: args.play.trace,
        is_windowed: false,
    };
    let mut headless = Headless::new(config(&args.play)?, |context| {
        check_changed_shaders(&mut context.resources)?;
        for warning in args
            .play
            .world
            .content
            .iter()
            .flat_map(|folder| find_unread(folder, false))
        {
            context.warn(warning);
        }
        Ok(Interruptible {
            game: Game::new(context, launch)?,
            interrupts,
        })
    })?;
    let played = tilestone::internal::play_script(&mut headless, &script).and_then(|()| {
        args.screenshot
            .iter()
            .try_for_each(|path| headless.frame()?.save(path))
    });
    // A trace has printed the final state already.
    let summary = headless
        .app()
        .game
        .session()
        .map(Session::summary)
        .filter(|_| !args.play.trace || script.ticks() == 0);
    played.and(headless.exit())?;
    summary.map_or(Ok(()), print)
}
