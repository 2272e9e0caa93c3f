//! Runs a job on another thread.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tilestone::{Error, Result};

use crate::game::progress::{Progress, run_to_end};
use crate::game::session::{Job, Session};

pub struct Worker(JoinHandle<Result<Session>>);

impl Worker {
    pub fn start(job: Job, progress: Arc<Progress>) -> Self {
        Self(thread::spawn(move || run_to_end(job.into_steps(progress))))
    }

    /// It needs none of the frame's time.
    pub fn use_frame(&mut self) {}

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn finish(self) -> Result<Session> {
        match self.0.join() {
            Ok(session) => session,
            Err(_panic) => Err(Error::new("the world could not be made")),
        }
    }
}
