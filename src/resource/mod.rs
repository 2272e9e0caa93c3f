//! Finding, holding and reloading assets. Nothing here knows a file format, or GL.

mod content;
mod folders;
mod included;
mod loader;
mod manager;
mod text;
mod watch;

pub use content::Content;
pub(crate) use content::{MAX_FILE_BYTES, clean_name, read_limited};
pub use included::IncludedFolder;
pub use loader::{Asset, Folder, Loader};
pub use manager::ResourceManager;
pub(crate) use text::decode_text;
