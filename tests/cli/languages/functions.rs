//! Functions: what is in scope, how arguments go in, and how results come out.

use super::helpers::{each_prints, on_only_input};
use crate::{Desk, has};

#[test]
fn a_function_has_the_sites_names_in_scope_and_its_prints_are_remarks() {
    each_prints(
        "a[] k",
        "a.length = 2; a[i] = -3; k = 2000000000",
        "[-6000000000,-6000000000]",
        &[
            (
                "a.c",
                "long long* f(int* a, int aSize, int k, int* returnSize) { puts(\"remark\"); long long* r = malloc(16); *returnSize = aSize; r[0] = r[1] = 1LL * a[1] * k; return r; }",
            ),
            (
                "a.cpp",
                "class Solution { using ll = long long; public: list<ll> f(const vector<ll>& a, int k) { cout << 1; return {a[0] * k, a[1] * k}; } };",
            ),
            (
                "a.go",
                "func f(a []int, k int) (r []int64) { fmt.Println(math.MaxInt); for _, x := range a { r = append(r, int64(x*k)) }; return }",
            ),
            (
                "a.java",
                "class Solution { public List<Long> f(int[] a, long k) { System.out.println(new Pair<>(1, 2)); return Arrays.stream(a).mapToObj(x -> x * k).collect(Collectors.toList()); } }",
            ),
            ("a.js", "const f = (a, k) => { console.log(1); return a.map(x => x * k) };"),
            (
                "a.py",
                "class Solution:\n  def f(self, a: List[int], k: int):\n    print(inf, bisect.bisect(a, 1), pow(2, 3, 5), sys.maxsize)\n    return [mul(x, k) for x in chain(a)]",
            ),
            (
                "a.rs",
                "impl Solution { pub fn f(a: Vec<i64>, k: i64) -> Vec<i64> { print!(\"{:?}\", BTreeSet::from([1])); a.iter().map(|x| x * k).collect() } }",
            ),
        ],
    );
}

#[test]
fn a_function_without_a_result_gives_the_grid_that_it_changed() {
    each_prints(
        "g[] { s }",
        "g.length = 2; |s| = 2; s in [x]",
        r#"[["z","x"],["x","x"]]"#,
        &[
            ("a.c", "void f(char** g, int gSize, int* gColSize) { g[0][0] = 'z'; }"),
            ("a.cpp", "void f(vector<vector<char>>& g) { g[0][0] = 'z'; }\nint main() {}"),
            ("a.go", "package mine\nfunc f(g [][]byte) { g[0][0] = 'z' }\nfunc main() {}"),
            ("a.java", "static void f(char[][] g) { g[0][0] = 'z'; }"),
            ("a.js", "/** @param {character[][]} g */\nexport function f(g) { g[0][0] = 'z' }"),
            ("a.py", "def f(g: List[List[str]]) -> None:\n  g[0][0] = 'z'"),
            ("a.rs", "fn f(g: &mut [Vec<char>]) { g[0][0] = 'z' }\nfn main() {}"),
        ],
    );
}

#[test]
fn lists_of_lists_and_strings_go_in_and_real_numbers_come_out() {
    each_prints(
        "m[] { u v }; s",
        "m.length = 1; u = 1; v = 30; |s| = 3; s in [x]",
        "0.1",
        &[
            (
                "a.c",
                "double f(int** m, int mSize, int* mColSize, const char* s) { return 1.0 * strlen(s) / m[0][1]; }",
            ),
            (
                "a.cpp",
                "template <class T> double f(vector<vector<T>> m, string_view s) { return 1.0 * s.size() / m[0][1]; }",
            ),
            (
                "a.go",
                "func f(m [][]int32, s string) float64 { return float64(len(s)) / float64(m[0][1]) }",
            ),
            (
                "a.java",
                "package a.b;\npublic class Result { static double f(List<List<Integer>> m, String s) { return 1.0 * s.length() / m.get(0).get(1); } }",
            ),
            ("a.js", "class Solution { f(m, s) { return s.length / m[0][1] } }"),
            ("a.py", "f = lambda s, m: len(s) / m[0][1]"),
            ("a.rs", "fn f(m: Vec<Vec<u32>>, s: &str) -> f64 { s.len() as f64 / m[0][1] as f64 }"),
        ],
    );
}

#[test]
fn recursion_may_be_deep() {
    each_prints(
        "n",
        "n = 300000",
        "300000",
        &[
            ("a.java", "class Solution { int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; } }"),
            ("a.js", "function f(n) { return n && f(n - 1) + 1 }"),
            ("a.py", "@cache\ndef f(n):\n  return n and f(n - 1) + 1"),
        ],
    );
}

#[test]
fn the_last_of_several_attempts_is_judged_and_a_driver_is_not() {
    each_prints(
        "n",
        "n = 3",
        "-3",
        &[
            ("a.c", "int f(int n) { return n ? f(n - 1) : 0; }\nint f(int m) { return -m; }"),
            (
                "a.cpp",
                "class Solution { public: Solution() {} int f(int n) { return n; } };\nclass Solution { public: int f(int n) { return -n; } };",
            ),
            ("a.go", "func f(n int) int { return n }\nfunc f(n int) int { return -n }"),
            (
                "a.java",
                "class Solution { int f(int n) { return n; } }\nclass Solution { int f(int n) { return -n; } }",
            ),
            ("a.js", "const f = n => { return n };\nconst f = n => { return -n };"),
            ("a.js", "const f = n => -n;\ntest('one', () => expect(f(1)).toBe(-1));"),
            (
                "a.js",
                "// a\r\n/* b */ 'use strict';\nfunction f(n) { return (function () { return this })() ? n : -n }",
            ),
            ("a.js", "let a;\n'use strict';\nfunction f(n) { undeclared = -n; return undeclared }"),
            ("a.js", "module.exports = function (n) { return -n };"),
            ("a.py", "def f(self, n): return self.g(n)\ndef g(self, n): return -n"),
            ("a.py", "def f(n): return n\ndef f(n): return -n\nassert f(1) == 0"),
            (
                "a.rs",
                "use crate::Solution;\nimpl Solution { pub fn f(n: i32) -> i32 { n } }\nimpl Solution { pub fn f(n: i32) -> i32 { -n } }",
            ),
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_driver_may_call_code_that_is_not_in_the_file() {
    let source = "void show(int);\nint f(int n) { return -n; }\nint main() { show(f(1)); }";
    each_prints("n", "n = 3", "-3", &[("a.c", source), ("a.cpp", source)]);
}

#[test]
fn the_part_marked_for_submission_is_judged_alone_if_the_rest_does_not_build() {
    each_prints(
        "n",
        "n = 3",
        "-3",
        &[
            (
                "a.cpp",
                "#include \"absent.h\"\nnamespace one {\n//leetcode submit region begin(Prohibit modification)\nint f(int n) { return -n; }\n//leetcode submit region end(Prohibit modification)\n}",
            ),
            (
                "a.go",
                "package main\nimport . \"example.com/absent\"\n// @lc code=begin\nfunc f(n int) int { return -n }\n// @lc code=end\nfunc main() { Show(f(1)) }",
            ),
            (
                "a.java",
                "import absent.*;\npublic class A {\r\n// @lc code=start\r\nclass Solution { int f(int n) { return -n; } }\r\n// @lc code=end\r\n}",
            ),
            ("a.py", "from absent import *\n# @lc code=start\ndef f(n): return -n\n# @lc code=end"),
            ("a.py", "from .. import g\n# @leet start\ndef f(n): return -n\n# @leet end"),
            (
                "a.py",
                "import sys\nSIGN = -1\n# @leet start\ndef f(n): return SIGN * n\n# @leet end",
            ),
            (
                "a.rs",
                "use absent::*;\nstruct Solution;\n// @leet start\nimpl Solution { pub fn f(n: i32) -> i32 { -n } }\n// @leet end",
            ),
        ],
    );
}

#[test]
fn an_untyped_grid_is_lists_of_characters_only_if_its_cells_are_assigned() {
    each_prints(
        "g[]",
        "g.length = 1; g in [a]; g[i].length = 2",
        "\"ab\"",
        &[
            ("a.py", "def f(g):\n  g[0][1] = 'b'\n  return ''.join(g[0])"),
            ("a.js", "function f(g) { g[0][1] = 'b'; return g[0].join(''); }"),
            (
                "a.js",
                "function f(g) { g = g.map(r => r.split('')); g[0][1] = 'b'; return g[0].join(''); }",
            ),
            ("a.py", "def f(g):\n  return g[0][1] + 'b' if g[0] == 'aa' else ''"),
        ],
    );
}

#[test]
fn javascript_gets_large_integers_exactly_or_not_at_all() {
    let (constraints, declared) = ("n = 9007199254740993", "/** @param {bigint} n */");
    let exact = format!("{declared} const f = n => n + 2n;");
    each_prints("n", constraints, "9007199254740995", &[("a.js", &exact)]);
    if has("node") {
        let ran =
            on_only_input(&Desk::with("a.js", "const f = n => n % 2;"), "a.js", "n", constraints);
        ran.refuses(&["@param {bigint} n"]);
    }
}

#[test]
fn a_parameter_that_may_not_be_the_length_is_refused() {
    if has("python3") {
        let desk = Desk::with("a.py", "def f(row, k): return k");
        desk.write("right.py", "print(0)");
        desk.run("judge custom a.py --reference right.py --n 1..2 --values 0..1")
            .refuses(&["`k`", "--input"]);
    }
}
