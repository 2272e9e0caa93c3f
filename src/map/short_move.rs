//! Placement for the commonest moves: through empty cells, or along a solid tile that the box is
//! flush with.
//!
//! One look at the few cells that the move covers replaces the general sweep. Anything else that is
//! met hands the move back to that.

use super::covered_cells::{CoveredCells, cell_holding};
use super::grid::{chunk_of, index_in_chunk};
use super::palette::{PASSABLE, Palette, SOLID};
use super::{GameMap, Layer, LayerCollision};
use crate::base::{DVec2, IVec2, Rect};
use crate::physics::{ON_FACE, Placement, SKIN, TileContact, X, Y, start_flush_before};

impl GameMap {
    /// Where the box ends up, if the move is of the simple kind.
    #[inline(always)]
    pub(super) fn slide_short(&self, rect: Rect, shift: DVec2) -> Option<Placement> {
        let palette = &*self.palette;
        let layer = self.only_colliding_layer()?;
        let covered = CoveredCells::of_move(rect, shift, palette)?;
        if !self.has_only_aligned_tiles(layer, covered) {
            return None;
        }

        let slide = Slide {
            rect,
            shift,
            covered,
            palette,
        };
        if covered.spans_chunks() {
            return slide.finish(|cell| layer.get(cell).block.0);
        }
        match layer.grid.chunk(chunk_of(covered.first)) {
            Some(chunk) => slide.finish(|cell| chunk.blocks.get(index_in_chunk(cell))),
            None => slide.finish(|_| 0),
        }
    }

    #[inline(always)]
    fn only_colliding_layer(&self) -> Option<&Layer> {
        let mut layers = self.colliding_layers();
        let first = layers.next()?;
        layers.next().is_none().then_some(first)
    }

    /// Whether all that can block in the `covered` cells is the blocks of `layer`, each within its
    /// own cell.
    #[inline(always)]
    fn has_only_aligned_tiles(&self, layer: &Layer, covered: CoveredCells) -> bool {
        // Testing the bits takes one branch for both axes.
        let has_no_offset = (layer.offset.x.to_bits() | layer.offset.y.to_bits()) == 0;
        layer.collision == LayerCollision::Blocks
            && has_no_offset
            && self.palette.is_plain
            && self.colliders().is_empty()
            && covered.are_within(self.bounds)
    }
}

/// A move in progress.
struct Slide<'a> {
    rect: Rect,
    shift: DVec2,
    covered: CoveredCells,
    palette: &'a Palette,
}

impl Slide<'_> {
    /// The placement, unless the box meets more than one face that it is flush with already.
    #[inline(always)]
    fn finish(mut self, block_at: impl Fn(IVec2) -> u16) -> Option<Placement> {
        let palette = self.palette;
        let class_at = |cell: IVec2| palette.class_of(block_at(cell));
        let mut contact = self.stop_if_flush::<Y>(class_at);
        if contact.is_none() {
            contact = self.stop_if_flush::<X>(class_at);
        }
        // Empty cells are the commonest, and need no look-up of their class.
        let is_clear = self.covered.are_all_zero(&block_at)
            || self.covered.are_all_zero(|cell| class_at(cell).into());
        if !is_clear {
            return None;
        }
        Some(Placement::along(self.rect.position, self.shift, contact))
    }

    /// Ends the move along this axis if the box is flush with a solid cell.
    #[inline(always)]
    fn stop_if_flush<const AXIS: usize>(
        &mut self,
        class_at: impl Fn(IVec2) -> u8,
    ) -> Option<TileContact> {
        let first = self.covered.first[AXIS];
        let last = self.covered.last[AXIS];
        let shift = self.shift[AXIS];
        let start = self.rect.position[AXIS];
        let edge_of = |cell: i32| f64::from(cell) * self.palette.tile_size[AXIS];

        let mut contact = TileContact::default();
        if shift > SKIN && start == start_flush_before(edge_of(last), self.rect.size[AXIS]) {
            contact.normal[AXIS] = -1;
            contact.cell[AXIS] = last;
        } else if shift < -SKIN && start == edge_of(first + 1) {
            contact.normal[AXIS] = 1;
            contact.cell[AXIS] = first;
        } else {
            return None;
        }
        contact.cell = self.find_support::<AXIS>(contact.cell, class_at)?;

        // The move no longer covers the row or column that stopped it.
        self.shift[AXIS] = 0.0;
        self.covered.first[AXIS] += contact.normal[AXIS].max(0);
        self.covered.last[AXIS] += contact.normal[AXIS].min(0);
        Some(contact)
    }

    /// The solid cell that holds the box, in the row or column that `cell[AXIS]` names.
    #[inline(always)]
    fn find_support<const AXIS: usize>(
        &self,
        mut cell: IVec2,
        class_at: impl Fn(IVec2) -> u8,
    ) -> Option<IVec2> {
        let across = if AXIS == X { Y } else { X };
        let start = self.rect.position[across];
        let size = self.rect.size[across];
        let middle = (start + size * 0.5) * self.palette.tiles_a_pixel[across];
        cell[across] = cell_holding(middle);
        let middle_class = class_at(cell);
        if middle_class == SOLID {
            return Some(cell);
        }

        // On a ledge, the middle is over nothing and the one other cell holds the box.
        let first = self.covered.first[across];
        let last = self.covered.last[across];
        let is_on_ledge = middle_class == PASSABLE && last == first + 1;
        let seam = f64::from(last) * self.palette.tile_size[across];
        let straddles_seam = start < seam - ON_FACE && seam + ON_FACE < start + size;
        cell[across] = first + last - cell[across];
        let is_held = is_on_ledge && straddles_seam && class_at(cell) == SOLID;
        is_held.then_some(cell)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;
    use crate::base::{Random, vec2};
    use crate::map::{Block, BlockId, CellRange, MapObstacles};
    use crate::physics::{PlaceOptions, place_among};

    /// A map in which a quarter of the cells are solid.
    fn rubble(random: &mut Random) -> GameMap {
        let mut map = GameMap::new(vec2(16.0, 12.0));
        let stone = map.add_block(Block::solid("stone")).unwrap();
        map.add_layer(Layer::new("blocks"));
        map.layer_mut(0)
            .fill(CellRange::new(-40, -40, 80, 80), |_| {
                if random.chance(0.25) {
                    stone
                } else {
                    BlockId::EMPTY
                }
            });
        map
    }

    fn cells(placement: &Placement) -> Vec<Option<IVec2>> {
        placement.steps().iter().map(|step| step.cell).collect()
    }

    #[test]
    fn gives_what_the_general_sweep_gives() {
        let mut random = Random::new(1);
        let map = rubble(&mut random);
        let mut contacts = 0;
        for _ in 0..200_000 {
            // Half of the cases lie on a coarse grid, where edges and corners meet exactly.
            let step = if random.chance(0.5) {
                4.0
            } else {
                1.0 / 1024.0
            };
            let mut pick = |range: Range<f64>| {
                DVec2::from_fn(|_, _| (random.float(range.clone()) / step).round() * step)
            };
            let mut rect = Rect {
                position: pick(-400.0..400.0),
                size: pick(2.0..24.0),
            };
            let shift = pick(-9.0..9.0);
            // Most start where an earlier move has left them, flush with something.
            rect.position = map.place(rect, shift * 2.0).position;
            let Some(quick) = map.slide_short(rect, shift) else {
                continue;
            };
            let general = place_among(&MapObstacles::new(&map), rect, shift, PlaceOptions::new());
            assert!(
                (quick.position - general.position).norm() < 1e-9
                    && quick.blocked == general.blocked
                    && cells(&quick) == cells(&general),
                "{rect:?} by {shift:?}: {quick:?}, {general:?}"
            );
            contacts += quick.steps().len();
        }
        assert!(contacts > 5000, "{contacts}");
    }
}
