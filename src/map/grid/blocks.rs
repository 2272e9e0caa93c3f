//! The block in each cell of a chunk. Most chunks hold few kinds, and take half a byte a cell.

use std::array;

use super::chunk::{CHUNK_CELLS, CHUNK_SIDE, index_in_chunk};
use crate::base::{IVec2, vec2};

/// As many as half a byte can tell apart.
const MAX_KINDS: usize = 16;
/// Every bit is set, so that and-ing a pick in gives the pick.
const NO_PICK: u8 = u8::MAX;
const ROW_LENGTH: usize = CHUNK_SIDE as usize;

/// One row of a chunk's blocks.
pub(crate) type Row = [u16; ROW_LENGTH];

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the large one is the common one")]
pub(crate) enum Blocks {
    Few(FewBlocks),
    Many(Box<[u16; CHUNK_CELLS]>),
}

#[derive(Clone, Debug)]
pub(crate) struct FewBlocks {
    kinds: [u16; MAX_KINDS],
    kind_count: u8,
    /// An index into `kinds` for each cell. The first of two cells has the low half of their byte.
    picks: [u8; CHUNK_CELLS / 2],
}

impl FewBlocks {
    /// Every cell is empty.
    const EMPTY: Self = Self {
        kinds: [0; MAX_KINDS],
        kind_count: 1,
        picks: [0; CHUNK_CELLS / 2],
    };

    /// `None` if there are too many kinds.
    fn pack(blocks: &[u16; CHUNK_CELLS]) -> Option<Self> {
        let mut few = Self::EMPTY;
        few.kind_count = 0;
        // A pass for each kind is quicker than a search for each cell, as it takes many at once.
        let mut picks = [NO_PICK; CHUNK_CELLS];
        let mut cell = 0;
        while let Some(unpicked) = first_unpicked(&picks, cell) {
            cell = unpicked;
            let kind = blocks[cell];
            let new_pick = few.pick_for(kind)?;
            for (pick, &block) in picks.iter_mut().zip(blocks) {
                *pick &= if block == kind { new_pick } else { NO_PICK };
            }
        }
        let (pairs, _) = picks.as_chunks::<2>();
        for (byte, &pair) in few.picks.iter_mut().zip(pairs) {
            let both = u16::from_le_bytes(pair);
            *byte = (both | both >> 4) as u8;
        }
        Some(few)
    }

    /// The block that the low half of `pick` stands for.
    #[inline(always)]
    fn kind(&self, pick: u8) -> u16 {
        self.kinds[usize::from(pick) % MAX_KINDS]
    }

    #[inline]
    fn row_at(&self, start: usize) -> Row {
        let mut row = [0; ROW_LENGTH];
        let (pairs, _) = row.as_chunks_mut::<2>();
        for (pair, &picks) in pairs.iter_mut().zip(self.picks_of_row(start)) {
            *pair = [self.kind(picks), self.kind(picks >> 4)];
        }
        row
    }

    #[inline]
    fn picks_of_row(&self, start: usize) -> &[u8] {
        &self.picks[start / 2..][..ROW_LENGTH / 2]
    }

    /// Adds the block to the kinds if it is new. `None` if there is no room.
    fn pick_for(&mut self, block: u16) -> Option<u8> {
        let count = usize::from(self.kind_count);
        if let Some(pick) = self.kinds[..count].iter().position(|&kind| kind == block) {
            return Some(pick as u8);
        }
        *self.kinds.get_mut(count)? = block;
        self.kind_count += 1;
        Some(count as u8)
    }

    /// False if there is no room for another kind.
    fn set(&mut self, index: usize, block: u16) -> bool {
        let Some(pick) = self.pick_for(block) else {
            return false;
        };
        let shift = index % 2 * 4;
        let pair = &mut self.picks[index / 2];
        *pair = *pair & !(0xf << shift) | pick << shift;
        true
    }
}

/// The first cell that has no pick yet, given that none before `start` is such.
fn first_unpicked(picks: &[u8; CHUNK_CELLS], start: usize) -> Option<usize> {
    let (rows, _) = picks.as_chunks::<ROW_LENGTH>();
    for (y, row) in rows.iter().enumerate().skip(start / ROW_LENGTH) {
        let all_bits = row.iter().fold(0, |bits, pick| bits | pick);
        if all_bits == NO_PICK {
            let x = row.iter().position(|&pick| pick == NO_PICK)?;
            return Some(y * ROW_LENGTH + x);
        }
    }
    None
}

impl Blocks {
    pub(super) const EMPTY: Self = Self::Few(FewBlocks::EMPTY);

    pub(super) fn pack(blocks: &[u16; CHUNK_CELLS]) -> Self {
        match FewBlocks::pack(blocks) {
            Some(few) => Self::Few(few),
            None => Self::Many(Box::new(*blocks)),
        }
    }

    /// False if no cell has a block that `is_wanted`. It may be true all the same.
    pub fn may_have(&self, is_wanted: impl Fn(u16) -> bool) -> bool {
        let kinds = match self {
            Self::Few(few) => &few.kinds[..few.kind_count.into()],
            Self::Many(blocks) => blocks.as_slice(),
        };
        kinds.iter().copied().any(is_wanted)
    }

    /// In reading order.
    pub fn to_array(&self) -> [u16; CHUNK_CELLS] {
        let mut blocks = [0; CHUNK_CELLS];
        let (rows, _) = blocks.as_chunks_mut();
        for (y, row) in (0..).zip(rows) {
            *row = self.row_of(vec2(0, y));
        }
        blocks
    }

    /// A value for each cell, in reading order. With few kinds, `value_of` is asked once for each.
    #[cfg(feature = "graphics")]
    #[inline]
    pub fn write_values(
        &self,
        mut value_of: impl FnMut(u16) -> u64,
        values: &mut [u64; CHUNK_CELLS],
    ) {
        match self {
            Self::Few(few) => {
                let by_pick = few.kinds.map(value_of);
                let (pairs, _) = values.as_chunks_mut::<2>();
                for (pair, &picks) in pairs.iter_mut().zip(&few.picks) {
                    *pair = [picks & 0xf, picks >> 4].map(|pick| by_pick[usize::from(pick)]);
                }
            }
            Self::Many(blocks) => *values = blocks.map(&mut value_of),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u16 {
        match self {
            Self::Few(few) => few.kind(few.picks[index / 2] >> (index % 2 * 4)),
            Self::Many(blocks) => blocks[index],
        }
    }

    /// The blocks where two columns cross three rows, row by row. Each counts from any chunk's
    /// corner.
    #[inline(always)]
    pub fn crossings(&self, columns: [i32; 2], rows: [i32; 3]) -> [[u16; 2]; 3] {
        let [left, right] = columns.map(|x| index_in_chunk(vec2(x, 0)));
        let starts = rows.map(|y| index_in_chunk(vec2(0, y)));
        match self {
            Self::Few(few) => starts.map(|start| {
                let picks = few.picks_of_row(start);
                [left, right].map(|x| few.kind(picks[x / 2] >> (x % 2 * 4)))
            }),
            Self::Many(blocks) => starts.map(|start| [blocks[start + left], blocks[start + right]]),
        }
    }

    /// All of the row that `cell` lies in.
    #[inline]
    pub fn row_of(&self, cell: IVec2) -> Row {
        let start = index_in_chunk(vec2(0, cell.y));
        match self {
            Self::Few(few) => few.row_at(start),
            Self::Many(blocks) => array::from_fn(|x| blocks[start + x]),
        }
    }

    /// The columns in which the row that `cell` lies in differs from `other`'s, as bits.
    #[inline]
    pub(super) fn differences(&self, other: &Self, cell: IVec2) -> u32 {
        let start = index_in_chunk(vec2(0, cell.y));
        if let (Self::Few(ours), Self::Few(theirs)) = (self, other)
            && ours.kinds == theirs.kinds
            && ours.picks_of_row(start) == theirs.picks_of_row(start)
        {
            return 0;
        }
        let pairs = self.row_of(cell).into_iter().zip(other.row_of(cell));
        pairs.rev().fold(0, |bits, (ours, theirs)| {
            bits << 1 | u32::from(ours != theirs)
        })
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, block: u16) {
        match self {
            Self::Many(blocks) => blocks[index] = block,
            Self::Few(few) => {
                if !few.set(index, block) {
                    self.repack_with(index, block);
                }
            }
        }
    }

    /// Packing again drops the kinds that are no longer used, which may make room.
    #[cold]
    fn repack_with(&mut self, index: usize, block: u16) {
        let mut blocks = self.to_array();
        blocks[index] = block;
        *self = Self::pack(&blocks);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn holds_what_a_plain_array_would_with_any_number_of_kinds() {
        let mut random = Random::new(1);
        for kind_count in [1, 2, 16, 17, 400] {
            let kinds: Vec<u16> = (0..kind_count).map(|kind| kind * 129).collect();
            let mut any_kind = || kinds[random.bits() as usize % kinds.len()];
            let mut expected: [u16; CHUNK_CELLS] = array::from_fn(|_| any_kind());
            let mut blocks = Blocks::pack(&expected);
            assert_eq!(matches!(blocks, Blocks::Few(_)), kind_count <= 16);
            for step in 0..3000 {
                let index = step * 7 % CHUNK_CELLS;
                expected[index] = any_kind() + (step / 1500) as u16;
                blocks.set(index, expected[index]);
                assert_eq!(blocks.get(index), expected[index]);
            }
            assert_eq!(blocks.to_array(), expected);
        }
    }

    #[test]
    fn kinds_that_come_and_go_keep_it_small() {
        let mut blocks = Blocks::EMPTY;
        for block in 1..100 {
            blocks.set(5, block);
        }
        assert!(matches!(blocks, Blocks::Few(_)) && blocks.get(5) == 99);
    }
}
