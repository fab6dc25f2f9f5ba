//! From a statement's file to a problem file, to inputs and to a verdict.

use std::fs;

use crate::{Desk, has, in_project, piped};

fn ferry() -> String {
    fs::read_to_string(in_project("examples/ferry.md")).unwrap()
}

#[test]
fn the_saved_file_is_the_same_reading_as_the_statement() {
    let desk = Desk::with("ferry.md", ferry());
    let printed = desk.run("describe ferry.md").stdout;
    assert_eq!(piped("describe -", ferry()).stdout, printed);
    desk.run("describe ferry.md --output ferry.toml");
    assert_eq!(desk.read("ferry.toml"), printed);
    let input = desk.run("gen ferry.md --size 5 --seed 3");
    assert_eq!((input.code, input.stdout.lines().count()), (Some(0), 2));
    assert_eq!(desk.run("gen ferry.toml --size 5 --seed 3"), input);
    desk.write("keys.txt", printed);
    assert_eq!(desk.run("gen keys.txt --size 5 --seed 3"), input);
    desk.run("gen ferry.md --constraints n=1;w=2;a=2").prints("1 2\n2");
}

#[test]
fn nothing_is_written_over_and_nothing_is_written_beside_a_refusal() {
    let desk = Desk::with("ferry.md", ferry());
    desk.write("brute.py", "mine");
    desk.run("describe ferry.md --output new.toml --starter brute.py")
        .refuses(&["never writes over"]);
    desk.run("describe ferry.md --output ferry.md").refuses(&["never writes over"]);
    desk.run("describe ferry.md --output new.toml --starter a.rs").refuses(&["brute.cpp"]);
    assert_eq!((desk.read("brute.py"), desk.read("ferry.md")), ("mine".into(), ferry()));
    assert!(!desk.path("new.toml").exists());
}

#[test]
fn where_no_layout_fits_there_is_a_file_to_finish_and_the_samples_can_be_run() {
    let desk = Desk::with("p.md", ferry().replace("6 3 5 8", "6 3 5 8\n1 ? 2"));
    let ran = desk.run("describe p.md").mentions(&["error"]);
    assert_eq!(ran.code, Some(2));
    assert!(ran.stdout.starts_with("# To finish") && ran.stdout.contains("1 ? 2"), "{ran:?}");
    desk.write("a.py", "input()\nprint(3)\n");
    desk.run("judge p.md a.py").refuses(&["regrade judge custom SOLUTION --tests p.md"]);
    if has("python3") {
        assert_eq!(desk.run("judge custom a.py --tests p.md").code, Some(0));
    }
}

#[test]
fn a_saved_limit_is_still_scaled_and_a_program_is_still_wanted() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with("ferry.md", ferry());
    desk.run("describe ferry.md --output ferry.toml");
    desk.write("a.py", "def crossings(n, w, a):\n    return 3\n");
    assert!(desk.read("ferry.toml").contains("time-limit = 1\nscale-limits = true\n"));
    let report = desk.run("judge ferry.toml a.py --json").json();
    assert_eq!((&report["verdict"], &report["got"]), (&"WA".into(), &"".into()), "{report}");
}

#[test]
fn a_sample_checks_the_reference_too() {
    if has("python3") {
        let desk = Desk::with("ferry.md", ferry());
        desk.write("a.py", "input()\nprint(4)\n");
        let ran =
            desk.run("judge ferry.md a.py --reference a.py").mentions(&["Read as `n w; a[n]`"]);
        assert_eq!(ran.code, Some(1), "{ran:?}");
    }
}

#[test]
fn tex_finds_its_samples_in_files_but_only_its_own() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("data/sample")).unwrap();
    fs::create_dir(desk.path("statement")).unwrap();
    let tex = "\\section*{Input}\nOne integer $n$ ($1 \\le n \\le 99$).\n\\section*{Output}\nPrint $2n$.\n";
    for (name, content) in [
        ("data/sample/1.in", "21\r\n"),
        ("data/sample/1.ans", "42\n"),
        ("statement/e.01", "5\n"),
        ("statement/e.01.a", "10\n"),
    ] {
        desk.write(name, content);
    }
    for (more, sample) in [
        ("", "input = \"21\"\noutput = \"42\"\n"),
        ("\\exmpfile{e.01}{e.01.a}", "input = \"5\"\noutput = \"10\"\n"),
        ("\\exmpfile{../statement/e.01}{e.01.a}", "input = \"21\"\noutput = \"42\"\n"),
    ] {
        desk.write("statement/problem.tex", format!("{tex}{more}"));
        let ran = desk.run("describe statement/problem.tex");
        assert!(ran.stdout.ends_with(sample), "{ran:?}");
    }
}

#[test]
fn a_line_that_is_not_understood_can_go_unchecked() {
    piped("gen custom --input n --constraints '1<=n<=9;n_is_lucky", "").refuses(&["--unchecked"]);
}

#[test]
fn a_flag_overrules_several_answers() {
    if !has("python3") {
        return;
    }
    let loose = ferry().replace("## Output\n", "## Output\n\nIf there are several, print any.\n");
    let desk = Desk::with("p.md", loose);
    desk.write("a.py", "print(-7)\n");
    let ran = desk.run("judge custom a.py --tests p.md --several-answers=false");
    assert_eq!(ran.code, Some(1), "{ran:?}");
    let ran = desk.run("judge p.md a.py --several-answers=false");
    assert!(ran.code == Some(1) && !ran.stderr.contains("several answers"), "{ran:?}");
    assert!(desk.run("describe p.md").stdout.contains("several-answers = true"));
}

#[test]
fn spaces_at_the_ends_of_typed_lines_change_nothing() {
    let text = "Sums\n\nInput\nThe only line has integers a, b and c.\n\nConstraints\n1 <= a <= 9\n\
        1 <= b <= 9\n1 <= c <= 9\n\nOutput\nThe sum.\n\nSample Input\n1 2 3\n\nSample Output\n6\n";
    let padded = piped("describe -", text.replace('\n', " \n"));
    assert_eq!((padded.code, padded.stdout), (Some(0), piped("describe -", text).stdout));
}
