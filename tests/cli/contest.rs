//! Contest text: layouts, flags, large files and bad input.

use std::io::Read;
use std::process::Stdio;

use regrade::{build, drain, level, water};

use crate::{Desk, Ran, contest_text, noise, piped};

#[test]
fn any_whitespace_will_do() {
    for text in [
        "4\n2 -2 -3 -1\n",
        "4\r\n2 -2 -3 -1\r\n",
        "4\r2\t-2\t-3 -1",
        "\u{feff}\n\n+4\n\n+2  -2 -3 -01\n\n",
        "4\n2\u{a0}\u{2212}2 -3 -1",
    ] {
        assert_eq!(piped("level", text).prints(10).stderr, "");
    }
    assert_eq!(piped("drain", "0\n").prints(0).stderr, "");
}

#[test]
fn a_count_that_is_not_set_apart_is_pointed_out() {
    piped("drain", "5 5 2 3 4 5").prints(3).mentions(&["first number, 5,", "--no-count"]);
    piped("drain", "5\n5\n2\n3\n4\n5\n").prints(3).mentions(&["first number"]);
    piped("build", "Five\n2 3 4 1 2\n").prints(5).mentions(&["`Five` as the count 5"]);
}

#[test]
fn flags_change_what_is_expected() {
    piped("drain --no-count", "5 2 3 4 5").prints(3);
    piped("level --heights '-2_-2_-2", "").prints(2);
    piped("level --cases", "3\n3\n-2 -2 -2\n0\n3\n10 4 7\n").prints("2\n0\n13");
    piped("build --decimals 2", "4\n0.1 0.3 0.2 0.304\n")
        .prints("0.4")
        .mentions(&["rounded 1 value"]);
    piped("build --strict", "2\n0 10000\n").prints(10000);
    piped("water", contest_text(&[i64::MAX, i64::MIN, i64::MIN, i64::MAX]))
        .prints(2 * i128::from(u64::MAX));
}

#[test]
fn bad_input_names_the_cause_the_place_and_the_remedy() {
    let cases: [(&str, &[u8], &[&str]); 18] = [
        ("build", b" \n", &["empty", "--heights"]),
        ("build --no-count", b"", &["empty"]),
        ("drain", b"5 2 3 4 5", &["promises 5 heights, but 4 follow", ":1:1", "--no-count"]),
        ("drain", b"2\n1 2 3\n", &["more follow", ":2:5", "--no-count", "--cases"]),
        ("drain", b"1000000000000000000\n1 2\n", &["1000000000000000000"]),
        ("drain", b"-2\n1 2\n", &["expected a count", "`-2`", "--no-count"]),
        ("level", b"3\r1\r 2x 3\r", &["`2x` is not a number", ":3:2"]),
        ("level", b"2\n1,000 2\n", &["`1,000`", "--format"]),
        ("level", b"2\n1.5 2\n", &["`1.5`", "--decimals"]),
        ("level", b"2\n1 9223372036854775808\n", &["9223372036854775808", "out of range", ":2:3"]),
        ("level --decimals 6", b"1\n9223372036854775\n", &["cannot be held exactly", "--decimals"]),
        ("build", b"3\r\n1 -4 3\r\n", &["-4 is negative", ":2:3"]),
        ("build --strict", b"1\n10001\n", &["10001", "0 to 10000", "--strict"]),
        ("drain --strict", b"0\n", &["n = 0", "--strict"]),
        ("level --cases", b"2\n1\n5\n", &["2 cases", "ends after 1"]),
        ("level --cases", b"2\n1\n5\n3\n1 2\n", &["case 2 promises 3", ":4:1"]),
        ("level", b"\x7fELF\x02\x01\x01\0\0\0\0\0", &["binary"]),
        ("level", b"2\n1 \x1b[31m\n", &["\u{fffd}[31m"]),
    ];
    for (arguments, input, parts) in cases {
        piped(arguments, input).refuses(parts);
    }
    Desk::new().run("build absent.in").refuses(&["cannot open", "absent.in"]);
    Desk::new().run("build .").refuses(&["folder"]);
    piped("drain", format!("1\n{}", "9".repeat(5_000_000))).refuses(&["`999", "64 KiB", ":2:1"]);
}

/// Several slices long, with uneven gaps and token lengths, so that borders fall everywhere.
fn large(row: &[i64]) -> String {
    let gaps =
        noise(row.len()).map(|pick| [" ", " ", " ", "\n", "\r\n", "\t  "][pick as usize % 6]);
    format!("{}\n", row.len())
        + &String::from_iter(row.iter().zip(gaps).map(|(height, gap)| format!("{height}{gap}")))
}

/// That the threads do the work, and do not fall back, is tested beside them in `parallel.rs`.
#[test]
fn threads_and_pipes_agree_with_the_library() {
    let uneven = Vec::from_iter(noise(450_000).map(|value| (value * value) >> (value % 60)));
    let valley = Vec::from_iter((-225_000..225_000i64).map(|at| at.abs() / 2 * 1000));
    for row in [uneven, valley] {
        let signed = Vec::from_iter(row.iter().map(|height| height - 5000));
        let answers = [
            ("build", &row, build::solve(&row).unwrap().answer()),
            ("drain", &signed, drain::solve(&signed).answer()),
            ("level", &signed, level::solve(&signed).answer()),
            ("water", &signed, water::total(&signed)),
        ];
        for (problem, row, answer) in answers {
            let desk = Desk::with("in", format!("\u{feff}{}", large(row)));
            piped(problem, large(row)).prints(answer);
            for threads in [1, 2, 7] {
                desk.run(&format!("{problem} in --threads {threads}")).prints(answer);
            }
        }
    }
}

#[test]
fn an_error_is_the_same_on_any_number_of_threads() {
    let line = "123456789\n";
    for (first, second, parts) in [
        ("12x", "y", ["`12x`", ":300002:1"]),
        ("-7", "z", ["-7 is negative", ":300002:1"]),
        ("", "1", ["but 400001 follow", ":1:1"]),
    ] {
        let text =
            format!("400002\n{}{first}\n{}{second}\n", line.repeat(300_000), line.repeat(100_000));
        let desk = Desk::with("in", &text);
        let from_pipe = piped("build", &text).refuses(&parts).stderr.replace("<stdin>", "in");
        for threads in [1, 2, 7] {
            assert_eq!(
                desk.run(&format!("build in --threads {threads}")).refuses(&[]).stderr,
                from_pipe
            );
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    let mut child =
        desk.command("gen drain").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn help_has_an_example_for_each_problem() {
    let Ran { stdout, .. } = piped("--help", "");
    piped("", "").mentions(&["Usage"]);
    for problem in ["build", "drain", "level", "water"] {
        assert!(stdout.contains(&format!("regrade {problem} --heights")));
    }
    assert!(piped("completions bash", "").stdout.contains("--min-slope"));
}
