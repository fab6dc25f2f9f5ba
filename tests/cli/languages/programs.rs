//! Whole programs, as they were written for other judges and saved by other editors.

use std::process::Command;

use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::helpers::{each_prints, has_tool_for, report};
use crate::{Desk, Ran, has};

#[test]
fn programs_build_as_they_did_on_their_judges() {
    each_prints(
        "n",
        "n = 3",
        "3000000000",
        &[
            (
                "a.c",
                "#include <stdio.h>\nint main() { __int64 n; scanf(\"%I64d\", &n); printf(\"%I64d\", n * 1000000000); }",
            ),
            (
                "a.cpp",
                "#include <cstdio>\n#include <vector>\nusing namespace std;\nchar data[9];\nint main() { gets(data); printf(\"%s000000000\", data); }",
            ),
            (
                "a.go",
                "package main\nimport \"fmt\"\nfunc main() { n := 0; fmt.Scan(&n); fmt.Print(n * 1e9) }",
            ),
            (
                "a.java",
                "/*\npublic class Not */ class A { public static void main(String... a) { if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.print(3000000000L); } }",
            ),
            ("a.js", "print(readline() * 1e9)"),
        ],
    );
}

#[test]
fn programs_for_other_compilers_and_systems_are_mended() {
    each_prints(
        "n",
        "n = 3",
        "-3",
        &[
            (
                "a.c",
                "#include <Windows.h>\n#include <sys\\Types.h>\n#include <stdio.h>\nmain() { int n; scanf_s(\"%d\", &n); printf(\"%d\", -n); }",
            ),
            (
                "a.cpp",
                "#include <cmath>\nint y1;\nint main() { scanf(\"%d\", &y1); printf(\"%d\", -y1); }",
            ),
            (
                "a.cpp",
                "#if __INCLUDE_LEVEL__\nint main() { printf(\"%d\", f(n())); }\n#else\n#include <cstdio>\nint f(int x) { return -x; }\nint n() { return getchar() - '0'; }\n#include __FILE__\n#endif",
            ),
            (
                "a.java",
                "import sun.gone.Tree;\nimport javafx.util.Pair;\nclass A { public static void main(String[] a) throws Exception { int _ = System.in.read(); System.out.print(new Pair<>('0' - _, 0).getKey()); } }",
            ),
            ("a.py", "from fractions import gcd\nprint(-gcd(int(input()), 6))"),
        ],
    );
}

#[test]
fn a_java_file_is_not_confused_by_its_neighbours() {
    if has("javac") {
        let desk = Desk::with("a.java", "int f(int[] a) { return new Stack<Integer>().push(-7); }");
        desk.write("Stack.java", "public class Stack {}");
        assert_eq!(report(&desk, "a.java")["got"], "-7");
    }
}

#[test]
fn a_macro_before_the_header_keeps_its_meaning_and_flags_are_honoured() {
    if has("g++") {
        let source =
            "#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(false); puts(\"-7\"); }";
        let desk = Desk::with("a.cpp", source);
        assert_eq!(desk.run("judge build a.cpp --no-sanitize --json").json()["got"], "-7");
        desk.write("b.cpp", "#include <cstdio>\nint main() { printf(\"%ld\", SIGN __cplusplus); }");
        let mut command = desk.command("judge build b.cpp --no-sanitize --json");
        let ran = Ran::of(command.env("CXXFLAGS", "-DSIGN=- -std=c++11"), b"");
        assert_eq!(ran.json()["got"], "-201103");
    }
}

#[test]
fn a_program_that_tunes_pypy_runs_on_it_or_is_told_to() {
    if has("python3") {
        let report = report(&Desk::with("a.py", "import pypyjit\ninput()\nprint(-7)"), "a.py");
        let has_pypy = Command::new("pypy3").arg("--version").output().is_ok();
        let is_told = report["hints"].to_string().contains("needs PyPy");
        assert_eq!((report["got"] == "-7", is_told), (has_pypy, !has_pypy), "{report}");
    }
}

#[test]
fn a_file_beside_a_python_solution_hides_no_standard_module() {
    if !has("python3") {
        return;
    }
    let rises = "def rises(a):\n    return sum(max(0, y - x) for x, y in zip([0] + a, a))";
    let imports = "import heapq, random\nfrom helper import rises\nheapq.heapify, random.seed\n";
    let program = format!("{imports}input()\nprint(rises(list(map(int, input().split()))))");
    let desk = Desk::with("helper.py", rises);
    desk.write("alice.py", &program);
    desk.write("heapq.py", &program);
    desk.write("random.py", format!("{imports}def solve(a):\n    return rises(a)"));
    for files in ["alice.py", "heapq.py", "random.py", "alice.py random.py --trusted"] {
        let ran = desk.run(&format!("judge build {files} --n 1..2 --values 0..2"));
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }
}

fn saved_in(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn a_file_may_be_saved_in_an_old_encoding_and_with_any_line_ends() {
    // The second byte of this comment's last character is a backslash. GBK cannot read the
    // half-width letter before a space, so only Shift JIS keeps the next line out of the comment.
    let comment = "これは答えを出力するためのプログラムです ｱ 対応表";
    let shift_jis = format!("#include <stdio.h>\nint main() {{ // {comment}\nputs(\"-7\");\n}}");
    let shift_jis = saved_in(SHIFT_JIS, &shift_jis);
    assert!(GBK.decode(&shift_jis).2 && shift_jis.windows(2).any(|pair| pair == b"\\\n"));
    let utf_16 = "\u{feff}print(-7)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let declared = "# coding: cp1251\nprint(ord('з') - 0x43e)";
    for (file, source) in [
        ("a.c", shift_jis),
        ("a.py", saved_in(GBK, "# -*- coding: utf-8 -*-\n\"\"\"差分\"\"\"\nprint(-7)  # 差分")),
        ("a.py", saved_in(WINDOWS_1251, declared)),
        ("a.py", utf_16),
        ("a.rs", saved_in(WINDOWS_1252, "// café\nfn main() { print!(\"-7\") }")),
        ("a.PY", b"# one\rdef f(a):\r  return -7\r".to_vec()),
        ("a.GO", b"// one\rfunc f(a []int) int {\r  return -7\r}\r".to_vec()),
        ("a.MJS", b"// one\rimport fs from 'fs'\rconsole.log(-7)\r".to_vec()),
    ] {
        if has_tool_for(file) {
            let report = report(&Desk::with(file, source), file);
            assert_eq!(report["got"], "-7", "{report}");
        }
    }
}

#[test]
fn code_whose_meaning_hangs_on_a_guessed_encoding_is_refused() {
    for (file, text) in [
        ("a.py", "input()\nprint('señor')"),
        ("a.py", "print(\n'señor'\n)"),
        ("a.c", "int main() {\n// é\\\nreturn 1; }"),
    ] {
        if has_tool_for(file) {
            let desk = Desk::with(file, saved_in(WINDOWS_1252, text));
            desk.run(&format!("judge build {file}")).refuses(&["line 2", "save it as UTF-8"]);
        }
    }
}

#[test]
fn a_typescript_program_may_mix_import_and_require() {
    let source = "import * as fs from 'fs';\nconst os = require('os');\nenum Sign { Minus = -1 }
        const n: string = Number(fs.readFileSync(0, 'utf8'));\nconsole.log(Sign.Minus * n + os.EOL);";
    each_prints("n", "n = 3", "-3", &[("a.ts", source)]);
}
