//! Strict text parses back to the description that printed it, by either parser.

use std::path::Path;

use super::{described, functions, grammar, pasted};
use crate::description::{self, Description};
use crate::model::failure::Notes;
use crate::model::random::Random;
use crate::statement::{parse, parse_for_function};

/// Everything but the texts, and the spans into them.
fn meaning(description: &Description) -> String {
    let Description { names, sequences, items, constraints, .. } = description;
    let names = Vec::from_iter(names.iter().map(|name| (&name.text, name.is_text, &name.within)));
    let rules = Vec::from_iter(constraints.iter().map(|constraint| &constraint.rule));
    format!("{names:?}\n{sequences:?}\n{items:?}\n{rules:?}")
}

pub fn assert_round_trip(original: &Description) {
    let (layout, constraints) = (original.strict_layout(), original.strict_constraints());
    let said = (&original.layout_text, &original.constraints_text, &layout, &constraints);
    let mut notes = Notes::new();
    for again in [
        description::parse(&layout, &constraints),
        parse(&layout, &constraints, &mut notes),
        parse(&layout, &constraints.replace('\n', "; "), &mut notes),
    ] {
        let again = again.unwrap_or_else(|failure| panic!("{said:?}: {failure:?}"));
        assert_eq!(meaning(&again), meaning(original), "{said:?}");
    }
    assert!(notes.is_empty(), "{said:?} leaves something to guess: {notes:?}");
}

#[test]
fn every_description_in_the_tests_prints_back() {
    for (layout, constraints, ..) in grammar::CASES {
        assert_round_trip(&described(layout, constraints));
    }
    for (signature, constraints, ..) in functions::CASES {
        let parameters = functions::typed(signature);
        assert_round_trip(
            &parse_for_function(&functions::function(&parameters), constraints, &mut Notes::new())
                .unwrap(),
        );
    }
    for (layout, lines) in pasted::READINGS {
        lines.iter().for_each(|(line, _)| assert_round_trip(&described(layout, line)));
    }
}

#[test]
fn every_problem_in_the_catalog_prints_back() {
    let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut count = 0;
    for path in files.into_iter().map(|entry| entry.unwrap().into_path()) {
        if path.extension().is_some_and(|ending| ending == "toml")
            && let Ok(file) = std::fs::read_to_string(path).unwrap().parse::<toml::Table>()
            && let [Some(layout), Some(constraints)] =
                ["input", "constraints"].map(|key| file.get(key)?.as_str())
        {
            assert_round_trip(&described(layout, constraints));
            count += 1;
        }
    }
    assert!(count >= 20, "only {count} problems were found");
}

fn formula(random: &mut Random, leaves: &[&str], depth: usize) -> String {
    let numbers = ["0", "1", "2", "-3", "(100+5)", "(-200-31)", "200000", "-10^9", "2^31-1"];
    let inner = |random: &mut Random| formula(random, leaves, depth - 1);
    match random.below(if depth == 0 { 3 } else { 9 }) {
        0 => random.pick(&numbers).into(),
        1 | 2 => random.pick(leaves).into(),
        3 => format!("{}({})", random.pick(&["abs", "sum", "-"]), inner(random)),
        4 => format!("{}({}, {})", random.pick(&["min", "max"]), inner(random), inner(random)),
        _ => format!(
            "({} {} {})",
            inner(random),
            random.pick(&["+", "-", "*", "/", "%", "^"]),
            inner(random)
        ),
    }
}

#[test]
fn random_comparisons_print_back() {
    let (mut random, mut understood) = (Random::new(3), 0);
    for _ in 0..600 {
        let (layout, start, leaves) = random.pick(&[
            ("n k; a[n]", "", "n k a a[i] a[1] a[n] a[i+1] a[k+0] a[a[i]] count(a,2) a[i]-i"),
            ("t; t { n; s; n { l r } }", "s in [a-z]", "t n l r[i] l[i-1] |s| count(s,'a') sum(n)"),
            (
                "g[] { g[] }; k",
                "0 <= g[i][j]",
                "k g[i][j] g[i][0] sum(g[i][j])-i g.length g[i].length g[i][j]-j",
            ),
            (
                "w[]; h { s }",
                "w, s in [\"-^]; m == |s|",
                "h m |w| |w[i]| |s| count(s[i],'\"') count(w,'^')",
            ),
            (
                "a[] { a[] }; b[] { b[] }",
                "a[i].length == b[i].length",
                "a[i][j] b.length b[i].length",
            ),
            ("n; p[n-1]", "", "n p[i] p[i]+i p[n-1]"),
        ]);
        let leaves = Vec::from_iter(leaves.split(' '));
        let side = |random: &mut Random| match random.below(4) {
            0 => format!("{}, {}", random.pick(&leaves), random.pick(&leaves)),
            depth => formula(random, &leaves, depth - 1),
        };
        let mut text = format!("{start}; {}", side(&mut random));
        for _ in 0..=random.below(2) {
            text += &format!(
                " {} {}",
                random.pick(&["<", "<=", "<=", "=", "!=", ">="]),
                side(&mut random)
            );
        }
        if let Ok(description) = parse(layout, &text, &mut Notes::new()) {
            assert_round_trip(&description);
            understood += 1;
        }
    }
    assert!(understood > 150, "only {understood} were understood");
}

#[test]
fn strict_text_reads_as_a_person_would_write_it() {
    let pasted =
        described("N M; A[N]; M { u_i v_i }", "1 ≤ N, M ≤ 200,000; |A_i| ≤ 10⁹; 1 ≤ u_i < v_i ≤ N");
    assert_eq!(pasted.strict_layout(), "N M; A[N]; M { u v }");
    assert_eq!(
        pasted.strict_constraints(),
        "1 <= N, M <= 2*10^5\nabs(A[i]) <= 10^9\n1 <= u < v <= N"
    );

    let list = "n == a.length == b.length; s consists of digits and `_`; c.length <= (100+5)";
    let function = parse_for_function(
        &functions::function(&functions::typed("a:li b:li s:s c:li")),
        list,
        &mut Notes::new(),
    )
    .unwrap();
    assert_eq!(function.strict_layout(), "(n) a[n]; b[n]; s; c[]");
    assert_eq!(function.strict_constraints(), "s in [0-9_]\nc.length <= 100+5");
}

#[test]
fn the_strict_grammar_guesses_nothing() {
    for (layout, constraints) in [
        ("a[n]", ""),
        ("n", "n ≤ 5"),
        ("n", "n is even"),
        ("n; a[n]", "ai <= 5"),
        ("n m", "nm <= 5"),
        ("a[]", "n = a.length"),
    ] {
        described(layout, constraints);
        assert!(description::parse(layout, constraints).is_err(), "{layout} with {constraints}");
    }
    let ranged = description::parse("n; p[n]", "p[i] <= i for 0 <= i < n").unwrap();
    super::assert_tells_apart(&ranged, "2/0 1", "2/1 1");
}
