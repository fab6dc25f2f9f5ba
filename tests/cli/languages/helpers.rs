//! Judges one file so that it fails its first test, and gives what it printed.

use serde_json::Value;

use crate::{Desk, Ran, has};

pub fn has_tool_for(file: &str) -> bool {
    has(match file.to_lowercase().rsplit('.').next().unwrap() {
        "c" => "gcc",
        "cpp" => "g++",
        "go" => "go",
        "java" => "javac",
        "js" | "mjs" => "node",
        "py" => "python3",
        "ts" => return has("node") && has("esbuild"),
        _ => "rustc",
    })
}

/// Judges it on a problem with one legal input, against an answer that nothing here gives.
pub fn on_only_input(desk: &Desk, file: &str, input: &str, constraints: &str) -> Ran {
    // A script that is run as it is costs a third of what a source file does.
    let reference = if cfg!(unix) { "reference" } else { "reference.py" };
    desk.write(reference, if cfg!(unix) { "#!/bin/sh\necho never" } else { "print('never')" });
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        std::fs::set_permissions(desk.path(reference), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = desk.command(&format!("judge custom {file} --reference {reference} --json"));
    // Java gets no warm host beside a library. Building one would double the cost of one run.
    std::fs::create_dir(desk.path("library")).unwrap();
    command.env("CLASSPATH", "library");
    Ran::of(command.args(["--no-sanitize", "--input", input, "--constraints", constraints]), b"")
}

/// Each solution must print `wanted`, where `|` is the end of a line.
pub fn each_prints(input: &str, constraints: &str, wanted: &str, solutions: &[(&str, &str)]) {
    for (file, source) in solutions.iter().filter(|(file, _)| has_tool_for(file)) {
        let report = on_only_input(&Desk::with(file, source), file, input, constraints).json();
        let lines = report["got"].as_str().unwrap_or_default().trim().lines();
        assert_eq!(Vec::from_iter(lines.map(str::trim)).join("|"), wanted, "{source}\n{report}");
    }
}

pub fn report(desk: &Desk, file: &str) -> Value {
    desk.run(&format!("judge build {file} --no-sanitize --json")).json()
}
