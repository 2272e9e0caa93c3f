//! Doing what the menu asks, and going from one world to the next.

use std::mem;
use std::path::Path;

use tilestone::{Context, Result, Task};

use super::menu::Request;
use super::play::{Play, Race};
use super::profile::Course;
use super::session::{Origin, Plan, Session};
use super::sim::{Event, Mode};
use super::{Game, GameState};
use crate::lab::Lab;

impl Game {
    pub(super) fn handle_request(&mut self, request: Request, context: &mut Context) -> Result<()> {
        match request {
            Request::Resume => self.state = GameState::Active,
            Request::Quit => context.quit(),
            Request::Lab => self.state = GameState::Lab(Box::new(Lab::new(context)?)),
            Request::Restart => self.restart(context),
            Request::Export => self.export(context),
            Request::Play(plan) => self.start_loading(plan, context),
        }
        Ok(())
    }

    pub(super) fn start_loading(&mut self, plan: Plan, context: &mut Context) {
        match Session::prepare(plan.clone(), &mut context.resources) {
            Ok(job) => {
                self.state = GameState::Loading(Task::start(job));
                self.next_plan = Some(plan);
            }
            Err(error) => self.open_menu(Some(error.to_string())),
        }
    }

    fn restart(&mut self, context: &mut Context) {
        if let Some(plan) = self.plan.clone() {
            self.start_loading(
                Plan {
                    record: None,
                    ..plan
                },
                context,
            );
        }
    }

    fn export(&mut self, context: &Context) {
        let Some(session) = self.session() else {
            return;
        };
        let name = self.world_name().unwrap_or_else(|| "My level".to_owned());
        let notice =
            match self
                .profile
                .export(&name, &session.world.to_exported_map(), &context.resources)
            {
                Ok(path) if session.world.finish().is_none() => {
                    format!(
                        "It is in {}. Place a finish to make it a race",
                        path.display()
                    )
                }
                Ok(path) => format!("It is among the levels now, and in {}", path.display()),
                Err(error) => error.to_string(),
            };
        self.open_menu(Some(notice));
    }

    /// The file of the timed level in play.
    fn level(&self) -> Option<&Path> {
        let plan = self
            .plan
            .as_ref()
            .filter(|plan| plan.mode == Some(Mode::Level) && !plan.fly)?;
        match &plan.origin {
            Origin::Map(file) => Some(file),
            _ => None,
        }
    }

    /// Keeps a run that has just set a record, and starts the level again if that is wanted.
    pub(super) fn follow_race(&mut self, context: &mut Context) {
        let Some(play) = &self.play else {
            return;
        };
        if play.session.events.contains(&Event::Won)
            && let Some(race) = &play.race
            && let Some(run) = race.record()
            && let Err(error) = self.profile.keep_run(&race.course, run)
        {
            context.warn(error);
        }
        if self
            .play
            .as_mut()
            .is_some_and(|play| mem::take(&mut play.wants_restart))
        {
            self.restart(context);
        }
    }

    /// Starts play once the world is ready. Headless, it waits for that.
    pub(super) fn poll_loading(&mut self, context: &mut Context) -> Result<()> {
        let state = mem::replace(&mut self.state, GameState::Active);
        match state {
            GameState::Loading(loading) if loading.is_finished() || !self.is_windowed => {
                self.finish_loading(loading, context)?;
            }
            unchanged => self.state = unchanged,
        }
        Ok(())
    }

    fn finish_loading(&mut self, loading: Task<Session>, context: &mut Context) -> Result<()> {
        let loaded = self.switch_session(loading);
        self.report_stopped_recording(context);
        match loaded {
            Ok(session) => self.start_play(session, context)?,
            Err(error) if self.play.is_some() => self.open_menu(Some(error.to_string())),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Gives the new session. The old one is closed only once the new one is there and the old one
    /// is safe.
    fn switch_session(&mut self, loading: Task<Session>) -> Result<Session> {
        let new = loading.finish()?;
        if let Some(old) = self.session_mut() {
            old.close_if_saved()?;
        }
        Ok(new)
    }

    fn start_play(&mut self, session: Session, context: &mut Context) -> Result<()> {
        self.plan = self.next_plan.take();
        let mut play = Play::new(context, session)?;
        if let Some(previous) = self.play.take() {
            play.follow(previous);
        }
        if let Some(level) = self.level() {
            let course = Course::of(level, &mut context.resources)?;
            let best = self.profile.best_run(&course).unwrap_or_else(|error| {
                play.warn(&error.to_string());
                None
            });
            play.race = Some(Race::new(course, best));
        }
        let play = self.play.insert(play);
        if let Some(playback) = &self.playback {
            for warning in playback.warnings() {
                play.warn(&warning);
            }
        }
        if let Some(error) = &self.profile.error {
            play.warn(&error.to_string());
        }
        if let Some(name) = self.world_name() {
            self.profile.settings.last_world = Some(name);
        }
        Ok(())
    }
}
