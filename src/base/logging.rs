//! Messages for whoever runs the program.

use std::fmt::Display;

use log::{Level, LevelFilter};

pub(crate) fn log_warning(message: impl Display) {
    emit(Level::Warn, "warning", &message);
}

pub(crate) fn log_error(message: impl Display) {
    emit(Level::Error, "error", &message);
}

/// With no logger, it goes to standard error, or a browser's console. Setting one of ours instead
/// would make a program panic that sets its own later.
fn emit(level: Level, label: &str, message: &dyn Display) {
    if log::max_level() == LevelFilter::Off {
        print(&format!("{label}: {message}"));
    } else {
        log::log!(target: "tilestone", level, "{message}");
    }
}

#[cfg(not(target_family = "wasm"))]
fn print(line: &str) {
    use std::io::Write;
    // The terminal may have been closed, and the game has yet to save.
    let _ = writeln!(std::io::stderr(), "{line}");
}

#[cfg(target_family = "wasm")]
fn print(line: &str) {
    web_sys::console::warn_1(&line.into());
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use log::{Log, Metadata, Record};

    use super::*;

    struct Notebook(Mutex<Vec<String>>);

    impl Log for Notebook {
        fn enabled(&self, _: &Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &Record<'_>) {
            let line = format!("{} {} {}", record.level(), record.target(), record.args());
            self.0.lock().unwrap().push(line);
        }

        fn flush(&self) {}
    }

    static NOTEBOOK: Notebook = Notebook(Mutex::new(Vec::new()));

    #[test]
    fn a_logger_that_is_set_after_a_warning_gets_the_later_ones() {
        log_warning("early");
        log::set_logger(&NOTEBOOK).unwrap();
        log::set_max_level(LevelFilter::Warn);
        log_error("late");
        let lines = NOTEBOOK.0.lock().unwrap();
        assert!(lines.contains(&"ERROR tilestone late".to_owned()));
        assert!(!lines.iter().any(|line| line.ends_with("early")));
    }
}
