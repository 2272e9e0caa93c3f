//! How Tilestone's own costs scale: `cargo bench --bench engine [WORD]`. It needs no display.

mod frames;
mod worlds;

use std::time::Instant;

use tilestone::Result;

type Benchmark = fn() -> Result<()>;

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let benchmarks: [(&str, Benchmark); 6] = [
        ("tiles", frames::tiles),
        ("game", frames::game),
        ("generate", worlds::generate),
        ("tiled", worlds::tiled),
        ("saves", worlds::saves_and_rewind),
        ("soak", worlds::soak),
    ];
    benchmarks
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
        .try_for_each(|(_, run)| run())
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
