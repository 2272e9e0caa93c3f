//! Notices when a game asks about an action that nothing could ever trigger.

use std::sync::{Arc, Mutex, MutexGuard};

/// A game that makes names up as it goes must not fill memory with them.
const MAX_NAMES: usize = 1024;

/// Shared by all the actions of one game, and their clones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling {
    names: Arc<Mutex<Names>>,
}

#[derive(Debug, Default)]
struct Names {
    /// Each that the game has pressed itself, or asked about.
    known: Vec<Arc<str>>,
    /// Those that it has asked about for the first time.
    new: Vec<Arc<str>>,
}

impl Names {
    /// True if it is new.
    fn learn(&mut self, action: &str) -> bool {
        let mut known = self.known.iter();
        let is_known = known.any(|name| name.eq_ignore_ascii_case(action));
        let is_new = !is_known && self.known.len() < MAX_NAMES;
        if is_new {
            self.known.push(action.into());
        }
        is_new
    }
}

impl Spelling {
    pub fn learn(&self, action: &str) {
        self.names().learn(action);
    }

    /// Notes that the game has asked about `action`.
    pub fn check(&self, action: &str) {
        let mut names = self.names();
        if names.learn(action) {
            names.new.push(action.into());
        }
    }

    /// What has been asked about since the last call. No name comes twice.
    pub fn take_new_names(&self) -> Vec<Arc<str>> {
        std::mem::take(&mut self.names().new)
    }

    fn names(&self) -> MutexGuard<'_, Names> {
        crate::base::locked(&self.names)
    }
}
