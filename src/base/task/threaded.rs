//! Work on a thread of its own.

use std::pin::pin;
use std::thread::{self, JoinHandle};

use super::run_to_end;
use crate::base::{Error, Result};

pub(super) struct Worker<T> {
    thread: JoinHandle<Result<T>>,
}

impl<T> Worker<T> {
    pub fn start<F>(begin: impl FnOnce() -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<T>> + 'static,
        T: Send + 'static,
    {
        let thread = thread::spawn(move || run_to_end(pin!(begin())));
        Self { thread }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<T> {
        match self.thread.join() {
            Ok(result) => result,
            Err(_panic) => Err(Error::new("work in the background has crashed")),
        }
    }
}
