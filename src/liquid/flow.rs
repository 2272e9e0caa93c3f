//! The steps of the flow, and taking up the edits between them.

use std::mem;

use super::kinds::Kinds;
use super::pages::{Chunks, Pages, Step};
use crate::base::IVec2;
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, Grid};
use crate::map::{Change, GameMap, MapWatch};

/// An edit that touches more chunks than this is taken for a new map.
const MAX_CHUNKS_AN_EDIT: f64 = 65_536.0;

/// Moves a map's liquids and falling blocks, as seen from the side.
///
/// A step depends on the map alone, and is the same on every platform. The flow itself only keeps
/// what it has read, and notices edits by itself. So keep one for each map, outside the state that
/// you save or rewind.
///
/// - Liquid stays out of cells that have something solid in their middle. Layers with an offset do
///   not count.
/// - Blocks fall, and reactions put their products, in the frontmost layer whose blocks collide.
///
/// [The module's page](super) has an example.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    watch: MapWatch,
    pages: Pages,
    awake: Chunks,
    reactions: Vec<IVec2>,
}

impl Flow {
    /// One that has read nothing yet. Its first step looks at all of the map's liquid.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves everything on by at most a cell, and says whether anything moved. Thirty steps a
    /// second suit the default [`Movement`](crate::Movement). What is at rest costs nothing.
    pub fn step(&mut self, map: &mut GameMap) -> bool {
        self.reactions.clear();
        self.catch_up(map);
        if self.awake.is_empty() {
            return false;
        }
        let mut step = Step {
            map,
            pages: &mut self.pages,
            awake: mem::take(&mut self.awake),
            stirred: Vec::new(),
            changed: Chunks::default(),
        };
        step.drop_blocks();
        for kind in 0..step.pages.kinds.liquids.len() {
            step.fall(kind);
            step.spread(kind);
            step.level(kind);
        }
        step.react(&mut self.reactions);
        self.awake = step.finish();
        // The pages have the step's own edits already.
        self.watch.take_changes(map, Default::default(), |_| {});
        !self.awake.is_empty()
    }

    /// The cells whose liquid reacted in the last step: the place for steam and a hiss.
    pub fn reactions(&self) -> &[IVec2] {
        &self.reactions
    }

    fn catch_up(&mut self, map: &GameMap) {
        let mut edited = Chunks::default();
        let mut is_new = !self.take_up_amounts(map, &mut edited);
        self.watch.take_changes(map, ALL_CELLS, |change| {
            let cells = match change {
                Change::Everything => ALL_CELLS,
                Change::Tiles(layer, cells) if layer.collides() => cells,
                Change::Tiles(..) => return,
                Change::Collider(area) => map.cells_over(area.into()),
            };
            let chunks = cells.coarse(CHUNK_BITS);
            is_new |= chunks.size().cast::<f64>().product() > MAX_CHUNKS_AN_EDIT;
            for chunk in chunks.cells().take_while(|_| !is_new) {
                edited.insert(chunk);
            }
        });
        if is_new {
            return self.start_afresh(map);
        }
        while let Some(chunk) = edited.pop_lowest() {
            self.pages.refresh(map, chunk);
            self.awake.insert_around(chunk);
        }
    }

    /// False if the map has other liquids than before.
    fn take_up_amounts(&mut self, map: &GameMap, edited: &mut Chunks) -> bool {
        let kinds = &mut self.pages.kinds.liquids;
        for (name, amounts) in map.liquid_planes() {
            let Some(kind) = kinds
                .iter_mut()
                .find(|kind| map.block(kind.block).name == name)
            else {
                return false;
            };
            amounts.for_each_changed_chunk(&kind.amounts, ALL_CELLS, |chunk| edited.insert(chunk));
            kind.amounts = amounts.clone();
        }
        kinds.len() == map.liquid_planes().count()
    }

    /// Wakes each chunk that has anything which can move.
    fn start_afresh(&mut self, map: &GameMap) {
        let kinds = Kinds::of(map);
        let nothing = Grid::default();
        self.awake = Chunks::default();
        for kind in &kinds.liquids {
            let wake = |chunk: IVec2| self.awake.insert(chunk);
            kind.amounts
                .for_each_changed_chunk(&nothing, ALL_CELLS, wake);
        }
        if let Some(layer) = kinds.layer {
            map.layer(layer)
                .grid
                .for_each_chunk(ALL_CELLS, |at, chunk| {
                    if chunk.blocks.may_have(|block| kinds.falls(block)) {
                        self.awake.insert(at);
                    }
                });
        }
        self.pages = Pages::new(kinds);
    }
}
