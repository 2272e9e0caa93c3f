use std::collections::HashMap;
use std::fmt;
use std::path::Path;

/// The result of anything in Tilestone that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and in which file and line.
///
/// It prints as `file:line: cause`. One error may carry several faults, each on its own line.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    faults: Vec<Fault>,
}

#[derive(Clone, PartialEq, Eq)]
struct Fault {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    /// The file that was asked for, where that is not the one at fault.
    needed_by: Option<String>,
}

impl Error {
    /// An error with a cause and no place yet.
    pub fn new(cause: impl fmt::Display) -> Self {
        let fault = Fault {
            file: None,
            line: None,
            cause: cause.to_string(),
            needed_by: None,
        };
        Self {
            faults: vec![fault],
        }
    }

    /// Names the file at fault. If one is already named, `file` is reported as having needed it.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        let file = file.as_ref().display().to_string();
        for fault in &mut self.faults {
            match &fault.file {
                None => fault.file = Some(file.clone()),
                // That a folder needs the files in it goes without saying.
                Some(own) if Path::new(own).starts_with(&file) => {}
                Some(_) => fault.needed_by = Some(file.clone()),
            }
        }
        self
    }

    /// Names the line at fault, counted from 1, unless the error already has its place.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        for fault in self.faults.iter_mut().filter(|fault| fault.file.is_none()) {
            fault.line.get_or_insert(line);
        }
        self
    }

    /// The same for the line of `text` that holds the byte at `offset`, as parsers give it.
    #[must_use]
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        self.at_line(line_at(text, offset))
    }

    /// The file of the first fault.
    pub fn file(&self) -> Option<&str> {
        self.faults[0].file.as_deref()
    }

    /// The line of the first fault.
    pub fn line(&self) -> Option<usize> {
        self.faults[0].line
    }

    /// The cause of the first fault.
    pub fn cause(&self) -> &str {
        &self.faults[0].cause
    }

    /// Joins `errors` into one, leaving out repeats.
    ///
    /// # Errors
    /// Unless `errors` is empty.
    pub fn all(errors: impl IntoIterator<Item = Error>) -> Result<()> {
        let mut faults: Vec<Fault> = Vec::new();
        let mut places = HashMap::new();
        for fault in errors.into_iter().flat_map(|error| error.faults) {
            let key = (fault.file.clone(), fault.line, fault.cause.clone());
            let place = *places.entry(key).or_insert(faults.len());
            if place == faults.len() {
                faults.push(fault);
            } else if fault.needed_by.is_none() {
                // The file was asked for itself, so it does not matter what else needs it.
                faults[place] = fault;
            }
        }
        if faults.is_empty() {
            Ok(())
        } else {
            Err(Self { faults })
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}: ")?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.cause)?;
        if let Some(file) = &self.needed_by {
            write!(out, " (needed by {file})")?;
        }
        Ok(())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.faults.iter().map(Fault::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}

// `main` and `unwrap` print errors through `Debug`, and people read those too.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::new("no such file: check its name and folder"),
            _ => Self::new(error),
        }
    }
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_file_at_fault_and_the_file_asked_for() {
        let error = Error::new("bad id")
            .at_line(3)
            .in_file("a.tsx")
            .at_line(9)
            .in_file("b.tmx");
        assert_eq!(error.to_string(), "a.tsx:3: bad id (needed by b.tmx)");
    }

    #[test]
    fn joins_faults_without_repeats() {
        assert!(Error::all([]).is_ok());
        let joined = Error::all(["one", "two", "one"].map(Error::new)).unwrap_err();
        assert_eq!(joined.in_file("f").to_string(), "f: one\nf: two");
    }
}
