//! Printing, reading back and checking.

use super::{assert_tells_apart, described, refusal};
use crate::description::Description;
use crate::model::random::Random;
use crate::model::row_problem::RowLimits;

fn row(random: &mut Random, length: usize) -> String {
    Vec::from_iter((0..length).map(|_| random.within(&(-99..=99)).to_string())).join(" ")
}

fn lines(random: &mut Random, count: usize, line: impl Fn(&mut Random) -> String) -> String {
    (0..count).map(|_| line(random) + "\n").collect()
}

fn word(random: &mut Random, letters: &[char]) -> String {
    (0..random.below(4)).map(|_| random.pick(letters)).collect()
}

/// Writes an input's text, given a count.
type Writer = fn(&mut Random, usize) -> String;

#[rustfmt::skip]
const WRITERS: &[(&str, &str, Writer)] = &[
    ("n; a[n]; k", "", |random, n| format!("{n}\n{}\n7\n", row(random, n))),
    ("n a[n] k", "", |random, n| format!("{n} {} 7\n", row(random, n)).replace("  ", " ")),
    ("a[]; b[]", "", |random, n| format!("{}\n{}\n", row(random, n), row(random, 3 - n))),
    ("a[n] b[2n]", "", |random, n| row(random, 3 * n) + "\n"),
    ("e[] { u v }; k", "", |random, n| lines(random, n, |random| row(random, 2)) + "7\n"),
    ("k; g[] { g[] }", "", |random, n| "7\n".to_owned() + &lines(random, n, |random| {
        let length = random.below(3);
        row(random, length)
    })),
    ("t; t { n; n { x y } }", "", |random, t| format!("{t}\n") + &lines(random, t, |random| {
        let n = random.below(3);
        format!("{n}\n{}", lines(random, n, |random| row(random, 2))).trim_end().to_owned()
    })),
    ("q; q { 1 x | 1 l r | \"pop\" | y }", "", |random, q| {
        format!("{q}\n") + &lines(random, q, |random| random.pick(&["1 5", "1 2 3", "pop", "4", "1"]).into())
    }),
    ("n; n { s }; k", "s in [aé]", |random, n| {
        format!("{n}\n{}7\n", lines(random, n, |random| word(random, &['a', 'é'])))
    }),
    ("s; k t", "s, t in [a ]", |random, _| {
        format!("{}\n7 {}\n", word(random, &['a', ' ']), word(random, &['a', ' ']))
    }),
];

#[test]
fn what_is_read_prints_as_it_was_written() {
    let mut random = Random::new(2);
    for (layout, constraints, write) in WRITERS {
        let description = described(layout, constraints);
        for round in 0..200 {
            let text = write(&mut random, round % 4);
            let input = description.read(&text).unwrap_or_else(|_| panic!("{layout}: {text:?}"));
            assert!(description.allows(&input), "{layout}: {text:?}");
            assert_eq!(String::from_utf8(description.print(&input)).unwrap(), text, "{layout}");
            let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            assert_eq!(description.read(&saved).unwrap(), input, "{layout}: {text:?}");
            if constraints.is_empty() {
                assert_eq!(description.tokens(&input), text.split_whitespace().count());
            }
        }
    }
}

#[test]
fn spacing_does_not_matter_where_lengths_are_printed() {
    let description = described("t; t { n; s; a[n] }", "s in [a-z]; |s| = n");
    let clean = description.read("2\n1\nx\n5\n2\nyz\n6 7\n").unwrap();
    for text in ["2 1 x 5 2 yz 6 7", "\n2\n\n1\n\nx \n5\n\n2\n\tyz\n6\n7\n\n\n"] {
        assert_eq!(description.read(text).unwrap(), clean);
    }
}

#[test]
fn a_text_that_leaves_the_layout_is_refused_at_the_place() {
    let description = described("n; a[n-1]; n { 1 x | 2 }", "");
    for (text, cause, line) in [
        ("2\n5x\n", "an integer for `a`", 2),
        ("2\n5\n2\n", "ends where", 3),
        ("1\n\n2\n2\n", "goes on", 4),
        ("1\n\n3\n", "found `3`", 3),
        ("0\n", "length -1", 2),
        ("999999999999999999999999 1", "ends where", 1),
    ] {
        let refusal = refusal(description.read(text).unwrap_err());
        assert!(refusal.cause.contains(cause), "{refusal:?}");
        assert_eq!(refusal.excerpt.unwrap().line, line, "{text:?}");
    }
    assert!(described("n; n { n { a[0] } }", "").read("999999999999").is_err());
}

#[test]
fn a_broken_constraint_is_quoted_with_its_values() {
    let description = described("n; a[n]", "1 ≤ a_i ≤ n\ndistinct(a)");
    let cause =
        |text| refusal(description.check(&description.read(text).unwrap()).unwrap_err()).cause;
    assert_eq!(cause("2 1 3"), "the input breaks `1 ≤ a_i ≤ n`: n is 2, a[2] is 3");
    assert_eq!(cause("2 1 1"), "the input breaks `distinct(a)`: 1 comes twice");
}

#[test]
fn each_case_can_stand_alone() {
    let description = described("t; t { n; a[n] }", "");
    let cases = description.cases(&description.read("2 1 5 2 6 7").unwrap()).unwrap();
    let texts = Vec::from_iter(cases.iter().map(|case| description.print(case)));
    assert_eq!(texts, [&b"1\n1\n5\n"[..], b"1\n2\n6 7\n"]);
    let row = described("n; a[n]", "");
    assert!(row.cases(&row.read("1 5").unwrap()).is_none());
}

#[test]
fn the_limits_of_one_row_can_be_replaced() {
    let row = Description::of_row(&RowLimits { n: 0..=2, heights: -5..=5 });
    assert_tells_apart(&row, "0, 2/-5 5", "3/1 1 1, 1/6");
    assert_eq!(row.row(&row.read("2 4 5").unwrap()), Some(&[4, 5][..]));
    let wider = row.with_row_limits(Some(1..=3), Some(0..=9)).unwrap();
    assert_tells_apart(&wider, "3/0 9 9", "0, 1/-1");

    let cases = described("t; t { n; a[n] }", "1 <= n <= 2; |a[i]| <= n; sum(n) <= 2");
    assert!(!cases.is_one_row());
    let wider = cases.with_row_limits(Some(1..=3), Some(0..=9)).unwrap();
    assert_tells_apart(&wider, "1/3/9 9 9", "2/2/1 1/2/1 1");
    assert!(described("n k; a[n]", "").with_row_limits(Some(1..=3), None).is_err());
}
