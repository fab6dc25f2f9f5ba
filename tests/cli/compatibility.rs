//! What scripts may rely on in every release. Add to these; never edit them.

use serde_json::Value;

use crate::{Desk, REGRADE, piped};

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
fn seeded_rows() {
    for line in include_str!("seeded_rows.txt").lines() {
        let (arguments, row) = line.split_once(": ").unwrap();
        assert!(
            piped(&format!("gen {arguments}"), "").stdout.ends_with(&format!("{row}\n")),
            "{line}"
        );
    }
}
