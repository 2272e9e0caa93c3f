//! Long work as a future that pauses after each step. A thread runs straight through the pauses. A
//! browser, which has no threads, draws a frame in them.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Waker};

/// How far the work has come.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bits of an `f32`.
    bits: AtomicU32,
}

impl Progress {
    /// From 0 to 1.
    pub fn get(&self) -> f64 {
        f32::from_bits(self.bits.load(Ordering::Relaxed)).into()
    }

    /// Ends a step.
    pub async fn reach(&self, share: f32) {
        self.bits.store(share.to_bits(), Ordering::Relaxed);
        let mut answers = [Poll::Pending].into_iter();
        poll_fn(|_| answers.next().unwrap_or(Poll::Ready(()))).await;
    }
}

/// Gives the result if that was the last step.
pub fn run_step<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

pub fn run_to_end<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = run_step(work.as_mut()) {
            return result;
        }
    }
}
