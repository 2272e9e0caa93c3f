//! `check`: loads files as the game would, and reports every fault.

mod checker;
mod kinds;
mod shaders;

use std::path::PathBuf;

use checker::Checker;
pub use shaders::check_changed_shaders;
use tilestone::{Error, Result};

use super::warn;

pub fn check(paths: &[PathBuf]) -> Result<()> {
    let mut faults = Vec::new();
    let mut warnings = Vec::new();
    let mut file_count = 0;
    for path in paths {
        let report = Checker::check(path);
        faults.extend(report.faults);
        warnings.extend(report.warnings);
        file_count += report.file_count;
    }

    let mut warning_count = 0;
    // Joining them leaves out repeats.
    if let Err(joined) = Error::all(warnings) {
        for line in joined.to_string().lines() {
            warn(line);
            warning_count += 1;
        }
    }
    Error::all(faults)?;
    let verdict = if warning_count == 0 {
        "no faults".to_owned()
    } else {
        counted(warning_count, "warning")
    };
    eprintln!("{} checked, {verdict}", counted(file_count, "file"));
    Ok(())
}

fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else {
        format!("{count} {noun}s")
    }
}
