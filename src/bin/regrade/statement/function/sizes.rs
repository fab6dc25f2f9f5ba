//! The sizes that a story gives: "an `m x n` grid", "of length `n`", "of the same length".

use super::claims::ArgumentClaim;
use super::properties::{ParameterPhrase, phrases};
use super::story::Story;
use crate::model::call::Parameter;
use crate::statement::signature::{Vocabulary, WordList, shape_of};

/// `lines` are the statement's constraints.
pub fn stated(story: &Story, lines: &[String], vocabulary: &Vocabulary) -> Vec<ArgumentClaim> {
    let mut sizes = Vec::new();
    for (sentence, words) in story.presentations() {
        let all = phrases(&words, vocabulary);
        for ParameterPhrase { head, subjects, .. } in &all {
            let depth = |subject: &&Parameter| subject.kind.as_ref().map_or((0, false), shape_of);
            let lists = subjects.iter().filter(|subject| depth(subject) != (0, false));
            for (place, subject) in lists.enumerate() {
                let (name, (depth, is_text)) = (&subject.name, depth(subject));
                let sides = dimensions(head).filter(|_| depth + usize::from(is_text) > 1);
                let paths = [format!("{name}.length"), format!("{name}[i].length")];
                let found = sides.map_or(Vec::from_iter(length(head, name, place)), Vec::from);
                sizes.extend(
                    paths.into_iter().zip(found).map(|(path, size)| (sentence, path, size)),
                );
            }
        }
        let lists = all.iter().flat_map(|phrase| &phrase.subjects);
        let lists = Vec::from_iter(
            lists.filter(|one| one.kind.as_ref().is_some_and(|kind| shape_of(kind) != (0, false))),
        );
        if words.has("of/have/having/with the? same/equal length/lengths/size") {
            for pair in lists.windows(2) {
                sizes.push((
                    sentence,
                    format!("{}.length", pair[0].name),
                    format!("{}.length", pair[1].name),
                ));
            }
        }
    }
    // A letter that nothing else uses says nothing.
    let is_used = |size: &String| {
        let mut words = lines.iter().flat_map(|line| WordList::of(line).all().collect::<Vec<_>>());
        !size.chars().all(char::is_alphabetic)
            || sizes.iter().filter(|other| WordList::of(&other.2).has(size)).count() > 1
            || vocabulary.parameters().any(|parameter| parameter.name == *size)
            || words.any(|word| word == size)
    };
    let claim = |(sentence, path, size): &(&String, String, String)| ArgumentClaim {
        written: Some((*sentence).clone()),
        readings: vec![format!("{path} == {size}")],
    };
    sizes.iter().filter(|each| is_used(&each.2)).map(claim).collect()
}

fn is_size(word: &str) -> bool {
    let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
    !word.is_empty()
        && letters.len() <= 1
        && letters.chars().all(|c| c.is_alphabetic() && c != 'a' && c != 'D')
}

/// The `m` and `n` of `m x n`.
fn dimensions(words: &WordList) -> Option<[String; 2]> {
    let is_side = |at: usize| is_size(words.word(at)) || matches!(words.word(at), "rows" | "cols");
    let is_alone = |at: usize| !matches!(words.word(at), "+" | "-" | "*" | "^" | "x");
    let is_product = |&at: &usize| {
        matches!(words.word(at), "x" | "×" | "*")
            && is_side(at - 1)
            && is_side(at + 1)
            && is_alone(at + 2)
            && at.checked_sub(2).is_none_or(is_alone)
    };
    let at = (1..words.count()).find(is_product)?;
    Some([at - 1, at + 1].map(|side| words.word(side).to_owned()))
}

/// The `n - 1` of "of length `n - 1`", and the `n` of "`nums`, consisting of `n` integers".
/// "Of lengths `n` and `m`" gives each list the one at its own `place`.
fn length(words: &WordList, name: &str, place: usize) -> Option<String> {
    let formula = |start: usize| {
        let mut end = start + usize::from(is_size(words.word(start)));
        while end > start
            && matches!(words.word(end), "+" | "-" | "−" | "*")
            && is_size(words.word(end + 1))
        {
            end += 2;
        }
        let goes_on = words.end_of("^/x/[/or/to/*/-/+", end).is_some();
        (end > start && !goes_on).then_some(start..end)
    };
    if let Some(several) =
        words.find("of/with length/lengths/size/sizes").and_then(|found| formula(found.end))
        && words.word(several.end) == "and"
        && let Some(second) = formula(several.end + 1)
    {
        return [several, second].get(place).map(|size| words.part(size.clone()).replace('`', ""));
    }
    let measured = words.find("of/with/has/having a/the? same/equal/even/odd? length/size of?");
    let measured = measured.filter(|_| {
        !words.has("strings/words/arrays/lists ,? each/all? of length/size")
            || words.has("two/three/both")
    });
    let counted = || {
        let start = words.find(&format!(
            "array/list/string/{name} consisting/containing/made? of/with? exactly?"
        ));
        let starts = start.into_iter().flat_map(|found| found.end..found.end + 3);
        let things = "distinct/unique/positive/non~-~negative/lowercase* integers/strings/numbers/elements/characters/words/digits";
        starts.filter_map(formula).find(|size| words.end_of(things, size.end).is_some())
    };
    let size = measured.and_then(|found| formula(found.end)).or_else(counted)?;
    Some(words.part(size).replace('`', ""))
}
