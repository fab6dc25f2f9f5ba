//! Reads the statement of a function or a class, as LeetCode writes them.
//!
//! A [`Statement`] comes in, perhaps with a solution's signature, and a [`Reading`] goes out. Read
//! [`read`] first. `examples` and `declarations` find the parameters, `misnomers` their other names,
//! and `tuples` the parts of their entries. Each line of constraints is a claim, and `story` adds those that the list leans
//! on. `claims` keeps as many as every sample meets, and `gaps` bounds what they leave open.

mod claims;
mod declarations;
mod examples;
mod gaps;
mod misnomers;
mod properties;
mod sizes;
mod story;
mod tuples;

use super::page::Statement;
use super::reading::Reading;
use super::signature::{Vocabulary, WordList, shape_of};
use crate::description::Description;
use crate::model::call::Signature;
use crate::model::failure::{Failure, Notes, Result};
use claims::{ArgumentClaim, Claims};
use examples::Examples;
use story::Story;

pub use examples::kind_of;

/// Each may be tried several times. The longest real lists have about twenty.
const MOST_LINES: usize = 100;

/// The names are the statement's. A `solution` tells what the samples cannot, such as a tree from a row.
pub fn read(statement: &Statement, solution: Option<&Signature>) -> Reading {
    reading(statement, solution).unwrap_or_else(|misfit| Reading {
        unchecked: statement.constraints.clone(),
        misfit: Some(misfit),
        ..Reading::default()
    })
}

/// The shape of the arguments that some tests give a function, with no bounds.
pub fn describe_tests(inputs: Vec<String>, solution: &Signature) -> Result<Description> {
    let samples = inputs.into_iter().map(|input| (input, String::new())).collect();
    let statement = Statement { samples, ..Statement::default() };
    let (signature, _) = examples::read(&statement, "", Some(solution), &mut Notes::new())?;
    super::rules::parse_for_function(&signature, "", &mut Notes::new())
}

fn reading(statement: &Statement, solution: Option<&Signature>) -> Result<Reading> {
    if statement.constraints.len() > MOST_LINES {
        let cause = format!("this statement has more than {MOST_LINES} lines of constraints");
        return Err(Failure::new(cause, "save only the problem's description"));
    }
    let lines = Vec::from_iter(statement.constraints.iter().map(|line| story::cleaned(line)));
    let story = Story::of(&statement.story);
    let mut notes = Notes::new();
    let whole_text = [story.sentences(), &lines].concat().join("\n");
    let (signature, samples) = examples::read(statement, &whole_text, solution, &mut notes)?;
    let mut vocabulary = Vocabulary::of(&signature, &lines.join("\n"));
    let examples = Examples::of(&vocabulary.signature, &samples);

    misnomers::learn(&lines, story.sentences(), &examples, &mut vocabulary, &mut notes);
    let tuples = tuples::named(&[&lines, story.sentences()].concat(), &examples, &mut vocabulary);
    let mut all = Vec::from_iter(tuples.into_iter().map(ArgumentClaim::ours));
    all.extend(first_positions(&vocabulary, &story).map(ArgumentClaim::ours));
    let listed = lines.iter().filter(|line| !is_aside(line) && !tuples::only_names_parts(line));
    all.extend(listed.map(|line| ArgumentClaim::of_line(line, &vocabulary)));
    all.extend(story.promises().map(|sentence| ArgumentClaim::of_line(sentence, &vocabulary)));
    all.extend(sizes::stated(&story, &lines, &vocabulary));
    let mut claims = Claims::settled(all, &vocabulary.signature, &examples)?;

    // What the story says of its parameters is needed only where the list does not repeat it.
    let said = properties::said(&story, &vocabulary);
    claims = claims.with(said.iter().filter_map(|one| one.claim(claims.description())))?;
    let stand_ins = gaps::fill(&mut claims, &examples)?;
    let mut unchecked = claims.unchecked();
    for one in said.iter().filter(|one| !one.is_enforced(claims.description())) {
        unchecked.extend((!unchecked.contains(one.sentence)).then(|| one.sentence.clone()));
    }
    unchecked.extend(stand_ins);

    let understood = claims.into_understanding();
    notes.extend(understood.notes);
    let is_class = !signature.methods.is_empty();
    Ok(Reading {
        layout: Some(understood.layout),
        constraints: understood.constraints,
        unchecked,
        function: is_class.then_some(signature.name),
        samples: Some(samples.into_iter().map(|sample| sample.texts).collect()),
        notes,
        misfit: None,
    })
}

/// Positions count from 0, unless the story says otherwise.
fn first_positions(vocabulary: &Vocabulary, story: &Story) -> impl Iterator<Item = String> {
    let has_positions = |kind| shape_of(kind) != (0, false);
    let lists =
        vocabulary.parameters().filter(move |one| one.kind.as_ref().is_some_and(has_positions));
    lists.map(|list| {
        let from_one =
            format!("1~-~indexed integer/array/of/integers/2d/string/binary/matrix* {}", list.name);
        let is_from_one = story.sentences().iter().any(|each| WordList::of(each).has(&from_one));
        format!("indexed({}, {})", list.name, u8::from(is_from_one))
    })
}

/// Whether a line of the list says nothing of the input: it sets a further task, or leads in to others.
fn is_aside(line: &str) -> bool {
    let words = WordList::of(line);
    line.trim_end().ends_with('?')
        || words.end_of("follow -? up", 0).is_some()
        || words.has("this question/problem is the same as")
        || words.is(
            "the? input/inputs/tests/testcases/test~cases is/are/will~be generated such/so that :",
        )
}
