//! The files that the library itself holds: its shaders and, with `content`, the sandbox's art.

use crate::include_folder;
use crate::resource::Content;

/// Each file that a release had and that has changed since, with the XXH3 of its trimmed text then.
/// A mod that was exported from that release holds a copy of it.
const OUTDATED_FILES: &[(&str, u64)] = &[
    ("shaders/sprite.vert", 0x7261_3faa_8e1b_5111),
    ("shaders/sprite.frag", 0x9094_86ae_4cd9_b5c2),
    ("shaders/tile.frag", 0x5b65_5d11_2f12_1d5c),
    ("shaders/effect.frag", 0x2b58_3001_90f2_0fe5),
];

impl Content {
    /// The working folder, the program's folder and the built-in copy.
    pub fn new() -> Self {
        let mut content = Self::built_in();
        if let Ok(program) = std::env::current_exe()
            && let Some(folder) = program.parent()
        {
            content = content.folder(folder);
        }
        content.folder("")
    }

    /// The built-in copy alone: no folder is looked in.
    pub fn built_in() -> Self {
        let content = Self::empty()
            .embed("shaders", include_folder!("$CARGO_MANIFEST_DIR/shaders"))
            .with_outdated(OUTDATED_FILES);
        #[cfg(feature = "content")]
        let content = with_sandbox(content);
        content
    }
}

impl Default for Content {
    fn default() -> Self {
        Self::new()
    }
}

/// `assets/` is named part by part, so that a page which cannot play sound need not download it.
#[cfg(feature = "content")]
fn with_sandbox(content: Content) -> Content {
    let assets = [
        (
            "animations",
            include_folder!("$CARGO_MANIFEST_DIR/assets/animations"),
        ),
        (
            "blocks",
            include_folder!("$CARGO_MANIFEST_DIR/assets/blocks"),
        ),
        ("fonts", include_folder!("$CARGO_MANIFEST_DIR/assets/fonts")),
        ("items", include_folder!("$CARGO_MANIFEST_DIR/assets/items")),
        #[cfg(any(feature = "audio", not(target_family = "wasm")))]
        ("music", include_folder!("$CARGO_MANIFEST_DIR/assets/music")),
        #[cfg(any(feature = "audio", not(target_family = "wasm")))]
        (
            "sounds",
            include_folder!("$CARGO_MANIFEST_DIR/assets/sounds"),
        ),
        (
            "textures",
            include_folder!("$CARGO_MANIFEST_DIR/assets/textures"),
        ),
    ];
    let mut content = with_maps(content)
        .embed_file("assets/theme.toml", include_bytes!("../assets/theme.toml"))
        .embed_file("assets/keys.toml", include_bytes!("../assets/keys.toml"))
        .embed_file(
            "assets/movement.toml",
            include_bytes!("../assets/movement.toml"),
        );
    for (name, folder) in assets {
        content = content.embed(format!("assets/{name}"), folder);
    }
    content
}

/// A page that cannot read Tiled maps downloads only the text maps.
#[cfg(feature = "content")]
fn with_maps(content: Content) -> Content {
    if cfg!(any(feature = "tiled", not(target_family = "wasm"))) {
        return content.embed("maps", include_folder!("$CARGO_MANIFEST_DIR/maps"));
    }
    content
        .embed_file("maps/caverns.map", include_bytes!("../maps/caverns.map"))
        .embed_file("maps/meadow.map", include_bytes!("../maps/meadow.map"))
        .embed_file(
            "maps/playground.map",
            include_bytes!("../maps/playground.map"),
        )
        .embed_file("maps/tower.map", include_bytes!("../maps/tower.map"))
}

#[cfg(feature = "game")]
#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn every_asset_is_built_in() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let content = Content::built_in();
        let built_in: Vec<_> = content
            .built_in_files()
            .map(|(name, _)| root.join(name))
            .collect();
        for entry in walkdir::WalkDir::new(root.join("assets")) {
            let path = entry.unwrap().into_path();
            assert!(path.is_dir() || built_in.contains(&path), "{path:?}");
        }
    }
}
