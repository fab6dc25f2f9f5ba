mod function_statements;
mod functions;
mod grammar;
mod inputs;
mod manual;
mod pasted;
mod refusals;
mod round_trip;
mod sentences;

use super::parse;
use crate::description::Description;
use crate::model::failure::{Failure, Notes, Refusal};

fn described(layout: &str, constraints: &str) -> Description {
    parse(layout, constraints, &mut Notes::new())
        .unwrap_or_else(|failure| panic!("{layout} with {constraints}: {failure:?}"))
}

fn refusal(failure: Failure) -> Refusal {
    let Failure::Refused(refusal) = failure else { panic!("{failure:?}") };
    *refusal
}

/// A `/` in `text` ends a line.
fn is_legal(description: &Description, text: &str) -> bool {
    let input = description.read(&(text.replace('/', "\n") + "\n"));
    input.is_ok_and(|input| {
        assert_eq!(description.allows(&input), description.check(&input).is_ok());
        description.allows(&input)
    })
}

/// Both lists part their inputs with commas.
fn assert_tells_apart(description: &Description, legal: &str, illegal: &str) {
    for (texts, wanted) in [(legal, true), (illegal, false)] {
        for text in texts.split(", ") {
            let said = (&description.layout_text, &description.constraints_text);
            assert_eq!(is_legal(description, text), wanted, "{text} under {said:?}");
        }
    }
}
