//! Layouts from signatures, and inputs as arguments.

use super::{assert_tells_apart, described};
use crate::description::Description;
use crate::model::call::{Kind, Parameter, Signature};
use crate::model::failure::Notes;
use crate::model::value::TypedValue;
use crate::statement::{parse, parse_for_function};

/// `i` is an integer, `s` a string, and `l` a list of what follows.
fn kind(code: &str) -> Kind {
    match code {
        "i" => Kind::Integer,
        "s" => Kind::Text,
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
