//! An output whose content may be right, and whose form is not.

use crate::judge::engine::Engine;
use crate::judge::test::Outcome;
use crate::model::verdict::Verdict;
use crate::run::verdict::tokens;

/// For a wrong answer.
pub fn hint(engine: &Engine<'_>, outcome: &Outcome) -> Option<String> {
    let (output, expected) = (&outcome.run.stdout[..], outcome.expected.as_deref()?.trim_ascii());
    let lower_case = |text| tokens(text).map(<[u8]>::to_ascii_lowercase);
    let hint = match tokens(output).next_back() {
        _ if tokens(output).eq(tokens(expected)) => {
            "Only the spaces or line ends differ from the answer, and the checker counts them."
        }
        None if engine.solution.is_function => {
            "Its result is empty. A function that returns nothing is judged by its first list."
        }
        None => "It printed nothing on standard output.",
        _ if expected.is_empty() => {
            "The expected output is empty. If it should not be, the fault is the reference's."
        }
        _ if str::from_utf8(expected).is_err() => {
            "The expected output is not UTF-8, and outputs are compared byte for byte."
        }
        _ if str::from_utf8(output).is_err() => "The output is not valid UTF-8 text.",
        _ if engine.oracle.checker.is_some() => return None,
        _ if lower_case(output).eq(lower_case(expected)) => {
            "Only the case of the letters differs. If the problem allows that, pass --ignore-case."
        }
        Some(last) if last == expected && output.iter().any(u8::is_ascii_alphabetic) => {
            "The last thing printed is right. Print only the answer; send prompts and debugging to standard error."
        }
        _ if is_reordered(expected, output) && outcome.remark.is_none() => {
            "These are the right values in another order. If the problem allows several answers, give a --checker."
        }
        _ => return None,
    };
    Some(hint.into())
}

/// For a crash or a timeout that came after the whole answer.
pub fn right_until_the_end(engine: &Engine<'_>, outcome: &Outcome) -> Option<String> {
    let then = match outcome.verdict {
        Verdict::WrongAnswer => return None,
        Verdict::RuntimeError => "did not exit with code 0",
        _ => "kept running",
    };
    let expected = outcome.expected.as_deref().filter(|answer| !answer.trim_ascii().is_empty())?;
    let is_right =
        engine.matcher(&outcome.test).difference(expected, &outcome.run.stdout).is_none();
    is_right.then(|| format!("It printed the right answer, but then {then}."))
}

fn is_reordered(expected: &[u8], got: &[u8]) -> bool {
    let [mut expected, mut got] = [expected, got].map(|output| Vec::from_iter(tokens(output)));
    expected.sort_unstable();
    got.sort_unstable();
    expected == got
}
