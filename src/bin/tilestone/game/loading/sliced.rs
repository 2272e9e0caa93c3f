//! Runs a job a slice in each frame, where there are no threads.

use std::sync::Arc;
use std::time::Duration;

use tilestone::Result;
use web_time::Instant;

use crate::game::progress::{Progress, run_step, run_to_end};
use crate::game::session::{Job, Session, Steps};

const SLICE: Duration = Duration::from_millis(40);

pub struct Worker {
    steps: Steps,
    result: Option<Box<Result<Session>>>,
}

impl Worker {
    pub fn start(job: Job, progress: Arc<Progress>) -> Self {
        Self {
            steps: job.into_steps(progress),
            result: None,
        }
    }

    pub fn use_frame(&mut self) {
        let start = Instant::now();
        while self.result.is_none() && start.elapsed() < SLICE {
            self.result = run_step(self.steps.as_mut()).map(Box::new);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.result.is_some()
    }

    pub fn finish(self) -> Result<Session> {
        match self.result {
            Some(result) => *result,
            None => run_to_end(self.steps),
        }
    }
}
