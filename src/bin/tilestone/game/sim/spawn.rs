//! Where, and how large, the player starts.

use super::map_kind::{STANDARD_TILE, grid_scale, has_collision};
use super::{Geography, Inventory, Player, Rules};
use tilestone::{CellRange, DVec2, Error, GameMap, MoveObj, Rect, Result, vec2};

/// What an object that marks the start is named or classed, the better first.
pub const SPAWN_WORDS: [&str; 2] = ["spawn", "player"];
/// The player's box where tiles are [`STANDARD_TILE`] high.
const SIZE: DVec2 = vec2(12.0, 28.0);
/// Maps with tiles this large are drawn for a character one tile high.
const LARGE_TILE: f64 = 32.0;
/// Less than `find_free_spot` searches around a point, so that such searches cover the map.
const SEARCH_STRIDE: i32 = 256;
const MAX_SEARCHES: usize = 64;

pub(super) fn player(
    map: &GameMap,
    geography: Option<&Geography>,
    rules: &Rules,
) -> Result<Player> {
    let tile = map.tile_size().min();
    let size = SIZE
        * if tile >= LARGE_TILE {
            tile / LARGE_TILE
        } else {
            (tile / STANDARD_TILE).min(1.0)
        };
    let standing_in = |area: Rect| Rect {
        position: vec2(area.center().x - size.x / 2.0, area.bottom() - size.y),
        size,
    };

    let marked = SPAWN_WORDS
        .into_iter()
        .find_map(|word| map.find_objects(word).next())
        .map(|(_, area)| area);
    let wanted = geography
        .map(|geography| map.cell_rect(geography.start))
        .or(marked);
    let everywhere = map.bounds().unwrap_or_default();
    let lattice = CellRange {
        min: vec2(0, 0),
        max: everywhere.size().add_scalar(SEARCH_STRIDE - 1) / SEARCH_STRIDE,
    };
    let fallbacks = lattice
        .cells()
        .take(MAX_SEARCHES)
        .map(|point| map.cell_rect(everywhere.min + point * SEARCH_STRIDE));
    let middle = map.cell_rect(map.cell_at(map.world_rect().center()));
    let position = wanted
        .into_iter()
        .chain([middle])
        .chain(fallbacks)
        .find_map(|area| map.find_free_spot(standing_in(area)));
    let position = position.ok_or_else(|| {
        Error::new(format!(
            "the map has no room for the player, who is {}x{} pixels",
            size.x, size.y
        ))
    })?;

    let mut body = MoveObj::new(Rect { position, size });
    body.movement = rules.movement.scaled(grid_scale(map));
    body.free_flight = !has_collision(map);
    let mut inventory = Inventory::default();
    rules
        .items
        .start
        .iter()
        .for_each(|(item, count)| inventory.add(item, *count, rules));
    Ok(Player::new(body, inventory))
}
