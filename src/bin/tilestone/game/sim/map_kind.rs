//! What sort of map is being played.

use tilestone::{BlockShape, GameMap, Layer, LayerCollision, MapFormat, Orientation};

pub(super) const STANDARD_TILE: f64 = 16.0;

/// How many times as large as the standard this map's tiles are.
pub(super) fn grid_scale(map: &GameMap) -> f64 {
    map.tile_size().min() / STANDARD_TILE
}

/// The game's own maps, whether generated or drawn as text, have its blocks. Tiled's bring their
/// own.
pub fn is_from_tiled(map: &GameMap) -> bool {
    map.info().format == Some(MapFormat::Tiled)
}

/// Whether it is seen from above. Unless it says, only a map of rectangles is seen from the side.
pub(super) fn is_top_down(map: &GameMap) -> bool {
    match map.info().properties.get("top_down") {
        Some(stated) => stated.is_true(),
        None => map.orientation() != Orientation::Orthogonal,
    }
}

pub(super) fn has_collision(map: &GameMap) -> bool {
    if !is_from_tiled(map) || !map.colliders().is_empty() {
        return true;
    }
    let mut layers = map.layers().iter();
    layers.any(|layer| has_colliding_tile(map, layer))
}

fn has_colliding_tile(map: &GameMap, layer: &Layer) -> bool {
    if layer.collision == LayerCollision::None {
        return false;
    }
    let every_tile_collides = layer.collision != LayerCollision::Blocks;
    let mut found = false;
    layer.for_each_tile(map.bounds().unwrap_or_default(), |_, tile| {
        if every_tile_collides || map.block(tile.block).shape != BlockShape::None {
            found = true;
        }
    });
    found
}
