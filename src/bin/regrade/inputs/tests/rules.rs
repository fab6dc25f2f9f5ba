//! Cells, conditions, primes, brackets and values that come from another row.

use std::collections::HashSet;

use strum::VariantArray;

use super::every_input;
use crate::description::parse;
use crate::inputs::fixtures::{made, space, text, try_space};
use crate::inputs::shapes::Shape;
use crate::inputs::shrink::tests::smallest_failing;
use crate::inputs::space::InputSpace;

/// Says whether the lines of an input meet a rule. It shares nothing with the description's check.
type LineCheck = fn(&[&str]) -> bool;

fn numbers(line: &str) -> Vec<i64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn matrix(lines: &[&str]) -> Vec<Vec<i64>> {
    lines.iter().map(|line| numbers(line)).collect()
}

fn sorted<T: Ord>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::from_iter(all);
    all.sort();
    all
}

fn is_prime(number: &i64) -> bool {
    *number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0)
}

fn is_balanced(text: &str) -> bool {
    let shorter = text.replace('a', "").replace("()", "").replace("[]", "");
    shorter.is_empty() || shorter != text && is_balanced(&shorter)
}

fn is_within(part: &str, whole: &str) -> bool {
    numbers(part).iter().all(|value| numbers(whole).contains(value))
}

/// A layout; bounds in which N stands for the greatest length and V for the greatest value; a rule;
/// and a check of that rule.
#[rustfmt::skip]
const RULES: &[(&str, &str, &str, LineCheck)] = &[
    ("n; s", "1 <= n <= N; |s| = n; s in [0-2]", r#"n = 1 or s[1] != "0""#, |l| l[1] == "0" || !l[1].starts_with('0')),
    ("n; s", "1 <= n <= N; |s| = n; s in [a-c]", r#"s[n] in {"a", "c"}; s[1] = s[n]"#,
        |l| !l[1].ends_with('b') && l[1].ends_with(&l[1][..1])),
    ("t; t { s }", "1 <= t <= N; 1 <= |s| <= 2; s in [01]", "s[1] != 0", |l| l[1..].iter().all(|s| s.starts_with('1'))),
    ("h w; h { s }", "1 <= h, w <= N; |s| = w; s in [.#]", r##"s[1][1] = "."; s[h][w] != "#""##,
        |l| l[1].starts_with('.') && l[l.len() - 1].ends_with('.')),
    ("h; h { s }; r c", "1 <= r <= h <= N; 1 <= c <= V/100 + 2; |s| = V/100 + 2; s in [.#]", r#"s[r][c] = ".""#, |l| {
        let at = numbers(l[l.len() - 1]);
        l[at[0] as usize].as_bytes()[at[1] as usize - 1] == b'.'
    }),
    ("n; n { a[n] }", "1 <= n <= N; 0 <= a <= V - 2", "a[i][j] = a[j][i]; a[i][i] = 0; a[i][j] > 0 for i != j", |l| {
        let a = matrix(&l[1..]);
        (0..a.len()).all(|i| (0..a.len()).all(|j| a[i][j] == a[j][i] && (a[i][j] == 0) == (i == j)))
    }),
    ("n; n { a[2] }", "1 <= n <= N; 1 <= a <= V + 1", "alldistinct(a)",
        |l| HashSet::<i64>::from_iter(matrix(&l[1..]).concat()).len() == 2 * (l.len() - 1)),
    ("n; n { t x }", "1 <= n <= N; 1 <= t <= 2; 0 <= x <= V", "if t = 1 then 1 <= x <= n or x = 3",
        |l| matrix(&l[1..]).iter().all(|q| q[0] == 2 || q[1] == 3 || 1 <= q[1] && q[1] < l.len() as i64)),
    ("n; n { op x }", "1 <= n <= N; op in {add, pop}; 0 <= x <= V", r#"if op = "pop" then x = 0"#,
        |l| l.iter().all(|line| !line.starts_with("pop") || *line == "pop 0")),
    ("n; a[n]", "1 <= n <= N; 0 <= a <= V", "a[i] = 0 or a[i+1] = 0; a[1] in {n, 0}", |l| {
        let a = numbers(l[1]);
        a.windows(2).all(|pair| pair[0] * pair[1] == 0) && (a[0] == 0 || a[0] == a.len() as i64)
    }),
    ("n; p[n]", "1 <= n <= N; 0 <= p <= 3V", "prime(p); distinct(p)",
        |l| numbers(l[1]).iter().all(is_prime) && sorted(numbers(l[1])).is_sorted_by(|a, b| a < b)),
    ("n; n { a b }", "1 <= n <= N; 2 <= a, b <= V + 1", "gcd(a, b) = 1",
        |l| matrix(&l[1..]).iter().all(|q| (2..=q[0].min(q[1])).all(|by| q[0] % by + q[1] % by > 0))),
    ("n; s", r"1 <= n <= 2N; |s| = n; s in [()[\]]", "balanced(s)", |l| is_balanced(l[1])),
    ("n; s", "1 <= n <= 2N; |s| = n; s in [()a]", "balanced(s)", |l| is_balanced(l[1])),
    ("n; s", "1 <= n <= 2N; |s| = n; s in [ab ]", "spaced(s)", |l| l[1].trim() == l[1] && !l[1].contains("  ")),
    ("n; s", "1 <= n <= 2N; |s| = n; s in [ab]", "palindrome(s)", |l| l[1].chars().eq(l[1].chars().rev())),
    ("n; a[n]; x", "0 <= n <= N; 0 <= a, x <= V", "among(x, a)", |l| is_within(l[2], l[1])),
    ("n; b[n]; m; a[m]", "1 <= n, m <= N; 1 <= a, b <= V", "among(b, a)", |l| is_within(l[1], l[3])),
    ("n; a[n]; m; b[m]", "1 <= n, m <= N; 1 <= a, b <= V", "among(b, a); distinct(a); increasing(b)", |l| {
        let rises = |row: Vec<i64>| row.is_sorted_by(|a, b| a < b);
        is_within(l[3], l[1]) && rises(sorted(numbers(l[1]))) && rises(numbers(l[3]))
    }),
    ("n; a[n]; b[n]", "1 <= n <= N; 1 <= a, b <= V", "rearranged(b, a)", |l| sorted(numbers(l[1])) == sorted(numbers(l[2]))),
    ("t; t { s; u }", "1 <= t <= N; sum(|s|) <= N; sum(|u|) <= N; 1 <= |s|, |u|; s, u in [ab]", "rearranged(s, u)",
        |l| l[1..].chunks(2).all(|pair| sorted(pair[0].chars()) == sorted(pair[1].chars()))),
    ("n; p[n]", "1 <= n <= N + 1; -1 <= p < n", "parents(p)", |l| {
        let p = numbers(l[1]);
        let up = |from| std::iter::successors(Some(from), |&at| p.get(at as usize).copied());
        p[0] == -1 && (0..p.len() as i64).all(|from| up(from).take(p.len()).any(|at| at == 0))
    }),
    ("n; p[n]", "1 <= n <= N; permutation(p)", "p[n] = n", |l| l[1].split(' ').next_back() == Some(l[0])),
    ("n; p[n]", "1 <= n <= N; permutation(p)", "p[n] <= 2", |l| numbers(l[1]).pop() <= Some(2)),
];

fn constraints(bounds: &str, length: usize, value: usize) -> String {
    bounds.replace('N', &format!("({length})")).replace('V', &format!("({value})"))
}

fn holds(check: LineCheck, text: &str) -> bool {
    check(&Vec::from_iter(text.lines()))
}

#[test]
fn a_rule_allows_just_the_small_inputs_that_meet_it_and_prints_back() {
    for &(layout, bounds, rule, check) in RULES {
        let bounds = constraints(bounds, 3, 3);
        let (loose, tight) = (space(layout, &bounds), space(layout, &format!("{bounds}; {rule}")));
        let description = tight.description();
        let again = parse(&description.strict_layout(), &description.strict_constraints()).unwrap();
        let mut wanted = HashSet::new();
        for input in every_input(&loose) {
            let text = text(&loose, &input);
            let is_legal = holds(check, &text);
            assert_eq!(
                [description, &again].map(|it| it.check(&input).is_ok()),
                [is_legal; 2],
                "{rule}: {text}"
            );
            wanted.extend(is_legal.then_some(input));
        }
        assert!(HashSet::from_iter(every_input(&tight)) == wanted, "{rule}");
    }
}

#[test]
fn the_largest_inputs_meet_each_rule_at_full_size_and_shrink_within_it() {
    let mut short = Vec::new();
    for &(layout, bounds, rule, check) in RULES {
        let space = space(layout, &format!("{}; {rule}", constraints(bounds, 24, 500)));
        for (&shape, seed) in Shape::VARIANTS.iter().zip(0..) {
            // These seeds make the first size the greatest.
            let text = made(&space, 1 + 5 * seed, None, Some(shape));
            assert!(holds(check, &text), "{rule}: {text}");
            let first = numbers(text.lines().next().unwrap())[0];
            short.extend((first < 24).then_some((rule, shape, first)));
        }
        let fails = |input: &_| {
            let text = text(&space, input);
            assert!(holds(check, &text), "{rule}: {text}");
            numbers(text.lines().next().unwrap())[0] >= 6
        };
        let least = text(&space, &smallest_failing(&space, &fails, 1).input);
        assert_eq!(least.split_whitespace().next(), Some("6"), "{rule}");
    }
    assert_eq!(short, []);
}

#[test]
fn conditions_and_other_rows_give_bounds() {
    for (layout, constraints, count) in [
        ("x", "x = -1 or 5 <= x <= 7 or x = 20", 5),
        ("t x", "t in {1, 2}; if t = 1 then -3 <= x <= 0; if t = 2 then 1 <= x <= 5", 9),
        ("2 { a[2] }", "a[i][i] = 0; 1 <= a[i][j] <= 3 for i != j", 9),
        ("a[2]", "0 <= a[1] < 2; 0 <= a[2] < 7", 14),
        (
            "2 { t x }",
            "t in {1, 2}; 1 <= x; if t = 1 then x <= 1; if t = 2 then x <= 3; sum(t) <= 3",
            7,
        ),
        ("a[2]; x", "1 <= a <= 2; among(x, a)", 6),
    ] {
        assert_eq!(every_input(&space(layout, constraints)).len(), count, "{constraints}");
    }
}

#[test]
fn a_rule_on_the_wrong_kind_of_name_is_refused() {
    for (layout, constraints, cause) in [
        ("s", r#"s in [ab]; s[1] = "ab""#, "one character"),
        ("s", r#"s in [ab]; s[i] != "a""#, "cannot run over the characters"),
        ("n; n { a[n] }", "a[0][1] = 0", "no such position"),
        ("a[2]; b[3]", "a = 1 or b = 1", "unrelated rows"),
        ("x y", "x = 1, y = 1 or x = 2, y = 2", "not understood"),
        ("x y z", "if x = 1 then y = 1, z = 1", "not understood"),
        ("s", "s in [ab]; prime(s)", "takes an integer"),
        ("a[3]", "alldistinct(a)", "takes a matrix"),
        ("w[3]; s", "w, s in [ab]; among(s, w)", "a lone string"),
        ("p", "prime(p); p <= 10^20", "at most 64 bits"),
    ] {
        let said = try_space(layout, constraints).err().unwrap().in_brief();
        assert!(said.contains(cause), "{constraints}: {said}");
    }
}

/// A proof of minimality rests on narrowing that loses no legal input.
#[test]
fn any_two_of_these_rules_leave_just_the_inputs_that_meet_both() {
    let families = [
        (
            "n; a[n]; b[n]; x",
            "1 <= n <= 2; 1 <= a, b, x <= 3",
            "among(x, a); among(a, b); among(b, a); rearranged(a, b); prime(a); palindrome(b); \
             distinct(b); sorted(a); b[n] <= 2; a[1] = x or b[n] = x; if a > 1 then b != a; \
             a[i] < a[i+1] or b[i] = 1; if sum(a) > 3 then x = 1; gcd(a, x) = 1",
        ),
        (
            "t; t { n; n { a[n] } }",
            "1 <= t, n <= 2; sum(n) <= 3; 0 <= a <= 2",
            "a[1][1] = 2; a[n][1] < a[1][n] + 1; a[i][j] = a[j][i]; a[i][j] <= a[j][i] + 1; \
             a[1][j] > 0; a[i][1] != a[n][n]; if i < j then a[i][j] = 0; alldistinct(a); sum(a) <= 2",
        ),
        (
            "s; q; q { 1 x | 2 x y }",
            "1 <= |s| <= 4; s in [()]; 1 <= q <= 2; 1 <= x, y <= 2",
            "balanced(s); palindrome(s); s[x] = '('; s[x] != s[y]; s[|s|] = ')' or q = 1; \
             x < y or y = 1; count(s, '(') = 1; if |s| > 2 then x = 2",
        ),
    ];
    let mut wrong = Vec::new();
    for (layout, bounds, rules) in families {
        let loose = every_input(&space(layout, bounds));
        let rules = Vec::from_iter(rules.split("; "));
        for (at, one) in rules.iter().enumerate() {
            for other in &rules[at..] {
                let description = parse(layout, &format!("{bounds}; {one}; {other}")).unwrap();
                let legal = loose.iter().filter(|input| description.allows(input)).count();
                let found = InputSpace::new(description).map_or(0, |it| every_input(&it).len());
                wrong.extend(
                    (found != legal).then(|| format!("{one}; {other}: {found} of {legal}")),
                );
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}
