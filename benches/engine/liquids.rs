//! What liquids cost: at rest, in a flood, and in the history for rewinding.

use tilestone::liquid::{FULL, Flow};
use tilestone::{BlockId, CellRange, GameMap, Headless, IVec2, Result, vec2};

use crate::game::Game;
use crate::{median, milliseconds, sandbox};

const SIZE: [u32; 2] = [2600, 1200];
/// In rows. The benchmarks' liquid is in a stone tank this high above the land.
const TANK_HEIGHT: i32 = 110;

pub fn liquids() -> Result<()> {
    settled_ocean()?;
    floods()?;
    downpour()?;
    burst_dam()
}

fn map_of(game: &mut Headless<Game>) -> &mut GameMap {
    let session = game.app_mut().session_mut();
    &mut session.expect("a world is loaded").world.map
}

fn block(map: &GameMap, name: &str) -> BlockId {
    map.find_block(name).unwrap_or_default()
}

/// Empties `inside`, walls it in, and fills `wet` with water.
fn build_tank(map: &mut GameMap, inside: CellRange, wet: CellRange) {
    let [stone, water] = ["stone", "water"].map(|name| block(map, name));
    let tile_at = |cell| {
        if inside.contains(cell) {
            BlockId::EMPTY
        } else {
            stone
        }
    };
    map.layer_mut(2).fill(inside.grown(1), tile_at);
    map.fill_liquid(inside.grown(1), water, |cell| {
        Some(if wet.contains(cell) { FULL } else { 0 })
    });
}

/// Both games take turns, so that the machine's moods fall on both alike.
fn settled_ocean() -> Result<()> {
    let mut games = [sandbox(SIZE)?, sandbox(SIZE)?];
    let map = map_of(&mut games[0]);
    let everything = map.bounds().unwrap_or_default();
    map.fill_liquid(everything, BlockId::EMPTY, |_| Some(0));
    let ocean = CellRange::new(100, 400, 2000, 500);
    build_tank(map_of(&mut games[1]), ocean, ocean);
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..300 {
        for (game, times) in games.iter_mut().zip(&mut times) {
            let (time, outcome) = milliseconds(|| game.advance(4));
            outcome?;
            times.push(time * 250.0);
        }
    }
    let [dry, wet] = times.map(median);
    println!(
        "a tick with no liquid: {dry:.1} µs; with an ocean of a million cells: {wet:.1} µs, {:.3} times",
        wet / dry
    );
    Ok(())
}

fn floods() -> Result<()> {
    let mut worlds = Vec::new();
    for size in [SIZE, [SIZE[0] * 5, SIZE[1] * 2]] {
        let mut map = map_of(&mut sandbox(size)?).clone();
        let mut flow = Flow::new();
        flow.step(&mut map);
        build_tank(
            &mut map,
            CellRange::new(10, 2, 600, TANK_HEIGHT),
            CellRange::new(10, 12, 100, 100),
        );
        worlds.push((map, flow, 0.0));
    }
    for _ in 0..600 {
        for (map, flow, total) in &mut worlds {
            *total += milliseconds(|| flow.step(map)).0;
        }
    }
    let [small, large] = [0, 1].map(|index| worlds[index].2 / 600.0);
    println!(
        "a step of a flood of 10,000 cells: {small:.3} ms; in ten times the world: {large:.3} ms, {:.2} times",
        large / small
    );
    Ok(())
}

/// Every cell falls in every step, and no two rows are alike.
fn downpour() -> Result<()> {
    let mut game = sandbox(SIZE)?;
    let frames = (0..41).map(|_| milliseconds(|| game.draw(|frame| frame.finish())).0);
    let frame = median(frames.collect());
    let map = map_of(&mut game);
    build_tank(
        map,
        CellRange::new(10, 300, 1000, 300),
        CellRange::default(),
    );
    let water = block(map, "water");
    let amount_at = |cell: IVec2| Some((1 + (cell.x * 7 + cell.y * 13) % 255) as u8);
    map.fill_liquid(CellRange::new(10, 300, 1000, 100), water, amount_at);
    let mut flow = Flow::new();
    let step = median(
        (0..151)
            .map(|_| milliseconds(|| flow.step(map)).0)
            .collect(),
    );
    println!("a step of 100,000 falling cells: {step:.2} ms; drawing a game frame: {frame:.2} ms");
    Ok(())
}

fn burst_dam() -> Result<()> {
    let mut game = sandbox(SIZE)?;
    game.advance(2)?;
    build_tank(
        map_of(&mut game),
        CellRange::new(10, 2, 600, TANK_HEIGHT),
        CellRange::new(10, 12, 200, 100),
    );
    let mut outcome = Ok(());
    let heap = allocation_counter::measure(|| outcome = game.advance(1800));
    let reached = map_of(&mut game)
        .liquid_at(vec2(600, TANK_HEIGHT))
        .is_some();
    println!(
        "rewind through a burst dam of 20,000 cells: {:.1} MB at most; it reached the far wall: {reached}",
        heap.bytes_max as f64 / 1e6
    );
    outcome
}
