//! The scenes on paths and sight.

use tilestone::nav::{Diagonals, Path, Pathfinder, Sight};
use tilestone::{Block, BlockId, CellRange, GameMap, IVec2, Layer, Result, vec2};

use crate::common::Lcg;
use crate::common::navigation::{self as scenes, Level, SIDE, SIGHT_RADIUS};
use crate::common::timer::Timer;

/// A map of this size with a solid block wherever `is_wall` says.
pub fn map_of(size: IVec2, is_wall: impl Fn(IVec2) -> bool) -> Result<GameMap> {
    let mut map = GameMap::new(vec2(16.0, 16.0));
    let wall = map.add_block(Block::solid("wall"))?;
    let cells = CellRange::new(0, 0, size.x, size.y);
    let mut layer = Layer::new("walls");
    layer.fill(
        cells,
        |cell| if is_wall(cell) { wall } else { BlockId::EMPTY },
    );
    map.add_layer(layer);
    map.set_bounds(Some(cells));
    Ok(map)
}

fn map_of_level(level: &Level) -> Result<GameMap> {
    map_of(vec2(SIDE, SIDE), |cell| {
        level.walls[scenes::index_of(cell.into())]
    })
}

pub fn length_of(path: &Path) -> f64 {
    scenes::length(path.cells().iter().map(|&cell| cell.into()))
}

/// Digs a wall out, and fills the last hole again, so that the map stays as hard as it was.
struct Digger {
    random: Lcg,
    hole: IVec2,
}

impl Digger {
    fn dig(&mut self, map: &mut GameMap) {
        let wall = map.find_block("wall").unwrap_or_default();
        let layer = map.layer_mut(0);
        layer.set(self.hole, wall);
        loop {
            self.hole = vec2(self.random.below(SIDE), self.random.below(SIDE));
            if layer.get(self.hole).block == wall {
                return layer.set(self.hole, BlockId::EMPTY);
            }
        }
    }
}

pub fn paths(scene: &str) -> Result<()> {
    let diagonals = if scene.contains("cut") {
        Diagonals::Always
    } else {
        Diagonals::WhereClear
    };
    let digs = scene.contains("edit");
    let mut all = Vec::new();
    for level in scenes::levels(scene) {
        let digger = Digger {
            random: Lcg(3),
            hole: vec2(0, 0),
        };
        let finder = Pathfinder::new().diagonals(diagonals);
        all.push((map_of_level(&level)?, level.queries, finder, digger));
    }
    Timer::run(
        0,
        &mut all,
        |_, _| {},
        |all| {
            let mut total = 0.0;
            for (map, queries, finder, digger) in all {
                for &mut [from, to] in queries {
                    if digs {
                        digger.dig(map);
                    }
                    total += length_of(&finder.find(map, from.into(), to.into()));
                }
            }
            total
        },
    );
    Ok(())
}

pub fn sight() -> Result<()> {
    let mut all = Vec::new();
    for level in scenes::levels("sight") {
        all.push((map_of_level(&level)?, level.eyes, Sight::new()));
    }
    let bounds = CellRange::new(0, 0, SIDE, SIDE);
    Timer::run(
        0,
        &mut all,
        |_, _| {},
        |all| {
            let mut seen = 0;
            for (map, eyes, sight) in all {
                for &mut eye in eyes {
                    sight.look(map, eye.into(), SIGHT_RADIUS as u32);
                    seen += sight
                        .cells()
                        .iter()
                        .filter(|&&cell| bounds.contains(cell))
                        .count();
                }
            }
            seen as f64
        },
    );
    Ok(())
}
