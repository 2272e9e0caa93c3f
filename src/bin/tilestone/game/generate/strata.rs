//! What each cell of the ground is made of. A cell depends only on the seed and its place, so
//! patches can be made in any order.

use fastnoise_lite::FastNoiseLite;

use super::land::Land;
use super::{blocks, noise};
use tilestone::{BlockId, CellRange, GameMap, IVec2, Random, Result, vec2};

pub(super) const PATCH: i32 = 32;
/// Noise is sampled this many cells apart, and blended between.
const STEP: i32 = 2;
const SAMPLES: usize = (PATCH / STEP + 1) as usize;
const TOPSOIL: f32 = 9.0;
/// How far down a biome's own rock reaches.
const BIOME_DEPTH: f32 = 60.0;
/// Columns on each side of the start where no cave opens.
const SAFE_COLUMNS: i32 = 14;
const VEINS_A_PATCH: usize = 7;

pub(super) struct Strata<'a> {
    land: &'a Land,
    seed: u64,
    /// Tunnels that wind sideways, shafts, caverns, and the mottling of one rock with another.
    noises: [FastNoiseLite; 4],
    /// By biome: the top cell, what is under it, and the rock below.
    covers: [[BlockId; 3]; 3],
    stone: BlockId,
    soil: BlockId,
    deepstone: BlockId,
    /// From the shallowest.
    ores: [BlockId; 4],
}

impl<'a> Strata<'a> {
    pub fn new(map: &GameMap, land: &'a Land, seed: u64) -> Result<Self> {
        let [grass, soil, stone, sand, sandstone, snow, ice, deepstone] = blocks(
            map,
            [
                "grass",
                "soil",
                "stone",
                "sand",
                "sandstone",
                "snow",
                "ice",
                "deepstone",
            ],
        )?;
        Ok(Self {
            land,
            seed,
            noises: [
                noise(seed, 2, 95.0, 2),
                noise(seed, 3, 150.0, 3),
                noise(seed, 4, 48.0, 2),
                noise(seed, 5, 17.0, 1),
            ],
            covers: [
                [grass, soil, stone],
                [sand, sand, sandstone],
                [snow, snow, ice],
            ],
            stone,
            soil,
            deepstone,
            ores: blocks(map, ["copper_ore", "iron_ore", "gold_ore", "crystal_ore"])?,
        })
    }

    /// The wall and the block of each cell, in reading order. `None` for a patch of sky.
    pub fn patch(&self, patch: CellRange) -> Option<Vec<[BlockId; 2]>> {
        if (patch.min.x..patch.max.x).all(|x| self.land.ground(x) >= patch.max.y) {
            return None;
        }
        let samples: [[[f32; 4]; SAMPLES]; SAMPLES] = std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                let at = (patch.min + vec2(column as i32, row as i32) * STEP).cast::<f32>();
                let stretch = [1.7, 0.8, 1.5, 1.3];
                std::array::from_fn(|index| {
                    self.noises[index].get_noise_2d(at.x, at.y * stretch[index])
                })
            })
        });
        let cells = patch.cells().map(|cell| {
            let local = cell - patch.min;
            let ([left, top], [right, bottom]) = (
                (local / STEP).into(),
                (local.add_scalar(STEP - 1) / STEP).into(),
            );
            let sample = |x: i32, y: i32, index: usize| samples[y as usize][x as usize][index];
            let blend = |index: usize| {
                (sample(left, top, index)
                    + sample(right, top, index)
                    + sample(left, bottom, index)
                    + sample(right, bottom, index))
                    / 4.0
            };
            self.cell(cell, std::array::from_fn(blend))
        });
        let mut cells: Vec<[BlockId; 2]> = cells.collect();
        self.add_veins(patch, &mut cells);
        Some(cells)
    }

    fn cell(&self, cell: IVec2, [tunnel, shaft, cavern, mottle]: [f32; 4]) -> [BlockId; 2] {
        let (land, depth) = (self.land, cell.y - self.land.ground(cell.x));
        if depth < 0 {
            return [BlockId::EMPTY; 2];
        }
        let below = depth as f32;
        let cover = || {
            self.covers[land
                .climate
                .biome(cell.x + (mottle * below.min(9.0)) as i32) as usize]
        };
        let (wall, block) = if below < TOPSOIL + mottle * 5.0 {
            let [top, under, _] = cover();
            let is_exposed = cell.y <= land.ground(cell.x - 1).max(land.ground(cell.x + 1));
            (
                under,
                if depth == 0 || (is_exposed && depth == 1) {
                    top
                } else {
                    under
                },
            )
        } else if (cell.y - land.deep) as f32 + mottle * 14.0 > 0.0 {
            (
                self.deepstone,
                if mottle < -0.68 {
                    self.stone
                } else {
                    self.deepstone
                },
            )
        } else if below < BIOME_DEPTH + cavern * 25.0 {
            let [_, under, rock] = cover();
            (
                rock,
                if mottle > 0.2 + below / BIOME_DEPTH * 0.4 {
                    under
                } else {
                    rock
                },
            )
        } else {
            (
                self.stone,
                if mottle > 0.66 { self.soil } else { self.stone },
            )
        };

        // Caves narrow toward the surface, where only the shafts break through.
        let room = (below / 22.0).min(1.0);
        let is_cave = tunnel.abs() < (0.085 + cavern * 0.05) * room - 0.012
            || shaft.abs() < 0.034 + cavern * 0.02
            || cavern > 1.0 - 0.52 * room;
        let is_kept = cell.y >= land.size.y - 3
            || (depth < 8 && (cell.x - land.middle()).abs() < SAFE_COLUMNS);
        [
            if depth > 0 { wall } else { BlockId::EMPTY },
            if is_cave && !is_kept {
                BlockId::EMPTY
            } else {
                block
            },
        ]
    }

    fn add_veins(&self, patch: CellRange, cells: &mut [[BlockId; 2]]) {
        let mut random = Random::new(tilestone::state_hash(&(self.seed, patch.min)));
        for _ in 0..VEINS_A_PATCH {
            let mut at = patch.min + vec2(random.int(2..PATCH - 2), random.int(2..PATCH - 2));
            // From 0 at the surface to 1 where the deepstone starts.
            let depth = f64::from(at.y - self.land.ground(at.x))
                / f64::from((self.land.deep - self.land.surface).max(1));
            let richness = depth.min(1.4) * random.float(0.1..1.25);
            let ore = self.ores[[0.14, 0.5, 0.95]
                .iter()
                .filter(|&&least| richness > least)
                .count()];
            for _ in 0..random.int(9..20) {
                at += [vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)][random.int(0..4) as usize];
                if patch.contains(at) && at.y > self.land.ground(at.x) + 2 {
                    let [_, block] = &mut cells[patch.index_of(at)];
                    *block = if *block == BlockId::EMPTY {
                        *block
                    } else {
                        ore
                    };
                }
            }
        }
    }
}
