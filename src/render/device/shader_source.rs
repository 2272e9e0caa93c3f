//! Joins shaders into one source, and traces the driver's complaints back to files and lines.

use std::path::Path;
use std::rc::Rc;

use crate::base::{Error, Result};
use crate::formats::{Shader, SourceLine};
use crate::platform::{CompileError, Gl, Program, ShaderStage};

const DESKTOP_HEADER: &str = "#version 330 core";
const EMBEDDED_HEADER: &str = "#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;";

/// Compiles `fragment` followed by `hook`, which is a material's or an effect's shader.
pub(super) fn compile(
    gl: &Rc<Gl>,
    vertex: &Shader,
    fragment: &Shader,
    hook: Option<&Shader>,
    defines: &[&str],
) -> Result<Program> {
    let vertex_lines: Vec<&SourceLine> = vertex.lines.iter().collect();
    let fragment_lines = lines_with_hook(fragment, hook);
    let dialect = if gl.is_embedded() {
        EMBEDDED_HEADER
    } else {
        DESKTOP_HEADER
    };
    let mut header: Vec<String> = dialect.lines().map(String::from).collect();
    for name in defines {
        header.push(format!("#define {name}"));
    }
    let vertex_source = join(&header, &vertex_lines);
    let fragment_source = join(&header, &fragment_lines);
    Program::new(gl, &vertex_source, &fragment_source).map_err(|error| {
        let lines = match error.stage {
            ShaderStage::Vertex => &vertex_lines,
            ShaderStage::Fragment | ShaderStage::Link => &fragment_lines,
        };
        trace_to_files(&error, header.len(), lines)
    })
}

fn lines_with_hook<'a>(fragment: &'a Shader, hook: Option<&'a Shader>) -> Vec<&'a SourceLine> {
    let mut lines: Vec<&SourceLine> = fragment.lines.iter().collect();
    let Some(hook) = hook else {
        return lines;
    };
    for line in &hook.lines {
        // A helper that both of them include must be defined only once.
        let is_included = fragment.lines.iter().any(|known| known.file == line.file);
        if !is_included {
            lines.push(line);
        }
    }
    lines
}

fn join(header: &[String], lines: &[&SourceLine]) -> String {
    let body = lines.iter().map(|line| &line.text);
    let mut source = String::new();
    for text in header.iter().chain(body) {
        source.push_str(text);
        source.push('\n');
    }
    source
}

/// The driver's log as one error, with each complaint at its own file and line.
fn trace_to_files(error: &CompileError, header_length: usize, lines: &[&SourceLine]) -> Error {
    let main_file: &Path = match lines.last() {
        Some(line) => &line.file,
        None => Path::new("a shader"),
    };
    let mut faults = Vec::new();
    for complaint in error.log.lines() {
        if complaint.trim().is_empty() || is_warning(complaint) {
            continue;
        }
        if error.stage != ShaderStage::Link
            && let Some((number, cause)) = split_place(complaint)
        {
            let index = number.saturating_sub(header_length + 1);
            faults.push(fault_at(lines, index, cause));
        } else {
            faults.push(Error::new(without_label(complaint)).in_file(main_file));
        }
    }
    match Error::all(faults) {
        Err(error) => error,
        Ok(()) => Error::new("the shader does not compile").in_file(main_file),
    }
}

/// Drivers put the label first, or straight after the line's number. An error's own words may hold
/// "warning" too.
fn is_warning(complaint: &str) -> bool {
    let is_labelled_error = complaint.trim_start().starts_with("ERROR:");
    let message = match split_place(complaint) {
        Some((_, cause)) => cause,
        None => complaint,
    };
    let message = message.trim_start().trim_start_matches("preprocessor ");
    !is_labelled_error && message.to_lowercase().starts_with("warning")
}

/// A fault in `lines[index]`, or in the last line if the index is past the end.
fn fault_at(lines: &[&SourceLine], index: usize, cause: &str) -> Error {
    let fault = Error::new(cause);
    match lines.get(index).or(lines.last()) {
        Some(line) => fault.at_line(line.number).in_file(&line.file),
        None => fault,
    }
}

/// The line and the cause in `0:12(5): error: …` (Mesa), `0(12) : error …` (NVIDIA) or
/// `ERROR: 0:12: …`.
fn split_place(complaint: &str) -> Option<(usize, &str)> {
    let after_source_number = without_label(complaint).strip_prefix('0')?;
    let rest = after_source_number.strip_prefix([':', '('])?;
    let digit_count = rest.find(|character: char| !character.is_ascii_digit())?;
    let (digits, rest) = rest.split_at(digit_count);
    let number = digits.parse().ok()?;
    let (_, cause) = rest.split_once(':')?;
    Some((number, without_label(cause)))
}

fn without_label(text: &str) -> &str {
    let text = text.trim();
    for label in ["ERROR:", "error:"] {
        if let Some(rest) = text.strip_prefix(label) {
            return rest.trim();
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_a_warning_by_its_label_and_not_by_its_words() {
        for warning in [
            "0:3(1): warning: `x' used uninitialized",
            "0:3(1): preprocessor warning: extra tokens",
            "0(3) : warning C7050: might be used",
            "WARNING: 0:3: 'x' : unused",
        ] {
            assert!(is_warning(warning), "{warning}");
        }
        for error in [
            "0:3(1): error: `warning_color' undeclared",
            "0(3) : error C1008: undefined variable \"warning\"",
            "ERROR: 0:3: warning : undeclared",
            "error: unresolved reference to function `warning'",
        ] {
            assert!(!is_warning(error), "{error}");
        }
    }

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
