//! Paints the pictures of tiles in memory, with their flips, tints and trim.

pub(crate) mod picture;
pub(crate) mod recipe;
pub(crate) mod sources;
pub(crate) mod trim;

use self::trim::Edges;
use crate::map::{BlockId, Tile};

/// All that decides a cell's picture, apart from the time.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub tile: Tile,
    pub edges: Edges,
}

impl Look {
    /// Neither trimmed nor flipped.
    #[inline]
    pub fn plain(block: BlockId) -> Self {
        Self {
            tile: block.into(),
            edges: Edges::default(),
        }
    }
}
