//! Makes a world from a seed, the same on any number of cores.

mod land;
mod noise;
mod plants;
mod ruins;
mod strata;

use rayon::prelude::*;
use tilestone::{
    BlockId, BlockSet, CellRange, Color, Error, GameMap, IVec2, Layer, LayerCollision, Progress,
    Result, Task, vec2,
};

use super::sim::{Geography, Rules};
pub use land::Climate;
use land::Land;
use noise::PATCH;
use strata::{Ground, Strata};

pub const DEFAULT_SIZE: [u32; 2] = [4200, 1200];
const MIN_SIDE: u32 = 8;
/// 16800x4800 fits. Such a world takes about 4 bytes a cell.
const MAX_CELLS: u64 = 1 << 27;
const MAX_SIDE: u32 = 1 << 20;
/// Patches made at once before they are stored, which bounds the memory between the two.
/// A browser draws a frame only between two batches.
const BATCH: usize = if cfg!(target_family = "wasm") {
    16
} else {
    256
};
/// The part of the progress bar that stands for the ground. The rest is for ruins and plants.
const GROUND_SHARE: f64 = 0.95;
const WALL_TINT: Color = Color::rgb(132, 126, 148);

// The layers, from back to front.
const WALLS: usize = 0;
const SCENERY: usize = 1;
const BLOCKS: usize = 2;

pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
    let cells = u64::from(width) * u64::from(height);
    if width.min(height) < MIN_SIDE || width.max(height) > MAX_SIDE || cells > MAX_CELLS {
        return Err(Error::new(format!(
            "a world's sides are from {MIN_SIDE} to {MAX_SIDE} tiles, with at most {MAX_CELLS} tiles in all"
        )));
    }
    Ok(())
}

pub fn generate(rules: &Rules, seed: u64, size: [u32; 2]) -> Result<(GameMap, Geography)> {
    Task::run(async |progress| generate_in_steps(rules, seed, size, &progress).await)
}

pub async fn generate_in_steps(
    rules: &Rules,
    seed: u64,
    size: [u32; 2],
    progress: &Progress,
) -> Result<(GameMap, Geography)> {
    check_size(size)?;
    let [width, height] = size;
    let bounds = CellRange::new(0, 0, width as i32, height as i32);
    let mut map = empty_map(rules, bounds)?;

    let land = Land::new(seed, bounds.size());
    let strata = Strata::new(&map, &land, seed)?;
    fill_ground(&mut map, bounds, &strata, progress).await;
    let heartstone = ruins::build(&mut map, &land, seed)?;
    plants::grow(&mut map, &land, seed)?;
    progress.reach(1.0).await;

    let geography = Geography {
        seed,
        surface: land.surface,
        underground: land.underground,
        start: vec2(land.middle(), land.ground(land.middle()) - 1),
        heartstone,
    };
    Ok((map, geography))
}

/// A map with the game's blocks and layers, and no tiles.
fn empty_map(rules: &Rules, bounds: CellRange) -> Result<GameMap> {
    let mut map = GameMap::new(vec2(16.0, 16.0));
    rules.blocks.add_to(&mut map)?;
    map.set_bounds(Some(bounds));
    for (name, tint) in [("walls", WALL_TINT), ("scenery", Color::WHITE)] {
        let mut layer = Layer::new(name);
        layer.tint = tint;
        layer.collision = LayerCollision::None;
        map.add_layer(layer);
    }
    map.add_layer(Layer::new("blocks"));
    Ok(map)
}

/// Fills in the walls and the blocks, on every core.
async fn fill_ground(
    map: &mut GameMap,
    bounds: CellRange,
    strata: &Strata<'_>,
    progress: &Progress,
) {
    let [walls, _scenery, blocks] = map.layers_mut() else {
        unreachable!("three layers were added")
    };
    let patches = cut_into_patches(bounds);
    for (index, batch) in patches.chunks(BATCH).enumerate() {
        let made: Vec<(CellRange, Vec<Ground>)> = batch
            .par_iter()
            .filter_map(|&patch| strata.patch(patch).map(|cells| (patch, cells)))
            .collect();
        rayon::join(
            || fill_layer(walls, &made, |ground| ground.wall),
            || fill_layer(blocks, &made, |ground| ground.block),
        );
        let share = (index * BATCH) as f64 / patches.len() as f64;
        progress.reach(GROUND_SHARE * share).await;
    }
}

fn cut_into_patches(bounds: CellRange) -> Vec<CellRange> {
    let grid = CellRange {
        min: IVec2::zeros(),
        max: bounds.max.add_scalar(PATCH - 1) / PATCH,
    };
    let mut patches = Vec::new();
    for position in grid.cells() {
        let square = CellRange::new(position.x * PATCH, position.y * PATCH, PATCH, PATCH);
        patches.push(square.intersection(bounds));
    }
    patches
}

fn fill_layer(
    layer: &mut Layer,
    patches: &[(CellRange, Vec<Ground>)],
    part: impl Fn(Ground) -> BlockId,
) {
    for (patch, cells) in patches {
        layer.fill(*patch, |cell| part(cells[patch.index_of(cell)]));
    }
}

/// The ids of blocks that the generator cannot do without.
fn find_blocks<const N: usize>(map: &GameMap, names: [&str; N]) -> Result<[BlockId; N]> {
    let mut ids = [BlockId::EMPTY; N];
    let mut errors = Vec::new();
    for (id, name) in ids.iter_mut().zip(names) {
        match map.find_block(name) {
            Some(found) => *id = found,
            None => {
                let cause = format!("generating a world needs the block `{name}`");
                errors.push(Error::new(cause).in_file(BlockSet::FOLDER));
            }
        }
    }
    Error::all(errors)?;
    Ok(ids)
}
