//! Placement for the commonest moves: through empty cells, or along a solid tile that the box is flush with.
//!
//! One look at the few cells that the move covers replaces the general sweep. Anything else that is
//! met hands the move back to that.

use wide::f64x2;

use super::grid::{CHUNK_BITS, chunk_of, index_in_chunk};
use super::palette::{Palette, SOLID};
use super::{GameMap, LayerCollision};
use crate::base::{DVec2, IVec2, Rect, vec2};
use crate::physics::{ON_FACE, Placement, SKIN, THINNEST, start_flush_before};

/// Adding this leaves no bits for a fraction, and the whole part in the low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// Less than a cell's half, so that a point on an edge rounds to the side that is meant.
const HALF: f64 = 0.5 - 1e-8;
/// With more cells than this along a side, the general sweep looks at fewer.
const MAX_SPAN: f64 = 8.0;

/// The first and the last cell that a move covers.
#[derive(Clone, Copy)]
struct Covered {
    first: IVec2,
    last: IVec2,
}

impl Covered {
    /// `None` if they are many or far out, or the numbers are bad.
    #[inline(always)]
    fn by(rect: Rect, shift: DVec2, palette: &Palette) -> Option<Self> {
        let [start, size, shift, side, per_pixel] = [
            rect.position,
            rect.size,
            shift,
            palette.tile_size,
            palette.tiles_a_pixel,
        ]
        .map(|v| f64x2::from_array(v.into()));
        let moved = start + shift;
        let (min, max) = (start.fast_min(moved), start.fast_max(moved) + size);
        let (first, after) = (
            min * per_pixel - HALF + ROUNDER,
            max * per_pixel + HALF + ROUNDER,
        );
        let (low, high) = (first - ROUNDER, after - ROUNDER);
        // Rounding can misjudge a cell's edge. Every comparison with a NaN fails too.
        let is_sound = (low * side).simd_le(min)
            & (moved + size).simd_le(high * side)
            & max.simd_le(high * side)
            & size.simd_gt(f64x2::splat(THINNEST))
            & (high - low).simd_le(f64x2::splat(MAX_SPAN))
            & low.abs().simd_lt(f64x2::splat(1e7));
        let whole =
            |rounded: f64x2| IVec2::from(rounded.to_array().map(|value| value.to_bits() as i32));
        is_sound.all().then(|| Self {
            first: whole(first),
            last: whole(after) - vec2(1, 1),
        })
    }

    /// The values of all the cells, or-ed together. Most spans have one cell or two, and need no loop.
    #[inline(always)]
    fn any_of(self, value: impl Fn(IVec2) -> u16) -> u16 {
        let Self { first, last } = self;
        let mut all = value(first)
            | value(vec2(last.x, first.y))
            | value(vec2(first.x, last.y))
            | value(last);
        if (last.x - first.x) | (last.y - first.y) > 1 {
            for y in first.y..last.y + 1 {
                all = (first.x..last.x + 1).fold(all, |all, x| all | value(vec2(x, y)));
            }
        }
        all
    }
}

/// A move in progress.
struct Slide<'a> {
    rect: Rect,
    shift: DVec2,
    covered: Covered,
    palette: &'a Palette,
}

impl Slide<'_> {
    #[inline(always)]
    fn finish(mut self, block_at: impl Fn(IVec2) -> u16) -> Option<Placement> {
        let class_at = |cell: IVec2| {
            self.palette
                .classes
                .get(usize::from(block_at(cell)))
                .copied()
                .unwrap_or(0)
        };
        let contact = self
            .stop::<1>(class_at)
            .or_else(|| self.stop::<0>(class_at));
        let is_clear = self.covered.any_of(&block_at) == 0
            || self.covered.any_of(|cell| class_at(cell).into()) == 0;
        is_clear.then(|| Placement::along(self.rect.position, self.shift, contact))
    }

    /// Ends the move along this axis if the box is flush with a solid cell, and gives the
    /// normal and that cell.
    #[inline(always)]
    fn stop<const AXIS: usize>(
        &mut self,
        class_at: impl Fn(IVec2) -> u8,
    ) -> Option<(IVec2, IVec2)> {
        let (
            Self {
                rect,
                shift,
                covered: Covered { first, last },
                palette,
            },
            beside,
        ) = (self, 1 - AXIS);
        let edge = |cell: i32| f64::from(cell) * palette.tile_size[AXIS];
        let (mut normal, mut cell) = (IVec2::zeros(), IVec2::zeros());
        (normal[AXIS], cell[AXIS]) = match (shift[AXIS], rect.position[AXIS]) {
            (shift, start)
                if shift > SKIN
                    && start == start_flush_before(edge(last[AXIS]), rect.size[AXIS]) =>
            {
                (-1, last[AXIS])
            }
            (shift, start) if shift < -SKIN && start == edge(first[AXIS] + 1) => (1, first[AXIS]),
            _ => return None,
        };
        let middle =
            (rect.position[beside] + rect.size[beside] * 0.5) * palette.tiles_a_pixel[beside];
        cell[beside] = (middle - 1.0 + HALF + ROUNDER).to_bits() as i32;
        if class_at(cell) != SOLID {
            // On a ledge, the middle is over nothing and the one other cell holds the box.
            let is_on_ledge = class_at(cell) == 0 && last[beside] == first[beside] + 1;
            cell[beside] = first[beside] + last[beside] - cell[beside];
            let (start, seam) = (
                rect.position[beside],
                f64::from(last[beside]) * palette.tile_size[beside],
            );
            if !(is_on_ledge
                && start < seam - ON_FACE
                && seam + ON_FACE < start + rect.size[beside]
                && class_at(cell) == SOLID)
            {
                return None;
            }
        }
        shift[AXIS] = 0.0;
        (first[AXIS], last[AXIS]) = (
            first[AXIS] + normal[AXIS].max(0),
            last[AXIS] + normal[AXIS].min(0),
        );
        Some((normal, cell))
    }
}

impl GameMap {
    /// Where the box ends up, if the move is of the simple kind.
    #[inline(always)]
    pub(super) fn slide_short(&self, rect: Rect, shift: DVec2) -> Option<Placement> {
        let palette = &*self.palette;
        let mut colliding = self
            .layers
            .iter()
            .filter(|layer| layer.collision != LayerCollision::None);
        let (Some(layer), None) = (colliding.next(), colliding.next()) else {
            return None;
        };
        let covered @ Covered { first, last } = Covered::by(rect, shift, palette)?;
        let is_simple = layer.collision == LayerCollision::Blocks
            && layer.offset.x.to_bits() | layer.offset.y.to_bits() == 0
            && palette.shape_overhang == 0
            && self.colliders().is_empty()
            && self
                .bounds
                .is_none_or(|bounds| bounds.contains(first) && bounds.contains(last));
        if !is_simple {
            return None;
        }

        let slide = Slide {
            rect,
            shift,
            covered,
            palette,
        };
        if ((first.x ^ last.x) | (first.y ^ last.y)) >> CHUNK_BITS != 0 {
            return slide.finish(|cell| layer.get(cell).block.0);
        }
        match layer.grid.chunk(chunk_of(first)) {
            Some(chunk) => slide.finish(|cell| chunk.blocks[index_in_chunk(cell)]),
            None => slide.finish(|_| 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::MapObstacles;
    use crate::base::{DVec2, Random, Rect, vec2};
    use crate::map::{Block, BlockId, CellRange, GameMap, Layer};
    use crate::physics::{PlaceOptions, place_among};

    #[test]
    fn gives_what_the_general_sweep_gives() {
        let (mut map, mut random, mut contacts) =
            (GameMap::new(vec2(16.0, 12.0)), Random::new(1), 0);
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
        let cells = |placed: &super::Placement| {
            placed
                .steps()
                .iter()
                .map(|step| step.cell)
                .collect::<Vec<_>>()
        };
        for _ in 0..200_000 {
            // Half of the cases lie on a coarse grid, where edges and corners meet exactly.
            let step = if random.chance(0.5) {
                4.0
            } else {
                1.0 / 1024.0
            };
            let mut pick = |range: std::ops::Range<f64>| {
                DVec2::from_fn(|_, _| (random.float(range.clone()) / step).round() * step)
            };
            let (rect, shift) = (
                Rect {
                    position: pick(-400.0..400.0),
                    size: pick(2.0..24.0),
                },
                pick(-9.0..9.0),
            );
            // Most start where an earlier move has left them, flush with something.
            let rect = Rect {
                position: map.place(rect, shift * 2.0).position,
                ..rect
            };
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
