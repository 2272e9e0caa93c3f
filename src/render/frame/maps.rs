//! Maps: each layer's picture, tiles and tile objects.

use std::ops::Range;

use super::Frame;
use crate::base::{Color, DVec2, Rect, ceil_to_i32, floor_to_i32, rotate, round_half_up, vec2};
use crate::map::{GameMap, Layer, LayerImage, ObjectShape, Tile};
use crate::object::Sprite;
use crate::render::tiles::LayerView;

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
        let scale = self.canvas.scope.view.scale;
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
        self.copy_targets_for(map);
        let layer_view = LayerView::new(self.canvas, self.resources, map, layer, offset);
        let loose_tiles = self.painters.tiles.draw(self.canvas, &layer_view);
        for &(cell, tile) in &loose_tiles {
            let block = map.block(tile.block);
            let area = block.flipped_area(map.tile_size(), tile.flip);
            let pivot = offset + map.cell_rect(cell).position;
            self.draw_tile(map, tile, pivot, area, 0.0, layer.tint);
        }
        self.painters.tiles.recycle(loose_tiles);
    }

    /// Tiles are painted from pixels in memory, so each render target that the map's blocks show is
    /// read back when it has changed.
    fn copy_targets_for(&mut self, map: &GameMap) {
        let is_shown = |texture| map.palette.shows(texture);
        while let Some((target, size)) = self.painters.textures.take_changed_target(is_shown) {
            let image = self.read_texture(target, Rect::from_size(size));
            self.painters
                .tiles
                .set_target_image(self.resources, target, image);
        }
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
        if let Some(frame) = block.clip.at(self.time()) {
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
