//! Files that a program gave as bytes.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Files, names_in};
use crate::base::Result;

#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<PathBuf, Arc<[u8]>>,
}

impl MemoryFiles {
    pub fn insert(&mut self, name: PathBuf, bytes: Arc<[u8]>) {
        self.files.insert(name, bytes);
    }
}

impl Files for MemoryFiles {
    fn find(&self, name: &Path) -> Option<PathBuf> {
        self.files.contains_key(name).then(|| name.to_owned())
    }

    fn read(&self, path: &Path) -> Result<Arc<[u8]>> {
        let bytes = self
            .files
            .get(path)
            .ok_or(io::Error::from(ErrorKind::NotFound))?;
        Ok(bytes.clone())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        names_in(folder, self.files.keys())
    }
}
