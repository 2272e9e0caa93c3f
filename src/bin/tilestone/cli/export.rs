//! `export-content`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tilestone::internal::built_in_files;
use tilestone::{Content, Error, Result};

pub fn export(folder: &Path) -> Result<()> {
    let mut written = 0;
    let mut kept = 0;
    for (name, bytes) in built_in_files(&Content::built_in()) {
        let path = folder.join(name);
        let failed = |error: io::Error| Error::new(error).in_file(&path);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent).map_err(failed)?;
        }
        match write_new(&path, bytes) {
            Ok(()) => written += 1,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => kept += 1,
            Err(error) => return Err(failed(error)),
        }
    }
    let folder = folder.display();
    eprintln!(
        "Wrote {written} files to {folder}, and kept {kept} that were there. \
         Play with them: tilestone --content \"{folder}\""
    );
    Ok(())
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    if written.is_err() {
        // The next export would keep half a file as the modder's own.
        let _ = fs::remove_file(path);
    }
    written
}
