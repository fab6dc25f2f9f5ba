//! Bad descriptions are refused with a caret, and no text brings the parser down.

use super::pasted::READINGS;
use super::{described, parse, refusal};
use crate::model::call::Parameter;
use crate::model::failure::Notes;
use crate::model::random::Random;
use crate::statement::english::SYNONYMS;
use crate::statement::parse_for_function;
use crate::statement::pasted::SYMBOLS;

/// A layout, constraints, part of the cause, and the text under the caret.
#[rustfmt::skip]
pub const REFUSALS: &[(&str, &str, &str, &str)] = &[
    ("", "", "empty", ""),
    ("n, m", "", "does not belong", ","),
    ("n; n { a", "", "never closed", "n"),
    ("n | m", "", "inside a repeat", "|"),
    ("a[n] n", "", "comes before", "n"),
    ("h w; a[h][w]", "", "one length", "["),
    ("m; m { u }; m { u }", "", "twice", "u"),
    ("n; k[n]; a[k]", "", "many values", "k"),
    ("1{1{1{1{1{1{2{a}}}}}}}", "", "nest", "2"),
    ("n", "1 <= banana <= 2", "not a name", "banana"),
    ("n; s", "|s| = N; s in [a-z]", "not a name", "N"),
    ("n", "n behaves nicely", "not understood", "n behaves nicely"),
    ("n", "1 <= n <= 9 or so", "not understood", "or so"),
    ("n", "n is a perfect square.", "not understood", "n is a perfect square."),
    ("n", "1 <= n <= 105", "10^5", "105"),
    ("n", "n <= 10^9; n <= 2*105", "10^5", "105"),
    ("n", "n is between -109 and 9", "10^9", "109"),
    ("n", "n in {1, ..., 1018}", "10^18", "1018"),
    ("n", "0 <= n <= 231 - 1", "2^31", "231"),
    ("n", "0 <= n <= 28 - 1", "2^8", "28"),
    ("t; t { n }", "The sum of n over all cases is at most 3·104", "10^4", "104"),
    ("n", "n is 100,200 or 300", "one number or several", "n is 100,200 or 300"),
    ("n", "n <= 9\n- 9 <= n", "bullet or a minus", "-"),
    ("n", "- 10^9 <= n <= 10^9", "bullet or a minus", "-"),
    ("a[]", "-1 <= a[i] <= 9; a[1] != -1", "first value or the second", "a[1]"),
    ("a b c", "{a, b, c} != {1, 2, 3}", "sets of two", "{a, b, c}"),
    ("m; m { u v }", "{u_i, v_i} != {u_j, v_j}", "not clear", "{u_i, v_i} != {u_j, v_j}"),
    ("n; a[n]", "a_i != a_j (2 <= i < j <= n)", "some positions", "a_i"),
    ("n; n { a[n] }", "a_{1,1} < ... < a_{1,n}", "some positions", "a_{1,1} < ... < a_{1,n}"),
    ("n", "n <= 0.5", "not whole", "n <= 0.5"),
    ("n", "n <= 10^40", "128 bits", "10^40"),
    ("n", "n <= 1/0", "zero", "1/0"),
    ("s", "s in [^a]", "leaves out", "[^a]"),
    ("s", "s in [add, del]", "commas", "[add, del]"),
    ("s", "s in [a, b, ..., z]", "commas", "[a, b, ..., z]"),
    ("s", "s in ['a'-'z']", "no quotes", "['a'-'z']"),
    ("s", "s in [z-a]", "characters", "[z-a]"),
    ("s", "s in [a-z]; s <= 5", "string", "s <= 5"),
    ("n m; a[n]; b[m]", "a < b", "unrelated", "a < b"),
    ("n; a[n]; b[n]", "a_i != b_j", "every other", "b_j"),
    ("n; a[n]", "a_i > 0 (1 <= i <= n-1)", "not the whole", "a_i"),
    ("n k; a[n]", "a_1 < a_2 < ... < a_k", "not the whole", "a_1 < a_2 < ... < a_k"),
    ("n; a[n]", "a_i != a_j if i != j and a_i != -1", "not understood", "a_i != a_j if i != j and a_i != -1"),
    ("n; a[n]", "a[n+1] = 0", "no such position", "a[n+1]"),
    ("n; a[n]", "a is a permutation of 1 to 9", "not as long", "a"),
    ("n; a[n]; b[n]", "a_i, b_i, n are distinct", "one row", "a_i, b_i, n are distinct"),
    ("t; t { n; s }", "s in [ab]; |s| = n; s is sorted", "strings or letters", "s"),
    ("t; t { s }", "s in [ab]; s is in non-increasing order", "strings or letters", "s"),
    ("t; t { n; s }", "s in [ab]; s_i != s_j", "character", "s_i"),
    ("q; q { 1 x | 2 y }", "x < y", "no alternative", "x < y"),
    ("q; q { 1 x | 2 x }", "For type 1 queries, x < 5", "particular", "For type 1 queries, x < 5"),
    ("s", "s consists of digits and symbols.", "not understood", "and symbols."),
    ("a[] b[]", "The sum of a and b is at most 9", "not understood", "The sum of a and b is at most 9"),
    ("n; n { l r }", "ri<li+1", "subscript", "li+1"),
    ("n m; m { u v }", "1 <= u, v <= n; There are no repeated edges.", "not clear", "There are no repeated edges."),
    ("q; q { t x }", "There is at least one query of type 2", "no such kind", "There is at least one query of type 2"),
    ("n; n { u v }", "The graph is a tree.", "not clear", "The graph is a tree."),
];

#[test]
fn a_bad_description_is_refused_at_the_fault() {
    for (layout, constraints, cause, text) in REFUSALS {
        let failure = parse(layout, constraints, &mut Notes::new()).err();
        let refusal = refusal(failure.unwrap_or_else(|| panic!("{layout} with {constraints}")));
        let file = if constraints.is_empty() { "--input" } else { "--constraints" };
        assert!(refusal.cause.contains(cause), "{layout} with {constraints}: {refusal:?}");
        assert_eq!((&*refusal.file.unwrap(), &*refusal.excerpt.unwrap().text), (file, *text));
    }
}

#[test]
fn texts_past_a_limit_are_refused() {
    for (text, cause) in [
        ("n < 1;".repeat(4000), "longer than"),
        ("(".repeat(50), "nest"),
        ("-".repeat(500), "words and symbols"),
        ("n < 1; ".repeat(1001), "too involved"),
        (format!("{}n{} < 5", r"\binom{".repeat(15), "}{2}".repeat(15)), "too involved"),
        (format!("{}n{} < 5", "⌈n/".repeat(15), "⌉".repeat(15)), "too involved"),
        (format!("{0}n < {0}n", "n, ".repeat(90)), "rules"),
    ] {
        let refusal = refusal(parse("n", &text, &mut Notes::new()).unwrap_err());
        assert!(refusal.cause.contains(cause), "{refusal:?}");
    }
}

#[test]
fn each_of_nested_sums_is_worked_out_once() {
    assert_eq!(described("n; a[n]", &("∑ a * ".repeat(100) + "a <= 5")).constraints.len(), 1);
}

#[test]
fn a_word_added_to_a_line_is_never_passed_over() {
    for (layout, lines) in READINGS {
        for (line, _) in lines.iter().filter(|(line, _)| !line.contains('[')) {
            for (at, _) in line.match_indices(' ').chain([(line.len(), "")]) {
                let changed = format!("{} perhaps {}", &line[..at], &line[at..]);
                assert!(parse(layout, &changed, &mut Notes::new()).is_err(), "{changed}");
            }
        }
    }
}

#[test]
fn no_text_makes_the_parser_panic() {
    let mut random = Random::new(1);
    let mut pieces = Vec::from_iter(SYMBOLS.iter().flat_map(|symbol| symbol.1).copied());
    pieces.extend(SYNONYMS.iter().flat_map(|words| words.1.split(['/', '~'])));
    pieces.extend(REFUSALS.iter().flat_map(|each| each.0.split(' ').chain(each.1.split(' '))));
    let changed = |random: &mut Random, text: &str| {
        let mut parts = Vec::from_iter(text.split_inclusive(|c: char| !c.is_alphanumeric()));
        for _ in 0..random.below(3) {
            let at = random.below(parts.len() + 1);
            let end = parts.len().min(at + random.below(2));
            parts.splice(at..end, (random.below(3) > 0).then(|| random.pick(&pieces)));
        }
        parts.concat()
    };
    let parameters = ["n", "A", "S"].map(|name| Parameter { name: name.into(), kind: None });
    let mut understood = 0;
    for _ in 0..1000 {
        let (layout, lines) = random.pick(READINGS);
        let line = random.pick(lines).0;
        let (layout, line) = (changed(&mut random, layout), changed(&mut random, line));
        let _ =
            parse_for_function(&super::functions::function(&parameters), &line, &mut Notes::new());
        if let Ok(description) = parse(&layout, &line, &mut Notes::new()) {
            understood += 1;
            let _ = description.read("2 2\n1 2\n2 1\n").map(|input| description.check(&input));
        }
    }
    assert!(understood > 100, "the texts should reach past the grammar");
}
