//! How far a task has come.

use std::future::poll_fn;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Poll;

/// What a [`Task`](super::Task)'s work reports to.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The bits of an `f64`.
    overall: Arc<AtomicU64>,
    /// What 0 and 1 here are overall.
    span: Range<f64>,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self {
            overall: Arc::default(),
            span: 0.0..1.0,
        }
    }

    /// Says that this share of the work is done, from 0 to 1. A browser may draw a frame here.
    pub async fn reach(&self, share: f64) {
        let overall = self.to_overall(share);
        self.overall.store(overall.to_bits(), Ordering::Relaxed);
        pause().await;
    }

    /// The same for one stage of the work, which fills `shares` of the whole.
    #[must_use]
    pub fn part(&self, shares: Range<f64>) -> Self {
        Self {
            overall: self.overall.clone(),
            span: self.to_overall(shares.start)..self.to_overall(shares.end),
        }
    }

    pub(super) fn overall(&self) -> f64 {
        f64::from_bits(self.overall.load(Ordering::Relaxed))
    }

    fn to_overall(&self, share: f64) -> f64 {
        let length = self.span.end - self.span.start;
        self.span.start + length * share.clamp(0.0, 1.0)
    }
}

/// Gives control back once.
async fn pause() {
    let mut has_paused = false;
    poll_fn(|context| {
        if has_paused {
            return Poll::Ready(());
        }
        has_paused = true;
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
