//! `export-content`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use tilestone::{Content, Error, Result};

pub fn export(folder: &Path) -> Result<()> {
    let (mut written, mut kept) = (0, 0);
    for (name, bytes) in tilestone::internal::built_in_files(&Content::built_in()) {
        let path = folder.join(name);
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .map_err(|error| Error::new(error).in_file(&path))?;
        match File::create_new(&path).and_then(|mut file| {
            file.write_all(bytes)
                .inspect_err(|_| _ = std::fs::remove_file(&path))
        }) {
            Ok(()) => written += 1,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => kept += 1,
            Err(error) => return Err(Error::new(error).in_file(path)),
        }
    }
    let folder = folder.display();
    eprintln!(
        "Wrote {written} files to {folder}, and kept {kept} that were there. Play with them: tilestone --content \"{folder}\""
    );
    Ok(())
}
