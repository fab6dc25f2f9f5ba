//! State that one call, or one case, leaves to the next. No test here has a reference.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;

fn calls(is_leetcodes: bool, body: fn(&mut Vec<i128>, &mut Vec<i128>) -> Option<String>) -> Report {
    let solution = function(Callee { is_leetcodes, ..Callee::default() }, body);
    judged(Oracle::of(&described(ONE_LIST)), solution).unwrap()
}

fn greatest_so_far(list: &mut Vec<i128>, lasting: &mut Vec<i128>) -> Option<String> {
    lasting.append(list);
    lasting.iter().max().map(i128::to_string)
}

#[test]
fn the_shortest_run_of_calls_is_shown() {
    let text = page(&calls(true, greatest_so_far));
    assert!(text.starts_with("WA") && text.contains("The last call passes alone"), "{text}");
    assert!(
        text.contains("a = [1]\n            a = [0]\n  expected  1\n            0\n"),
        "{text}"
    );
    assert!(text.contains("test box\n[1]\n[0]\n"), "{text}");

    let report = calls(true, |list, lasting| {
        lasting.push(0);
        (lasting.len() < 3).then(|| list.len().to_string())
    });
    assert_eq!(summary(&report), "RE 0 / 0 / 0");
}

#[test]
fn state_is_only_a_note_where_the_judge_may_start_afresh() {
    let report = calls(false, greatest_so_far);
    assert_eq!(report.verdict(), Verdict::Accepted);
    assert_notes(&report, "With (a = [1]) then (a = [0]) in one process");
}

#[test]
fn neither_a_sound_cache_nor_drawing_lots_is_a_leftover() {
    static DRAWS: AtomicUsize = AtomicUsize::new(0);
    let cached = calls(true, |list, lasting| {
        lasting.extend_from_slice(list);
        Some(list.len().to_string())
    });
    let random = calls(true, |_, _| Some(DRAWS.fetch_add(1, Relaxed).to_string()));
    assert_eq!([summary(&cached), summary(&random)], ["AC", "AC"]);
}

/// Each case is one number, and `answer` gets it after all those before it.
fn cases(count: &str, keys: &str, answer: fn(&[i128]) -> String) -> String {
    let problem = described(&format!(
        "input = '{count}; {count} {{ x }}'\nconstraints = '1 <= {count} <= 5; 0 <= x <= 99'\n{keys}"
    ));
    let solution = of_rows(|all, _| {
        printing(String::from_iter((1..=all.len()).map(|end| answer(&all[..end]) + "\n")))
    });
    summary(&judged(Oracle::of(&problem), solution).unwrap())
}

#[test]
fn a_case_may_not_depend_on_those_before_it() {
    let total: fn(&[i128]) -> String = |seen| seen.iter().sum::<i128>().to_string();
    assert_eq!(cases("t", "", total), "WA 2 / 1 / 0");
    // Queries look like cases, and a sample may show that the dependence is meant.
    assert_eq!(cases("q", "", total), "AC");
    assert_eq!(cases("t", "sample = [{ input = '2 3 4', output = '3 7' }]", total), "AC");
    assert_eq!(cases("t", "several-answers = true", total), "AC");
}

#[test]
fn labels_and_rules_between_cases_are_no_change() {
    let labelled: fn(&[i128]) -> String = |seen| {
        let rule = if seen.len() > 1 { "-----\n" } else { "" };
        format!("{rule}Case #{}: {}", seen.len(), seen[seen.len() - 1])
    };
    assert_eq!(cases("t", "", labelled), "AC");
    assert_eq!(cases("t", "", |seen| format!("Case #{}: {}", seen.len(), seen[0])), "WA 2 / 1 / 0");
}
