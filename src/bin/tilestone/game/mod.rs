//! The sandbox game. It uses only the engine's public API.

mod applied_settings;
pub mod audit;
mod dropped;
pub mod generate;
mod loading;
mod menu;
pub mod output;
mod play;
mod playback;
mod profile;
mod screenshot;
pub mod session;
pub mod sim;
mod view;

use std::mem;
use std::path::PathBuf;

use tilestone::{
    App, Bindings, Button, Content, Context, Frame, Material, ResourceManager, Result, Task,
    state_hash, ui,
};
use web_time::SystemTime;

use crate::lab::Lab;
use applied_settings::AppliedSettings;
use audit::FolderWatch;
use menu::{Menu, Request};
use play::Play;
pub use playback::Playback;
pub use profile::{Profile, Settings};
use session::{Origin, Plan, Session};
use view::look::Screen;
use view::{Art, draw_title_backdrop};

const ICON_FILE: &str = "assets/textures/heartstone.png";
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
    Loading(Task<Session>),
}

pub struct Game {
    state: GameState,
    /// `None` only until the first world has loaded.
    play: Option<Play>,
    playback: Option<Box<Playback>>,
    profile: Profile,
    applied_settings: AppliedSettings,
    art: Art,
    screen: Screen,
    trace: bool,
    is_windowed: bool,
    wants_screenshot: bool,
    mod_watch: Option<FolderWatch>,
}

impl Game {
    pub fn new(context: &mut Context, launch: Launch) -> Result<Self> {
        let resources = &mut context.resources;
        let (job, playback) = match launch.source {
            Source::Plan(plan) => (Session::prepare(plan, resources)?, None),
            Source::Replay(playback) => {
                let job = Session::prepare_replay(&playback.recording, resources)?;
                (job, Some(playback))
            }
        };
        let applied_settings = AppliedSettings::load(resources)?;
        let art = Art::load(resources)?;
        context.icon = Some(resources.load(ICON_FILE)?);
        ui::set_theme(context, art.theme);
        if let Some(mappings) = launch.profile.pad_mappings() {
            context.add_pad_mappings(mappings);
        }
        let mut game = Self {
            state: GameState::Loading(Task::start(job)),
            play: None,
            playback,
            profile: launch.profile,
            applied_settings,
            art,
            screen: Screen::of(context),
            trace: launch.trace,
            is_windowed: launch.is_windowed,
            wants_screenshot: false,
            mod_watch: None,
        };
        audit::load(&mut context.resources)?;
        game.apply_settings(context);
        game.poll_loading(context)?;
        game.show_interface(context)?;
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

    #[cfg(test)]
    #[allow(dead_code, reason = "tests/product uses it, and unit tests do not")]
    pub fn is_in_menu(&self) -> bool {
        matches!(self.state, GameState::Menu(_))
    }

    /// Handles what lies outside the simulation: the window, the menu and the lab.
    fn process_input(&mut self, context: &mut Context) -> Result<()> {
        self.handle_window_keys(context);
        self.handle_window_events(context);
        let is_cancelled = [Button::Escape, Button::PadB].map(|key| context.input.is_pressed(key));
        let goes_back = is_cancelled.contains(&true) || context.actions.is_pressed("menu");
        match &mut self.state {
            GameState::Loading(_) => self.poll_loading(context)?,
            GameState::Lab(_) if goes_back => self.open_menu(None),
            GameState::Menu(menu) if goes_back => {
                if let Some(request) = menu.go_back(&self.profile) {
                    self.handle_request(request, context)?;
                }
            }
            GameState::Active if goes_back => self.go_back(context),
            _ => {}
        }
        Ok(())
    }

    fn show_interface(&mut self, context: &mut Context) -> Result<()> {
        if matches!(self.state, GameState::Active | GameState::Menu(_))
            && let Some(play) = &mut self.play
        {
            play.show(context, &self.art, self.playback.as_deref());
        }
        match &mut self.state {
            GameState::Active => {}
            GameState::Loading(task) => loading::show(context, &self.art, task.progress()),
            GameState::Lab(lab) => lab.process_input(context),
            GameState::Menu(menu) => {
                if let Some(request) = menu.show(context, &self.art, &mut self.profile) {
                    self.handle_request(request, context)?;
                }
            }
        }
        Ok(())
    }

    fn handle_window_keys(&mut self, context: &mut Context) {
        if context.actions.is_pressed("fullscreen") {
            context.fullscreen = !context.fullscreen;
        }
        if context.actions.is_pressed("screenshot") && self.is_windowed {
            self.wants_screenshot = true;
        }
    }

    fn handle_window_events(&mut self, context: &mut Context) {
        if context.input.has_lost_focus()
            && let Some(session) = self.session_mut()
        {
            session.save_soon();
        }
        let is_busy = self.playback.is_some() || matches!(self.state, GameState::Loading(_));
        let files = context.dropped_files().to_vec();
        let to_plan = |file: &PathBuf| dropped::plan(file, &self.profile, &mut context.resources);
        if !is_busy && let Some(plan) = files.iter().find_map(to_plan) {
            match Session::prepare(plan, &mut context.resources) {
                Ok(job) => self.state = GameState::Loading(Task::start(job)),
                Err(error) => self.open_menu(Some(error.to_string())),
            }
        }
    }

    /// Leaves a replay, closes a panel or opens the menu, whichever applies first.
    fn go_back(&mut self, context: &mut Context) {
        if self.playback.is_some() {
            context.quit();
        } else if let Some(play) = &mut self.play
            && play.has_panel()
        {
            play.close_panel();
        } else if context.actions.is_pressed("menu") || context.input.is_pressed(Button::Escape) {
            self.open_menu(None);
        }
    }

    fn open_menu(&mut self, problem: Option<String>) {
        self.state = GameState::Menu(Box::new(Menu::new(self.world_name(), problem)));
    }

    /// The name of the world in play, if it is one of the profile's.
    fn world_name(&self) -> Option<String> {
        let path = self.session()?.save_path()?;
        let mut names = self.profile.worlds().into_iter();
        names.find(|name| self.profile.find_world(name).as_deref() == Some(path))
    }

    fn handle_request(&mut self, request: Request, context: &mut Context) -> Result<()> {
        match request {
            Request::Resume => self.state = GameState::Active,
            Request::Quit => context.quit(),
            Request::Lab => self.state = GameState::Lab(Box::new(Lab::new(context)?)),
            Request::World { name, size } => self.start_loading(&name, size, context)?,
        }
        Ok(())
    }

    /// Starts to open the profile's world of this name, or to create it at this size.
    fn start_loading(&mut self, name: &str, size: [u32; 2], context: &mut Context) -> Result<()> {
        let existing = self.profile.find_world(name);
        let save = existing.or_else(|| self.profile.world_path(name));
        let seed = fresh_seed();
        let plan = Plan {
            origin: Origin::Seed { seed, size },
            save,
            fly: false,
            record: None,
        };
        let job = Session::prepare(plan, &mut context.resources)?;
        self.state = GameState::Loading(Task::start(job));
        Ok(())
    }

    /// Starts play once the world is ready. Headless, it waits for that.
    fn poll_loading(&mut self, context: &mut Context) -> Result<()> {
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
        let play = self.play.insert(Play::new(context, session)?);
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

    fn report_stopped_recording(&mut self, context: &mut Context) {
        let Some(session) = self.session_mut() else {
            return;
        };
        if let Some(error) = session.recording_error.take() {
            context.warn(error);
        }
    }

    /// Puts changed settings, or a reloaded key file, into effect, and remembers the settings.
    fn apply_settings(&mut self, context: &mut Context) {
        let settings = &self.profile.settings;
        let have_changed = self.applied_settings.differ_from(settings);
        self.applied_settings.apply(settings, context);
        if !have_changed {
            return;
        }
        let stored = self.profile.store();
        if let Err(error) = stored
            && let Some(play) = &mut self.play
        {
            play.warn(&error.to_string());
        }
    }

    fn update_play(&mut self, context: &mut Context, is_active: bool) -> Result<()> {
        let Some(play) = &mut self.play else {
            return Ok(());
        };
        match &mut self.playback {
            Some(playback) => play.update_replay(context, playback)?,
            None => play.update(context, is_active)?,
        }
        if self.trace {
            let written = output::print_line(play.session.summary());
            // A failed write means that whoever read the trace has gone.
            if written.is_err() {
                context.quit();
            }
        }
        self.report_stopped_recording(context);
        Ok(())
    }

    /// Draws the world in play.
    fn draw_play(&mut self, frame: &mut Frame<'_>) {
        let Some(play) = &mut self.play else {
            return;
        };
        let shaders = &frame.resources()[self.art.effects];
        let names = &self.profile.settings.effects;
        let effects = names
            .iter()
            .filter_map(|name| shaders.get(name))
            .map(|shader| Material::new().shader(shader));
        play.draw(frame, &self.art, self.screen, effects);
    }

    fn take_screenshot(&mut self, frame: &mut Frame<'_>) {
        let Some(play) = &mut self.play else {
            return;
        };
        frame.draw_ui();
        match screenshot::save(frame) {
            Ok(path) => play.say(format!("Saved {}", path.display())),
            Err(error) => play.warn(&error.to_string()),
        }
    }

    /// Waits for a world that is still loading, since one that is half made has a save that is half
    /// written.
    fn close_loading_world(&mut self) -> Result<()> {
        let state = mem::replace(&mut self.state, GameState::Active);
        if let GameState::Loading(loading) = state {
            let mut session = loading.finish()?;
            session.close()?;
        }
        Ok(())
    }
}

impl App for Game {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.screen = Screen::of(context);
        if let Some(watch) = &self.mod_watch {
            for warning in watch.new_warnings() {
                context.warn(warning);
            }
        }
        let was_active = matches!(self.state, GameState::Active);
        self.process_input(context)?;
        let stays_active = was_active && matches!(self.state, GameState::Active);
        self.update_play(context, stays_active)?;
        self.show_interface(context)?;
        self.apply_settings(context);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame<'_>) {
        match &mut self.state {
            GameState::Loading(_) => draw_title_backdrop(frame, &self.art, self.screen),
            GameState::Lab(lab) => lab.render(frame),
            GameState::Active | GameState::Menu(_) => self.draw_play(frame),
        }
        if self.wants_screenshot {
            self.wants_screenshot = false;
            self.take_screenshot(frame);
        }
    }

    fn exit(&mut self, context: &mut Context) -> Result<()> {
        let closed_loading = self.close_loading_world();
        let closed_playing = match self.session_mut() {
            Some(session) => session.close(),
            None => Ok(()),
        };
        self.report_stopped_recording(context);
        closed_playing.and(closed_loading)
    }
}

/// A seed for a world that nobody asked for by number.
pub fn fresh_seed() -> u64 {
    state_hash(&SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()) % 1_000_000_000
}

fn built_in_keys() -> Result<Bindings> {
    let mut resources = ResourceManager::new(Content::built_in());
    let keys = resources.load::<Bindings>(KEYS_FILE)?;
    Ok(resources[keys].clone())
}
