//! Functions' results, and the keys that say how they compare.

use super::*;
use crate::judge::function::ResultSource;

type Body = fn(&mut Vec<i128>) -> Option<String>;

fn beside(keys: &str, result: ResultSource, reference: Body, solution: Body) -> Report {
    let problem = described(&format!("{ONE_LIST}{keys}"));
    let made =
        |body: Body| function(Callee { result, ..Callee::default() }, move |list, _| body(list));
    judged(answered_by(&problem, made(reference)), made(solution)).unwrap()
}

fn returning(keys: &str, reference: Body, solution: Body) -> Report {
    beside(keys, ResultSource::Returned, reference, solution)
}

const SAME: Body = |list| Some(format!("{list:?}"));
const BACKWARDS: Body = |list| Some(format!("{:?}", Vec::from_iter(list.iter().rev())));

#[test]
fn a_wrong_answer_is_shown_as_leetcode_would_and_names_the_key_that_excuses_it() {
    let text = page(&returning("", SAME, BACKWARDS));
    assert!(text.contains("input     a = [0,1]\n  expected  [0,1]\n  got       [1,0]"), "{text}");
    assert!(text.contains("--any-order 1"), "{text}");
    assert_eq!(summary(&returning("any-order = 1", SAME, BACKWARDS)), "AC");

    let [third, rounded]: [Body; 2] =
        [|_| Some("0.3333333333".into()), |_| Some("0.333333".into())];
    assert!(page(&returning("", third, rounded)).contains("--tolerance"));
    assert_eq!(summary(&returning("tolerance = 1e-5", third, rounded)), "AC");

    let text = page(&returning("", |_| Some(r#""a b""#.into()), |_| Some(r#""a  b""#.into())));
    assert!(text.contains(r#"got       "a  b""#) && text.contains("string's spaces"), "{text}");
}

#[test]
fn where_several_answers_are_right_a_difference_is_only_unchecked() {
    let report = returning("several-answers = true", SAME, BACKWARDS);
    assert!(report.verdict() == Verdict::Accepted && report.unchecked > 0);
    assert_notes(&report, "--checker");
    let report = returning("several-answers = true", SAME, |_| Some("0".into()));
    assert!(page(&report).starts_with("AC: accepted, but no answer was checked\n"));
    let cycle = |_: &mut Vec<i128>| Some("<a list with a cycle>".into());
    assert_eq!(summary(&returning("several-answers = true", SAME, cycle)), "WA 0");
}

#[test]
fn a_list_that_is_changed_in_place_is_compared_or_else_mentioned() {
    let sorts: Body = |list| {
        list.sort_unstable();
        Some(list.len().to_string())
    };
    let counts: Body = |list| Some(list.len().to_string());
    for result in [ResultSource::Argument(0), ResultSource::Prefix(0)] {
        assert_eq!(summary(&beside("", result, sorts, counts)), "WA 1 0");
    }
    assert_notes(&returning("", sorts, counts), "--result a");
    assert!(!page(&returning("", sorts, sorts)).contains("--result"));
    assert!(!page(&returning("", counts, sorts)).contains("--result"));
}

#[test]
fn a_reference_rules_out_what_breaks_an_unchecked_rule() {
    let keys = "unchecked = 'There is a 7.'";
    let place: Body = |list| Some(list.iter().position(|&value| value == 7)?.to_string());
    let report = returning(keys, place, place);
    assert_eq!((report.verdict(), report.unchecked), (Verdict::Accepted, 0));
    assert_notes(&report, "taken to be illegal");

    let last: Body = |list| Some(list.iter().rposition(|&value| value == 7)?.to_string());
    let report = returning(keys, place, last);
    assert_eq!(summary(&report), "WA 7 7");
    assert!(
        page(&report).contains("\n  This counts only if the input also meets:\n  - There is a 7.")
    );

    // A sample is known to meet the rule, so it is shown as it is.
    let sample = format!("{keys}\nsample = [{{ input = 'a = [3,7,7]', output = '1' }}]");
    let report = returning(&sample, place, last);
    assert!(summary(&report) == "WA 3 7 7" && !page(&report).contains("counts only"));
}

#[test]
fn a_samples_answer_is_typed_only_if_its_input_is() {
    let verdict = |input: &str, output: &str, result: &'static str| {
        let sample = format!("sample = [{{ input = '{input}', output = '{output}' }}]");
        let problem = described(&format!("{ONE_LIST}{sample}"));
        let solution = function(Callee::default(), move |_, _| Some(result.into()));
        judged(Oracle::of(&problem), solution).unwrap().verdict().to_string()
    };
    assert_eq!(verdict("5", "5", "[5]"), "AC");
    assert_eq!(verdict("a = [5]", "5", "[5]"), "WA");
    assert_eq!(verdict("[5]", "0.66667", "0.6666666666666666"), "AC");
}

#[test]
fn leading_items_are_read_as_leetcode_writes_them() {
    let problem = described(&format!("{ONE_LIST}result = 'a[:return]'"));
    for (answer, items) in [("2, a = [1,2,_]", "[1,2]\n"), ("0, a = [_]", "[]\n"), ("[1]", "[1]\n")]
    {
        let example = problem.example(b"a = [1,1,2]", Some(answer.as_bytes())).unwrap();
        assert_eq!(example.answer.unwrap(), items.as_bytes());
    }
}

#[test]
fn results_of_a_foreign_type_do_not_pass_for_equal() {
    let problem = described(ONE_LIST);
    let made = || function(Callee::default(), |_, _| Some("<a dict>".into()));
    let refusal = judged(answered_by(&problem, made()), made()).err().unwrap();
    assert!(refusal.in_brief().contains("a dict, which cannot be compared"));
}

#[test]
fn a_solution_method_that_forgets_to_return_is_not_taken_to_work_in_place() {
    use crate::model::call::Signature;
    let source = |is_solution_method, is_reference_void| {
        let own = Signature { returns_nothing: true, is_solution_method, ..Signature::default() };
        let reference = Signature { returns_nothing: is_reference_void, ..Signature::default() };
        ResultSource::of(&described(ONE_LIST), &own, Some(&reference)).unwrap()
    };
    assert_eq!(source(true, false), ResultSource::Returned);
    assert_eq!([source(true, true), source(false, false)], [ResultSource::Argument(0); 2]);
}
