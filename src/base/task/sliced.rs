//! Work in a browser: a slice at a time, with the page's own work in between.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::{run_step, run_to_end};
use crate::base::Result;

const SLICE: Duration = Duration::from_millis(30);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn call_soon(callback: &JsValue);
}

enum State<T> {
    Running(Pin<Box<dyn Future<Output = Result<T>>>>),
    Finished(Result<T>),
    Taken,
}

pub(super) struct Worker<T> {
    state: Rc<RefCell<State<T>>>,
}

impl<T> Worker<T> {
    pub fn start<F>(begin: impl FnOnce() -> F) -> Self
    where
        F: Future<Output = Result<T>> + 'static,
        T: 'static,
    {
        let state = Rc::new(RefCell::new(State::Running(Box::pin(begin()))));
        schedule_slice(state.clone());
        Self { state }
    }

    pub fn is_finished(&self) -> bool {
        !matches!(*self.state.borrow(), State::Running(_))
    }

    pub fn finish(self) -> Result<T> {
        match self.state.replace(State::Taken) {
            State::Running(mut work) => run_to_end(work.as_mut()),
            State::Finished(result) => result,
            State::Taken => unreachable!("only this takes it"),
        }
    }
}

fn schedule_slice<T: 'static>(state: Rc<RefCell<State<T>>>) {
    call_soon(&Closure::once_into_js(move || {
        let has_more = run_slice(&mut state.borrow_mut());
        if has_more {
            schedule_slice(state);
        }
    }));
}

/// Says whether there is more to do.
fn run_slice<T>(state: &mut State<T>) -> bool {
    let State::Running(work) = state else {
        return false;
    };
    let start = Instant::now();
    while start.elapsed() < SLICE {
        if let Poll::Ready(result) = run_step(work.as_mut()) {
            *state = State::Finished(result);
            return false;
        }
    }
    true
}
