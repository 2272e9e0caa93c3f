//! Covers the visible part of a layer with a few quads, whose pixels the shader looks up.

use std::rc::Rc;

use super::LayerView;
use super::window::Window;
use crate::base::{IVec2, Rect, vec2};
use crate::map::CellRange;
use crate::map::grid::{CHUNK_BITS, CHUNK_CELLS, Chunk, Grid, cells_of, index_in_chunk};
use crate::object::Filter;
use crate::platform::Texture;
use crate::render::canvas::{Canvas, Lookup, LookupKind, Needs, Shading, upright_quad};

/// The texels to draw, as few rectangles as leave out the absent chunks.
#[derive(Default)]
pub(super) struct Cover {
    areas: Vec<CellRange>,
    /// A texel stands for `1 << bits` cells a side.
    bits: u32,
    /// Every texel of the areas is one cell, and holds a tile.
    is_full: bool,
}

impl Cover {
    /// Covers the chunks that exist with runs along each row, each joined to the same run above it.
    pub fn fit(&mut self, grid: &Grid, texels: CellRange, bits: u32) {
        self.areas.clear();
        self.bits = bits;
        self.is_full = bits == 0;
        if bits != 0 {
            self.areas.push(texels);
            return;
        }
        let chunks = texels.coarse(CHUNK_BITS);
        for y in chunks.min.y..chunks.max.y {
            let mut run_start = chunks.min.x;
            for x in chunks.min.x..chunks.max.x {
                let Some(chunk) = grid.chunk(vec2(x, y)) else {
                    self.add_run(CellRange::new(run_start, y, x - run_start, 1), texels);
                    run_start = x + 1;
                    continue;
                };
                if self.is_full {
                    self.is_full = is_filled(chunk, cells_of(vec2(x, y)).intersection(texels));
                }
            }
            let last_run = CellRange::new(run_start, y, chunks.max.x - run_start, 1);
            self.add_run(last_run, texels);
        }
    }

    /// Adds what a row of chunks has of `texels` to the areas.
    fn add_run(&mut self, chunks: CellRange, texels: CellRange) {
        if chunks.is_empty() {
            return;
        }
        let run = chunks.fine(CHUNK_BITS).intersection(texels);
        for area in &mut self.areas {
            let has_same_columns = area.min.x == run.min.x && area.max.x == run.max.x;
            if has_same_columns && area.max.y == run.min.y {
                area.max.y = run.max.y;
                return;
            }
        }
        self.areas.push(run);
    }

    /// Draws the areas. `colors` is the texture that the lookup leads to, and `is_opaque` holds for
    /// every tile in it.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        view: &LayerView<'_>,
        window: &Window,
        lookup: Lookup,
        colors: &Rc<Texture>,
        is_opaque: bool,
    ) {
        let filter = match lookup.kind {
            LookupKind::Shrunk => Filter::Linear,
            LookupKind::Enlarged | LookupKind::Overview => Filter::Nearest,
        };
        let shading = Shading::Tiles(canvas.commands.add_lookup(lookup));
        let style = canvas.style(shading, filter);
        let needs = layer_needs(canvas, view, is_opaque && self.is_full);
        let tint = view.layer.tint.premultiplied();
        let origin = window.origin().cast::<f64>();
        canvas.push_large(colors, style, needs, |quads| {
            for &area in &self.areas {
                if let Some(pixels) = view.pixels_of(area, self.bits) {
                    let min = view.texel_at(pixels.position, self.bits) - origin;
                    let max = view.texel_at(pixels.max(), self.bits) - origin;
                    quads.push(upright_quad(pixels, Rect::from_corners(min, max), tint));
                }
            }
        });
    }
}

/// What the layer's quads need, given whether every pixel of them is opaque before its tint.
pub(super) fn layer_needs(canvas: &Canvas, view: &LayerView<'_>, is_opaque: bool) -> Needs {
    let tint = view.layer.tint;
    let hides_all_behind = is_opaque && canvas.scope.is_plain && tint.a == 255;
    Needs::unclamped(!hides_all_behind, tint.premultiplied())
}

/// Whether each of `cells`, which lie in `chunk`, holds a tile.
fn is_filled(chunk: &Chunk, cells: CellRange) -> bool {
    let has_tile = |cell: IVec2| chunk.blocks.get(index_in_chunk(cell)) != 0;
    usize::from(chunk.filled) == CHUNK_CELLS || cells.cells().all(has_tile)
}
