//! Placement for the commonest case: a move of at most a cell, among whole solid tiles of one layer.
//!
//! The box's leading edges then cross at most one column and one row, so two looks at the grid
//! replace the general sweep. Anything else that is met hands the move back to that.

use super::grid::{Chunk, Grid, chunk_of, index_in_chunk};
use super::palette::Collision;
use super::{GameMap, LayerCollision};
use crate::base::floor_to_i32;
use crate::physics::{Placement, Response, SKIN, Surface, start_flush_before};
use crate::{DVec2, IVec2, Rect, vec2};

/// The box's motion along one axis.
#[derive(Clone, Copy)]
struct Track {
    start: f64,
    size: f64,
    shift: f64,
    side: f64,
    /// The first and the last cell that the box overlaps.
    first: i32,
    last: i32,
    /// The cell that the leading edge enters, if it does.
    entered: Option<i32>,
    /// How far the leading edge is from that cell.
    gap: f64,
}

impl Track {
    #[inline(always)]
    fn new(start: f64, size: f64, shift: f64, side: f64) -> Option<Self> {
        let (end, per_pixel) = (start + size, 1.0 / side);
        let (first, last) = (floor_to_i32(start * per_pixel), -floor_to_i32(-end * per_pixel).max(-i32::MAX) - 1);
        let (low, high) = (f64::from(first) * side, (f64::from(last) + 1.0) * side);
        // Rounding can misjudge a cell's edge. Every comparison with a NaN fails here too.
        let is_sound = (low <= start) & (start < low + side) & (end <= high) & (high - side < end);
        let is_short =
            (shift.abs() < side - SKIN) & (size > 16.0 * SKIN) & (size < 8.0 * side) & (start.abs() < 1e6 * side);
        let moved = start + shift;
        let (enters, cell, gap) = if shift > 0.0 {
            (moved + size > high, last.wrapping_add(1), high - end)
        } else {
            (moved < low, first.wrapping_sub(1), start - low)
        };
        (is_sound & is_short).then_some(Self {
            start,
            size,
            shift,
            side,
            first,
            last,
            entered: enters.then_some(cell),
            gap,
        })
    }

    /// The first and last cell overlapped at `time`.
    #[inline(always)]
    fn span_at(&self, time: f64) -> (i32, i32) {
        let start = self.start + self.shift * time;
        let has_left_first = start >= f64::from(self.first + 1) * self.side;
        let has_left_last = start + self.size <= f64::from(self.last) * self.side;
        (self.first + i32::from(has_left_first), self.last - i32::from(has_left_last))
    }

    /// Ends the motion flush before `cell`.
    #[inline(always)]
    fn stop_before(&mut self, cell: i32) {
        self.start = if self.shift > 0.0 {
            start_flush_before(f64::from(cell) * self.side, self.size)
        } else {
            f64::from(cell + 1) * self.side
        };
        self.shift = 0.0;
    }
}

/// Reads cells, remembering the chunk of the last.
struct Cells<'a> {
    grid: &'a Grid,
    collisions: &'a [Collision],
    at: IVec2,
    chunk: Option<&'a Chunk>,
}

impl Cells<'_> {
    /// Whether the cell is solid. `None` if it is neither that nor free.
    #[inline(always)]
    fn is_solid(&mut self, cell: IVec2) -> Option<bool> {
        let at = chunk_of(cell);
        if (at.x != self.at.x) | (at.y != self.at.y) {
            (self.at, self.chunk) = (at, self.grid.chunk(at).map(|chunk| &**chunk));
        }
        match self.collisions.get(usize::from(self.chunk.map_or(0, |chunk| chunk.blocks[index_in_chunk(cell)])))? {
            Collision::None => Some(false),
            Collision::Full(Surface::Solid) => Some(true),
            _ => None,
        }
    }
}

impl GameMap {
    /// `None` if the move is not of the simple kind.
    #[inline]
    pub(super) fn slide_short(&self, rect: Rect, shift: DVec2) -> Option<Placement> {
        let mut colliding = self.layers.iter().filter(|layer| layer.collision != LayerCollision::None);
        let layer = colliding.next().filter(|layer| {
            layer.collision == LayerCollision::Blocks && layer.offset.x == 0.0 && layer.offset.y == 0.0
        })?;
        if colliding.next().is_some() || self.palette.shape_overhang > 0 || !self.colliders().is_empty() {
            return None;
        }
        let tile = self.tile_size();
        let (mut x, mut y) = (
            Track::new(rect.position.x, rect.size.x, shift.x, tile.x)?,
            Track::new(rect.position.y, rect.size.y, shift.y, tile.y)?,
        );
        if self.bounds.is_some_and(|bounds| {
            x.first <= bounds.min.x
                || y.first <= bounds.min.y
                || x.last + 1 >= bounds.max.x
                || y.last + 1 >= bounds.max.y
        }) {
            return None;
        }
        let at = chunk_of(vec2(x.first, y.first));
        let mut cells = Cells {
            grid: &layer.grid,
            collisions: &self.palette.collisions,
            at,
            chunk: layer.grid.chunk(at).map(|chunk| &**chunk),
        };
        for row in y.first..y.last + 1 {
            for column in x.first..x.last + 1 {
                cells.is_solid(vec2(column, row)).filter(|is_solid| !is_solid)?;
            }
        }

        let mut placement = Placement::at(rect.position, Response::Slide);
        // On a tie x goes first, so that a bare corner is landed on rather than walked into.
        let is_x_first = x.entered.is_some() && (y.entered.is_none() || x.gap * y.shift.abs() <= y.gap * x.shift.abs());
        if is_x_first {
            cross::<0>(&mut x, &y, false, &mut cells, &mut placement)?;
        }
        cross::<1>(&mut y, &x, is_x_first, &mut cells, &mut placement)?;
        if !is_x_first {
            cross::<0>(&mut x, &y, true, &mut cells, &mut placement)?;
        }
        placement.position = vec2(x.start + x.shift, y.start + y.shift);
        Some(placement)
    }
}

/// Takes `track` into the cell that it enters, or stops it there. `other` has crossed already if `is_second`.
#[inline(always)]
fn cross<const AXIS: usize>(
    track: &mut Track,
    other: &Track,
    is_second: bool,
    cells: &mut Cells<'_>,
    placement: &mut Placement,
) -> Option<()> {
    let Some(entered) = track.entered else { return Some(()) };
    let oriented = |along: i32, across: i32| if AXIS == 0 { vec2(along, across) } else { vec2(across, along) };
    let time = track.gap / track.shift.abs();
    let (mut first, mut last) = other.span_at(time);
    if let Some(cell) = other.entered.filter(|_| is_second && other.shift != 0.0) {
        (first, last) = (first.min(cell), last.max(cell));
    }
    let mut met = None;
    for across in (first..last + 1).rev() {
        met = if cells.is_solid(oriented(entered, across))? { Some(across) } else { met };
    }
    if let Some(across) = met {
        let normal = oriented(if track.shift > 0.0 { -1 } else { 1 }, 0).cast();
        track.stop_before(entered);
        let beside = other.start + other.shift * time;
        placement.position = if AXIS == 0 { vec2(track.start, beside) } else { vec2(beside, track.start) };
        placement.record(normal, Some(oriented(entered, across)));
    }
    Some(())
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
        assert!(contacts > 5000);
    }
}
