//! Files and folders in a mod that nothing reads.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use walkdir::{DirEntry, WalkDir};

use super::MAX_REPORTED;
use super::spelling::nearest;
use crate::game::KEYS_FILE;
use crate::game::sim::Rules;
use crate::game::view::{Art, Feedback};
use tilestone::{
    Animation, Asset, Bindings, Content, Error, Font, GameMap, Loader, ResourceManager, Result,
    Shader, Sound, Texture2D,
};

/// Endings that show that a file was meant for the game, and is no note or source of its author's.
const CONTENT_ENDINGS: [&[&str]; 5] = [
    Texture2D::EXTENSIONS,
    Font::EXTENSIONS,
    Sound::EXTENSIONS,
    Shader::EXTENSIONS,
    Animation::EXTENSIONS,
];
/// Every sound in it is loaded, but only those that the game names are played.
const SOUND_FOLDER: &str = "assets/sounds";
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// A warning for each file or folder in the mod `folder` that nothing reads.
///
/// With `only_slips` the folder may be no mod at all, and only what looks misplaced or misspelt counts.
pub fn find_unread(folder: &Path, only_slips: bool) -> Vec<Error> {
    judge(folder, &list_files(folder), only_slips)
}

/// Does the same on another thread, whenever a file comes or goes.
pub struct FolderWatch {
    warnings: Receiver<Error>,
    /// Dropping it ends the thread.
    _stop: Sender<()>,
}

impl FolderWatch {
    pub fn start(folder: PathBuf) -> Self {
        let (report, warnings) = channel();
        let (stop, stopped) = channel();
        std::thread::spawn(move || watch(&folder, &report, &stopped));
        Self {
            warnings,
            _stop: stop,
        }
    }

    pub fn new_warnings(&self) -> impl Iterator<Item = Error> {
        self.warnings.try_iter()
    }
}

fn watch(folder: &Path, report: &Sender<Error>, stopped: &Receiver<()>) {
    let mut last_files = Vec::new();
    let mut told = Vec::new();
    loop {
        let files = list_files(folder);
        if files != last_files {
            let warnings = judge(folder, &files, false);
            for warning in warnings.iter().filter(|warning| !told.contains(*warning)) {
                let _ = report.send(warning.clone());
            }
            told = warnings;
            last_files = files;
        }
        if stopped.recv_timeout(WATCH_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// The name of every file within `folder`, but for hidden ones and Cargo's.
fn list_files(folder: &Path) -> Vec<PathBuf> {
    let is_skipped = |entry: &DirEntry| {
        let name = entry.file_name();
        entry.depth() > 0 && (name.as_encoded_bytes().starts_with(b".") || name == "target")
    };
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_skipped(entry));
    let files = entries.flatten().filter(|entry| entry.path().is_file());
    files
        .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()))
        .collect()
}

fn judge(folder: &Path, files: &[PathBuf], only_slips: bool) -> Vec<Error> {
    let mut unread: Vec<&PathBuf> = files
        .iter()
        .filter(|name| looks_like_content(name) && !is_built_in(name))
        .collect();
    if unread.is_empty() {
        return Vec::new();
    }
    let mut resources = ResourceManager::new(Content::built_in().folder(folder));
    resources.set_falls_back(true);
    let by_game = files_of_game(&mut resources, files);
    let by_maps = files_of_maps(&mut resources, files);
    unread.retain(|name| !by_game.contains(&key_of(name)) && !by_maps.contains(&key_of(name)));

    let read_folders: BTreeSet<&str> = by_game
        .iter()
        .flat_map(|name| folders_above(name))
        .collect();
    let used_folders: BTreeSet<&str> = by_maps
        .iter()
        .flat_map(|name| folders_above(name))
        .chain(["maps"])
        .collect();
    let mut warnings = Vec::new();
    for name in unread {
        let key = key_of(name);
        let stray_folder = folders_above(&key)
            .find(|above| !read_folders.contains(above) && !used_folders.contains(above));
        let (kind, depth, meant) = match stray_folder {
            Some(stray) => (
                "folder",
                stray.split('/').count(),
                likely(stray, read_folders.iter().copied()),
            ),
            None => (
                "file",
                usize::MAX,
                likely(&key, by_game.iter().map(String::as_str)),
            ),
        };
        let cause = match meant {
            Some(meant) => format!("nothing reads this {kind}: did you mean `{meant}`?"),
            None if only_slips || depth == usize::MAX && !key.contains('/') => continue,
            None => format!("nothing reads this {kind}"),
        };
        let place: PathBuf = name.components().take(depth).collect();
        let warning = Error::new(cause).in_file(folder.join(place));
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
        if warnings.len() == MAX_REPORTED {
            break;
        }
    }
    warnings
}

/// `lamp.toml.txt`, as Notepad saves it, counts too.
fn looks_like_content(name: &Path) -> bool {
    let file = name
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let file = file.strip_suffix(".txt").unwrap_or(&file);
    let Some((_, ending)) = file.rsplit_once('.') else {
        return false;
    };
    CONTENT_ENDINGS
        .iter()
        .any(|endings| endings.contains(&ending))
}

fn is_built_in(name: &Path) -> bool {
    struct Exists;

    impl Asset for Exists {
        fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
            loader.read(name).map(|_| Self)
        }
    }

    ResourceManager::new(Content::built_in())
        .load::<Exists>(name)
        .is_ok()
}

/// What the game reads in any world. A broken file counts as read, and is reported elsewhere.
fn files_of_game(resources: &mut ResourceManager, files: &[PathBuf]) -> BTreeSet<String> {
    let _ = resources.load::<Rules>(Rules::NAME);
    let _ = resources.load::<Bindings>(KEYS_FILE);
    let _ = resources.load::<Shader>("shaders/shade.glsl");
    let _ = Art::load(resources);
    let _ = Feedback::load(resources);
    for shader in files
        .iter()
        .filter(|name| has_ending(name, Shader::EXTENSIONS) && is_built_in(name))
    {
        let _ = resources.load::<Shader>(shader);
    }
    let is_silent =
        |name: &Path| name.starts_with(SOUND_FOLDER) && !is_built_in(&name.with_extension("wav"));
    resources
        .files()
        .iter()
        .filter(|name| !is_silent(name))
        .map(|name| key_of(name))
        .collect()
}

/// What the maps among `files` add to that.
fn files_of_maps(resources: &mut ResourceManager, files: &[PathBuf]) -> BTreeSet<String> {
    let before: BTreeSet<PathBuf> = resources.files().into_iter().collect();
    for map in files
        .iter()
        .filter(|name| has_ending(name, GameMap::EXTENSIONS))
    {
        let _ = resources.load::<GameMap>(map);
    }
    resources
        .files()
        .iter()
        .filter(|name| !before.contains(*name))
        .map(|name| key_of(name))
        .collect()
}

fn has_ending(name: &Path, endings: &[&str]) -> bool {
    name.extension().is_some_and(|own| {
        endings
            .iter()
            .any(|ending| own.eq_ignore_ascii_case(ending))
    })
}

/// A name as it is compared: in lower case, with `/` on every system.
fn key_of(name: &Path) -> String {
    name.to_string_lossy().replace('\\', "/").to_lowercase()
}

/// The outermost first.
fn folders_above(key: &str) -> impl Iterator<Item = &str> {
    key.match_indices('/').map(|(end, _)| &key[..end])
}

/// The known name that is spelled nearly so, or has the same stem in another folder or with another ending.
fn likely<'a>(key: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let last_part = |name: &str| name.rsplit('/').next().unwrap_or_default().to_owned();
    let stem = |name: &str| {
        last_part(name)
            .split('.')
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let without_ending = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
    known
        .clone()
        .find(|name| {
            last_part(name) == last_part(key) || without_ending(name) == without_ending(key)
        })
        .or_else(|| nearest(key, known.clone()))
        .or_else(|| known.clone().find(|name| stem(name) == stem(key)))
}
