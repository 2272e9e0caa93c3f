//! Numbers the different looks that a layer's cells have shown.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::LayerView;
use crate::base::{DVec2, IVec2, Rect, vec2};
use crate::map::grid::{CHUNK_SIDE, Chunk, chunk_of, index_in_chunk};
use crate::map::{Block, BlockId, CellRange, Flip, Palette};
use crate::tile_art::Look;
use crate::tile_art::trim::{self, Edges};

/// An index into a layer's looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LookId(pub u32);

impl LookId {
    pub const EMPTY: Self = Self(0);
    const NOT_SEEN: Self = Self(u32::MAX);
}

pub(super) struct Looks {
    palette: Arc<Palette>,
    has_trim: bool,
    has_overhang: bool,
    all: Vec<Look>,
    /// For each block, its plain look: nearly every cell's.
    plain: Vec<LookId>,
    others: FxHashMap<Look, LookId>,
    /// The blocks of the cells being read, and of their neighbours.
    blocks_around: Vec<BlockId>,
}

impl Looks {
    pub fn new(palette: Arc<Palette>) -> Self {
        let mut plain = vec![LookId::NOT_SEEN; palette.blocks.len()];
        plain[BlockId::EMPTY.index()] = LookId::EMPTY;
        Self {
            has_trim: palette.blocks.iter().any(|block| block.trim.is_some()),
            has_overhang: false,
            all: vec![Look::default()],
            plain,
            others: FxHashMap::default(),
            blocks_around: Vec::new(),
            palette,
        }
    }

    /// In the order of their ids.
    pub fn all(&self) -> &[Look] {
        &self.all
    }

    /// Whether a tile that overhangs its cell has been met.
    pub fn has_overhang(&self) -> bool {
        self.has_overhang
    }

    /// How many cells away a tile can change another's look.
    pub fn trim_reach(&self) -> i32 {
        if self.has_trim { 1 } else { 0 }
    }

    /// Gives `visit` the first cell and the looks of each row of `cells`, which lie in one chunk.
    pub fn read(
        &mut self,
        view: &LayerView<'_>,
        cells: CellRange,
        mut visit: impl FnMut(IVec2, &[LookId]),
    ) {
        let chunk = view.layer.grid.chunk(chunk_of(cells.min));
        if self.has_trim && chunk.is_some() {
            self.gather_blocks(view, cells.grown(1));
        }
        let mut looks = [LookId::EMPTY; CHUNK_SIDE as usize];
        let row = &mut looks[..cells.size().x as usize];
        for y in cells.min.y..cells.max.y {
            let first_cell = vec2(cells.min.x, y);
            match chunk {
                None => {}
                Some(chunk) if !self.has_trim && chunk.flips.is_none() => {
                    self.read_plain_row(chunk, first_cell, row);
                }
                Some(chunk) => {
                    for (x, look) in (cells.min.x..).zip(&mut *row) {
                        *look = self.read_cell(view, chunk, cells, vec2(x, y));
                    }
                }
            }
            visit(first_cell, row);
        }
    }

    fn gather_blocks(&mut self, view: &LayerView<'_>, around: CellRange) {
        self.blocks_around.clear();
        self.blocks_around
            .resize(around.size().product() as usize, BlockId::EMPTY);
        view.layer.for_each_tile(around, |cell, tile| {
            self.blocks_around[around.index_of(cell)] = tile.block;
        });
    }

    fn read_plain_row(&mut self, chunk: &Chunk, first_cell: IVec2, row: &mut [LookId]) {
        let blocks = chunk.blocks.row_of(first_cell);
        let first_column = (first_cell.x & (CHUNK_SIDE - 1)) as usize;
        for (look, &block) in row.iter_mut().zip(&blocks[first_column..]) {
            *look = self.plain_id(BlockId(block));
        }
    }

    /// `cell` is one of the `cells` being read.
    #[inline]
    fn read_cell(
        &mut self,
        view: &LayerView<'_>,
        chunk: &Chunk,
        cells: CellRange,
        cell: IVec2,
    ) -> LookId {
        let tile = chunk.get(index_in_chunk(cell));
        let mut edges = Edges::default();
        if self.palette.get(tile.block).trim.is_some() {
            let around = cells.grown(1);
            let bounds = view.map.bounds();
            edges = Edges::of(&self.palette, tile.block, |step: IVec2| {
                // Terrain runs on past the map's edge, with no trim there.
                let is_on_map = bounds.is_none_or(|bounds| bounds.contains(cell + step));
                is_on_map.then(|| self.blocks_around[around.index_of(cell + step)])
            });
        }
        if edges == Edges::default() && tile.flip == Flip::default() {
            return self.plain_id(tile.block);
        }
        let look = Look { tile, edges };
        if let Some(&id) = self.others.get(&look) {
            return id;
        }
        let id = self.add(look);
        self.others.insert(look, id);
        id
    }

    /// An id from another map, with no block here, counts as empty.
    #[inline]
    fn plain_id(&mut self, block: BlockId) -> LookId {
        match self.plain.get(block.index()) {
            Some(&LookId::NOT_SEEN) => {
                let id = self.add(Look::plain(block));
                self.plain[block.index()] = id;
                id
            }
            Some(&id) => id,
            None => LookId::EMPTY,
        }
    }

    #[cold]
    fn add(&mut self, look: Look) -> LookId {
        if look.tile.block.index() >= self.plain.len() {
            return LookId::EMPTY;
        }
        let tile_size = self.palette.tile_size;
        // Tiled draws a tile that is turned on an oblong grid at its own size.
        let is_turned_oblong = look.tile.flip.diagonal && tile_size.x != tile_size.y;
        if is_turned_oblong || overhangs(self.palette.get(look.tile.block), tile_size) {
            self.has_overhang = true;
        }
        self.all.push(look);
        LookId(self.all.len() as u32 - 1)
    }
}

/// Whether the block is drawn as a sprite in a layer that has overhanging tiles. Only terrain,
/// whose look is painted, stays in the window.
pub(super) fn is_loose(block: &Block, tile_size: DVec2) -> bool {
    overhangs(block, tile_size) || !trim::is_shaped(block)
}

fn overhangs(block: &Block, tile_size: DVec2) -> bool {
    let is_other_than_cell = |area: Rect| area != Rect::from_size(tile_size);
    block.rotation != 0.0 || block.picture_area.is_some_and(is_other_than_cell)
}
