//! Whole statements of functions and classes.

use super::functions::{assert_tells_calls_apart, function, typed};
use crate::inputs::InputSpace;
use crate::model::call::Signature;
use crate::model::failure::Notes;
use crate::model::random::Random;
use crate::statement::page::Statement;
use crate::statement::reading::Reading;
use crate::statement::{function::read, parse};

/// A story, a sample, and constraints. A line end parts paragraphs.
type Parts<'a> = (&'a str, &'a str, &'a str);

fn reading((story, sample, constraints): Parts, solution: Option<&Signature>) -> Reading {
    let lines = |text: &str| text.lines().map(str::to_owned).collect();
    let samples = vec![(sample.to_owned(), "0\n".to_owned())];
    let statement = Statement {
        story: lines(story),
        constraints: lines(constraints),
        samples,
        ..Statement::default()
    };
    read(&statement, solution)
}

/// A statement, calls that it allows, and calls that it does not. Nothing in these goes unchecked.
#[rustfmt::skip]
const ENFORCED: &[(Parts, &str, &str)] = &[
    (("Given a sorted array `pegs` of distinct positive integers, return the widest gap.", "pegs = [1,4]", "`pegs.length <= 9`\n`pegs[i] <= 216`"),
        "[2,216]", "[2,1] | [1,1] | [0,1] | [217]"),
    (("You are given an `m x n` binary matrix `plot`.", "plot = [[0,1],[1,1]]", "`1 <= m <= n <= 3`"),
        "[[1,0,0]]", "[[1],[0]] | [[2]] | [[1,0],[1]]"),
    (("There is a tree with `n` huts. You are given `paths`, where `paths[i] = [a_i, b_i]` joins two.", "n = 2, paths = [[0,1]]", "`2 <= n <= 9`\n`paths.length == n - 1`\n`0 <= a_i, b_i < n`"),
        "3 [[0,1],[2,1]]", "3 [[0,1],[1,0]]"),
    (("You are given a permutation `seats`, and a string `tags` of the same length.", "seats = [2,1], tags = \"ab\"", "`1 <= seats.length <= 9`\n`tags` consists of lowercase English letters."),
        "[1] \"z\"", "[0,1] \"ab\" | [1,1] \"ab\" | [1] \"ab\""),
    (("You are given two arrays `left` and `right` of lengths `n` and `m`.", "left = [1], right = [1,2]", "`1 <= n < m <= 5`\n`0 <= left[i], right[i] <= 9`"),
        "[0] [1,2,3]", "[1,2] [1]"),
    (("Each `jobs[i] = [k_i, x_i]`, and each `asks[j] = [x_j, y_j]`.", "jobs = [[1,5]], asks = [[7,0]], k = 9", "`1 <= jobs.length, asks.length <= 5`\n`1 <= k_i <= x_i <= 5`\n`6 <= x_j, k <= 9`\n`y_j == 0`"),
        "[[2,2]] [[9,0]] 6", "[[2,6]] [[9,0]] 6 | [[2,2]] [[5,0]] 6 | [[3,2]] [[9,0]] 6"),
    (("You are given `spans`, where `spans[i] = [from_i, to_i]`.", "spans = [[1,2]]", "`1 <= spans.length <= 9`\n`0 <= from_i, to_i <= 9`\n`to_i < from_(i+1)`\n`spans` is sorted by `to_i` in non-decreasing order."),
        "[[0,1],[2,1]]", "[[0,1],[1,2]] | [[0,1],[2,0]]"),
    (("A tree is given by the array `parent`.", "parent = [-1,2,0]", "`1 <= parent.length <= 9`"),
        "[-1,0,0]", "[-1,2,1]"),
    (("You stand at `start = [row, col]`.", "n = 3, start = [2,0]", "`1 <= n <= 9`\n`0 <= row < n`\n`0 <= col <= 1`\nCan you do it in `O(1)` time?"),
        "5 [4,1]", "5 [1,4] | 5 [1,1,1]"),
    (("You are given an array `next`.", "next = [1,0]", "`2 <= next.length <= 9`\n`1 <= next[i] + 1 <= 9`\n`0 <= next[i] <= 8`\n`next[i] != i`"),
        "[1,2]", "[0,0]"),
    (("Given the `root` of a binary search tree, return its span.", "root = [2,1,3]", "The number of nodes in the tree is in the range `[1, 9]`.\n`0 <= Node.val <= 9`"),
        "[1,null,2]", "[1,2] | [1,1]"),
    (("Given the `root` of a binary search tree, return its mode.", "root = [1,null,1]", "The number of nodes in the tree is in the range `[1, 9]`.\n`0 <= Node.val <= 9`"),
        "[1,1]", "[1,2]"),
    (("Given two binary trees `p` and `q`, say which is taller.", "p = [1], q = [2]", "The number of nodes in both trees is in the range `[0, 2]`.\n`0 <= Node.val <= 9`\nEach node has a unique value."),
        "[] [1,2]", "[1,2,3] [] | [] [1,2,3] | [1,1] []"),
    (("You are given `stones`.", "rocks = [3]", "`1 <= stones.length <= 2`\n`1 <= stones[i] <= 5`"),
        "[5,5]", "[6]"),
    (("Implement the `Till` class:\n`Till(int[] coins)` fills it.\n`void add(int coin, String tag)` adds one.\n`int top()` returns the largest.", "[\"Till\",\"add\"]\n[[[1]],[2,\"a\"]]",
        "`1 <= coins.length, tag.length <= 3`\n`1 <= coins[i], coin <= 9`\n`tag` consists of lowercase English letters.\nAt most `2` calls will be made."),
        "[\"Till\",\"top\"] [[[9]],[]]", "[\"Till\",\"add\"] [[[9]],[10,\"a\"]] | [\"Till\",\"top\",\"top\",\"top\"] [[[9]],[],[],[]]"),
];

#[test]
fn the_story_and_the_samples_complete_the_list() {
    for (parts, legal, illegal) in ENFORCED {
        let reading = reading(*parts, None);
        assert!(reading.misfit.is_none() && reading.unchecked.is_empty(), "{parts:?}: {reading:?}");
        let description =
            parse(&reading.layout.unwrap(), &reading.constraints.join("\n"), &mut Notes::new())
                .unwrap();
        assert_tells_calls_apart(&description, legal, illegal);
        assert_tells_calls_apart(&description, parts.1, illegal);
        InputSpace::new(description).unwrap();
    }
}

#[test]
fn what_is_not_enforced_is_listed() {
    let bounds = "`1 <= pegs.length <= 9`\n`1 <= pegs[i] <= 9`";
    for sentence in [
        "The test cases are generated so that the answer fits in a 32-bit integer.",
        "You may assume that some peg is the tallest.",
        "You are given a sorted array `pegs` that was then rotated.",
        "Given an array `pegs` in which every height occurs twice, return the least.",
        // The sample says otherwise.
        "You are given an array `pegs` of distinct integers.",
    ] {
        let story =
            format!("Pegs stand in a row. {sentence}\nReturn the distinct heights, sorted.");
        assert_eq!(reading((&story, "pegs = [2,2,1]", bounds), None).unchecked, [sentence]);
    }
    for line in ["No peg hides another.", "`pegs[i] % 2 == 0`", "`holes.length == pegs.length + 1`"]
    {
        let constraints = format!("{bounds}\n{line}");
        assert_eq!(reading(("", "pegs = [2,2,1]", &constraints), None).unchecked, [line]);
    }
    let unbounded =
        reading(("", "pegs = [2,7], k = 1", "`1 <= pegs.length, k <= 9`\n`0 <= pegs[i]`"), None);
    assert!(
        matches!(&unbounded.unchecked[..], [only] if only.ends_with(": pegs[i] <= 7")),
        "{unbounded:?}"
    );
}

#[test]
fn a_solution_tells_types_but_not_names() {
    let parts = ("", "top = [1,2]", "`1 <= top.length <= 9`\n`1 <= top[i] <= 9`");
    let tree = reading(parts, Some(&function(&typed("node:t"))));
    assert!(tree.constraints.contains(&"binarytree(top)".to_owned()), "{tree:?}");
    assert!(reading(parts, Some(&function(&typed("a:li b:i")))).misfit.is_some());
}

#[test]
fn no_damaged_statement_is_a_panic() {
    let mut random = Random::new(5);
    for _ in 0..40 {
        let (story, sample, constraints) = random.pick(ENFORCED).0;
        let mut texts = [story, sample, constraints].map(|text| Vec::from_iter(text.chars()));
        for _ in 0..3 {
            let text = &mut texts[random.below(3)];
            let at = random.below(text.len());
            text[at] = random.pick(&['`', '[', ']', '(', ')', '\'', '"', ',', ';', ' ', 'é', '0']);
        }
        let [story, sample, constraints] = texts.map(String::from_iter);
        let reading = reading((&story, &sample, &constraints), None);
        assert!(reading.misfit.is_some() != reading.layout.is_some());
    }
}
