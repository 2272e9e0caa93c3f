//! The mods that are in use: those of the command line, and those in the player's folder.

use std::path::PathBuf;

use tilestone::{Content, Context};

use super::Profile;
use super::audit::FolderWatch;

pub struct Mods {
    /// The content with none of them.
    base: Content,
    /// Those of the command line, and whether each is on. They win over the player's own.
    pub given: Vec<(PathBuf, bool)>,
    /// The folders that the content now has, the last winning.
    in_use: Vec<PathBuf>,
    watches: Vec<FolderWatch>,
}

impl Mods {
    /// The content in use must be `base` with the `given` folders over it.
    pub fn new(base: Content, given: &[PathBuf]) -> Self {
        Self {
            base,
            given: given.iter().map(|folder| (folder.clone(), true)).collect(),
            in_use: given.to_vec(),
            watches: given.iter().cloned().map(FolderWatch::start).collect(),
        }
    }

    /// Reloads the content if other mods are wanted than are in use.
    pub fn apply(&mut self, context: &mut Context, profile: &Profile) {
        let own = profile
            .settings
            .mods
            .iter()
            .filter_map(|name| Some(profile.mods_folder()?.join(name)))
            .filter(|folder| folder.is_dir());
        let given = self.given.iter().filter(|(_, is_on)| *is_on);
        let wanted: Vec<PathBuf> = own.chain(given.map(|(folder, _)| folder.clone())).collect();
        if wanted != self.in_use {
            context
                .resources
                .set_content(wanted.iter().fold(self.base.clone(), Content::folder));
            context.resources.reload();
            self.watches = wanted.iter().cloned().map(FolderWatch::start).collect();
            self.in_use = wanted;
        }
        for warning in self.watches.iter().flat_map(FolderWatch::new_warnings) {
            context.warn(warning);
        }
    }
}
