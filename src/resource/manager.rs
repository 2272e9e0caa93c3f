use std::any::{Any, TypeId};
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SlotMap;

use super::folders::Folders;
use super::loader::{Attempt, Trace};
use super::watch::Seen;
use super::{Asset, Content, Loader, clean_name};
use crate::base::{Error, Handle, RawHandle, Result, Texture2D};

const STALE_HANDLE: &str = "the handle's asset was removed, or belongs to another manager";

type Value = Box<dyn Any + Send + Sync>;
type LoadFn = fn(&Path, &mut Loader<'_>) -> Result<Value>;

#[derive(Default)]
struct Entry {
    name: PathBuf,
    /// With the name, its key in the manager's `names`. A part of another asset has none.
    kind: Option<TypeId>,
    /// `None` only while it is first being loaded.
    value: Option<Value>,
    generation: u64,
    /// `None` for an asset that was not made from files.
    load: Option<LoadFn>,
    /// The program asked for it, rather than another asset.
    is_pinned: bool,
    seen: Vec<Seen>,
    read: Vec<(RawHandle, u64)>,
    used: Vec<RawHandle>,
    parts: FxHashMap<String, RawHandle>,
    error: Option<Error>,
    warnings: Vec<Error>,
}

/// Owns every asset, by name and by handle, and reloads those whose files change.
///
/// It holds decoded data and no GL object, so it works without a window. These load with
/// [`load`](Self::load): `Texture2D`, `GameMap`, `Animation`, `BlockSet`, `Bindings`, `Movement`, `Shader`,
/// `Font`, `Sound`, `Music`, a [`Folder`](crate::Folder) of any of them, and your own kinds of [`Asset`].
///
/// ```
/// use tilestone::{Content, Movement, ResourceManager};
///
/// let mut resources = ResourceManager::new(Content::new().file("moon.toml", "gravity = 200"));
/// let moon = resources.load::<Movement>("moon.toml")?;
/// assert_eq!(resources[moon].gravity, 200.0);
/// resources[moon].gravity = 250.0;
///
/// resources.set_content(Content::new().file("moon.toml", "gravity = 300"));
/// resources.reload();
/// assert_eq!(resources[moon].gravity, 300.0);
/// # Ok::<(), tilestone::Error>(())
/// ```
pub struct ResourceManager {
    pub(super) content: Content,
    pub(super) folders: Folders,
    entries: SlotMap<RawHandle, Entry>,
    names: FxHashMap<(TypeId, PathBuf), RawHandle>,
    falls_back: bool,
    /// What has reloaded since the game loop last cleared this.
    pub(crate) reloaded: FxHashSet<RawHandle>,
    /// Rises with every change to any asset.
    revision: u64,
    /// Lets a renderer notice that it was handed another manager.
    pub(crate) identity: Arc<()>,
}

impl ResourceManager {
    /// A manager with nothing loaded.
    pub fn new(content: Content) -> Self {
        Self {
            content,
            folders: Folders::default(),
            entries: SlotMap::with_key(),
            names: FxHashMap::default(),
            falls_back: false,
            reloaded: FxHashSet::default(),
            revision: 0,
            identity: Arc::new(()),
        }
    }

    /// Sets whether a broken file gives the built-in version or a placeholder, and a line in
    /// [`errors`](Self::errors), rather than failing to load. It is on in a window and off elsewhere.
    pub fn set_falls_back(&mut self, falls_back: bool) {
        self.falls_back = falls_back;
    }

    /// Where files come from.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Changes where files come from. Loaded assets follow at the next [`reload`](Self::reload).
    pub fn set_content(&mut self, content: Content) {
        self.content = content;
    }

    /// Loads the asset called `name`, or finds it if it is loaded already.
    ///
    /// # Errors
    /// If its files are missing or bad, unless it [falls back](Self::set_falls_back).
    pub fn load<T: Asset>(&mut self, name: impl AsRef<Path>) -> Result<Handle<T>> {
        self.folders.distrust();
        let handle = self.load_unpinned(name.as_ref(), false)?;
        self.entries[handle.raw].is_pinned = true;
        Ok(handle)
    }

    /// Adds an asset made in code. One of the same kind and name is replaced, and keeps its handle.
    pub fn insert<T: Send + Sync + 'static>(
        &mut self,
        name: impl AsRef<Path>,
        asset: T,
    ) -> Handle<T> {
        let name = clean_name(name.as_ref());
        let raw = *self
            .names
            .entry((TypeId::of::<T>(), name.clone()))
            .or_insert_with(|| self.entries.insert(Entry::default()));
        let parts = std::mem::take(&mut self.entries[raw].parts);
        let kind = Some(TypeId::of::<T>());
        self.entries[raw] = Entry {
            name,
            kind,
            parts,
            is_pinned: true,
            ..Entry::default()
        };
        self.set_value(raw, Box::new(asset));
        Handle::new(raw)
    }

    /// The asset of this kind and name, if it is loaded.
    pub fn find<T: 'static>(&self, name: impl AsRef<Path>) -> Option<Handle<T>> {
        self.names
            .get(&(TypeId::of::<T>(), clean_name(name.as_ref())))
            .copied()
            .map(Handle::new)
    }

    /// The asset; `None` if it was removed. Indexing with the handle does the same, and panics instead.
    pub fn get<T: 'static>(&self, handle: Handle<T>) -> Option<&T> {
        self.entries.get(handle.raw)?.value.as_ref()?.downcast_ref()
    }

    /// The asset, to change in place. That counts as a new [generation](Self::generation), and lasts until
    /// its file next reloads. For a level that must restart, play on a clone instead.
    pub fn get_mut<T: 'static>(&mut self, handle: Handle<T>) -> Option<&mut T> {
        let entry = self.entries.get_mut(handle.raw)?;
        self.revision += 1;
        entry.generation = self.revision;
        entry.value.as_mut()?.downcast_mut()
    }

    /// A number that changes each time the asset does; 0 if it was removed.
    pub fn generation<T>(&self, handle: Handle<T>) -> u64 {
        self.entries
            .get(handle.raw)
            .map_or(0, |entry| entry.generation)
    }

    /// Frees an asset. The renderer frees its copy at the next frame.
    pub fn remove<T>(&mut self, handle: Handle<T>) {
        let Some(entry) = self.entries.remove(handle.raw) else {
            return;
        };
        for &part in entry.parts.values() {
            self.entries.remove(part);
        }
        if let Some(kind) = entry.kind {
            self.names.remove(&(kind, entry.name));
        }
        self.revision += 1;
    }

    /// Reloads every asset whose files have changed, and says how many it tried. One that fails
    /// keeps its last good version. A window does this by itself.
    pub fn reload(&mut self) -> usize {
        self.reload_changed(false)
    }

    /// What is wrong with the files at present. An error goes once its file is mended.
    pub fn errors(&self) -> Vec<Error> {
        if self.entries.values().all(|entry| entry.error.is_none()) {
            return Vec::new();
        }
        self.in_use()
            .into_iter()
            .filter_map(|raw| self.entries[raw].error.clone())
            .collect()
    }

    /// What the files hold at present that loads but does nothing, or not what was meant. The game loop shows each
    /// new one.
    pub fn warnings(&self) -> Vec<Error> {
        if self.entries.values().all(|entry| entry.warnings.is_empty()) {
            return Vec::new();
        }
        self.in_use()
            .into_iter()
            .flat_map(|raw| self.entries[raw].warnings.clone())
            .collect()
    }

    /// The name of every file that the assets in use were made from, or looked for, in alphabetical order.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut names = BTreeSet::new();
        for raw in self.in_use() {
            for seen in &self.entries[raw].seen {
                if let Seen::File { name, .. } = seen {
                    names.insert(name.clone());
                }
            }
        }
        names.into_iter().collect()
    }

    /// The name and bytes of each file that the asset's value was made from. Textures that it only
    /// refers to are left out.
    pub fn sources<T>(&self, handle: Handle<T>) -> Vec<(PathBuf, Arc<[u8]>)> {
        let makers = [handle.raw].into_iter().chain(self.read_by(handle.raw));
        let files = makers
            .filter_map(|raw| self.entries.get(raw))
            .flat_map(|entry| &entry.seen)
            .filter_map(|seen| match seen {
                Seen::File { name, bytes, .. } => Some((name.clone(), bytes.clone()?)),
                Seen::Listing { .. } => None,
            });
        files.collect()
    }

    /// The assets whose values went into this one, however indirectly.
    fn read_by(&self, raw: RawHandle) -> Vec<RawHandle> {
        let mut found = Vec::new();
        let mut met = FxHashSet::default();
        let mut open = vec![raw];
        while let Some(next) = open.pop() {
            for &(read, _) in self.entries.get(next).iter().flat_map(|entry| &entry.read) {
                if met.insert(read) {
                    found.push(read);
                    open.push(read);
                }
            }
        }
        found
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn name_of<T>(&self, handle: Handle<T>) -> &Path {
        self.entries
            .get(handle.raw)
            .map_or(Path::new(""), |entry| &entry.name)
    }

    /// Every loaded asset of one kind.
    pub(crate) fn all<T: 'static>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.entries.iter().filter_map(|(raw, entry)| {
            Some((Handle::new(raw), entry.value.as_ref()?.downcast_ref()?))
        })
    }

    /// With `wait`, files that are still being written are left for a later call.
    pub(crate) fn reload_changed(&mut self, wait: bool) -> usize {
        self.folders.distrust();
        let mut count = 0;
        for raw in self.in_use() {
            let Some(entry) = self.entries.get_mut(raw) else {
                continue;
            };
            let changed = entry
                .seen
                .iter_mut()
                .any(|seen| seen.has_changed(&self.content, &mut self.folders, wait));
            let is_stale = |&(read, generation): &(RawHandle, u64)| {
                self.entries
                    .get(read)
                    .is_some_and(|read| read.generation != generation)
            };
            if changed || self.entries[raw].read.iter().any(is_stale) {
                self.entries[raw].error = self.attempt(raw, Attempt::Reload).err();
                self.reloaded
                    .extend(self.entries[raw].error.is_none().then_some(raw));
                count += 1;
            }
        }
        count
    }

    /// The pinned assets and all that they use, each after those that it uses.
    fn in_use(&self) -> Vec<RawHandle> {
        fn visit(
            entries: &SlotMap<RawHandle, Entry>,
            raw: RawHandle,
            met: &mut FxHashSet<RawHandle>,
            order: &mut Vec<RawHandle>,
        ) {
            if let Some(entry) = entries.get(raw).filter(|_| met.insert(raw)) {
                let read = entry.read.iter().map(|(read, _)| read);
                entry
                    .used
                    .iter()
                    .chain(read)
                    .for_each(|&used| visit(entries, used, met, order));
                order.push(raw);
            }
        }
        let (mut met, mut order) = (FxHashSet::default(), Vec::new());
        for (raw, _) in self.entries.iter().filter(|(_, entry)| entry.is_pinned) {
            visit(&self.entries, raw, &mut met, &mut order);
        }
        order
    }

    pub(super) fn load_unpinned<T: Asset>(
        &mut self,
        name: &Path,
        must_fall_back: bool,
    ) -> Result<Handle<T>> {
        if let Some(handle) = self.find::<T>(name) {
            return self
                .get(handle)
                .map(|_| handle)
                .ok_or_else(|| Error::new("it needs itself").in_file(name));
        }
        let name = clean_name(name);
        let load: LoadFn = |name, loader| Ok(Box::new(T::load(name, loader)?));
        let kind = TypeId::of::<T>();
        let entry = Entry {
            name: name.clone(),
            kind: Some(kind),
            load: Some(load),
            ..Entry::default()
        };
        let raw = self.entries.insert(entry);
        self.names.insert((kind, name), raw);
        let Err(error) = self.attempt(raw, Attempt::First) else {
            return Ok(Handle::new(raw));
        };
        let Some(placeholder) = T::placeholder().filter(|_| self.falls_back || must_fall_back)
        else {
            self.remove(Handle::<T>::new(raw));
            return Err(error);
        };
        if self.attempt(raw, Attempt::BuiltIn).is_err() {
            self.set_value(raw, Box::new(placeholder));
        }
        self.entries[raw].error = Some(error);
        Ok(Handle::new(raw))
    }

    /// Runs an asset's loader, and keeps what it made only if all of it worked.
    fn attempt(&mut self, raw: RawHandle, attempt: Attempt) -> Result<()> {
        let Entry {
            name,
            load: Some(load),
            ..
        } = &self.entries[raw]
        else {
            return Ok(());
        };
        let (name, load) = (name.clone(), *load);
        let mut loader = Loader {
            resources: self,
            owner: raw,
            attempt,
            trace: Trace::default(),
        };
        let outcome = load(&name, &mut loader);
        let path = loader.path_of(&name);
        let outcome = outcome.map_err(|error| error.in_file(&path));
        let Trace {
            seen,
            read,
            used,
            parts,
            warnings,
        } = loader.trace;
        // After a fall back, it is still the broken files that are watched.
        if attempt != Attempt::BuiltIn {
            (self.entries[raw].seen, self.entries[raw].read) = (seen, read);
        }
        if self.read_by(raw).contains(&raw) {
            return Err(Error::new("it needs itself").in_file(name));
        }
        self.set_value(raw, outcome?);
        self.entries[raw].used = used;
        let placed = |warning: Error| {
            if warning.file().is_some() {
                warning
            } else {
                warning.in_file(&path)
            }
        };
        self.entries[raw].warnings = warnings.into_iter().map(placed).collect();
        self.replace_parts(raw, parts);
        Ok(())
    }

    /// Gives an asset these textures of its own, and frees those that it no longer has.
    fn replace_parts(&mut self, owner: RawHandle, parts: Vec<(RawHandle, Texture2D)>) {
        let kept: FxHashSet<RawHandle> = parts.iter().map(|(part, _)| *part).collect();
        let dropped: Vec<_> = self.entries[owner]
            .parts
            .extract_if(|_, part| !kept.contains(part))
            .collect();
        for (_, part) in dropped {
            self.entries.remove(part);
        }
        for (part, texture) in parts {
            self.set_value(part, Box::new(texture));
        }
    }

    pub(super) fn part_of(&mut self, owner: RawHandle, label: &str) -> RawHandle {
        let known = self.entries[owner]
            .parts
            .get(label)
            .copied()
            .filter(|&part| self.entries.contains_key(part));
        let part = known.unwrap_or_else(|| {
            self.entries.insert(Entry {
                name: label.into(),
                ..Entry::default()
            })
        });
        self.entries[owner].parts.insert(label.to_owned(), part);
        part
    }

    fn set_value(&mut self, raw: RawHandle, value: Value) {
        self.revision += 1;
        (self.entries[raw].value, self.entries[raw].generation) = (Some(value), self.revision);
    }
}

impl<T: 'static> Index<Handle<T>> for ResourceManager {
    type Output = T;

    fn index(&self, handle: Handle<T>) -> &T {
        self.get(handle).expect(STALE_HANDLE)
    }
}

impl<T: 'static> IndexMut<Handle<T>> for ResourceManager {
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        self.get_mut(handle).expect(STALE_HANDLE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number, or the sum of the files named on its lines.
    struct Sum(u32);

    impl Asset for Sum {
        fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
            let text = loader.read_text(name)?;
            if text == "0" {
                loader.warn(Error::new("this adds nothing").at_line(1));
            }
            let term = |line: &str| {
                line.parse()
                    .or_else(|_| loader.load::<Sum>(line).map(|handle| loader.get(handle).0))
            };
            text.lines().map(term).sum::<Result<u32>>().map(Self)
        }
    }

    fn manager(files: &[(&str, &str)]) -> (tempfile::TempDir, ResourceManager) {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let resources = ResourceManager::new(Content::built_in().folder(folder.path()));
        (folder, resources)
    }

    #[test]
    fn a_change_reaches_what_depends_on_it_once_the_file_is_still() {
        let (folder, mut resources) = manager(&[("total", "1\npart"), ("PART", "2")]);
        let total = resources.load::<Sum>("total").unwrap();
        std::fs::write(folder.path().join("PART"), "40").unwrap();
        let reloads: Vec<usize> = (0..6).map(|_| resources.reload_changed(true)).collect();
        assert_eq!((reloads, resources[total].0), (vec![0, 2, 0, 0, 0, 0], 41));
    }

    #[test]
    fn a_warning_names_its_file_and_goes_once_that_is_mended() {
        let (folder, mut resources) = manager(&[("total", "1\npart"), ("part", "0")]);
        resources.load::<Sum>("total").unwrap();
        let expected = Error::new("this adds nothing")
            .at_line(1)
            .in_file(folder.path().join("part"));
        assert_eq!(resources.warnings(), [expected]);
        assert_eq!(resources.files(), [Path::new("part"), Path::new("total")]);
        std::fs::write(folder.path().join("part"), "2").unwrap();
        resources.reload();
        assert_eq!(resources.warnings(), []);
    }

    #[test]
    fn a_cycle_is_refused() {
        let (_folder, mut resources) = manager(&[("a", "b"), ("b", "a")]);
        assert_eq!(
            resources.load::<Sum>("a").err().unwrap().cause(),
            "it needs itself"
        );
    }

    #[test]
    fn a_removed_handle_never_names_another_asset() {
        let (_folder, mut resources) = manager(&[]);
        let old = resources.insert("old", Sum(1));
        resources.remove(old);
        resources.insert("new", Sum(2));
        assert!(resources.get(old).is_none() && resources.find::<Sum>("old").is_none());
    }

    #[test]
    fn a_cycle_that_an_edit_makes_is_refused_until_it_is_mended() {
        let (folder, mut resources) = manager(&[("a", "b"), ("b", "1")]);
        let a = resources.load::<Sum>("a").unwrap();
        std::fs::write(folder.path().join("b"), "a").unwrap();
        assert_eq!(
            [
                resources.reload(),
                resources.reload(),
                resources.sources(a).len()
            ],
            [1, 0, 3]
        );
        assert_eq!(
            (resources.errors()[0].cause(), resources[a].0),
            ("it needs itself", 1)
        );
        std::fs::write(folder.path().join("b"), "7").unwrap();
        assert!(
            (0..2).map(|_| resources.reload()).sum::<usize>() > 0 && resources.errors().is_empty()
        );
        assert_eq!(resources[a].0, 7);
    }
}
