use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::IncludedFolder;
use super::folders::Folders;
use crate::base::{Error, Result};
use crate::include_folder;

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// Where files come from. Each is taken from the first of these that has it:
///
/// 1. files given in memory, with [`file`](Self::file);
/// 2. folders given with [`folder`](Self::folder), the last given first;
/// 3. the working folder, then the folder of the program;
/// 4. the copy built into the program, with [`embed`](Self::embed).
///
/// Letter case does not count where no file has the exact name.
#[derive(Clone, Debug)]
pub struct Content {
    memory: BTreeMap<PathBuf, Arc<[u8]>>,
    /// Files in memory stand for their whole folder, so that a recording sees the folder as it was.
    has_whole_folders: bool,
    roots: Vec<PathBuf>,
    built_in: BTreeMap<PathBuf, &'static [u8]>,
}

/// Where one file was found.
#[derive(Clone, Debug)]
pub(super) enum Location {
    Memory(Arc<[u8]>),
    Disk(PathBuf),
    BuiltIn(&'static [u8]),
}

impl Default for Content {
    fn default() -> Self {
        Self::new()
    }
}

impl Content {
    /// The working folder, the program's folder and the built-in copy.
    pub fn new() -> Self {
        let beside_program = std::env::current_exe()
            .ok()
            .and_then(|program| Some(program.parent()?.to_owned()));
        Self {
            roots: [PathBuf::new()].into_iter().chain(beside_program).collect(),
            ..Self::built_in()
        }
    }

    /// The built-in copy alone: no folder is looked in.
    pub fn built_in() -> Self {
        let content = Self {
            memory: BTreeMap::new(),
            has_whole_folders: false,
            roots: Vec::new(),
            built_in: BTreeMap::new(),
        }
        .embed("shaders", include_folder!("$CARGO_MANIFEST_DIR/shaders"));
        #[cfg(feature = "content")]
        let content = content
            .embed("assets", include_folder!("$CARGO_MANIFEST_DIR/assets"))
            .embed("maps", include_folder!("$CARGO_MANIFEST_DIR/maps"));
        content
    }

    /// Looks in `folder` before the other folders.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.roots.insert(0, folder.into());
        self
    }

    /// Adds a file that overrides every other of its name: handy in tests.
    #[must_use]
    pub fn file(mut self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.memory
            .insert(clean_name(name.as_ref()), bytes.as_ref().into());
        self
    }

    /// Adds `files` to the built-in copy, as the folder `name`, or at the top for `""`. A game then ships as
    /// one binary, and a file of the same name on disk still comes first and reloads. See [`include_folder!`](crate::include_folder).
    #[must_use]
    pub fn embed(mut self, name: impl AsRef<Path>, files: IncludedFolder) -> Self {
        self.built_in.extend(
            files
                .files()
                .map(|(path, bytes)| (clean_name(&name.as_ref().join(path)), bytes)),
        );
        self
    }

    pub(crate) fn with_whole_folders(self) -> Self {
        Self {
            has_whole_folders: true,
            ..self
        }
    }

    /// The name and bytes of each built-in file.
    pub(crate) fn built_in_files(&self) -> impl Iterator<Item = (&Path, &'static [u8])> {
        self.built_in
            .iter()
            .map(|(name, bytes)| (name.as_path(), *bytes))
    }

    pub(super) fn locate(&self, name: &Path, folders: &mut Folders) -> Option<Location> {
        if let Some(bytes) = self.memory.get(name) {
            return Some(Location::Memory(bytes.clone()));
        }
        let roots = if name.is_absolute() {
            &[PathBuf::new()][..]
        } else {
            &self.roots
        };
        roots
            .iter()
            .find_map(|root| folders.find(root, name))
            .map(Location::Disk)
            .or_else(|| self.locate_built_in(name))
    }

    pub(super) fn locate_built_in(&self, name: &Path) -> Option<Location> {
        let any_case = || {
            self.built_in
                .iter()
                .find(|(known, _)| known.as_os_str().eq_ignore_ascii_case(name))
                .map(|(_, bytes)| bytes)
        };
        self.built_in
            .get(name)
            .or_else(any_case)
            .map(|bytes| Location::BuiltIn(bytes))
    }

    /// The files in `folder`, from everywhere, sorted.
    pub(super) fn list(&self, folder: &Path, folders: &mut Folders) -> Vec<PathBuf> {
        let mut names: Vec<PathBuf> = self
            .memory
            .keys()
            .filter(|name| name.parent() == Some(folder))
            .cloned()
            .collect();
        if names.is_empty() || !self.has_whole_folders {
            names.extend(self.list_built_in(folder));
            for root in &self.roots {
                let Some(path) = folders.find(root, folder) else {
                    continue;
                };
                // Editors leave hidden swap files beside what they edit.
                names.extend(
                    folders
                        .list(&path)
                        .iter()
                        .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
                        .map(|name| folder.join(name)),
                );
            }
        }
        names.sort_by_key(|name| name.as_os_str().to_ascii_lowercase());
        names.dedup_by(|a, b| a.as_os_str().eq_ignore_ascii_case(b));
        names
    }

    pub(super) fn list_built_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.built_in
            .keys()
            .filter(|name| name.parent() == Some(folder))
            .cloned()
            .collect()
    }
}

impl Location {
    pub fn read(&self) -> Result<Arc<[u8]>> {
        match self {
            Self::Memory(bytes) => Ok(bytes.clone()),
            Self::BuiltIn(bytes) => Ok((*bytes).into()),
            // A pipe or a device would block, or never end.
            Self::Disk(path) if !path.is_file() => Err(Error::new("this is not a file")),
            Self::Disk(path) => Ok(read_limited(path, MAX_FILE_BYTES)?.into()),
        }
    }
}

/// The bytes of a file of at most `limit` bytes.
pub(crate) fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.reserve_exact(length as usize);
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        return Err(Error::new(format!(
            "the file is larger than the limit of {} MB",
            limit >> 20
        )));
    }
    Ok(bytes)
}

/// One spelling for each name: Windows separators turned round, and `.` and `..` worked out.
pub(crate) fn clean_name(name: &Path) -> PathBuf {
    let name = name
        .to_str()
        .map_or_else(|| name.to_owned(), |text| text.replace('\\', "/").into());
    let mut clean = PathBuf::new();
    for part in name.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir
                if matches!(clean.components().next_back(), Some(Component::Normal(_))) =>
            {
                _ = clean.pop()
            }
            part => clean.push(part),
        }
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_cleaned() {
        assert_eq!(
            clean_name(Path::new(r"./maps/../img\a.png")),
            Path::new("img/a.png")
        );
        assert_eq!(
            clean_name(Path::new("../../a/b/../c")),
            Path::new("../../a/c")
        );
    }
}
