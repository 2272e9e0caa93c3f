//! A layer from far away: one colour for each square of cells.

use super::picture::Pixel;
use crate::base::vec2;
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, Grid, cells_of, index_in_chunk};
use crate::map::{BlockId, CellRange};

/// A packed colour has this many bits for each channel, so that one addition adds all four.
const CHANNEL_BITS: usize = 16;
const CHANNEL_MASK: u64 = (1 << CHANNEL_BITS) - 1;

/// Appends to `bytes` the average colour of each of `texels`, which are squares of `1 << bits`
/// cells a side. `sums` is only room to work in.
pub(super) fn average_colors(
    grid: &Grid,
    texels: CellRange,
    bits: u32,
    sums: &mut Vec<[u64; 4]>,
    mut color_of: impl FnMut(BlockId) -> Pixel,
    bytes: &mut Vec<u8>,
) {
    let cells = texels.intersection(ALL_CELLS.coarse(bits)).fine(bits);
    // This many cells of a chunk's row belong to one texel.
    let run_length = 1 << bits.min(CHUNK_BITS);
    sums.clear();
    sums.resize(texels.size().product() as usize, [0; 4]);
    // Neighbours are mostly of one block, so its colour is kept at hand.
    let mut last_block = 0;
    let mut last_color = 0;
    grid.for_each_chunk(cells, |at, chunk| {
        let part = cells_of(at).intersection(cells);
        for y in part.min.y..part.max.y {
            let row_start = index_in_chunk(vec2(part.min.x, y));
            let row = &chunk.blocks[row_start..][..part.size().x as usize];
            let first_texel = texels.index_of(vec2(part.min.x >> bits, y >> bits));
            for (sum, run) in sums[first_texel..].iter_mut().zip(row.chunks(run_length)) {
                let mut packed_sum = 0;
                for &block in run {
                    if block != last_block {
                        last_block = block;
                        last_color = pack(color_of(BlockId(block)));
                    }
                    packed_sum += last_color;
                }
                add_packed(sum, packed_sum);
            }
        }
    });
    let area_bits = 2 * bits;
    let half_area: u64 = (1 << area_bits) / 2;
    let rounded_average = |sum: &u64| ((sum + half_area) >> area_bits) as u8;
    bytes.extend(sums.as_flattened().iter().map(rounded_average));
}

#[inline]
fn pack(color: Pixel) -> u64 {
    let mut packed = 0;
    for (channel, value) in color.into_iter().enumerate() {
        packed |= u64::from(value) << (CHANNEL_BITS * channel);
    }
    packed
}

#[inline]
fn add_packed(sums: &mut [u64; 4], packed: u64) {
    for (channel, sum) in sums.iter_mut().enumerate() {
        *sum += (packed >> (CHANNEL_BITS * channel)) & CHANNEL_MASK;
    }
}
