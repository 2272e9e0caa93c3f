//! Files in a browser. `web.js` holds them in memory, and copies each change to IndexedDB.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::too_large;
use crate::base::{Error, Result};

mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "/src/base/disk/web.js")]
    extern "C" {
        pub fn read(name: &str) -> Option<Vec<u8>>;
        pub fn changed(name: &str) -> Option<f64>;
        #[wasm_bindgen(js_name = newestFirst)]
        pub fn newest_first() -> Vec<String>;
        pub fn write(name: &str, bytes: &[u8]);
        pub fn remove(name: &str);
        pub fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = whyReadOnly)]
        pub fn why_read_only() -> Option<String>;
        #[wasm_bindgen(js_name = takeFailure)]
        pub fn take_failure(name: &str) -> Option<String>;
        #[wasm_bindgen(js_name = takeOtherFailures)]
        pub fn take_other_failures() -> Vec<String>;
        #[wasm_bindgen(js_name = takeDropped)]
        pub fn take_dropped() -> Vec<String>;
    }
}

/// The bytes of a file of at most `limit` bytes.
pub(crate) fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let bytes = page::read(&path.to_string_lossy()).ok_or(io::Error::from(ErrorKind::NotFound))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

/// Whether the file at `path` begins with `magic`.
pub(crate) fn starts_with(path: &Path, magic: &[u8]) -> bool {
    page::read(&path.to_string_lossy()).is_some_and(|bytes| bytes.starts_with(magic))
}

pub(crate) fn exists(path: &Path) -> bool {
    changed(path).is_some()
}

/// When the file last changed, in milliseconds since 1970.
pub(crate) fn changed(path: &Path) -> Option<f64> {
    page::changed(&path.to_string_lossy())
}

/// The files in a folder, the last changed first.
pub(crate) fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let files = page::newest_first().into_iter().map(PathBuf::from);
    files.filter(|file| file.parent() == Some(folder)).collect()
}

/// The browser stores it a moment later, all or nothing. See [`take_failure`].
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    check_writable()?;
    page::write(&path.to_string_lossy(), bytes);
    Ok(())
}

pub(crate) fn remove(path: &Path) -> Result<()> {
    check_writable()?;
    page::remove(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn check_writable() -> Result<()> {
    match page::why_read_only() {
        Some(cause) => Err(Error::new(cause)),
        None => Ok(()),
    }
}

/// Why the browser did not store the file, if it has failed to since the last call.
pub(crate) fn take_failure(path: &Path) -> Option<Error> {
    page::take_failure(&path.to_string_lossy()).map(Error::new)
}

/// The failures that [`take_failure`] has not been asked for, each with its file.
pub(crate) fn take_other_failures() -> Vec<String> {
    page::take_other_failures()
}

/// Has the browser download a file that is for the user, and not for the game to read again.
pub(crate) fn hand_over(path: &Path, bytes: &[u8]) -> Result<()> {
    let name = path.file_name().unwrap_or_default();
    page::download(&name.to_string_lossy(), bytes);
    Ok(())
}

/// The files that have been dropped on the page since the last call.
pub(crate) fn take_dropped() -> Vec<PathBuf> {
    page::take_dropped()
        .into_iter()
        .map(PathBuf::from)
        .collect()
}

/// Where games keep what is their user's.
pub(crate) fn data_folder() -> Result<PathBuf> {
    check_writable()?;
    Ok(PathBuf::from("data"))
}

/// A file that is written from its start on.
pub(crate) struct File {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl File {
    pub fn create(path: &Path) -> Result<Self> {
        write_whole(path, &[])?;
        Ok(Self {
            path: path.to_owned(),
            bytes: Vec::new(),
        })
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(failure) = take_failure(&self.path) {
            return Err(io::Error::other(failure));
        }
        self.bytes.extend_from_slice(bytes);
        write_whole(&self.path, &self.bytes).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
