//! The work in the scenes that draw nothing.

use super::Lcg;

pub const TILE: f32 = 16.0;
pub const LEVEL_SIZE: [i32; 2] = [1024, 256];
pub const CHARACTER_SIZE: [f32; 2] = [12.0, 28.0];
/// A character jumps once in this many ticks.
const JUMP_PERIOD: usize = 150;
/// It holds the key for this many, which is past the top of the jump.
const JUMP_TICKS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    Air,
    Block,
    /// A slope of 45 degrees that rises to the right.
    Rise,
    Descent,
    /// It holds only what comes from above.
    Platform,
}

/// Storeys eight cells high. Each stretch of 32 has a hole, a hill and a platform, and every other
/// one a post to turn at.
pub fn terrain(x: i32, y: i32) -> Terrain {
    let is_border = x == 0 || x == LEVEL_SIZE[0] - 1 || y == 0 || y == LEVEL_SIZE[1] - 1;
    let shifted = x + y / 8 * 11;
    match (y % 8, shifted % 32) {
        _ if is_border => Terrain::Block,
        (7, 2..) | (6, 9..=12) => Terrain::Block,
        (6, 8) => Terrain::Rise,
        (6, 13) => Terrain::Descent,
        (4, 18..=22) => Terrain::Platform,
        (6, 27) if shifted % 64 < 32 => Terrain::Block,
        _ => Terrain::Air,
    }
}

pub struct CharacterStart {
    /// Its top-left corner, in the air just under a ceiling.
    pub position: [f32; 2],
    pub faces_left: bool,
}

pub fn characters(scale: usize) -> Vec<CharacterStart> {
    let mut random = Lcg(2);
    let character = |_| {
        let x = 32 + random.below(LEVEL_SIZE[0] * 16 - 80);
        let y = random.below(LEVEL_SIZE[1] / 8) * 128 + 17 + random.below(16);
        CharacterStart {
            position: [x as f32, y as f32],
            faces_left: random.below(2) == 0,
        }
    };
    (0..10_000 * scale).map(character).collect()
}

#[inline]
pub fn holds_jump(character: usize, tick: u32) -> bool {
    (character + tick as usize) % JUMP_PERIOD < JUMP_TICKS
}

/// Whether feet at this height are on a level floor, as far as can be told without the engine.
#[inline]
pub fn is_standing(feet: f32) -> bool {
    let fifths = (feet * 5.0 + 0.5) as i32;
    fifths % (5 * TILE as i32) == 0
}

/// Each box's corner, size and velocity. Corners are quarters and sizes end in an eighth, so that
/// no two boxes just touch, and `f32` holds them exactly.
pub fn boxes(scale: usize, is_mixed: bool) -> Vec<[f32; 6]> {
    let mut random = Lcg(3);
    let side = (8000.0 * (scale as f64).sqrt()) as i32;
    let clusters: Vec<[i32; 2]> = (0..50 * scale)
        .map(|_| [0; 2].map(|_| random.below(5 * side)))
        .collect();
    let body = |index: usize| {
        let corner = [0, 1].map(|axis| {
            if is_mixed {
                let cluster = clusters[index % clusters.len()];
                let scatter: i32 = (0..3).map(|_| random.below(800)).sum();
                cluster[axis] + scatter
            } else {
                random.below(side)
            }
        });
        // Mixed: nine in ten are up to 10 pixels, nine in a hundred up to 100, and the rest up to
        // 1000.
        let (least, most) = match random.below(100) {
            _ if !is_mixed => (4, 16),
            0 => (100, 1000),
            1..10 => (10, 100),
            _ => (1, 10),
        };
        let [width, height] = [0; 2].map(|_| (least + random.below(most - least)) as f32 + 0.125);
        let [dx, dy] = [0; 2].map(|_| (random.below(17) - 8) as f32 / 4.0);
        [corner[0] as f32, corner[1] as f32, width, height, dx, dy]
    };
    (0..100_000 * scale).map(body).collect()
}

/// Where a box is in a round: it goes to and fro, so that clusters stay clusters.
pub fn box_at([x, y, width, height, dx, dy]: [f32; 6], round: u32) -> [f32; 4] {
    let steps = (round % 60).min(60 - round % 60) as f32;
    [x + dx * steps, y + dy * steps, width, height]
}

/// A sum that tells one set of pairs from another, in whatever order they come.
pub fn pair_mark(a: usize, b: usize) -> u64 {
    ((a.min(b) * 31 + a.max(b)) % 1009 + 1) as u64
}

/// Few enough to stay in the cache, so that the tests are timed and not the memory.
pub const SHAPES: usize = 1024;
pub const SHAPE_TESTS: usize = 1_000_000;

/// Each shape's centre, size (a circle's diameter is the width) and angle.
pub fn shapes() -> Vec<[f32; 5]> {
    let mut random = Lcg(4);
    (0..SHAPES)
        .map(|_| {
            [(0, 100), (0, 100), (10, 60), (10, 60), (0, 6)]
                .map(|(low, high)| low as f32 + random.below((high - low) * 1009) as f32 / 1009.0)
        })
        .collect()
}

/// The two shapes of a test.
pub fn shape_pair(test: usize) -> (usize, usize) {
    (test % SHAPES, (test / SHAPES + test * 7) % SHAPES)
}
