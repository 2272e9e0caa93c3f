//! Makes a world from a seed, the same on any number of cores.

mod land;
mod plants;
mod ruins;
mod strata;

use std::sync::atomic::{AtomicU32, Ordering};

use land::Land;
pub use land::{Biome, Climate};
use rayon::prelude::*;
use strata::{PATCH, Strata};

use super::sim::{Geography, Rules};
use tilestone::{
    BlockId, CellRange, Color, Error, GameMap, IVec2, Layer, LayerCollision, Result, vec2,
};

pub const DEFAULT_SIZE: [u32; 2] = [4200, 1200];
const MIN_SIDE: u32 = 8;
/// 16800x4800 fits. Such a world takes about 4 bytes a cell.
const MAX_CELLS: u64 = 1 << 27;
const MAX_SIDE: u32 = 1 << 20;
/// Patches made at once before they are stored, which bounds the memory between the two.
const BATCH: usize = 256;
const WALL_TINT: Color = Color::rgb(132, 126, 148);

const WALLS: usize = 0;
const SCENERY: usize = 1;
const BLOCKS: usize = 2;

/// How far generation has come, for another thread to read.
#[derive(Debug, Default)]
pub struct Progress(AtomicU32);

impl Progress {
    /// From 0 to 1.
    pub fn get(&self) -> f64 {
        f32::from_bits(self.0.load(Ordering::Relaxed)).into()
    }

    fn set(&self, share: f32) {
        self.0.store(share.to_bits(), Ordering::Relaxed);
    }
}

pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
    if width.min(height) < MIN_SIDE
        || width.max(height) > MAX_SIDE
        || u64::from(width) * u64::from(height) > MAX_CELLS
    {
        return Err(Error::new(format!(
            "a world's sides are from {MIN_SIDE} to {MAX_SIDE} tiles, with at most {MAX_CELLS} tiles in all"
        )));
    }
    Ok(())
}

pub fn generate(
    rules: &Rules,
    seed: u64,
    size: [u32; 2],
    progress: &Progress,
) -> Result<(GameMap, Geography)> {
    check_size(size)?;
    let bounds = CellRange::new(0, 0, size[0] as i32, size[1] as i32);
    let mut map = GameMap::new(vec2(16.0, 16.0));
    rules.blocks.add_to(&mut map)?;
    map.set_bounds(Some(bounds));
    for (name, tint) in [("walls", WALL_TINT), ("scenery", Color::WHITE)] {
        let mut layer = Layer::new(name);
        (layer.tint, layer.collision) = (tint, LayerCollision::None);
        map.add_layer(layer);
    }
    map.add_layer(Layer::new("blocks"));

    let land = Land::new(seed, bounds.size());
    let strata = Strata::new(&map, &land, seed)?;
    let corners = CellRange {
        min: IVec2::zeros(),
        max: bounds.max.add_scalar(PATCH - 1) / PATCH,
    };
    let patches: Vec<CellRange> = corners
        .cells()
        .map(|at| CellRange::new(at.x * PATCH, at.y * PATCH, PATCH, PATCH).intersection(bounds))
        .collect();
    for (index, batch) in patches.chunks(BATCH).enumerate() {
        let made: Vec<_> = batch
            .par_iter()
            .filter_map(|&patch| Some((patch, strata.patch(patch)?)))
            .collect();
        let [walls, _, blocks] = map.layers_mut() else {
            unreachable!("three layers were added")
        };
        [walls, blocks]
            .into_par_iter()
            .enumerate()
            .for_each(|(which, layer)| {
                for (patch, cells) in &made {
                    layer.fill(*patch, |cell| cells[patch.index_of(cell)][which]);
                }
            });
        progress.set(0.95 * (index * BATCH) as f32 / patches.len() as f32);
    }
    let heartstone = ruins::build(&mut map, &land, seed)?;
    plants::grow(&mut map, &land, seed)?;
    progress.set(1.0);
    let start = vec2(land.middle(), land.ground(land.middle()) - 1);
    Ok((
        map,
        Geography {
            seed,
            surface: land.surface,
            underground: land.underground,
            start,
            heartstone,
        },
    ))
}

/// The ids of blocks that the generator cannot do without.
fn blocks<const N: usize>(map: &GameMap, names: [&str; N]) -> Result<[BlockId; N]> {
    let missing = names.iter().filter(|name| map.find_block(name).is_none());
    Error::all(missing.map(|name| {
        Error::new(format!("generating a world needs the block `{name}`"))
            .in_file(tilestone::BlockSet::FOLDER)
    }))?;
    Ok(names.map(|name| map.find_block(name).unwrap_or_default()))
}

/// Noise from about -1 to 1 with features `size` cells across. `salt` tells a seed's noises apart.
fn noise(seed: u64, salt: u8, size: f32, octaves: i32) -> fastnoise_lite::FastNoiseLite {
    let mut noise =
        fastnoise_lite::FastNoiseLite::with_seed(tilestone::state_hash(&(seed, salt)) as i32 / 2);
    noise.set_frequency(Some(1.0 / size));
    noise.set_fractal_type(Some(fastnoise_lite::FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves));
    noise
}
