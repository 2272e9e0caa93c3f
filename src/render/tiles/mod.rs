//! A tile layer as one draw call.
//!
//! The GPU holds a window on the layer, a texel a cell, that wraps round as the view moves. Each
//! texel names a slot of a sheet, where the tile's picture is baked with its flip, trim and
//! animation frame, so the shader does two lookups and nothing else. Zoomed far out, the window
//! holds average colours instead. Close up, and with no custom shader, each tile is a plain quad from the sheet.

mod overview;
mod picture;
mod sheet;
mod trim;

use std::rc::Rc;
use std::sync::Arc;

use overview::average_colors;
use sheet::Sheet;

use super::programs::Kind;
use crate::base::{Color, DVec2, IVec2, Rect, vec2};
use crate::camera::View;
use crate::map::grid::{
    ALL_CELLS, CHUNK_BITS, CHUNK_CELLS, CHUNK_SIDE, Grid, cells_of, index_in_chunk,
};
use crate::map::{Block, CellRange, GameMap, Layer, Tile};
use crate::platform::{Format, Gl, Program, Sampling, Texture, UniformValue};
use crate::resource::ResourceManager;

/// Tiles of fewer pixels than this are drawn as their average colour.
const OVERVIEW_BELOW: f64 = 1.5;
/// From this many pixels on, a view has so few tiles that a plain quad for each is cheaper than a
/// lookup for every pixel, and the empty cells cost nothing.
const QUADS_FROM: f64 = 16.0;
/// A texel of the overview covers enough cells to be at least this many pixels.
const SMALLEST_TEXEL: f64 = 0.7;

/// A layer as one frame sees it.
pub(super) struct LayerView<'a> {
    pub resources: &'a ResourceManager,
    pub map: &'a GameMap,
    pub layer: &'a Layer,
    /// With the layer's offset worked in.
    pub view: View,
    pub time: f64,
    /// No shader needs to know where in its tile a pixel is.
    pub is_plain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Detail {
    Pictures,
    /// A texel is the average of `1 << bits` cells a side.
    Overview {
        bits: u32,
    },
}

impl Detail {
    fn bits(self) -> u32 {
        if let Self::Overview { bits } = self {
            bits
        } else {
            0
        }
    }
}

pub(super) struct LayerCache {
    gl: Rc<Gl>,
    sheet: Option<Sheet>,
    detail: Detail,
    window: Option<Texture>,
    /// A copy of the window's slots.
    slots: Vec<[u8; 2]>,
    pub draws_quads: bool,
    /// The texels that the window holds, in whole blocks of a chunk's size.
    valid: CellRange,
    /// The tiles and the bounds that those were made from.
    uploaded: (Grid, Option<CellRange>),
    /// The texels to draw, as few rectangles as leave out the absent chunks.
    areas: Vec<CellRange>,
    is_full: bool,
    scratch: Scratch,
    /// A buffer for drawing loose tiles.
    pub loose_tiles: Vec<(IVec2, Tile)>,
}

#[derive(Default)]
struct Scratch {
    dirty: Vec<CellRange>,
    tiles: Vec<Tile>,
    sums: Vec<[u64; 4]>,
    bytes: Vec<u8>,
}

impl LayerCache {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            sheet: None,
            detail: Detail::Pictures,
            window: None,
            slots: Vec::new(),
            draws_quads: false,
            valid: CellRange::default(),
            uploaded: (Grid::default(), None),
            areas: Vec::new(),
            is_full: false,
            scratch: Scratch::default(),
            loose_tiles: Vec::new(),
        }
    }

    /// Whether the block goes through the sprite batch in a layer that has overhanging tiles.
    /// Only terrain, whose look is baked, stays in the window.
    pub fn is_loose(block: &Block, tile_size: DVec2) -> bool {
        overhangs(block, tile_size) || !trim::is_shaped(block)
    }

    pub fn has_loose_tiles(&self) -> bool {
        self.detail == Detail::Pictures
            && self.sheet.as_ref().is_some_and(|sheet| sheet.has_overhang)
    }

    /// Whether everything that is drawn covers what is behind it.
    pub fn is_opaque(&self) -> bool {
        self.is_full && self.sheet.as_ref().is_some_and(|sheet| sheet.is_opaque)
    }

    /// Starts afresh if a texture that was baked has changed.
    pub fn sync(&mut self, resources: &ResourceManager) {
        self.sheet.take_if(|sheet| sheet.is_stale(resources));
    }

    /// Brings the window up to date, and says how many texels that took.
    pub fn update(&mut self, seen: &LayerView<'_>) -> usize {
        let LayerView {
            map, layer, view, ..
        } = *seen;
        let tile_pixels = map.tile_size() * view.scale;
        let detail = match tile_pixels.min() {
            pixels if pixels >= OVERVIEW_BELOW => Detail::Pictures,
            pixels => Detail::Overview {
                bits: ((SMALLEST_TEXEL / pixels).log2().ceil() as u32).min(24),
            },
        };
        let visible = view.visible();
        let cells = CellRange {
            min: map.cell_at(visible.position),
            max: map.cell_at(visible.max()),
        };
        // The margin lets tiles that overhang into view be noticed.
        let margin = if detail == Detail::Pictures {
            map.palette.picture_overhang
        } else {
            0
        };
        let texels = cells
            .grown(margin + 1)
            .intersection(layer.grid.reach())
            .coarse(detail.bits());
        let wanted = texels
            .grown(i32::from(!texels.is_empty()))
            .coarse(CHUNK_BITS)
            .fine(CHUNK_BITS);

        self.sheet
            .take_if(|sheet| !Arc::ptr_eq(&sheet.palette, &map.palette));
        let fits = self
            .window
            .as_ref()
            .is_some_and(|window| wanted.size() <= IVec2::from(window.size()));
        if !fits || (detail == Detail::Pictures) != (self.detail == Detail::Pictures) {
            let limit = self.gl.max_texture_size();
            let size = wanted
                .size()
                .map(|side| ((side + CHUNK_SIDE) as u32).next_power_of_two().min(limit) as i32);
            let format = if detail == Detail::Pictures {
                Format::BytePair
            } else {
                Format::Rgba
            };
            self.window = Some(Texture::new(&self.gl, size.into(), format));
            self.slots = vec![
                [0; 2];
                if detail == Detail::Pictures {
                    size.product() as usize
                } else {
                    0
                }
            ];
        }
        if !fits || self.sheet.is_none() || detail != self.detail || map.bounds() != self.uploaded.1
        {
            self.valid = CellRange::default();
        }
        self.detail = detail;
        self.draws_quads = seen.is_plain && tile_pixels.min() >= QUADS_FROM;

        let had_overhang = self
            .sheet
            .get_or_insert_with(|| Sheet::new(&self.gl, map.palette.clone()))
            .has_overhang;
        let mut count = self.upload_changes(seen, wanted);
        if self
            .sheet
            .as_ref()
            .is_some_and(|sheet| sheet.has_overhang != had_overhang)
        {
            self.valid = CellRange::default();
            count += self.upload_changes(seen, wanted);
        }
        if let Some(sheet) = self.sheet.as_mut().filter(|_| detail == Detail::Pictures) {
            sheet.bake(
                seen.resources,
                tile_pixels,
                if self.draws_quads {
                    layer.tint
                } else {
                    Color::WHITE
                },
                seen.time,
            );
        }
        self.find_areas(&layer.grid, texels);
        count
    }

    fn upload_changes(&mut self, seen: &LayerView<'_>, wanted: CellRange) -> usize {
        let (grid, bits, kept) = (
            &seen.layer.grid,
            self.detail.bits(),
            self.valid.intersection(wanted),
        );
        let mut dirty = std::mem::take(&mut self.scratch.dirty);
        dirty.extend(
            wanted
                .coarse(CHUNK_BITS)
                .cells()
                .map(cells_of)
                .filter(|block| !kept.contains(block.min)),
        );
        if !kept.is_empty() {
            // An edit changes its neighbours' trim.
            let spread = i32::from(
                self.detail == Detail::Pictures
                    && self.sheet.as_ref().is_some_and(|sheet| sheet.has_trim),
            );
            let watched = kept
                .grown(spread)
                .intersection(ALL_CELLS.coarse(bits))
                .fine(bits);
            grid.for_each_changed_chunk(&self.uploaded.0, watched, |chunk| {
                let changed = grid
                    .changed_cells(&self.uploaded.0, chunk)
                    .grown(spread)
                    .coarse(bits)
                    .intersection(kept);
                dirty.extend(
                    changed
                        .coarse(CHUNK_BITS)
                        .cells()
                        .map(|block| cells_of(block).intersection(changed)),
                );
            });
            dirty.dedup();
        }
        let count = dirty
            .iter()
            .map(|texels| texels.size().product() as usize)
            .sum();
        dirty
            .drain(..)
            .for_each(|texels| _ = self.upload(seen, texels));
        (self.scratch.dirty, self.valid, self.uploaded) =
            (dirty, wanted, (grid.clone(), seen.map.bounds()));
        count
    }

    /// `texels` lie within one block, so they never straddle the window's edge.
    fn upload(&mut self, seen: &LayerView<'_>, texels: CellRange) -> Option<()> {
        let (
            sheet,
            window,
            Scratch {
                tiles, sums, bytes, ..
            },
        ) = (
            self.sheet.as_mut()?,
            self.window.as_ref()?,
            &mut self.scratch,
        );
        let (grid, size) = (&seen.layer.grid, texels.size());
        bytes.clear();
        match self.detail {
            Detail::Pictures => {
                let around = texels.grown(i32::from(sheet.has_trim));
                tiles.clear();
                tiles.resize(around.size().product() as usize, Tile::default());
                grid.for_each(around, |cell, tile| tiles[around.index_of(cell)] = tile);
                for cell in texels.cells() {
                    let tile = tiles[around.index_of(cell)];
                    // Terrain runs on past the map's edge, with no trim there.
                    let neighbour = |step: IVec2| {
                        let is_inside = seen
                            .map
                            .bounds()
                            .is_none_or(|bounds| bounds.contains(cell + step));
                        is_inside.then(|| tiles[around.index_of(cell + step)].block)
                    };
                    let slot = sheet.slot_for(tile, neighbour);
                    self.slots[index_in_window(window, cell)] = slot;
                    bytes.extend(slot);
                }
            }
            Detail::Overview { bits } => {
                average_colors(
                    grid,
                    texels,
                    bits,
                    sums,
                    |block| sheet.average(seen.resources, block),
                    bytes,
                );
            }
        }
        let [width, height] = window.size();
        window.upload(
            [
                texels.min.x & (width - 1),
                texels.min.y & (height - 1),
                size.x,
                size.y,
            ],
            bytes,
        );
        Some(())
    }

    /// Covers the chunks that exist with runs along each row, each joined to the same run above it.
    fn find_areas(&mut self, grid: &Grid, texels: CellRange) {
        self.areas.clear();
        self.is_full = self.detail.bits() == 0;
        if !self.is_full {
            return self.areas.push(texels);
        }
        let chunks = texels.coarse(CHUNK_BITS);
        for y in chunks.min.y..chunks.max.y {
            let mut start = None;
            for x in chunks.min.x..=chunks.max.x {
                let chunk = grid.chunk(vec2(x, y)).filter(|_| x < chunks.max.x);
                if let Some(chunk) = chunk {
                    let is_filled = |cell: IVec2| chunk.blocks[index_in_chunk(cell)] != 0;
                    self.is_full = self.is_full
                        && (usize::from(chunk.filled) == CHUNK_CELLS
                            || cells_of(vec2(x, y))
                                .intersection(texels)
                                .cells()
                                .all(is_filled));
                    start.get_or_insert(x);
                } else if let Some(start) = start.take() {
                    let run = CellRange::new(start, y, x - start, 1)
                        .fine(CHUNK_BITS)
                        .intersection(texels);
                    match self.areas.iter_mut().find(|area| {
                        (area.min.x, area.max) == (run.min.x, vec2(run.max.x, run.min.y))
                    }) {
                        Some(above) => above.max.y = run.max.y,
                        None => self.areas.push(run),
                    }
                }
            }
        }
    }

    /// Gives each quad to draw: its whole pixels, and the texels at their corners. Those are the
    /// sheet's if it [`draws_quads`](Self::draws_quads), and else the window's.
    pub fn for_each_quad(&self, view: View, mut quad: impl FnMut(Rect, Rect)) {
        let Some((window, sheet)) = self.window.as_ref().zip(self.sheet.as_ref()) else {
            return;
        };
        if self.has_loose_tiles() && !sheet.has_slots() {
            return;
        }
        let texel_pixels =
            sheet.palette.tile_size * (view.scale * f64::from(1 << self.detail.bits()));
        // Whole laps of the window are taken off, which keeps the numbers small, and one is left, which keeps them positive.
        let lap = IVec2::from(window.size());
        let base = self
            .valid
            .min
            .zip_map(&lap, |start, lap| {
                (start & !(lap - 1)) - if start & (lap - 1) == 0 { lap } else { 0 }
            })
            .cast::<f64>();
        let to_pixel = |texel: IVec2| {
            (texel.cast::<f64>().component_mul(&texel_pixels) - view.origin)
                .map(|edge| (edge - 0.5).ceil())
        };
        let to_texel = |pixel: DVec2| (pixel + view.origin).component_div(&texel_pixels) - base;
        for cell in self
            .areas
            .iter()
            .filter(|_| self.draws_quads)
            .flat_map(|area| area.cells())
        {
            let slot = self.slots[index_in_window(window, cell)];
            if let Some(pixels) = Rect::from_corners(to_pixel(cell), to_pixel(cell.add_scalar(1)))
                .intersection(view.viewport)
                .filter(|_| slot != [0; 2])
            {
                let (size, corner) = (sheet.slot_size().cast::<f64>(), cell.cast::<f64>() - base);
                let slot = DVec2::from(slot.map(f64::from)).component_mul(&size);
                // The outermost pixels are kept a little inside the slot, where no rounding takes them out of it.
                let centers = [
                    pixels.position.add_scalar(0.5),
                    pixels.max().add_scalar(-0.5),
                ];
                let [first, last] = centers.map(|center| {
                    (to_texel(center) - corner)
                        .zip_map(&size, |share, size| (share * size).clamp(0.02, size - 0.02))
                });
                let half_step = (last - first)
                    .component_div(&pixels.size.map(|side| (side - 1.0).max(1.0)))
                    / 2.0;
                quad(
                    pixels,
                    Rect::from_corners(slot + first - half_step, slot + last + half_step),
                );
            }
        }
        for area in self
            .areas
            .iter()
            .filter(|area| !area.is_empty() && !self.draws_quads)
        {
            if let Some(pixels) = Rect::from_corners(to_pixel(area.min), to_pixel(area.max))
                .intersection(view.viewport)
            {
                quad(
                    pixels,
                    Rect::from_corners(to_texel(pixels.position), to_texel(pixels.max())),
                );
            }
        }
    }

    /// The program's kind, and the texture that holds the colours.
    pub fn picture(&self) -> Option<(Kind, &Texture)> {
        match self.detail {
            Detail::Pictures => Some((
                if self.draws_quads {
                    Kind::Sprite
                } else {
                    Kind::Tiles
                },
                self.sheet.as_ref()?.texture()?,
            )),
            Detail::Overview { .. } => Some((Kind::Overview, self.window.as_ref()?)),
        }
    }

    pub fn bind(&self, program: &Program) {
        let Some((window, sheet)) = self.window.as_ref().zip(self.sheet.as_ref()) else {
            return;
        };
        window.bind(1, Sampling::default());
        program.set("u_cells", UniformValue::Sampler(1));
        program.set(
            "u_window_mask",
            UniformValue::Int2(window.size().map(|side| side - 1)),
        );
        program.set("u_slot_size", UniformValue::Int2(sheet.slot_size().into()));
    }
}

fn index_in_window(window: &Texture, cell: IVec2) -> usize {
    let [width, height] = window.size();
    ((cell.y & (height - 1)) * width + (cell.x & (width - 1))) as usize
}

fn overhangs(block: &Block, tile_size: DVec2) -> bool {
    block
        .picture_area
        .is_some_and(|area| area != Rect::from_size(tile_size))
}
