//! `simulate`.

use std::path::Path;

use tilestone::internal::{Interrupts, Script, play_script};
use tilestone::{App, Context, Frame, Headless, Result};

use super::args::SimulateArgs;
use super::check::check_changed_shaders;
use super::outputs::check_outputs;
use super::print;
use crate::game::audit::find_unread;
use crate::game::session::Session;
use crate::game::{Game, Launch, Profile, Source};

pub fn simulate(args: &SimulateArgs) -> Result<()> {
    let script = Script::open(&args.input)?;
    let mut headless = start(args)?;
    let played = play(&mut headless, &script, args.screenshot.as_deref());
    let summary = headless.app().game.session().map(Session::summary);
    // A run that has failed still saves.
    let exited = headless.exit();
    played.and(exited)?;

    let is_traced_already = args.play.trace && script.ticks() > 0;
    match summary {
        Some(summary) if !is_traced_already => print(summary),
        _ => Ok(()),
    }
}

fn start(args: &SimulateArgs) -> Result<Headless<Interruptible>> {
    let world = &args.play.world;
    let plan = world.plan(None, args.play.record.clone());
    check_outputs(&plan, args.screenshot.as_deref(), Some(&args.input))?;
    let interrupts = Interrupts::catch()?;
    let launch = Launch {
        source: Source::Plan(plan),
        profile: Profile::default(),
        trace: args.play.trace,
        is_windowed: false,
    };
    Headless::new(args.play.config()?, |context| {
        check_changed_shaders(&mut context.resources)?;
        for folder in &world.content {
            for warning in find_unread(folder, false) {
                context.warn(warning);
            }
        }
        let game = Game::new(context, launch)?;
        Ok(Interruptible { game, interrupts })
    })
}

fn play(
    headless: &mut Headless<Interruptible>,
    script: &Script,
    screenshot: Option<&Path>,
) -> Result<()> {
    play_script(headless, script)?;
    if let Some(path) = screenshot {
        headless.frame()?.save(path)?;
    }
    Ok(())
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
