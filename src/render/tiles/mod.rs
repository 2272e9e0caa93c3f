//! A tile layer as one draw call.
//!
//! The GPU holds a window on the layer, a texel a cell, that wraps round as the view moves. Each
//! texel names a slot of a sheet, where the tile's picture is baked with its flip, trim and
//! animation frame, so the shader does two lookups and nothing else. Zoomed far out, the window
//! holds average colours instead. Close up, and with no custom shader, each tile is a plain quad
//! from the sheet.

mod overview;
mod painter;
mod picture;
mod quads;
mod sheet;
mod trim;
mod upload;

use std::rc::Rc;
use std::sync::Arc;

use self::sheet::{EMPTY_SLOT, Sheet, Slot};
use self::upload::Scratch;
use super::programs::ProgramKind;
use crate::base::{Color, DVec2, IVec2, Rect};
use crate::camera::View;
use crate::map::grid::{CHUNK_BITS, CHUNK_SIDE, Grid};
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
/// A texel of the overview covers at most `1 << MAX_OVERVIEW_BITS` cells a side.
const MAX_OVERVIEW_BITS: u32 = 24;
/// The longest side of a tile's picture in the sheet.
const MAX_SLOT_SIDE: i32 = 512;
/// The texture unit that the window is bound to.
const WINDOW_UNIT: u32 = 1;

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

impl LayerView<'_> {
    /// A tile's size on the target.
    fn tile_pixels(&self) -> DVec2 {
        self.map.tile_size() * self.view.scale
    }

    /// The texels that are in view, and within the layer's reach.
    fn visible_texels(&self, detail: Detail) -> CellRange {
        let visible = self.view.visible();
        let cells = CellRange {
            min: self.map.cell_at(visible.position),
            max: self.map.cell_at(visible.max()),
        };
        // The margin lets tiles that overhang into view be noticed.
        let margin = match detail {
            Detail::Pictures => self.map.palette.picture_overhang,
            Detail::Overview { .. } => 0,
        };
        let in_reach = cells
            .grown(margin + 1)
            .intersection(self.layer.grid.reach());
        in_reach.coarse(detail.bits())
    }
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
    fn for_tiles_of(tile_pixels: DVec2) -> Self {
        let shortest_side = tile_pixels.min();
        if shortest_side >= OVERVIEW_BELOW {
            return Self::Pictures;
        }
        let cells_a_texel = SMALLEST_TEXEL / shortest_side;
        let bits = cells_a_texel.log2().ceil() as u32;
        Self::Overview {
            bits: bits.min(MAX_OVERVIEW_BITS),
        }
    }

    fn bits(self) -> u32 {
        match self {
            Self::Pictures => 0,
            Self::Overview { bits } => bits,
        }
    }

    /// The window holds slots or colours.
    fn window_format(self) -> Format {
        match self {
            Self::Pictures => Format::BytePair,
            Self::Overview { .. } => Format::Rgba,
        }
    }
}

/// What the GPU holds of one tile layer.
pub(super) struct LayerCache {
    gl: Rc<Gl>,
    sheet: Option<Sheet>,
    detail: Detail,
    window: Option<Texture>,
    /// A copy of the window's slots.
    slots: Vec<Slot>,
    /// Each tile is a plain quad from the sheet.
    pub draws_quads: bool,
    /// The texels that the window holds, in whole blocks of a chunk's size.
    valid: CellRange,
    /// The tiles that those were made from.
    uploaded_grid: Grid,
    /// The map's bounds at that time.
    uploaded_bounds: Option<CellRange>,
    /// The texels to draw, as few rectangles as leave out the absent chunks.
    areas: Vec<CellRange>,
    /// Every texel of the areas is one cell, and holds a tile.
    is_full: bool,
    scratch: Scratch,
    /// A buffer for drawing loose tiles.
    pub loose_tiles: Vec<(IVec2, Tile)>,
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
            uploaded_grid: Grid::default(),
            uploaded_bounds: None,
            areas: Vec::new(),
            is_full: false,
            scratch: Scratch::default(),
            loose_tiles: Vec::new(),
        }
    }

    pub fn has_loose_tiles(&self) -> bool {
        self.detail == Detail::Pictures && self.has_overhang()
    }

    fn has_overhang(&self) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| sheet.has_overhang)
    }

    /// Whether everything that is drawn covers what is behind it.
    pub fn is_opaque(&self) -> bool {
        self.is_full && self.sheet.as_ref().is_some_and(|sheet| sheet.is_opaque)
    }

    /// Starts afresh if a texture that was baked has changed.
    pub fn sync(&mut self, resources: &ResourceManager) {
        if let Some(sheet) = &self.sheet
            && sheet.is_stale(resources)
        {
            self.sheet = None;
        }
    }

    /// Brings the window up to date, and says how many texels that took.
    pub fn update(&mut self, layer_view: &LayerView<'_>) -> usize {
        let tile_pixels = layer_view.tile_pixels();
        let detail = Detail::for_tiles_of(tile_pixels);
        let texels = layer_view.visible_texels(detail);
        let wanted = whole_blocks_around(texels);
        self.prepare_sheet(layer_view.map);
        self.prepare_window(detail, wanted.size());
        if layer_view.map.bounds() != self.uploaded_bounds {
            self.invalidate();
        }
        self.draws_quads = layer_view.is_plain && tile_pixels.min() >= QUADS_FROM;

        let had_overhang = self.has_overhang();
        let mut count = self.upload_changes(layer_view, wanted);
        if self.has_overhang() != had_overhang {
            // The sheet has started again, so the slots that were uploaded are wrong.
            self.invalidate();
            count += self.upload_changes(layer_view, wanted);
        }
        if detail == Detail::Pictures {
            self.bake_sheet(layer_view);
        }
        self.find_areas(&layer_view.layer.grid, texels);
        count
    }

    /// Has the next upload send every texel.
    fn invalidate(&mut self) {
        self.valid = CellRange::default();
    }

    /// Makes a new sheet unless there is one for the map's palette.
    fn prepare_sheet(&mut self, map: &GameMap) {
        if let Some(sheet) = &self.sheet
            && Arc::ptr_eq(&sheet.palette, &map.palette)
        {
            return;
        }
        self.sheet = Some(Sheet::new(&self.gl, map.palette.clone()));
        self.invalidate();
    }

    /// Switches to `detail`, with a window that has room for `size` texels.
    fn prepare_window(&mut self, detail: Detail, size: IVec2) {
        let fits = match &self.window {
            Some(window) => size <= IVec2::from(window.size()),
            None => false,
        };
        if !fits || detail.window_format() != self.detail.window_format() {
            self.replace_window(detail, size);
        }
        if !fits || detail != self.detail {
            self.invalidate();
        }
        self.detail = detail;
    }

    fn replace_window(&mut self, detail: Detail, needed: IVec2) {
        let limit = self.gl.max_texture_size();
        let size = needed.map(|side| {
            let with_spare_block = (side + CHUNK_SIDE) as u32;
            with_spare_block.next_power_of_two().min(limit) as i32
        });
        self.window = Some(Texture::new(&self.gl, size.into(), detail.window_format()));
        self.slots = match detail {
            Detail::Pictures => vec![EMPTY_SLOT; size.product() as usize],
            Detail::Overview { .. } => Vec::new(),
        };
    }

    fn bake_sheet(&mut self, layer_view: &LayerView<'_>) {
        let Some(sheet) = &mut self.sheet else {
            return;
        };
        let tint = if self.draws_quads {
            layer_view.layer.tint
        } else {
            Color::WHITE
        };
        let tile_pixels = layer_view.tile_pixels();
        sheet.bake(layer_view.resources, tile_pixels, tint, layer_view.time);
    }

    /// The program's kind, and the texture that holds the colours.
    pub fn picture(&self) -> Option<(ProgramKind, &Texture)> {
        if self.detail != Detail::Pictures {
            return Some((ProgramKind::Overview, self.window.as_ref()?));
        }
        let kind = if self.draws_quads {
            ProgramKind::Sprite
        } else {
            ProgramKind::Tiles
        };
        let texture = self.sheet.as_ref()?.texture()?;
        Some((kind, texture))
    }

    /// Binds the window, and tells `program` how to read it.
    pub fn bind(&self, program: &Program) {
        let Some((window, sheet)) = self.window_and_sheet() else {
            return;
        };
        let mask = window.size().map(|side| side - 1);
        window.bind(WINDOW_UNIT, Sampling::default());
        program.set("u_cells", UniformValue::Sampler(WINDOW_UNIT as i32));
        program.set("u_window_mask", UniformValue::Int2(mask));
        program.set("u_slot_size", UniformValue::Int2(sheet.slot_size().into()));
    }

    fn window_and_sheet(&self) -> Option<(&Texture, &Sheet)> {
        self.window.as_ref().zip(self.sheet.as_ref())
    }
}

/// The blocks of a chunk's size that cover `texels` and one more texel all round.
fn whole_blocks_around(texels: CellRange) -> CellRange {
    if texels.is_empty() {
        return CellRange::default();
    }
    texels.grown(1).coarse(CHUNK_BITS).fine(CHUNK_BITS)
}

#[inline]
fn index_in_window(window: &Texture, cell: IVec2) -> usize {
    let [width, height] = window.size();
    let column = cell.x & (width - 1);
    let row = cell.y & (height - 1);
    (row * width + column) as usize
}

/// Whether the block goes through the sprite batch in a layer that has overhanging tiles.
/// Only terrain, whose look is baked, stays in the window.
pub(super) fn is_loose(block: &Block, tile_size: DVec2) -> bool {
    overhangs(block, tile_size) || !trim::is_shaped(block)
}

fn overhangs(block: &Block, tile_size: DVec2) -> bool {
    block
        .picture_area
        .is_some_and(|area| area != Rect::from_size(tile_size))
}
