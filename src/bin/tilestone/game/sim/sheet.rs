//! A content file whose names are checked after it is read, with a line for each fault.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use tilestone::{Error, Loader, Result};
use toml::Spanned;

use crate::game::audit::{MAX_REPORTED, hint};

pub struct Sheet {
    path: PathBuf,
    text: String,
    faults: Vec<Error>,
}

impl Sheet {
    /// Each TOML file of `folder` in alphabetical order, with what it holds.
    pub fn read_all<T: DeserializeOwned>(
        folder: &Path,
        loader: &mut Loader<'_>,
    ) -> Result<Vec<(Self, T)>> {
        let mut sheets = Vec::new();
        let mut faults = Vec::new();
        for file in loader.list(folder, &["toml"]) {
            let sheet = Self {
                path: loader.path_of(&file),
                text: loader.read_text(&file).unwrap_or_default(),
                faults: Vec::new(),
            };
            match loader.read_toml(&file) {
                Ok(entries) => sheets.push((sheet, entries)),
                Err(error) => faults.push(error.in_file(&sheet.path)),
            }
        }
        Error::all(faults)?;
        Ok(sheets)
    }

    pub fn add_fault<T>(&mut self, at: &Spanned<T>, cause: String) {
        if self.faults.len() < MAX_REPORTED {
            let fault = Error::new(cause).at_offset(&self.text, at.span().start);
            self.faults.push(fault.in_file(&self.path));
        }
    }

    /// Notes that there is no such thing as `name`, and what may have been meant.
    pub fn add_missing<'a>(
        &mut self,
        kind: &str,
        name: &Spanned<String>,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if self.faults.len() < MAX_REPORTED {
            let hint = hint(name.get_ref(), known);
            self.add_fault(name, format!("there is no {kind} `{name}`{hint}"));
        }
    }

    pub fn finish(self) -> Result<()> {
        Error::all(self.faults)
    }
}
