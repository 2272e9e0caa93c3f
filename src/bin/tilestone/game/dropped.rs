//! Files that are dropped on the window.

use std::path::Path;

use tilestone::internal::is_save;

use super::Profile;
use super::session::{Origin, Plan};

/// How to play the file, if it is a map or a world. A world is copied among the player's own.
pub fn plan(file: &Path, profile: &Profile) -> Option<Plan> {
    let extension = file.extension()?.to_ascii_lowercase();
    let (origin, save) = match extension.to_str()? {
        "world" if is_save(file) => {
            let name = profile.unused_name_like(&file.file_stem()?.to_string_lossy());
            (Origin::Save(file.to_owned()), profile.world_path(&name))
        }
        "map" | "tmx" | "tmj" | "ldtk" | "world" => (Origin::Map(file.to_owned()), None),
        _ => return None,
    };
    Some(Plan {
        origin,
        save,
        fly: false,
        record: None,
    })
}
