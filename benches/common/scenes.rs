//! The work in each scene, and how it is timed. Tilestone's benchmark and the Rust peers share this
//! file; `peers/love/main.lua` repeats it in Lua.

use std::time::{Duration, Instant};

pub const WINDOW: [i32; 2] = [1280, 720];
pub const TEXTURES: usize = 64;
pub const TILE_KINDS: u32 = 8;
pub const MOVER_SIZE: [f32; 2] = [12.0, 14.0];
/// The frame whose picture is compared. Timing starts after it.
pub const CHECKED_FRAME: u32 = 3;
const LEAST_SAMPLES: usize = 3;
const MOST_SAMPLES: usize = 400;
const BUDGET: Duration = Duration::from_millis(900);

/// `SCENE SCALE FOLDER`: the folder holds the pictures, and takes the screenshot.
pub struct Arguments {
    pub scene: String,
    pub scale: usize,
    pub folder: String,
}

impl Arguments {
    pub fn read() -> Option<Self> {
        let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
        Some(Self {
            scene: words.next()?,
            scale: words.next()?.parse().ok()?,
            folder: words.next()?,
        })
    }

    /// Screen pixels to a tile.
    pub fn tile_pixels(&self) -> i32 {
        match self.scene.as_str() {
            "tiles-1px" => 1,
            "tiles-edit" => 4,
            _ => 16,
        }
    }

    pub fn map_size(&self) -> [i32; 2] {
        [8400, 2400].map(|side| (f64::from(side) * (self.scale as f64).sqrt()) as i32)
    }

    pub fn edits_a_frame(&self) -> usize {
        if self.scene == "tiles-edit" {
            1000 * self.scale
        } else {
            0
        }
    }
}

/// Park and Miller's generator, which Lua's numbers compute exactly.
pub struct Lcg(pub u64);

impl Lcg {
    pub fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0 * 16_807 % 2_147_483_647;
        (self.0 % limit as u64) as i32
    }
}

/// Gathers samples until there are enough, then prints their median.
#[derive(Default)]
pub struct Timer {
    samples: Vec<Duration>,
    frame: u32,
    frame_start: Option<Instant>,
}

impl Timer {
    /// Call it at the start of each frame. A frame is timed until the next starts, so with its
    /// swap. Gives the frame's number, or `None` once the result is printed.
    pub fn next_frame(&mut self) -> Option<u32> {
        let last_start = self.frame_start.replace(Instant::now());
        let elapsed = last_start.map(|start| start.elapsed());
        let frame = self.frame;
        self.frame += 1;
        if frame == 1 {
            println!("first frame");
        }
        if let Some(elapsed) = elapsed
            && frame > CHECKED_FRAME + 1
        {
            self.samples.push(elapsed);
        }
        if self.has_enough() {
            self.report(0.0);
            return None;
        }
        Some(frame)
    }

    /// Times `work` for round after round. `prepare` is not timed. The check is the result of round
    /// `checked`.
    pub fn run<T>(
        checked: u32,
        state: &mut T,
        mut prepare: impl FnMut(&mut T, u32),
        mut work: impl FnMut(&mut T) -> f64,
    ) {
        let mut timer = Self::default();
        let mut check = 0.0;
        for round in 0.. {
            prepare(state, round);
            let start = Instant::now();
            let result = std::hint::black_box(work(state));
            // The first round only warms up.
            if round > 0 {
                timer.samples.push(start.elapsed());
            }
            if round == checked {
                check = result;
            }
            if round >= checked && timer.has_enough() {
                timer.report(check);
                return;
            }
        }
    }

    fn has_enough(&self) -> bool {
        let count = self.samples.len();
        let total: Duration = self.samples.iter().sum();
        count >= LEAST_SAMPLES && (count >= MOST_SAMPLES || total >= BUDGET)
    }

    fn report(&mut self, check: f64) {
        self.samples.sort();
        let median = self.samples[self.samples.len() / 2];
        let milliseconds = median.as_secs_f64() * 1000.0;
        println!(r#"{{"ms": {milliseconds}, "check": {check}}}"#);
    }
}

/// Each sprite's start and velocity.
pub fn sprites(scale: usize) -> Vec<[i32; 4]> {
    let mut random = Lcg(1);
    (0..20_000 * scale)
        .map(|_| {
            let x = random.below(WINDOW[0]);
            let y = random.below(WINDOW[1]);
            let dx = random.below(5) + 1;
            let dy = random.below(5) + 1;
            [x, y, dx, dy]
        })
        .collect()
}

pub fn sprite_position([x, y, dx, dy]: [i32; 4], frame: u32) -> [i32; 2] {
    [
        (x + dx * frame as i32) % (WINDOW[0] - 16),
        (y + dy * frame as i32) % (WINDOW[1] - 16),
    ]
}

pub fn tile_kind(x: i32, y: i32) -> u8 {
    ((x * 7 + y * 13 + (x % 97) * (y % 89) % 11) as u32 % TILE_KINDS) as u8
}

/// The view's top-left corner, in screen pixels.
pub fn scroll(frame: u32) -> [i32; 2] {
    [1000 + 3 * frame as i32, 500 + frame as i32]
}

/// A visible cell, and its new kind.
pub fn edit(random: &mut Lcg, frame: u32, tile_pixels: i32) -> (i32, i32, u8) {
    let [left, top] = scroll(frame);
    let x = (left + random.below(WINDOW[0])) / tile_pixels;
    let y = (top + random.below(WINDOW[1])) / tile_pixels;
    let kind = random.below(TILE_KINDS as i32) as u8;
    (x, y, kind)
}

pub const MOVER_MAP: [i32; 2] = [1024, 256];

/// Floors with holes to fall through and posts to turn at, inside a border.
pub fn is_solid(x: i32, y: i32) -> bool {
    let along = (x + y / 8 * 7) % 24;
    let is_border = x == 0 || x == MOVER_MAP[0] - 1 || y == MOVER_MAP[1] - 1;
    let is_floor = y % 8 == 7 && along > 2;
    let is_post = y % 8 == 6 && along == 12 && x % 3 == 0;
    is_border || is_floor || is_post
}

/// Each mover's top-left corner and velocity, in pixels and pixels a tick.
pub fn movers(scale: usize) -> Vec<[f32; 4]> {
    let mut random = Lcg(2);
    let mover = |_| {
        let x = 32 + random.below(MOVER_MAP[0] * 16 - 80);
        let y = random.below(MOVER_MAP[1] / 8) * 128 + 4 + random.below(70);
        let dx = [-1.5, 1.5][random.below(2) as usize];
        [x as f32, y as f32, dx, 0.0]
    };
    (0..10_000 * scale).map(mover).collect()
}

pub fn fall(speed: f32) -> f32 {
    (speed + 0.35).min(8.0)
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
