//! Decides when a running game looks for changed files.

use std::time::Duration;

use web_time::Instant;

use crate::resource::{Patience, ResourceManager};

/// A change is taken up at the second look, so within twice this.
const INTERVAL: Duration = Duration::from_millis(40);
/// With very many files, looking slows down so as to take at most one part in this many.
const TIME_SHARE: u32 = 20;

#[derive(Default)]
pub(super) struct FileWatch {
    next_look: Option<Instant>,
}

impl FileWatch {
    /// How many assets it tried to reload. `None` if it is too soon to look again.
    pub fn reload_if_due(&mut self, resources: &mut ResourceManager) -> Option<usize> {
        let start = Instant::now();
        if self.next_look.is_some_and(|next| start < next) {
            return None;
        }
        let reloads = resources.reload_changed(Patience::OnceSettled);
        // The time that a reload takes says nothing of how long a look does.
        let pause = if reloads == 0 {
            INTERVAL.max(start.elapsed() * TIME_SHARE)
        } else {
            INTERVAL
        };
        self.next_look = Some(start + pause);
        Some(reloads)
    }
}
