//! Placement for the commonest moves: through empty cells, or along a solid tile that the box is flush with.
//!
//! One look at the few cells that the move covers replaces the general sweep. Anything else that is
//! met hands the move back to that.

use super::grid::{CHUNK_BITS, chunk_of, index_in_chunk};
use super::palette::SOLID;
use super::{GameMap, LayerCollision};
use crate::physics::{Owner, Placement, Response, SKIN, start_flush_before};
use crate::{DVec2, IVec2, Rect, vec2};

/// Adding this leaves no bits for a fraction, and the whole part in the low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// With more cells than this along a side, the general sweep looks at fewer.
const MAX_SPAN: f64 = 8.0;

/// The box's motion along one axis.
#[derive(Clone, Copy)]
struct Track {
    start: f64,
    size: f64,
    shift: f64,
    side: f64,
    per_pixel: f64,
    /// The first and the last cell that the whole move covers.
    first: i32,
    last: i32,
    is_sound: bool,
}

#[inline(always)]
fn floor(value: f64) -> f64 {
    let nearest = (value + ROUNDER) - ROUNDER;
    nearest - if nearest > value { 1.0 } else { 0.0 }
}

#[inline(always)]
fn nearest_whole(value: f64) -> i32 {
    (value + ROUNDER).to_bits() as i32
}

impl Track {
    #[inline(always)]
    fn new(start: f64, size: f64, shift: f64, side: f64, per_pixel: f64) -> Self {
        let moved = start + shift;
        // Written so that a NaN in either reaches the checks.
        let (min, max) = (if start < moved { start } else { moved }, if start > moved { start } else { moved } + size);
        let (first, after) = (floor(min * per_pixel), -floor(-max * per_pixel));
        let (low, high) = (first * side, after * side);
        // Rounding can misjudge a cell's edge.
        let is_sound =
            (low <= min) & (max <= high) & (size > 16.0 * SKIN) & (after - first <= MAX_SPAN) & (first.abs() < 1e7);
        let (first, last) = (nearest_whole(first), nearest_whole(after).wrapping_sub(1));
        Self { start, size, shift, side, per_pixel, first, last, is_sound }
    }

    /// The cell ahead, if the box starts flush with it and goes no further than into it.
    #[inline(always)]
    fn flush_cell(&self) -> Option<i32> {
        if self.shift > SKIN {
            let is_flush = self.start == start_flush_before(f64::from(self.last) * self.side, self.size);
            is_flush.then_some(self.last)
        } else {
            ((self.shift < -SKIN) & (self.start == f64::from(self.first + 1) * self.side)).then_some(self.first)
        }
    }

    /// The cell of the box's middle, at the start.
    #[inline(always)]
    fn middle(&self) -> i32 {
        nearest_whole((self.start + self.size * 0.5) * self.per_pixel - 0.5).max(self.first).min(self.last)
    }
}

impl GameMap {
    /// Where the box ends up, if the move is of the simple kind.
    #[inline(always)]
    pub(super) fn slide_short(&self, rect: Rect, shift: DVec2) -> Option<Placement> {
        let palette = &*self.palette;
        let mut colliding = self.layers.iter().filter(|layer| layer.collision != LayerCollision::None);
        let (Some(layer), None) = (colliding.next(), colliding.next()) else { return None };
        let track = |axis: usize| {
            let (side, per_pixel) = (palette.tile_size[axis], palette.tiles_a_pixel[axis]);
            Track::new(rect.position[axis], rect.size[axis], shift[axis], side, per_pixel)
        };
        let (x, y) = (track(0), track(1));
        let is_simple = (layer.collision == LayerCollision::Blocks)
            & (layer.offset.x.to_bits() | layer.offset.y.to_bits() == 0)
            & (palette.shape_overhang == 0)
            & self.colliders().is_empty();
        let meets_the_edge = self.bounds.is_some_and(|bounds| {
            (x.first < bounds.min.x) | (y.first < bounds.min.y) | (x.last >= bounds.max.x) | (y.last >= bounds.max.y)
        });
        if !(is_simple & x.is_sound & y.is_sound) | meets_the_edge {
            return None;
        }

        let class = |block: u16| palette.classes.get(usize::from(block)).copied().unwrap_or(0);
        if ((x.first ^ x.last) | (y.first ^ y.last)) >> CHUNK_BITS != 0 {
            return slide(x, y, |cell| class(layer.get(cell).block.0));
        }
        match layer.grid.chunk(chunk_of(vec2(x.first, y.first))) {
            Some(chunk) => slide(x, y, |cell| class(chunk.blocks[index_in_chunk(cell)])),
            None => slide(x, y, |_| 0),
        }
    }
}

#[inline(always)]
fn slide(mut x: Track, mut y: Track, class: impl Fn(IVec2) -> u8) -> Option<Placement> {
    let mut placement = Placement::at(vec2(x.start, y.start), Response::Slide);
    let is_solid = |cell: &IVec2| class(*cell) == SOLID;
    if let Some(cell) = y.flush_cell().map(|row| vec2(x.middle(), row)).filter(is_solid) {
        placement.record(vec2(0.0, stop(&mut y)), Owner::Cell(cell));
    } else if let Some(cell) = x.flush_cell().map(|column| vec2(column, y.middle())).filter(is_solid) {
        placement.record(vec2(stop(&mut x), 0.0), Owner::Cell(cell));
    }
    placement.position = vec2(x.start + x.shift, y.start + y.shift);
    let row = |y: i32| across(x.first, x.last, |x| class(vec2(x, y)));
    (across(y.first, y.last, row) == 0).then_some(placement)
}

/// Keeps the box out of the cell that it is flush with, and gives the normal of that cell's face.
#[inline(always)]
fn stop(track: &mut Track) -> f64 {
    if std::mem::take(&mut track.shift) > 0.0 {
        track.last -= 1;
        -1.0
    } else {
        track.first += 1;
        1.0
    }
}

/// The classes of a span of cells together. Most spans have one cell or two, and need no loop.
#[inline(always)]
fn across(first: i32, last: i32, class: impl Fn(i32) -> u8) -> u8 {
    let mut classes = class(first) | class(last);
    for cell in first + 1..last {
        classes |= class(cell);
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::super::MapObstacles;
    use crate::physics::{PlaceOptions, place_among};
    use crate::{Block, BlockId, CellRange, DVec2, GameMap, Layer, Random, Rect, vec2};

    #[test]
    fn gives_what_the_general_sweep_gives() {
        let (mut map, mut random, mut contacts) = (GameMap::new(vec2(16.0, 12.0)), Random::new(1), 0);
        let stone = map.add_block(Block::solid("stone")).unwrap();
        map.add_layer(Layer::new("blocks"));
        map.layer_mut(0)
            .fill(CellRange::new(-40, -40, 80, 80), |_| if random.chance(0.25) { stone } else { BlockId::EMPTY });
        for _ in 0..200_000 {
            // Half of the cases lie on a coarse grid, where edges and corners meet exactly.
            let step = if random.chance(0.5) { 4.0 } else { 1.0 / 1024.0 };
            let mut pick = |range: std::ops::Range<f64>| {
                DVec2::from_fn(|_, _| (random.float(range.clone()) / step).round() * step)
            };
            let (rect, shift) = (Rect { position: pick(-400.0..400.0), size: pick(2.0..24.0) }, pick(-9.0..9.0));
            let Some(quick) = map.slide_short(rect, shift) else { continue };
            let general = place_among(&MapObstacles::new(&map), rect, shift, PlaceOptions::new());
            assert!(
                (quick.position - general.position).norm() < 1e-9 && quick.blocked == general.blocked,
                "{rect:?} by {shift:?}: {quick:?}, {general:?}"
            );
            contacts += quick.steps().len();
        }
        assert!(contacts > 2000, "{contacts}");
    }
}
