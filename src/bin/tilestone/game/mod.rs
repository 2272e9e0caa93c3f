//! The sandbox game. It uses only the engine's public API.

pub mod audit;
pub mod generate;
mod loading;
mod menu;
mod play;
mod playback;
mod profile;
mod screenshot;
pub mod session;
pub mod sim;
mod view;

use std::io::Write;
use std::path::PathBuf;

use audit::FolderWatch;
use loading::Loading;
use menu::{Menu, Request};
use play::Play;
pub use playback::Playback;
pub use profile::{Profile, Settings};
use session::{Origin, Plan, Session};
use view::ui::Screen;
use view::{Art, Navigation};

use crate::lab::Lab;
use tilestone::{
    App, Bindings, Content, Context, Frame, Handle, Material, ResourceManager, Result,
};

const KEYS_FILE: &str = "assets/keys.toml";

/// How the game starts.
pub struct Launch {
    pub source: Source,
    pub profile: Profile,
    /// Print the state after each tick.
    pub trace: bool,
    /// Someone is watching: load behind a progress bar, and take screenshots.
    pub is_windowed: bool,
}

pub enum Source {
    Plan(Plan),
    Replay(Box<Playback>),
}

enum GameState {
    Active,
    Menu(Box<Menu>),
    Lab(Box<Lab>),
    Loading(Loading),
}

pub struct Game {
    state: GameState,
    /// `None` only until the first world has loaded.
    play: Option<Play>,
    playback: Option<Box<Playback>>,
    profile: Profile,
    /// The settings as they were last put into effect.
    applied: Option<(Settings, u64)>,
    key_file: Handle<Bindings>,
    /// For the actions that a modder's key file leaves out.
    built_in_keys: Bindings,
    art: Art,
    screen: Screen,
    trace: bool,
    is_windowed: bool,
    wants_screenshot: bool,
    mod_watch: Option<FolderWatch>,
}

impl Game {
    pub fn new(context: &mut Context, launch: Launch) -> Result<Self> {
        let Launch {
            source,
            profile,
            trace,
            is_windowed,
        } = launch;
        let (job, playback) = match source {
            Source::Plan(plan) => (Session::prepare(plan, &mut context.resources)?, None),
            Source::Replay(playback) => (
                Session::prepare_replay(&playback.recording, &mut context.resources)?,
                Some(playback),
            ),
        };
        let mut game = Self {
            built_in_keys: built_in_keys()?,
            key_file: context.resources.load(KEYS_FILE)?,
            art: Art::load(&mut context.resources)?,
            state: GameState::Loading(Loading::start(job)),
            play: None,
            playback,
            profile,
            applied: None,
            screen: Screen::of(context),
            trace,
            is_windowed,
            wants_screenshot: false,
            mod_watch: None,
        };
        audit::load(&mut context.resources)?;
        game.apply_settings(context);
        game.poll_loading(context)?;
        Ok(game)
    }

    /// Warns of each file that comes into the mod `folder` and that nothing reads.
    pub fn watch_mod(&mut self, folder: PathBuf) {
        self.mod_watch = Some(FolderWatch::start(folder));
    }

    /// The world in play, once there is one.
    pub fn session(&self) -> Option<&Session> {
        self.play.as_ref().map(|play| &play.session)
    }

    /// The same, to set a scene up.
    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.play.as_mut().map(|play| &mut play.session)
    }

    pub fn is_in_menu(&self) -> bool {
        matches!(self.state, GameState::Menu(_))
    }

    /// Handles what lies outside the simulation: the window, the menu and the lab.
    fn process_input(&mut self, context: &mut Context) -> Result<Navigation> {
        let is_typing = matches!(&self.state, GameState::Menu(menu) if menu.is_typing());
        let navigation = Navigation::read(&context.input, is_typing);
        if !is_typing {
            context.fullscreen ^= context.actions.is_pressed("fullscreen");
            self.wants_screenshot |= context.actions.is_pressed("screenshot") && self.is_windowed;
        }
        match &mut self.state {
            GameState::Loading(_) => self.poll_loading(context)?,
            GameState::Lab(_) if navigation.back => self.open_menu(context, None),
            GameState::Lab(lab) => lab.process_input(context),
            GameState::Menu(menu) => {
                if let Some(request) =
                    menu.update(context, &self.art, &mut self.profile, navigation)
                {
                    self.obey(request, context)?;
                }
            }
            GameState::Active if navigation.back || context.actions.is_pressed("menu") => {
                if self.playback.is_some() {
                    context.quit();
                } else if !self.play.as_mut().is_some_and(Play::close_panel)
                    && (context.actions.is_pressed("menu")
                        || context.input.is_pressed(tilestone::Button::Escape))
                {
                    self.open_menu(context, None);
                }
            }
            GameState::Active => {}
        }
        self.apply_settings(context);
        Ok(navigation)
    }

    fn open_menu(&mut self, context: &Context, problem: Option<String>) {
        let mut menu = Menu::new(context, &self.art, &self.profile, self.world_name());
        menu.problem = problem;
        self.state = GameState::Menu(Box::new(menu));
    }

    /// The name of the world in play, if it is one of the profile's.
    fn world_name(&self) -> Option<String> {
        let path = self.session()?.save_path()?;
        self.profile
            .worlds()
            .into_iter()
            .find(|name| self.profile.find_world(name).as_deref() == Some(path))
    }

    fn obey(&mut self, request: Request, context: &mut Context) -> Result<()> {
        match request {
            Request::Resume => self.state = GameState::Active,
            Request::Quit => context.quit(),
            Request::Lab => self.state = GameState::Lab(Box::new(Lab::new(context)?)),
            Request::World(name, size) => {
                let save = self
                    .profile
                    .find_world(&name)
                    .or_else(|| self.profile.world_path(&name));
                let plan = Plan {
                    origin: Origin::Seed {
                        seed: fresh_seed(),
                        size,
                    },
                    save,
                    fly: false,
                    record: None,
                };
                self.state = GameState::Loading(Loading::start(Session::prepare(
                    plan,
                    &mut context.resources,
                )?));
            }
        }
        Ok(())
    }

    /// Starts play once the world is ready. Headless, it waits for that.
    fn poll_loading(&mut self, context: &mut Context) -> Result<()> {
        let loading = match std::mem::replace(&mut self.state, GameState::Active) {
            GameState::Loading(loading) if loading.is_finished() || !self.is_windowed => loading,
            other => {
                self.state = other;
                return Ok(());
            }
        };
        // The old world is left only once the new one is there and the old one is safe.
        let session = loading.finish().and_then(|session| {
            self.session_mut()
                .map_or(Ok(()), Session::close_if_saved)
                .map(|()| session)
        });
        self.tell_of_stopped_recording(context);
        match session {
            Ok(session) => {
                let play = self.play.insert(Play::new(context, session)?);
                let warnings = self
                    .playback
                    .iter()
                    .flat_map(|playback| playback.warnings());
                warnings
                    .chain(self.profile.error.iter().map(ToString::to_string))
                    .for_each(|warning| play.warn(warning));
                self.profile.settings.last_world =
                    self.world_name()
                        .or(self.profile.settings.last_world.take());
            }
            Err(error) if self.play.is_some() => self.open_menu(context, Some(error.to_string())),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn tell_of_stopped_recording(&mut self, context: &mut Context) {
        if let Some(error) = self
            .session_mut()
            .and_then(|session| session.recording_error.take())
        {
            context.warn(error);
        }
    }

    /// Puts changed settings, or a reloaded key file, into effect, and remembers the settings.
    fn apply_settings(&mut self, context: &mut Context) {
        let (settings, keys) = (
            &self.profile.settings,
            context.resources.generation(self.key_file),
        );
        if self
            .applied
            .as_ref()
            .is_some_and(|applied| (&applied.0, applied.1) == (settings, keys))
        {
            return;
        }
        let mut bindings = self.built_in_keys.clone();
        context.resources[self.key_file]
            .iter()
            .for_each(|(action, buttons)| bindings.set(action, buttons.iter().copied()));
        let bindings = settings.rebind(bindings);
        context.bindings = context.resources.insert("bindings in use", bindings);
        context.audio.set_sound_volume(settings.sound_volume);
        context.audio.set_music_volume(settings.music_volume * 0.6);
        let has_changed = self
            .applied
            .replace((settings.clone(), keys))
            .is_some_and(|(old, _)| old != *settings);
        if has_changed && let (Err(error), Some(play)) = (self.profile.store(), &mut self.play) {
            play.warn(error.to_string());
        }
    }
}

impl App for Game {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.screen = Screen::of(context);
        for warning in self.mod_watch.iter().flat_map(FolderWatch::new_warnings) {
            context.warn(warning);
        }
        let was_active = matches!(self.state, GameState::Active);
        let navigation = self.process_input(context)?;
        let Some(play) = &mut self.play else {
            return Ok(());
        };
        match &mut self.playback {
            Some(playback) => play.update_replay(context, playback)?,
            None => play.update(
                context,
                navigation,
                was_active && matches!(self.state, GameState::Active),
            )?,
        }
        // A failed write means that whoever read the trace has gone.
        if self.trace && writeln!(std::io::stdout(), "{}", play.session.summary()).is_err() {
            context.quit();
        }
        self.tell_of_stopped_recording(context);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame<'_>) {
        match (&mut self.state, &mut self.play) {
            (GameState::Loading(loading), _) => loading.draw(frame, &self.art, self.screen),
            (GameState::Lab(lab), _) => lab.render(frame),
            (state, Some(play)) => {
                let effects = &frame.resources()[self.art.effects];
                let effects = self
                    .profile
                    .settings
                    .effects
                    .iter()
                    .filter_map(|name| Some(Material::new().shader(effects.get(name)?)));
                play.draw(
                    frame,
                    &self.art,
                    self.screen,
                    effects,
                    self.playback.as_deref(),
                );
                if let GameState::Menu(menu) = state {
                    frame.with_screen(self.screen.scale, |frame| {
                        menu.draw(frame, &self.art, self.screen)
                    });
                }
            }
            (_, None) => {}
        }
        if std::mem::take(&mut self.wants_screenshot)
            && let Some(play) = &mut self.play
        {
            match screenshot::save(frame) {
                Ok(path) => play.say(format!("Saved {}", path.display())),
                Err(error) => play.warn(error.to_string()),
            }
        }
    }

    fn exit(&mut self, context: &mut Context) -> Result<()> {
        // A world that is half made has a save that is half written.
        let loaded = match std::mem::replace(&mut self.state, GameState::Active) {
            GameState::Loading(loading) => loading.finish().and_then(|mut session| session.close()),
            _ => Ok(()),
        };
        let closed = self.session_mut().map_or(Ok(()), Session::close);
        self.tell_of_stopped_recording(context);
        closed.and(loaded)
    }
}

fn built_in_keys() -> Result<Bindings> {
    let mut resources = ResourceManager::new(Content::built_in());
    let keys = resources.load::<Bindings>(KEYS_FILE)?;
    Ok(resources[keys].clone())
}

/// A seed for a world that nobody asked for by number.
pub fn fresh_seed() -> u64 {
    tilestone::state_hash(&std::time::SystemTime::now()) % 1_000_000_000
}
