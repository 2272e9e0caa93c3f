//! What a manager keeps of each asset.

use std::any::{Any, TypeId};
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use slotmap::{SecondaryMap, SlotMap};

use super::loading::LoadFn;
use super::watch::Watched;
use crate::base::{Error, RawHandle, locked};

pub(super) type Value = Box<dyn Any + Send + Sync>;

#[derive(Default)]
pub(super) struct Entry {
    pub name: PathBuf,
    /// With the name, its key in the manager's `names`. A part of another asset has none.
    pub kind: Option<TypeId>,
    /// `None` only while it is first being loaded.
    pub value: Option<Value>,
    pub generation: u64,
    /// `None` for an asset that was not made from files.
    pub load: Option<LoadFn>,
    /// The program asked for it, rather than another asset.
    pub is_pinned: bool,
    /// How many holders need it for now.
    pub hold_count: usize,
    pub watched: Vec<Watched>,
    /// Assets whose values went into this one, each with the generation that was read.
    pub made_from: Vec<(RawHandle, u64)>,
    /// Assets that it holds handles to.
    pub referred_to: Vec<RawHandle>,
    /// How many times other assets refer to it.
    pub user_count: usize,
    /// Whether a clone of the value may still need what it refers to.
    pub has_clones: Option<fn(&Value) -> bool>,
    /// Makes a cheap copy of the value, for a load in the background.
    pub share: Option<fn(&Value) -> Option<Value>>,
    /// Assets of its own, by their labels.
    pub parts: FxHashMap<String, RawHandle>,
    pub error: Option<Error>,
    pub warnings: Vec<Error>,
}

impl Entry {
    /// Whether it stays when no other asset uses it.
    pub fn is_wanted(&self) -> bool {
        self.is_pinned || self.hold_count > 0
    }

    pub fn has_clones(&self) -> bool {
        let test_and_value = self.has_clones.zip(self.value.as_ref());
        test_and_value.is_some_and(|(has_clones, value)| has_clones(value))
    }
}

/// Entries by their handles.
#[derive(Default)]
pub(super) struct Entries {
    /// Shared with each load in the background, so that its handles hold here too.
    handles: Arc<Mutex<SlotMap<RawHandle, ()>>>,
    entries: SecondaryMap<RawHandle, Entry>,
}

impl Entries {
    /// An empty set, whose handles differ from all of these.
    pub fn sibling(&self) -> Self {
        Self {
            handles: self.handles.clone(),
            entries: SecondaryMap::new(),
        }
    }

    pub fn add(&mut self, entry: Entry) -> RawHandle {
        let raw = locked(&self.handles).insert(());
        self.entries.insert(raw, entry);
        raw
    }

    /// Takes an entry out for good: its handle never names another.
    pub fn retire(&mut self, raw: RawHandle) -> Option<Entry> {
        let entry = self.entries.remove(raw)?;
        locked(&self.handles).remove(raw);
        Some(entry)
    }
}

impl Deref for Entries {
    type Target = SecondaryMap<RawHandle, Entry>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl DerefMut for Entries {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.entries
    }
}
