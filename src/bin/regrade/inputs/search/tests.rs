use std::collections::HashSet;

use super::rarities::{Fate, Rarities};
use super::*;
use crate::inputs::samples::{SAMPLES, form, text};
use crate::model::random::Random;

fn texts(form: &InputSpace, effort: usize, is_wanted: fn(&Stage) -> bool) -> Vec<String> {
    let cases = stages(form, effort, 1).filter(is_wanted).flat_map(|stage| stage.cases);
    cases.map(|case| text(form, &case.input(form).unwrap())).collect()
}

#[test]
fn every_input_is_legal_and_no_short_one_comes_twice() {
    for sample in SAMPLES {
        let (form, mut seen) = (sample.form(), HashSet::new());
        for case in stages(&form, 1, 7).flat_map(|stage| stage.cases) {
            let input = case.input(&form).unwrap();
            sample.check(&form, &input);
            assert!(case.recipe().is_some() || seen.insert(input), "{}", sample.constraints);
        }
        assert!(seen.len() > 400, "{}: {}", sample.constraints, seen.len());
    }
}

#[test]
fn few_inputs_are_all_tried() {
    assert_eq!(
        texts(&form("n; a[n]", "n = 1; 0 <= a[i] <= 1"), 10, |_| true),
        ["1\n0\n", "1\n1\n"]
    );
    assert_eq!(texts(&form("a b", "1 <= a < b <= 30"), 3, |_| true).len(), 30 * 29 / 2);
}

#[test]
fn a_row_gets_as_many_tests_as_in_the_first_release() {
    let build = form("n; h[n]", "1 <= n <= 10^5; 0 <= h[i] <= 10^4");
    for (effort, released) in [(1, 591), (3, 1157), (10, 2970)] {
        for seed in 1..4 {
            let count: usize = stages(&build, effort, seed).map(|stage| stage.cases.len()).sum();
            assert!((released..released * 9 / 8).contains(&count), "effort {effort}: {count}");
        }
    }
}

#[test]
fn both_ends_of_a_rows_length_are_reached() {
    for (least, most) in [(0, 3), (5, 5), (1000, 1001), (1, 2000)] {
        let form = form("n; a[n]", &format!("{least} <= n <= {most}; -9 <= a[i] <= -2"));
        let texts = texts(&form, 1, |_| true);
        assert!(
            [least, most]
                .iter()
                .all(|n| texts.iter().any(|text| text.starts_with(&format!("{n}\n"))))
        );
    }
}

#[test]
fn the_largest_inputs_take_each_worst_shape() {
    let largest =
        |layout, constraints| texts(&form(layout, constraints), 1, |stage| stage.is_large);
    let has = |texts: &[String], start: &str| texts.iter().any(|text| text.starts_with(start));
    let cases = largest(
        "t; t { n; a[n] }",
        "1 <= t <= 500; 1 <= n <= 1000; 1 <= a[i] <= 9; sum(n) <= 1000",
    );
    assert!(has(&cases, "1\n1000\n") && has(&cases, "500\n2\n") && has(&cases, "500\n1\n"));
    let grids = largest("h w; h { s }", "1 <= h, w <= 900; h*w <= 900; |s| = w; s in [.#]");
    assert!(has(&grids, "900 1\n") && has(&grids, "1 900\n") && has(&grids, "30 30\n"));
    let trees = largest("n; n-1 { u v }", "2 <= n <= 1000; tree(u, v, n)");
    assert!(has(&trees, "1000\n1 2\n2 3\n3 4\n4 5\n") && has(&trees, "1000\n1 2\n1 3\n1 4\n1 5\n"));
    let graphs =
        largest("n m; m { u v }", "2 <= n <= 500; m <= 990; simple(u, v, n); connected(u, v, n)");
    assert!(has(&graphs, "45 990\n") && has(&graphs, "500 499\n") && has(&graphs, "500 990\n"));
    let queries = largest("n q; q { l r }", "1 <= n, q <= 900; 1 <= l <= r <= n");
    assert!(has(&queries, "900 900\n1 900\n1 900\n"));
}

#[test]
fn hundreds_of_small_cases_share_an_input_as_far_as_the_totals_allow() {
    for (total, least, most) in [(100_000, 200, 1000), (300, 30, 300)] {
        let constraints = format!("1 <= t, n <= 10^4; 1 <= a[i] <= 10^9; sum(n) <= {total}");
        let packed = texts(&form("t; t { n; a[n] }", &constraints), 1, |stage| {
            stage.name == "many cases at once"
        });
        let counts = Vec::from_iter(packed.iter().map(|text| text.lines().count() / 2));
        assert!(
            counts.len() == 3 && counts.iter().all(|count| (least..=most).contains(count)),
            "{counts:?}"
        );
    }
}

/// Records some short random inputs and then their relatives, and gives the relatives' texts.
fn followed_up(form: &InputSpace, generations: usize, fate: impl Fn(&str) -> Fate) -> Vec<String> {
    let (mut rarities, mut random) = (Rarities::default(), Random::new(1));
    let mut cases =
        Vec::from_iter((0..200).map(|seed| LazyInput::Recipe(Recipe::new(seed, Some(6), None))));
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    for _ in 0..generations {
        for input in cases.iter().map(|case| case.input(form).unwrap()) {
            let text = text(form, &input);
            rarities.record(input.clone(), text.split_whitespace().count(), fate(&text));
            seen.insert(input);
        }
        cases = rarities.relatives(form, 16, &mut random, &|input| seen.contains(input));
        found.extend(cases.iter().map(|case| text(form, &case.input(form).unwrap())));
    }
    found
}

fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

#[test]
fn rare_fates_are_grown_far_beyond_where_chance_finds_them() {
    let form = form("n; a[n]", "1 <= n <= 1000; -1 <= a[i] <= 1");
    let is_balanced = |text: &str| {
        let row = &numbers(text)[1..];
        let depths = Vec::from_iter((1..=row.len()).map(|end| row[..end].iter().sum::<i128>()));
        !row.contains(&0) && depths.iter().all(|&depth| depth >= 0) && depths.ends_with(&[0])
    };
    for otherwise in [Fate::Refused, Fate::of_answer("No")] {
        let fate = |text: &str| if is_balanced(text) { Fate::of_answer("Yes") } else { otherwise };
        let found = followed_up(&form, 60, fate);
        assert!(found.iter().any(|text| is_balanced(text) && numbers(text)[0] > 60));
    }
}

#[test]
fn the_greatest_answer_is_driven_up() {
    let form = form("n; a[n]", "1 <= n <= 40; 0 <= a[i] <= 10^9");
    let swings = |text: &str| {
        numbers(text)[1..].windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum::<u128>()
    };
    let found = followed_up(&form, 60, |text| Fate::of_answer(&swings(text).to_string()));
    assert!(found.iter().any(|text| swings(text) > 33_000_000_000));
}

#[test]
fn every_relative_is_legal() {
    for sample in SAMPLES {
        let form = sample.form();
        let found = followed_up(&form, 5, |text| Fate::of_answer(&text.len().to_string()));
        found.iter().for_each(|text| sample.check_text(text));
        assert!(found.len() >= 20, "{}: {}", sample.constraints, found.len());
    }
}

#[test]
fn great_sums_come_at_a_length_that_a_quadratic_solution_gets_through() {
    let form = form("n; a[n]; b[n]; c[n]", "1 <= n <= 5000; 1 <= a[i], b[i], c[i] <= 10^9");
    let is_great = |row: Vec<i128>| {
        (1001..1500).contains(&row[0]) && row[1..].iter().all(|&value| value == 1_000_000_000)
    };
    let longer = texts(&form, 1, |stage| stage.name == LONGER.0);
    assert!(longer.iter().any(|text| is_great(numbers(text))));
}
