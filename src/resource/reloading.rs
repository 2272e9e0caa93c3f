//! Keeping assets up to date with their files, and saying what those files are and what is wrong
//! with them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::loading::Attempt;
use super::watch::{Watched, WatchedFile};
use super::{Patience, ResourceManager};
use crate::base::{Error, Handle, RawHandle};

impl ResourceManager {
    /// Reloads every asset whose files have changed, and says how many it tried. One that fails
    /// keeps its last good version. A window does this by itself.
    pub fn reload(&mut self) -> usize {
        self.reload_changed(Patience::AtOnce)
    }

    /// What is wrong with the files at present. An error goes once its file is mended.
    pub fn errors(&self) -> Vec<Error> {
        if self.entries.values().all(|entry| entry.error.is_none()) {
            return Vec::new();
        }
        let in_use = self.in_use().into_iter();
        in_use
            .filter_map(|raw| self.entries[raw].error.clone())
            .collect()
    }

    /// What the files hold at present that loads but does nothing, or not what was meant. The game
    /// loop shows each new one.
    pub fn warnings(&self) -> Vec<Error> {
        if self.entries.values().all(|entry| entry.warnings.is_empty()) {
            return Vec::new();
        }
        let in_use = self.in_use().into_iter();
        in_use
            .flat_map(|raw| self.entries[raw].warnings.clone())
            .collect()
    }

    /// The name of every file that the assets in use were made from, or looked for, in alphabetical
    /// order.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut names = BTreeSet::new();
        for raw in self.in_use() {
            names.extend(self.files_of(raw).map(|file| file.name.clone()));
        }
        names.into_iter().collect()
    }

    /// The name and bytes of each file that the asset's value was made from. Textures that it only
    /// refers to are left out.
    pub fn sources<T>(&self, handle: Handle<T>) -> Vec<(PathBuf, Arc<[u8]>)> {
        let mut sources = Vec::new();
        for raw in std::iter::once(handle.raw).chain(self.ingredients_of(handle.raw)) {
            for file in self.files_of(raw) {
                if let Some(bytes) = &file.bytes {
                    sources.push((file.name.clone(), bytes.clone()));
                }
            }
        }
        sources
    }

    pub(crate) fn reload_changed(&mut self, patience: Patience) -> usize {
        self.content.refresh();
        let mut count = 0;
        for raw in self.in_use() {
            if !self.is_out_of_date(raw, patience) {
                continue;
            }
            let outcome = self.attempt(raw, Attempt::Reload);
            if outcome.is_ok() {
                self.reloaded.insert(raw);
            }
            self.entries[raw].error = outcome.err();
            count += 1;
        }
        count
    }

    fn is_out_of_date(&mut self, raw: RawHandle, patience: Patience) -> bool {
        let Some(entry) = self.entries.get_mut(raw) else {
            return false;
        };
        for watched in &mut entry.watched {
            if watched.has_changed(&self.content, patience) {
                return true;
            }
        }
        self.entries[raw]
            .made_from
            .iter()
            .any(|&(ingredient, generation)| {
                self.entries
                    .get(ingredient)
                    .is_some_and(|entry| entry.generation != generation)
            })
    }

    fn files_of(&self, raw: RawHandle) -> impl Iterator<Item = &WatchedFile> {
        let watched = self
            .entries
            .get(raw)
            .map_or(&[][..], |entry| &entry.watched);
        watched.iter().filter_map(Watched::as_file)
    }

    /// The wanted assets and all that they use, each after those that it uses.
    fn in_use(&self) -> Vec<RawHandle> {
        let mut met = FxHashSet::default();
        let mut order = Vec::new();
        for (raw, entry) in self.entries.iter() {
            if entry.is_wanted() {
                self.visit(raw, &mut met, &mut order);
            }
        }
        order
    }

    fn visit(&self, raw: RawHandle, met: &mut FxHashSet<RawHandle>, order: &mut Vec<RawHandle>) {
        let Some(entry) = self.entries.get(raw) else {
            return;
        };
        if !met.insert(raw) {
            return;
        }
        for &other in &entry.referred_to {
            self.visit(other, met, order);
        }
        for &(ingredient, _) in &entry.made_from {
            self.visit(ingredient, met, order);
        }
        order.push(raw);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::base::Result;
    use crate::resource::{Asset, Content, Loader};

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
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let resources = ResourceManager::new(Content::built_in().folder(folder.path()));
        (folder, resources)
    }

    #[test]
    fn a_change_reaches_what_depends_on_it_once_the_file_is_still() {
        let (folder, mut resources) = manager(&[("total", "1\npart"), ("PART", "2")]);
        let total = resources.load::<Sum>("total").unwrap();
        std::fs::write(folder.path().join("PART"), "40").unwrap();
        let reloads: Vec<usize> = (0..6)
            .map(|_| resources.reload_changed(Patience::OnceSettled))
            .collect();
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
