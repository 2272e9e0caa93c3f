//! Making an asset from its files, all or nothing.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::entries::{Entry, Value};
use super::watch::Watched;
use super::{Asset, Loader, ResourceManager, clean_name};
use crate::base::{Error, Handle, RawHandle, Result};

pub(super) type LoadFn = fn(&Path, &mut Loader<'_>) -> Result<Value>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    First,
    /// The first failed, so only built-in files are used.
    BuiltIn,
    Reload,
}

/// What one attempt used and made. The fields become those of the asset's [`Entry`].
#[derive(Default)]
pub(super) struct Trace {
    pub watched: Vec<Watched>,
    pub made_from: Vec<(RawHandle, u64)>,
    pub referred_to: Vec<RawHandle>,
    /// These replace the old ones only if the whole load succeeds.
    pub parts: Vec<(RawHandle, Value)>,
    pub warnings: Vec<Error>,
}

impl ResourceManager {
    pub(super) fn load_unpinned<T: Asset>(
        &mut self,
        name: &Path,
        must_fall_back: bool,
    ) -> Result<Handle<T>> {
        if let Some(handle) = self.find::<T>(name) {
            let is_still_loading = self.get(handle).is_none();
            return if is_still_loading {
                Err(cycle(name))
            } else {
                Ok(handle)
            };
        }
        let raw = self.add_entry::<T>(clean_name(name));
        self.entries[raw].load = Some(|name, loader| Ok(Box::new(T::load(name, loader)?)));
        self.entries[raw].has_clones =
            Some(|value| value.downcast_ref().is_some_and(T::has_clones));
        let handle = Handle::new(raw);
        let Err(error) = self.attempt(raw, Attempt::First) else {
            return Ok(handle);
        };

        let may_fall_back = self.falls_back || must_fall_back;
        let placeholder = if may_fall_back {
            T::placeholder()
        } else {
            None
        };
        let Some(placeholder) = placeholder else {
            self.watched_in_vain = std::mem::take(&mut self.entries[raw].watched);
            self.remove(handle);
            return Err(error);
        };
        if self.attempt(raw, Attempt::BuiltIn).is_err() {
            self.set_value(raw, Box::new(placeholder));
        }
        self.entries[raw].error = Some(error);
        Ok(handle)
    }

    /// Runs an asset's loader, and keeps what it made only if all of it worked.
    pub(super) fn attempt(&mut self, raw: RawHandle, attempt: Attempt) -> Result<()> {
        let Some(load) = self.entries[raw].load else {
            return Ok(());
        };
        let name = self.entries[raw].name.clone();
        let mut loader = Loader {
            resources: self,
            owner: raw,
            attempt,
            trace: Trace::default(),
        };
        let outcome = load(&name, &mut loader);
        let path = loader.path_of(&name);
        let trace = loader.trace;

        // After a fall back, it is still the broken files that are watched.
        if attempt != Attempt::BuiltIn {
            self.entries[raw].watched = trace.watched;
            self.entries[raw].made_from = trace.made_from;
        }
        if self.ingredients_of(raw).contains(&raw) {
            return Err(cycle(&name));
        }
        let value = outcome.map_err(|error| error.in_file(&path))?;

        self.set_value(raw, value);
        self.set_references(raw, trace.referred_to);
        let with_a_file = |warning: Error| match warning.file() {
            Some(_) => warning,
            None => warning.in_file(&path),
        };
        self.entries[raw].warnings = trace.warnings.into_iter().map(with_a_file).collect();
        self.replace_parts(raw, trace.parts);
        Ok(())
    }

    /// The entry for the part of `owner` that has this label.
    pub(super) fn part_of(&mut self, owner: RawHandle, label: &str) -> RawHandle {
        if let Some(&part) = self.entries[owner].parts.get(label)
            && self.entries.contains_key(part)
        {
            return part;
        }
        let part = self.entries.add(Entry {
            name: label.into(),
            ..Entry::default()
        });
        self.entries[owner].parts.insert(label.to_owned(), part);
        part
    }

    /// Gives an asset these parts, and frees those that it no longer has.
    fn replace_parts(&mut self, owner: RawHandle, parts: Vec<(RawHandle, Value)>) {
        let kept: FxHashSet<RawHandle> = parts.iter().map(|(part, _)| *part).collect();
        let old_parts = &mut self.entries[owner].parts;
        let dropped: Vec<_> = old_parts
            .extract_if(|_, part| !kept.contains(part))
            .collect();
        for (_, part) in dropped {
            self.entries.retire(part);
        }
        for (part, value) in parts {
            self.set_value(part, value);
        }
    }

    /// The assets whose values went into this one, however indirectly.
    pub(super) fn ingredients_of(&self, raw: RawHandle) -> Vec<RawHandle> {
        let mut found = Vec::new();
        let mut met = FxHashSet::default();
        let mut unvisited = vec![raw];
        while let Some(next) = unvisited.pop() {
            let Some(entry) = self.entries.get(next) else {
                continue;
            };
            for &(ingredient, _) in &entry.made_from {
                if met.insert(ingredient) {
                    found.push(ingredient);
                    unvisited.push(ingredient);
                }
            }
        }
        found
    }
}

fn cycle(name: &Path) -> Error {
    Error::new("it needs itself").in_file(name)
}
