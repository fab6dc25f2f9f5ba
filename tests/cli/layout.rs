//! The command keeps the shape that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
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

/// A file of the command, as its module's path from the root.
struct Module {
    path: Vec<String>,
    is_folder: bool,
    source: String,
}

impl Module {
    /// Without its tests, which may do more than it does.
    fn product(&self) -> &str {
        let is_test = self.path.iter().any(|part| part == "tests" || part == "fakes");
        let end =
            ["#[cfg(test)]\nmod tests {", "))]\nmod tests {"].map(|start| self.source.find(start));
        &self.source[..if is_test {
            0
        } else {
            end.into_iter().flatten().min().unwrap_or(self.source.len())
        }]
    }
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// A folder with no `mod.rs` holds programs that the command carries, and no part of it.
fn modules() -> Vec<Module> {
    let root = in_project("src/bin/regrade");
    let is_module = |file: &PathBuf| {
        file.extension().is_some_and(|ending| ending == "rs")
            && file.with_file_name("mod.rs").exists()
    };
    let module = |file: PathBuf| {
        let within = file.strip_prefix(&root).unwrap().with_extension("");
        let mut path = Vec::from_iter(within.iter().map(|part| part.to_str().unwrap().to_owned()));
        let is_folder = path.pop_if(|last| last == "mod").is_some();
        Module { path, is_folder, source: fs::read_to_string(file).unwrap().replace("\r\n", "\n") }
    };
    let modules = Vec::from_iter(sources(&root).into_iter().filter(is_module).map(module));
    assert!(modules.len() > 100);
    modules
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

/// What the module names that it may not.
fn trespasses(module: &Module) -> Vec<String> {
    let folder = module.path[0].as_str();
    let rank = FOLDERS.iter().position(|&name| name == folder).expect("a folder in the layout");
    let (mut banned, mut effects) = (Vec::new(), Vec::new());
    for above in &FOLDERS[..rank] {
        let climb = "super::".repeat(module.path.len());
        banned.extend([format!("crate::{above}"), format!("{climb}{above}")]);
    }
    if folder != "cli" {
        banned.extend(["clap", "clap_complete"].map(String::from));
        effects.extend(["print!", "println!", "eprint!", "eprintln!"].map(String::from));
    }
    if folder != "run" {
        effects.push("std::process::Command".into());
    }
    if PURE.contains(&folder) {
        effects.extend(["std::fs", "std::process"].map(String::from));
    }
    let named = |source: &str, bans: &[String]| {
        let is_under = |path: &str, ban: &str| format!("{path}::").starts_with(&format!("{ban}::"));
        Vec::from_iter(
            paths(source).into_iter().filter(|path| bans.iter().any(|ban| is_under(path, ban))),
        )
    };
    [named(&module.source, &banned), named(module.product(), &effects)].concat()
}

/// The modules that it names something from. A name that a folder passes on counts as the folder's.
fn imports<'a>(module: &Module, all: &'a [Module]) -> BTreeSet<&'a [String]> {
    let owner = |path: String| {
        let mut whole = module.path.clone();
        for part in path.split("::") {
            match part {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(part.into()),
            }
        }
        let owners =
            all.iter().map(|other| &other.path[..]).filter(|other| whole.starts_with(other));
        owners.max_by_key(|other| other.len()).filter(|&other| other != module.path)
    };
    paths(module.product())
        .into_iter()
        .filter(|path| path.contains("::") && !path.ends_with(':'))
        .filter_map(owner)
        .collect()
}

/// The modules that lie on a circle of imports, or between two.
fn circles(all: &[Module]) -> Vec<String> {
    let mut graph = BTreeMap::from_iter(all.iter().map(|one| (&one.path[..], imports(one, all))));
    loop {
        let before = graph.clone();
        graph.retain(|name, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|others| others.contains(name))
        });
        if graph == before {
            let named = |(name, used): (&[String], BTreeSet<&[String]>)| {
                format!(
                    "{} uses {:?}",
                    name.join("/"),
                    Vec::from_iter(used.iter().map(|one| one.join("/")))
                )
            };
            return graph.into_iter().map(named).collect();
        }
    }
}

#[test]
fn no_folder_uses_one_above_it() {
    let faults = modules().into_iter().flat_map(|module| {
        trespasses(&module)
            .into_iter()
            .map(move |name| format!("{} uses {name}", module.path.join("/")))
    });
    assert_eq!(Vec::from_iter(faults), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circles(&modules()), [""; 0]);
}

#[test]
fn a_type_name_has_one_meaning() {
    let (modules, mut owners) = (modules(), BTreeMap::<_, Vec<_>>::new());
    for module in &modules {
        for line in module.product().lines().filter(|line| !line.starts_with(' ')) {
            let mut words = line
                .split([' ', '<', '(', ';', ':'])
                .skip_while(|word| word.starts_with("pub") || word.ends_with(')'));
            if let (Some("struct" | "enum" | "trait" | "type"), Some(name)) =
                (words.next(), words.next())
            {
                owners.entry(name).or_default().push(module.path.join("/"));
            }
        }
    }
    assert!(owners.contains_key("Verdict"));
    // Each platform has its own body for the same few names.
    owners.retain(|_, files| {
        files.len() > 1 && !files.iter().all(|file| file.starts_with("run/sys"))
    });
    assert_eq!(owners, BTreeMap::new());
}

#[test]
fn each_folder_opens_with_an_overview_and_none_holds_over_a_quarter() {
    let modules = modules();
    let overview =
        |one: &Module| one.source.lines().take_while(|line| line.starts_with("//!")).count();
    let bare = modules
        .iter()
        .filter(|one| one.is_folder && overview(one) < 2 && !one.product().is_empty());
    assert_eq!(Vec::from_iter(bare.map(|one| one.path.join("/"))), [""; 0]);
    let lines = |folder| {
        let within = modules.iter().filter(|one| one.path[0] == folder);
        within.map(|one| one.source.lines().count()).sum::<usize>()
    };
    let sizes = FOLDERS.map(lines);
    assert!(4 * sizes.iter().max().unwrap() <= sizes.iter().sum(), "{FOLDERS:?}: {sizes:?}");
}

fn module(path: &str, source: &str) -> Module {
    Module {
        path: path.split('/').map(String::from).collect(),
        is_folder: false,
        source: source.into(),
    }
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
        assert_eq!(trespasses(&module("show/a", source)), [wanted]);
    }
    assert!(
        trespasses(&module("show/a", "// crate::cli\nuse crate::{model, read::run};")).is_empty()
    );
}

#[test]
fn a_circle_is_seen_through_a_folder_and_its_child() {
    let with = |source| {
        circles(&[
            module("a", "use b::B;"),
            module("a/b", "use super::c::C;"),
            module("a/c", source),
        ])
    };
    let counts =
        ["use crate::a::A;", "use super::b::B;", "use std::fs;"].map(|source| with(source).len());
    assert_eq!(counts, [3, 2, 0]);
}
