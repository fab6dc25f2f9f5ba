//! Every plan is legal, reaches its goal, and is as short as search can find.

use proptest::collection::vec;
use proptest::prelude::*;
use regrade::{Direction, Error, Plan, build, drain, level};

use crate::{brute, seeded};

/// Applies the steps one by one, checks them against `replay`, and counts the moves.
fn follow(plan: &Plan, start: &[i64], goal: &[i64]) -> i128 {
    assert!(plan.steps().len() <= start.len());
    let mut row: Vec<i128> = start.iter().map(|&height| height.into()).collect();
    for step in plan.steps() {
        assert!(step.times() > 0 && !step.columns().is_empty());
        let sign = if step.direction() == Direction::Raise { 1 } else { -1 };
        row[step.columns()].iter_mut().for_each(|height| *height += sign * step.times());
    }
    assert!(row.into_iter().eq(goal.iter().map(|&height| i128::from(height))));
    assert_eq!(plan.replay(start).unwrap(), goal);
    plan.steps().iter().map(|step| step.times()).sum()
}

fn checked_build(row: &[i64]) -> i128 {
    let solution = build::solve(row).unwrap();
    assert!(solution.plan().steps().iter().all(|step| step.direction() == Direction::Raise));
    assert_eq!(follow(solution.plan(), &vec![0; row.len()], row), solution.answer());
    assert_eq!(build::minimum(row), Ok(solution.answer()));
    solution.answer()
}

fn checked_build_from(start: &[i64], target: &[i64]) -> i128 {
    let solution = build::solve_from(start, target).unwrap();
    assert_eq!(follow(solution.plan(), start, target), solution.answer());
    assert_eq!(build::minimum_from(start, target), Ok(solution.answer()));
    solution.answer()
}

fn checked_level(row: &[i64]) -> i128 {
    let solution = level::solve(row);
    for step in solution.plan().steps() {
        let (prefix, suffix) = (step.columns().start == 0, step.columns().end == row.len());
        assert!(if step.direction() == Direction::Raise {
            prefix && suffix
        } else {
            prefix || suffix
        });
    }
    assert_eq!(follow(solution.plan(), row, &vec![0; row.len()]), solution.answer());
    assert_eq!(level::minimum(row), solution.answer());
    solution.answer()
}

fn checked_drain(row: &[i64]) -> i128 {
    let solution = drain::solve(row);
    for step in solution.plan().steps() {
        assert_eq!((step.direction(), step.columns().len()), (Direction::Lower, 1));
    }
    assert!(brute::water(solution.result()).iter().all(|&depth| depth == 0));
    assert_eq!(follow(solution.plan(), row, solution.result()), solution.answer());
    assert_eq!(drain::minimum(row), solution.answer());
    let leftmost = drain::peak_costs(row).iter().position(|&cost| cost == solution.answer());
    assert_eq!(solution.peak(), leftmost);
    solution.answer()
}

fn extreme_height() -> impl Strategy<Value = i64> {
    prop_oneof![any::<i64>(), Just(i64::MIN), Just(i64::MAX), -2..3i64]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn build_is_optimal(row in vec(0..4i64, 0..7)) {
        prop_assert_eq!(checked_build(&row), brute::build(&row));
    }

    #[test]
    fn build_from_is_optimal(pairs in vec((-2..3i64, -2..3i64), 0..5)) {
        let (start, target): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        prop_assert_eq!(checked_build_from(&start, &target), brute::build_from(&start, &target));
    }

    #[test]
    fn level_is_optimal(row in vec(-2..3i64, 0..5)) {
        prop_assert_eq!(checked_level(&row), brute::level(&row));
    }

    #[test]
    fn drain_is_optimal(row in vec(-1..3i64, 0..8)) {
        prop_assert_eq!(checked_drain(&row), brute::drain(&row));
    }

    #[test]
    fn plans_hold_at_any_height(pairs in vec((extreme_height(), extreme_height()), 0..40)) {
        let (row, other): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        checked_build(&Vec::from_iter(row.iter().map(|height| height & i64::MAX)));
        checked_build_from(&row, &other);
        checked_level(&row);
        checked_drain(&row);
    }
}

#[test]
fn replay_refuses_a_row_that_does_not_suit() {
    let solution = build::solve(&[1, 2]).unwrap();
    let short = solution.plan().replay(&[0]);
    assert!(matches!(short, Err(Error::LengthMismatch { expected: 2, found: 1, .. })));
    assert_eq!(solution.plan().replay(&[0, i64::MAX]), Err(Error::Overflow));
}
