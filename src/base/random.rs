use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Random numbers that are part of a simulation's state: a seed gives the same sequence on every
/// platform and in every release, and the generator saves and rewinds with the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    /// The start of the sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    /// Any number.
    pub fn bits(&mut self) -> u64 {
        self.drawn = self.drawn.wrapping_add(1);
        xxhash_rust::xxh3::xxh3_64([self.seed, self.drawn].map(u64::to_le_bytes).as_flattened())
    }

    /// A number from `range.start` up to `range.end`.
    pub fn float(&mut self, range: Range<f64>) -> f64 {
        range.start
            + (range.end - range.start) * ((self.bits() >> 11) as f64 / (1_u64 << 53) as f64)
    }

    /// A whole number in `range`; its start, if it is empty.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let count = (i64::from(range.end) - i64::from(range.start)).max(1) as u64;
        range.start.wrapping_add((self.bits() % count) as i32)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.float(0.0..1.0) < probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn covers_its_range_evenly() {
        let (mut random, mut counts) = (Random::new(1), [0; 5]);
        (0..10_000).for_each(|_| counts[(random.int(-2..3) + 2) as usize] += 1);
        assert!(
            counts.iter().all(|count| (1850..2150).contains(count)),
            "{counts:?}"
        );
        assert!((2300..2700).contains(&(0..10_000).filter(|_| random.chance(0.25)).count()));
    }
}
