//! What each cell of the ground is made of. A cell depends only on the seed and its place, so
//! patches can be made in any order.

use std::ops::Range;

use tilestone::{BlockId, CellRange, GameMap, IVec2, Random, Result, state_hash, vec2};

use super::find_blocks;
use crate::game::generate::land::Land;
use crate::game::generate::layers::Ground;
use crate::game::generate::noise::{GroundNoise, PATCH, Sample};

/// In cells below the surface, as are the next three.
const TOPSOIL_DEPTH: f32 = 9.0;
/// How far down a biome's own rock reaches.
const BIOME_DEPTH: f32 = 60.0;
/// Where caves reach their full width.
const FULL_CAVE_DEPTH: f32 = 22.0;
/// Ore lies only deeper than this.
const ORE_DEPTH: i32 = 2;
/// The border between two biomes wanders by up to this many columns.
const BORDER_WANDER: f32 = 9.0;
/// Columns on each side of the start, and rows under it, where no cave opens.
const SAFE_COLUMNS: i32 = 14;
const SAFE_ROWS: i32 = 8;
/// Rows at the bottom of the world where no cave opens.
const FLOOR_ROWS: i32 = 3;

const VEINS_PER_PATCH: usize = 7;
/// A vein starts at least this far inside its patch.
const VEIN_MARGIN: i32 = 2;
/// A vein is a random walk of this many steps.
const VEIN_LENGTH: Range<i32> = 9..20;
const VEIN_STEPS: [IVec2; 4] = [vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)];
/// A vein's richness is its depth, up to this limit, times its luck.
const MAX_VEIN_DEPTH: f64 = 1.4;
const VEIN_LUCK: Range<f64> = 0.1..1.25;
/// The richness above which a vein is of each ore.
const IRON_RICHNESS: f64 = 0.14;
const GOLD_RICHNESS: f64 = 0.5;
const CRYSTAL_RICHNESS: f64 = 0.95;

/// A biome's own blocks, from the top down.
#[derive(Clone, Copy)]
struct Cover {
    top: BlockId,
    topsoil: BlockId,
    rock: BlockId,
}

impl Cover {
    fn new(top: BlockId, topsoil: BlockId, rock: BlockId) -> Self {
        Self { top, topsoil, rock }
    }
}

pub(super) struct Strata<'a> {
    land: &'a Land,
    seed: u64,
    noise: GroundNoise,
    /// By biome.
    covers: [Cover; 3],
    stone: BlockId,
    soil: BlockId,
    deepstone: BlockId,
    copper: BlockId,
    iron: BlockId,
    gold: BlockId,
    crystal: BlockId,
}

impl<'a> Strata<'a> {
    pub fn new(map: &GameMap, land: &'a Land, seed: u64) -> Result<Self> {
        let names = [
            "grass",
            "soil",
            "stone",
            "sand",
            "sandstone",
            "snow",
            "ice",
            "deepstone",
        ];
        let [grass, soil, stone, sand, sandstone, snow, ice, deepstone] = find_blocks(map, names)?;
        let [copper, iron, gold, crystal] =
            find_blocks(map, ["copper_ore", "iron_ore", "gold_ore", "crystal_ore"])?;
        Ok(Self {
            land,
            seed,
            noise: GroundNoise::new(seed),
            covers: [
                Cover::new(grass, soil, stone),
                Cover::new(sand, sand, sandstone),
                Cover::new(snow, snow, ice),
            ],
            stone,
            soil,
            deepstone,
            copper,
            iron,
            gold,
            crystal,
        })
    }

    /// Each cell of the patch, in reading order. `None` for a patch of sky.
    pub fn patch(&self, patch: CellRange) -> Option<Vec<Ground>> {
        if self.land.is_sky(patch) {
            return None;
        }
        let samples = self.noise.sample_patch(patch.min);
        let mut cells: Vec<Ground> = patch
            .cells()
            .map(|cell| self.cell(cell, samples.at(cell - patch.min)))
            .collect();
        self.add_veins(patch, &mut cells);
        Some(cells)
    }

    fn cell(&self, cell: IVec2, noise: Sample) -> Ground {
        let depth = cell.y - self.land.ground(cell.x);
        if depth < 0 {
            return Ground::SKY;
        }
        let mut ground = self.stratum(cell, depth, noise);
        if depth == 0 {
            ground.wall = BlockId::EMPTY;
        }
        if is_cave(depth, noise) && !self.must_stay_solid(cell, depth) {
            ground.block = BlockId::EMPTY;
        }
        ground
    }

    /// The cell before caves are cut. Noise ruffles each border, and mottles one rock with another.
    fn stratum(&self, cell: IVec2, depth: i32, noise: Sample) -> Ground {
        let land = self.land;
        let below = depth as f32;
        let mottle = noise.mottle;

        let is_topsoil = below < TOPSOIL_DEPTH + mottle * 5.0;
        if is_topsoil {
            let cover = self.cover(cell.x, below, mottle);
            let is_exposed = cell.y <= land.ground(cell.x - 1).max(land.ground(cell.x + 1));
            let is_top = depth == 0 || (is_exposed && depth == 1);
            return Ground {
                wall: cover.topsoil,
                block: if is_top { cover.top } else { cover.topsoil },
            };
        }

        let is_deep = (cell.y - land.deep) as f32 + mottle * 14.0 > 0.0;
        if is_deep {
            let is_stone = mottle < -0.68;
            return Ground {
                wall: self.deepstone,
                block: if is_stone { self.stone } else { self.deepstone },
            };
        }

        let is_biome_rock = below < BIOME_DEPTH + noise.cavern * 25.0;
        if is_biome_rock {
            let cover = self.cover(cell.x, below, mottle);
            // Pockets of topsoil grow rarer with depth.
            let is_pocket = mottle > 0.2 + below / BIOME_DEPTH * 0.4;
            return Ground {
                wall: cover.rock,
                block: if is_pocket { cover.topsoil } else { cover.rock },
            };
        }

        let is_soil = mottle > 0.66;
        Ground {
            wall: self.stone,
            block: if is_soil { self.soil } else { self.stone },
        }
    }

    fn cover(&self, column: i32, depth: f32, mottle: f32) -> Cover {
        let wander = (mottle * depth.min(BORDER_WANDER)) as i32;
        let biome = self.land.climate.biome(column + wander);
        self.covers[biome as usize]
    }

    fn must_stay_solid(&self, cell: IVec2, depth: i32) -> bool {
        let is_floor = cell.y >= self.land.size.y - FLOOR_ROWS;
        let is_under_start =
            depth < SAFE_ROWS && (cell.x - self.land.middle()).abs() < SAFE_COLUMNS;
        is_floor || is_under_start
    }

    fn add_veins(&self, patch: CellRange, cells: &mut [Ground]) {
        let mut random = Random::new(state_hash(&(self.seed, patch.min)));
        for _ in 0..VEINS_PER_PATCH {
            let across = random.int(VEIN_MARGIN..PATCH - VEIN_MARGIN);
            let down = random.int(VEIN_MARGIN..PATCH - VEIN_MARGIN);
            let mut cell = patch.min + vec2(across, down);
            let ore = self.choose_ore(cell, &mut random);
            for _ in 0..random.int(VEIN_LENGTH) {
                let direction = random.int(0..VEIN_STEPS.len() as i32);
                cell += VEIN_STEPS[direction as usize];
                if !patch.contains(cell) || cell.y <= self.land.ground(cell.x) + ORE_DEPTH {
                    continue;
                }
                let ground = &mut cells[patch.index_of(cell)];
                if ground.block != BlockId::EMPTY {
                    ground.block = ore;
                }
            }
        }
    }

    /// The deeper the cell, the better its ore tends to be.
    fn choose_ore(&self, cell: IVec2, random: &mut Random) -> BlockId {
        let land = self.land;
        let rows_to_deepstone = (land.deep - land.surface).max(1);
        // This runs from 0 at the surface to 1 where the deepstone starts.
        let depth = f64::from(cell.y - land.ground(cell.x)) / f64::from(rows_to_deepstone);
        let richness = depth.min(MAX_VEIN_DEPTH) * random.float(VEIN_LUCK);
        if richness > CRYSTAL_RICHNESS {
            self.crystal
        } else if richness > GOLD_RICHNESS {
            self.gold
        } else if richness > IRON_RICHNESS {
            self.iron
        } else {
            self.copper
        }
    }
}

/// Tunnels and shafts follow the lines where their noise is zero, and caverns lie at the peaks of
/// theirs.
fn is_cave(depth: i32, noise: Sample) -> bool {
    // Caves narrow toward the surface, where only the shafts break through.
    let openness = (depth as f32 / FULL_CAVE_DEPTH).min(1.0);
    let tunnel_width = (0.085 + noise.cavern * 0.05) * openness - 0.012;
    let shaft_width = 0.034 + noise.cavern * 0.02;
    let cavern_level = 1.0 - 0.52 * openness;
    noise.tunnel.abs() < tunnel_width
        || noise.shaft.abs() < shaft_width
        || noise.cavern > cavern_level
}
