//! What lies on the ground: slopes, trees, flowers and mushrooms.

use super::land::{Biome, Land};
use super::{BLOCKS, SCENERY, blocks};
use tilestone::{BlockShape, GameMap, IVec2, Random, Result, vec2};

/// One mushroom is tried for in this many cells underground.
const CELLS_A_MUSHROOM: i64 = 260;

pub(super) fn grow(map: &mut GameMap, land: &Land, seed: u64) -> Result<()> {
    let slopes = [
        blocks(map, ["grass_slope_right", "grass_slope_left"])?,
        blocks(map, ["sand_slope_right", "sand_slope_left"])?,
        blocks(map, ["snow_slope_right", "snow_slope_left"])?,
    ];
    let trees = [
        blocks(map, ["trunk_base", "trunk", "oak_crown"])?,
        blocks(map, ["cactus", "cactus", "cactus_top"])?,
        blocks(map, ["trunk_base", "trunk", "pine_crown"])?,
    ];
    let [tuft, flower, mushroom] = blocks(map, ["tuft", "flower", "mushroom"])?;
    let mut random = Random::new(seed ^ 0x7ee5);
    let mut next_tree = 2;
    for x in 0..land.size.x {
        let (spot, biome) = (vec2(x, land.ground(x) - 1), land.climate.biome(x));
        if !can_stand(map, spot) {
            continue;
        }
        let rises = [1, -1].into_iter().position(|side| {
            land.ground(x + side) == spot.y
                && !map.layer(BLOCKS).get(spot + vec2(side, 0)).is_empty()
        });
        if let Some(side) = rises {
            map.layer_mut(BLOCKS)
                .set(spot, slopes[biome as usize][side]);
        } else if x >= next_tree && (x - land.middle()).abs() > 2 && spot.y > 12 {
            let ([base, trunk, top], is_desert) = (trees[biome as usize], biome == Biome::Desert);
            let height = random.int(if is_desert { 1..4 } else { 2..6 });
            (0..=height).for_each(|up| {
                map.layer_mut(SCENERY).set(
                    spot - vec2(0, up),
                    if up == 0 {
                        base
                    } else if up == height {
                        top
                    } else {
                        trunk
                    },
                )
            });
            next_tree = x + random.int(if is_desert { 8..24 } else { 5..13 });
        } else if biome == Biome::Forest && random.chance(0.55) {
            map.layer_mut(SCENERY).set(
                spot,
                [tuft, tuft, tuft, flower, flower][random.int(0..5) as usize],
            );
        }
    }
    for _ in 0..i64::from(land.size.x) * i64::from((land.size.y - land.underground).max(0))
        / CELLS_A_MUSHROOM
    {
        let start = vec2(
            random.int(0..land.size.x),
            random.int(land.underground..land.size.y),
        );
        if let Some(spot) = (0..4)
            .map(|down| start + vec2(0, down))
            .find(|&spot| can_stand(map, spot))
        {
            map.layer_mut(BLOCKS).set(spot, mushroom);
        }
    }
    Ok(())
}

/// Whether `cell` is empty, with a whole block under it.
fn can_stand(map: &GameMap, cell: IVec2) -> bool {
    let layer = map.layer(BLOCKS);
    layer.get(cell).is_empty()
        && map.block(layer.get(cell + vec2(0, 1)).block).shape
            == BlockShape::Full(tilestone::physics::Surface::Solid)
}
