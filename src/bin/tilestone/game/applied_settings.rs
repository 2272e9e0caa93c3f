//! Puts the player's settings and the key file into effect.

use tilestone::{Bindings, Context, Handle, ResourceManager, Result};

use super::session::PAUSED;
use super::{KEYS_FILE, Settings, built_in_keys};

/// How loud music plays at its highest setting.
const FULL_MUSIC_VOLUME: f64 = 0.6;

pub struct AppliedSettings {
    /// The settings as they were last put into effect, or `None` before the first time.
    settings: Option<Settings>,
    key_file: Handle<Bindings>,
    /// The generation of the key file that was last put into effect.
    key_generation: u64,
    /// These serve for the actions that a modder's key file leaves out.
    built_in_keys: Bindings,
}

impl AppliedSettings {
    pub fn load(resources: &mut ResourceManager) -> Result<Self> {
        let built_in_keys = built_in_keys()?;
        let key_file = resources.load(KEYS_FILE)?;
        Ok(Self {
            settings: None,
            key_file,
            key_generation: 0,
            built_in_keys,
        })
    }

    /// Whether other settings than these are in effect. At first none are.
    pub fn differ_from(&self, settings: &Settings) -> bool {
        self.settings.as_ref().is_some_and(|old| old != settings)
    }

    /// Does nothing unless the settings have changed or the key file has been reloaded.
    pub fn apply(&mut self, settings: &Settings, context: &mut Context) {
        let key_generation = context.resources.generation(self.key_file);
        if self.settings.as_ref() == Some(settings) && self.key_generation == key_generation {
            return;
        }
        let mut bindings = self.built_in_keys.clone();
        for (action, buttons) in context.resources[self.key_file].iter() {
            bindings.set(action, buttons.iter().copied());
        }
        // Only the game itself presses this.
        bindings.set(PAUSED, []);
        let bindings = settings.rebind(bindings);
        context.bindings = context.resources.insert("bindings in use", bindings);

        let music_volume = settings.music_volume * FULL_MUSIC_VOLUME;
        context.audio.set_sound_volume(settings.sound_volume);
        context.audio.set_music_volume(music_volume);

        self.settings = Some(settings.clone());
        self.key_generation = key_generation;
    }
}
