//! The pixels that two masks share, found 64 at a time.

use super::mask::WORD;
use super::{Mask, is_colliding_aabb};
use crate::base::{DVec2, Rect, round_half_up, vec2};

impl Mask {
    /// The top-left corner, in the world, of the first pixel in reading order that both masks set.
    pub fn find_overlap(
        &self,
        position: DVec2,
        other: &Mask,
        other_position: DVec2,
    ) -> Option<DVec2> {
        let mut first: Option<Pixel> = None;
        self.for_each_shared_column(position, other, other_position, |column| {
            if let Some(pixel) = column.first_pixel()
                && first.is_none_or(|first| pixel < first)
            {
                first = Some(pixel);
            }
        });
        let Pixel { x, y } = first?;
        Some(position.map(round_half_up) + vec2(x as f64, y as f64))
    }

    /// How many pixels both masks set.
    pub fn overlap_area(&self, position: DVec2, other: &Mask, other_position: DVec2) -> u32 {
        let mut area = 0;
        self.for_each_shared_column(position, other, other_position, |column| {
            area += column.words().map(u64::count_ones).sum::<u32>();
        });
        area
    }

    /// Pairs each of our columns with the one or two of `other` that lie over it.
    #[inline]
    fn for_each_shared_column(
        &self,
        position: DVec2,
        other: &Mask,
        other_position: DVec2,
        mut visit: impl FnMut(SharedColumn<'_>),
    ) {
        let offset = other_position.map(round_half_up) - position.map(round_half_up);
        let their_bounds = Rect {
            position: offset,
            size: other.size(),
        };
        if !is_colliding_aabb(Rect::from_size(self.size()), their_bounds) {
            return;
        }
        // All of these count in pixels from our top-left corner.
        let their_left = offset.x as i32;
        let their_top = offset.y as i32;
        let left = their_left.max(0) as usize;
        let right = (their_left + other.width as i32).min(self.width as i32) as usize;
        let top = their_top.max(0);
        let bottom = (their_top + other.height as i32).min(self.height as i32);

        let their_rows = (top - their_top) as usize..(bottom - their_top) as usize;
        let their_columns = 0..(other.width as usize).div_ceil(WORD) as i32;
        for index in left / WORD..right.div_ceil(WORD) {
            let ours = &self.column(index)[top as usize..bottom as usize];
            // Our column starts `skipped` pixels into one of theirs, and ends in the next.
            let their_x = (index * WORD) as i32 - their_left;
            let first = their_x.div_euclid(WORD as i32);
            let skipped = their_x.rem_euclid(WORD as i32) as u32;
            let parts = [(first, skipped, 0), (first + 1, 0, u64::BITS - skipped)];
            for (their_index, shift_right, shift_left) in parts {
                if their_columns.contains(&their_index) && shift_left < u64::BITS {
                    visit(SharedColumn {
                        left: index * WORD,
                        top: top as usize,
                        ours,
                        theirs: &other.column(their_index as usize)[their_rows.clone()],
                        shift_right,
                        shift_left,
                    });
                }
            }
        }
    }
}

/// `y` comes first, so that pixels compare in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pixel {
    y: usize,
    x: usize,
}

/// The rows in which a column of one mask and a column of another lie over each other.
struct SharedColumn<'a> {
    left: usize,
    top: usize,
    ours: &'a [u64],
    theirs: &'a [u64],
    /// The two shifts line their bits up with ours.
    shift_right: u32,
    shift_left: u32,
}

impl SharedColumn<'_> {
    /// For each row, the pixels that both set.
    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        let rows = self.ours.iter().zip(self.theirs);
        rows.map(|(ours, theirs)| ours & (theirs >> self.shift_right << self.shift_left))
    }

    #[inline]
    fn first_pixel(&self) -> Option<Pixel> {
        // This first pass has no exit, so that it vectorises: most tests find nothing.
        let all_rows = self.words().fold(0, |all, word| all | word);
        if all_rows == 0 {
            return None;
        }
        let (row, word) = self.words().enumerate().find(|&(_, word)| word != 0)?;
        Some(Pixel {
            y: self.top + row,
            x: self.left + word.trailing_zeros() as usize,
        })
    }
}
