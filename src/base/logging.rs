//! Messages for whoever runs the program.

use std::fmt::Display;
use std::io::Write;

use log::{Level, LevelFilter};

pub(crate) fn log_warning(message: impl Display) {
    emit(Level::Warn, "warning", &message);
}

pub(crate) fn log_error(message: impl Display) {
    emit(Level::Error, "error", &message);
}

/// With no logger, it goes to standard error. Setting one of ours instead would make a program
/// panic that sets its own later.
fn emit(level: Level, label: &str, message: &dyn Display) {
    if log::max_level() == LevelFilter::Off {
        // The terminal may have been closed, and the game has yet to save.
        let _ = writeln!(std::io::stderr(), "{label}: {message}");
    } else {
        log::log!(target: "tilestone", level, "{message}");
    }
}
