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
        let content = content
            .embed("assets", include_folder!("$CARGO_MANIFEST_DIR/assets"))
            .embed("maps", include_folder!("$CARGO_MANIFEST_DIR/maps"));
        content
    }
}

impl Default for Content {
    fn default() -> Self {
        Self::new()
    }
}
