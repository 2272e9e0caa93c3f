//! Logs each warning once, and keeps the recent ones for a window to show.

use rustc_hash::FxHashSet;

use crate::base::{Error, TICKS_PER_SECOND, log_warning};

/// A warning may be of something that its author means to keep, so it leaves the screen by itself.
const SHOWN_TICKS: u64 = 12 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Warnings {
    from_game: FxHashSet<String>,
    from_files: FxHashSet<String>,
    recent: Vec<String>,
    /// The tick at which the recent ones leave the screen.
    shown_until: u64,
}

impl Warnings {
    pub fn add_from_game(&mut self, line: String, tick: u64) {
        if self.from_game.insert(line.clone()) {
            self.tell(line, tick);
        }
    }

    /// Lets the game's warnings be told again, as after a reload.
    pub fn forget_from_game(&mut self) {
        self.from_game.clear();
    }

    /// Takes all that holds of the files now. What has been mended leaves the screen.
    pub fn set_from_files(&mut self, warnings: &[Error], tick: u64) {
        let before = std::mem::take(&mut self.from_files);
        for line in warnings.iter().map(Error::to_string) {
            let is_repeat = !self.from_files.insert(line.clone());
            if !is_repeat && !before.contains(&line) {
                self.tell(line, tick);
            }
        }
        self.recent
            .retain(|line| self.from_files.contains(line) || !before.contains(line));
    }

    pub fn shown(&self, tick: u64) -> &[String] {
        if tick < self.shown_until {
            &self.recent
        } else {
            &[]
        }
    }

    fn tell(&mut self, line: String, tick: u64) {
        log_warning(&line);
        if tick >= self.shown_until {
            self.recent.clear();
        }
        self.recent.push(line);
        self.shown_until = tick + SHOWN_TICKS;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_shows_once_until_it_is_mended_or_old() {
        let mut warnings = Warnings::default();
        let [one, two] = ["one", "two"].map(Error::new);
        warnings.set_from_files(&[one.clone(), two.clone(), one.clone()], 0);
        assert_eq!(warnings.shown(1), ["one", "two"]);
        warnings.set_from_files(std::slice::from_ref(&two), 5);
        assert_eq!(warnings.shown(6), ["two"]);
        warnings.set_from_files(&[two], SHOWN_TICKS);
        assert!(warnings.shown(SHOWN_TICKS).is_empty());

        warnings.add_from_game(one.to_string(), 1000);
        warnings.add_from_game(one.to_string(), 1001);
        assert_eq!(warnings.shown(1002), ["one"]);
    }
}
