//! What a map was when its file was read, so that a save can keep only what has changed since.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{GameMap, Layer};

#[derive(Debug)]
pub(super) struct Origin {
    file: PathBuf,
    /// It shares all that has not been edited. `None` for a map that was saved whole, which
    /// may be older than its file.
    map: Option<GameMap>,
}

impl GameMap {
    /// Notes that this is just what the file called `name` holds.
    pub(crate) fn mark_as_read_from(&mut self, name: &Path) {
        Arc::make_mut(&mut self.palette).shrink_to_fit();
        let mut map = self.clone();
        for layer in &mut map.layers {
            // This copy is never drawn, and must not count as a clone that is in use.
            layer.identity = Arc::default();
        }
        self.set_origin(name, Some(map));
    }

    pub(crate) fn set_origin(&mut self, file: &Path, map: Option<GameMap>) {
        let file = file.to_owned();
        self.origin = Some(Arc::new(Origin { file, map }));
    }

    /// The name of the file that it came from.
    pub(crate) fn file(&self) -> Option<&Path> {
        Some(&self.origin.as_ref()?.file)
    }

    /// The map as that file had it.
    pub(crate) fn original(&self) -> Option<&GameMap> {
        self.origin.as_ref()?.map.as_ref()
    }

    /// A clone with every edit since it was read undone.
    pub(crate) fn unedited(&self) -> Self {
        let mut map = self.original().unwrap_or(self).clone();
        map.origin.clone_from(&self.origin);
        for (layer, edited) in map.layers.iter_mut().zip(&self.layers) {
            layer.identity = edited.identity.clone();
        }
        map
    }

    pub(crate) fn set_layers(&mut self, layers: Vec<Layer>) {
        self.layers = layers;
    }
}
