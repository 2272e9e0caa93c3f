use std::path::Path;

use crate::game::session::{Origin, Plan};
use tilestone::{Error, Result};

/// Keeps a slip of the hand from writing an output over a save, a map, a script or another output.
pub fn check_outputs(plan: &Plan, picture: Option<&Path>, script: Option<&Path>) -> Result<()> {
    let resolved = |path: &Path| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    let map = if let Origin::Map(map) = &plan.origin {
        Some(map.as_path())
    } else {
        None
    };
    let mut taken: Vec<_> = [script, map, plan.save.as_deref()]
        .into_iter()
        .flatten()
        .map(resolved)
        .collect();
    for output in [plan.record.as_deref(), picture].into_iter().flatten() {
        if taken.contains(&resolved(output)) {
            return Err(Error::new(
                "the output would write over this file, which is in use: choose another name",
            )
            .in_file(output));
        }
        if tilestone::internal::is_save(output) {
            return Err(
                Error::new("this is a saved world, and is not written over").in_file(output)
            );
        }
        taken.push(resolved(output));
    }
    Ok(())
}
