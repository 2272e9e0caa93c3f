use std::collections::VecDeque;

use crate::base::TICKS_PER_SECOND;

/// The last few seconds of a game's state, a copy for each tick.
///
/// Copies of a [`GameMap`](crate::GameMap) share their chunks, so the cost follows what changed
/// and not the size of the world.
///
/// ```
/// let mut rewind = tilestone::Rewind::new(10);
/// let mut score = 0;
/// for is_rewinding in [false, false, false, true] {
///     rewind.step(&mut score, is_rewinding, |score| *score += 1);
/// }
/// assert_eq!(score, 2);
/// ```
#[derive(Clone, Debug)]
pub struct Rewind<T> {
    states: VecDeque<T>,
    capacity: usize,
}

impl<T: Clone> Rewind<T> {
    /// A history of up to `seconds`.
    pub fn new(seconds: u32) -> Self {
        Self {
            states: VecDeque::new(),
            capacity: seconds as usize * TICKS_PER_SECOND as usize,
        }
    }

    /// Runs one tick: back to the state before if `is_rewinding`, else forward with `advance`.
    /// At the start of the history, rewinding leaves the state as it is.
    pub fn step(&mut self, state: &mut T, is_rewinding: bool, advance: impl FnOnce(&mut T)) {
        if is_rewinding {
            if let Some(earlier) = self.states.pop_back() {
                *state = earlier;
            }
            return;
        }
        self.states.push_back(state.clone());
        if self.states.len() > self.capacity {
            self.states.pop_front();
        }
        advance(state);
    }

    /// How many ticks can be rewound.
    pub fn ticks(&self) -> usize {
        self.states.len()
    }

    /// Forgets the history, as after a change that must not be undone.
    pub fn clear(&mut self) {
        self.states.clear();
    }
}
