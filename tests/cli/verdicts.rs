//! Verdicts that must be right under the default settings, with real programs.

use std::fs;

use crate::judge::{judge, judged};
use crate::{Desk, has};

const ONE_NUMBER: &str = "--input n --constraints 1<=n<=9";

/// A folder with `pack`, a package whose one test wants 6 echoed, and an empty `class`.
fn course() -> Desk {
    let desk = Desk::new();
    for folder in ["pack/data/secret", "class"] {
        fs::create_dir_all(desk.path(folder)).unwrap();
    }
    desk.write("pack/problem.yaml", "name: Echo\nlimits: {time_limit: 20}\n");
    desk.write("pack/data/secret/1.in", "6\n");
    desk.write("pack/data/secret/1.ans", "6\n");
    desk
}

#[test]
fn a_checker_judges_layout() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with("steps.py", "for i in range(int(input())): print(' ' * i + '#')");
    desk.write("flat.py", "for i in range(int(input())): print('#')");
    desk.write(
        "exact.py",
        "import sys\nsys.exit(len({open(p, 'rb').read() for p in sys.argv[2:]}) - 1)",
    );
    desk.write("saved.in", "2\r\n");
    desk.write("saved.ans", "\u{feff}#\r\n #");
    let flags = format!("{ONE_NUMBER} --reference steps.py --checker exact.py");
    assert_eq!(judge(&desk, &format!("custom flat.py {flags}"))["input"], "2\n");
    assert_eq!(judge(&desk, &format!("custom steps.py {flags} --tests saved.in"))["verdict"], "AC");
}

#[test]
fn a_tolerance_that_lost_its_minus_is_refused() {
    let desk = Desk::with("p.toml", "n = 1\nvalues = 1\nabsolute-tolerance = 1e9");
    desk.run("judge custom a.py --tolerance 1e6").refuses(&["1e-6"]);
    desk.run("judge custom a.py --relative-tolerance 1").refuses(&["1e-6"]);
    desk.run("judge p.toml a.py").refuses(&["1e-9", "p.toml:3"]);
}

#[test]
fn a_packages_absolute_tolerance_is_not_relative() {
    if !has("python3") {
        return;
    }
    let desk = course();
    desk.write("pack/data/secret/1.ans", "1000000\n");
    desk.write("far.py", "print(1009999)");
    for (kind, verdict) in [("absolute", "WA"), ("relative", "AC")] {
        desk.write("pack/problem.yaml", format!("validator_flags: float_{kind}_tolerance 0.01"));
        assert_eq!(judge(&desk, "pack far.py")["verdict"], verdict);
    }
}

#[test]
fn a_reference_that_overruns_its_array_blames_nobody_and_still_finds_bugs() {
    if !has("g++") || !has("python3") {
        return;
    }
    let table = "#include <cstdio>\nlong long t[6], after[99];\nint main() { int n; scanf(\"%d\", &n);\n\
        for (int i = 1; i < 6; i++) t[i] = i * i;\nprintf(\"%lld\\n\", t[n]); }";
    let desk = Desk::with("table.cpp", table);
    desk.write("right.py", "print(int(input()) ** 2)");
    desk.write("wrong.py", "print(int(input()) ** 2 % 25)");
    let arguments = format!(
        "judge custom right.py wrong.py {ONE_NUMBER} --reference table.cpp --output m.csv --trusted"
    );
    let said = judged(&desk, &mut desk.command(&arguments)).stdout;
    let saved = desk.read("m.csv");
    assert!(
        said.contains("4 of 9 answers went unchecked") && saved.contains("wrong.py,WA,5,"),
        "{said}"
    );
    assert!(saved.contains(",4,") && saved.contains("out of bounds"), "{saved}");
}

#[test]
fn a_wrong_answer_keeps_its_sanitizer_finding_in_json() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nint main() { volatile int big = 2147483647;\nprintf(\"%d\", big + 1); }";
    let report = judge(&Desk::with("a.c", source), "build a.c");
    assert!(
        report["verdict"] == "WA" && report["sanitizer"].to_string().contains("overflow"),
        "{report}"
    );
}

#[test]
fn a_variable_that_is_never_set_is_named() {
    if !has("g++") {
        return;
    }
    let source =
        "int sum(vector<int>& a) {\n int total;\n for (int x : a) total += x;\n return total; }";
    let desk = Desk::with("a.cpp", source);
    desk.write("right.rs", "fn sum(a: Vec<i64>) -> i64 { a.iter().sum() }");
    let report = judge(&desk, "custom a.cpp --n 1..2 --values 1..2 --reference right.rs");
    assert!(
        report["verdict"] != "AC" && report["sanitizer"].to_string().contains("total"),
        "{report}"
    );
}

#[test]
fn a_pass_quotes_the_warning_of_an_unset_variable_whose_junk_did_no_harm() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nint main() { int n, h, most; scanf(\"%d %d\", &n, &h);\n\
        if (h > most) most = h;\nprintf(\"%d\", most); }";
    let report = judge(&Desk::with("a.c", source), "build a.c --n 1 --values 9000..9001");
    assert!(report.to_string().contains("`most` is read before it is set"), "{report}");
}

#[test]
fn a_javascript_function_is_not_blamed_for_our_rounding() {
    if !has("node") || !has("python3") {
        return;
    }
    let desk = Desk::with("odd.py", "def odd(n):\n    return n % 2");
    desk.write("number.js", "function odd(n) { return n % 2; }");
    desk.write("big.js", "/** @param {bigint} n */\nfunction odd(n) { return n % 2n; }");
    let flags = "--reference odd.py --constraints 10^17<=n<=10^17+3";
    desk.run(&format!("judge custom number.js {flags}")).refuses(&["2^53", "bigint"]);
    assert_eq!(judge(&desk, &format!("custom big.js {flags}"))["verdict"], "AC");
}

#[test]
fn an_unused_function_is_not_judged_where_a_program_is_wanted() {
    if !has("python3") {
        return;
    }
    let desk = course();
    desk.write("echo.py", "print(input())");
    desk.write("unused.py", "def solve(n):\n    return n\nprint(4)");
    let custom = format!("custom unused.py {ONE_NUMBER} --reference echo.py");
    assert_eq!(judge(&desk, &custom)["verdict"], "AC");
    for arguments in [&format!("{custom} --program"), "pack unused.py"] {
        let report = judge(&desk, arguments);
        assert!(
            report["got"] == "4" && report["hints"].to_string().contains("whole program"),
            "{report}"
        );
    }
}

#[test]
fn in_a_class_a_file_that_needs_mending_does_not_compile() {
    if !has("g++") {
        return;
    }
    let desk = course();
    let echo = |format| {
        format!(
            "#include <stdio.h>\nint main() {{ long long n = -1; scanf({format}, &n); printf(\"%lld\", n); }}"
        )
    };
    desk.write("class/bare.cpp", "int main() { std::cout << 6; }");
    desk.write(
        "class/portable.c",
        format!(
            "#ifdef _WIN32\n#define F \"%I64d\"\n#else\n#define F \"%lld\"\n#endif\n{}",
            echo("F")
        ),
    );
    desk.write("class/windows.c", echo("\"%I64d\""));
    let marks = desk.run("judge pack class --trusted --json").stdout;
    let verdict =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["verdict"].clone();
    assert_eq!(Vec::from_iter(marks.lines().map(verdict)), ["CE", "AC", "CE"]);
    assert_eq!(judge(&desk, "pack class/windows.c")["verdict"], "AC");
}

#[test]
fn what_was_assumed_is_in_the_json_and_the_table() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with("a.py", "def first(a):\n    return a[0]");
    let report = judge(
        &desk,
        "custom a.py --constraints 1<=n<=2;1<=a[i]<=2 --reference a.py --output m.csv",
    );
    let note = report["notes"][0].as_str().unwrap();
    assert!(note.contains("length") && desk.read("m.csv").contains(note), "{report}");
}

#[test]
fn a_guessed_encoding_of_an_answer_or_a_problem_file_asks_for_utf8() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with("a.py", "input(); print('se\\xf1or')");
    desk.write("one.in", "1\n");
    desk.write("one.ans", b"se\xf1or\n");
    desk.run(&format!("judge custom a.py {ONE_NUMBER} --tests one.in")).refuses(&["UTF-8"]);
    let start = b"# Se\xf1or\ntitle = 'Se\xf1or'\ninput = 'n'\nconstraints = 'n = 1'\n";
    desk.write("p.toml", start);
    desk.run("gen p.toml").prints(1);
    desk.write("p.toml", [&start[..], b"[[sample]]\ninput = '1'\noutput = 'se\xf1or'"].concat());
    desk.run("judge p.toml a.py").refuses(&["UTF-8", "p.toml"]);
}

#[test]
fn no_input_is_written_over() {
    let desk = course();
    for name in [
        "class/a.rs",
        "class/essay.csv",
        "pack/points.csv",
        "helper.py",
        "lib.h",
        "pack/.timelimit",
        "v.inc",
    ] {
        desk.write(name, "2");
    }
    desk.write("a.c", "#include \"v.inc\"");
    let given = format!("custom class/a.rs {ONE_NUMBER} --tests");
    for arguments in [
        &format!("{given} pack --save pack/data/secret/1.ans"),
        &format!("{given} pack/data/secret/1.in --save pack/data/../data/secret/1.ans"),
        "pack class/a.rs --save pack/data/secret/1.in",
        "pack class/a.rs --save pack/problem.yaml",
        "pack class --trusted --output pack/points.csv",
        "pack class --trusted --output class/essay.csv",
        "pack class/a.rs --save helper.py",
        "pack class/a.rs --save lib.h",
        "pack class/a.rs --save pack/.timelimit",
        "pack a.c --save v.inc",
    ] {
        desk.run(&format!("judge {arguments}")).refuses(&["overwrite"]);
    }
    desk.run("judge pack class/a.rs --save m.csv --output ./m.csv").refuses(&["one file"]);
    for _again in 0..2 {
        assert_eq!(desk.run("judge pack class --trusted --output class/marks.csv").code, Some(1));
    }
}
