//! What is said when a solution does not build, or crashes.

use super::helpers::{has_tool_for, report};
use crate::{Desk, has};

#[test]
fn a_compiler_names_the_users_file_and_line() {
    for (file, source, place) in [
        ("a.c", "int f(int* a, int n) {\n return absent; }", "a.c:2"),
        (
            "a.c",
            "#include <no.h>\n// @leet start\nint f(int* a, int n) { no; }\n// @leet end",
            "a.c:3",
        ),
        ("a.go", "func f(a []int) int {\n return absent }", "a.go:2"),
        ("a.java", "class Solution { int f(int[] a) {\n return absent; } }", "a.java:2"),
        ("a.js", "function f(a) {\n return 1 +* 2 }", "a.js:2"),
        ("a.rs", "fn f(a: Vec<i32>) -> i32 {\n absent }", "a.rs:2"),
    ] {
        if has_tool_for(file) {
            let report = report(&Desk::with(file, source), file);
            let message = report["stderr"].as_str().unwrap();
            assert!(message.contains(place) && !message.contains(&format!("/{place}")), "{report}");
        }
    }
}

#[test]
fn a_python_traceback_starts_in_the_solution() {
    if has("python3") {
        let report = report(&Desk::with("a.py", "def f(a):\n  return a[99]"), "a.py");
        let trace = report["stderr"].as_str().unwrap();
        assert!(trace.contains("\"a.py\", line 2") && !trace.contains("harness"), "{trace}");
    }
}

#[test]
fn a_javascript_trace_is_the_error_and_the_solutions_lines() {
    if has("node") {
        let report = report(&Desk::with("a.js", "function f(a) {\n return a[99].b }"), "a.js");
        let trace = report["stderr"].as_str().unwrap();
        let is_own = trace.starts_with("TypeError") && trace.contains("(a.js:2:");
        assert!(is_own && !trace.contains("harness"), "{trace}");
    }
}

#[test]
fn a_fault_in_the_set_up_comes_with_its_remedy() {
    for (file, source, remedy) in [
        ("a.cpp", "#include <atcoder/absent>\nint main() {}", "CXXFLAGS=-I"),
        ("a.go", "import \"example.com/absent\"\nfunc main() {}", "go build"),
        ("a.py", "open(__file__[:-4] + 'beside.txt')", "--trusted"),
        ("a.js", "require('absent')", "npm install absent"),
        ("a.js", "require('../absent');\nconst f = a => 0;", "a file of its own"),
        ("a.py", "print raw_input()", "Python 2"),
        ("a.py", "def f(a):\n  return xrange(1)", "Python 2"),
        ("a.py", "def f(a):\n  return a[len(a) / 2]", "Python 2"),
        ("a.py", "import absent.part", "pip install absent"),
        ("a.rs", "use proconio::input;\nfn main() {}", "cargo"),
    ] {
        if has_tool_for(file) {
            let desk = Desk::with(file, source);
            desk.write("beside.txt", "");
            let ran = desk.run(&format!("judge build {file} --no-sanitize --json"));
            assert!(format!("{}{}", ran.stdout, ran.stderr).contains(remedy), "{ran:?}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_sanitizers_finding_is_the_error_and_the_users_line() {
    for (file, source, error) in [
        (
            "a.c",
            "int f(int* a, int n) {\n volatile int past = a[n]; return a[0]; }",
            "heap-buffer-overflow",
        ),
        (
            "a.cpp",
            "int f(vector<int>& a) {\n volatile int past = a[1]; return a[0]; }",
            "outside its container",
        ),
        (
            "a.c",
            "int f(int* a, int n) {\n volatile int past = INT_MAX + n; return a[0]; }",
            "overflow",
        ),
        (
            "a.cpp",
            "\n volatile int past; int f(vector<int>& a) { past = a[0]; }",
            "without returning a value",
        ),
    ] {
        if has_tool_for(file) && has("addr2line") {
            let ran =
                Desk::with(file, source).run(&format!("judge build {file} --n 1..1 --values 0..1"));
            let line = format!("{file}:2: volatile int past");
            let holds = ran.stdout.contains(error) && ran.stdout.contains(&line);
            assert!(
                holds && ran.stdout.starts_with("RE") && !ran.stdout.contains("Shadow"),
                "{ran:?}"
            );
        }
    }
}
