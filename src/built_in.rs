//! The files that the library itself holds: its shaders and, with `content`, the sandbox's art.

use crate::include_folder;
use crate::resource::Content;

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
        let content =
            Self::empty().embed("shaders", include_folder!("$CARGO_MANIFEST_DIR/shaders"));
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
