//! Keeps a slip of the hand from writing an output over a save, a map, a script or another output.

use std::path::{Path, PathBuf};

use tilestone::internal::is_save;
use tilestone::{Error, Result};

use crate::game::session::{Origin, Plan};

pub fn check_outputs(plan: &Plan, picture: Option<&Path>, script: Option<&Path>) -> Result<()> {
    let map = match &plan.origin {
        Origin::Map(map) => Some(map.as_path()),
        _ => None,
    };
    let inputs = [script, map, plan.save.as_deref()];
    let outputs = [plan.record.as_deref(), picture];
    let mut taken: Vec<PathBuf> = inputs.into_iter().flatten().map(resolved).collect();
    for output in outputs.into_iter().flatten() {
        if taken.contains(&resolved(output)) {
            let cause =
                "the output would write over this file, which is in use: choose another name";
            return Err(Error::new(cause).in_file(output));
        }
        if is_save(output) {
            let cause = "this is a saved world, and is not written over";
            return Err(Error::new(cause).in_file(output));
        }
        taken.push(resolved(output));
    }
    Ok(())
}

/// One spelling for each file, whether or not it exists yet.
fn resolved(path: &Path) -> PathBuf {
    let full = path.canonicalize().or_else(|_| std::path::absolute(path));
    full.unwrap_or_else(|_| path.to_owned())
}
