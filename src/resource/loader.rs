use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::content::Location;
use super::watch::Seen;
use super::{ResourceManager, clean_name, decode_text};
use crate::base::{Error, Handle, RawHandle, Result, Texture2D};

const MAX_WARNINGS: usize = 50;

/// Something that is made from files. Implement it, and your own kind of content reloads too.
///
/// ```
/// use std::path::Path;
/// use tilestone::{Asset, Content, Loader, ResourceManager, Result};
///
/// struct Dialogue(Vec<String>);
///
/// impl Asset for Dialogue {
///     fn load(name: &Path, loader: &mut Loader) -> Result<Self> {
///         Ok(Self(loader.read_text(name)?.lines().map(String::from).collect()))
///     }
/// }
///
/// let mut resources = ResourceManager::new(Content::new().file("intro.txt", "Hello\nBye"));
/// let intro = resources.load::<Dialogue>("intro.txt")?;
/// assert_eq!(resources[intro].0[1], "Bye");
/// # Ok::<(), tilestone::Error>(())
/// ```
pub trait Asset: Sized + Send + Sync + 'static {
    /// Makes the asset called `name`. It is made again when anything read through `loader` changes.
    ///
    /// # Errors
    /// If the files are missing or bad. An error that names no file is put down to `name`.
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self>;

    /// What stands in for a broken asset that has no built-in version. With `None`, the default,
    /// a broken file is an error even in a window.
    fn placeholder() -> Option<Self> {
        None
    }

    /// The endings of its files, in lower case, for [`Folder`].
    const EXTENSIONS: &'static [&'static str] = &[];

    /// Those of the endings that the first release passed over. A folder that loaded then must still load, so a bad
    /// file with one of these is only a warning.
    #[doc(hidden)]
    const NEWER_EXTENSIONS: &'static [&'static str] = &[];
}

/// Every asset of one kind in a folder. A file that is dropped in joins it.
#[derive(Debug)]
pub struct Folder<T> {
    assets: Vec<(String, Handle<T>)>,
}

impl<T> Folder<T> {
    /// Each file's name, without folder or extension, and its asset, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Handle<T>)> {
        self.assets
            .iter()
            .map(|(name, handle)| (name.as_str(), *handle))
    }

    /// The asset from the file with this name, without folder or extension.
    pub fn get(&self, name: &str) -> Option<Handle<T>> {
        self.iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, handle)| handle)
    }
}

impl<T: Asset> Asset for Folder<T> {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let mut assets = Vec::new();
        for file in loader.list(name, T::EXTENSIONS) {
            let stem = file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            match loader.load(&file) {
                Ok(handle) => assets.push((stem, handle)),
                Err(error) if has_extension(&file, T::NEWER_EXTENSIONS) => loader.warn(error),
                Err(error) => return Err(error),
            }
        }
        Ok(Self { assets })
    }

    fn placeholder() -> Option<Self> {
        Some(Self { assets: Vec::new() })
    }
}

fn has_extension(name: &Path, extensions: &[&str]) -> bool {
    name.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|wanted| own.eq_ignore_ascii_case(wanted))
    })
}

/// What one attempt to load an asset used and made.
#[derive(Debug, Default)]
pub(super) struct Trace {
    pub seen: Vec<Seen>,
    /// Assets whose values were read, with the generation that was read.
    pub read: Vec<(RawHandle, u64)>,
    /// Assets that it holds handles to.
    pub used: Vec<RawHandle>,
    /// Textures of its own, which replace the old ones only if the whole load succeeds.
    pub parts: Vec<(RawHandle, Texture2D)>,
    pub warnings: Vec<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    First,
    /// The first failed: use only built-in files.
    BuiltIn,
    Reload,
}

/// Reads files for an [`Asset`], and notes each so that a change reloads it.
pub struct Loader<'a> {
    pub(super) resources: &'a mut ResourceManager,
    pub(super) owner: RawHandle,
    pub(super) attempt: Attempt,
    pub(super) trace: Trace,
}

impl Loader<'_> {
    /// The bytes of a file.
    ///
    /// # Errors
    /// If it is missing, unreadable, or larger than 256 MB.
    pub fn read(&mut self, name: impl AsRef<Path>) -> Result<Arc<[u8]>> {
        let name = clean_name(name.as_ref());
        let bytes = self.locate(&name).map_or_else(
            || Err(std::io::Error::from(std::io::ErrorKind::NotFound).into()),
            |found| found.read(),
        );
        self.trace
            .seen
            .push(Seen::file(name.clone(), bytes.clone().ok()));
        match bytes {
            // Many editors empty a file before they write it.
            Ok(bytes) if bytes.is_empty() && self.attempt == Attempt::Reload => {
                Err(Error::new("the file is empty"))
            }
            other => other,
        }
        .map_err(|error| error.in_file(self.path_of(&name)))
    }

    /// The text of a file in UTF-8, UTF-16 or Windows-1252, with `\n` line endings.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_text(&mut self, name: impl AsRef<Path>) -> Result<String> {
        Ok(decode_text(&self.read(name)?))
    }

    /// The files in `folder` that end in one of `extensions`, in alphabetical order.
    pub fn list(&mut self, folder: impl AsRef<Path>, extensions: &[&str]) -> Vec<PathBuf> {
        let (
            folder,
            ResourceManager {
                content, folders, ..
            },
        ) = (clean_name(folder.as_ref()), &mut *self.resources);
        let mut names = if self.attempt == Attempt::BuiltIn {
            content.list_built_in(&folder)
        } else {
            content.list(&folder, folders)
        };
        self.trace.seen.push(Seen::Listing {
            folder,
            names: names.clone(),
        });
        names.retain(|name| has_extension(name, extensions));
        names
    }

    /// Another asset, which then reloads by itself.
    ///
    /// # Errors
    /// As [`ResourceManager::load`].
    pub fn load<T: Asset>(&mut self, name: impl AsRef<Path>) -> Result<Handle<T>> {
        let handle = self
            .resources
            .load_unpinned::<T>(name.as_ref(), self.attempt == Attempt::Reload)?;
        self.trace.used.push(handle.raw);
        Ok(handle)
    }

    /// The value of another asset. This one is made again whenever that one changes.
    ///
    /// # Panics
    /// If the asset was removed.
    pub fn get<T: 'static>(&mut self, handle: Handle<T>) -> &T {
        self.trace
            .read
            .push((handle.raw, self.resources.generation(handle)));
        &self.resources[handle]
    }

    /// Adds a texture that belongs to this asset. The same `label` gives the same handle on every reload.
    pub fn add_texture(&mut self, label: &str, texture: Texture2D) -> Handle<Texture2D> {
        let raw = self.resources.part_of(self.owner, label);
        self.trace.parts.push((raw, texture));
        Handle::new(raw)
    }

    /// Tells of something in the files that loads, but cannot be what their author meant. A warning that names no
    /// file is put down to the asset. See [`ResourceManager::warnings`]. An asset keeps its first 50.
    pub fn warn(&mut self, warning: Error) {
        if self.trace.warnings.len() < MAX_WARNINGS {
            self.trace.warnings.push(warning);
        }
    }

    /// Where the file called `name` is, for [`Error::in_file`].
    pub fn path_of(&mut self, name: &Path) -> PathBuf {
        if let Some(Location::Disk(path)) = self.locate(name) {
            path
        } else {
            name.to_owned()
        }
    }

    fn locate(&mut self, name: &Path) -> Option<Location> {
        let ResourceManager {
            content, folders, ..
        } = &mut *self.resources;
        if self.attempt == Attempt::BuiltIn {
            content.locate_built_in(name)
        } else {
            content.locate(name, folders)
        }
    }
}
