//! `regrade judge`, on problems that are only described.

use serde_json::Value;

use crate::judge::{judge, judged};
use crate::problems::program;
use crate::{Desk, Ran, has};

/// Python that reads the input's numbers after the first into `a`.
const READ: &str = "import sys\nn, *a = map(int, sys.stdin.read().split())\n";
/// Few enough inputs that a right solution is soon tried on them all.
const TINY: &str = "input = 'n; a[n]'\nconstraints = '1 <= n <= 2; 1 <= a[i] <= 4'\n";
const WIDE: &str = "input = 'n; a[n]'\nconstraints = '1 <= n <= 1000; 1 <= a[i] <= 10^9'\n";

/// A folder with `p.toml` and the `programs`, each of which begins with [`READ`]. One that is
/// named for a key becomes that key's program. Nothing if Python is missing.
fn problem(description: &str, programs: &[(&str, &str)]) -> Option<Desk> {
    let (desk, mut file) = (Desk::new(), description.to_owned());
    for (name, code) in programs {
        let start = if ["checker", "generator"].contains(name) { "import sys\n" } else { READ };
        desk.write(&format!("{name}.py"), format!("{start}{code}\n"));
        if ["reference", "checker", "validator", "generator"].contains(name) {
            file += &format!("{name} = '{name}.py'\n");
        }
    }
    desk.write("p.toml", file);
    has("python3").then_some(desk)
}

fn run(desk: &Desk, arguments: &str) -> Ran {
    judged(desk, &mut desk.command(&format!("judge p.toml {arguments}")))
}

/// The report on `p.toml`, which must have this verdict and failing input.
#[track_caller]
fn finds(desk: &Desk, arguments: &str, verdict: &str, input: Option<&str>) -> Value {
    let report = judge(desk, &format!("p.toml {arguments}"));
    assert!(report["verdict"] == verdict && report["input"].as_str() == input, "{report}");
    report
}

#[track_caller]
fn says(report: &Value, field: &str, words: &str) {
    assert!(report[field].to_string().contains(words), "wanted {words:?} in {report}");
}

#[test]
fn a_checker_accepts_any_right_answer_and_its_own_failure_is_no_verdict() {
    let checker = "(_, *a), (at,) = ([*map(int, open(path).read().split())] for path in sys.argv[1:3])\n\
                   sys.exit(0 if a[at] == max(a) else 'not the greatest')";
    let programs = [
        ("reference", "print(a.index(max(a)))"),
        ("checker", checker),
        ("last", "print(n - 1 - a[::-1].index(max(a)))"),
        ("first", "print(0)"),
    ];
    let Some(desk) = problem(TINY, &programs) else { return };
    finds(&desk, "last.py", "AC", None);
    says(&finds(&desk, "first.py", "WA", Some("2\n1 2\n")), "hints", "not the greatest");
    desk.write("checker.py", "raise SystemExit(3)");
    run(&desk, "last.py").refuses(&["the checker itself fails", "exit code 3"]);
    desk.write("checker.py", "raise SystemExit(1)");
    run(&desk, "last.py").refuses(&["rejects the reference's own answer"]);
}

#[test]
fn tolerance_and_case_are_allowed_only_when_asked_for() {
    let programs = [
        ("reference", "print('Yes', sum(a) / 3)"),
        ("rounded", "print('Yes', f'{sum(a) / 3:.7f}')"),
        ("loud", "print('YES', sum(a) / 3)"),
    ];
    let Some(desk) = problem(TINY, &programs) else { return };
    says(&finds(&desk, "rounded.py", "WA", Some("1\n1\n")), "hints", "--tolerance");
    finds(&desk, "rounded.py --tolerance 1e-6", "AC", None);
    finds(&desk, "rounded.py --tolerance 1e-9", "WA", Some("1\n1\n"));
    says(&finds(&desk, "loud.py", "WA", Some("1\n1\n")), "hints", "--ignore-case");
    finds(&desk, "loud.py --ignore-case", "AC", None);
}

#[test]
fn what_the_validator_refuses_is_neither_run_nor_shrunk_to() {
    let programs = [
        ("reference", "print(sum(a) // 3)"),
        ("validator", "sys.exit(43 if sum(a) % 3 else 42)"),
        ("trusting", "print(-(-sum(a) // 3))"),
        ("wrong", "print(0)"),
    ];
    let Some(desk) = problem(TINY, &programs) else { return };
    // Of the twenty inputs, 3, 1 2, 2 1, 2 4, 4 2 and 3 3 are left.
    assert_eq!(finds(&desk, "trusting.py", "AC", None)["tests"], 6);
    finds(&desk, "wrong.py", "WA", Some("1\n3\n"));
    desk.write("validator.py", "raise SystemExit(1)");
    run(&desk, "wrong.py").refuses(&["no input was legal", "--generator"]);
}

#[test]
fn a_generator_reaches_what_chance_cannot_and_its_inputs_are_checked_and_shrunk() {
    let programs = [
        ("reference", "print(0)"),
        ("generator", "print(4, 7, sys.argv[1], 271828182, 9)"),
        ("wrong", "print(int(271828182 in a))"),
    ];
    let Some(desk) = problem(WIDE, &programs) else { return };
    finds(&desk, "wrong.py", "WA", Some("1\n271828182\n"));
    desk.write("generator.py", "print(1, 0)");
    run(&desk, "wrong.py").refuses(&["the generator's input for seed 1"]);
}

#[test]
fn given_tests_run_first_against_their_answers_and_must_fit_the_description() {
    let Some(desk) = problem(WIDE, &[("first", "print(a[0])")]) else { return };
    desk.write("one.in", "2\n5 6\n");
    desk.write("one.ans", "11\n");
    let report = finds(&desk, "first.py --tests .", "WA", Some("2\n5 6\n"));
    assert!(report["tests"] == 1 && report["expected"] == "11", "{report}");
    desk.write("two.in", "2\n5 0\n");
    run(&desk, "first.py --tests .").refuses(&["two.in", "1 <= a[i]"]);
}

#[test]
fn with_no_reference_only_crashes_are_found_and_the_report_says_so() {
    let Some(desk) = problem(TINY, &[("any", "print(0)"), ("crash", "print(1 // (a[0] - 3))")])
    else {
        return;
    };
    let report = finds(&desk, "any.py", "AC", None);
    says(&report, "notes", "no reference");
    assert!(report["tests"] == 20 && report["unchecked"] == 20, "{report}");
    says(&finds(&desk, "crash.py", "RE", Some("1\n3\n")), "stderr", "ZeroDivisionError");
}

#[test]
fn a_slow_reference_answers_each_input_once_and_the_solution_is_not_called_erratic() {
    let slow = "import os, time\n\
                print(a, file=open(os.environ['ASKED'], 'a'), flush=True)\n\
                end = time.process_time() + 0.3 * (a == [3])\n\
                while time.process_time() < end: pass\n\
                print(sum(a))";
    let programs = [("reference", slow), ("wrong", "print(min(sum(a), 2))")];
    let Some(desk) = problem(TINY, &programs) else { return };
    let mut command = desk.command("judge p.toml wrong.py --json --trusted");
    let report = judged(&desk, command.env("ASKED", desk.path("asked"))).json();
    assert!(report["input"] == "1\n3\n" && report["minimal"] == true, "{report}");
    assert_eq!(report["hints"].to_string(), "[]");
    // Once in the search, and once in a fresh process to confirm.
    assert!((1..=2).contains(&desk.read("asked").lines().filter(|&row| row == "[3]").count()));
}

#[test]
fn a_wrong_answer_is_reported_before_slowness() {
    let programs = [
        ("reference", "print(sum(a))"),
        ("slow", "while a == [2]: pass\nprint(sum(a))"),
        ("both", "while a == [2]: pass\nprint(sum(a) % 8)"),
    ];
    let Some(desk) = problem(TINY, &programs) else { return };
    finds(&desk, "slow.py --time-limit 0.4", "TLE", Some("1\n2\n"));
    finds(&desk, "both.py --time-limit 0.4", "WA", Some("2\n4 4\n"));
}

#[test]
fn a_function_that_returns_a_list_equals_a_program_that_prints_it() {
    let Some(desk) = problem(TINY, &[("reference", "print(*sorted(a))")]) else { return };
    desk.write("right.py", "def order(a):\n    return sorted(a)\n");
    desk.write("wrong.py", "def order(a):\n    return sorted(set(a))\n");
    finds(&desk, "right.py --function order", "AC", None);
    finds(&desk, "wrong.py --function order", "WA", Some("2\n1 1\n"));
}

#[test]
fn the_case_that_fails_is_pointed_at_but_a_list_of_things_has_no_cases() {
    let cases = "input = 't; t { x }'\nconstraints = '1 <= t <= 3; 1 <= x <= 3'\n";
    let stale = "print(*(max(a[:end + 1]) for end in range(n)))";
    let Some(desk) = problem(cases, &[("reference", "print(*a)"), ("stale", stale)]) else {
        return;
    };
    let report = finds(&desk, "stale.py", "WA", Some("2\n2\n1\n"));
    says(&report, "hints", "case 2 of 2. It passes on its own");
    desk.write("reference.py", format!("{READ}print(*(n * x for x in a))"));
    assert_eq!(finds(&desk, "stale.py", "WA", Some("2\n1\n1\n"))["hints"].to_string(), "[]");
}

#[test]
fn a_crash_of_the_reference_on_a_short_input_is_no_verdict() {
    let Some(desk) = problem(TINY, &[("reference", "print(a[1])"), ("any", "print(0)")]) else {
        return;
    };
    run(&desk, "any.py").refuses(&["the reference fails with RE", "IndexError"]);
}

#[test]
fn a_bad_description_is_refused_with_its_text_a_caret_and_a_remedy() {
    for (input, constraints, shown) in [
        ("n; a[n", "1 <= n, a <= 5", "a[n"),
        ("n; weight[n]", "1 <= n <= 5", "weight[n]"),
        ("n", "1 <= n <= 5; 1 <= banana <= 2", "banana"),
        ("n", "1 <= n <= 5; n behaves nicely", "behaves nicely"),
        ("n; a[n]", "4 <= n <= 5; 1 <= a <= 3; distinct(a)", "distinct(a)"),
        ("n; a[n]", "1 <= n <= 10^18; 0 <= a <= 1", "20 million"),
    ] {
        let desk =
            Desk::with("p.toml", format!("input = '{input}'\nconstraints = '{constraints}'"));
        run(&desk, "-- unused").refuses(&[shown, "^", "help:"]);
    }
}

#[test]
#[ignore = "runs a whole search"]
fn a_fault_behind_a_strict_validator_is_reached_and_a_right_solution_passes() {
    let brackets = "input = 'n; a[n]'\nconstraints = '1 <= n <= 1000; a in {-1, 1}'\n";
    let desk =
        Desk::with("p.toml", format!("{brackets}validator = 'valid.rs'\nreference = 'right.rs'"));
    let depths =
        "let d = Vec::from_iter(v[1..].iter().scan(0, |sum, x| { *sum += x; Some(*sum) }));";
    for (name, code) in [
        ("valid.rs", "std::process::exit((d.iter().any(|&x| x < 0) || d[d.len() - 1] > 0).into())"),
        ("right.rs", "println!(\"{}\", d.iter().max().unwrap())"),
        ("wrong.rs", "println!(\"{}\", d.iter().max().unwrap() + i64::from(v[0] > 60))"),
    ] {
        desk.write(name, program(&format!("{depths} {code}")));
    }
    assert_eq!(judge(&desk, "p.toml wrong.rs")["verdict"], "WA");
    finds(&desk, "right.rs", "AC", None);
}

#[test]
fn a_reference_that_contradicts_a_given_answer_blames_nobody() {
    let programs = [("reference", "print(max(a))"), ("right", "print(sum(a))")];
    let Some(desk) = problem(TINY, &programs) else { return };
    desk.write("one.in", "2\n1 2\n");
    desk.write("one.ans", "3\n");
    run(&desk, "right.py --tests .").refuses(&["the reference gives `2`", "whose answer is `3`"]);
    desk.write("reference.py", "input()");
    says(&finds(&desk, "right.py", "WA", Some("1\n1\n")), "hints", "the reference's");
}

#[test]
fn a_given_answer_may_be_a_printed_list_though_the_reference_is_a_function() {
    let Some(desk) = problem(&TINY.replace("n; a[n]", "a[n]"), &[]) else { return };
    desk.write("same.py", "def same(a):\n    return a\n");
    desk.write("one.in", "1 2\n");
    desk.write("one.ans", "[1,2]\n");
    finds(&desk, "same.py --reference same.py --tests .", "AC", None);
}

#[test]
fn the_reference_and_no_student_sets_the_order_of_arguments() {
    let Some(desk) = problem("constraints = '0 <= a <= b <= 3'\n", &[]) else { return };
    desk.write("adam.py", "def gap(b, a):\n    return a - b\n");
    desk.write("bob.py", "def gap(a, b):\n    return b - a\n");
    desk.write("brute.py", "def gap(a, b):\n    return len(range(a, b))\n");
    let ran = run(&desk, "adam.py bob.py --reference brute.py --trusted");
    assert!(ran.stdout.contains("2 of 2 accepted"), "{ran:?}");
}

#[test]
fn a_crash_in_the_checker_or_the_validator_is_shown() {
    let checker =
        "out, ans = (open(path).read() for path in sys.argv[2:])\nout == ans or out.missing";
    let programs = [("reference", "print(1)"), ("checker", checker), ("two", "print(2, 2)")];
    let Some(desk) = problem(TINY, &programs) else { return };
    says(&finds(&desk, "two.py", "WA", Some("1\n1\n")), "hints", "could not read this output");
    desk.write("valid.py", "[][0]");
    run(&desk, "two.py --validator valid.py").refuses(&["IndexError"]);
}
