//! Starters read every kind of layout. Each is made to print what it read, in place of its task.

use std::process::Command;

use crate::{Desk, Ran, has};

/// No value is 0 or looks like a fixed word, so those can be left out of the comparison.
const LAYOUTS: [(&str, &str); 17] = [
    ("a b m", "3 <= a, b, m <= 10^18"),
    ("x", "10^20 <= x <= 10^21"),
    ("n; p[n]; w[2*n-1]", "3 <= n <= 5; 3 <= p <= 9; -9 <= w <= -3"),
    ("t; t { n; a[n] }", "3 <= t, n <= 4; 3 <= a <= 9"),
    ("t; t { n m; m { u v } }", "3 <= t, n, m <= 4; 3 <= u, v <= 9"),
    ("h w; h { s }", "3 <= h, w <= 4; s in [.#]; |s| = w"),
    ("h w; h { a[w] }", "3 <= h, w <= 4; 3 <= a <= 9"),
    ("n; n-1 { d[n-i] }", "3 <= n <= 5; 3 <= d <= 9"),
    ("n; n { k a[k] }; s r", "3 <= n, k <= 4; 3 <= a, r <= 9; s in [xy]; 1 <= |s| <= 3"),
    ("n; n { m; m { int try } }", "3 <= n, m <= 4; 3 <= int, try <= 9"),
    ("q; q { \"set\" p x | \"sum\" p | \"pop\" }", "3 <= q <= 9; 3 <= p, x <= 9"),
    ("q; q { 1 s | 2 k; b[k] }", "3 <= q, k <= 6; 3 <= b <= 9; s in [xy]; 1 <= |s| <= 3"),
    ("q; q { a b | c }", "3 <= q <= 9; 3 <= a, b, c <= 9"),
    ("s; k", "s in [xy ]; 0 <= |s| <= 6; 3 <= k <= 9"),
    ("x[n]; y[n]", "3 <= n <= 5; 3 <= x, y <= 9"),
    ("k; edges[] { u v }", "3 <= edges.length <= 5; 3 <= k, u, v <= 9"),
    ("r; \"end\"", "3 <= r <= 9; decimal(r, 2)"),
];
const SEEDS: usize = 4;

/// A folder with each layout's starter, and some inputs to it.
fn prepared(extension: &str, layouts: &[(&str, &str)], keys: &str) -> Desk {
    let desk = Desk::new();
    for (at, (layout, constraints)) in layouts.iter().enumerate() {
        let file = format!("input = '{layout}'\nconstraints = '{constraints}'\n{keys}");
        desk.write(&format!("{at}.toml"), file);
        let ran = desk.run(&format!("describe {at}.toml --starter {at}{extension}"));
        assert_eq!(ran.code, Some(0), "{layout}: {ran:?}");
        for seed in 0..SEEDS {
            let input = desk.run(&format!("gen {at}.toml --seed {seed}")).stdout;
            desk.write(&format!("{at}-{seed}.in"), input);
        }
    }
    desk
}

/// The source, with `show` of the names that it has read in place of the comment that lists them.
fn showing(source: &str, before_names: &str, show: impl Fn(&str) -> String) -> String {
    let line = |line: &str| match line.split_once(before_names) {
        Some((_, names)) => {
            let indent = &line[..line.len() - line.trim_start().len()];
            format!("{indent}{}\n", show(names.trim_end_matches('.')))
        }
        None => format!("{line}\n"),
    };
    source.lines().map(line).collect()
}

/// `shown` has a line for each input, in order.
fn assert_all_read(desk: &Desk, layouts: &[(&str, &str)], shown: Ran) {
    let values = |text: &str, layout: &str| {
        let is_fixed =
            |word: &&str| ["0", "1", "2"].contains(word) || layout.contains(&format!("\"{word}\""));
        let number = |word: &str| match word.contains('.') {
            true => word.parse::<f64>().map_or(word.into(), |real| real.to_string()),
            false => word.to_owned(),
        };
        let mut values =
            Vec::from_iter(text.split_whitespace().filter(|word| !is_fixed(word)).map(number));
        values.sort();
        values
    };
    let lines = Vec::from_iter(shown.stdout.lines());
    assert_eq!(lines.len(), layouts.len() * SEEDS, "{}", shown.stderr);
    for (at, line) in lines.into_iter().enumerate() {
        let layout = layouts[at / SEEDS].0;
        let input = desk.read(&format!("{}-{}.in", at / SEEDS, at % SEEDS));
        let cases =
            if layout.starts_with("t;") { input.split_once('\n').unwrap().1 } else { &input };
        assert_eq!(values(line, layout), values(cases, layout), "{layout} on {input:?}");
    }
}

const PYTHON_DRIVER: &str = r#"
import sys
def show(*values):
    for value in values:
        if isinstance(value, (list, tuple)):
            show(*value)
        else:
            print("null" if value is None else value, end=" ")
open("empty", "w").close()
for at in range(int(sys.argv[1])):
    for seed in range(int(sys.argv[2])):
        sys.stdin, own = open(f"{at}-{seed}.in"), sys.argv
        sys.argv = ["checker", f"{at}-{seed}.in", "empty", "empty"]
        exec(open(f"{at}.shown").read(), {"show": show})
        sys.argv = own
        print()
"#;

fn check_python(extension: &str, layouts: &[(&str, &str)], keys: &str, before_names: &str) {
    let desk = prepared(extension, layouts, keys);
    for at in 0..layouts.len() {
        let source =
            desk.read(&format!("{at}{extension}")).replace("    unfinished()\n", "    pass\n");
        desk.write(
            &format!("{at}.shown"),
            showing(&source, before_names, |names| format!("show({names})")),
        );
    }
    let mut python = Command::new("python3");
    python.args(["-c", PYTHON_DRIVER]).args([layouts.len(), SEEDS].map(|count| count.to_string()));
    assert_all_read(&desk, layouts, Ran::of(python.current_dir(desk.path("")), b""));
}

#[test]
fn a_python_starter_reads_every_layout() {
    if has("python3") {
        check_python(".py", &LAYOUTS, "program = true", "Print the answer for ");
    }
}

#[test]
fn a_checker_starter_reads_a_functions_arguments() {
    let layouts = [
        ("nums[]; k", "0 <= nums.length <= 3; 3 <= nums, k <= 9"),
        ("e[] { u v }; k; s", "0 <= e.length <= 3; 3 <= u, v, k <= 9; s in [xy]; 0 <= |s| <= 2"),
        ("n { a[m] }; n { b }", "1 <= n, m <= 3; 3 <= a, b <= 9"),
        ("root[]; k", "binarytree(root); 0 <= root.length <= 5; 3 <= root, k <= 9"),
        ("k; calls[] { \"put\" x | \"get\" }", "1 <= calls.length <= 5; 3 <= k, x <= 9"),
        LAYOUTS[3],
    ];
    if has("python3") {
        check_python("checker.py", &layouts, "", "check them against ");
    }
}

#[test]
fn a_cpp_starter_reads_every_layout() {
    if !has("g++") {
        return;
    }
    let desk = prepared(".cpp", &LAYOUTS, "program = true");
    let mut all = String::from_iter(
        desk.read("0.cpp")
            .lines()
            .take_while(|line| !line.is_empty())
            .map(|line| format!("{line}\n")),
    );
    all += r#"#include <fstream>
        void put(long long value) { cout << value << ' '; }
        void put(double value) { cout << value << ' '; }
        void put(const string& value) { cout << value << ' '; }
        void put(__int128 value) { cout << (long long)(value / 1000000) << to_string((long long)(value % 1000000) + 1000000).substr(1); }
        template <class T> void put(const vector<T>& values) { for (auto& value : values) put(value); }
        template <class... T> void show(const T&... values) { (put(values), ...); }
        void on(const char* path, void (*starter)()) {
            ifstream input(path);
            cin.rdbuf(input.rdbuf());
            starter();
            cout << endl;
        }
    "#;
    let mut calls = String::new();
    for at in 0..LAYOUTS.len() {
        let source = desk.read(&format!("{at}.cpp")).replace("int main()", "void starter()");
        let source = showing(&source, "Print the answer for ", |names| format!("show({names});"));
        all += &format!("namespace of{at} {{\n{source}}}\n");
        calls.extend((0..SEEDS).map(|seed| format!("on(\"{at}-{seed}.in\", of{at}::starter);\n")));
    }
    desk.write("all.cpp", format!("{all}int main() {{\n{calls}}}\n"));
    let built = Ran::of(
        Command::new("g++").args(["-std=c++17", "all.cpp", "-o", "all"]).current_dir(desk.path("")),
        b"",
    );
    assert_eq!(built.code, Some(0), "{}", built.stderr);
    assert_all_read(
        &desk,
        &LAYOUTS,
        Ran::of(Command::new(desk.path("all")).current_dir(desk.path("")), b""),
    );
}

#[test]
fn a_functions_starter_has_its_signature_and_is_called() {
    let desk = Desk::with(
        "p.toml",
        r#"input = "root[]; tags[]"
        constraints = "binarytree(root); 0 <= root.length, tags.length <= 3; 0 <= root <= 9; tags in [ab]; |tags[i]| = 1"
        sample = [{ input = 'root = [1], tags = ["a"]', output = "[[true]]" }]"#,
    );
    desk.run("describe p.toml --starter brute.py --starter brute.cpp");
    let python = "def solve(self, root: Optional[TreeNode], tags: list[str]) -> list[list[bool]]:";
    assert!(desk.read("brute.py").contains(python), "{}", desk.read("brute.py"));
    let cpp = "vector<vector<bool>> solve(TreeNode* root, vector<string>& tags) {";
    assert!(desk.read("brute.cpp").contains(cpp), "{}", desk.read("brute.cpp"));
    if has("python3") {
        desk.write(
            "mine.py",
            desk.read("brute.py").replace("pass", "return [[root.val == len(tags)]]"),
        );
        desk.write("testcases.txt", "input:\n[1]\n[\"a\"]\noutput:\n[[true]]\n");
        let ran = desk.run("judge custom mine.py --tests testcases.txt");
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }
}
