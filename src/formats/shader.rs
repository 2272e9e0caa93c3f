//! GLSL files and their `#include`s.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Error, Result};
use crate::resource::{Asset, Loader, clean_name};

const MAX_INCLUDE_DEPTH: usize = 16;
const MAX_BYTES: usize = 1 << 20;

/// GLSL source with its `#include`s filled in. The renderer compiles it on first use, and again
/// after each reload.
///
/// `#include "file"` looks beside the including file, then in `shaders/`. A file is included once,
/// however often it is named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shader {
    /// Empty only in the placeholder for a shader that failed to load.
    pub(crate) lines: Vec<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine {
    pub text: String,
    pub file: Arc<Path>,
    pub number: usize,
}

impl Shader {
    /// Whether it defines a function with this name, such as `effect` or `material`.
    pub(crate) fn defines(&self, function: &str) -> bool {
        let lines: Vec<&str> = self.lines.iter().map(|line| line.text.as_str()).collect();
        let text = lines.join(" ").replace('(', " ( ");
        let words: Vec<&str> = text.split_whitespace().collect();
        let signature = ["vec4", function, "("];
        words.windows(signature.len()).any(|run| run == signature)
    }
}

impl Asset for Shader {
    const EXTENSIONS: &'static [&'static str] = &["glsl", "frag", "vert"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let text = loader.read_text(name)?;
        let mut expansion = Expansion {
            loader,
            lines: Vec::new(),
            open: Vec::new(),
            done: Vec::new(),
            bytes: 0,
        };
        expansion.expand(name, &text)?;
        Ok(Self {
            lines: expansion.lines,
        })
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

struct Expansion<'a, 'b> {
    loader: &'a mut Loader<'b>,
    lines: Vec<SourceLine>,
    /// The files being included, outermost first.
    open: Vec<PathBuf>,
    /// The files that have been included to their end.
    done: Vec<PathBuf>,
    bytes: usize,
}

impl Expansion<'_, '_> {
    fn expand(&mut self, name: &Path, text: &str) -> Result<()> {
        let file: Arc<Path> = self.loader.path_of(name).into();
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            let cause = "with its includes, the shader is larger than the limit of 1 MB";
            return Err(Error::new(cause).in_file(file));
        }
        let code = without_comments(text).map_err(|error| error.in_file(&file))?;
        self.open.push(name.to_owned());
        // `split` gives even an empty file one line, for the compiler's complaint to point at.
        for (index, line) in code.split('\n').enumerate() {
            let number = index + 1;
            let directive = directive_of(line);
            if let Some(argument) = directive.strip_prefix("include") {
                let included = self.include(name, argument.trim());
                included.map_err(|error| locate(error, &file, number))?;
                continue;
            }
            // The renderer supplies the version that suits its context.
            let is_version = directive.starts_with("version");
            let text = if is_version { "" } else { line };
            self.lines.push(SourceLine {
                text: text.to_owned(),
                file: file.clone(),
                number,
            });
        }
        self.open.pop();
        self.done.push(name.to_owned());
        Ok(())
    }

    fn include(&mut self, from: &Path, argument: &str) -> Result<()> {
        let Some(wanted) = unquote(argument) else {
            return Err(Error::new("write an include as #include \"file.glsl\""));
        };
        let (name, text) = self.find_include(from, wanted)?;
        if self.open.contains(&name) {
            return Err(Error::new(format!("including `{wanted}` makes a cycle")));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(Error::new(format!(
                "includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}"
            )));
        }
        if self.done.contains(&name) {
            return Ok(());
        }
        self.expand(&name, &text)
    }

    /// The name and the text of the file that `from` asks for as `wanted`.
    fn find_include(&mut self, from: &Path, wanted: &str) -> Result<(PathBuf, String)> {
        let own_folder = from.parent().unwrap_or(from);
        for folder in [own_folder, Path::new("shaders")] {
            let name = clean_name(&folder.join(wanted));
            if let Ok(text) = self.loader.read_text(&name) {
                return Ok((name, text));
            }
        }
        Err(Error::new(format!(
            "cannot include `{wanted}`: the file is missing or empty"
        )))
    }
}

/// What follows the `#` of a preprocessor line. It is empty for any other line.
fn directive_of(line: &str) -> &str {
    let after_hash = line.trim_start().strip_prefix('#');
    after_hash.unwrap_or_default().trim_start()
}

fn unquote(argument: &str) -> Option<&str> {
    argument.strip_prefix(['"', '<'])?.strip_suffix(['"', '>'])
}

/// Puts `error` on the line of an `#include`, unless it lies in the included file.
fn locate(error: Error, file: &Path, line: usize) -> Error {
    match error.file() {
        Some(_) => error,
        None => error.at_line(line).in_file(file),
    }
}

/// Drops comments and keeps every line where it is. Some drivers refuse accents even in a comment.
fn without_comments(text: &str) -> Result<String> {
    let mut code = String::new();
    let mut rest = text;
    while let Some(start) = find_comment(rest) {
        code += &rest[..start];
        rest = &rest[start..];
        let Some(length) = comment_length(rest) else {
            let line = code.matches('\n').count() + 1;
            return Err(Error::new("this comment is never closed").at_line(line));
        };
        code.push(' ');
        code.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
    }
    Ok(code + rest)
}

fn find_comment(text: &str) -> Option<usize> {
    let mut pairs = text.as_bytes().windows(2);
    pairs.position(|pair| pair == b"//" || pair == b"/*")
}

/// The length of the comment that `text` starts with. `None` if it is never closed.
fn comment_length(text: &str) -> Option<usize> {
    match text.strip_prefix("/*") {
        Some(inside) => Some("/*".len() + inside.find("*/")? + "*/".len()),
        None => Some(text.find('\n').unwrap_or(text.len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resource::{Content, ResourceManager};

    fn load(files: &[(&str, &str)]) -> Result<Shader> {
        let mut content = Content::built_in();
        for (name, text) in files {
            content = content.file(name, text);
        }
        let mut resources = ResourceManager::new(content);
        resources
            .load::<Shader>(files[0].0)
            .map(|handle| resources[handle].clone())
    }

    #[test]
    fn includes_once_and_remembers_where_lines_came_from() {
        let main =
            "/* é\n#include \"no\" */\n#include \"b.glsl\" // twice\n#include <b.glsl>\nlast";
        let shader = load(&[("x/a.glsl", main), ("shaders/b.glsl", "\r\ninner")]).unwrap();
        let code = shader
            .lines
            .iter()
            .filter(|line| !line.text.trim().is_empty());
        let places: Vec<String> = code
            .map(|line| format!("{}:{} {}", line.file.display(), line.number, line.text))
            .map(|place| place.replace(std::path::MAIN_SEPARATOR, "/"))
            .collect();
        assert_eq!(places, ["shaders/b.glsl:2 inner", "x/a.glsl:5 last"]);
    }

    #[test]
    fn refuses_cycles_and_endless_depth() {
        let error = load(&[("a", "#include \"b\""), ("b", "\n#include \"a\"")]).unwrap_err();
        assert_eq!(
            error.to_string(),
            "b:2: including `a` makes a cycle (needed by a)"
        );
        let chain: Vec<(String, String)> = (0..30)
            .map(|n| (format!("{n}"), format!("#include \"{}\"", n + 1)))
            .collect();
        let chain: Vec<(&str, &str)> = chain
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()))
            .collect();
        assert!(load(&chain).unwrap_err().cause().contains("limit of 16"));
    }
}
