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
        let text: Vec<&str> = self.lines.iter().map(|line| line.text.as_str()).collect();
        let text = text.join(" ").replace('(', " ( ");
        text.split_whitespace()
            .collect::<Vec<_>>()
            .windows(3)
            .any(|words| words == ["vec4", function, "("])
    }
}

impl Asset for Shader {
    const EXTENSIONS: &'static [&'static str] = &["glsl", "frag", "vert"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let mut expansion = Expansion {
            loader,
            lines: Vec::new(),
            open: Vec::new(),
            done: Vec::new(),
            bytes: 0,
        };
        let text = expansion.loader.read_text(name)?;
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
    done: Vec<PathBuf>,
    bytes: usize,
}

impl Expansion<'_, '_> {
    fn expand(&mut self, name: &Path, text: &str) -> Result<()> {
        let file: Arc<Path> = self.loader.path_of(name).into();
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            return Err(Error::new(
                "with its includes, the shader is larger than the limit of 1 MB",
            )
            .in_file(file));
        }
        self.open.push(name.to_owned());
        // `split` gives even an empty file one line, for the compiler's complaint to point at.
        for (index, line) in without_comments(text)
            .map_err(|error| error.in_file(&file))?
            .split('\n')
            .enumerate()
        {
            let directive = line
                .trim_start()
                .strip_prefix('#')
                .map_or("", str::trim_start);
            if let Some(argument) = directive.strip_prefix("include") {
                self.include(name, argument.trim())
                    .map_err(|error| match error.file() {
                        None => error.at_line(index + 1).in_file(&file),
                        Some(_) => error,
                    })?;
            } else {
                // The renderer supplies the version that suits its context.
                let text = if directive.starts_with("version") {
                    ""
                } else {
                    line
                };
                self.lines.push(SourceLine {
                    text: text.to_owned(),
                    file: file.clone(),
                    number: index + 1,
                });
            }
        }
        self.done.extend(self.open.pop());
        Ok(())
    }

    fn include(&mut self, from: &Path, argument: &str) -> Result<()> {
        let quoted = argument
            .strip_prefix(['"', '<'])
            .and_then(|rest| rest.strip_suffix(['"', '>']));
        let wanted =
            quoted.ok_or_else(|| Error::new("write an include as #include \"file.glsl\""))?;
        let candidates = [from.parent().unwrap_or(from), Path::new("shaders")]
            .map(|folder| clean_name(&folder.join(wanted)));
        let found = candidates
            .into_iter()
            .find_map(|name| Some((self.loader.read_text(&name).ok()?, name)));
        let (text, name) = found.ok_or_else(|| {
            Error::new(format!(
                "cannot include `{wanted}`: the file is missing or empty"
            ))
        })?;
        if self.open.contains(&name) {
            return Err(Error::new(format!("including `{wanted}` makes a cycle")));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(Error::new(format!(
                "includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}"
            )));
        }
        if self.done.contains(&name) {
            Ok(())
        } else {
            self.expand(&name, &text)
        }
    }
}

/// Drops comments and keeps every line where it is. Some drivers refuse accents even in a comment.
fn without_comments(text: &str) -> Result<String> {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(start) = rest
        .as_bytes()
        .windows(2)
        .position(|pair| pair == b"//" || pair == b"/*")
    {
        code += &rest[..start];
        let comment = &rest[start..];
        let length = if comment.starts_with("//") {
            comment.find('\n').unwrap_or(comment.len())
        } else {
            let unclosed = || {
                Error::new("this comment is never closed").at_line(code.matches('\n').count() + 1)
            };
            comment[2..].find("*/").ok_or_else(unclosed)? + 4
        };
        code.push(' ');
        code.extend(comment[..length].matches('\n'));
        rest = &comment[length..];
    }
    Ok(code + rest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resource::{Content, ResourceManager};

    fn load(files: &[(&str, &str)]) -> Result<Shader> {
        let mut resources = ResourceManager::new(
            files
                .iter()
                .fold(Content::built_in(), |content, (name, text)| {
                    content.file(name, text)
                }),
        );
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
