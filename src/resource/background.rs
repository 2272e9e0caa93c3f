//! Loading an asset while frames go on, and holding it for only as long as it is needed.
//!
//! The load runs in a manager of its own, which borrows the ingredients that are loaded already.
//! What it makes then moves over, with the same handles.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, TryLockError};

use rustc_hash::FxHashMap;

use super::entries::Entry;
use super::{Asset, ResourceManager};
use crate::base::{Handle, RawHandle, Result, Task, locked};

/// A load that has been started.
pub(crate) struct Background<T> {
    name: PathBuf,
    job: Arc<Mutex<Job>>,
    /// The generation of each asset that was lent.
    lent: FxHashMap<RawHandle, u64>,
    asset: PhantomData<fn() -> T>,
}

struct Job {
    resources: ResourceManager,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Waiting,
    Loaded,
    Failed,
}

impl Job {
    /// Whoever comes first does the work.
    fn run<T: Asset>(&mut self, name: &Path) {
        if self.stage == Stage::Waiting {
            // So it stays, should the load panic.
            self.stage = Stage::Failed;
            if self.resources.load_unpinned::<T>(name, false).is_ok() {
                self.stage = Stage::Loaded;
            }
        }
    }
}

impl<T: Asset> Background<T> {
    /// Starts to load the asset called `name`, and returns at once.
    pub fn start(resources: &ResourceManager, name: &Path) -> Self {
        resources.content.refresh();
        let own = resources.lend_ingredients();
        let lent = own.entries.iter();
        let lent = lent.map(|(raw, entry)| (raw, entry.generation)).collect();
        let job = Arc::new(Mutex::new(Job {
            resources: own,
            stage: Stage::Waiting,
        }));
        let shared_job = job.clone();
        let shared_name = name.to_owned();
        Task::start(async move |_| {
            locked(&shared_job).run::<T>(&shared_name);
            Ok(())
        });
        Self {
            name: name.to_owned(),
            job,
            lent,
            asset: PhantomData,
        }
    }

    pub fn is_finished(&self) -> bool {
        match self.job.try_lock() {
            Ok(job) => job.stage != Stage::Waiting,
            Err(error) => matches!(error, TryLockError::Poisoned(_)),
        }
    }

    /// Waits for the load to end, and [holds](ResourceManager::hold) the asset.
    ///
    /// A load that failed, or that `resources` has overtaken, is done again here. So the outcome
    /// is always that of a load made now.
    pub fn finish(self, resources: &mut ResourceManager) -> Result<Handle<T>> {
        let mut job = locked(&self.job);
        job.run::<T>(&self.name);
        let is_loaded = job.stage == Stage::Loaded;
        let made = &mut job.resources;
        made.entries.retain(|raw, _| !self.lent.contains_key(&raw));
        if is_loaded && resources.can_adopt(made, &self.lent) {
            resources.adopt(made);
        }
        for unused in made.entries.keys().collect::<Vec<_>>() {
            made.entries.retire(unused);
        }
        resources.hold(&self.name)
    }
}

impl ResourceManager {
    /// As [`load`](Self::load), but only until it is [released](Self::release).
    pub(crate) fn hold<T: Asset>(&mut self, name: &Path) -> Result<Handle<T>> {
        self.content.refresh();
        let handle = self.load_unpinned(name, false)?;
        self.entries[handle.raw].hold_count += 1;
        Ok(handle)
    }

    /// Ends a hold, and frees the asset unless something else needs it. While a clone of the asset
    /// is alive, this does nothing and gives false.
    pub(crate) fn release<T>(&mut self, handle: Handle<T>) -> bool {
        let Some(entry) = self.entries.get_mut(handle.raw) else {
            return true;
        };
        let is_last_use = entry.hold_count == 1 && !entry.is_pinned && entry.user_count == 0;
        if is_last_use && entry.has_clones() {
            return false;
        }
        entry.hold_count -= 1;
        if is_last_use {
            self.remove(handle);
        }
        true
    }

    /// A manager with the same files, and with a copy of each asset that can be shared.
    fn lend_ingredients(&self) -> Self {
        let mut other = Self::new(self.content.clone());
        other.entries = self.entries.sibling();
        other.caches = self.caches.clone();
        for (key, &raw) in &self.names {
            let entry = &self.entries[raw];
            let sharing = entry.share.zip(entry.value.as_ref());
            let Some(value) = sharing.and_then(|(share, value)| share(value)) else {
                continue;
            };
            let copy = Entry {
                value: Some(value),
                generation: entry.generation,
                is_pinned: true,
                ..Entry::default()
            };
            other.entries.insert(raw, copy);
            other.names.insert(key.clone(), raw);
        }
        other
    }

    /// Whether what `made` borrowed is still as it was, and nothing of its own is here already.
    fn can_adopt(&self, made: &Self, lent: &FxHashMap<RawHandle, u64>) -> bool {
        let is_unchanged = |raw: &RawHandle| {
            let now = self.entries.get(*raw).map(|entry| entry.generation);
            lent.get(raw).is_none_or(|&then| now == Some(then))
        };
        let is_new = |entry: &Entry| {
            let key = entry.kind.map(|kind| (kind, entry.name.clone()));
            key.is_none_or(|key| !self.names.contains_key(&key))
        };
        let mut entries = made.entries.values();
        entries.all(|entry| is_new(entry) && entry.referred_to.iter().all(is_unchanged))
    }

    /// Moves every entry of `made` here.
    fn adopt(&mut self, made: &mut Self) {
        let mut references = Vec::new();
        for (raw, mut entry) in made.entries.drain() {
            if let Some(kind) = entry.kind {
                self.names.insert((kind, entry.name.clone()), raw);
            }
            references.push((raw, std::mem::take(&mut entry.referred_to)));
            entry.user_count = 0;
            entry.generation = self.next_revision();
            self.entries.insert(raw, entry);
        }
        for (raw, referred_to) in references {
            self.set_references(raw, referred_to);
            let mut made_from = std::mem::take(&mut self.entries[raw].made_from);
            for (ingredient, generation) in &mut made_from {
                *generation = self.generation(Handle::<()>::new(*ingredient));
            }
            self.entries[raw].made_from = made_from;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Error;
    use crate::resource::{Content, Loader};

    /// A file's text. Its address shows whether it was read again.
    #[derive(Clone)]
    struct Word(Arc<str>);

    impl Asset for Word {
        fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
            Ok(Self(loader.read_text(name)?.into()))
        }
    }

    /// The words in the files that it names.
    struct Sentence(Vec<Arc<str>>);

    impl Asset for Sentence {
        fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
            let text = loader.read_text(name)?;
            let word = |file| Ok(loader.ingredient::<Word>(Path::new(file))?.0.clone());
            text.split(' ').map(word).collect::<Result<_>>().map(Self)
        }
    }

    fn files(a: &str) -> Content {
        let words = Content::empty().file("a", a).file("b", "bee");
        words.file("first", "a").file("second", "a b")
    }

    /// A manager with the first sentence, and the second loaded in the background.
    fn started() -> (ResourceManager, Handle<Sentence>, Background<Sentence>) {
        let mut resources = ResourceManager::new(files("ant"));
        let first = resources.load::<Sentence>("first").unwrap();
        let second = Background::start(&resources, Path::new("second"));
        while !second.is_finished() {
            std::thread::yield_now();
        }
        (resources, first, second)
    }

    #[test]
    fn what_was_loaded_in_the_background_shares_reloads_and_goes_like_any_asset() {
        let (mut resources, first, second) = started();
        resources.set_content(Content::empty());
        let second = second.finish(&mut resources).unwrap();
        assert!(Arc::ptr_eq(&resources[first].0[0], &resources[second].0[0]));

        resources.set_content(files("ant"));
        assert_eq!(resources.reload(), 0);
        resources.set_content(files("ape"));
        assert_eq!(resources.reload(), 3);
        assert_eq!(resources[second].0.join(" "), "ape bee");

        assert!(resources.release(second));
        let is_loaded = |name| resources.find::<Word>(name).is_some();
        assert_eq!([is_loaded("a"), is_loaded("b")], [true, false]);
    }

    #[test]
    fn a_load_that_has_been_overtaken_is_done_again() {
        let (mut resources, _, second) = started();
        resources.set_content(files("ape"));
        resources.reload();
        let second = second.finish(&mut resources).unwrap();
        assert_eq!(resources[second].0.join(" "), "ape bee");

        let (mut resources, _, second) = started();
        let bee = resources.load::<Word>("b").unwrap();
        let second = second.finish(&mut resources).unwrap();
        assert!(Arc::ptr_eq(&resources[bee].0, &resources[second].0[1]));
    }

    #[test]
    fn a_failure_is_that_of_a_plain_load_and_what_the_program_loaded_stays() {
        let (mut resources, first, _) = started();
        let missing = Background::<Sentence>::start(&resources, Path::new("third"));
        let error: Option<Error> = missing.finish(&mut resources).err();
        assert!(error.is_some() && error == resources.load::<Sentence>("third").err());

        let held = resources.hold::<Sentence>(Path::new("first")).unwrap();
        assert!(resources.release(held) && resources.get(first).is_some());
    }
}
