//! Placement for the commonest case: a move of at most a cell, among whole solid tiles of one layer.
//!
//! The box's leading edges then cross at most one column and one row, so two looks at the grid
//! replace the general sweep. Anything else that is met hands the move back to that.

use super::grid::{CHUNK_BITS, chunk_of, index_in_chunk};
use super::palette::{IRREGULAR, SOLID};
use super::{GameMap, LayerCollision};
use crate::physics::{Owner, Placement, SKIN, start_flush_before};
use crate::{DVec2, IVec2, Rect, vec2};

/// Adding this leaves no bits for a fraction, and the whole part in the low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The box's motion along one axis.
#[derive(Clone, Copy)]
struct Track {
    start: f64,
    size: f64,
    shift: f64,
    side: f64,
    /// The first and the last cell that the box overlaps, and their outer edges.
    first: i32,
    last: i32,
    low: f64,
    high: f64,
    /// The cell that the leading edge enters: -1 before the first, 1 after the last, 0 for none.
    enters: i32,
    is_sound: bool,
}

impl Track {
    #[inline(always)]
    fn new(start: f64, size: f64, shift: f64, side: f64, per_pixel: f64) -> Self {
        let floor = |value: f64| {
            let nearest = (value + ROUNDER) - ROUNDER;
            nearest - if nearest > value { 1.0 } else { 0.0 }
        };
        let whole = |value: f64| (value + ROUNDER).to_bits() as i32;
        let (end, moved) = (start + size, start + shift);
        let (first, after) = (floor(start * per_pixel), -floor(-end * per_pixel));
        let (low, high) = (first * side, after * side);
        // Rounding can misjudge a cell's edge. Every comparison with a NaN fails here too.
        let is_sound = (low <= start)
            & (end <= high)
            & (shift.abs() < side - SKIN)
            & (size > 16.0 * SKIN)
            & (first.abs() + after.abs() < 1e7);
        let enters = i32::from(moved + size > high) - i32::from(moved < low);
        Self {
            start,
            size,
            shift,
            side,
            first: whole(first),
            last: whole(after).wrapping_sub(1),
            low,
            high,
            enters,
            is_sound,
        }
    }

    /// The first and the last cell that the whole move touches.
    #[inline(always)]
    fn reach(&self) -> (i32, i32) {
        (self.first + self.enters.min(0), self.last + self.enters.max(0))
    }

    /// How far the leading edge is from the next cell.
    #[inline(always)]
    fn gap(&self) -> f64 {
        if self.enters > 0 { self.high - (self.start + self.size) } else { self.start - self.low }
    }
}

impl GameMap {
    /// Moves `placement` if the move is of the simple kind, and says whether it was.
    #[inline(always)]
    pub(super) fn slide_short(&self, rect: Rect, shift: DVec2, placement: &mut Placement) -> bool {
        let palette = &*self.palette;
        let mut colliding = self.layers.iter().filter(|layer| layer.collision != LayerCollision::None);
        let (Some(layer), None) = (colliding.next(), colliding.next()) else { return false };
        let track = |axis: usize| {
            Track::new(
                rect.position[axis],
                rect.size[axis],
                shift[axis],
                palette.tile_size[axis],
                palette.tiles_a_pixel[axis],
            )
        };
        let (x, y) = (track(0), track(1));
        let is_simple = (layer.collision == LayerCollision::Blocks)
            & (layer.offset.x == 0.0)
            & (layer.offset.y == 0.0)
            & (palette.shape_overhang == 0)
            & self.colliders().is_empty();
        if !(is_simple & x.is_sound & y.is_sound) {
            return false;
        }
        let ((left, right), (top, bottom)) = (x.reach(), y.reach());
        if self.bounds.is_some_and(|bounds| {
            (left < bounds.min.x) | (top < bounds.min.y) | (right >= bounds.max.x) | (bottom >= bounds.max.y)
        }) {
            return false;
        }
        let class = |block: u16| palette.classes.get(usize::from(block)).copied().unwrap_or(0);
        if ((left ^ right) | (top ^ bottom)) >> CHUNK_BITS != 0 {
            return slide(x, y, |cell| class(layer.get(cell).block.0), placement);
        }
        match layer.grid.chunk(chunk_of(vec2(left, top))) {
            Some(chunk) => slide(x, y, |cell| class(chunk.blocks[index_in_chunk(cell)]), placement),
            None => slide(x, y, |_| 0, placement),
        }
    }
}

#[inline(always)]
fn slide(mut x: Track, mut y: Track, class: impl Fn(IVec2) -> u8, placement: &mut Placement) -> bool {
    let row = |y: i32| across((x.first, x.last), |x| class(vec2(x, y)));
    if (x.last - x.first).max(y.last - y.first) > 8 || across((y.first, y.last), row) != 0 {
        return false;
    }
    // On a tie x goes first, so that a bare corner is landed on rather than walked into.
    let is_x_first = x.enters != 0 && (y.enters == 0 || x.gap() * y.shift.abs() <= y.gap() * x.shift.abs());
    let mut met = 0;
    if is_x_first {
        met |= cross::<0>(&mut x, &y, false, &class, placement);
    }
    if y.enters != 0 {
        met |= cross::<1>(&mut y, &x, is_x_first, &class, placement);
    }
    if x.enters != 0 && !is_x_first {
        met |= cross::<0>(&mut x, &y, true, &class, placement);
    }
    placement.position = vec2(x.start + x.shift, y.start + y.shift);
    met & IRREGULAR == 0
}

/// The classes of a span of cells together. Most spans have one cell or two, and need no loop.
#[inline(always)]
fn across((first, last): (i32, i32), class: impl Fn(i32) -> u8) -> u8 {
    let mut classes = class(first) | class(last);
    for cell in first + 1..last {
        classes |= class(cell);
    }
    classes
}

/// Takes `track` into the cell that it enters, or stops it there, and gives the classes that it met.
/// `other` has crossed already if `is_second`.
#[inline(always)]
fn cross<const AXIS: usize>(
    track: &mut Track,
    other: &Track,
    is_second: bool,
    class: &impl Fn(IVec2) -> u8,
    placement: &mut Placement,
) -> u8 {
    let entered = if track.enters > 0 { track.last + 1 } else { track.first - 1 };
    let cell = |beside: i32| if AXIS == 0 { vec2(entered, beside) } else { vec2(beside, entered) };
    let beside = other.start + other.shift * (track.gap() / track.shift.abs());
    let (first, last) = if is_second { other.reach() } else { (other.first, other.last) };
    // By then the trailing edge may have left its cell.
    let span = (
        first + i32::from(beside >= other.low + other.side),
        last - i32::from(beside + other.size <= other.high - other.side),
    );
    let met = across(span, |beside| class(cell(beside)));
    if met & SOLID != 0 {
        let mut normal = DVec2::zeros();
        normal[AXIS] = f64::from(-track.enters);
        track.start = if track.enters > 0 { start_flush_before(track.high, track.size) } else { track.low };
        (track.shift, track.enters) = (0.0, 0);
        placement.position = if AXIS == 0 { vec2(track.start, beside) } else { vec2(beside, track.start) };
        let solid = if class(cell(span.0)) == SOLID {
            span.0
        } else {
            (span.0..span.1).find(|&beside| class(cell(beside)) == SOLID).unwrap_or(span.1)
        };
        placement.record(normal, Owner::Cell(cell(solid)));
    }
    met
}

#[cfg(test)]
mod tests {
    use super::super::MapObstacles;
    use crate::physics::{PlaceOptions, Placement, Response, place_among};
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
            let mut quick = Placement::at(rect.position, Response::Slide);
            if !map.slide_short(rect, shift, &mut quick) {
                continue;
            }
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
