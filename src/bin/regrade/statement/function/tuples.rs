//! The names that a statement gives to the parts of an entry, as in `edges[i] = [u_i, v_i]`.

use super::examples::{Examples, ShownParameter, items_of};
use crate::statement::signature::{Vocabulary, WordList};

/// A line for each list whose parts are named. Where two things would share a name, or a part is
/// one value of a row, `vocabulary` learns what the name stands for.
pub fn named(
    sentences: &[String],
    examples: &Examples,
    vocabulary: &mut Vocabulary,
) -> Vec<String> {
    let mut taken = Vec::from_iter(examples.parameters.iter().map(|each| each.name.clone()));
    let mut written_before = taken.clone();
    taken.extend(["i", "j", "n"].map(String::from));
    let mut lines = Vec::new();
    for list in examples.parameters.iter().filter(|list| matches!(list.depth, 1 | 2)) {
        let spellings = vocabulary.spellings(&list.name);
        let Some(parts) =
            sentences.iter().find_map(|sentence| parts_of(list, &spellings, sentence))
        else {
            continue;
        };
        let mut plain = Vec::new();
        for (at, &written) in parts.iter().enumerate() {
            let stem = ["_i", "_j", "_k"].iter().find_map(|index| written.strip_suffix(index));
            let mut stem = stem.unwrap_or(written).replace('_', "");
            if taken.contains(&stem) {
                stem = format!("{}_{stem}", list.name);
            }
            let meaning =
                if list.depth == 1 { format!("{}[{at}]", list.name) } else { format!("{stem}_i") };
            let is_new = !vocabulary.aliases.iter().any(|alias| alias.0 == written);
            if is_new && written_before.iter().any(|earlier| earlier == written) {
                vocabulary.add_alias(written, written);
            }
            vocabulary.add_alias(written, &meaning);
            written_before.push(written.to_owned());
            taken.push(stem);
            plain.push(meaning);
        }
        lines.push(match list.depth {
            1 => format!("{}.length == {}", list.name, parts.len()),
            _ => format!("{}[i] = [{}]", list.name, plain.join(", ")),
        });
    }
    lines
}

/// The names in the brackets that follow `list` in `sentence`, if each sample has that many parts.
fn parts_of<'a>(list: &ShownParameter, spellings: &str, sentence: &'a str) -> Option<Vec<&'a str>> {
    let words = WordList::of(sentence);
    let entries = if list.depth == 2 { items_of(&list.values) } else { list.values.clone() };
    let index = if list.depth == 2 { " [ i/j/k ]" } else { "" };
    let between = "=/is/a/an/the/of/form/pair/tuple/triplet/represented/by/as/array/contains/two/three/integers*";
    let named = format!("{spellings}{index} {between} [/(");
    // "An array `points`, where each point is `[x, y]`"
    let loose = || {
        let mention = words.find(spellings).filter(|_| list.depth == 2)?;
        let is_start =
            |at: &usize| words.end_of("is/as/form/pair/pairs/by/tuple [/(", *at - 2) == Some(*at);
        (mention.end + 2..words.count()).find(is_start)
    };
    let starts = (0..words.count()).filter_map(|at| words.end_of(&named, at)).chain(loose());
    let fits = |parts: &Vec<&str>| {
        entries.iter().all(|entry| entry.items().is_some_and(|items| items.len() == parts.len()))
    };
    starts.filter_map(|start| names_from(&words, start)).find(fits)
}

/// Two or more different names, with commas between them and a closing bracket after.
fn names_from<'a>(words: &WordList<'a>, start: usize) -> Option<Vec<&'a str>> {
    let mut names = Vec::new();
    for at in (start..).step_by(2) {
        let name = words.word(at);
        (name.starts_with(char::is_alphabetic) && !names.contains(&name)).then_some(())?;
        names.push(name);
        if words.word(at + 1) != "," {
            return (names.len() > 1 && matches!(words.word(at + 1), "]" | ")")).then_some(names);
        }
    }
    None
}

/// Whether a line of constraints is no more than `edges[i] = [u_i, v_i]`.
pub fn only_names_parts(line: &str) -> bool {
    let words = WordList::of(line);
    let start = words.end_of("[~i~]/[~j~]? = =? [", 1);
    let count = start.and_then(|start| Some(start + 2 * names_from(&words, start)?.len()));
    count.and_then(|count| words.end_of(".?", count)) == Some(words.count())
}
