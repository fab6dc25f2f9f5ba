//! `regrade package`. CI also checks packages with problemtools and BAPCtools.

use std::process::Command;

use crate::{Desk, Ran, has};

fn without_tools(desk: &Desk, arguments: &str) -> Ran {
    Ran::of(desk.command(&format!("package {arguments}")).env("PATH", ""), b"")
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let mut names = Vec::from_iter(
        desk.path(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

#[test]
fn even_the_smallest_package_defeats_every_wrong_solution() {
    for problem in ["build", "drain", "level"].into_iter().filter(|_| has("g++")) {
        let desk = Desk::new();
        let ran = desk.run(&format!("package {problem} p --max-n 5"));
        assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
        let readme = desk.read("p/README.md");
        let table = Vec::from_iter(
            readme
                .lines()
                .filter(|line| line.starts_with('|'))
                .map(|line| Vec::from_iter(line.split('|').map(str::trim))),
        );
        let wrong = names(&desk, "p/submissions/wrong_answer");
        assert!(wrong.len() >= 4);
        for name in wrong {
            let column = table[0].iter().position(|cell| cell.trim_matches('`') == name).unwrap();
            assert!(
                table.iter().any(|row| row[column] == "WA")
                    && table.iter().any(|row| row[column] == "·"),
                "{readme}"
            );
        }
    }
}

#[test]
fn the_options_reach_the_tests_the_statement_and_the_settings() {
    let desk = Desk::new();
    for arguments in ["a", "deep/b --format 2025-09 --time-limit 1.5", "c --seed 2"] {
        without_tools(&desk, &format!("level {arguments} --max-n 12345"))
            .mentions(&["skipped the table", "g++"]);
    }
    assert!(desk.read("a/README.md").contains("skipped"));
    assert!(desk.read("a/problem_statement/problem.en.tex").contains(r"n \le 12\,345"));
    assert!(desk.read("deep/b/problem.yaml").contains("time_limit: 1.5"));
    let inputs = |folder: &str| {
        Vec::from_iter(
            names(&desk, &format!("{folder}/data/secret"))
                .iter()
                .map(|name| desk.read(&format!("{folder}/data/secret/{name}"))),
        )
    };
    assert!(inputs("a") == inputs("deep/b") && inputs("a") != inputs("c"));
    assert!(inputs("a").iter().any(|input| input.starts_with("12345\n")));
    for name in names(&desk, "a/data/secret").iter().filter_map(|name| name.strip_suffix(".in")) {
        desk.run(&format!("level a/data/secret/{name}.in --strict"))
            .prints(desk.read(&format!("a/data/secret/{name}.ans")).trim());
    }
}

#[test]
fn the_validator_is_strict() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    without_tools(&desk, "level p --max-n 5");
    assert!(
        Command::new("g++")
            .arg(desk.path("p/input_validators/validate.cpp"))
            .arg("-o")
            .arg(desk.path("v"))
            .status()
            .unwrap()
            .success()
    );
    let code = |input: &str| Ran::of(&mut Command::new(desk.path("v")), input.as_bytes()).code;
    assert_eq!(code("3\n0 -1000000000 1000000000\n"), Some(42));
    for input in [
        "",
        "0\n\n",
        "6\n1 1 1 1 1 1\n",
        "1\n1",
        "1\n1 \n",
        "1\r\n1\r\n",
        "1\n01\n",
        "1\n-0\n",
        "1\n+1\n",
        "2\n1\n",
        "1\n1\n\n",
        "1\n1000000001\n",
    ] {
        assert_eq!(code(input), Some(43), "{input:?}");
    }
}

#[test]
fn only_a_new_or_empty_folder_is_used() {
    let desk = Desk::with("mine.txt", "keep");
    desk.run("package build .").refuses(&["not empty"]);
    desk.run("package build mine.txt").refuses(&["not a folder"]);
    assert_eq!(names(&desk, ""), ["mine.txt"]);
    let empty = Desk::new();
    without_tools(&empty, "build . --max-n 5");
    assert_eq!(
        names(&empty, ""),
        [
            ".timelimit",
            "README.md",
            "data",
            "input_validators",
            "problem.yaml",
            "problem_statement",
            "submissions"
        ]
    );
}
