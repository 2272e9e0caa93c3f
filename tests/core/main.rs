//! Maps, physics and movement. These need only Rust: `cargo test --no-default-features`.

mod abilities;
mod broad_phase;
mod clips;
mod crushing;
mod gaps;
mod grids;
mod grounds;
mod knock_back;
mod layers;
mod liquids;
mod masks;
mod movement;
mod paths;
mod placement;
mod promises;
mod route_proof;
mod routes;
mod shapes;
mod sight;
mod swimming;

use tilestone::liquid::{FULL, Liquid};
use tilestone::physics::Surface;
use tilestone::{
    Block, BlockId, BlockShape, CellRange, DVec2, Direction, GameMap, IVec2, Layer, MoveObj,
    Orientation, Random, Stagger, vec2,
};

/// How many cases a property test runs: `quick`, or as many as `TILESTONE_CASES` says.
fn cases(quick: u64) -> u64 {
    std::env::var("TILESTONE_CASES").map_or(quick, |count| count.parse().unwrap())
}

/// An endless map with one empty layer. Besides the text map's symbols, its blocks are `H` ladder,
/// `_` half block, and `a` `b` a gentle ramp.
fn endless_map(tile_size: DVec2) -> GameMap {
    let mut map = GameMap::new(tile_size);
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
    map.add_layer(Layer::new("blocks"));
    map
}

/// Puts the block with this symbol in `cell`. Any other symbol empties it.
fn set(map: &mut GameMap, cell: IVec2, symbol: &str) {
    let block = map.find_block(symbol).unwrap_or_default();
    map.layer_mut(0).set(cell, block);
}

/// Holds any of the directions and jump for the next update.
fn hold_at_random(body: &mut MoveObj, random: &mut Random) {
    for direction in [
        Direction::Up,
        Direction::Down,
        Direction::Left,
        Direction::Right,
    ] {
        if random.chance(0.3) {
            body.move_in(direction);
        }
    }
    if random.chance(0.3) {
        body.jump();
    }
}

/// A walled map of 16 px tiles, in the symbols of [`endless_map`].
fn map(rows: &[&str]) -> GameMap {
    let mut map = endless_map(vec2(16.0, 16.0));
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            set(&mut map, vec2(x as i32, y as i32), &symbol.to_string());
        }
    }
    map.set_bounds(Some(CellRange::new(
        0,
        0,
        rows.iter().map(|row| row.len()).max().unwrap() as i32,
        rows.len() as i32,
    )));
    map
}

/// The same with `~` water, `!` lava that turns to `#` in water, `o` oil and `:` sand.
fn wet_map(rows: &[&str]) -> GameMap {
    let mut map = map(rows);
    let blocks = [
        Block::new("~").liquid(Liquid::new()),
        Block::new("!").liquid(Liquid::new().thickness(4).reaction("~", "#")),
        Block::new("o").liquid(Liquid::new().thickness(2)),
        Block::solid(":").falls(true),
    ];
    for block in blocks {
        map.add_block(block).unwrap();
    }
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.chars().zip(0..) {
            match map.find_block(&symbol.to_string()) {
                Some(_) if symbol == ':' => set(&mut map, vec2(x, y), ":"),
                Some(block) => map.set_liquid(vec2(x, y), block, FULL),
                None => {}
            }
        }
    }
    map
}

/// A map of each kind of grid, with about this share of its cells solid.
fn scattered_grids(bounds: CellRange, share: f64, random: &mut Random) -> Vec<GameMap> {
    let hexagons = |stagger| Orientation::Hexagonal { stagger, side: 8.0 };
    let orientations = [
        Orientation::Orthogonal,
        Orientation::Isometric { origin: 40.0 },
        Orientation::Oblique {
            skew: vec2(6.0, 0.0),
        },
        Orientation::Staggered(Stagger::OddRows),
        Orientation::Staggered(Stagger::EvenColumns),
        hexagons(Stagger::EvenRows),
        hexagons(Stagger::OddColumns),
    ];
    let scatter = |orientation| {
        let mut map = GameMap::with_orientation(vec2(24.0, 16.0), orientation);
        let wall = map.add_block(Block::solid("#")).unwrap();
        let mut layer = Layer::new("blocks");
        layer.fill(bounds, |_| {
            if random.chance(share) {
                wall
            } else {
                BlockId::EMPTY
            }
        });
        map.add_layer(layer);
        map.set_bounds(Some(bounds));
        map
    };
    orientations.map(scatter).into()
}

/// Whether a cell is within the map's bounds, and has no `#`.
fn is_open(map: &GameMap, cell: IVec2) -> bool {
    map.bounds().unwrap().contains(cell) && map.block(map.layer(0).get(cell).block).name != "#"
}

fn any_cell(map: &GameMap, random: &mut Random) -> IVec2 {
    let CellRange { min, max } = map.bounds().unwrap();
    vec2(random.int(min.x..max.x), random.int(min.y..max.y))
}

fn any_open_cell(map: &GameMap, random: &mut Random) -> IVec2 {
    let mut cells = std::iter::repeat_with(|| any_cell(map, random));
    cells.find(|&cell| is_open(map, cell)).unwrap()
}
