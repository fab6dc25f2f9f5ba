//! Runs every `console` example in the README and the manual.
//!
//! In expected output, `[..]` matches any text within a line and `...` any lines.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Desk, REGRADE, Ran, has, in_project};

fn check_page(page: &Path) -> usize {
    let desk = Desk::new();
    std::os::unix::fs::symlink(in_project("examples"), desk.path("examples")).unwrap();
    let path = format!(
        "{}:{}",
        Path::new(REGRADE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ ").skip(1)));
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        if (command.contains(".py") && !has("python3"))
            || (command.contains("package") && !has("g++"))
        {
            continue;
        }
        let script = format!("exec 2>&1; {}", command.replace("cargo run --release --", "regrade"));
        let ran = Ran::of(
            Command::new("sh")
                .args(["-c", &script])
                .current_dir(desk.path(""))
                .env("PATH", &path)
                .env("COLUMNS", "80"),
            b"",
        );
        snapbox::assert_data_eq!(ran.stdout.trim_end(), expected.trim_end());
    }
    examples.len()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    files
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([in_project("README.md")])
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            assert!(
                target.starts_with("https:") || page.with_file_name(target).exists(),
                "{target}"
            );
        }
    }
}

#[test]
fn the_examples_print_what_the_manual_says() {
    assert!(pages().map(|page| check_page(&page)).sum::<usize>() >= 20);
}

#[test]
fn the_pictures_are_what_the_command_draws() {
    for (picture, arguments) in [
        ("wall.svg", "drain wall.txt"),
        ("ditch.svg", "drain ditch.csv --distance chainage --min-slope 0.1%"),
    ] {
        let desk = Desk::new();
        desk.command(arguments)
            .current_dir(in_project("examples"))
            .arg("--plot")
            .arg(desk.path(picture))
            .output()
            .unwrap();
        assert!(
            desk.read(picture) == fs::read_to_string(in_project("docs").join(picture)).unwrap(),
            "draw docs/{picture} again: {arguments}"
        );
    }
}
