//! A world being played: its tick count, its history, and the files that it is kept in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::audit::MapAudit;
use super::generate::{Progress, generate};
use super::sim::{Event, RULES_VERSION, Rules, State, World, is_from_tiled};
use tilestone::{
    Actions, Content, Error, GameMap, Handle, Note, RecordedTick, Recorder, Recording,
    ResourceManager, Result, Rewind, SaveFile, TICKS_PER_SECOND,
};

/// The action that stands for a tick spent in a menu. The world holds still.
pub const PAUSED: &str = "paused";
const REWIND_SECONDS: u32 = 10;
const AUTOSAVE_TICKS: u64 = 30 * TICKS_PER_SECOND;
const SAVE_VERSION: u32 = 1;

/// Where a new world comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Seed {
        seed: u64,
        size: [u32; 2],
    },
    Map(PathBuf),
    /// A copy of a saved world. No recording names one, since it holds a snapshot instead.
    #[serde(skip)]
    Save(PathBuf),
}

/// What to play.
#[derive(Clone, Debug)]
pub struct Plan {
    pub origin: Origin,
    /// A save to carry on with, or to create from `origin`.
    pub save: Option<PathBuf>,
    pub fly: bool,
    pub record: Option<PathBuf>,
}

impl Plan {
    /// The save to carry on with, if it exists. It wins over the origin.
    pub fn existing_save(&self) -> Option<&Path> {
        self.save
            .as_deref()
            .filter(|path| path.symlink_metadata().is_ok())
    }
}

/// The game's own part of a save.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Saved {
    version: u32,
    tick: u64,
    state: State,
}

/// A recording's first note.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    New {
        origin: Origin,
        fly: bool,
    },
    /// The note holds the map too.
    Snapshot(Box<Saved>),
}

/// A recording's later notes: what was reloaded.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Reload {
    rules: bool,
    map: bool,
}

/// The slow part of starting a session, which needs no assets and so can run on another thread.
pub type Job = Box<dyn FnOnce(&Progress) -> Result<Session> + Send>;

/// The assets that play depends on, with the generations in use.
#[derive(Clone, Copy)]
struct Sources {
    rules: (Handle<Rules>, u64),
    map: Option<(Handle<GameMap>, u64)>,
}

impl Sources {
    fn load(resources: &mut ResourceManager, map: Option<&Path>) -> Result<Self> {
        let (map, rules) = (
            map.map(|name| resources.load(name)).transpose()?,
            resources.load(Rules::NAME)?,
        );
        Ok(Self {
            rules: (rules, 0),
            map: map.map(|map| (map, 0)),
        }
        .current(resources))
    }

    fn current(self, resources: &ResourceManager) -> Self {
        Self {
            rules: (self.rules.0, resources.generation(self.rules.0)),
            map: self.map.map(|(map, _)| (map, resources.generation(map))),
        }
    }

    fn files(&self, resources: &ResourceManager) -> Vec<(PathBuf, Arc<[u8]>)> {
        resources
            .sources(self.rules.0)
            .into_iter()
            .chain(self.map.iter().flat_map(|(map, _)| resources.sources(*map)))
            .collect()
    }
}

pub struct Session {
    pub world: World,
    /// Ticks so far. It rises in a pause and in a rewind too.
    pub tick: u64,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    pub is_rewinding: bool,
    history: Rewind<World>,
    sources: Sources,
    save: Option<SaveFile>,
    recorder: Option<Recorder>,
    /// Why the last save failed, until one succeeds.
    pub save_error: Option<Error>,
    /// Why recording has stopped, until that is told to the player.
    pub recording_error: Option<Error>,
}

impl Session {
    /// Loads the assets for `plan`, and gives what is left to do.
    pub fn prepare(plan: Plan, resources: &mut ResourceManager) -> Result<Job> {
        let existing_save = plan.existing_save().map(Path::to_owned);
        let map_name = match &plan.origin {
            Origin::Map(name) if existing_save.is_none() => Some(name.as_path()),
            _ => None,
        };
        let mut sources = Sources::load(resources, map_name)?;
        if let Some(name) = map_name {
            resources.load::<MapAudit>(name)?;
        }
        let rules = Arc::new(resources[sources.rules.0].clone());
        let map = sources.map.map(|(map, _)| resources[map].clone());
        if let (Some(map), Some(name), Some(_)) = (&map, map_name, &plan.save) {
            refuse_tiled(map, name)?;
        }
        let files = if plan.record.is_some() {
            sources.files(resources)
        } else {
            Vec::new()
        };
        if plan.save.is_some() {
            // A saved world is the player's own: an edit to the map that it came from must not replace it.
            sources.map = None;
        }

        Ok(Box::new(move |progress| {
            let mut session = match &existing_save {
                Some(path) => Self::open(path, rules, sources)?,
                None => Self::create(&plan.origin, map, rules, sources, progress)?,
            };
            session.world.state.player.body.free_flight |= plan.fly;
            if let (None, Some(path)) = (&session.save, &plan.save) {
                session.save = Some(SaveFile::create(
                    path,
                    &session.world.map,
                    &session.saved(),
                )?);
            }
            if let Some(path) = &plan.record {
                let start = if existing_save.is_some() || matches!(plan.origin, Origin::Save(_)) {
                    Note::new(&Start::Snapshot(Box::new(session.saved())))?
                        .map(&session.world.map)?
                } else {
                    Note::new(&Start::New {
                        origin: plan.origin,
                        fly: plan.fly,
                    })?
                };
                session.recorder =
                    Some(Recorder::create(path, RULES_VERSION, &start.files(files))?);
            }
            Ok(session)
        }))
    }

    /// Carries on with a save, and keeps it open.
    fn open(path: &Path, rules: Arc<Rules>, sources: Sources) -> Result<Self> {
        let (save, map, saved) = SaveFile::open(path)?;
        let session =
            Self::resume(map, saved, rules, sources).map_err(|error| error.in_file(path))?;
        Ok(Self {
            save: Some(save),
            ..session
        })
    }

    /// Carries on from a save, which is only read.
    fn copy(path: &Path, rules: Arc<Rules>, sources: Sources) -> Result<Self> {
        let (map, saved) = SaveFile::read(path)?;
        Self::resume(map, saved, rules, sources).map_err(|error| error.in_file(path))
    }

    /// `map` is the loaded map, if `origin` names one.
    fn create(
        origin: &Origin,
        map: Option<GameMap>,
        rules: Arc<Rules>,
        sources: Sources,
        progress: &Progress,
    ) -> Result<Self> {
        let world = match origin {
            Origin::Save(path) => return Self::copy(path, rules, sources),
            Origin::Seed { seed, size } => {
                let (map, geography) = generate(&rules, *seed, *size, progress)?;
                World::new(map, Some(geography), rules)?
            }
            Origin::Map(name) => {
                let map = map.ok_or_else(|| Error::new("the map is not loaded").in_file(name))?;
                World::new(map, None, rules).map_err(|error| error.in_file(name))?
            }
        };
        Ok(Self::new(world, 0, sources))
    }

    /// The same for the start of a recording, whose files then stand in for those of `resources`.
    pub fn prepare_replay(recording: &Recording, resources: &mut ResourceManager) -> Result<Job> {
        resources.set_content(recording.start().to_content(resources.content().clone()));
        // Pictures that only change the look are not in the file, and may be gone.
        resources.set_falls_back(true);
        match recording.start().to_value()? {
            Start::New { origin, fly } => Self::prepare(
                Plan {
                    origin,
                    save: None,
                    fly,
                    record: None,
                },
                resources,
            ),
            Start::Snapshot(saved) => {
                let (sources, start) = (Sources::load(resources, None)?, recording.start().clone());
                let rules = Arc::new(resources[sources.rules.0].clone());
                Ok(Box::new(move |_| {
                    Self::resume(
                        start
                            .to_map()?
                            .ok_or_else(|| Error::new("the recording has no map"))?,
                        *saved,
                        rules,
                        sources,
                    )
                }))
            }
        }
    }

    /// The world in a save, which is only read.
    pub fn read_save(path: &Path, resources: &mut ResourceManager) -> Result<World> {
        let sources = Sources::load(resources, None)?;
        let rules = Arc::new(resources[sources.rules.0].clone());
        Ok(Self::copy(path, rules, sources)?.world)
    }

    fn new(world: World, tick: u64, sources: Sources) -> Self {
        let history = Rewind::new(REWIND_SECONDS);
        Self {
            world,
            tick,
            events: Vec::new(),
            is_rewinding: false,
            history,
            sources,
            save: None,
            recorder: None,
            save_error: None,
            recording_error: None,
        }
    }

    fn resume(map: GameMap, saved: Saved, rules: Arc<Rules>, sources: Sources) -> Result<Self> {
        if saved.version > SAVE_VERSION {
            return Err(Error::new(format!(
                "this world has version {}: it needs a newer Tilestone",
                saved.version
            )));
        }
        let mut world = World {
            map,
            state: saved.state,
            rules: rules.clone(),
        };
        world.set_rules(rules)?;
        Ok(Self::new(world, saved.tick, sources))
    }

    /// Takes up reloaded content, then runs one tick.
    pub fn step(&mut self, actions: &Actions, resources: &ResourceManager) -> Result<()> {
        let current = self.sources.current(resources);
        let reload = Reload {
            rules: current.rules != self.sources.rules,
            map: current.map != self.sources.map,
        };
        if reload.rules || reload.map {
            self.reload(reload, resources)?;
            if let Some(recorder) = &mut self.recorder {
                let written =
                    recorder.note(&Note::new(&reload)?.files(self.sources.files(resources)));
                self.stop_recording_unless(written);
            }
        }
        self.advance(actions);
        if let Some(recorder) = &mut self.recorder {
            let written = recorder.tick(actions, self.world.hash());
            self.stop_recording_unless(written);
        }
        if self.tick.is_multiple_of(AUTOSAVE_TICKS)
            && let Err(error) = self.start_save()
        {
            self.save_error = Some(error);
        }
        if let Some(outcome) = self.save.as_mut().and_then(SaveFile::poll) {
            self.save_error = outcome.err();
        }
        Ok(())
    }

    /// A full disk ends the recording, and not the game.
    fn stop_recording_unless(&mut self, written: Result<()>) {
        if let Err(error) = written {
            self.recorder = None;
            let cause = format!(
                "recording has stopped, and the file plays up to about here: {}",
                error.cause()
            );
            self.recording_error =
                Some(Error::new(cause).in_file(error.file().unwrap_or_default()));
        }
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
        Ok(())
    }

    fn reload(&mut self, reload: Reload, resources: &ResourceManager) -> Result<()> {
        self.sources = self.sources.current(resources);
        // Rewinding past this would bring back content that is no longer on disk.
        self.history.clear();
        if reload.rules {
            self.world
                .set_rules(Arc::new(resources[self.sources.rules.0].clone()))?;
        }
        if let Some((map, _)) = self.sources.map.filter(|_| reload.map) {
            self.world.set_map(resources[map].clone());
        }
        Ok(())
    }

    fn advance(&mut self, actions: &Actions) {
        self.tick += 1;
        self.events.clear();
        self.is_rewinding = actions.is_held("rewind");
        if !actions.is_held(PAUSED) {
            self.history
                .step(&mut self.world, self.is_rewinding, |world| {
                    world.step(actions, &mut self.events)
                });
        }
    }

    /// Seconds that can be rewound.
    pub fn history_seconds(&self) -> f64 {
        self.history.ticks() as f64 / TICKS_PER_SECOND as f64
    }

    pub fn save_path(&self) -> Option<&Path> {
        self.save.as_ref().map(SaveFile::path)
    }

    /// Saves, and ends the recording. Play may go on, but is no longer kept.
    pub fn close(&mut self) -> Result<()> {
        let saved = self.save_now();
        self.let_go();
        saved
    }

    /// The same, but if saving fails the files stay open, so that play can go on and be saved later.
    pub fn close_if_saved(&mut self) -> Result<()> {
        self.save_now()?;
        self.let_go();
        Ok(())
    }

    fn save_now(&mut self) -> Result<()> {
        self.start_save()?;
        self.save.as_mut().map_or(Ok(()), SaveFile::flush)
    }

    fn let_go(&mut self) {
        self.save = None;
        if let Some(recorder) = self.recorder.take() {
            self.stop_recording_unless(recorder.finish());
        }
    }

    fn start_save(&mut self) -> Result<()> {
        let saved = self.saved();
        self.save
            .as_mut()
            .map_or(Ok(()), |save| save.write(&self.world.map, &saved))
    }

    fn saved(&self) -> Saved {
        Saved {
            version: SAVE_VERSION,
            tick: self.tick,
            state: self.world.state.clone(),
        }
    }

    /// The state as the one line of JSON that `simulate` and `--trace` print.
    pub fn summary(&self) -> String {
        let body = &self.world.state.player.body;
        let [x, y, w, h] = [
            body.obj.position.x,
            body.obj.position.y,
            body.obj.size.x,
            body.obj.size.y,
        ]
        .map(serde_json::Value::from);
        let (tick, grounded, hash) = (self.tick, body.is_grounded(), self.world.hash());
        format!(
            r#"{{"tick":{tick},"player":{{"x":{x},"y":{y},"w":{w},"h":{h},"grounded":{grounded}}},"hash":"{hash:016x}"}}"#
        )
    }
}

/// A save keeps blocks by name, and only the game's own blocks can be found again by theirs.
pub fn refuse_tiled(map: &GameMap, name: &Path) -> Result<()> {
    if is_from_tiled(map) {
        Err(
            Error::new("a Tiled map cannot be used with --world: its tiles live in its own files")
                .in_file(name),
        )
    } else {
        Ok(())
    }
}
