//! Maps: each layer's picture, tiles and tile objects.

use super::batch::{Needs, Order, Source, State};
use super::tiles::{LayerCache, LayerView};
use super::{Frame, TIE_BREAK};
use crate::base::{Color, DVec2, IVec2, Rect, ceil_to_i32, floor_to_i32, round_half_up, vec2};
use crate::camera::View;
use crate::map::{CellRange, GameMap, Layer, LayerImage, ObjectShape, Tile};
use crate::object::{Filter, Sprite};
use crate::platform::Vertex;

/// A repeating picture stops repeating past this many copies a side in view.
const MAX_REPEATS: i32 = 2048;

impl Frame<'_> {
    /// Draws every visible layer of a map, but not its [background colour](crate::MapInfo::background).
    pub fn draw_map(&mut self, map: &GameMap) {
        (0..map.layers().len()).for_each(|index| self.draw_layer(map, index));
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
        let scale = self.scope.view.scale;
        let lag = (self.visible().center() - map.info().parallax_origin)
            .component_mul(&(vec2(1.0, 1.0) - layer.parallax));
        let offset = layer.offset + (lag * scale).map(round_half_up) / scale;
        if let Some(image) = layer.image {
            self.draw_layer_image(image, offset, layer.tint);
        }
        if !layer.grid.reach().is_empty() {
            self.draw_tiles(map, layer, offset);
        }
        for object in layer.objects().iter().filter(|object| object.visible) {
            if let ObjectShape::Tile(tile) = object.shape {
                let area = Rect {
                    position: -object.origin,
                    size: object.size,
                };
                self.draw_tile(
                    map,
                    tile,
                    offset + object.position,
                    area,
                    object.rotation,
                    layer.tint,
                );
            }
        }
    }

    fn draw_layer_image(&mut self, image: LayerImage, offset: DVec2, tint: Color) {
        let Some(size) = self
            .resources
            .get(image.texture)
            .map(crate::base::Texture2D::size)
        else {
            return;
        };
        let seen = self.visible().shifted(-offset);
        let copies = |axis: usize, repeats: bool| {
            let first = floor_to_i32(seen.position[axis] / size[axis]);
            if repeats {
                first
                    ..ceil_to_i32(seen.max()[axis] / size[axis])
                        .min(first.saturating_add(MAX_REPEATS))
            } else {
                0..1
            }
        };
        for y in copies(1, image.repeat_y) {
            for x in copies(0, image.repeat_x) {
                self.draw_sprite(
                    Sprite::new(
                        image.texture,
                        offset + size.component_mul(&vec2(x, y).cast()),
                    )
                    .tint(tint),
                );
            }
        }
    }

    fn draw_tiles(&mut self, map: &GameMap, layer: &Layer, offset: DVec2) {
        let view = View {
            origin: (self.scope.view.origin - offset * self.scope.view.scale)
                .add_scalar(-TIE_BREAK),
            ..self.scope.view
        };
        let (is_plain, renderer) = (self.is_plain(), &mut *self.renderer);
        let index = renderer.layers_used;
        renderer.layers_used += 1;
        if index == renderer.layers.len() {
            renderer.layers.push(LayerCache::new(&renderer.gl));
        }
        let cache = &mut renderer.layers[index];
        renderer.stats.cells_uploaded += cache.update(&LayerView {
            resources: self.resources,
            map,
            layer,
            view,
            time: self.time,
            is_plain,
        });

        let state = State {
            source: Source::Tiles(index as u32),
            filter: Filter::Nearest,
            material: self.scope.material,
        };
        let needs = Needs {
            blending: !(is_plain && layer.tint.a == 255 && cache.is_opaque()),
            tinting: layer.tint != Color::WHITE && !cache.draws_quads,
            clamping: false,
        };
        let tint = if needs.tinting {
            layer.tint
        } else {
            Color::WHITE
        };
        cache.for_each_quad(view, |pixels, cells| {
            let (pixels, cells) = (pixels.corners(), cells.corners());
            let vertex = |index: usize| Vertex {
                position: pixels[index].cast().into(),
                texel: cells[index].cast().into(),
                tint: tint.premultiplied(),
                source: [0; 4],
            };
            renderer.batch.push(
                [0, 1, 2, 3].map(vertex),
                state,
                needs,
                Order::on_layer(self.scope.layer),
            );
        });
        if cache.has_loose_tiles() {
            self.draw_loose_tiles(map, layer, offset, index);
        }
    }

    /// Where pictures overhang their cells, the order of tiles matters: they go through the sprite batch.
    fn draw_loose_tiles(&mut self, map: &GameMap, layer: &Layer, offset: DVec2, cache: usize) {
        let seen = self.visible().shifted(-offset);
        let cells = CellRange {
            min: map.cell_at(seen.position),
            max: map.cell_at(seen.max()),
        }
        .grown(map.palette.picture_overhang + 1);
        let mut tiles = std::mem::take(&mut self.renderer.layers[cache].loose_tiles);
        layer.for_each_tile(cells, |cell, tile| {
            tiles.extend(
                LayerCache::is_loose(map.block(tile.block), map.tile_size())
                    .then_some((cell, tile)),
            )
        });
        let direction = |reversed: bool| if reversed { -1 } else { 1 };
        let order = |cell: IVec2| {
            (
                cell.y * direction(layer.draw_order.upward),
                cell.x * direction(layer.draw_order.leftward),
            )
        };
        tiles.sort_unstable_by_key(|(cell, _)| order(*cell));
        for (cell, tile) in tiles.drain(..) {
            let area = map
                .block(tile.block)
                .flipped_area(map.tile_size(), tile.flip);
            self.draw_tile(
                map,
                tile,
                offset + map.cell_rect(cell).position,
                area,
                0.0,
                layer.tint,
            );
        }
        self.renderer.layers[cache].loose_tiles = tiles;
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
        match block.clip.at(self.time) {
            Some(frame) => {
                let sprite = Sprite::from_frame(frame, pivot)
                    .size(area.size)
                    .origin(-area.position)
                    .rotation(rotation);
                self.draw_sprite(Sprite {
                    flip: tile.flip,
                    ..sprite.tint(block.tint * tint)
                });
            }
            None if tile.is_empty() => {}
            None => self.fill_polygon(
                &area
                    .corners()
                    .map(|corner| pivot + crate::base::rotate(corner, rotation)),
                block.tint * tint,
            ),
        }
    }
}
