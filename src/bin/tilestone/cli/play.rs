//! `play`.

use std::path::PathBuf;

use tilestone::{Content, Error, GameMap, ResourceManager, Result};

use super::args::{PlayArgs, WorldArgs};
use super::outputs::check_outputs;
use crate::game::session::{Origin, Plan};
use crate::game::sim::Mode;
use crate::game::{Game, Launch, Mods, Profile, Source, fresh_seed};

pub fn play(args: &PlayArgs) -> Result<()> {
    let profile = Profile::of_user();
    let mut plan = args.world.plan(Some(fresh_seed()), args.record.clone());
    if plan.save.is_none() {
        plan.save = default_save(&args.world, &plan.origin, &profile);
    }
    let is_plain_start = args.world.map.is_none() && args.world.seed.is_none() && !args.world.fly;
    if is_plain_start && plan.existing_save().is_none() {
        plan.mode.get_or_insert(Mode::Adventure);
    }
    check_outputs(&plan, None, None)?;

    let config = args.config()?;
    let launch = Launch {
        source: Source::Plan(plan.clone()),
        profile,
        trace: args.trace,
        is_windowed: true,
    };
    let mut has_window = false;
    let played = tilestone::run(config, |context| {
        has_window = true;
        Game::with_mods(
            context,
            launch,
            Mods::new(Content::new(), &args.world.content),
        )
    });
    if has_window {
        return played;
    }
    // With no window to be had, a bad map is still worth knowing of.
    let outcomes = [check_map(&args.world, &plan), played];
    Error::all(outcomes.into_iter().filter_map(Result::err))
}

/// Where play is kept when `--world` does not say.
fn default_save(args: &WorldArgs, origin: &Origin, profile: &Profile) -> Option<PathBuf> {
    if let Origin::Save(path) = origin {
        return Some(path.clone());
    }
    if args.map.is_some() || args.seed.is_some() {
        return None;
    }
    if args.size.is_none()
        && args.mode.is_none()
        && let Some(path) = last_world(profile)
    {
        return Some(path);
    }
    profile.world_path(&profile.unused_name())
}

fn last_world(profile: &Profile) -> Option<PathBuf> {
    let remembered = profile.settings.last_world.clone();
    let mut names = remembered.into_iter().chain(profile.worlds());
    names.find_map(|name| profile.find_world(&name))
}

fn check_map(args: &WorldArgs, plan: &Plan) -> Result<()> {
    if let Origin::Map(name) = &plan.origin
        && plan.existing_save().is_none()
    {
        ResourceManager::new(args.content()?).load::<GameMap>(name)?;
    }
    Ok(())
}
