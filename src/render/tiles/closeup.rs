//! A layer from near enough for its tiles to show their pictures.

use std::rc::Rc;

use super::LayerView;
use super::cover::{Cover, layer_needs};
use super::looks::{LookId, Looks, is_loose};
use super::pictures::Pictures;
use super::sheet::{Sheet, Slot};
use super::slots::Slots;
use super::tile_quads::TileQuads;
use super::window::{Coverage, Window};
use crate::base::{IVec2, Result};
use crate::map::Tile;
use crate::map::grid::CHUNK_BITS;
use crate::object::Filter;
use crate::platform::{Format, Gl, Texture};
use crate::render::canvas::{Canvas, Lookup, LookupKind, Shading};

/// The window moves in steps of about this many pixels, or of one chunk if that is less.
const STEP_PIXELS: f64 = 256.0;

pub(super) struct Closeup {
    gl: Rc<Gl>,
    window: Window,
    looks: Looks,
    /// The look of each of the window's cells.
    cells: Vec<LookId>,
    slots: Slots,
    /// The slot of each of them, for the shader. There is none while each tile is a quad.
    texture: Option<Rc<Texture>>,
    upload: Vec<Slot>,
    cover: Cover,
    quads: TileQuads,
}

impl Closeup {
    pub fn new(gl: &Rc<Gl>, view: &LayerView<'_>) -> Self {
        Self {
            gl: gl.clone(),
            window: Window::default(),
            looks: Looks::new(view.map.palette.clone()),
            cells: Vec::new(),
            slots: Slots::new(Sheet::max_slot_side(gl)),
            texture: None,
            upload: Vec::new(),
            cover: Cover::default(),
            quads: TileQuads::default(),
        }
    }

    /// Gives the number of cells that had to be read from the layer.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        view: &LayerView<'_>,
        pictures: &mut Pictures,
    ) -> Result<usize> {
        self.move_window(view);
        let count = self.window.dirty_count();
        let sheet =
            self.slots
                .update(view, &self.looks, &mut self.window, &self.cells, pictures)?;
        if !self.slots.has_pictures() {
            self.texture = None;
            return Ok(count);
        }
        let quads_from = self.gl.shortcuts().tile_quads_from;
        let is_large = quads_from.is_some_and(|least| view.tile_pixels().min() >= least);
        // A hook must know where in its tile each pixel is.
        if is_large && canvas.scope.is_plain {
            self.texture = None;
            self.draw_quads(canvas, view, &sheet);
        } else {
            self.draw_lookup(canvas, view, &sheet)?;
        }
        Ok(count)
    }

    /// Reads the cells that changed or came into view.
    fn move_window(&mut self, view: &LayerView<'_>) {
        // The margin lets tiles that overhang into view be noticed.
        let visible = view.visible_cells(view.map.palette.picture_overhang);
        let cells_a_step = (STEP_PIXELS / view.tile_pixels().max()) as u32;
        let step_bits = cells_a_step.max(1).ilog2().min(CHUNK_BITS);
        let wanted = Window::texels_for(visible, step_bits);
        if self.window.resize_for(wanted, self.gl.max_texture_size()) {
            self.cells = vec![LookId::EMPTY; self.window.size().product() as usize];
            self.texture = None;
        }
        let coverage = Coverage {
            bits: 0,
            spread: self.looks.trim_reach(),
        };
        self.window.move_to(wanted, &view.layer.grid, coverage);
        for &cells in self.window.dirty() {
            self.looks.read(view, cells, |first_cell, row| {
                self.cells[self.window.index_of(first_cell)..][..row.len()].copy_from_slice(row);
            });
        }
    }

    fn is_shrunk(&self, view: &LayerView<'_>) -> bool {
        let slot_size = self.slots.size().cast::<f64>();
        let tile_pixels = view.tile_pixels();
        slot_size.x > tile_pixels.x || slot_size.y > tile_pixels.y
    }

    fn draw_lookup(
        &mut self,
        canvas: &mut Canvas,
        view: &LayerView<'_>,
        sheet: &Rc<Texture>,
    ) -> Result<()> {
        let lookup = Lookup {
            kind: if self.is_shrunk(view) {
                LookupKind::Shrunk
            } else {
                LookupKind::Enlarged
            },
            window: self.upload_slots()?,
            slot_size: self.slots.size(),
            tile_pixels: view.tile_pixels(),
        };
        self.cover.fit(&view.layer.grid, view.visible_cells(0), 0);
        self.cover.draw(
            canvas,
            view,
            &self.window,
            lookup,
            sheet,
            self.slots.are_opaque(),
        );
        Ok(())
    }

    /// Brings the texture up to date.
    fn upload_slots(&mut self) -> Result<Rc<Texture>> {
        let texture = match &self.texture {
            Some(texture) => texture.clone(),
            None => {
                self.window.mark_all_dirty();
                Texture::new(&self.gl, self.window.size().into(), Format::NumberPair)?
            }
        };
        for &cells in self.window.dirty() {
            self.upload.clear();
            for row in self.window.rows_of(cells, &self.cells) {
                self.upload
                    .extend(row.iter().map(|&look| self.slots.get(look)));
            }
            texture.upload(
                self.window.area_of(cells),
                bytemuck::cast_slice(&self.upload),
            );
        }
        self.texture = Some(texture.clone());
        Ok(texture)
    }

    fn draw_quads(&mut self, canvas: &mut Canvas, view: &LayerView<'_>, sheet: &Rc<Texture>) {
        let is_shrunk = self.is_shrunk(view);
        self.quads
            .lay_out(view, view.visible_cells(0), self.slots.size(), is_shrunk);
        let filter = if is_shrunk {
            Filter::Linear
        } else {
            Filter::Nearest
        };
        let style = canvas.style(Shading::Sprite, filter);
        let needs = layer_needs(canvas, view, self.slots.are_opaque());
        let tint = view.layer.tint.premultiplied();
        let slot_at = |cell: IVec2| self.slots.get(self.cells[self.window.index_of(cell)]);
        canvas.push_large(sheet, style, needs, |quads| {
            self.quads.add_to(quads, tint, slot_at);
        });
    }

    /// Where pictures overhang their cells, the order of tiles matters. This lists those that are
    /// then drawn as sprites, in that order.
    pub fn find_loose_tiles(&self, view: &LayerView<'_>, tiles: &mut Vec<(IVec2, Tile)>) {
        if !self.looks.has_overhang() {
            return;
        }
        let map = view.map;
        let cells = view.visible_cells(map.palette.picture_overhang);
        view.layer.for_each_tile(cells, |cell, tile| {
            if is_loose(map.block(tile.block), map.tile_size()) {
                tiles.push((cell, tile));
            }
        });
        tiles.sort_unstable_by_key(|&(cell, _)| view.layer.draw_order.key_of(cell));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.cells.as_slice()) + self.texture.as_deref().map_or(0, Texture::bytes)
    }
}
