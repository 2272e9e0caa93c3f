//! Brick rooms with something in them, and the shrine of the heartstone.

use super::land::Land;
use super::{BLOCKS, WALLS, blocks};
use tilestone::{BlockId, CellRange, GameMap, IVec2, Random, Result, vec2};

/// The underground is cut into plots of this size, and most have a ruin.
const PLOT: IVec2 = vec2(90, 56);
const SHRINE: IVec2 = vec2(25, 12);
/// Columns between two tries for a ruin on the surface.
const SURFACE_SPACING: usize = 170;

/// Builds them all, and gives the heartstone's cell unless the world is too small for a shrine.
pub(super) fn build(map: &mut GameMap, land: &Land, seed: u64) -> Result<Option<IVec2>> {
    let [brick, chest, torch, platform, crate_, crystal, heartstone] = blocks(
        map,
        [
            "brick",
            "chest",
            "torch",
            "platform",
            "crate",
            "crystal_ore",
            "heartstone",
        ],
    )?;
    let mut mason = Mason {
        map,
        random: Random::new(seed ^ 0xb21c),
        brick,
    };

    let plots = CellRange {
        min: IVec2::zeros(),
        max: (land.size - vec2(0, land.underground)).component_div(&PLOT),
    };
    for plot in plots.cells() {
        let size = vec2(mason.random.int(11..19), mason.random.int(7..11));
        let corner = plot.component_mul(&PLOT)
            + vec2(0, land.underground)
            + (PLOT - size).map(|slack| mason.random.int(2..slack - 4));
        let room = CellRange {
            min: corner,
            max: corner + size,
        };
        if mason.random.chance(0.7) {
            mason.room(room, 0.12);
            mason.put(vec2(room.min.x + size.x / 2, room.max.y - 2), chest);
            mason.put(vec2(room.min.x + 2, room.min.y + 2), torch);
            mason.put(vec2(room.max.x - 3, room.max.y - 2), crate_);
            (2..6).for_each(|x| mason.put(vec2(room.max.x - x, room.min.y + 3), platform));
        }
    }
    for x in (SURFACE_SPACING as i32 / 2..land.size.x - 12)
        .step_by(SURFACE_SPACING)
        .filter(|x| (x - land.middle()).abs() > 30 && land.surface > 20)
    {
        let floor = land.ground(x - 1).max(land.ground(x + 11));
        if (land.ground(x - 1) - land.ground(x + 11)).abs() <= 1 {
            mason.room(CellRange::new(x, floor - 7, 11, 8), 0.35);
            mason.put(vec2(x + 5, floor - 1), chest);
            mason.put(vec2(x + 3, floor - 4), torch);
        }
    }

    let top = (land.deep + 110).min(land.size.y - SHRINE.y - 3);
    if top < land.underground || land.size.x < SHRINE.x + 2 {
        return Ok(None);
    }
    let stray = ((land.size.x - SHRINE.x) / 2 - 1).min(90);
    let shrine = CellRange::new(
        land.middle() - SHRINE.x / 2 + mason.random.int(-stray..stray),
        top,
        SHRINE.x,
        SHRINE.y,
    );
    mason.room(shrine, 0.0);
    let altar = vec2(shrine.min.x + SHRINE.x / 2, shrine.max.y - 4);
    (-3..=3)
        .flat_map(|x: i32| (1 + x.abs() / 2..3).map(move |y| vec2(x, y)))
        .for_each(|step| mason.put(altar + step, brick));
    for side in [-1, 1] {
        (-4..3).for_each(|y| {
            mason
                .map
                .layer_mut(WALLS)
                .set(altar + vec2(8 * side, y), crystal)
        });
        mason.put(altar + vec2(5 * side, -2), torch);
    }
    mason.put(altar, heartstone);
    Ok(Some(altar))
}

struct Mason<'a> {
    map: &'a mut GameMap,
    random: Random,
    brick: BlockId,
}

impl Mason<'_> {
    fn put(&mut self, cell: IVec2, block: BlockId) {
        self.map.layer_mut(BLOCKS).set(cell, block);
    }

    /// A hollow room with a doorway at each end, of whose roof this share has fallen.
    fn room(&mut self, room: CellRange, decay: f64) {
        for cell in room.cells() {
            let is_doorway = (room.max.y - 4..room.max.y - 1).contains(&cell.y);
            let has_fallen = cell.y == room.min.y && self.random.chance(decay);
            let is_open = room.grown(-1).contains(cell) || is_doorway || has_fallen;
            self.put(cell, if is_open { BlockId::EMPTY } else { self.brick });
            if cell.y > room.min.y {
                self.map.layer_mut(WALLS).set(cell, self.brick);
            }
        }
    }
}
