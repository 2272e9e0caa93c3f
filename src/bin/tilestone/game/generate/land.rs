//! The lie of the land: biomes, hills, and how deep things are.

use fastnoise_lite::FastNoiseLite;

use super::noise;
use tilestone::IVec2;

/// Columns of level ground on each side of the start.
const CLEARING: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Biome {
    Forest,
    Desert,
    Snow,
}

/// Which biome lies where: forest in the middle, then desert one way and snow the other, and so on.
#[derive(Clone, Copy, Debug)]
pub struct Climate {
    middle: i32,
    band: i32,
    is_mirrored: bool,
}

impl Climate {
    pub fn new(seed: u64, width: i32) -> Self {
        Self {
            middle: width / 2,
            band: (width / 4).clamp(40, 260),
            is_mirrored: seed.is_multiple_of(2),
        }
    }

    pub fn biome(&self, x: i32) -> Biome {
        let band = (x - self.middle + self.band / 2).div_euclid(self.band);
        [Biome::Forest, Biome::Desert, Biome::Forest, Biome::Snow]
            [if self.is_mirrored { -band } else { band }.rem_euclid(4) as usize]
    }
}

pub(super) struct Land {
    pub size: IVec2,
    pub climate: Climate,
    /// The row around which the ground rolls.
    pub surface: i32,
    /// Below every valley.
    pub underground: i32,
    /// Where stone gives way to deepstone.
    pub deep: i32,
    /// The first row of ground in each column. Neighbours differ by at most one, so that all of it can be walked.
    ground: Vec<i32>,
}

impl Land {
    pub fn new(seed: u64, size: IVec2) -> Self {
        let surface = (size.y * 2 / 5).clamp(4, 160);
        let relief = surface as f32 * 0.22;
        let noises: [FastNoiseLite; 2] = [noise(seed, 0, 420.0, 2), noise(seed, 1, 55.0, 2)];
        let wanted = |x: i32| {
            let [mountains, hills] = noises
                .each_ref()
                .map(|noise| noise.get_noise_2d(x as f32, 0.0));
            surface + (mountains * relief + hills * relief.min(5.0)).round() as i32
        };
        let middle = size.x / 2;
        let mut ground = vec![wanted(middle); size.x as usize];
        for x in (middle + CLEARING..size.x).chain((0..middle - CLEARING).rev()) {
            let inward = if x > middle { -1 } else { 1 };
            let [last, before] = [1, 2].map(|steps| ground[(x + inward * steps) as usize]);
            let step = (wanted(x) - last).signum();
            // No peak or pit one cell wide: a slope needs room.
            ground[x as usize] = if step == before - last {
                last
            } else {
                last + step
            };
        }
        let underground = ground.iter().max().map_or(surface, |lowest| lowest + 6);
        let deep = underground + ((size.y - underground) / 2).min(220);
        Self {
            size,
            climate: Climate::new(seed, size.x),
            surface,
            underground,
            deep,
            ground,
        }
    }

    pub fn middle(&self) -> i32 {
        self.size.x / 2
    }

    pub fn ground(&self, x: i32) -> i32 {
        self.ground[x.clamp(0, self.size.x - 1) as usize]
    }
}
