//! What is remembered between runs: settings, and the list of worlds.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use tilestone::{Asset, Bindings, Button, Error, Loader, ResourceManager, Result};

const SETTINGS_FILE: &str = "settings.toml";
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
    /// `bindings` with the player's changes.
    pub fn rebind(&self, mut bindings: Bindings) -> Bindings {
        self.keys
            .iter()
            .for_each(|(action, buttons)| bindings.set(action, buttons.iter().copied()));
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
        directories::BaseDirs::new().map_or_else(Self::default, |folders| {
            Self::in_folder(folders.data_dir().join("tilestone"))
        })
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        let (path, mut resources) = (
            folder.join(SETTINGS_FILE),
            ResourceManager::new(tilestone::Content::new()),
        );
        let loaded = if path.exists() {
            resources
                .load::<Settings>(&path)
                .map(|handle| resources[handle].clone())
        } else {
            Ok(Settings::default())
        };
        Self {
            folder: Some(folder),
            error: loaded.clone().err(),
            settings: loaded.unwrap_or_default(),
        }
    }

    pub fn store(&self) -> Result<()> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.error.is_none()) else {
            return Ok(());
        };
        let path = folder.join(SETTINGS_FILE);
        let text = format!(
            "version = 1\n{}",
            toml::to_string(&self.settings).map_err(Error::new)?
        );
        let written = std::fs::create_dir_all(folder).and_then(|()| write_whole(&path, &text));
        written
            .map_err(|error| Error::new(format!("cannot keep the settings: {error}")).in_file(path))
    }

    pub fn keeps_worlds(&self) -> bool {
        self.folder.is_some()
    }

    /// Where the world of this name is, or would be. Any text is a name.
    pub fn world_path(&self, name: &str) -> Option<PathBuf> {
        Some(
            self.folder
                .as_ref()?
                .join("worlds")
                .join(escape(name))
                .with_added_extension(WORLD_EXTENSION),
        )
    }

    /// The names of the saved worlds, the last played first.
    pub fn worlds(&self) -> Vec<String> {
        let files = self
            .folder
            .iter()
            .flat_map(|folder| folder.join("worlds").read_dir())
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut files: Vec<PathBuf> = files
            .filter(|file| {
                file.extension()
                    .is_some_and(|extension| extension == WORLD_EXTENSION)
            })
            .collect();
        files.sort_by_cached_key(|file| {
            std::cmp::Reverse(file.metadata().and_then(|file| file.modified()).ok())
        });
        files
            .iter()
            .filter_map(|file| Some(unescape(file.file_stem()?.to_str()?)))
            .collect()
    }

    /// The file of a world that [`worlds`](Self::worlds) lists. One copied in by hand keeps its own spelling.
    pub fn find_world(&self, name: &str) -> Option<PathBuf> {
        let path = self.world_path(name)?;
        let as_written = path
            .with_file_name(name)
            .with_added_extension(WORLD_EXTENSION);
        [
            Some(path),
            (!name.contains(['/', '\\'])).then_some(as_written),
        ]
        .into_iter()
        .flatten()
        .find(|path| path.is_file())
    }

    /// `World 1`, or the first such name that is free.
    pub fn unused_name(&self) -> String {
        (1..)
            .map(|number| format!("World {number}"))
            .find(|name| self.find_world(name).is_none())
            .unwrap_or_default()
    }
}

/// A name as a file's stem that every system takes.
fn escape(name: &str) -> String {
    let mut stem = String::new();
    for character in name.chars() {
        let is_plain = character.is_alphanumeric() || " -_'(),!".contains(character);
        let starts_a_device = stem.is_empty() && is_windows_device(name);
        if is_plain && !starts_a_device {
            stem.push(character);
        } else {
            stem += &format!("%{:x};", u32::from(character));
        }
    }
    stem
}

/// Windows takes `CON.world` for the console, and `com1.world` for a port.
fn is_windows_device(name: &str) -> bool {
    let name = name.trim_end().to_ascii_uppercase();
    match name.strip_prefix("COM").or(name.strip_prefix("LPT")) {
        Some(number) => number
            .parse()
            .is_ok_and(|digit: char| "0123456789¹²³".contains(digit)),
        None => ["CON", "PRN", "AUX", "NUL"].contains(&name.as_str()),
    }
}

/// Replaces a file through a draft, so that neither a kill nor a power cut leaves half of it.
fn write_whole(path: &Path, text: &str) -> std::io::Result<()> {
    let draft = path.with_added_extension("draft");
    let mut file = File::create(&draft)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    std::fs::rename(&draft, path)
}

fn unescape(stem: &str) -> String {
    let mut parts = stem.split('%');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |name, part| {
        let escaped = part.split_once(';').and_then(|(code, rest)| {
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest))
        });
        escaped.map_or_else(
            || format!("{name}%{part}"),
            |(character, rest)| format!("{name}{character}{rest}"),
        )
    })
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
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        std::fs::write(&path, "").unwrap();
        assert_eq!(profile.worlds(), [name]);
    }

    #[test]
    fn names_that_windows_keeps_for_devices_are_escaped() {
        let names = ["CON", "nul ", "Com1", "LPT²", "Conan", "COM10"];
        assert_eq!(
            names.map(escape),
            ["%43;ON", "%6e;ul ", "%43;om1", "%4c;PT²", "Conan", "COM10"]
        );
        assert_eq!(names.map(|name| unescape(&escape(name))), names);
    }

    #[test]
    fn broken_settings_are_reported_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(SETTINGS_FILE);
        std::fs::write(&path, "\nsound_volume = loud").unwrap();
        let profile = Profile::in_folder(folder.path().to_owned());
        assert_eq!(profile.error.as_ref().unwrap().line(), Some(2));
        profile.store().unwrap();
        assert_eq!(
            std::fs::read_to_string(path).unwrap(),
            "\nsound_volume = loud"
        );
    }
}
