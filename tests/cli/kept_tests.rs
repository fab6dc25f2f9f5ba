//! `--tests` takes what editors and tools save, with a description or alone.

use crate::{Desk, has};

/// It is wrong only on 7.
const DOUBLE: &str = "n = int(input())\nprint(2 * n + (n == 7))\n";
/// It crashes on a list that begins with 7.
const TOTAL: &str = "class Solution:\n    def total(self, nums, k):\n        assert nums[0] != 7\n        return sum(nums) * k\n";

/// How many tests passed, and how many were run.
#[track_caller]
fn score(desk: &Desk, arguments: &str) -> (u64, u64) {
    let report = desk.run(&format!("judge custom {arguments} --json")).json();
    (report["passed"].as_u64().unwrap(), report["tests"].as_u64().unwrap())
}

#[test]
fn each_tools_files_are_run_as_they_are() {
    if !has("python3") {
        return;
    }
    let json = r#"{"name":"Double","timeLimit":1500,"memoryLimit":256,"interactive":false,"input":{"type":"stdin"},
        "tests":[{"id":1,"input":"4\r\n","output":"8\r\n"},{"input":"7","output":"14"}]}"#;
    let packed = b"\x82\x00\x82\xa5input\xa14\xa6output\xa18\x01\x82\xa5input\xa17\xa6output\xa214";
    let listed = b"\x92\x82\xa5input\xa14\xa6output\xa18\x82\xa5input\xa17\xa6output\xa214";
    let page = "## Input\nSome lines that say little.\n## Sample input\n    4\n## Sample output\n    8\n## Sample input\n    7\n## Sample output\n    14\n";
    let pairs = |names: [&'static str; 4]| {
        Vec::from_iter(names.into_iter().zip([&b"4\n"[..], b"8\n", b"7\n", b"14\n"]))
    };
    for (tests, files) in [
        ("task.json", vec![("task.json", json.as_bytes())]),
        (".", vec![(".cph/.A.py_0f.prob", json.as_bytes()), (".cph/.B.py_1e.prob", b"{}")]),
        (".", pairs(["in1.txt", "ans1.txt", "in2.txt", "ans2.txt"])),
        (
            ".",
            [
                pairs(["A_input0.txt", "A_output0.txt", "A_input1.txt", "A_output1.txt"]),
                vec![("B_input0.txt", b"x")],
            ]
            .concat(),
        ),
        (".", [pairs(["A_1.in", "A_1.ans", "A_2.in", "A_2.ans"]), vec![("B_1.in", b"x")]].concat()),
        (".", vec![("A.testcases", packed)]),
        ("A.testcases", vec![("A.testcases", listed)]),
        ("page.md", vec![("page.md", page.as_bytes())]),
    ] {
        let desk = Desk::with("A.py", DOUBLE);
        std::fs::create_dir(desk.path(".cph")).unwrap();
        files.iter().for_each(|(name, content)| desk.write(name, content));
        assert_eq!(score(&desk, &format!("A.py --tests {tests}")), (1, 2), "{}", files[0].0);
    }
}

#[test]
fn alone_they_bring_their_limits_and_the_pass_says_how_little_it_proves() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with("A.py", DOUBLE);
    desk.write(
        "t.json",
        r#"{"timeLimit":1500,"tests":[{"input":"4","output":"8"},{"input":"5","output":""}]}"#,
    );
    let ran = desk.run("judge custom A.py --tests t.json");
    let report = ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    for part in ["Passed 1 test, and ran 1 more", "of 4.5 s", "Only the given tests were run"] {
        assert!(report.contains(part), "{report}");
    }
    // Beside a description they must be legal.
    desk.run("judge custom A.py --tests t.json --input n --constraints 1<=n<=4")
        .refuses(&["t.json, test 2"]);
}

#[test]
fn another_solutions_tests_and_interactive_ones_are_refused() {
    let desk = Desk::with("A.py", DOUBLE);
    desk.write("B.py", "");
    desk.write("B_input0.txt", "4\n");
    desk.run("judge custom A.py --tests .").refuses(&["for other solutions: B"]);
    desk.write("t.json", r#"{"interactive":true,"tests":[]}"#);
    desk.run("judge custom A.py --tests t.json").refuses(&["interactive"]);
}

#[test]
fn a_function_takes_leetgos_cases_and_the_test_box() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with("A.py", TOTAL);
    desk.write("testcases.txt", "input:\n[1,2]\n3\noutput:\n9\n\ninput:\n[1]\n2\noutput:\n\"2\"\n\ninput:\n[5]\n1\noutput:\n\n");
    assert_eq!(score(&desk, "A.py --tests ."), (2, 3));
    desk.write("box.txt", "[1,2]\n3\n[7]\n1\n[4]\n2\n");
    assert_eq!(score(&desk, "A.py --tests box.txt"), (2, 3));
    let bounds = "--constraints 1<=nums.length<=2;1<=nums[i]<=7;1<=k<=2";
    desk.run(&format!("judge custom A.py --tests box.txt {bounds}")).refuses(&["box.txt, case 1"]);
    desk.write("box.txt", "3\n1 2 3\n1\n");
    desk.run("judge custom A.py --tests box.txt").refuses(&["not arguments for total"]);
}

#[test]
fn a_class_takes_its_two_lists() {
    if !has("python3") {
        return;
    }
    let class = "class Jar:\n    def __init__(self, size):\n        self.size = size\n    def add(self, more):\n        self.size += more\n    def count(self):\n        return self.size\n";
    let desk = Desk::with("A.py", class);
    let case = |result| {
        format!(
            "input:\n[\"Jar\",\"add\",\"count\"]\n[[2],[3],[]]\noutput:\n[null,null,{result}]\n"
        )
    };
    desk.write("testcases.txt", case(5) + &case(6));
    assert_eq!(score(&desk, "A.py --function Jar --tests ."), (1, 2));
}
