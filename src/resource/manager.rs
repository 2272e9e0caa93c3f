//! The store of assets.

use std::any::{Any, TypeId};
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::{Entries, Entry, Value};
use super::watch::Watched;
use super::{Asset, Content, clean_name};
use crate::base::{Handle, RawHandle, Result};

const STALE_HANDLE: &str = "the handle's asset was removed, or belongs to another manager";

pub(super) type Caches = FxHashMap<TypeId, Arc<dyn Any + Send + Sync>>;

/// Owns every asset, by name and by handle, and reloads those whose files change.
///
/// It holds decoded data and no GL object, so it works without a window. These load with
/// [`load`](Self::load): `Texture2D`, `GameMap`, `Animation`, `BlockSet`, `Bindings`, `Movement`,
/// `Shader`, `Font`, `Sound`, `Music`, a [`Folder`](crate::Folder) of any of them, and your own
/// kinds of [`Asset`].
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
    pub(super) entries: Entries,
    pub(super) names: FxHashMap<(TypeId, PathBuf), RawHandle>,
    pub(super) falls_back: bool,
    /// What loads of one kind keep for each other.
    pub(super) caches: Arc<Mutex<Caches>>,
    /// What the last load that failed had looked at.
    pub(super) watched_in_vain: Vec<Watched>,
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
            entries: Entries::default(),
            names: FxHashMap::default(),
            falls_back: false,
            caches: Arc::default(),
            watched_in_vain: Vec::new(),
            reloaded: FxHashSet::default(),
            revision: 0,
            identity: Arc::new(()),
        }
    }

    /// Sets whether a broken file gives the built-in version or a placeholder, and a line in
    /// [`errors`](Self::errors), rather than failing to load. It is on in a window and off
    /// elsewhere.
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
        self.content.refresh();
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
        let raw = match self.find::<T>(&name) {
            Some(handle) => handle.raw,
            None => self.add_entry::<T>(name.clone()),
        };
        let parts = std::mem::take(&mut self.entries[raw].parts);
        let kind = Some(TypeId::of::<T>());
        self.set_references(raw, Vec::new());
        self.entries[raw] = Entry {
            name,
            kind,
            parts,
            user_count: self.entries[raw].user_count,
            hold_count: self.entries[raw].hold_count,
            is_pinned: true,
            ..Entry::default()
        };
        self.set_value(raw, Box::new(asset));
        Handle::new(raw)
    }

    /// The asset of this kind and name, if it is loaded.
    pub fn find<T: 'static>(&self, name: impl AsRef<Path>) -> Option<Handle<T>> {
        let key = (TypeId::of::<T>(), clean_name(name.as_ref()));
        self.names.get(&key).copied().map(Handle::new)
    }

    /// The asset; `None` if it was removed. Indexing with the handle does the same, and panics
    /// instead.
    pub fn get<T: 'static>(&self, handle: Handle<T>) -> Option<&T> {
        self.entries.get(handle.raw)?.value.as_ref()?.downcast_ref()
    }

    /// The asset, to change in place. That counts as a new [generation](Self::generation), and
    /// lasts until its file next reloads. For a level that must restart, play on a clone instead.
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

    /// Frees an asset, and what was loaded only for it, such as an animation's sheet. What another
    /// asset uses stays, as does what you have [loaded](Self::load) yourself, and all that a map
    /// uses while you have a clone of it. The renderer frees its copies at the next frame.
    pub fn remove<T>(&mut self, handle: Handle<T>) {
        let mut unused = vec![handle.raw];
        while let Some(raw) = unused.pop() {
            let Some(entry) = self.remove_entry(raw) else {
                continue;
            };
            if entry.has_clones() {
                continue;
            }
            for referred in entry.referred_to {
                if let Some(other) = self.entries.get_mut(referred) {
                    other.user_count -= 1;
                    if other.user_count == 0 && !other.is_wanted() {
                        unused.push(referred);
                    }
                }
            }
        }
    }

    /// Takes an entry out, with its parts.
    fn remove_entry(&mut self, raw: RawHandle) -> Option<Entry> {
        let entry = self.entries.retire(raw)?;
        for &part in entry.parts.values() {
            self.entries.retire(part);
        }
        if let Some(kind) = entry.kind {
            self.names.remove(&(kind, entry.name.clone()));
        }
        self.revision += 1;
        Some(entry)
    }

    /// Notes which assets this one holds handles to. Those that it no longer does stay loaded,
    /// since a clone of its last value may use them.
    pub(super) fn set_references(&mut self, raw: RawHandle, referred_to: Vec<RawHandle>) {
        for &referred in &referred_to {
            if let Some(other) = self.entries.get_mut(referred) {
                other.user_count += 1;
            }
        }
        for referred in std::mem::replace(&mut self.entries[raw].referred_to, referred_to) {
            if let Some(other) = self.entries.get_mut(referred) {
                other.user_count -= 1;
            }
        }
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

    /// An entry with no value yet.
    pub(super) fn add_entry<T: 'static>(&mut self, name: PathBuf) -> RawHandle {
        let kind = TypeId::of::<T>();
        let entry = Entry {
            name: name.clone(),
            kind: Some(kind),
            ..Entry::default()
        };
        let raw = self.entries.add(entry);
        self.names.insert((kind, name), raw);
        raw
    }

    pub(super) fn set_value(&mut self, raw: RawHandle, value: Value) {
        self.entries[raw].value = Some(value);
        self.entries[raw].generation = self.next_revision();
    }

    pub(super) fn next_revision(&mut self) -> u64 {
        self.revision += 1;
        self.revision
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
