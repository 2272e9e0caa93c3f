//! Maps, physics and movement. These need only Rust: `cargo test --no-default-features`.

mod broad_phase;
mod masks;
mod movement;
mod placement;
mod promises;
mod shapes;

use tilestone::physics::Surface;
use tilestone::{Block, BlockShape, CellRange, GameMap, Layer, vec2};

/// How many cases a property test runs: `quick`, or as many as `TILESTONE_CASES` says.
fn cases(quick: u64) -> u64 {
    std::env::var("TILESTONE_CASES").map_or(quick, |count| count.parse().unwrap())
}

/// A walled map of 16 px tiles. Besides the text map's symbols: `H` ladder, `_` half block, `a` `b` a gentle ramp.
fn map(rows: &[&str]) -> GameMap {
    let mut map = GameMap::new(vec2(16.0, 16.0));
    let slope = |left, right| BlockShape::Slope { left, right };
    let shapes = [
        ("#", BlockShape::Full(Surface::Solid)),
        ("=", BlockShape::Full(Surface::OneWay)),
        ("H", BlockShape::Full(Surface::Ladder)),
        ("/", slope(0.0, 1.0)),
        ("\\", slope(1.0, 0.0)),
        ("_", slope(0.5, 0.5)),
        ("a", slope(0.0, 0.5)),
        ("b", slope(0.5, 1.0)),
    ];
    for (name, shape) in shapes {
        map.add_block(Block::new(name).shape(shape)).unwrap();
    }
    let mut layer = Layer::new("blocks");
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            layer.set(vec2(x as i32, y as i32), map.find_block(&symbol.to_string()).unwrap_or_default());
        }
    }
    map.add_layer(layer);
    map.set_bounds(Some(CellRange::new(
        0,
        0,
        rows.iter().map(|row| row.len()).max().unwrap() as i32,
        rows.len() as i32,
    )));
    map
}
