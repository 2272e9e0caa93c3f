//! A layer from far away: one colour for each square of cells.

use std::rc::Rc;

use super::LayerView;
use super::cover::Cover;
use super::pictures::Pictures;
use super::window::{Coverage, Window};
use crate::base::{Result, vec2};
use crate::map::grid::{
    ALL_CELLS, CHUNK_BITS, CHUNK_CELLS, CHUNK_SIDE, Grid, cells_of, index_in_chunk,
};
use crate::map::{BlockId, CellRange};
use crate::platform::{Format, Gl, Texture};
use crate::render::canvas::{Canvas, Lookup, LookupKind};
use crate::tile_art::Look;
use crate::tile_art::picture::{Pixel, TRANSPARENT, is_opaque};
use crate::tile_art::recipe::Recipe;

/// A packed colour has this many bits for each channel, so that one addition adds all four.
const CHANNEL_BITS: usize = 16;
const CHANNEL_MASK: u64 = (1 << CHANNEL_BITS) - 1;
const ROW_LENGTH: usize = CHUNK_SIDE as usize;
/// The colours of this many rows of a chunk add up without overflowing a channel.
const MAX_BAND_HEIGHT: usize = 8;

pub(super) struct Overview {
    gl: Rc<Gl>,
    window: Window,
    /// A texel is the average of `1 << bits` cells a side.
    bits: u32,
    texture: Option<Rc<Texture>>,
    colors: BlockColors,
    sums: Vec<[u64; 4]>,
    upload: Vec<Pixel>,
    cover: Cover,
}

impl Overview {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            window: Window::default(),
            bits: 0,
            texture: None,
            colors: BlockColors::default(),
            sums: Vec::new(),
            upload: Vec::new(),
            cover: Cover::default(),
        }
    }

    /// Gives the number of texels that had to be made.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        view: &LayerView<'_>,
        bits: u32,
        pictures: &mut Pictures,
    ) -> Result<usize> {
        let visible = view.visible_cells(0).coarse(bits);
        if visible.is_empty() {
            return Ok(0);
        }
        if self.colors.refresh(view, pictures) || bits != self.bits {
            self.window.forget();
            self.bits = bits;
        }
        let texture = self.move_window(view, visible)?;
        self.upload_dirty(&texture, view, pictures);

        let lookup = Lookup {
            kind: LookupKind::Overview,
            window: texture.clone(),
            slot_size: vec2(1, 1),
            tile_pixels: view.tile_pixels(),
        };
        self.cover.fit(&view.layer.grid, visible, bits);
        self.cover.draw(
            canvas,
            view,
            &self.window,
            lookup,
            &texture,
            self.colors.are_opaque,
        );
        Ok(self.window.dirty_count())
    }

    /// Gives the texture of the window, which then covers the `visible` texels.
    fn move_window(&mut self, view: &LayerView<'_>, visible: CellRange) -> Result<Rc<Texture>> {
        let wanted = Window::texels_for(visible, CHUNK_BITS);
        let is_resized = self.window.resize_for(wanted, self.gl.max_texture_size());
        let coverage = Coverage {
            bits: self.bits,
            spread: 0,
        };
        self.window.move_to(wanted, &view.layer.grid, coverage);
        let texture = match self.texture.take() {
            Some(texture) if !is_resized => texture,
            _ => Texture::new(&self.gl, self.window.size().into(), Format::Rgba)?,
        };
        Ok(self.texture.insert(texture).clone())
    }

    fn upload_dirty(&mut self, texture: &Texture, view: &LayerView<'_>, pictures: &mut Pictures) {
        let area_bits = 2 * self.bits;
        let half_area: u64 = (1 << area_bits) / 2;
        let average = |sum: &[u64; 4]| sum.map(|sum| ((sum + half_area) >> area_bits) as u8);
        for &texels in self.window.dirty() {
            let color_of = |block| self.colors.get(block, view, pictures);
            sum_colors(
                &view.layer.grid,
                texels,
                self.bits,
                color_of,
                &mut self.sums,
            );
            self.upload.clear();
            self.upload.extend(self.sums.iter().map(average));
            texture.upload(self.window.area_of(texels), self.upload.as_flattened());
        }
    }

    pub fn bytes(&self) -> usize {
        self.texture.as_deref().map_or(0, Texture::bytes)
    }
}

/// The average colour of each block that the layer has shown.
#[derive(Default)]
struct BlockColors {
    /// Packed.
    by_block: Vec<Option<u64>>,
    are_opaque: bool,
    /// The revision of the pictures that they were taken from.
    revision: Option<u64>,
}

impl BlockColors {
    /// Forgets them all, and says so, if a texture has changed.
    fn refresh(&mut self, view: &LayerView<'_>, pictures: &Pictures) -> bool {
        if self.revision == Some(pictures.revision()) {
            return false;
        }
        self.revision = Some(pictures.revision());
        self.by_block = vec![None; view.map.palette.blocks.len()];
        self.by_block[BlockId::EMPTY.index()] = Some(pack(TRANSPARENT));
        self.are_opaque = true;
        true
    }

    #[inline]
    fn get(&mut self, block: BlockId, view: &LayerView<'_>, pictures: &mut Pictures) -> u64 {
        match self.by_block.get(block.index()) {
            Some(&Some(color)) => color,
            Some(None) => self.add(block, view, pictures),
            None => {
                self.are_opaque = false;
                pack(TRANSPARENT)
            }
        }
    }

    #[cold]
    fn add(&mut self, block: BlockId, view: &LayerView<'_>, pictures: &mut Pictures) -> u64 {
        let recipe = Recipe::new(&view.map.palette, Look::plain(block), 0.0);
        let color = pictures.average(view.resources, recipe);
        self.are_opaque &= is_opaque(color);
        *self.by_block[block.index()].insert(pack(color))
    }
}

/// Fills `sums` with the sum of the colours in each of `texels`, which are squares of `1 << bits`
/// cells a side. `color_of` gives a block's, packed.
fn sum_colors(
    grid: &Grid,
    texels: CellRange,
    bits: u32,
    mut color_of: impl FnMut(BlockId) -> u64,
    sums: &mut Vec<[u64; 4]>,
) {
    let cells = texels.intersection(ALL_CELLS.coarse(bits)).fine(bits);
    // This many cells of a chunk's row belong to one texel.
    let run_length: usize = 1 << bits.min(CHUNK_BITS);
    let band_height = run_length.min(MAX_BAND_HEIGHT);
    sums.clear();
    sums.resize(texels.size().product() as usize, [0; 4]);
    let mut colors = [0; CHUNK_CELLS];
    grid.for_each_chunk(cells, |at, chunk| {
        chunk
            .blocks
            .write_values(|block| color_of(BlockId(block)), &mut colors);
        let part = cells_of(at).intersection(cells);
        let first_column = (part.min.x & (CHUNK_SIDE - 1)) as usize;
        for top in (part.min.y..part.max.y).step_by(band_height) {
            let band = &colors[index_in_chunk(vec2(0, top))..][..band_height * ROW_LENGTH];
            let columns = sum_rows(band);
            let runs = columns[first_column..][..part.size().x as usize].chunks(run_length);
            let first_texel = texels.index_of(vec2(part.min.x >> bits, top >> bits));
            for (sum, run) in sums[first_texel..].iter_mut().zip(runs) {
                add_packed(sum, run.iter().sum());
            }
        }
    });
}

/// The sum of each column, in some whole rows of a chunk.
#[inline]
fn sum_rows(colors: &[u64]) -> [u64; ROW_LENGTH] {
    let mut columns = [0; ROW_LENGTH];
    let (rows, _) = colors.as_chunks::<ROW_LENGTH>();
    for row in rows {
        for (sum, color) in columns.iter_mut().zip(row) {
            *sum += color;
        }
    }
    columns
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
