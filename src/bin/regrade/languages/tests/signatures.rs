//! Which function or class a file is taken to hold, what it takes, and which are refused.

use std::path::Path;

use crate::languages::entry::choose;
use crate::languages::text::source::Source;
use crate::languages::{Entry, Wanted, language_of};
use crate::model::call::{Kind, Parameter};

fn kind(kind: Option<&Kind>) -> String {
    match kind {
        None => "?".into(),
        Some(Kind::List(item)) => self::kind(Some(item)) + "[]",
        Some(leaf) => format!("{leaf:?}"),
    }
}

/// Such as `Shelf(Integer) read(Text)! ~move()`, where `!` marks what is void and `~` a helper.
fn signature(name: &str, text: &str) -> String {
    let language = language_of(Path::new(name)).unwrap();
    let source = Source::decode(Path::new(name), text.as_bytes(), language.syntax);
    let found = match choose(language, &source, Wanted::Usual(&[])) {
        Ok(Entry::Function(found)) => found,
        other => return format!("{other:?}"),
    };
    let shown = |name: &str, parameters: &[Parameter], is_void: bool| {
        let kinds = Vec::from_iter(parameters.iter().map(|one| kind(one.kind.as_ref())));
        format!("{name}({}){}", kinds.join(" "), if is_void { "!" } else { "" })
    };
    let methods = found.methods.iter().map(|one| {
        let mark = if one.is_helper { "~" } else { "" };
        format!(" {mark}{}", shown(&one.name, &one.parameters, one.returns_nothing))
    });
    shown(&found.name, &found.parameters, found.returns_nothing) + &String::from_iter(methods)
}

#[test]
fn types_are_read_from_declarations_comments_or_use() {
    for (name, text, wanted) in [
        (
            "a.cpp",
            "void f(vector<ListNode*>& a, TreeNode* t, int n) {}",
            "f(LinkedList[] Tree Integer)!",
        ),
        ("a.cpp", "template <class Item> int f(Item a, double x, bool b) {}", "f(? Real Boolean)"),
        ("a.py", "def f(a: 'TreeNode | None', b: List[float]) -> None: pass", "f(Tree Real[])!"),
        ("a.py", "Grid = List[List[int]]\ndef f(g: Grid): return 1", "f(?)"),
        (
            "a.py",
            "def f(l1, k):\n  def g(at): return at.next\n  g(l1)\n  return",
            "f(LinkedList ?)!",
        ),
        ("a.py", "def f(t):\n  if t.left: yield t", "f(Tree)"),
        ("a.py", "def f(root, random):\n  return root + random.random()", "f(? ?)"),
        ("a.py", "def f(a):\n  ':rtype: None Do not return a List'\n  return g(a)", "f(?)!"),
        ("a.js", "function f(lists) { lists.map((at) => { return at.next }) }", "f(LinkedList[])!"),
        ("a.js", "function ListNode(x) { this.val = x }\nconst f = (a) => a.next", "f(LinkedList)"),
        ("a.js", "const g = (n) => n;\nvar f = (a, memo = g(a)) => { return memo }", "f(?)"),
        (
            "a.ts",
            "function f<T>(a: [number, number][], s: string, k?: T): void {}",
            "f(Integer[][] Text)!",
        ),
        ("a.rs", "type T = Option<Box<ListNode>>;\nfn f(a: Vec<T>) -> T {}", "f(LinkedList[])"),
        ("a.py", "class Solution:\n  @staticmethod\n  @lru_cache(9)\n  def f(n): return n", "f(?)"),
        ("a.js", "module.exports = { g: (n) => n, f(a, b) { return this.g(a) } }", "f(? ?)"),
        ("a.js", "module.exports = { g: n => n, f: function (a, b) { g(a) } }", "f(? ?)!"),
        ("a.ts", "let k: number\nconst f: (n: number) => boolean = (n) => n > k", "f(?)"),
        (
            "a.js",
            "function f(a, k) { for (let p = a; p; p = p.next) p.val = k; }",
            "f(LinkedList ?)!",
        ),
        ("a.ts", "type N = TreeNode | null;\nconst f = (a: N): number[] => []", "f(Tree)"),
    ] {
        assert_eq!(signature(name, text), wanted, "{text}");
    }
}

#[test]
fn a_class_is_the_solution_only_if_nothing_else_uses_it() {
    let sets =
        "class Sets:\n  def __init__(self, n: int): pass\n  def find(self, x: int): return x\n";
    let queue = "class Queue:\n  def pop(self): return self.move()\n  def push(self, x: int): pass
  def move(self): return self.items.push(1)\n  def _grow(self): pass\n";
    let usage = "# Your Queue object will be instantiated and called as such:\n# obj.move()\n";
    for (name, text, wanted) in [
        ("a.py", sets, "Sets(Integer) find(Integer)"),
        ("a.py", &format!("{sets}def f(n): return Sets(n)"), "f(?)"),
        ("a.py", &format!("{sets}class Solution:\n  def f(self, n): return n"), "f(?)"),
        ("a.py", &format!("{sets}{}", sets.replace("find", "join")), "Sets(Integer) join(Integer)"),
        (
            "a.py",
            "@dataclass(slots=True)\nclass Box:\n  size: int\n  made: ClassVar[int]\n  items: list = field()
  def get(self):\n    one: int\n    return 1",
            "Box(Integer) get()",
        ),
        (
            "a.ts",
            "class Box { less: (a: number) => boolean; rows: number[] = []
                 constructor(n: number) {} put: Put = (s: string) => {} }",
            "Box(Integer) put(Text)!",
        ),
        (
            "a.py",
            &format!("{sets}class More(Sets):\n  def join(self, s: str): pass"),
            "More(Integer) find(Integer) join(Text)!",
        ),
        (
            "a.js",
            "class A { get(x) { return x } put(x) {} }\nclass B extends A { get() { return 1 } }",
            "B() put(?)! get()",
        ),
        ("a.py", queue, "Queue() pop() push(Integer)! ~move()"),
        ("a.py", &format!("{queue}{usage}"), "Queue() ~pop() ~push(Integer)! move()"),
        ("a.py", &sets.replace("Sets", "Solution"), "Solution(Integer) find(Integer)"),
        (
            "a.cpp",
            "struct Sums { Sums() {} int at(int i) {} };
             class Rows { Sums sums; int own(int) {} public: Rows(bool b) {} void add(string s) {} };",
            "Rows(Boolean) add(Text)!",
        ),
        (
            "a.js",
            "const hash = (x) => x;\nvar Map2 = function (n) {};
             Map2.prototype.get = function (key) { return hash(key) };",
            "Map2(?) get(?)",
        ),
        (
            "a.ts",
            "class Box { constructor(private n: number) {} get size() { return 1 } #own(a) {}
                 private own(a: Map<string, string>) {} put(s: string): void {} }",
            "Box(Integer) put(Text)!",
        ),
    ] {
        assert_eq!(signature(name, text), wanted, "{text}");
    }
}

#[test]
fn what_no_input_can_stand_for_is_refused_by_name() {
    for (name, text, said) in [
        ("a.go", "func f(in io.Reader) int { return 0 }", "io.Reader"),
        ("a.cpp", "int f(map<int, int>& m) {}", "map<int,int>"),
        ("a.cpp", "Node* f(int n) {}", "returns a Node"),
        ("a.java", "int f(List<NestedInteger> a) {}", "List<NestedInteger>"),
        ("a.py", "def f(head: 'Optional[Node]'): pass", "Optional[Node]"),
        ("a.py", "def f(head): return head.next.random", "Node"),
        ("a.js", "function f(a, test) { return test(a) }", "`test` as a Function"),
        ("a.ts", "function f(a: { x: number }) { return a.x }", "Record"),
        ("a.py", "def f(root: TreeNode, p: TreeNode): pass", "`p` as a TreeNode inside `root`"),
        ("a.py", "def hasCycle(head: ListNode): pass", "a cycle"),
        ("a.py", "class A:\n  def __init__(self): pass\n  def f(self, a: dict): pass", "dict"),
    ] {
        let got = signature(name, text);
        assert!(got.starts_with("Err") && got.contains(said), "{text}: {got}");
    }
    assert_eq!(
        signature("a.py", "def f(root: TreeNode, subRoot: TreeNode): pass"),
        "f(Tree Tree)!"
    );
}
