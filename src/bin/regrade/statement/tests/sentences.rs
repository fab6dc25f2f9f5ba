//! A statement's sentences are enforced as far as they are understood, and listed otherwise.

use super::described;
use crate::model::random::Random;
use crate::statement::english::SYNONYMS;
use crate::statement::rules::{InputShape, Sentences, Understanding};

/// A layout, and the lines that come before each sentence. Then sentences, and the constraints that
/// they add. A `?` before those means that the sentence is listed as unchecked.
type Readings = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
pub const SENTENCES: &[Readings] = &[
    ("n m", "", &[
        ("$n$ and $m$ are positive integers not exceeding $50$.", "1 <= n, m <= 50"),
        ("$n$ is not greater than $m$, and $m$ isn't odd.", "n <= m; m%2 != 1"),
        ("$n$ is neither even nor divisible by $3$.", "n%2 != 0; n%3 != 0"),
        ("$n$ and $m$ are not equal.", "n != m"),
        ("$n$ is a positive integer ($1 \\le n \\le 9$)", "1 <= n <= 9"),
        ("The absolute value of $n$ doesn’t exceed $7$.", "abs(n) <= 7"),
        ("$m$ does not exceed $7$ in absolute value.", "abs(m) <= 7"),
        ("- 100 \\le n \\le 50", "-100 <= n <= 50"),
        ("$n \\le 105$, $m \\le 10^3$", "n <= 100+5; m <= 1000"),
        ("$n \\le 105$", "?"),
        ("All values are integers.", ""),
        ("$n$ is a prime number, and $n$ and $m$ are coprime.", "gcd(n, m) = 1; prime(n)"),
        ("$n \\le 5$ if $m \\le 3$.", "if m <= 3 then n <= 5"),
        ("If $n$ is even, then $m$ is odd.", "if n%2 = 0 then m%2 = 1"),
        ("Either $n$ is not zero or $m > 0$.", "n != 0 or m > 0"),
        ("$n$ is between $1$ and $m$, or $-1$.", "1 <= n <= m or n = -1"),
        ("$n \\le 5$ and $m \\le 5$ if $m$ is odd.", "?"),
        ("$n$ is a real number with at most three digits after the decimal point.", "decimal(n, 3)"),
        ("$n$ has no leading zeros.", ""),
        ("$n$ is even and the answer is small enough.", "?n%2 = 0"),
        ("The answer exists in theory, and that $m$ is odd", "?m%2 = 1"),
        ("$n \\le 5$, $k \\le 7$, $m \\le 9$", "?n <= 5; m <= 9"),
        ("$n$ is even and $m$ is odd unless it rains.", "?"),
        ("$n$ and $m$ are not both even.", "?"),
        ("$n$ is not always even.", "?"),
        ("$n$ may be even.", "?"),
        ("$n$ is a multiple of $2$ or $3$.", "?"),
        ("$n$ is not even or negative.", "?"),
        ("$n$ is at least $2$ more than $m$.", "?"),
        ("$n$ is even or $m$ is odd.", "n%2 = 0 or m%2 = 1"),
        ("It is not guaranteed that $n \\le m$.", "?"),
        ("There is a day on which it is warm and $n \\le 5$.", "?"),
    ]),
    ("n; a[n]", "", &[
        ("All the numbers are distinct.", "distinct(a)"),
        ("The array is non-increasing.", "nonincreasing(a)"),
        ("$a_i$ are distinct integers from $1$ to $n$.", "1 <= a[i] <= n; distinct(a)"),
        ("You are given $n$ distinct integers $a_1, \\ldots, a_n$.", "distinct(a)"),
        ("$0 \\le a_i \\le 9$, $1 \\le i \\le n$", "0 <= a[i] <= 9"),
        ("The last element of $a$ is $0$.", "a[n] = 0"),
        ("The $a_i$ are not necessarily distinct.", ""),
        ("All $n$ numbers are even.", "a[i]%2 = 0"),
        ("The $a_i$ greater than $0$ are distinct.", "?"),
        ("All even numbers are distinct.", "?"),
        ("The number of zero elements $a_i$ is at most $3$.", "?"),
        ("$a_i \\ne a_j$ if $i \\ne j$ and $a_i \\ne 0$.", "?"),
    ]),
    ("n; a[n]; b[n]", "", &[
        ("The array is sorted.", "?"),
        ("$b$ is a permutation of $a$.", "rearranged(b, a)"),
        ("Each element of $b$ also appears in $a$.", "among(b, a)"),
        ("The elements of $a$ and $b$ are distinct.", "distinct(a); distinct(b)"),
    ]),
    ("n; n { a[n] }", "", &[
        ("All $a_{i,j}$ are distinct.", "alldistinct(a)"),
        ("For each $i$ there is a $j$ such that $a_{i,j} = 1$.", "?"),
    ]),
    ("n; n { x y }", "", &[("No two points coincide.", "distinct(x, y)")]),
    ("n; s", "string(s)", &[
        ("The string consists of $n$ capital Latin letters.", "s.length = n; s in [A-Z]"),
        ("$s$ is a string consisting of $n$ digits.", "s.length = n; s in [0-9]"),
        ("`s` consists of `n` digits.", "s.length = n; s in [0-9]"),
        ("$s$ consists of 4 digits.", "s.length = 4; s in [0-9]"),
        ("It only consists of characters '`a`', \"`b`\" and «`?`».", "s in [ab?]"),
        ("$s$ consists of lowercase letters from `a` to `f`, and its length is from 1 to 9.", "s in [a-f]; 1 <= s.length <= 9"),
        ("Each character of $s$ is either $\\texttt{L}$ or $\\texttt{R}$.", "s in [LR]"),
        ("$s$ contains an even number of `x`.", "count(s, \"x\")%2 = 0"),
        ("$s$ has no leading zeros.", "s.length = 1 or s[1] != \"0\""),
        ("The first character of $s$ is not `0`.", "s[1] != \"0\""),
        ("$s$ ends with `z` and is a palindrome.", "s[s.length] = \"z\"; palindrome(s)"),
        ("The words in $s$ are separated by a single space.", "spaced(s)"),
        ("$s$ does not contain the letter `x`.", "count(s, \"x\") = 0"),
        ("$s$ consists of digits and is a lucky number.", "?s in [0-9]"),
        ("$s$ consists of digits and operators.", "?"),
    ]),
    ("n; n { s }", "string(s)", &[
        ("For each $i$, there is at least one `o` in $s_i$.", "1 <= count(s[i], \"o\")"),
        ("$s_{1,1}$ and $s_{n,2}$ are `.`.", "s[1][1] = \".\"; s[n][2] = \".\""),
        ("There is exactly one `o` in the grid.", "count(s, \"o\") = 1"),
        ("There is exactly one `o` and one `x` in the input.", "count(s, \"o\") = 1; count(s, \"x\") = 1"),
        ("All strings are distinct, and their total length is at most $99$.", "sum(s.length) <= 99; distinct(s)"),
    ]),
    ("t; t { n m; a[n] }", "", &[
        ("It's guaranteed that the sum of $n$ and the sum of $m$ over all testcases won't exceed $9$.", "sum(n) <= 9; sum(m) <= 9"),
        ("The sum of $a_i$ does not exceed $9$ across all test cases.", "sum(sum(a)) <= 9"),
        ("In a single input, the sum of $a_i$ is at most $9$.", "sum(sum(a)) <= 9"),
        ("In each test case, the sum of $a_i$ is at most $9$.", "sum(a) <= 9"),
        ("The total sum of $n$ is less than $9$ ($\\sum n < 9$).", "sum(n) < 9"),
    ]),
    ("n; n-1 { u v }", "1 <= u, v <= n", &[
        ("It is guaranteed that the given edges form a tree.", "tree(u, v, n)"),
        ("The graph doesn't contain loops or multiple edges.", "simple(u, v, n)"),
        ("There are no multiple edges, and the graph has no self-loops.", "u != v; simple(u, v, n)"),
        ("One can get from any city to any other one along these roads.", "connected(u, v, n)"),
        ("Each pair of burrows is connected by exactly one simple path.", "tree(u, v, n)"),
        ("Every feud is between two different guests.", "u != v"),
        ("You can assume that the graph is connected.", "connected(u, v, n)"),
        ("The graph may contain self-loops.", ""),
        ("The graph is not connected.", "?"),
    ]),
    ("note", "", &[("note is even.", "note%2 = 0"), ("Note that note is odd.", "note%2 = 1")]),
    ("q; q { 1 x | 2 y }", "", &[
        ("There's at least one query of the second type.", "There is at least one query of type 2"),
    ]),
];

fn understood(layout: &str, lines: &[&str]) -> Understanding {
    Sentences::read(lines).beside(InputShape::Layout(layout)).unwrap()
}

#[test]
fn sentences_come_to_tidy_constraints_or_are_listed() {
    let mut wrong = Vec::new();
    for (layout, before, sentences) in SENTENCES {
        for (sentence, wanted) in *sentences {
            let mut read = understood(layout, &[before, sentence]);
            let again = described(&read.layout, &read.constraints.join("\n"));
            assert_eq!(again.names.len(), read.description.names.len(), "{sentence}");
            assert_eq!(read.layout, *layout);
            read.constraints.retain(|line| line != before);
            let listed = if read.unchecked == [1] { "?" } else { "" };
            let got = format!("{listed}{}", read.constraints.join("; "));
            wrong.extend((got != *wanted).then(|| format!("{sentence} gave {got}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_sentence_that_clashes_with_the_layout_is_singled_out() {
    let lines = ["1 <= n <= 9", "$b_i \\le n$", "Rain is likely.", "$a_i \\le n$", "$n_i > 0$"];
    let read = understood("n; a[n]", &lines);
    assert_eq!(read.constraints, ["1 <= n <= 9", "a[i] <= n"]);
    assert_eq!(read.unchecked, [1, 2, 4]);
    assert!(Sentences::read(&lines).is_read(1) && !Sentences::read(&lines).is_read(2));
}

#[test]
fn a_word_added_to_a_sentence_has_it_listed() {
    for (layout, before, sentences) in SENTENCES {
        for (turn, (sentence, _)) in sentences.iter().enumerate() {
            for (at, _) in sentence.match_indices(' ').skip(turn % 2).step_by(2) {
                let changed = format!("{} seldom{}", &sentence[..at], &sentence[at..]);
                assert_eq!(understood(layout, &[before, &changed]).unchecked, [1], "{changed}");
            }
        }
    }
}

#[test]
fn what_is_made_of_a_garbled_sentence_can_be_given_back() {
    let mut random = Random::new(3);
    let mut words = Vec::from_iter(SYNONYMS.iter().flat_map(|words| words.1.split(['/', '~'])));
    words.extend(SENTENCES.iter().flat_map(|each| each.2).flat_map(|each| each.0.split(' ')));
    let mut enforced = 0;
    for _ in 0..600 {
        let (layout, before, sentences) = random.pick(SENTENCES);
        let mut parts = Vec::from_iter(random.pick(sentences).0.split(' '));
        for _ in 0..=random.below(2) {
            let at = random.below(parts.len() + 1);
            let end = parts.len().min(at + random.below(2));
            parts.splice(at..end, (random.below(3) > 0).then(|| random.pick(&words)));
        }
        let read = understood(layout, &[before, &parts.join(" ")]);
        described(&read.layout, &read.constraints.join("\n"));
        enforced += usize::from(read.unchecked.is_empty());
    }
    assert!(enforced > 30, "the sentences should reach past the grammar");
}

#[test]
fn sentences_that_nest_or_run_on_are_listed() {
    let nested = format!("{}n < 1{}", "n is even (".repeat(15), ")".repeat(15));
    for sentence in
        [nested, "n is even such that ".repeat(60), "if ".repeat(300), "n, ".repeat(900)]
    {
        assert_eq!(understood("n", &[&sentence]).unchecked, [0]);
    }
}
