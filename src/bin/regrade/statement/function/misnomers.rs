//! Statements that call one parameter by two names, as `mat` in a constraint and `matrix` in a sample.

use super::examples::{Examples, ShownParameter};
use crate::model::failure::Notes;
use crate::statement::signature::{Vocabulary, WordList};

/// Teaches `vocabulary` each such name in the constraints' `lines` or the `story`.
pub fn learn(
    lines: &[String],
    story: &[String],
    examples: &Examples,
    vocabulary: &mut Vocabulary,
    notes: &mut Notes,
) {
    let is_known = |word: &&str| examples.parameters.iter().any(|one| one.name == *word);
    let strangers = |sentences| {
        Vec::from_iter(indexed_names(sentences).into_iter().filter(|word| !is_known(word)))
    };
    let (in_lines, in_story) = (strangers(lines), strangers(story));
    let is_named = |one: &&ShownParameter| {
        lines.iter().any(|line| WordList::of(line).all().any(|word| word == one.name))
    };
    let lists =
        Vec::from_iter(examples.parameters.iter().filter(|one| one.depth > 0 || one.is_text()));
    let unnamed = Vec::from_iter(lists.iter().filter(|one| !is_named(one)));
    for word in in_lines.iter().chain(in_story.iter().filter(|word| !in_lines.contains(word))) {
        let alike = Vec::from_iter(lists.iter().filter(|one| are_alike(word, &one.name)));
        let meant = match (&alike[..], &unnamed[..]) {
            // The story's `num` may well be something else than `nums`, unless its parts are named.
            ([one], _) if in_lines.contains(word) || one.depth == 2 => one,
            ([], [one])
                if in_lines == [*word] && !WordList::of(&lines.join(" ")).has("Node . val") =>
            {
                one
            }
            _ => continue,
        };
        vocabulary.add_alias(word, &meant.name);
        notes.push(format!("`{word}` is read as `{}`", meant.name));
    }
}

/// The words that are used as lists, each once.
fn indexed_names(sentences: &[String]) -> Vec<&str> {
    let mut names = Vec::new();
    for words in sentences.iter().map(|sentence| WordList::of(sentence)) {
        for at in (0..words.count()).filter(|&at| words.end_of("[~i~]/.~length", at + 1).is_some())
        {
            let name = words.word(at);
            names.extend(
                (name.starts_with(char::is_alphabetic) && !names.contains(&name)).then_some(name),
            );
        }
    }
    names
}

/// A singular and its plural, or `mat` and `matrix`.
fn are_alike(one: &str, other: &str) -> bool {
    let singular = |name: &str| {
        name.strip_suffix("ies")
            .map_or(name.trim_end_matches('s').into(), |stem| stem.to_owned() + "y")
    };
    singular(one) == singular(other)
        || matches!((one, other), ("mat", "matrix") | ("matrix", "mat"))
}
