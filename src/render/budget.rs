//! Keeps caches within their budgets, by dropping what has gone unused for longest.

pub(super) const MEGABYTE: usize = 1 << 20;

/// One thing in a cache.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    /// The number of the last frame that used it.
    pub last_frame: u64,
    pub bytes: usize,
}

/// What was last used before the frame that this gives must go, for the rest to fit `budget`. What
/// the frame `now` has used always stays: dropping that would only make every frame slow.
pub(super) fn oldest_frame_to_keep(
    things: impl Iterator<Item = Usage> + Clone,
    budget: usize,
    now: u64,
) -> u64 {
    let mut total: usize = things.clone().map(|thing| thing.bytes).sum();
    if total <= budget {
        return 0;
    }
    let mut idle: Vec<Usage> = things.filter(|thing| thing.last_frame < now).collect();
    idle.sort_unstable_by_key(|thing| thing.last_frame);
    let mut oldest = 0;
    for thing in idle {
        if total <= budget {
            break;
        }
        total -= thing.bytes;
        oldest = thing.last_frame + 1;
    }
    oldest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_idlest_go_first_and_what_is_in_use_stays() {
        let things = [7, 2, 9, 4].map(|last_frame| Usage {
            last_frame,
            bytes: 10,
        });
        let oldest = |budget| oldest_frame_to_keep(things.into_iter(), budget, 9);
        assert_eq!([40, 39, 20, 0].map(oldest), [0, 3, 5, 8]);
    }
}
