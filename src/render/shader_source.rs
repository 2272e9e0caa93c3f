//! Joins shaders into one source, and traces the driver's complaints back to files and lines.

use std::path::Path;
use std::rc::Rc;

use crate::base::{Error, Result};
use crate::formats::{Shader, SourceLine};
use crate::platform::{CompileError, Gl, Program, Stage};

/// Compiles `fragment` followed by `hook`, which is a material's or an effect's shader.
pub(super) fn compile(
    gl: &Rc<Gl>,
    vertex: &Shader,
    fragment: &Shader,
    hook: Option<&Shader>,
    defines: &[&str],
) -> Result<Program> {
    let vertex_lines: Vec<&SourceLine> = vertex.lines.iter().collect();
    // A helper that both of them include must be defined only once.
    let is_new = |line: &&SourceLine| !fragment.lines.iter().any(|known| known.file == line.file);
    let fragment_lines: Vec<&SourceLine> = fragment
        .lines
        .iter()
        .chain(hook.iter().flat_map(|hook| &hook.lines).filter(is_new))
        .collect();

    let header: Vec<String> = ["#version 330 core".to_owned()]
        .into_iter()
        .chain(defines.iter().map(|name| format!("#define {name}")))
        .collect();
    let join = |lines: &[&SourceLine]| {
        header
            .iter()
            .chain(lines.iter().map(|line| &line.text))
            .fold(String::new(), |all, line| all + line + "\n")
    };
    Program::new(gl, &join(&vertex_lines), &join(&fragment_lines)).map_err(
        |CompileError { stage, log }| {
            let lines = if stage == Stage::Vertex {
                &vertex_lines
            } else {
                &fragment_lines
            };
            let main_file = lines
                .last()
                .map_or(Path::new("a shader"), |line| &line.file);
            let complaints = log
                .lines()
                .filter(|line| !line.trim().is_empty() && !line.to_lowercase().contains("warning"));
            let faults = complaints.map(|complaint| {
                match split_place(complaint).filter(|_| stage != Stage::Link) {
                    Some((number, cause)) => {
                        let line = lines
                            .get(number.saturating_sub(header.len() + 1))
                            .or(lines.last());
                        line.map_or(Error::new(cause), |line| {
                            Error::new(cause).at_line(line.number).in_file(&line.file)
                        })
                    }
                    None => Error::new(without_label(complaint)).in_file(main_file),
                }
            });
            Error::all(faults)
                .err()
                .unwrap_or_else(|| Error::new("the shader does not compile").in_file(main_file))
        },
    )
}

/// The line and the cause in `0:12(5): error: …` (Mesa), `0(12) : error …` (NVIDIA) or `ERROR: 0:12: …`.
fn split_place(complaint: &str) -> Option<(usize, &str)> {
    let rest = without_label(complaint)
        .strip_prefix('0')?
        .strip_prefix([':', '('])?;
    let digits = rest.find(|character: char| !character.is_ascii_digit())?;
    Some((
        rest[..digits].parse().ok()?,
        without_label(rest[digits..].split_once(':')?.1),
    ))
}

fn without_label(text: &str) -> &str {
    let text = text.trim();
    ["ERROR:", "error:"]
        .iter()
        .find_map(|label| text.strip_prefix(label))
        .unwrap_or(text)
        .trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_drivers_way_of_naming_a_line() {
        assert_eq!(
            split_place("0:12(5): error: `x' undeclared"),
            Some((12, "`x' undeclared"))
        );
        assert_eq!(
            split_place("0(12) : error C1008: undefined"),
            Some((12, "error C1008: undefined"))
        );
        assert_eq!(
            split_place("ERROR: 0:12: 'x' : undeclared"),
            Some((12, "'x' : undeclared"))
        );
        assert_eq!(split_place("error: unresolved reference"), None);
    }
}
