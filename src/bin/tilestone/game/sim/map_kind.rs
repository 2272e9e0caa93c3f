//! What sort of map is being played.

use tilestone::{BlockShape, GameMap, LayerCollision, MapFormat};

pub(super) const STANDARD_TILE: f64 = 16.0;

/// How many times as large as the standard this map's tiles are.
pub(super) fn grid_scale(map: &GameMap) -> f64 {
    map.tile_size().min() / STANDARD_TILE
}

/// The game's own maps, whether generated or drawn as text, have its blocks. Tiled's bring their own.
pub fn is_from_tiled(map: &GameMap) -> bool {
    map.info().format == Some(MapFormat::Tiled)
}

pub(super) fn has_collision(map: &GameMap) -> bool {
    let mut found = !map.colliders().is_empty() || !is_from_tiled(map);
    for layer in map
        .layers()
        .iter()
        .filter(|layer| layer.collision != LayerCollision::None)
    {
        if !found {
            let is_all = layer.collision != LayerCollision::Blocks;
            layer.for_each_tile(map.bounds().unwrap_or_default(), |_, tile| {
                found |= is_all || map.block(tile.block).shape != BlockShape::None
            });
        }
    }
    found
}
