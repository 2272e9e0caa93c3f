//! What can be loaded.

use std::path::Path;

use super::Loader;
use super::name::has_extension;
use crate::base::{Handle, Result};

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

    /// Those of the endings that the first release passed over. A folder that loaded then must
    /// still load, so a bad file with one of these is only a warning.
    #[doc(hidden)]
    const NEWER_EXTENSIONS: &'static [&'static str] = &[];

    /// Whether a clone of `asset` is known to be alive. Removing it then frees nothing that it uses.
    #[doc(hidden)]
    fn has_clones(_asset: &Self) -> bool {
        false
    }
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
        let (_, handle) = self
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(handle)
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
