//! Layouts from signatures, and inputs as arguments.

use super::{assert_tells_apart, described};
use crate::description::Description;
use crate::model::call::{Kind, Method, Parameter, Signature};
use crate::model::failure::Notes;
use crate::model::value::{self, TypedValue};
use crate::statement::{parse, parse_for_function};

/// `i` is an integer, `r` a real, `b` a boolean, `s` a string, `t` a tree, `n` a linked list, and `l` a list of what follows.
fn kind(code: &str) -> Kind {
    match code {
        "i" => Kind::Integer,
        "s" => Kind::Text,
        "r" => Kind::Real,
        "b" => Kind::Boolean,
        "t" => Kind::Tree,
        "n" => Kind::LinkedList,
        _ => Kind::List(Box::new(kind(&code[1..]))),
    }
}

pub fn function(parameters: &[Parameter]) -> Signature {
    Signature { parameters: parameters.to_vec(), ..Signature::default() }
}

pub fn typed(signature: &str) -> Vec<Parameter> {
    let parts = signature.split(' ').map(|part| part.split_once(':').unwrap());
    parts.map(|(name, code)| Parameter { name: name.into(), kind: Some(kind(code)) }).collect()
}

fn of(parameters: &[Parameter], constraints: &str, notes: &mut Notes) -> Description {
    parse_for_function(&function(parameters), constraints, notes)
        .unwrap_or_else(|failure| panic!("{constraints}: {failure:?}"))
}

/// A signature, constraints, legal inputs and illegal ones.
#[rustfmt::skip]
pub const CASES: &[(&str, &str, &str, &str)] = &[
    ("nums:li k:i", "1 <= nums.length <= 2; -9 <= nums[i], k <= 9", "1 2/3", "1 2 3/3, 1/10, /1"),
    ("nums1:li nums2:li", "nums1.length == nums2.length; nums1[i] < nums2[i]", "1 2/2 3", "1/2 3, 2/2"),
    ("max_load:i my_list:li", "n == my_list.length; n <= my_list[i] <= max_load", "3/2 3", "3/1 3, 3/4"),
    ("a:li n:i", "n == a.length", "5 5/2", "5 5/3"),
    ("grid:lli", "m == grid.length; n == grid[i].length; m < n; grid[i][j] is 0 or 1", "0 1, 0 0 0/1 1 1", "0, 0 0 0/1 1, 0 2"),
    ("grid:lli", "grid.length == grid[0].length", "1 2/3 4", "1 2, 1 2/3"),
    ("rows:lli", "1 <= rows[i].length <= 2", "1/1 2", "1/1 2 3"),
    ("n:i edges:lli", "edges[i].length == 2; 0 <= edges[i][j] < n", "2/0 1/1 1", "2/0 2, 2/2 0, 2/0"),
    ("n:i edges:lli", "edges.length == n - 1; edges[i] = [ui, vi]; 0 <= ui, vi < n; edges represents a valid tree.", "3/0 1/2 1", "3/0 1/1 0"),
    ("spans:lli", "spans[i].length == 2; 0 <= starti < endi <= 9", "0 9/1 2", "2 1"),
    ("words:ls", "words.length <= 2; words[i].length <= 3; words[i] consists of lowercase English letters.", "abc d", "a b c, abcd, A"),
    ("s:s k:i", "n == s.length; k <= n; s[i] is 'a' or 'b'.", "ab/2, /0", "ab/3, c/1"),
    ("board:lls", "board.length == board[i].length; board[i][j] is 'X' or 'O'.", "X O/O X", "XO, X O"),
    ("next:li", "0 <= next[i] <= 9; next[i] != i", "1 0", "0 0, 1 1"),
    ("n:i next:li", "n == next.length; 0 <= next[i] < n; next[i] != i", "2/1 0", "2/0 0"),
    ("p:li", "0 <= p[i] < i", "0 1", "1 1"),
    ("nums:li k:i", "1 <= k <= n <= 2; nums[i] <= 9", "1 2/2", "1/2, 1 2 3/1"),
    ("nums:li", "nums.length == 2 * n; 1 <= n <= 2; nums[i] <= n", "1 1, 1 2 2 2", "1 2, 1 1 1"),
    ("lanes:li", "lanes.length == n + 1; 1 <= n <= 2; lanes[i] <= n", "1 1, 2 2 2", "1 2, 0"),
    ("jobs:lli", "jobs.length <= 2; 1 <= starti < endi", "1 2/3 4", "2 1, 1 2 3"),
    ("rooms:lli", "rooms[i].length <= 3; All the values of rooms[i] are unique.", "1 2/1 2", "1 1"),
    ("nums:li", "1 <= nums[i] <= 9; nums[nums.length - 1] == 1", "5 1", "1 5"),
    ("nums:li", "0 <= nums[i] <= 9; nums[1] == 1; indexed(nums, 1)", "1 5", "5 1"),
    ("parent:li", "parent[0] == -1; parent[i] < i", "-1 0 1", "0 0, -1 1"),
];

#[test]
fn a_signature_gives_the_layout_with_its_types_or_without() {
    for (signature, constraints, legal, illegal) in CASES {
        let typed = typed(signature);
        let plain =
            Vec::from_iter(typed.iter().map(|each| Parameter { kind: None, ..each.clone() }));
        for parameters in [&typed, &plain] {
            let description = of(parameters, constraints, &mut Notes::new());
            assert_eq!(description.parameters(), typed, "{constraints}");
            assert_tells_apart(&description, legal, illegal);
        }
    }
}

#[test]
fn a_guess_about_a_function_gets_a_note() {
    for (signature, constraints, wanted) in [
        ("spans:lli", "spans[i].length == 2; ai < bi", "`spans[i] = [ai, bi]`"),
        ("nums:li", "nums[i] <= i", "count from 1;"),
        ("nums:li", "0 <= nums[i] <= i", "count from 0;"),
        ("nums:li", "nums[i] <= n", "`nums.length`"),
        ("a:lli b:lli", "a.length < 5; xi < yi; b.length < 5; uj < vj", "`b[i] = [uj, vj]`"),
    ] {
        let mut notes = Notes::new();
        of(&typed(signature), constraints, &mut notes);
        assert!(notes.concat().contains(wanted), "{notes:?}");
    }
}

#[test]
fn the_texts_alone_say_where_positions_start() {
    for (layout, constraints, wanted, legal, illegal) in [
        ("a[]", "n == a.length; 0 <= a[i] < n; a[i] != i", "count from 0", "1 0", "0 0"),
        ("n; a[n]", "0 <= a[i] < n; a[i] != i", "", "2/0 0", "2/1 0"),
        ("n; P[n-1]", "1 <= P_i < i", "P_2, P_3", "3/1 2", "3/2 1"),
        ("n; P[n-1]", "1 <= P_i <= i - 1", "P_2, P_3", "3/1 2", "3/2 1"),
        ("n; P[n-1]", "1 <= P_i <= i", "", "3/1 2", "3/2 1"),
        ("n; P[n-1]", "0 <= P_i < i for 1 <= i <= n-1", "", "3/0 1", "3/1 1"),
    ] {
        let mut notes = Notes::new();
        assert_tells_apart(&parse(layout, constraints, &mut notes).unwrap(), legal, illegal);
        assert!(
            notes.concat().contains(wanted) && notes.is_empty() == wanted.is_empty(),
            "{notes:?}"
        );
    }
}

#[test]
fn parts_whose_order_is_doubtful_are_not_guessed() {
    for constraints in ["boxes[i].length == 4; ai < ci; bi < di", "ai < bj"] {
        assert!(
            parse_for_function(&function(&typed("boxes:lli")), constraints, &mut Notes::new())
                .is_err()
        );
    }
}

#[test]
fn the_outermost_items_are_the_arguments() {
    let layout = "m; m { u v }; m { s }; m { x }; m { a[k] }; m { 1 y | \"top\" }";
    let description = described(layout, "s in [a-z]");
    let input = description.read("2\n1 2\n3 4\nab\nc\n5\n6\n7\n8\n1 9\ntop\n").unwrap();
    let (row, text) = (
        |row: &[i128]| TypedValue::Integers(row.to_vec()),
        |text: &str| TypedValue::Text(text.into()),
    );
    let wanted = [
        TypedValue::Integer(2),
        TypedValue::List(vec![row(&[1, 2]), row(&[3, 4])]),
        TypedValue::List(vec![text("ab"), text("c")]),
        row(&[5, 6]),
        TypedValue::List(vec![row(&[7]), row(&[8])]),
        TypedValue::List(vec![row(&[1, 9]), TypedValue::List(vec![text("top")])]),
    ];
    assert_eq!(description.arguments(&input), wanted);
    let kinds = Vec::from_iter(description.parameters().into_iter().map(|each| each.kind));
    assert_eq!(kinds[..5], ["i", "lli", "ls", "li", "lli"].map(|code| Some(kind(code))));
    assert_eq!(kinds[5], None);
}

/// Each list parts its calls with ` | `, and shows their arguments as LeetCode does.
pub fn assert_tells_calls_apart(description: &Description, legal: &str, illegal: &str) {
    for (calls, wanted) in [(legal, true), (illegal, false)] {
        for call in calls.split(" | ") {
            let values =
                Vec::from_iter(value::arguments(call).unwrap().into_iter().map(|each| each.1));
            let input = match description.methods() {
                Some(_) => description.input_of_class_arguments(&values),
                None => description.input_of_arguments(&values),
            };
            let is_legal = input.is_ok_and(|input| description.allows(&input));
            assert_eq!(is_legal, wanted, "{call} under {}", description.strict_constraints());
        }
    }
}

#[test]
fn constraints_speak_of_nodes_reals_and_booleans() {
    #[rustfmt::skip]
    let cases = [
        ("root:t", "The number of nodes in the tree is in the range `[0, 2]`.\n`-9 <= Node.val <= 9`", "[] | [1,null,9]", "[1,2,3] | [10]"),
        ("root:t", "All Node.val are unique; The tree is a binary search tree.", "[2,1,3]", "[2,3,1] | [1,1]"),
        ("root:t k:i", "The number of nodes in the tree is n.\n1 <= k <= n", "[1,2] 2", "[1,2] 3"),
        ("root:t sub:t", "The number of nodes in the `sub` tree is at most 1.\n0 <= root.val <= 5", "[1,2] [9]", "[1] [1,2] | [9] [1]"),
        ("a:n b:n", "The number of nodes in both lists is in the range [1, 2].\nBoth a and b are sorted in non-decreasing order.", "[1,1] [2]", "[1] [] | [] [1] | [1] [2,1]"),
        ("head:n", "- The list is sorted in non-decreasing order.\n- Each node's value is either 0 or 1.", "[0,1]", "[1,0] | [2]"),
        ("head:n root:t", "The number of nodes in the list is at most 1; 1 <= Node.val", "[1] [1,2]", "[1,2] [1] | [0] [1] | [1] [0]"),
        ("lists:ln", "lists.length <= 2; lists[i].length <= 2; lists[i] is sorted in ascending order.", "[[1,2],[]]", "[[2,1]] | [[1,2,3]]"),
        ("x:r on:lb", "0 < x <= 2", "1.00005 [true]", "2.5 [true] | 1.000005 [true] | 1 [2]"),
        ("x:r", "decimal(x, 1)", "1.5", "1.25"),
        ("max_load:i", "1 <= maxLoad <= 2", "2", "3"),
    ];
    for (signature, constraints, legal, illegal) in cases {
        let description = of(&typed(signature), constraints, &mut Notes::new());
        assert_eq!(description.parameters(), typed(signature), "{constraints}");
        assert_tells_calls_apart(&description, legal, illegal);
    }
    let untyped = [Parameter { name: "root".into(), kind: None }];
    let description = of(&untyped, "0 <= Node.val <= 9", &mut Notes::new());
    assert_eq!(description.parameters(), typed("root:t"));
}

#[test]
fn a_class_has_a_list_of_calls() {
    let method = |name: &str, parameters: &str| Method {
        name: name.into(),
        parameters: typed(parameters),
        is_helper: name == "shift",
        ..Method::default()
    };
    let methods =
        vec![method("put", "size:i tag:s"), method("has", "tag:s"), method("shift", "at:i")];
    let class = Signature { methods, ..function(&typed("size:i")) };
    let constraints = "1 <= size <= 5; tag in [ab]
        At most 3 calls in total will be made to `put` and `has`.
        At most 1 calls will be made to `has`.";
    let mut notes = Notes::new();
    let description = parse_for_function(&class, constraints, &mut notes).unwrap();
    assert!(notes.concat().contains("`shift`"), "{notes:?}");
    let illegal = [
        r#"["Box","put"] [[6],[1,"a"]]"#,
        r#"["Box","put"] [[1],[6,"a"]]"#,
        r#"["Box","has"] [[1],["c"]]"#,
        r#"["Box","has","has"] [[1],["a"],["a"]]"#,
        r#"["Box","shift"] [[1],[1]]"#,
        r#"["Box","put","put","put","put"] [[1],[1,"a"],[1,"a"],[1,"a"],[1,"a"]]"#,
    ];
    let legal = r#"["Box","put","put","has"] [[5],[1,"a"],[2,"b"],["ab"]]"#;
    assert_tells_calls_apart(&description, legal, &illegal.join(" | "));
}
