//! The command's folders use each other one way only.

use std::fs;
use std::path::{Path, PathBuf};

use crate::in_project;

/// Each may use only those after it.
const FOLDERS: [&str; 13] = [
    "cli",
    "class",
    "package",
    "judge",
    "problem",
    "statement",
    "languages",
    "run",
    "show",
    "read",
    "inputs",
    "description",
    "model",
];

/// These touch no file, process or terminal.
const PURE: [&str; 5] = ["statement", "show", "inputs", "description", "model"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// Every path that a file names, such as `std::fs`, with `{a, b}` spelled out.
fn paths(source: &str) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let (mut found, mut prefixes, mut path) = (Vec::new(), vec![String::new()], String::new());
    for c in code.flat_map(|line| line.chars().chain([' '])) {
        if c.is_alphanumeric() || "_:!".contains(c) {
            path.push(c);
            continue;
        }
        let whole = format!("{}{path}", prefixes.last().map_or("", String::as_str));
        match c {
            '{' => prefixes.push(if path.ends_with("::") { whole.clone() } else { String::new() }),
            '}' => drop(prefixes.pop()),
            _ => {}
        }
        found.push(whole);
        path.clear();
    }
    found
}

/// The paths that a file may not name. It lies in `folder`, `depth` modules below the root.
fn trespasses(source: &str, folder: &str, depth: usize) -> Vec<String> {
    let rank = FOLDERS.iter().position(|&name| name == folder).expect("a folder in the layout");
    let mut banned = Vec::new();
    for above in &FOLDERS[..rank] {
        banned.extend([format!("crate::{above}"), format!("{}{above}", "super::".repeat(depth))]);
    }
    if folder != "cli" {
        banned.extend(["clap", "clap_complete"].map(String::from));
    }
    // A file's own tests may do more than the file does.
    let (product, _) = source.split_once("#[cfg(test)]\nmod tests {").unwrap_or((source, ""));
    let mut effects = Vec::new();
    if folder != "cli" {
        effects.extend(["print!", "println!", "eprint!", "eprintln!"]);
    }
    if PURE.contains(&folder) {
        effects.extend(["std::fs", "std::process"]);
    }
    let is_under = |path: &str, ban: &str| format!("{path}::").starts_with(&format!("{ban}::"));
    let mut found = paths(source);
    found.retain(|path| banned.iter().any(|ban| is_under(path, ban)));
    found.extend(
        paths(product).into_iter().filter(|path| effects.iter().any(|ban| is_under(path, ban))),
    );
    found
}

#[test]
fn no_folder_uses_one_above_it() {
    let root = in_project("src/bin/regrade");
    let (mut faults, mut checked) = (Vec::new(), 0);
    for path in sources(&root) {
        let within = path.strip_prefix(&root).unwrap();
        let parts = Vec::from_iter(within.iter().map(|part| part.to_str().unwrap()));
        // The programs that the command carries are not part of it.
        if parts == ["main.rs"] || parts.iter().any(|part| ["files", "harness"].contains(part)) {
            continue;
        }
        let depth = parts.len() - usize::from(within.ends_with("mod.rs"));
        let source = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let is_test = within.ends_with("tests.rs") || parts.contains(&"tests");
        let source = if is_test { format!("#[cfg(test)]\nmod tests {{ {source}") } else { source };
        let found = trespasses(&source, parts[0], depth);
        faults.extend(found.iter().map(|name| format!("{} uses {name}", within.display())));
        checked += 1;
    }
    assert!(checked >= 80 && faults.is_empty(), "of {checked} files: {faults:#?}");
}

#[test]
fn each_way_of_trespassing_is_seen() {
    for (source, wanted) in [
        ("use crate::judge::Outcome;", "crate::judge::Outcome"),
        ("use crate::{\n    model::{text, paths},\n    run,\n};", "crate::run"),
        ("fn f() { super::super::cli::main() }", "super::super::cli::main"),
        ("#[derive(clap::Args)] struct S;", "clap::Args"),
        ("use std::{fs, io};", "std::fs"),
        ("fn f() { eprintln!() }", "eprintln!"),
    ] {
        assert_eq!(trespasses(source, "show", 2), [wanted]);
    }
    assert!(trespasses("// crate::cli\nuse crate::{model, read::run};", "show", 2).is_empty());
}
