//! A layer from far away: one colour for each square of cells.

use super::picture::Pixel;
use crate::base::vec2;
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, Grid, cells_of, index_in_chunk};
use crate::map::{BlockId, CellRange};

/// Appends to `bytes` the average colour of each of `texels`, which are squares of `1 << bits` cells
/// a side. `sums` is only room to work in.
pub(super) fn average_colors(
    grid: &Grid,
    texels: CellRange,
    bits: u32,
    sums: &mut Vec<[u64; 4]>,
    mut color_of: impl FnMut(BlockId) -> Pixel,
    bytes: &mut Vec<u8>,
) {
    let (cells, run) = (
        texels.intersection(ALL_CELLS.coarse(bits)).fine(bits),
        1 << bits.min(CHUNK_BITS),
    );
    sums.clear();
    sums.resize(texels.size().product() as usize, [0; 4]);
    // A colour with 16 bits for each channel, so that one addition adds all four.
    let mut last = (0, 0_u64);
    grid.for_each_chunk(cells, |at, chunk| {
        let part = cells_of(at).intersection(cells);
        for y in part.min.y..part.max.y {
            let row =
                &chunk.blocks[index_in_chunk(vec2(part.min.x, y))..][..part.size().x as usize];
            let first = ((y >> bits) - texels.min.y) * texels.size().x + (part.min.x >> bits)
                - texels.min.x;
            for (sum, blocks) in sums[first as usize..].iter_mut().zip(row.chunks(run)) {
                let mut wide = 0;
                for &block in blocks {
                    if block != last.0 {
                        last = (
                            block,
                            color_of(BlockId(block))
                                .iter()
                                .rev()
                                .fold(0, |wide, &channel| wide << 16 | u64::from(channel)),
                        );
                    }
                    wide += last.1;
                }
                (0..4).for_each(|channel| sum[channel] += wide >> (16 * channel) & 0xffff);
            }
        }
    });
    bytes.extend(
        sums.as_flattened()
            .iter()
            .map(|sum| ((sum + (1 << (2 * bits) >> 1)) >> (2 * bits)) as u8),
    );
}
