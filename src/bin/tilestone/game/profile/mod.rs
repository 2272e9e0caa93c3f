//! What is remembered between runs: settings, and the list of worlds.

mod file_stem;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::BaseDirs;
use serde::{Deserialize, Serialize};
use tilestone::{Asset, Bindings, Button, Content, Error, Loader, ResourceManager, Result};

use file_stem::{escape, unescape};

const SETTINGS_FILE: &str = "settings.toml";
const WORLDS_FOLDER: &str = "worlds";
const WORLD_EXTENSION: &str = "world";

/// A stored format: a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sound_volume: f64,
    pub music_volume: f64,
    pub effects: Vec<String>,
    pub last_world: Option<String>,
    /// Only the actions that the player has changed.
    pub keys: BTreeMap<String, Vec<Button>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sound_volume: 0.8,
            music_volume: 0.5,
            effects: Vec::new(),
            last_world: None,
            keys: BTreeMap::new(),
        }
    }
}

impl Asset for Settings {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        loader.read_toml(name)
    }
}

impl Settings {
    /// The defaults, if there is no such file.
    fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let mut resources = ResourceManager::new(Content::new());
        let settings = resources.load::<Self>(path)?;
        Ok(resources[settings].clone())
    }

    /// `bindings` with the player's changes.
    pub fn rebind(&self, mut bindings: Bindings) -> Bindings {
        for (action, buttons) in &self.keys {
            bindings.set(action, buttons.iter().copied());
        }
        bindings
    }
}

/// The default remembers nothing, as a headless run must not.
#[derive(Debug, Default)]
pub struct Profile {
    folder: Option<PathBuf>,
    pub settings: Settings,
    /// The file is there but cannot be read. It is never written over.
    pub error: Option<Error>,
}

impl Profile {
    /// The profile in the user's data folder.
    pub fn of_user() -> Self {
        match BaseDirs::new() {
            Some(folders) => Self::in_folder(folders.data_dir().join("tilestone")),
            None => Self::default(),
        }
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        let path = folder.join(SETTINGS_FILE);
        let mut profile = Self {
            folder: Some(folder),
            ..Self::default()
        };
        match Settings::read(&path) {
            Ok(settings) => profile.settings = settings,
            Err(error) => profile.error = Some(error),
        }
        profile
    }

    pub fn store(&self) -> Result<()> {
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        if self.error.is_some() {
            return Ok(());
        }
        let settings = toml::to_string(&self.settings).map_err(Error::new)?;
        let text = format!("version = 1\n{settings}");
        let path = folder.join(SETTINGS_FILE);
        let explain = |error: io::Error| {
            Error::new(format!("cannot keep the settings: {error}")).in_file(&path)
        };
        fs::create_dir_all(folder).map_err(explain)?;
        write_whole(&path, &text).map_err(explain)
    }

    pub fn keeps_worlds(&self) -> bool {
        self.folder.is_some()
    }

    /// Where the world of this name is, or would be. Any text is a name.
    pub fn world_path(&self, name: &str) -> Option<PathBuf> {
        let folder = self.worlds_folder()?;
        Some(
            folder
                .join(escape(name))
                .with_added_extension(WORLD_EXTENSION),
        )
    }

    /// The names of the saved worlds, the last played first.
    pub fn worlds(&self) -> Vec<String> {
        let mut files = self.world_files();
        files.sort_by_cached_key(|file| Reverse(modified_time(file)));
        let stems = files.iter().filter_map(|file| file.file_stem()?.to_str());
        stems.map(unescape).collect()
    }

    /// The file of a world that [`worlds`](Self::worlds) lists. One copied in by hand keeps its own
    /// spelling.
    pub fn find_world(&self, name: &str) -> Option<PathBuf> {
        let escaped = self.world_path(name)?;
        if escaped.is_file() {
            return Some(escaped);
        }
        if name.contains(['/', '\\']) {
            return None;
        }
        let as_written = escaped
            .with_file_name(name)
            .with_added_extension(WORLD_EXTENSION);
        as_written.is_file().then_some(as_written)
    }

    /// `World 1`, or the first such name that is free.
    pub fn unused_name(&self) -> String {
        let mut number = 1;
        loop {
            let name = format!("World {number}");
            if self.find_world(&name).is_none() {
                return name;
            }
            number += 1;
        }
    }

    fn worlds_folder(&self) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        Some(folder.join(WORLDS_FOLDER))
    }

    fn world_files(&self) -> Vec<PathBuf> {
        let Some(folder) = self.worlds_folder() else {
            return Vec::new();
        };
        let Ok(entries) = folder.read_dir() else {
            return Vec::new();
        };
        let mut files = Vec::new();
        for entry in entries.flatten() {
            let file = entry.path();
            if file.extension().is_some_and(|own| own == WORLD_EXTENSION) {
                files.push(file);
            }
        }
        files
    }
}

fn modified_time(file: &Path) -> Option<SystemTime> {
    let metadata = file.metadata().ok()?;
    metadata.modified().ok()
}

/// Replaces a file through a draft, so that neither a kill nor a power cut leaves half of it.
fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_added_extension("draft");
    let mut file = File::create(&draft)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    fs::rename(&draft, path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_stays_in_the_folder_and_comes_back_as_typed() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::in_folder(folder.path().to_owned());
        let name = "../Zoë's 100%: \"a/b\".";
        let path = profile.world_path(name).unwrap();
        assert_eq!(path.parent().unwrap(), folder.path().join("worlds"));
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, "").unwrap();
        assert_eq!(profile.worlds(), [name]);
    }

    #[test]
    fn broken_settings_are_reported_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(SETTINGS_FILE);
        fs::write(&path, "\nsound_volume = loud").unwrap();
        let profile = Profile::in_folder(folder.path().to_owned());
        assert_eq!(profile.error.as_ref().unwrap().line(), Some(2));
        profile.store().unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "\nsound_volume = loud");
    }
}
