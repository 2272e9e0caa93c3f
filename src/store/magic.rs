//! Tells one kind of file from another by its first bytes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Whether the file at `path` begins with `magic`.
pub(super) fn starts_with(path: &Path, magic: &[u8]) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(mut file) = File::open(path) else {
        return false;
    };
    let mut start = vec![0; magic.len()];
    file.read_exact(&mut start).is_ok() && start == magic
}
