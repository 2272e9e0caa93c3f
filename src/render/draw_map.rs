//! Maps: each layer's picture, tiles and tile objects.

use std::mem;
use std::ops::Range;

use super::batch::{DrawState, NO_TINT, Needs, Order, Source, unclamped_vertex};
use super::tiles::{LayerCache, LayerView, is_loose};
use super::{Frame, TIE_BREAK};
use crate::base::{
    Color, DVec2, IVec2, Rect, ceil_to_i32, floor_to_i32, rotate, round_half_up, vec2,
};
use crate::camera::View;
use crate::map::{CellRange, DrawOrder, GameMap, Layer, LayerImage, ObjectShape, Tile};
use crate::object::{Filter, Sprite};

/// A repeating picture stops repeating past this many copies a side in view.
const MAX_REPEATS: i32 = 2048;

impl Frame<'_> {
    /// Draws every visible layer of a map, but not its [background
    /// colour](crate::MapInfo::background).
    pub fn draw_map(&mut self, map: &GameMap) {
        for index in 0..map.layers().len() {
            self.draw_layer(map, index);
        }
    }

    /// Draws one layer, unless it is hidden. Its tiles take one draw call at any zoom, and only
    /// those that changed or came into view are sent to the GPU.
    ///
    /// # Panics
    /// If the map has no such layer.
    pub fn draw_layer(&mut self, map: &GameMap, index: usize) {
        let layer = map.layer(index);
        if !layer.visible {
            return;
        }
        let offset = self.layer_offset(map, layer);
        if let Some(image) = layer.image {
            self.draw_layer_image(image, offset, layer.tint);
        }
        if !layer.grid.reach().is_empty() {
            self.draw_tiles(map, layer, offset);
        }
        self.draw_tile_objects(map, layer, offset);
    }

    /// The layer's own offset, and its parallax to the nearest pixel of the target.
    fn layer_offset(&self, map: &GameMap, layer: &Layer) -> DVec2 {
        let scale = self.scope.view.scale;
        let camera_travel = self.visible().center() - map.info().parallax_origin;
        let lag = camera_travel.component_mul(&(vec2(1.0, 1.0) - layer.parallax));
        layer.offset + (lag * scale).map(round_half_up) / scale
    }

    fn draw_layer_image(&mut self, image: LayerImage, offset: DVec2, tint: Color) {
        let Some(texture) = self.resources.get(image.texture) else {
            return;
        };
        let size = texture.size();
        let visible = self.visible().shifted(-offset);
        let mut columns = 0..1;
        if image.repeat_x {
            columns = copies_between(visible.left(), visible.right(), size.x);
        }
        let mut rows = 0..1;
        if image.repeat_y {
            rows = copies_between(visible.top(), visible.bottom(), size.y);
        }
        for y in rows {
            for x in columns.clone() {
                let position = offset + size.component_mul(&vec2(x, y).cast());
                self.draw_sprite(Sprite::new(image.texture, position).tint(tint));
            }
        }
    }

    fn draw_tiles(&mut self, map: &GameMap, layer: &Layer, offset: DVec2) {
        let mut view = self.scope.view;
        view.origin = (view.origin - offset * view.scale).add_scalar(-TIE_BREAK);
        let layer_view = LayerView {
            resources: self.resources,
            map,
            layer,
            view,
            time: self.time,
            is_plain: self.is_plain(),
        };
        let cache_index = self.claim_layer_cache();
        let uploaded = self.renderer.layers[cache_index].update(&layer_view);
        self.renderer.stats.cells_uploaded += uploaded;
        self.push_tile_quads(cache_index, view, layer.tint);
        if self.renderer.layers[cache_index].has_loose_tiles() {
            self.draw_loose_tiles(map, layer, offset, cache_index);
        }
    }

    /// The index of the first cache that this frame has not used yet.
    fn claim_layer_cache(&mut self) -> usize {
        let renderer = &mut *self.renderer;
        let index = renderer.layers_used;
        renderer.layers_used += 1;
        if index == renderer.layers.len() {
            renderer.layers.push(LayerCache::new(&renderer.gl));
        }
        index
    }

    fn push_tile_quads(&mut self, cache_index: usize, view: View, layer_tint: Color) {
        let cache = &self.renderer.layers[cache_index];
        let state = DrawState {
            source: Source::Tiles(cache_index as u32),
            filter: Filter::Nearest,
            material: self.scope.material,
        };
        let is_opaque = self.is_plain() && layer_tint.a == 255 && cache.is_opaque();
        let needs = Needs {
            blending: !is_opaque,
            // For a quad a tile, the tint is baked into the sheet.
            tinting: layer_tint != Color::WHITE && !cache.draws_quads,
            clamping: false,
        };
        let tint = if needs.tinting {
            layer_tint.premultiplied()
        } else {
            NO_TINT
        };
        let order = Order::on_layer(self.scope.layer);
        let batch = &mut self.renderer.batch;
        cache.for_each_quad(view, |pixels, texels| {
            let pixels = pixels.corners();
            let texels = texels.corners();
            let vertex = |corner: usize| unclamped_vertex(pixels[corner], texels[corner], tint);
            batch.push([0, 1, 2, 3].map(vertex), state, needs, order);
        });
    }

    /// Where pictures overhang their cells, the order of tiles matters: they go through the sprite
    /// batch.
    fn draw_loose_tiles(
        &mut self,
        map: &GameMap,
        layer: &Layer,
        offset: DVec2,
        cache_index: usize,
    ) {
        let visible = self.visible().shifted(-offset);
        let visible_cells = CellRange {
            min: map.cell_at(visible.position),
            max: map.cell_at(visible.max()),
        };
        let cells = visible_cells.grown(map.palette.picture_overhang + 1);
        let mut tiles = mem::take(&mut self.renderer.layers[cache_index].loose_tiles);
        layer.for_each_tile(cells, |cell, tile| {
            if is_loose(map.block(tile.block), map.tile_size()) {
                tiles.push((cell, tile));
            }
        });
        tiles.sort_unstable_by_key(|&(cell, _)| sort_key(cell, layer.draw_order));
        for (cell, tile) in tiles.drain(..) {
            let block = map.block(tile.block);
            let area = block.flipped_area(map.tile_size(), tile.flip);
            let pivot = offset + map.cell_rect(cell).position;
            self.draw_tile(map, tile, pivot, area, 0.0, layer.tint);
        }
        self.renderer.layers[cache_index].loose_tiles = tiles;
    }

    fn draw_tile_objects(&mut self, map: &GameMap, layer: &Layer, offset: DVec2) {
        for object in layer.objects() {
            if object.visible
                && let ObjectShape::Tile(tile) = object.shape
            {
                let area = Rect {
                    position: -object.origin,
                    size: object.size,
                };
                let pivot = offset + object.position;
                self.draw_tile(map, tile, pivot, area, object.rotation, layer.tint);
            }
        }
    }

    /// Draws a tile over `area`, which is relative to `pivot` and turned around it.
    fn draw_tile(
        &mut self,
        map: &GameMap,
        tile: Tile,
        pivot: DVec2,
        area: Rect,
        rotation: f64,
        tint: Color,
    ) {
        let block = map.block(tile.block);
        let tint = block.tint * tint;
        if let Some(frame) = block.clip.at(self.time) {
            let mut sprite = Sprite::from_frame(frame, pivot)
                .size(area.size)
                .origin(-area.position)
                .rotation(rotation)
                .tint(tint);
            sprite.flip = tile.flip;
            self.draw_sprite(sprite);
        } else if !tile.is_empty() {
            let corners = area
                .corners()
                .map(|corner| pivot + rotate(corner, rotation));
            self.fill_polygon(&corners, tint);
        }
    }
}

/// Which copies of a picture that repeats every `period` show between `start` and `end`.
fn copies_between(start: f64, end: f64, period: f64) -> Range<i32> {
    let first = floor_to_i32(start / period);
    let limit = first.saturating_add(MAX_REPEATS);
    first..ceil_to_i32(end / period).min(limit)
}

/// Sorts cells by row and then by column, each in the direction that the layer is drawn in.
fn sort_key(cell: IVec2, order: DrawOrder) -> (i32, i32) {
    let row = if order.upward { -cell.y } else { cell.y };
    let column = if order.leftward { -cell.x } else { cell.x };
    (row, column)
}
