//! The imports keep to the table of modules in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

type Names = BTreeSet<String>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each module of the library with what it may import, from the top of the table down.
fn documented() -> Vec<(String, Names)> {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| In `src/`"));
    let mut rows = Vec::new();
    for line in table.skip(2).take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = line.split('|').collect();
        let module = cells[1].trim().trim_matches('`').to_owned();
        let imports = cells[3]
            .split('`')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect();
        rows.push((module, imports));
    }
    rows
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|entry| rust_files(&entry)).collect()
}

/// A file's code, without comments. A unit test may reach any layer, to set its scene up.
fn code_of(file: &Path) -> String {
    let is_test = file
        .iter()
        .rev()
        .take(2)
        .any(|part| part.to_string_lossy().contains("tests"));
    if is_test {
        return String::new();
    }
    let text = std::fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<&str> = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    lines.join("\n")
}

/// The name after each `prefix`. A `{` there gives an empty one.
fn names_after(prefix: &str, code: &str) -> Names {
    let is_in_name = |letter: &char| letter.is_alphanumeric() || *letter == '_';
    let rests = code.split(prefix).skip(1);
    rests
        .map(|rest| rest.chars().take_while(is_in_name).collect())
        .collect()
}

/// Each module of the library, with all that it names from the crate's root.
fn actual() -> BTreeMap<String, Names> {
    let mut modules = BTreeMap::new();
    for entry in root().join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_string_lossy().into_owned();
        if module == "lib" || module == "bin" {
            continue;
        }
        let mut imports = Names::new();
        for file in rust_files(&path) {
            // What a macro expands to is in its caller's crate.
            let code = code_of(&file).replace("$crate::", "");
            let depth = file.strip_prefix(&path).unwrap().iter().count().max(1);
            let ups_to_root = if file.ends_with("mod.rs") || path.is_file() {
                depth
            } else {
                depth + 1
            };
            assert!(
                !code.contains(&"super::".repeat(ups_to_root)),
                "{} reaches the root through `super`",
                file.display()
            );
            imports.extend(names_after("crate::", &code));
        }
        // An exported macro has no path but the root's.
        imports.retain(|name| !["base", "include_folder", &module].contains(&name.as_str()));
        modules.insert(module, imports);
    }
    modules
}

#[test]
fn each_module_imports_just_what_the_table_says() {
    assert_eq!(actual(), BTreeMap::from_iter(documented()));
}

#[test]
fn the_table_points_only_downward() {
    let mut below = Names::new();
    for (module, imports) in documented().into_iter().rev() {
        assert!(imports.is_subset(&below), "{module} imports from above");
        below.insert(module);
    }
}

#[test]
fn only_the_command_line_uses_the_hidden_module() {
    let program = root().join("src/bin/tilestone");
    for file in rust_files(&program) {
        let code = code_of(&file);
        let uses_insides =
            code.contains("internal") || names_after("crate::", &code).contains("cli");
        assert!(
            !uses_insides || file.starts_with(program.join("cli")),
            "{}",
            file.display()
        );
    }
}
