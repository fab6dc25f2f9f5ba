use std::collections::HashSet;

use super::planted::{DRAIN, PLANTED_BUGS};
use super::*;
use crate::inputs::fixtures::{FIXTURES, space, text};
use crate::inputs::search::stages;
use crate::inputs::shapes::Shape;

struct FakeSolution<'a> {
    fails: &'a dyn Fn(&Input) -> bool,
    passed: HashSet<Input>,
    failures: usize,
}

impl Predicate for FakeSolution<'_> {
    fn first_failing(&mut self, candidates: &[Input]) -> Result<Option<usize>> {
        let found = candidates.iter().position(self.fails);
        self.passed.extend(candidates[..found.unwrap_or(candidates.len())].iter().cloned());
        self.failures += usize::from(found.is_some());
        Ok(found)
    }

    fn is_cleared(&self, input: &Input) -> bool {
        self.passed.contains(input)
    }

    fn is_spent(&self) -> bool {
        false
    }
}

fn solution(fails: &dyn Fn(&Input) -> bool) -> FakeSolution<'_> {
    FakeSolution { fails, passed: HashSet::new(), failures: 0 }
}

fn budget(seed: u64) -> Budget {
    Budget { effort: 3, is_costly: false, seed }
}

fn numbers(space: &InputSpace, input: &Input) -> Vec<i128> {
    let codes = |token: &str| {
        token
            .parse()
            .map_or_else(|_| token.bytes().map(i128::from).collect(), |number| vec![number])
    };
    text(space, input).split_whitespace().flat_map(codes).collect()
}

/// Searches and shrinks as the judge does. Gives the number of failures too.
fn judged(
    space: &InputSpace,
    fails: impl Fn(&[i128]) -> bool,
    budget: Budget,
) -> Option<(Shrunk, usize)> {
    judged_whole(space, &|input| fails(&numbers(space, input)), budget)
}

pub fn smallest_failing(space: &InputSpace, fails: &dyn Fn(&Input) -> bool, seed: u64) -> Shrunk {
    judged_whole(space, fails, budget(seed)).expect("the search found no failure").0
}

fn judged_whole(
    space: &InputSpace,
    fails: &dyn Fn(&Input) -> bool,
    budget: Budget,
) -> Option<(Shrunk, usize)> {
    let mut predicate = solution(fails);
    let mut cases = stages(space, budget.effort, budget.seed).flat_map(|stage| stage.cases);
    let case =
        cases.find(|case| predicate.first_failing(&[case.input(space)]).unwrap().is_some())?;
    let shrunk = shrink(space, &case, &mut predicate, budget).unwrap();
    assert!(fails(&shrunk.input));
    Some((shrunk, predicate.failures))
}

fn shrunk(layout: &str, constraints: &str, fails: fn(&[i128]) -> bool) -> (Vec<i128>, bool) {
    let space = space(layout, constraints);
    let (shrunk, _) = judged(&space, fails, budget(1)).unwrap();
    (numbers(&space, &shrunk.input), shrunk.is_minimal)
}

#[test]
fn each_planted_bug_is_found_and_shrunk_to_the_fewest_tokens() {
    let mut misses = Vec::new();
    for bug in PLANTED_BUGS {
        let space = space(bug.layout, bug.constraints);
        for seed in 1..=2 {
            let found = judged(&space, bug.fails, budget(seed))
                .map(|(shrunk, _)| text(&space, &shrunk.input));
            if found.as_ref().map(|text| text.split_whitespace().count()) != Some(bug.fewest) {
                misses.push((bug.name, seed, found));
            }
        }
    }
    assert_eq!(misses, []);
}

#[test]
fn values_are_made_as_small_as_they_can_be() {
    let of = |name: &str| {
        let bug = PLANTED_BUGS.iter().find(|bug| bug.name == name).unwrap();
        shrunk(bug.layout, bug.constraints, bug.fails).0
    };
    assert_eq!(of("tallest"), [4, 2, 2, 1, 2]);
    assert_eq!(of("strict tops"), [4, 1, 2, 2, 1]);
    assert_eq!(of("rare value"), [3, 1, 1, 999_999_999]);
    assert_eq!(of("one component"), [3, 1, 2, 3]);
    assert_eq!(of("largest stamp"), [2, 4, 2, 3]);
    assert_eq!(of("stale update").iter().max(), Some(&3));
    assert_eq!(
        shrunk("x", "|x| <= 10^38", |t| t[0] < -123_456_789_012_345).0,
        [-123_456_789_012_346]
    );
}

#[test]
fn minimal_is_claimed_only_when_every_shorter_input_passed() {
    let repeats = |t: &[i128]| t[1..].windows(2).any(|pair| pair[0] == pair[1]);
    assert_eq!(shrunk("n; a[n]", "1 <= n <= 100; |a[i]| <= 20", repeats), (vec![2, 0, 0], true));
    assert_eq!(shrunk("n; a[n]", "1 <= n <= 100; |a[i]| <= 10^9", repeats), (vec![2, 0, 0], false));
    assert_eq!(
        shrunk("x n; a[n]", "1 <= n <= 9; 1 <= x, a[i] <= 10^9", |t| t[0] > 4),
        (vec![5, 1, 1], true)
    );
    // Only the proof comes upon the one short input that fails.
    assert_eq!(
        shrunk("n; a[n]", "1 <= n <= 9; 0 <= a[i] <= 150", |t| t[0] > 1 || t[1] == 113),
        (vec![1, 113], true)
    );
}

#[test]
fn a_string_is_minimal_only_when_every_shorter_one_passed() {
    let letters = |constraints, fails| {
        let (codes, is_minimal) = shrunk("s", constraints, fails);
        (codes.len(), is_minimal)
    };
    assert_eq!(letters("1 <= |s| <= 100; s in [a-z]", |t| t.len() >= 30), (30, false));
    assert_eq!(letters("1 <= |s| <= 100; s in [ab]", |t| t.len() >= 5), (5, true));
}

#[test]
fn a_count_that_fills_a_word_is_shrunk() {
    let fails = |t: &[i128]| t[0] > 2 && t[1] == u64::MAX.into();
    let (found, _) = shrunk("n m; a[n]", "1 <= n <= 100; 1 <= a[i] <= m < 2^64", fails);
    assert_eq!(found, [3, u64::MAX.into(), 1, 1, 1]);
}

#[test]
fn a_triangle_is_shrunk_by_its_rows() {
    for layout in ["n; n { a[i] }", "n; n-1 { a[n-i] }"] {
        let fails = |t: &[i128]| t[1..].iter().filter(|&&value| value > 900).count() > 3;
        assert_eq!(shrunk(layout, "2 <= n <= 100; 0 <= a <= 1000", fails).0.len(), 7);
    }
}

#[test]
fn a_long_failure_keeps_its_recipe_and_the_size_that_passed() {
    let space = space(DRAIN.0, DRAIN.1);
    let (found, _) = judged(&space, |t| t[0] >= 2000, budget(1)).unwrap();
    assert_eq!(found.passing_size, Some(1999));
    assert_eq!(space.make(&found.recipe.unwrap()), found.input);
    let (found, _) = judged(&space, |t| t[0] >= 70, budget(1)).unwrap();
    assert_eq!(numbers(&space, &found.input), [vec![70], vec![1; 70]].concat());
}

#[test]
fn a_pass_at_the_margin_does_not_undo_the_resizing() {
    let space = space(DRAIN.0, DRAIN.1);
    let fails = |input: &Input| matches!(numbers(&space, input)[0], 1000..1050 | 1100..);
    let mut predicate = solution(&fails);
    let recipe = Recipe::new(2, Some(3000), Some(Shape::Ascending));
    let (resized, _) = resize::least_failing(&space, &recipe, &mut predicate, false).unwrap();
    assert!(matches!(resized.size(), Some(1100..1200)), "{resized:?}");
}

#[test]
fn costly_failures_are_few() {
    let space = space(DRAIN.0, DRAIN.1);
    let is_slow = |t: &[i128]| t[0] > 30 && t[1..].iter().sum::<i128>() > 1_000_000_000;
    let (found, failures) =
        judged(&space, is_slow, Budget { is_costly: true, ..budget(1) }).unwrap();
    assert!(failures <= 16 && space.description().tokens(&found.input) < 40, "{failures}");
}

#[test]
fn every_candidate_is_legal() {
    for (fixture, seed) in FIXTURES.iter().zip(1..) {
        let space = fixture.space();
        let start = space.make(&Recipe::new(seed, Some(12), None));
        let least = text(&space, &start).len() / 2;
        let fails = |input: &Input| {
            fixture.check(&space, input);
            text(&space, input).len() >= least
        };
        let mut predicate = solution(&fails);
        let (case, budget) =
            (LazyInput::Given(start.clone()), Budget { effort: 1, ..budget(seed) });
        let found = shrink(&space, &case, &mut predicate, budget).unwrap().input;
        assert!(fails(&found) && Complexity::of(&space, &found) <= Complexity::of(&space, &start));
    }
}

#[test]
fn two_cases_that_clash_are_picked_out_of_hundreds() {
    let space = space("t; t { n; a[n] }", "1 <= t, n <= 1000; 1 <= a[i] <= 10^9");
    let cases = (0..900).map(|case| {
        format!("4\n{}\n", Vec::from_iter((1..=4).map(|at| (10 * case + at).to_string())).join(" "))
    });
    let start = space.description().read(&format!("900\n{}", String::from_iter(cases))).unwrap();
    let clashes = |all: Vec<i128>| all.contains(&3001) && all.contains(&7004);
    let fails = |input: &Input| clashes(numbers(&space, input));
    let mut predicate = solution(&fails);
    let found = shrink(&space, &LazyInput::Given(start), &mut predicate, budget(1)).unwrap();
    assert!(space.description().tokens(&found.input) <= 5);
}
