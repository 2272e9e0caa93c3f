use std::path::PathBuf;

use super::warnings::Warnings;
use super::{App, Config, CursorStyle};
#[cfg(feature = "audio")]
use crate::audio::Audio;
use crate::base::{DVec2, Error, Handle, Result, TICK, Texture2D, vec2};
use crate::camera::Camera2D;
use crate::input::{Actions, Bindings, Button, Input};
use crate::resource::ResourceManager;

/// All that the engine offers a game during a tick.
pub struct Context {
    /// This tick's named actions and cursor. Base play on these alone, and it can be recorded.
    pub actions: Actions,
    /// This tick's raw buttons, cursor, wheel and text: for menus.
    pub input: Input,
    /// The assets.
    pub resources: ResourceManager,
    /// The camera that frames are drawn through.
    pub camera: Camera2D,
    /// What turns buttons into [`actions`](Self::actions). Load your own from a file, and they
    /// reload.
    pub bindings: Handle<Bindings>,
    /// Plays sounds. It is silent in a headless run.
    #[cfg(feature = "audio")]
    pub audio: Audio,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// The window's title.
    pub title: String,
    /// The window's icon, or the page's. macOS and Wayland take it from the program's package
    /// instead.
    pub icon: Option<Handle<Texture2D>>,
    /// How the cursor looks over the window.
    pub cursor_style: CursorStyle,
    pub(super) clipboard: String,
    /// The system has yet to be given [`clipboard`](Self::clipboard).
    pub(super) has_copied: bool,
    pub(super) key_labels: Vec<(Button, String)>,
    pub(super) dropped_files: Vec<PathBuf>,
    pub(super) is_quitting: bool,
    pub(super) reported: Vec<Error>,
    pub(super) warnings: Warnings,
    window_size: DVec2,
    ticks: u64,
}

impl Context {
    pub(super) fn new(config: &Config) -> Self {
        let mut resources = ResourceManager::new(config.content.clone());
        let window_size = vec2(config.size[0], config.size[1]).cast();
        Self {
            bindings: resources.insert("default bindings", Bindings::default()),
            resources,
            camera: Camera2D::new(window_size),
            #[cfg(feature = "audio")]
            audio: Audio::silent(),
            fullscreen: false,
            title: config.title.clone(),
            icon: None,
            cursor_style: CursorStyle::Arrow,
            clipboard: String::new(),
            has_copied: false,
            input: Input::default(),
            key_labels: Vec::new(),
            dropped_files: Vec::new(),
            is_quitting: false,
            reported: Vec::new(),
            warnings: Warnings::default(),
            actions: Actions::default(),
            window_size,
            ticks: 0,
        }
    }

    /// How many ticks have run before this one.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The window's size, in the cursor's pixels.
    pub fn window_size(&self) -> DVec2 {
        self.window_size
    }

    /// What to call a button on screen. For a key that is what the user's layout prints on it:
    /// [`Button::W`] is "Z" on a French keyboard.
    pub fn label(&self, button: Button) -> String {
        if let Some((_, label)) = self.key_labels.iter().find(|(key, _)| *key == button) {
            return label.clone();
        }
        let name = button.to_string();
        match name.strip_prefix("Num") {
            Some(digit) if button != Button::NumLock => digit.to_owned(),
            _ => name,
        }
    }

    /// The files that were dropped on the window since the last tick. They load as any others do.
    pub fn dropped_files(&self) -> &[PathBuf] {
        &self.dropped_files
    }

    /// What the user last [pasted](Input::has_pasted), or the game last copied. A browser lets a
    /// page read the clipboard at no other time, so no platform does.
    pub fn clipboard(&self) -> &str {
        &self.clipboard
    }

    /// Copies text for other programs to paste. A browser allows that only just after a key or a
    /// click.
    pub fn set_clipboard(&mut self, text: impl Into<String>) {
        self.clipboard = text.into();
        self.has_copied = true;
    }

    /// Whether the asset has reloaded from its files since the last tick: the time to renew a copy
    /// of it.
    pub fn was_reloaded<T>(&self, handle: Handle<T>) -> bool {
        self.resources.reloaded.contains(&handle.raw)
    }

    /// Tells of a fault in the content that play can survive, such as a level with no start. A
    /// window shows it as it shows a broken file, until a file next reloads. Headless, it is an
    /// error.
    pub fn report(&mut self, fault: Error) {
        if !self.reported.contains(&fault) {
            self.reported.push(fault);
        }
    }

    /// Tells of something that is no fault but should be known, such as content that does nothing.
    /// It is logged, or goes to standard error if there is no logger, and a window shows it for a
    /// while. It is not told twice until a file next reloads.
    pub fn warn(&mut self, warning: impl std::fmt::Display) {
        self.warnings.add_from_game(warning.to_string(), self.ticks);
    }

    /// Tells the assets' warnings that are new.
    pub(super) fn warn_of_files(&mut self) {
        self.warnings
            .set_from_files(&self.resources.warnings(), self.ticks);
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.is_quitting = true;
    }

    pub(super) fn resize(&mut self, window_size: DVec2, framebuffer_size: DVec2) {
        self.camera.resize(window_size, framebuffer_size);
        if window_size.min() >= 1.0 {
            self.window_size = window_size;
        }
    }

    /// The time that a frame shows, `alpha` of the way through the last tick.
    pub(super) fn time_at(&self, alpha: f64) -> f64 {
        ((self.ticks as f64 - 1.0 + alpha) * TICK).max(0.0)
    }

    pub(super) fn tick(&mut self, app: &mut impl App) -> Result<()> {
        let cursor = self.camera.screen_to_world(self.input.cursor());
        match self.resources.get(self.bindings) {
            Some(bindings) => self.actions.resolve(&self.input, bindings, cursor),
            None => self.actions = Actions::default(),
        }
        self.camera.begin_tick();
        let outcome = app.update(self);
        #[cfg(feature = "audio")]
        self.audio.update(&self.resources);
        self.input.end_tick();
        self.dropped_files.clear();
        self.resources.reloaded.clear();
        self.ticks += 1;
        outcome
    }
}
