//! Says which inputs are legal and which outputs are right. A test and an output come in, and a
//! [`Ruling`] goes out. The answer comes with the test, or from our solver, or from `reference.rs`.
//! The user's `checker.rs` rules if there is one, and otherwise `matcher.rs` compares the tokens.

mod checker;
mod matcher;
mod reference;
mod tool;
mod validator;

use std::sync::Arc;

pub use checker::{Checker, Ruling};
pub use matcher::Matcher;
pub use reference::Reference;
pub use tool::Tool;
pub use validator::Validator;

use super::test::{Purpose, Test};
use crate::model::decode::decode;
use crate::model::failure::{Failure, Result};
use crate::model::text::{escaped, shorten};
use crate::problem::{Answer, Example, Problem};
use crate::run::verdict::tokens;

pub struct Oracle<'a> {
    pub problem: &'a Problem,
    pub reference: Option<Reference<'a>>,
    pub checker: Option<Checker<'a>>,
    pub validator: Option<Validator<'a>>,
}

pub enum Expected {
    /// The input breaks a promise of the problem.
    Illegal,
    Unknown,
    Known(Arc<[u8]>),
}

impl<'a> Oracle<'a> {
    /// With none of the user's programs.
    pub fn of(problem: &'a Problem) -> Self {
        Self { problem, reference: None, checker: None, validator: None }
    }

    /// Whether anything can tell a wrong output to a generated input from a right one.
    pub fn has_answers(&self) -> bool {
        self.problem.solver.is_some() || self.reference.is_some() || self.checker.is_some()
    }

    pub fn is_valid(&self, test: &Test) -> Result<bool> {
        self.validator.as_ref().map_or(Ok(true), |validator| validator.accepts(test))
    }

    pub fn expected(
        &self,
        test: &Test,
        purpose: Purpose,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Expected> {
        Ok(match (&test.answer, &self.problem.solver, &self.reference) {
            (Some(answer), ..) => Expected::Known(answer.clone()),
            (None, Some(solver), _) => solver
                .answer(&test.input)?
                .map_or(Expected::Illegal, |text| Expected::Known(text.as_bytes().into())),
            (None, None, Some(reference)) => reference
                .answer(test, purpose, is_wanted)?
                .map_or(Expected::Unknown, Expected::Known),
            (None, None, None) => Expected::Unknown,
        })
    }

    /// For the output of a function or a program on this test.
    pub fn matcher(&self, test: &Test, is_function: bool) -> Matcher {
        let reference = self.reference.as_ref().filter(|_| test.answer.is_none());
        let is_result = reference.is_some_and(|reference| reference.solution.is_function);
        let is_across_forms = is_function != is_result && self.problem.solver.is_none();
        Matcher { is_across_forms, ..Matcher::of(&self.problem.file) }
    }

    pub fn rule(
        &self,
        test: &Test,
        expected: Option<&[u8]>,
        output: &[u8],
        is_function: bool,
        purpose: Purpose,
    ) -> Result<Ruling> {
        let ruling = self.compare(test, expected, output, is_function, purpose)?;
        let reference = self.reference.as_ref().filter(|_| test.answer.is_none());
        let (Ruling::Wrong(_), Some(reference), Some(expected)) = (&ruling, reference, expected)
        else {
            return Ok(ruling);
        };
        let difference = self.matcher(test, is_function).difference(expected, output);
        let has_overflowed = difference
            .is_some_and(|difference| reference.has_overflowed(test, &difference))
            || (purpose == Purpose::Confirm && reference.shifts_into_sign(test)?);
        Ok(if has_overflowed { Ruling::Unchecked } else { ruling })
    }

    fn compare(
        &self,
        test: &Test,
        expected: Option<&[u8]>,
        output: &[u8],
        is_function: bool,
        purpose: Purpose,
    ) -> Result<Ruling> {
        if let Some(checker) = &self.checker {
            let lacks_answer = expected.is_none() && self.reference.is_some();
            return match lacks_answer {
                true => Ok(Ruling::Unchecked),
                false => checker.rule(test, output, expected, purpose),
            };
        }
        let Some(expected) = expected else { return Ok(Ruling::Unchecked) };
        let matcher = self.matcher(test, is_function);
        if matcher.difference(expected, output).is_none() {
            return Ok(Ruling::Right);
        }
        if let Some(solver) = self.problem.solver.as_ref().filter(|one| one.answer == Answer::Row) {
            let fault = solver.fault_in_rows(&test.input, &Vec::from_iter(tokens(output)))?;
            return Ok(fault.map_or(Ruling::Right, |fault| Ruling::Wrong(Some(fault))));
        }
        if test.answer.is_some()
            && !self.problem.is_package
            && matcher.difference(decode(expected).text.as_bytes(), output).is_none()
        {
            let cause = format!("the answer to the test {} is not UTF-8", test.in_brief());
            return Err(Failure::new(cause, "save it as UTF-8, as the solution's output is"));
        }
        Ok(Ruling::Wrong(None))
    }

    /// Fails if the reference contradicts an answer that came with an example.
    pub fn check_reference(&self, examples: &[Example]) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        for example in examples {
            let test = Test::of_example(self.problem, example)?;
            let Some(answer) = test.answer.as_deref() else { continue };
            let Some(own) = reference.answer(&test, Purpose::Confirm, &|| true)? else { continue };
            let is_function = reference.solution.is_function;
            let ruling = self.rule(&test, Some(answer), &own, is_function, Purpose::Search)?;
            if matches!(ruling, Ruling::Wrong(_)) {
                let [own, answer] =
                    [&own, answer].map(|text| shorten(&escaped(text.trim_ascii()), 60));
                let input = test.in_brief();
                return Err(Failure::new(
                    format!(
                        "the reference gives `{own}` for the example {input}, whose answer is `{answer}`"
                    ),
                    "mend the reference or that answer; if both are right, give a --checker or a --tolerance",
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::fakes::built_in;

    fn rule(name: &str, input: &str, output: &str) -> Option<bool> {
        let problem = built_in(name);
        let test = Test::new(&problem, problem.read(input.as_bytes()).unwrap()).unwrap();
        let oracle = Oracle::of(&problem);
        let Expected::Known(expected) = oracle.expected(&test, Purpose::Search, &|| true).unwrap()
        else {
            return None;
        };
        let ruling = oracle.rule(&test, Some(&expected), output.as_bytes(), false, Purpose::Search);
        Some(matches!(ruling.unwrap(), Ruling::Right))
    }

    #[test]
    fn each_version_wants_its_own_form_of_the_answer() {
        for (name, input, right, wrong) in [
            ("drain", "3\n2 1 2", "1", "4"),
            ("leetcode-2866", "3\n2 1 2", "4", "1"),
            ("codeforces-1313c2", "3\n2 1 2", "2 1 1", "1 1 1"),
            ("codeforces-1313c2", "3\n2 1 2", "1 1 2", "1 2 1"),
            ("codeforces-1700c", "2\n1\n-3\n2\n1 2", "3\n2", "3\n5"),
            ("usaco-drought", "1\n2\n1 2", "-1", "2"),
        ] {
            let rulings = [right, wrong].map(|output| rule(name, input, output));
            assert_eq!(rulings, [Some(true), Some(false)], "{name}");
        }
    }

    #[test]
    fn an_input_that_breaks_a_promise_is_no_test() {
        assert_eq!(rule("luogu-p3980", "2 1\n1 1\n1 1 5", "-1"), None);
        assert_eq!(rule("luogu-p3980", "2 1\n1 1\n1 2 5", "5"), Some(true));
    }
}
