//! What is read from a source's text. Running it is tested through the command.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use std::fs;
use std::path::Path;

use crate::languages::call::binding::ArgumentSlot::{self, Item, Length, ResultLength, Widths};
use crate::languages::entry::{bind, choose};
use crate::languages::language::Language;
use crate::languages::text::{self, source::Source};
use crate::languages::{Call, Entry, LANGUAGES, Wanted, inspect, language_of};
use crate::model::call::{Kind, Parameter};
use crate::model::failure::Result;

fn source(name: &str, text: &str) -> (&'static Language, Source) {
    let language = language_of(Path::new(name)).unwrap();
    (language, Source::decode(Path::new(name), text.as_bytes(), language.syntax))
}

/// `a[]` is a row, `s$` a string, and `g$[]` a list of strings.
fn parameter(word: &str) -> Parameter {
    let leaf = if word.contains('$') { Kind::Text } else { Kind::Integer };
    let kind = word.matches('[').fold(leaf, |item, _| Kind::List(Box::new(item)));
    let kind = (!word.ends_with('?')).then_some(kind);
    Parameter { name: word.trim_end_matches(['[', ']', '$', '?']).into(), kind }
}

fn inspected(name: &str, text: &str) -> Result<Entry> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    inspect(&folder.path().join(name), Wanted::Usual(&["minMoves".into()]))
}

#[test]
fn the_solution_is_found_with_its_parameters() {
    for (file, text, wanted) in [
        ("a.c", "int cmp(void* a, void* b) {} int f(int* a, int aSize, int n) { cmp; }", "f a[] n"),
        ("a.c", "int* f(char** g, int gSize, int* gColSize, int* returnSize) {}", "f g$[]"),
        ("a.c", "long f(int t_count, int* t, char* s) {}", "f t[] s$"),
        (
            "a.cpp",
            "typedef vector<long> V; using W = vector<V>; int f(W& m, int k = 2) {}",
            "f m[][]",
        ),
        (
            "a.cpp",
            "#ifdef LOCAL\nint main() { cin >> x; }\n#endif\nint f(vector<char> s) {}",
            "f s$",
        ),
        (
            "a.cpp",
            "struct T { int get(int i) {} }; class Solution { public: int f(int x) {} private: int g(int y) {} };",
            "f x",
        ),
        (
            "a.cpp",
            "int g(int y) {} int minMoves(int x) {} int main() { cin.tie(0); }",
            "minMoves x",
        ),
        (
            "a.go",
            "// func g(y int) {}\nfunc f(a, b []int, g [][]byte) (r int) {}",
            "f a[] b[] g$[]",
        ),
        (
            "a.java",
            "class Solution { @A(b) int f(List<int[]> m, int n, String... w) {} }",
            "f m[][] n w$[]",
        ),
        (
            "a.js",
            "/** @param {number[]} a */ var f = function (a, k) { g() }; const g = x => x",
            "f a[] k?",
        ),
        (
            "a.py",
            "def f(a: tuple[int, ...], k):\n  '''input()'''\n  def g(x): pass\nprint(f([1], 2))",
            "f a[] k?",
        ),
        (
            "a.py",
            "\u{feff}class Solution:\r\n  def f(self, w):\r\n    '''\r\n:type w: List[str]\r\n'''",
            "f w$[]",
        ),
        (
            "a.rs",
            "impl Solution { pub fn min_moves<'a>(s: &'a str, a: &[i64]) {} }",
            "min_moves s$ a[]",
        ),
    ] {
        let mut words = wanted.split(' ');
        let name = words.next().unwrap().to_owned();
        let Ok(Entry::Function(found)) = inspected(file, text) else { panic!("{text}") };
        assert_eq!(
            (found.name, found.parameters),
            (name, words.map(parameter).collect()),
            "{text}"
        );
    }
}

#[test]
fn what_reads_its_input_is_a_program() {
    for (file, text) in [
        ("a.cpp", "#define IN(x) cin >> x\nint minMoves(int x) {} int main() { IN(x); }"),
        ("a.cpp", "#include \"mine.h\"\nint f(int x) {} int main() { f(next()); }"),
        ("a.cpp", "#define in std::cin\nvoid solve(int t) { in >> t; } int main() {}"),
        ("a.go", "func f(x int) {}\nfunc main() { fmt.Scan(&x) }"),
        ("a.java", "class R { int minMoves(int x) {} void main(String[] a) { f(System.in); } }"),
        ("a.js", "function f(x) {}\nf(require('fs').readFileSync(0))"),
        ("a.py", "def f(x): pass\nf(open('/dev/stdin'))"),
        ("a.py", "def f(x): pass\nf(mmap.mmap(0, 0))"),
        ("a.py", "print(0)"),
    ] {
        assert_eq!(inspected(file, text).unwrap(), Entry::Program, "{text}");
    }
    let refusal = format!("{:?}", inspected("a.py", "def f(a): pass\ndef g(a): pass"));
    assert!(refusal.contains("g, f") && refusal.contains("--function"), "{refusal}");
}

fn bound(file: &str, text: &str, given: &str) -> Result<(Vec<ArgumentSlot>, usize), String> {
    let (language, source) = source(file, text);
    let call = Call {
        name: "f".into(),
        given: given.split(' ').map(parameter).collect(),
        ..Call::default()
    };
    bind(language, &source, &call)
        .map_err(|error| error.message)
        .map(|binding| (binding.slots, binding.notes.len() + binding.unexplained.iter().len()))
}

#[test]
fn parameters_are_bound_by_position_or_else_by_name() {
    let python = |listed| ("a.py", format!("def f({listed}): pass"));
    let c = |listed| ("a.c", format!("int f({listed}) {{}}"));
    for ((file, text), given, slots, notes) in [
        (python("b, a"), "a b", vec![Item(0), Item(1)], 0),
        (python("a, n, k"), "n k a[]", vec![Item(2), Item(0), Item(1)], 0),
        (python("nums, size"), "n a[]", vec![Item(1), Length(1)], 1),
        (python("nums, k"), "n k a[]", vec![Item(2), Item(1)], 1),
        (python("n, row"), "h[]", vec![Length(0), Item(0)], 0),
        (python("row, k"), "h[]", vec![Item(0), Length(0)], 1),
        (python("k, row"), "h[]", vec![Length(0), Item(0)], 1),
        (python("row, k=1"), "h[]", vec![Item(0)], 0),
        (python("num"), "h[]", vec![Item(0)], 0),
        (python("row: int"), "h[]", vec![Item(0)], 0),
        (c("int* a, int aSize, int n"), "h[] q", vec![Item(0), Length(0), Item(1)], 0),
        (c("int* a, int* b, int n"), "x[] y[]", vec![Item(0), Item(1), Length(1)], 0),
        (
            c("int** m, int mSize, int* mColSize, int* returnSize"),
            "g[][]",
            vec![Item(0), Length(0), Widths(0), ResultLength],
            0,
        ),
    ] {
        assert_eq!(bound(file, &text, given), Ok((slots, notes)), "{text}");
    }
    for ((file, text), given, words) in [
        (python("a, b, c"), "h[]", "does not fit"),
        (python("a"), "a[] k", "does not fit"),
        (c("int* a, int aSize"), "a[] k", "does not fit"),
        (("a.py", "def g(a): 'f'".into()), "a[]", "defines: g"),
    ] {
        assert!(bound(file, &text, given).is_err_and(|message| message.contains(words)), "{text}");
    }
}

#[test]
fn only_files_that_a_judge_would_read_are_named() {
    for (file, text, wanted) in [
        (
            "a.c",
            "#define T \"a\"\nfreopen(T \".in\", \"r\", stdin); freopen(\"b\", \"w\", stdout);",
            "a.in",
        ),
        (
            "a.c",
            "#ifndef ONLINE_JUDGE\nfopen(\"a\", \"r\");\n#else\nfopen(\"b\", \"r\");\n#endif",
            "b",
        ),
        ("a.c", "#define UNUSED fopen(\"a\", \"r\")\n// fopen(\"b\", \"r\")", ""),
        ("a.cpp", "ifstream in(\"a\"); ofstream out; out.open(\"b\");", "a"),
        ("a.java", "new Scanner(new File(\"a\")); new PrintWriter(new File(\"b\"));", "a"),
        ("a.py", "open('a'); open('b', 'w'); open(0); open('/dev/stdin')", "a"),
    ] {
        assert_eq!(text::files::opened_for_reading(&source(file, text).1).join(" "), wanted);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_text_makes_a_reader_panic(parts in prop::collection::vec(any::<prop::sample::Index>(), 0..24)) {
        let pieces = Vec::from_iter(
            "(|)|{|}|[|]|<|>|,|;|:|=|=>|*|\n|\n |\n#|\\|\"|'|`|/|/*|é|f|f(|f(a){|def f(|fn f(|func f(|\
             class |impl S{|lambda|function|define |if |include |typedef |using |R\"|r#|open(|public"
                .split('|'),
        );
        let text = Vec::from_iter(parts.iter().map(|part| *part.get(&pieces))).join(" ");
        for language in LANGUAGES {
            let source = Source::decode(Path::new("a"), text.as_bytes(), language.syntax);
            let _ = bind(language, &source, &Call { name: "f".into(), given: vec![parameter("a[]")], ..Call::default() });
            let _ = choose(language, &source, Wanted::Usual(&[]));
            language.imports.map(|imports| imports(&source, Path::new("absent")));
            prop_assert!(source.tokens.iter().all(|token| text[token.at..token.end()] == token.text));
        }
    }
}
