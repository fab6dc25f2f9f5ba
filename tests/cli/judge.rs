//! `regrade judge`, on programs whose faults are known.

use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use serde_json::{Value, json};

use crate::{Desk, Ran, has, in_project};

static MISTAKES: LazyLock<PathBuf> = LazyLock::new(|| {
    let program =
        PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("mistakes{}", std::process::id()));
    let source = in_project("tests/solutions/mistakes.rs");
    assert!(
        Command::new("rustc")
            .args(["-O", "--edition=2021", "-o"])
            .args([&program, &source])
            .status()
            .unwrap()
            .success()
    );
    program
});

/// The judge takes every core, so two at once would only slow each other.
static TURN: Mutex<()> = Mutex::new(());

/// Runs the judge with a temporary folder of its own, and checks that it leaves that empty.
pub fn judged(desk: &Desk, command: &mut Command) -> Ran {
    let _turn = TURN.lock();
    let scratch = tempfile::tempdir_in(desk.path("")).unwrap();
    let ran = Ran::of(command.env("TMPDIR", scratch.path()), b"");
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
    ran
}

pub fn judge(desk: &Desk, arguments: &str) -> Value {
    let ran = judged(desk, &mut desk.command(&format!("judge {arguments} --json")));
    assert_eq!(ran.code, Some(i32::from(ran.json()["verdict"] != "AC")));
    ran.json()
}

fn mistake(name: &str, flags: &str) -> Value {
    let desk = Desk::new();
    judged(&desk, desk.command(&format!("judge drain --json {flags} --")).arg(&*MISTAKES).arg(name))
        .json()
}

#[track_caller]
fn check(report: &Value, verdict: &str, n: u64, hint: &str) {
    let holds = report["verdict"] == verdict
        && report["n"] == n
        && report["hints"].to_string().contains(hint);
    assert!(holds, "wanted {verdict} at n = {n} with {hint:?}, got {report}");
}

#[test]
fn a_right_solution_passes_from_a_path_with_spaces() {
    let desk = Desk::with("my best try.rs", include_str!("../solutions/rises.rs"));
    let report = judge(&desk, "build 'my_best_try.rs");
    assert!(report["verdict"] == "AC" && report["tests"].as_u64() > Some(2000), "{report}");
}

#[test]
fn wrong_answers_shrink_to_the_fewest_columns() {
    let tallest = mistake("tallest", "");
    check(&tallest, "WA", 4, "tallest column");
    assert_eq!((&tallest["heights"], &tallest["minimal"]), (&json!([2, 2, 1, 2]), &json!(false)));
    assert_eq!(tallest, mistake("tallest", ""));
    assert_eq!(mistake("strict-tops", "")["heights"], json!([1, 2, 2, 1]));
    assert_eq!(mistake("rare-value", "")["heights"], json!([1, 1, 999_999_999]));
    // Five columns of up to 10^9 cost at most 2·10^9, which is below 2^31.
    check(&mistake("wraps", ""), "WA", 6, "wrapped to 32 bits");
    let single = mistake("needs-two", "");
    assert_eq!(
        (&single["verdict"], &single["heights"], &single["minimal"]),
        (&json!("RE"), &json!([1]), &json!(true))
    );
}

#[test]
fn a_long_failure_comes_with_a_command_that_makes_it_again() {
    let desk = Desk::new();
    let report = judged(
        &desk,
        desk.command("judge drain --json --save row.in --").arg(&*MISTAKES).arg("array-of-2000"),
    )
    .json();
    assert!(
        report["verdict"] == "RE" && report["hints"].to_string().contains("n = 1999"),
        "{report}"
    );
    let again = desk.run(report["reproduce"].as_str().unwrap().trim_start_matches("regrade "));
    assert_eq!(again.stdout, desk.read("row.in"));
    desk.run("drain row.in").prints(&report["expected"]);
}

#[test]
fn an_input_buffer_that_is_a_little_short_is_found() {
    let program = include_str!("../solutions/rises.rs")
        .replace("std::io::stdin()", "std::io::Read::take(std::io::stdin(), 599_000)");
    let report = judge(&Desk::with("a.rs", program), "build a.rs");
    assert!(
        report["verdict"] == "WA" && report["reproduce"].to_string().contains("notch"),
        "{report}"
    );
}

#[test]
fn odd_output_is_a_wrong_answer() {
    check(&mistake("never-reads", ""), "WA", 3, "");
    check(&mistake("says-nothing", ""), "WA", 1, "printed nothing");
    check(&mistake("prints-bytes", ""), "WA", 1, "UTF-8");
    check(&mistake("crashes-at-the-end", ""), "RE", 1, "right answer");
    check(&mistake("erratic", ""), "WA", 1, "run to run");
}

#[test]
#[cfg(target_os = "linux")]
fn limits_are_enforced() {
    check(&mistake("floods-stdout", ""), "OLE", 1, "");
    check(&mistake("eats-memory", "--memory-limit 64"), "MLE", 1, "");
}

/// These never end, or would take an hour, so no machine is quick enough to pass them.
#[test]
#[ignore = "waits out many time limits"]
#[cfg(target_os = "linux")]
fn slowness_is_found_and_shrunk() {
    check(&mistake("loops", "--time-limit 0.2"), "TLE", 1, "");
    let few_inputs = "--time-limit 0.2 --n 1..2 --values 1";
    check(&mistake("floods-stderr", few_inputs), "TLE", 1, "");
    check(&mistake("sleeps", few_inputs), "TLE", 1, "sleeping");
    check(&mistake("hangs-on-ties", "--time-limit 0.2"), "TLE", 3, "");
    let recursion = mistake("recurses", "");
    assert!(
        recursion["verdict"] == "RE" && recursion["hints"].to_string().contains("recursion"),
        "{recursion}"
    );
    let quadratic = mistake("none", "--time-limit 0.2 --n 1..200000");
    assert!(quadratic["verdict"] == "TLE" && quadratic["reproduce"].is_string(), "{quadratic}");
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_the_judge() {
    let desk = Desk::new();
    let tag = desk.path("tag");
    let running = |mistake: &str| {
        let wanted = format!("{}\0{mistake}\0{}\0", MISTAKES.display(), tag.display());
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        processes
            .filter(|entry| {
                std::fs::read(entry.path().join("cmdline"))
                    .is_ok_and(|line| line == wanted.as_bytes())
            })
            .count()
    };
    let ran = judged(
        &desk,
        desk.command("judge drain --json --").arg(&*MISTAKES).arg("leaves-child").arg(&tag),
    );
    assert_eq!((&ran.json()["verdict"], running("sleeps")), (&json!("WA"), 0));

    let mut command = desk.command("judge drain --time-limit 600 --");
    let mut child = command
        .arg(&*MISTAKES)
        .arg("leaves-child-and-loops")
        .arg(&tag)
        .env("TMPDIR", desk.path(""))
        .spawn()
        .unwrap();
    while running("sleeps") == 0 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(
        (
            running("sleeps"),
            running("leaves-child-and-loops"),
            desk.path("").read_dir().unwrap().count()
        ),
        (0, 0, 0)
    );
}

#[test]
fn each_language_is_compiled_and_run() {
    for (tool, name, source) in [
        ("gcc", "a.c", "#include <stdio.h>\nint main(void) { puts(\"-7\"); }"),
        (
            "g++",
            "a.cpp",
            "#include <cstdio>\n#include <numbers>\nint main() { printf(\"%d\", -4 - int(std::numbers::pi)); }",
        ),
        ("python3", "a.py", "import math\nif __name__ == '__main__':\n    print(-7)\n    exit()"),
        ("node", "a.js", "console.log(-7)"),
        (
            "javac",
            "a.java",
            "package p;\n// public class Not\npublic class Mine { public static void main(String[] a) { System.out.println(-7); } }",
        ),
    ] {
        if has(tool) {
            let report = judge(&Desk::with(name, source), &format!("build {name}"));
            assert_eq!(
                (&report["got"], &report["heights"]),
                (&json!("-7"), &json!([0])),
                "{report}"
            );
            assert_eq!(
                judge(&Desk::with(name, "1 +* ("), &format!("build {name}"))["verdict"],
                "CE"
            );
        }
    }
}

#[test]
fn functions_are_judged_free_or_in_a_class() {
    for (tool, name, source) in [
        (
            "python3",
            "a.py",
            "def f(row, width):\n    return row[width - 1]\ninput()\nprint(input())",
        ),
        ("python3", "a.py", "def f(t: List[int]) -> int:\n    print('hello')\n    return t[0]"),
        (
            "python3",
            "a.py",
            "class Solution:\n    def f(self, n, t):\n        return t[n - 1]\nif __name__ == '__main__':\n    print(1)",
        ),
        (
            "g++",
            "a.cpp",
            "long f(vector<int> t) { cout << \"hello\"; printf(\"there\"); return t[0]; }\nint main() { f({1}); }",
        ),
        (
            "g++",
            "a.cpp",
            "#define endl '\\n'\n#define int long long\nclass Solution { public: long long f(const vector<long long>& t) { return t[0]; } };",
        ),
    ] {
        if has(tool) {
            let desk = Desk::with(name, source);
            let report = judge(&desk, &format!("level {name} --function f"));
            assert_eq!(
                (&report["heights"], &report["expected"], &report["got"]),
                (&json!([-1]), &json!(1), &json!("-1")),
                "{report}"
            );
            assert_eq!(judge(&desk, &format!("level {name} --function absent"))["verdict"], "CE");
        }
    }
}

#[test]
fn a_custom_problem_is_judged_against_its_reference() {
    let program = |body: &str| {
        let read = "std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().skip(1).map(|t| t.parse().unwrap()).collect()";
        format!(
            "fn main() {{ let mut h: Vec<i64> = {read}; {body}; for x in h {{ println!(\"{{x}}\") }} }}"
        )
    };
    let desk = Desk::with("right.rs", program("h.sort()"));
    desk.write("dedups.rs", program("h.sort(); h.dedup()"));
    desk.write("limited.rs", program("h.sort(); assert!(h.len() < 50)"));
    let report = judge(&desk, "custom dedups.rs --reference right.rs --n 1..100 --values -2..2");
    assert_eq!(
        (&report["heights"], &report["expected"], &report["minimal"]),
        (&json!([0, 0]), &json!("0\n0"), &json!(true))
    );
    desk.write("crashes.rs", program("h.sort(); assert!(h[0] < 99)"));
    desk.run("judge custom right.rs --reference crashes.rs --n 1..9 --values 0..99")
        .refuses(&["reference fails with RE on the input 1 / 99"]);
    let report = judge(&desk, "custom right.rs --reference limited.rs --n 40..100 --values 0..1");
    assert!(
        report["verdict"] == "AC" && report["notes"].to_string().contains("time and crashes only"),
        "{report}"
    );
}

#[test]
fn bad_usage_is_refused() {
    let desk = Desk::with("a.cpp", "");
    desk.write("a.rb", "");
    desk.run("judge build absent.cpp").refuses(&["no such file"]);
    desk.run("judge build -- ./absent").refuses(&["cannot start"]);
    desk.run("judge build a.rb").refuses(&["-- COMMAND"]);
    desk.run("judge custom a.cpp").refuses(&["--reference"]);
    desk.run("judge build a.cpp --reference a.cpp --move both:one")
        .refuses(&["cannot be used with"]);
    desk.run("judge cf1313c2 a.cpp").refuses(&["perhaps codeforces-1313c2"]);
    desk.run("judge build a.cpp --input-file ../x").refuses(&["file's name"]);
    desk.run("judge build a.cpp --save a.cpp").refuses(&["overwrite"]);
    desk.run("judge build a.cpp --function f()").refuses(&["name"]);
    Ran::of(desk.command("judge build a.cpp").env("PATH", ""), b"")
        .refuses(&["`g++` is not installed"]);
}

#[test]
fn gen_prints_only_what_the_validator_accepts() {
    let even = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        assert!(text.trim().parse::<u64>().unwrap() % 2 == 0) }";
    let desk = Desk::with("even.rs", even);
    desk.write("p.toml", "input = 'x'\nconstraints = '1 <= x <= 999'\nreference = 'lost.cpp'");
    let made = |flags: &str| desk.run(&format!("gen p.toml {flags}"));
    let is_even = |flags: &str| made(flags).stdout.trim().parse::<u64>().unwrap() % 2 == 0;
    let odd_seed = (1..50).find(|seed| !is_even(&format!("--seed {seed}"))).unwrap();
    assert!(is_even(&format!("--seed {odd_seed} --validator even.rs")));
    made("--constraints x=7 --validator even.rs").refuses(&["the validator accepts", "--seed"]);
}
