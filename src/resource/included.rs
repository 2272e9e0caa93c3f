use std::path::Path;

use include_dir::Dir;

/// Builds a folder, with all that it holds, into the program, for [`Content::embed`](crate::Content::embed).
///
/// The path must be a string literal, in which `$NAME` stands for an environment variable.
///
/// Cargo rebuilds when one of the files changes. For it to notice a new file too, add a `build.rs` that
/// prints `cargo::rerun-if-changed=FOLDER`. A folder that is missing is a compile error.
///
/// ```
/// use tilestone::{Content, ResourceManager, Texture2D, include_folder};
///
/// let content = Content::new().embed("levels", include_folder!("$CARGO_MANIFEST_DIR/maps"));
/// ResourceManager::new(content).load::<Texture2D>("levels/canyon.png")?;
/// # Ok::<(), tilestone::Error>(())
/// ```
#[macro_export]
macro_rules! include_folder {
    ($path:tt) => {{
        use $crate::__include_dir as include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($path);
        $crate::IncludedFolder(&FOLDER)
    }};
}

/// What [`include_folder!`](crate::include_folder) gives.
#[derive(Clone, Copy, Debug)]
pub struct IncludedFolder(#[doc(hidden)] pub &'static Dir<'static>);

impl IncludedFolder {
    /// Each file's path within the folder, and its bytes.
    pub(super) fn files(self) -> Box<dyn Iterator<Item = (&'static Path, &'static [u8])>> {
        let own = self.0.files().map(|file| (file.path(), file.contents()));
        Box::new(own.chain(self.0.dirs().flat_map(|inner| Self(inner).files())))
    }
}
