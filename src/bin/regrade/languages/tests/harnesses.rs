//! Each language's harness. One class has a method for every kind of value, so that few sources are
//! compiled.

use std::fs;

use super::is_installed;
use crate::languages::toolchain::TOOL_ALLOWANCE;
use crate::languages::{self, Author, Call, Entry, Order, Wanted};
use crate::model::failure::Result;
use crate::model::text::escaped;
use crate::model::value;
use crate::run::runner::{Job, Runner};
use crate::run::scratch::Scratch;

/// What the file's one function or class gives for each call, or `CE` or `RE`.
fn answers(name: &str, text: &str, calls: &[&str]) -> Result<Vec<String>> {
    let (scratch, folder) = (Scratch::new()?, tempfile::tempdir().unwrap());
    let source = &folder.path().join(name);
    fs::write(source, text).unwrap();
    let Entry::Function(found) = languages::inspect(source, Wanted::Usual(&[]))? else {
        panic!("{name} was taken for a program")
    };
    let values = |call| value::arguments(call).unwrap().into_iter().map(|(_, one)| one).collect();
    let calls = Vec::from_iter(calls.iter().copied().map(values));
    let input = languages::encode(&calls, &found.methods, true)?;
    let (given, methods) = (found.parameters, found.methods);
    let call = Some(Call { name: found.name, given, methods, ..Call::default() });
    let order = Order { source, call, memory_mb: 256, author: Author::User, is_trusted: false };
    let Ok(prepared) = languages::prepare(&scratch, &order)? else { return Ok(vec!["CE".into()]) };
    let job = Job::new(&input, TOOL_ALLOWANCE);
    let run = Runner::new(&scratch, prepared.program).run(&job, &|| true)?.unwrap();
    languages::check_failed_run(&scratch, &order, &run)?;
    let failure = (!run.status.success()).then(|| format!("RE {}", run.stderr_end));
    let shown = |line| value::TypedValue::parse(line).map_or(line.into(), |one| one.to_string());
    Ok(escaped(&run.stdout).lines().map(shown).chain(failure).collect())
}

#[test]
fn a_class_takes_and_returns_every_kind_of_value() {
    let path = |gap| format!("[{}]", vec!["1"; 100_000].join(gap));
    let (list, tree) = (path(","), path(",null,"));
    let calls = [
        ("half", "5.0, true", "2.5"),
        ("half", "-1e-7, false", "-0.0000001"),
        ("words", r#"["a \"b\"\t\\é", ""]"#, r#"["a \"b\"\t\\é",""]"#),
        ("words", "[]", "[]"),
        ("grid", r#"["ab", "c "], "x""#, r#"[["x","b"],["c"," "]]"#),
        ("lists", "[[1,2],[],[3]]", "[[1,2],[],[3]]"),
        ("lists", &format!("[{list}]"), &format!("[{list}]")),
        ("tree", "[1,null,2,3,null,null,-4]", "[1,null,2,3,null,null,-4]"),
        ("tree", "[]", "[]"),
        ("tree", &tree, &tree),
        ("share", "[1,2,null,3]", "[1,2,2,3,null,3]"),
        ("knot", "[1,2,3,4]", "<a tree with a cycle>"),
        ("addUp", "9007199254740993", "null"),
        ("total", "", "9007199254741000"),
    ];
    let names = String::from_iter(calls.map(|(name, ..)| format!(",\"{name}\"")));
    let arguments = String::from_iter(calls.map(|(_, arguments, _)| format!(",[{arguments}]")));
    let results = String::from_iter(calls.map(|(.., result)| format!(",{result}")));
    let cases = [&format!("[\"Kinds\"{names}] [[7]{arguments}]"), r#"["Kinds","total"] [[1],[]]"#];
    for (name, text) in [
        ("a.c", include_str!("../c/kinds.txt")),
        ("a.cpp", include_str!("../cpp/kinds.txt")),
        ("a.go", include_str!("../go/kinds.txt")),
        ("a.java", include_str!("../java/kinds.txt")),
        ("a.js", include_str!("../javascript/kinds.txt")),
        ("a.py", include_str!("../python/kinds.txt")),
        ("a.rs", include_str!("../rust/kinds.txt")),
        ("a.ts", include_str!("../javascript/typed_kinds.txt")),
    ] {
        if is_installed(name) {
            let got = answers(name, text, &cases)
                .unwrap()
                .join("\n")
                .replace("1e-07", "1e-7")
                .replace("1e-7", "0.0000001");
            assert!(got == format!("[[null{results}]]\n[[null,1]]"), "{name}: {got:.300}");
        }
    }
}

#[test]
fn a_function_keeps_its_statics_and_its_own_nodes_and_its_arguments_are_reported() {
    for (name, text) in [
        (
            "a.c",
            "typedef struct ListNode { struct ListNode* next; int val; } ListNode; int runs;
             int f(ListNode* a, int* b, int bSize) {
                 puts(\"remark\"); *b = a ? a->val : 0; if (a) a->next->next = a; return runs++; }",
        ),
        (
            "a.cpp",
            "struct ListNode { ListNode* next; int val; ListNode(int x) : val(x) {} }; int runs;
             class Solution { int own = 0; public: int f(ListNode* a, int* b, int n) {
                 cout << 1; *b = a ? a->val : 0; if (a) a->next->next = a; return runs++ + own++; } };",
        ),
        (
            "a.js",
            "class ListNode { constructor(x) { this.value = x } } let runs = 0;
             export default function (a, /* */ b) { console.log(1);
                 b[0] = a instanceof ListNode ? a.value : 0; if (a) a.next.next = a; return runs++ }",
        ),
        (
            "a.py",
            "class ListNode:\n  def __init__(self, x): self.val = x\nclass Solution:\n  runs = []
  def f(self, a, b):\n    print(1)\n    b[0] = a.val if isinstance(a, ListNode) else 0
    if a: a.next.next = a\n    self.own = getattr(self, 'own', -1) + 1
    self.runs.append(0)\n    return len(self.runs) - 1 + self.own",
        ),
        (
            "a.go",
            "type ListNode struct { next *ListNode; val int }\nvar runs, _ = fmt.Print(\"\")
             func init() { fmt.Println(\"remark\") }
             func f(a *ListNode, b []int) (list int) {
                 b[0] = 0; if a != nil { b[0] = a.val; a.next.next = a }; runs++; return runs - 1 }",
        ),
        (
            "a.java",
            "class Solution { static int runs; int own;
                 class ListNode { ListNode next; int val; ListNode(int x) { val = x; } }
                 public int f(ListNode a, int[] b) { System.out.println(\"remark\");
                     b[0] = a == null ? 0 : a.val; if (a != null) a.next.next = a;
                     return runs++ + own++; } }",
        ),
        (
            "a.rs",
            "mod outer { mod inner {
                 struct ListNode { next: Option<Box<ListNode>>, val: i64 }
                 static mut RUNS: i32 = 0;
                 impl Solution { fn f(a: Option<Box<ListNode>>, b: &mut [i64]) -> i32 {
                     print!(\"remark\"); b[0] = a.map_or(0, |a| a.val);
                     unsafe { RUNS += 1; RUNS - 1 } } } } }
             #[cfg(test)] mod tests { fn check(a: i32) {} }",
        ),
    ] {
        // Rust's list was moved.
        let [tied, empty] = if name == "a.rs" { ["null"; 2] } else { ["<a list with a cycle>", "[]"] };
        if is_installed(name) {
            let got = answers(name, text, &["[4,5] [1,2]", "[] [3]"]).unwrap();
            assert_eq!(got, [format!("[0,{tied},[4,2]]"), format!("[1,{empty},[0]]")], "{name}");
        }
    }
}

#[test]
fn a_script_gets_its_own_textbook_nodes() {
    let python = "class Node:\n  def __init__(self, data): self.data = data; self.next = None
def f(head): return Node(head.data + head.next.data)";
    let javascript = "class Node { constructor(x) { this.data = x; this.next = null } }
        module.exports = { make: (x) => new Node(x),
            f(head) { return this.make(head.data + head.next.data) } }";
    for (name, text) in [("a.py", python), ("a.js", javascript)] {
        if is_installed(name) {
            assert_eq!(answers(name, text, &["[4,5]"]).unwrap(), ["[[9],[4,5]]"], "{name}");
        }
    }
}

#[test]
fn only_a_fault_of_the_files_own_is_a_verdict() {
    for (name, text, call, said) in [
        ("a.c", "int f(int n) { return n; }", "2147483648", "`2147483648`, which does not fit"),
        ("a.c", "int* f(int n) { return 0; }", "1", "call of `f` does not"),
        ("a.c", "int f(int n) { if (n) { return n; }", "1", "CE"),
        ("a.c", "int g(int); int f(int n) { return g(n); }", "1", "CE"),
        ("a.c", "int rand10(int n) { return rand7(); }", "1", "only LeetCode's own judge"),
        ("a.cpp", "int f(unsigned n) { return n; }", "-1", "`-1`, which does not fit"),
        ("a.cpp", "stack<int> f(int n) { return {}; }", "1", "call of `f` does not"),
        ("a.js", "const f = (n) => _.sum(n)", "[1]", "npm install lodash"),
        ("a.ts", "function f(n: number) { return n +* 2 }", "1", "CE"),
        (
            "a.py",
            "class Result:\n  def __init__(self, a): pass\n  def f(self, n): return n",
            "[1]",
            "cannot call",
        ),
        ("a.go", "type box struct{}\nfunc f(a []box) int { return 0 }", "[1]", "type main.box"),
        ("a.java", "int f(short n) { return n; }", "40000", "does not fit the type short"),
        ("a.rs", "fn f(a: [i32; 1]) -> i32 { a[0] }", "[1]", "call of `f` does not"),
        ("a.rs", "fn f(n: u32) -> u32 { rand::random() }", "1", "needs a library"),
        (
            "a.py",
            "def f(n):\n  raise ImportError(\"No module named 'numpy'\")",
            "1",
            "pip install numpy",
        ),
    ] {
        if is_installed(name) {
            let outcome = answers(name, text, &[call]);
            let is_refused = said != "CE";
            let holds = outcome.is_err() == is_refused && format!("{outcome:?}").contains(said);
            assert!(holds, "{text}: {outcome:?}");
        }
    }
}

#[test]
fn a_scripts_result_keeps_its_type_or_is_put_in_words() {
    let python = "def f(n: int):\n  a = []\n  a.append(a)
  return ['5', (1, {2}), None, -inf, 10**40, {1: 2}, a, range(2), fractions.Fraction(1, 4)][n]";
    let javascript = "/** @param {number} n */ function f(n) { const a = []; a.push(a);
        return ['5', [1, new Set([2])], undefined, -1 / 0, 10n ** 40n, {}, a, Int8Array.of(0, 1), 0.25][n] }";
    for (name, text, map) in [("a.py", python, "<a dict>"), ("a.js", javascript, "<an object>")] {
        let large = format!("1{:040}", 0);
        let cycle = "<a list that holds itself>";
        let wanted = ["\"5\"", "[1,[2]]", "null", "-Infinity", &large, map, cycle, "[0,1]", "0.25"];
        let wanted =
            Vec::from_iter(wanted.iter().enumerate().map(|(n, one)| format!("[{one},{n}]")));
        if is_installed(name) {
            let calls = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
            assert_eq!(answers(name, text, &calls).unwrap(), wanted, "{name}");
        }
    }
}

#[test]
fn a_result_that_is_declared_boolean_takes_an_object_by_its_truth() {
    let python = "def f(n: int) -> bool: return [object(), None, 2, ''][n]";
    let javascript = "/** @param {number} n
        @return {boolean} */ const f = (n) => [{}, undefined, 2, ''][n]";
    for (name, text) in [("a.py", python), ("a.js", javascript)] {
        if is_installed(name) {
            let got = answers(name, text, &["0", "1", "2", "3"]).unwrap();
            assert_eq!(got, ["[true,0]", "[false,1]", "[2,2]", "[\"\",3]"], "{name}");
        }
    }
}

#[test]
fn a_typescript_trace_names_the_users_own_line() {
    let text = "enum Side { Left }\n\ntype Row = number[];\n\nfunction f(a: Row) {\n\n  return a[9][Side.Left];\n}";
    if is_installed("a.ts") {
        let got = answers("a.ts", text, &["[1]"]).unwrap();
        assert!(got[0].starts_with("RE TypeError") && got[0].contains("a.ts:7:"), "{got:?}");
    }
}
