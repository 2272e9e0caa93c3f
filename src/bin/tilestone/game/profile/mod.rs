//! What is remembered between runs: settings, and the list of worlds.

mod file_stem;
mod levels;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilestone::{
    Asset, Bindings, Button, Content, Error, Loader, ResourceManager, Result, SaveFile, UserFolder,
};

use file_stem::{escape, unescape};
pub use levels::Course;

const SETTINGS_FILE: &str = "settings.toml";
const PAD_MAPPINGS_FILE: &str = "gamecontrollerdb.txt";
const WORLDS_FOLDER: &str = "worlds";
const MODS_FOLDER: &str = "mods";
const WORLD_EXTENSION: &str = "world";

/// A stored format: a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sound_volume: f64,
    pub music_volume: f64,
    pub effects: Vec<String>,
    pub last_world: Option<String>,
    /// The folders in `mods/` that are switched on, in the order that they load.
    pub mods: Vec<String>,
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
            mods: Vec::new(),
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
    fn read(folder: &UserFolder) -> Result<Self> {
        if folder.read(SETTINGS_FILE)?.is_none() {
            return Ok(Self::default());
        }
        let mut resources = ResourceManager::new(Content::new());
        let settings = resources.load::<Self>(folder.path(SETTINGS_FILE))?;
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
    folder: Option<UserFolder>,
    pub settings: Settings,
    /// There is no folder to be had, or its settings cannot be read. Those are never written over.
    pub error: Option<Error>,
}

impl Profile {
    /// The profile in the user's data folder.
    pub fn of_user() -> Self {
        match UserFolder::of_game("tilestone") {
            Ok(folder) => Self::in_folder(folder),
            Err(error) => Self {
                error: Some(error),
                ..Self::default()
            },
        }
    }

    pub fn in_folder(folder: UserFolder) -> Self {
        let mut profile = Self::default();
        match Settings::read(&folder) {
            Ok(settings) => profile.settings = settings,
            Err(error) => profile.error = Some(error),
        }
        profile.folder = Some(folder);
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
        folder.write(SETTINGS_FILE, text).map_err(|error| {
            let cause = format!("cannot keep the settings: {}", error.cause());
            Error::new(cause).in_file(folder.path(SETTINGS_FILE))
        })
    }

    /// What the player has put in the folder about gamepads that the engine does not know.
    pub fn pad_mappings(&self) -> Option<String> {
        let bytes = self.folder.as_ref()?.read(PAD_MAPPINGS_FILE).ok()??;
        Some(String::from_utf8_lossy(&bytes).into_owned())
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
        let files = self.world_files();
        let stems = files.iter().filter_map(|file| file.file_stem()?.to_str());
        stems.map(unescape).collect()
    }

    /// The file of a world that [`worlds`](Self::worlds) lists. One copied in by hand keeps its own
    /// spelling.
    pub fn find_world(&self, name: &str) -> Option<PathBuf> {
        let escaped = self.world_path(name)?;
        if SaveFile::exists(&escaped) {
            return Some(escaped);
        }
        if name.contains(['/', '\\']) {
            return None;
        }
        let as_written = escaped
            .with_file_name(name)
            .with_added_extension(WORLD_EXTENSION);
        SaveFile::exists(&as_written).then_some(as_written)
    }

    /// Copies a world under a name that is free.
    pub fn copy_world(&self, name: &str, new_name: &str) -> Result<()> {
        let folder = self.folder()?;
        let missing = || Error::new(format!("there is no world `{name}`"));
        let bytes = folder.read(self.find_world(name).ok_or_else(missing)?)?;
        if self.find_world(new_name).is_some() {
            return Err(Error::new("There is a world of this name already"));
        }
        folder.write(
            self.world_path(new_name).ok_or_else(missing)?,
            bytes.ok_or_else(missing)?,
        )
    }

    pub fn delete_world(&self, name: &str) -> Result<()> {
        self.find_world(name)
            .map_or(Ok(()), |path| self.folder()?.remove(path))
    }

    /// The name and the path of each folder in `mods/`.
    pub fn mods(&self) -> BTreeMap<String, PathBuf> {
        let entries = self.mods_folder().and_then(|folder| folder.read_dir().ok());
        let folders = entries
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.path().is_dir());
        folders
            .map(|entry| {
                (
                    entry.file_name().to_string_lossy().into_owned(),
                    entry.path(),
                )
            })
            .collect()
    }

    pub fn mods_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.path(MODS_FOLDER))
    }

    fn folder(&self) -> Result<&UserFolder> {
        self.folder
            .as_ref()
            .ok_or_else(|| Error::new("there is no folder to keep it in"))
    }

    /// `World 1`, or the first such name that is free.
    pub fn unused_name(&self) -> String {
        self.unused_numbered_name("World", 1)
    }

    /// `name` if that is free, and else the first free one of `name 2`, `name 3` and so on.
    pub fn unused_name_like(&self, name: &str) -> String {
        match self.find_world(name) {
            Some(_) => self.unused_numbered_name(name, 2),
            None => name.to_owned(),
        }
    }

    fn unused_numbered_name(&self, stem: &str, mut number: u32) -> String {
        loop {
            let name = format!("{stem} {number}");
            if self.find_world(&name).is_none() {
                return name;
            }
            number += 1;
        }
    }

    fn worlds_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.path(WORLDS_FOLDER))
    }

    /// The last played first.
    fn world_files(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.folder else {
            return Vec::new();
        };
        let mut files = folder.list(WORLDS_FOLDER);
        files.retain(|file| file.extension().is_some_and(|own| own == WORLD_EXTENSION));
        files
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn any_name_stays_in_the_folder_and_comes_back_as_typed() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::in_folder(UserFolder::at(folder.path()));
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
        let profile = Profile::in_folder(UserFolder::at(folder.path()));
        assert_eq!(profile.error.as_ref().unwrap().line(), Some(2));
        profile.store().unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "\nsound_volume = loud");
    }
}
