//! The saving thread.

use std::iter;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use super::{Snapshot, Writer};
use crate::base::{Error, Result};

enum Job {
    Write(Snapshot),
    /// Answered once all that came before it is written.
    Flush(Sender<()>),
}

pub(in crate::store) struct Worker {
    /// `None` once it has stopped.
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
    outcomes: Receiver<Result<usize>>,
}

impl Worker {
    pub fn start(_path: &Path, writer: Writer) -> Self {
        let (jobs, queue) = channel();
        let (report, outcomes) = channel();
        let thread = thread::spawn(move || writer.serve(&queue, &report));
        Self {
            thread: Some((jobs, thread)),
            outcomes,
        }
    }

    pub fn write(&mut self, snapshot: Snapshot) -> Result<()> {
        self.send(Job::Write(snapshot))
    }

    /// Of the writes that have finished since the last call.
    pub fn latest_outcome(&mut self) -> Option<Result<usize>> {
        self.outcomes.try_iter().last()
    }

    /// Waits for every write to finish.
    pub fn wait(&mut self) -> Result<()> {
        let (done, wait) = channel();
        self.send(Job::Flush(done))?;
        wait.recv().map_err(|_| stopped())
    }

    fn send(&self, job: Job) -> Result<()> {
        let (jobs, _) = self.thread.as_ref().ok_or_else(stopped)?;
        jobs.send(job).map_err(|_| stopped())
    }

    /// Returns once all that was sent is written.
    pub fn stop(&mut self) {
        if let Some((jobs, thread)) = self.thread.take() {
            // The thread ends once no more jobs can come.
            drop(jobs);
            let _ = thread.join();
        }
    }
}

impl Writer {
    /// Works until the [`Worker`] is stopped.
    fn serve(mut self, jobs: &Receiver<Job>, outcomes: &Sender<Result<usize>>) {
        while let Ok(first) = jobs.recv() {
            let mut newest = None;
            let mut waiting = None;
            // On a slow disk, only the newest of the waiting snapshots matters.
            for job in iter::once(first).chain(jobs.try_iter()) {
                match job {
                    Job::Write(snapshot) => newest = Some(snapshot),
                    Job::Flush(done) => waiting = Some(done),
                }
            }
            if let Some(snapshot) = newest {
                let _ = outcomes.send(self.write(&snapshot));
            }
            if let Some(done) = waiting {
                let _ = done.send(());
            }
        }
    }
}

fn stopped() -> Error {
    Error::new("saving has stopped")
}
