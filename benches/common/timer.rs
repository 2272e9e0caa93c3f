//! Times frames, or rounds of other work.

use std::time::{Duration, Instant};

/// The frame whose picture is compared. Timing starts after it.
pub const CHECKED_FRAME: u32 = 3;
const SETTLING_TICKS: u32 = 60;
/// Counted from the end of those.
const CHECKED_TICK: u32 = 10;
const LEAST_SAMPLES: usize = 3;
/// Three runs of this many are enough for a 99th percentile.
const WANTED_SAMPLES: usize = 40;
const MOST_SAMPLES: usize = 400;
const WANTED_TIME: Duration = Duration::from_secs(1);
const LONGEST_TIME: Duration = Duration::from_secs(5);

/// Gathers samples until there are enough, then prints them.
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

    /// Times the ticks of a world once it has settled. The check is what one of them gives.
    pub fn run_ticks(mut run_tick: impl FnMut(u32) -> f64) {
        for tick in 0..SETTLING_TICKS {
            run_tick(tick);
        }
        let prepare = |tick: &mut u32, round: u32| *tick = SETTLING_TICKS + round;
        Self::run(CHECKED_TICK, &mut 0, prepare, |tick| run_tick(*tick));
    }

    fn has_enough(&self) -> bool {
        let count = self.samples.len();
        let total: Duration = self.samples.iter().sum();
        count >= MOST_SAMPLES
            || (count >= WANTED_SAMPLES && total >= WANTED_TIME)
            || (count >= LEAST_SAMPLES && total >= LONGEST_TIME)
    }

    fn report(&self, check: f64) {
        let samples = self.samples.iter();
        let milliseconds: Vec<f64> = samples
            .map(|sample| sample.as_secs_f64() * 1000.0)
            .collect();
        println!(r#"{{"ms": {milliseconds:?}, "check": {check}}}"#);
    }
}
