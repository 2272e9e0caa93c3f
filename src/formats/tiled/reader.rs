//! The state of reading one map with all that it refers to.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::check_kind;
use super::object::Draft;
use super::picture::Picture;
use super::tileset::Tileset;
use super::tree::Node;
use crate::base::Result;
use crate::formats::MAX_FAULTS;
use crate::map::{CellRange, GameMap};
use crate::physics::Collider;
use crate::resource::Loader;

const MAX_FILE_DEPTH: usize = 8;
/// Convex collision pieces in a map; a tile's count once for each flip.
const MAX_PIECES: usize = 1_000_000;

/// Each kind of element adds the methods that read it, in its own file.
pub(super) struct Reader<'a, 'b> {
    pub loader: &'a mut Loader<'b>,
    pub map: GameMap,
    pub is_infinite: bool,
    pub tilesets: Vec<Tileset>,
    pub tileset_names: FxHashSet<String>,
    /// The index in `tilesets` of each one that has a file of its own.
    pub external_tilesets: FxHashMap<PathBuf, usize>,
    /// `None` marks a template that is still being read.
    pub templates: FxHashMap<PathBuf, Option<Draft>>,
    pub pictures: FxHashMap<String, Picture>,
    pub colliders: Vec<Collider>,
    /// All the cells that layers have data for.
    pub extent: CellRange,
    pub spent: Spent,
    file_depth: usize,
}

/// What has been spent so far, against the limits.
#[derive(Default)]
pub(super) struct Spent {
    pub cells: u64,
    pub chunks: usize,
    pub pixels: u64,
    pub pieces: usize,
    pub copied_bytes: usize,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, map: GameMap) -> Self {
        Self {
            loader,
            map,
            is_infinite: false,
            tilesets: Vec::new(),
            tileset_names: FxHashSet::default(),
            external_tilesets: FxHashMap::default(),
            templates: FxHashMap::default(),
            pictures: FxHashMap::default(),
            colliders: Vec::new(),
            extent: CellRange::default(),
            spent: Spent::default(),
            file_depth: 0,
        }
    }

    /// Reads another file, whose root must be a `kind`, and puts its faults down to it.
    pub fn read_file<T>(
        &mut self,
        name: &Path,
        kind: &str,
        read_root: impl FnOnce(&mut Self, &Node<'_>, &Path) -> Result<T>,
    ) -> Result<T> {
        let text = self.loader.read_text(name)?;
        self.file_depth += 1;
        let outcome = match self.parse_root(&text, kind) {
            Ok(root) => read_root(self, &root, name),
            Err(error) => Err(error),
        };
        self.file_depth -= 1;
        outcome.map_err(|error| error.in_file(self.loader.path_of(name)))
    }

    fn parse_root<'t>(&self, text: &'t str, kind: &str) -> Result<Node<'t>> {
        let root = Node::parse(text)?;
        check_kind(&root, kind)?;
        if self.file_depth > MAX_FILE_DEPTH {
            return Err(root.fault(format!(
                "files name each other deeper than the limit of {MAX_FILE_DEPTH}"
            )));
        }
        Ok(root)
    }

    pub fn count_pieces(&mut self, count: usize, node: &Node<'_>) -> Result<()> {
        self.spent.pieces += count;
        if self.spent.pieces > MAX_PIECES {
            return Err(node.fault(format!(
                "collision shapes have more than the limit of {MAX_PIECES} pieces"
            )));
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        let warnings = &mut self.map.info_mut().warnings;
        if !warnings.contains(&warning) && warnings.len() < MAX_FAULTS {
            warnings.push(warning);
        }
    }
}
