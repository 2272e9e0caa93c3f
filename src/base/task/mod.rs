//! Long work that does not hold up frames.

mod progress;
#[cfg_attr(not(target_family = "wasm"), path = "threaded.rs")]
#[cfg_attr(target_family = "wasm", path = "sliced.rs")]
mod worker;

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

pub use progress::Progress;

use self::worker::Worker;
use super::Result;

/// Long work, such as making a world, that goes on while the game draws.
///
/// It runs on a thread of its own. A browser has none, and runs it between frames: there the work
/// should call [`Progress::reach`] every few milliseconds, which is all that it may `await`. Work
/// that is dropped still runs to its end.
///
/// ```
/// use tilestone::Task;
///
/// let task = Task::start(async |progress| {
///     let mut sum = 0;
///     for step in 0..100 {
///         sum += step;
///         progress.reach(f64::from(step) / 100.0).await;
///     }
///     Ok(sum)
/// });
/// // Each frame, draw a bar from `task.progress()`, until `task.is_finished()`.
/// assert_eq!(task.finish()?, 4950);
/// # Ok::<(), tilestone::Error>(())
/// ```
pub struct Task<T> {
    progress: Progress,
    worker: Worker<T>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts the work, and returns at once.
    pub fn start<F>(work: impl FnOnce(Progress) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<T>> + 'static,
    {
        let progress = Progress::new();
        let reported = progress.clone();
        let worker = Worker::start(move || work(reported));
        Self { progress, worker }
    }
}

impl<T> Task<T> {
    /// Does the same kind of work here and now, for a caller that has no frames to draw.
    ///
    /// # Errors
    /// What the work returns.
    pub fn run<F>(work: impl FnOnce(Progress) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        run_to_end(pin!(work(Progress::new())))
    }

    /// How far the work has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress.overall()
    }

    /// Whether [`finish`](Self::finish) would return at once.
    pub fn is_finished(&self) -> bool {
        self.worker.is_finished()
    }

    /// Waits for the work to end, and gives its result.
    ///
    /// # Errors
    /// What the work returns, and if it has panicked.
    pub fn finish(self) -> Result<T> {
        self.worker.finish()
    }
}

/// Runs the work up to its next pause.
fn run_step<F: Future + ?Sized>(work: Pin<&mut F>) -> Poll<F::Output> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

fn run_to_end<F: Future + ?Sized>(mut work: Pin<&mut F>) -> F::Output {
    loop {
        if let Poll::Ready(result) = run_step(work.as_mut()) {
            return result;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_part_of_the_work_reports_within_its_own_share() {
        let (report, has_reached) = channel();
        let (allow, may_end) = channel();
        let task = Task::start(async move |progress| {
            progress.part(0.5..1.0).part(0.0..0.5).reach(0.5).await;
            report.send(()).unwrap();
            Ok(may_end.recv().unwrap())
        });
        has_reached.recv().unwrap();
        assert_eq!((task.progress(), task.is_finished()), (0.625, false));
        allow.send(7).unwrap();
        assert_eq!(task.finish(), Ok(7));
    }

    #[test]
    fn a_panic_in_the_work_is_an_error() {
        let task: Task<()> = Task::start(async |_| panic!("on purpose"));
        assert!(task.finish().unwrap_err().cause().contains("crashed"));
    }
}
