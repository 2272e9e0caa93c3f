//! The smooth noise that shapes the hills and the ground under them.

use fastnoise_lite::{FastNoiseLite, FractalType};
use tilestone::{IVec2, state_hash, vec2};

/// The ground is made in squares of this many cells a side.
pub(super) const PATCH: i32 = 32;
/// Noise is sampled this many cells apart, and blended between.
const STEP: i32 = 2;
const SAMPLES_PER_SIDE: usize = (PATCH / STEP + 1) as usize;

/// What one kind of noise looks like.
struct Pattern {
    /// Tells a seed's noises apart.
    salt: u8,
    /// How many cells across its features are.
    size: f32,
    octaves: i32,
    /// How many times as wide as high its features are.
    stretch: f32,
}

const MOUNTAINS: Pattern = Pattern {
    salt: 0,
    size: 420.0,
    octaves: 2,
    stretch: 1.0,
};
const HILLS: Pattern = Pattern {
    salt: 1,
    size: 55.0,
    octaves: 2,
    stretch: 1.0,
};
const TUNNELS: Pattern = Pattern {
    salt: 2,
    size: 95.0,
    octaves: 2,
    stretch: 1.7,
};
const SHAFTS: Pattern = Pattern {
    salt: 3,
    size: 150.0,
    octaves: 3,
    stretch: 0.8,
};
const CAVERNS: Pattern = Pattern {
    salt: 4,
    size: 48.0,
    octaves: 2,
    stretch: 1.5,
};
const MOTTLE: Pattern = Pattern {
    salt: 5,
    size: 17.0,
    octaves: 1,
    stretch: 1.3,
};

/// Noise from about -1 to 1.
pub(super) struct Noise {
    source: FastNoiseLite,
    stretch: f32,
}

impl Noise {
    pub fn mountains(seed: u64) -> Self {
        Self::new(seed, &MOUNTAINS)
    }

    pub fn hills(seed: u64) -> Self {
        Self::new(seed, &HILLS)
    }

    fn new(seed: u64, pattern: &Pattern) -> Self {
        let own_seed = state_hash(&(seed, pattern.salt)) as i32 / 2;
        let mut source = FastNoiseLite::with_seed(own_seed);
        source.set_frequency(Some(1.0 / pattern.size));
        source.set_fractal_type(Some(FractalType::FBm));
        source.set_fractal_octaves(Some(pattern.octaves));
        Self {
            source,
            stretch: pattern.stretch,
        }
    }

    pub fn at(&self, cell: IVec2) -> f32 {
        self.source
            .get_noise_2d(cell.x as f32, cell.y as f32 * self.stretch)
    }
}

/// The noises under the surface.
pub(super) struct GroundNoise {
    tunnel: Noise,
    shaft: Noise,
    cavern: Noise,
    mottle: Noise,
}

impl GroundNoise {
    pub fn new(seed: u64) -> Self {
        Self {
            tunnel: Noise::new(seed, &TUNNELS),
            shaft: Noise::new(seed, &SHAFTS),
            cavern: Noise::new(seed, &CAVERNS),
            mottle: Noise::new(seed, &MOTTLE),
        }
    }

    /// Samples the patch whose top left cell is `corner`.
    pub fn sample_patch(&self, corner: IVec2) -> PatchSamples {
        let mut rows = [[Sample::default(); SAMPLES_PER_SIDE]; SAMPLES_PER_SIDE];
        for (y, row) in rows.iter_mut().enumerate() {
            for (x, sample) in row.iter_mut().enumerate() {
                let cell = corner + vec2(x as i32, y as i32) * STEP;
                sample.tunnel = self.tunnel.at(cell);
                sample.shaft = self.shaft.at(cell);
                sample.cavern = self.cavern.at(cell);
                sample.mottle = self.mottle.at(cell);
            }
        }
        PatchSamples { rows }
    }
}

/// The value of each noise under the surface, at one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// For tunnels, which wind sideways.
    pub tunnel: f32,
    pub shaft: f32,
    pub cavern: f32,
    /// For the mottling of one rock with another.
    pub mottle: f32,
}

impl Sample {
    fn mean(a: Self, b: Self, c: Self, d: Self) -> Self {
        Self {
            tunnel: (a.tunnel + b.tunnel + c.tunnel + d.tunnel) / 4.0,
            shaft: (a.shaft + b.shaft + c.shaft + d.shaft) / 4.0,
            cavern: (a.cavern + b.cavern + c.cavern + d.cavern) / 4.0,
            mottle: (a.mottle + b.mottle + c.mottle + d.mottle) / 4.0,
        }
    }
}

pub(super) struct PatchSamples {
    rows: [[Sample; SAMPLES_PER_SIDE]; SAMPLES_PER_SIDE],
}

impl PatchSamples {
    /// The blend of the samples around a cell, which is counted from the patch's corner.
    pub fn at(&self, cell: IVec2) -> Sample {
        let left = (cell.x / STEP) as usize;
        let right = ((cell.x + STEP - 1) / STEP) as usize;
        let above = &self.rows[(cell.y / STEP) as usize];
        let below = &self.rows[((cell.y + STEP - 1) / STEP) as usize];
        Sample::mean(above[left], above[right], below[left], below[right])
    }
}
