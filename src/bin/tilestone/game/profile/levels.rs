//! The player's own maps, and the best run of each level.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilestone::{Asset, Content, Error, GameMap, Loader, ResourceManager, Result, UserFolder};

use super::Profile;
use super::file_stem::escape;
use crate::game::play::Run;

const MAPS_FOLDER: &str = "maps";
const RUNS_FOLDER: &str = "runs";

#[derive(Serialize, Deserialize)]
struct RunFile {
    best: Run,
}

impl Asset for RunFile {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        loader.read_toml(name)
    }
}

fn run_file(level: &Path) -> PathBuf {
    let name = level.file_name().unwrap_or_default().to_string_lossy();
    Path::new(RUNS_FOLDER)
        .join(escape(&name))
        .with_added_extension("toml")
}

impl Profile {
    pub fn best_run(&self, level: &Path) -> Result<Option<Run>> {
        let Some(folder) = &self.folder else {
            return Ok(None);
        };
        if folder.read(run_file(level))?.is_none() {
            return Ok(None);
        }
        let mut resources = ResourceManager::new(Content::new());
        let file = resources.load::<RunFile>(folder.path(run_file(level)))?;
        Ok(Some(resources[file].best.clone()))
    }

    /// A file that cannot be read, such as a newer release's, is left as it is.
    pub fn keep_run(&self, level: &Path, run: &Run) -> Result<()> {
        self.best_run(level)?;
        let text = toml::to_string(&RunFile { best: run.clone() }).map_err(Error::new)?;
        let write =
            |folder: &UserFolder| folder.write(run_file(level), format!("version = 1\n{text}"));
        self.folder.as_ref().map_or(Ok(()), write)
    }

    pub fn exported_maps(&self) -> Vec<PathBuf> {
        let mut files = self
            .folder
            .as_ref()
            .map_or(Vec::new(), |folder| folder.list(MAPS_FOLDER));
        files.retain(|file| file.extension().is_some_and(|ending| ending == "tmx"));
        files
    }

    /// Writes a Tiled map under a name that is free, and gives its path.
    pub fn export(
        &self,
        name: &str,
        map: &GameMap,
        resources: &ResourceManager,
    ) -> Result<PathBuf> {
        let folder = self.folder()?.path(MAPS_FOLDER);
        std::fs::create_dir_all(&folder).map_err(|error| Error::new(error).in_file(&folder))?;
        let mut path = folder.join(escape(name)).with_added_extension("tmx");
        let mut number = 1;
        while path.exists() {
            number += 1;
            path = folder
                .join(escape(&format!("{name} {number}")))
                .with_added_extension("tmx");
        }
        map.write_tiled(resources, &path)?;
        Ok(path)
    }
}
