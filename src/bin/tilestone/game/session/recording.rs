//! Recording a session, and playing a recording into one.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tilestone::{
    Actions, Content, Error, Note, RecordedTick, Recorder, Recording, ResourceManager, Result,
};

use super::saving::Saved;
use super::sources::{Files, Reload, Sources};
use super::{Job, Origin, Plan, Session};
use crate::game::sim::{Mode, RULES_VERSION};

/// A recording's first note.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    New {
        origin: Origin,
        fly: bool,
        #[serde(default)]
        mode: Option<Mode>,
    },
    /// The note holds the map too.
    Snapshot(Box<Saved>),
}

impl Session {
    /// Starts a recording that says how to make the world again.
    pub(super) fn record_from_origin(
        &mut self,
        path: &Path,
        plan: &Plan,
        files: Files,
    ) -> Result<()> {
        let start = Start::New {
            origin: plan.origin.clone(),
            fly: plan.fly,
            mode: plan.mode,
        };
        let note = Note::new(&start)?.files(files);
        self.start_recording(path, &note)
    }

    /// Starts a recording that holds the whole world as it is now.
    pub(super) fn record_from_snapshot(&mut self, path: &Path, files: Files) -> Result<()> {
        let start = Start::Snapshot(Box::new(self.to_saved()));
        let note = Note::new(&start)?.map(&self.world.map)?.files(files);
        self.start_recording(path, &note)
    }

    fn start_recording(&mut self, path: &Path, start: &Note) -> Result<()> {
        self.recorder = Some(Recorder::create(path, RULES_VERSION, start)?);
        Ok(())
    }

    pub(super) fn record_reload(
        &mut self,
        reload: Reload,
        resources: &ResourceManager,
    ) -> Result<()> {
        let Some(recorder) = &mut self.recorder else {
            return Ok(());
        };
        let note = Note::new(&reload)?.files(self.sources.files(resources));
        if let Err(error) = recorder.note(&note) {
            self.abandon_recording(&error);
        }
        Ok(())
    }

    pub(super) fn record_tick(&mut self, actions: &Actions) {
        if let Some(recorder) = &mut self.recorder
            && let Err(error) = recorder.tick(actions, self.world.hash())
        {
            self.abandon_recording(&error);
        }
    }

    pub(super) fn finish_recording(&mut self) {
        let Some(recorder) = self.recorder.take() else {
            return;
        };
        if let Err(error) = recorder.finish() {
            self.abandon_recording(&error);
        }
    }

    /// A full disk ends the recording, and not the game.
    fn abandon_recording(&mut self, error: &Error) {
        self.recorder = None;
        let cause = format!(
            "recording has stopped, and the file plays up to about here: {}",
            error.cause()
        );
        let file = error.file().unwrap_or_default();
        self.recording_error = Some(Error::new(cause).in_file(file));
    }

    /// As [`prepare`](Self::prepare), for the start of a recording. Its files then stand in for
    /// those of `resources`.
    pub fn prepare_replay(recording: &Recording, resources: &mut ResourceManager) -> Result<Job> {
        let note = recording.start();
        let content = note.to_content(resources.content().clone());
        resources.set_content(content);
        // Pictures that only change the look are not in the file, and may be gone.
        resources.set_falls_back(true);
        match note.to_value()? {
            Start::New { origin, fly, mode } => {
                let plan = Plan {
                    fly,
                    mode,
                    ..Plan::new(origin)
                };
                Self::prepare(plan, resources)
            }
            Start::Snapshot(saved) => Self::prepare_snapshot(note.clone(), *saved, resources),
        }
    }

    fn prepare_snapshot(note: Note, saved: Saved, resources: &mut ResourceManager) -> Result<Job> {
        let sources = Sources::load(resources, None)?;
        let rules = sources.rules(resources);
        let resume = async move {
            let Some(map) = note.to_map()? else {
                return Err(Error::new("the recording has no map"));
            };
            Self::resume(map, saved, rules, sources)
        };
        Ok(Box::new(|_progress| Box::pin(resume)))
    }

    /// Runs one tick of a recording. `base` is the content that its files are laid over.
    pub fn replay(
        &mut self,
        tick: &RecordedTick,
        resources: &mut ResourceManager,
        base: &Content,
    ) -> Result<()> {
        for note in tick.notes() {
            resources.set_content(note.to_content(base.clone()));
            resources.reload();
            self.reload(note.to_value()?, resources)?;
        }
        self.advance(tick.actions());
        self.follow_player(resources);
        Ok(())
    }
}
