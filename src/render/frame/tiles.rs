//! Tiles that are drawn one by one, as sprites.

use super::Frame;
use crate::base::{Color, DVec2, IVec2, Rect, rotate};
use crate::map::{GameMap, Layer, MapObject, ObjectShape, Orientation, Tile};
use crate::object::Sprite;

/// Where a tile's picture goes.
struct Placing {
    /// What it turns around.
    pivot: DVec2,
    /// From the pivot, before the turn.
    area: Rect,
    rotation: f64,
}

impl Frame<'_> {
    /// Draws each tile in view as a sprite, from the back to the front.
    pub(super) fn draw_each_tile(&mut self, map: &GameMap, layer: &Layer, offset: DVec2) {
        let mut tiles = self.painters.tiles.lend_list();
        let visible = self.visible().shifted(-offset);
        layer.for_each_tile(map.cells_showing_in(visible), |cell, tile| {
            let placing = placing_of_cell(map, cell, tile, DVec2::zeros());
            if placing.may_show_in(visible, map.tile_size()) {
                tiles.push((cell, tile));
            }
        });
        sort_for_drawing(&mut tiles, map, layer);
        self.draw_tile_list(map, layer, offset, &tiles);
        self.painters.tiles.recycle(tiles);
    }

    pub(super) fn draw_tile_list(
        &mut self,
        map: &GameMap,
        layer: &Layer,
        offset: DVec2,
        tiles: &[(IVec2, Tile)],
    ) {
        let order = self.canvas.scope.order;
        for &(cell, tile) in tiles {
            let block = map.block(tile.block);
            if layer.y_sort {
                let y = offset.y + map.foot_of(cell) + block.y_sort_offset;
                self.canvas.scope.order = order.at_y(y);
            }
            if block.clip.frames().is_empty() && block.picture_area.is_none() {
                self.fill_cell(map, cell, offset, block.tint * layer.tint);
            } else {
                let placing = placing_of_cell(map, cell, tile, offset);
                self.draw_tile(map, tile, &placing, layer.tint);
            }
        }
        self.canvas.scope.order = order;
    }

    pub(super) fn draw_tile_objects(&mut self, map: &GameMap, layer: &Layer, offset: DVec2) {
        let order = self.canvas.scope.order;
        for object in layer.objects() {
            if object.visible
                && let ObjectShape::Tile(tile) = object.shape
            {
                let block = map.block(tile.block);
                if layer.y_sort {
                    let y = offset.y + object.bounds().bottom() + block.y_sort_offset;
                    self.canvas.scope.order = order.at_y(y);
                }
                let placing = placing_of_object(object, offset).turned_in_place(block.rotation);
                self.draw_tile(map, tile, &placing, layer.tint.faded(object.opacity));
            }
        }
        self.canvas.scope.order = order;
    }

    fn fill_cell(&mut self, map: &GameMap, cell: IVec2, offset: DVec2, color: Color) {
        let corner = offset + map.cell_rect(cell).position;
        let mut outline = map.lattice().outline();
        for point in &mut outline {
            *point += corner;
        }
        self.fill_polygon(&outline, color);
    }

    fn draw_tile(&mut self, map: &GameMap, tile: Tile, placing: &Placing, tint: Color) {
        let Placing {
            pivot,
            area,
            rotation,
        } = *placing;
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

impl Placing {
    /// The same, with a further turn around its own middle.
    fn turned_in_place(self, angle: f64) -> Self {
        if angle == 0.0 {
            return self;
        }
        Self {
            pivot: self.pivot + rotate(self.area.center(), self.rotation),
            area: Rect::from_center(DVec2::zeros(), self.area.size),
            rotation: self.rotation + angle,
        }
    }

    /// A quick test. A cell's outline may reach about a tile past its picture's box.
    fn may_show_in(&self, view: Rect, tile_size: DVec2) -> bool {
        let turning_room = if self.rotation == 0.0 {
            0.0
        } else {
            self.area.size.max()
        };
        let area = self.area.shifted(self.pivot);
        let near = area.grown(turning_room + tile_size.max());
        near.intersection(view).is_some()
    }
}

fn placing_of_cell(map: &GameMap, cell: IVec2, tile: Tile, offset: DVec2) -> Placing {
    let block = map.block(tile.block);
    let placing = Placing {
        pivot: offset + map.cell_rect(cell).position,
        area: block.flipped_area(map.tile_size(), tile.flip),
        rotation: 0.0,
    };
    placing.turned_in_place(block.rotation)
}

fn placing_of_object(object: &MapObject, offset: DVec2) -> Placing {
    Placing {
        pivot: offset + object.position,
        area: Rect {
            position: -object.origin,
            size: object.size,
        },
        rotation: object.rotation,
    }
}

/// Rows and columns go in the layer's order. Diamonds and hexagons go from the top down.
fn sort_for_drawing(tiles: &mut [(IVec2, Tile)], map: &GameMap, layer: &Layer) {
    if let Orientation::Orthogonal | Orientation::Oblique { .. } = map.orientation() {
        tiles.sort_unstable_by_key(|&(cell, _)| layer.draw_order.key_of(cell));
        return;
    }
    tiles.sort_unstable_by(|&(first, _), &(second, _)| {
        let [first, second] = [first, second].map(|cell| map.cell_rect(cell).position);
        first
            .y
            .total_cmp(&second.y)
            .then(first.x.total_cmp(&second.x))
    });
}
