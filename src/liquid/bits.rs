//! A set of the cells of one chunk.

use std::ops::{BitAnd, BitOr, Not};
use std::{array, iter};

use crate::base::{IVec2, vec2};
use crate::map::grid::CHUNK_SIDE;

pub(super) const SIDE: usize = CHUNK_SIDE as usize;
const LAST: usize = SIDE - 1;
pub(super) const UP: IVec2 = vec2(0, -1);
pub(super) const DOWN: IVec2 = vec2(0, 1);
pub(super) const LEFT: IVec2 = vec2(-1, 0);
pub(super) const RIGHT: IVec2 = vec2(1, 0);
pub(super) const STEPS: [IVec2; 4] = [UP, DOWN, LEFT, RIGHT];

/// A word for each row, whose lowest bit is the leftmost cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits(pub [u32; SIDE]);

impl Bits {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }

    /// `cell` may count from any chunk's corner, as in [`set`](Self::set).
    #[inline]
    pub fn has(&self, cell: IVec2) -> bool {
        self.0[cell.y as usize % SIDE] >> (cell.x as usize % SIDE) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, cell: IVec2, is_in: bool) {
        let column = cell.x as usize % SIDE;
        let row = &mut self.0[cell.y as usize % SIDE];
        *row = *row & !(1 << column) | u32::from(is_in) << column;
    }

    /// Its cells in reading order, for a set in this chunk.
    #[inline]
    pub fn cells(self, chunk: IVec2) -> impl Iterator<Item = IVec2> {
        let corner = chunk * CHUNK_SIDE;
        let rows = self.0.into_iter().zip(corner.y..);
        rows.flat_map(move |(row, y)| columns_of(row).map(move |x| vec2(corner.x + x, y)))
    }

    /// The cells from which `step` leads into the set. `next` is the set in the chunk that way.
    #[inline]
    pub fn seen_from(&self, step: IVec2, next: &Self) -> Self {
        let [own, next] = [&self.0, &next.0];
        Self(match (step.x, step.y) {
            (0, ..0) => array::from_fn(|y| if y == 0 { next[LAST] } else { own[y - 1] }),
            (0, _) => array::from_fn(|y| if y == LAST { next[0] } else { own[y + 1] }),
            (..0, _) => array::from_fn(|y| own[y] << 1 | next[y] >> LAST),
            _ => array::from_fn(|y| own[y] >> 1 | next[y] << LAST),
        })
    }

    /// The part of the set that is connected to `seeds`.
    pub fn connected_to(&self, seeds: Self) -> Self {
        let mut reached = seeds & *self;
        loop {
            let before = reached;
            let mut carried = 0;
            for y in (0..SIDE).chain((0..LAST).rev()) {
                let seeds = reached.0[y] | carried & self.0[y];
                carried = if seeds == 0 {
                    0
                } else {
                    runs_with(self.0[y], seeds)
                };
                reached.0[y] = carried;
            }
            if reached == before {
                return reached;
            }
        }
    }
}

/// The places of a row's set bits.
#[inline]
pub(super) fn columns_of(mut row: u32) -> impl Iterator<Item = i32> {
    iter::from_fn(move || {
        let column = (row != 0).then(|| row.trailing_zeros() as i32);
        row &= row.wrapping_sub(1);
        column
    })
}

/// Each whole run of `row` that holds one of `seeds`.
#[inline]
fn runs_with(row: u32, seeds: u32) -> u32 {
    // Adding a seed sends a carry to the high end of its run.
    let to_high_end = |row: u32, seeds: u32| (row.wrapping_add(seeds) ^ row | seeds) & row;
    to_high_end(row, seeds) | to_high_end(row.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl BitOr for Bits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl Not for Bits {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(u32::not))
    }
}
