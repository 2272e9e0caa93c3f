//! Brick rooms with something in them, and the shrine of the heartstone.

use std::ops::Range;

use tilestone::{BlockId, CellRange, GameMap, IVec2, Random, Result, vec2};

use super::find_blocks;
use crate::game::generate::land::Land;
use crate::game::generate::layers::{BLOCKS, WALLS};

/// Tells the ruins' random numbers from the others of the same seed.
const SALT: u64 = 0xb21c;
const DOORWAY_HEIGHT: i32 = 3;

/// The underground is cut into plots of this size, and most have a cellar.
const PLOT: IVec2 = vec2(90, 56);
const CELLAR_CHANCE: f64 = 0.7;
const CELLAR_WIDTH: Range<i32> = 11..19;
const CELLAR_HEIGHT: Range<i32> = 7..11;
/// The share of the roof that has fallen.
const CELLAR_DECAY: f64 = 0.12;

/// A hut is a ruin on the surface.
const HUT: IVec2 = vec2(11, 8);
const HUT_DECAY: f64 = 0.35;
/// Columns between two tries for a hut.
const HUT_SPACING: i32 = 170;
/// Columns on each side of the start that have no hut.
const HUT_CLEARANCE: i32 = 30;
/// A world has huts only if it has more rows of sky than this.
const HUT_HEADROOM: i32 = 20;

const SHRINE: IVec2 = vec2(25, 12);
/// Rows from the top of the deepstone down to the shrine.
const SHRINE_DEPTH: i32 = 110;
/// Rows that are always left under the shrine.
const SHRINE_FOOTING: i32 = 3;
/// The shrine lies at most this many columns to one side of the start.
const SHRINE_STRAY: i32 = 90;

/// Builds them all, and gives the heartstone's cell unless the world is too small for a shrine.
pub(super) fn build(map: &mut GameMap, land: &Land, seed: u64) -> Result<Option<IVec2>> {
    let mut builder = Builder::new(map, land, seed)?;
    builder.build_cellars();
    builder.build_huts();
    Ok(builder.build_shrine())
}

struct Builder<'a> {
    map: &'a mut GameMap,
    land: &'a Land,
    random: Random,
    brick: BlockId,
    chest: BlockId,
    torch: BlockId,
    platform: BlockId,
    wooden_crate: BlockId,
    crystal: BlockId,
    heartstone: BlockId,
}

impl<'a> Builder<'a> {
    fn new(map: &'a mut GameMap, land: &'a Land, seed: u64) -> Result<Self> {
        let names = [
            "brick",
            "chest",
            "torch",
            "platform",
            "crate",
            "crystal_ore",
            "heartstone",
        ];
        let [
            brick,
            chest,
            torch,
            platform,
            wooden_crate,
            crystal,
            heartstone,
        ] = find_blocks(map, names)?;
        Ok(Self {
            map,
            land,
            random: Random::new(seed ^ SALT),
            brick,
            chest,
            torch,
            platform,
            wooden_crate,
            crystal,
            heartstone,
        })
    }

    fn build_cellars(&mut self) {
        let first_corner = vec2(0, self.land.underground);
        let plots = CellRange {
            min: IVec2::zeros(),
            max: (self.land.size - first_corner).component_div(&PLOT),
        };
        for plot in plots.cells() {
            let room = self.choose_cellar(first_corner + plot.component_mul(&PLOT));
            if self.random.chance(CELLAR_CHANCE) {
                self.build_room(room, CELLAR_DECAY);
                self.furnish_cellar(room);
            }
        }
    }

    /// A room of some size, somewhere in the plot and clear of its edges.
    fn choose_cellar(&mut self, plot_corner: IVec2) -> CellRange {
        let width = self.random.int(CELLAR_WIDTH);
        let height = self.random.int(CELLAR_HEIGHT);
        let left = plot_corner.x + self.random.int(2..PLOT.x - width - 4);
        let top = plot_corner.y + self.random.int(2..PLOT.y - height - 4);
        CellRange::new(left, top, width, height)
    }

    fn furnish_cellar(&mut self, room: CellRange) {
        let middle = room.min.x + room.size().x / 2;
        let above_floor = room.max.y - 2;
        self.put(vec2(middle, above_floor), self.chest);
        self.put(room.min + vec2(2, 2), self.torch);
        self.put(vec2(room.max.x - 3, above_floor), self.wooden_crate);
        let shelf_row = room.min.y + 3;
        for from_right in 2..6 {
            self.put(vec2(room.max.x - from_right, shelf_row), self.platform);
        }
    }

    fn build_huts(&mut self) {
        let land = self.land;
        if land.surface <= HUT_HEADROOM {
            return;
        }
        let columns = HUT_SPACING / 2..land.size.x - HUT.x - 1;
        for left in columns.step_by(HUT_SPACING as usize) {
            let left_ground = land.ground(left - 1);
            let right_ground = land.ground(left + HUT.x);
            let is_level = (left_ground - right_ground).abs() <= 1;
            let is_near_start = (left - land.middle()).abs() <= HUT_CLEARANCE;
            if !is_level || is_near_start {
                continue;
            }
            let floor = left_ground.max(right_ground);
            let room = CellRange::new(left, floor + 1 - HUT.y, HUT.x, HUT.y);
            self.build_room(room, HUT_DECAY);
            self.put(vec2(left + HUT.x / 2, floor - 1), self.chest);
            self.put(vec2(left + 3, floor - 4), self.torch);
        }
    }

    /// Gives the heartstone's cell, if there is room for the shrine.
    fn build_shrine(&mut self) -> Option<IVec2> {
        let land = self.land;
        let lowest_top = land.size.y - SHRINE.y - SHRINE_FOOTING;
        let top = (land.deep + SHRINE_DEPTH).min(lowest_top);
        if top < land.underground || land.size.x < SHRINE.x + 2 {
            return None;
        }
        let stray = ((land.size.x - SHRINE.x) / 2 - 1).min(SHRINE_STRAY);
        let left = land.middle() - SHRINE.x / 2 + self.random.int(-stray..stray);
        let room = CellRange::new(left, top, SHRINE.x, SHRINE.y);
        self.build_room(room, 0.0);

        let altar = vec2(left + SHRINE.x / 2, room.max.y - 4);
        self.furnish_shrine(altar);
        Some(altar)
    }

    fn furnish_shrine(&mut self, altar: IVec2) {
        // Two steps lead up to the altar from each side.
        for x in -3..=3_i32 {
            let step_top = 1 + x.abs() / 2;
            for y in step_top..3 {
                self.put(altar + vec2(x, y), self.brick);
            }
        }
        // Each side has a pillar of crystal in the wall, and a torch.
        for side in [-1, 1] {
            for y in -4..3 {
                self.put_wall(altar + vec2(8 * side, y), self.crystal);
            }
            self.put(altar + vec2(5 * side, -2), self.torch);
        }
        self.put(altar, self.heartstone);
    }

    /// A hollow room with a doorway at each end. `decay` is the share of its roof that has fallen.
    fn build_room(&mut self, room: CellRange, decay: f64) {
        let inside = room.grown(-1);
        let floor = room.max.y - 1;
        let doorway_rows = floor - DOORWAY_HEIGHT..floor;
        for cell in room.cells() {
            let is_roof = cell.y == room.min.y;
            let has_fallen = is_roof && self.random.chance(decay);
            let is_open = inside.contains(cell) || doorway_rows.contains(&cell.y) || has_fallen;
            let block = if is_open { BlockId::EMPTY } else { self.brick };
            self.put(cell, block);
            if !is_roof {
                self.put_wall(cell, self.brick);
            }
        }
    }

    fn put(&mut self, cell: IVec2, block: BlockId) {
        self.map.layer_mut(BLOCKS).set(cell, block);
    }

    fn put_wall(&mut self, cell: IVec2, block: BlockId) {
        self.map.layer_mut(WALLS).set(cell, block);
    }
}
