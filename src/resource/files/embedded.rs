//! Files that are built into the program.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::Dir;

use super::{Files, names_in};
use crate::base::Result;
use crate::resource::clean_name;

/// Builds a folder, with all that it holds, into the program, for
/// [`Content::embed`](crate::Content::embed).
///
/// The path must be a string literal, in which `$NAME` stands for an environment variable.
///
/// Cargo rebuilds when one of the files changes. For it to notice a new file too, add a `build.rs`
/// that prints `cargo::rerun-if-changed=FOLDER`. A folder that is missing is a compile error.
///
/// ```
/// use tilestone::{Content, ResourceManager, Texture2D, include_folder};
///
/// let content = Content::new().embed("levels", include_folder!("$CARGO_MANIFEST_DIR/maps"));
/// ResourceManager::new(content).load::<Texture2D>("levels/canyon.png")?;
/// # Ok::<(), tilestone::Error>(())
/// ```
#[macro_export]
macro_rules! include_folder {
    ($path:tt) => {{
        use $crate::__include_dir as include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($path);
        $crate::IncludedFolder(&FOLDER)
    }};
}

/// What [`include_folder!`](crate::include_folder) gives.
#[derive(Clone, Copy, Debug)]
pub struct IncludedFolder(#[doc(hidden)] pub &'static Dir<'static>);

#[derive(Clone, Debug, Default)]
pub struct EmbeddedFiles {
    files: BTreeMap<PathBuf, &'static [u8]>,
}

impl EmbeddedFiles {
    /// Adds all that `folder` holds, as the folder called `name`.
    pub fn add(&mut self, name: &Path, folder: &'static Dir<'static>) {
        for file in folder.files() {
            self.add_file(&name.join(file.path()), file.contents());
        }
        // Their files' paths start at the included folder too.
        for inner in folder.dirs() {
            self.add(name, inner);
        }
    }

    pub fn add_file(&mut self, name: &Path, bytes: &'static [u8]) {
        self.files.insert(clean_name(name), bytes);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &'static [u8])> {
        self.files
            .iter()
            .map(|(name, bytes)| (name.as_path(), *bytes))
    }
}

impl Files for EmbeddedFiles {
    fn find(&self, name: &Path) -> Option<PathBuf> {
        if self.files.contains_key(name) {
            return Some(name.to_owned());
        }
        let mut names = self.files.keys();
        names
            .find(|known| known.as_os_str().eq_ignore_ascii_case(name))
            .cloned()
    }

    fn read(&self, path: &Path) -> Result<Arc<[u8]>> {
        let bytes = self
            .files
            .get(path)
            .ok_or(io::Error::from(ErrorKind::NotFound))?;
        Ok(Arc::from(*bytes))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        names_in(folder, self.files.keys())
    }
}
