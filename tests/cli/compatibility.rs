//! What scripts may rely on in every release. Add to these; never edit them.

use serde_json::{Value, json};

use crate::{Desk, REGRADE, can_confine, piped};

#[test]
fn solver_json() {
    for (arguments, json) in [
        (
            "build --heights 1,3,1",
            r#"{"format":1,"problem":"build","n":3,"answer":3,"plan":[{"op":"raise","first":1,"last":3,"times":1},{"op":"raise","first":2,"last":2,"times":2}]}"#,
        ),
        (
            "drain --heights 3,3,1,4",
            r#"{"format":1,"problem":"drain","n":4,"answer":3,"plan":[{"op":"lower","first":4,"last":4,"times":3}],"peak":1,"result":[3,3,1,1]}"#,
        ),
        (
            "drain --heights []",
            r#"{"format":1,"problem":"drain","n":0,"answer":0,"plan":[],"peak":null,"result":[]}"#,
        ),
        (
            "water --heights 2,0.5,1",
            r#"{"format":1,"problem":"water","n":3,"answer":0.5,"depths":[0,0.5,0]}"#,
        ),
        (
            "level --heights 9223372036854775807,-9223372036854775808",
            r#"{"format":1,"problem":"level","n":2,"answer":27670116110564327423,"plan":[{"op":"lower","first":1,"last":1,"times":18446744073709551615},{"op":"raise","first":1,"last":2,"times":9223372036854775808}]}"#,
        ),
    ] {
        piped(&format!("{arguments} --json"), "").prints(json);
    }
    piped("water --cases --json", "2 1 5 0").prints(concat!(
        r#"{"format":1,"problem":"water","n":1,"answer":0,"depths":[0]}"#,
        "\n",
        r#"{"format":1,"problem":"water","n":0,"answer":0,"depths":[]}"#,
    ));
    piped("drain --distance x --outlet right --min-slope 0.1% --json", "x,z\n0,0.5\n10,0.6\n20,0.48\n").prints(concat!(
        r#"{"format":1,"problem":"drain","n":3,"answer":1.1,"plan":[{"op":"lower","first":2,"last":2,"times":0.11}],"peak":1,"result":[0.5,0.49,0.48],"#,
        r#""outlet":"right","divide":{"column":1,"distance":0},"deepest_cut":{"column":2,"distance":10,"depth":0.11}}"#,
    ));
}

#[test]
fn judge_json_and_exit_codes() {
    let judge = |arguments: &str| {
        Desk::new()
            .command("judge water --json --")
            .arg(REGRADE)
            .args(arguments.split(' '))
            .output()
            .unwrap()
    };
    let failed = judge("build");
    let report = r#"{"format":1,"problem":"water","verdict":"WA","tests":1,"seed":1,"n":1,"heights":[1],"reproduce":null,"minimal":true,"expected":0,"got":"1","#;
    assert!(
        failed.status.code() == Some(1) && failed.stdout.starts_with(report.as_bytes()),
        "{failed:?}"
    );
    let failed: Value = serde_json::from_slice(&failed.stdout).unwrap();
    assert!(
        failed["stderr"].is_string() && failed["hints"].is_array() && failed["notes"].is_array()
    );

    let passed = Desk::with("a.rs", include_str!("../solutions/rises.rs"))
        .run("judge custom a.rs --reference a.rs --n 1 --values 0..1 --json");
    let report = passed.json();
    assert_eq!(
        (passed.code, &report["verdict"], &report["tests"]),
        (Some(0), &"AC".into(), &2.into())
    );
    assert!(report["slowest_seconds"].is_number() && report["peak_memory_mb"].is_u64());
    assert_eq!(piped("level --no-such-flag", "").code, Some(2));
}

#[test]
fn solve_json() {
    for (arguments, json) in [
        (
            "--move raise:one:2 --goal equal --heights 3,1",
            r#"{"format":1,"problem":"solve","n":2,"answer":4,"plan":[{"op":"raise","first":2,"last":2,"times":2}],"result":[3,3],"weights":[-2,2]}"#,
        ),
        (
            "--move raise:one --goal unimodal --heights 2,0,3",
            r#"{"format":1,"problem":"solve","n":3,"answer":2,"plan":[{"op":"raise","first":2,"last":2,"times":2}],"result":[2,2,3],"weights":null}"#,
        ),
        (
            "--move lower:2 --heights 0,1,0",
            r#"{"format":1,"problem":"solve","n":3,"answer":null,"plan":[],"result":null,"weights":[1,-1,1]}"#,
        ),
    ] {
        piped(&format!("solve {arguments} --json"), "").prints(json);
    }
}

const PRINTS_ZERO: &str = r#"fn main() { println!("0") }"#;

/// The fields of `report` that `wanted` has must be there, and equal.
#[track_caller]
fn holds(report: &Value, wanted: Value) {
    for (field, value) in wanted.as_object().unwrap() {
        assert_eq!(report.get(field), Some(value), "`{field}` in {report}");
    }
}

#[test]
fn problem_files() {
    let desk = Desk::with("zero.rs", PRINTS_ZERO);
    desk.write("moves.toml", include_str!("released/moves.toml"));
    desk.write("goal.toml", include_str!("released/goal.toml"));
    desk.write("row.toml", include_str!("released/row.toml"));
    desk.write("programs.toml", include_str!("released/programs.toml"));
    desk.write("rises.rs", include_str!("../solutions/rises.rs"));
    desk.write("agree.rs", "fn main() {}");
    desk.write("one.rs", r#"fn main() { println!("1\n2") }"#);
    desk.write("one.in", "1\n2\n");
    let judge = |file: &str| desk.run(&format!("judge {file} zero.rs --json")).json();

    holds(
        &judge("moves.toml"),
        json!({"format": 1, "verdict": "WA", "tests": 1, "input": "1 1\n0\n1\n", "expected": 2, "got": "0"}),
    );
    holds(&judge("goal.toml"), json!({"verdict": "WA", "input": "2\n1 0\n", "expected": 1}));
    holds(
        &judge("row.toml"),
        json!({"verdict": "WA", "tests": 1, "input": "1\n1\n", "n": 1, "heights": [1], "expected": "1"}),
    );
    holds(&judge("programs.toml"), json!({"verdict": "AC", "unchecked": 0}));
}

#[test]
fn marks() {
    let desk = Desk::with("zero.rs", PRINTS_ZERO);
    desk.write("rises.rs", include_str!("../solutions/rises.rs"));
    std::fs::create_dir_all(desk.path("set/data/secret")).unwrap();
    desk.write("set/problem.yaml", "name: Set\n");
    for (name, height) in [("flat", 0), ("tall", 7)] {
        desk.write(&format!("set/data/secret/{name}.in"), format!("1\n{height}\n"));
        desk.write(&format!("set/data/secret/{name}.ans"), format!("{height}\n"));
    }
    if !can_confine() {
        return;
    }
    let ran = desk.run("judge set rises.rs zero.rs --json --output marks.csv");
    let lines = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    let [right, wrong]: [Value; 2] = Vec::from_iter(lines).try_into().unwrap();
    assert_eq!(ran.code, Some(1));
    holds(
        &right,
        json!({"format": 1, "file": "rises.rs", "verdict": "AC", "tests": 2, "passed": 2}),
    );
    holds(
        &wrong,
        json!({"file": "zero.rs", "verdict": "WA", "passed": 1, "test": "secret/tall", "input": "1\n7\n"}),
    );
    // As JSON may gain fields, the table may gain columns on its right.
    assert!(desk.read("marks.csv").starts_with("file,verdict,passed of 2,failing input,hint"));
}

#[test]
fn seeded_rows() {
    for line in include_str!("seeded_rows.txt").lines() {
        let (arguments, row) = line.split_once(": ").unwrap();
        assert!(
            piped(&format!("gen {arguments}"), "").stdout.ends_with(&format!("{row}\n")),
            "{line}"
        );
    }
}
