//! Turns what is said of nodes and calls into words about the layout's own names.

use super::calls;
use super::layout::shape_of;
use super::words::WordList;
use crate::model::call::{Kind, Method, Parameter, Signature};
use crate::model::failure::{Notes, quoted};

const IS: &str = "is/are/will~be/is~guaranteed~to~be/forms/represents";
const STRUCTURE: &str = "tree/trees/list/lists/bst";
const WHICH: &str = "the/a/each/both/every/given/input/two/binary/search/singly/linked/-";

/// The names that a function's constraints may use, and what each stands for.
pub struct Vocabulary {
    /// With the kinds that the constraints show, and no name that has two meanings.
    pub signature: Signature,
    /// A word, and all that it stands for. A line that uses it is said of each.
    pub aliases: Vec<(String, Vec<String>)>,
    /// Whether a line bounds a class's calls in all.
    has_total: bool,
}

/// A parameter that is made of nodes.
struct NodeParameter<'a> {
    name: &'a str,
    is_tree: bool,
    /// Whether it is a list of trees or of linked lists.
    is_many: bool,
}

impl NodeParameter<'_> {
    fn whole(&self) -> String {
        format!("{}{}", self.name, if self.is_many { "[i]" } else { "" })
    }

    fn value(&self) -> String {
        self.whole() + if self.is_many { "[j]" } else { "[i]" }
    }
}

/// What a parameter of this name is, beside a `text` that speaks of nodes.
pub fn node_kind(name: &str, text: &WordList) -> Option<Kind> {
    let has_tree = text.has("binary~tree/binary~trees/binary~search~tree/bst")
        || text.has("nodes in the/each/both tree/trees");
    let has_list =
        text.has("linked -? list/lists") || text.has("nodes in the/each/both list/lists");
    let name = name.to_ascii_lowercase();
    let many = |kind| Kind::List(Box::new(kind));
    Some(match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
        stem if stem.contains("root") && has_tree => Kind::Tree,
        "tree" | "p" | "q" | "t" if has_tree && text.has("Node . val") => Kind::Tree,
        "trees" if has_tree => many(Kind::Tree),
        "head" | "heada" | "headb" | "list" | "l" if has_list => Kind::LinkedList,
        "lists" if has_list => many(Kind::LinkedList),
        "root" if text.has("Node . val") => Kind::Tree,
        "head" if text.has("Node . val") => Kind::LinkedList,
        _ => return None,
    })
}

impl Vocabulary {
    pub fn of(signature: &Signature, constraints: &str) -> Self {
        let (mut signature, text) = (signature.clone(), WordList::of(constraints));
        for parameter in signature.parameters.iter_mut().filter(|each| each.kind.is_none()) {
            parameter.kind = node_kind(&parameter.name, &text);
        }
        let has_total = calls::has_total(constraints, &signature.methods);
        let mut vocabulary = Self { aliases: Vec::new(), signature, has_total };
        vocabulary.part_namesakes();
        // Rust writes `max_load` where a statement has `maxLoad`.
        let names = Vec::from_iter(vocabulary.parameters().map(|each| each.name.clone()));
        for name in names.iter().filter(|name| name.contains('_')) {
            let is_alike = |word: &&str| word.eq_ignore_ascii_case(&name.replace('_', ""));
            let alike =
                text.all().filter(is_alike).find(|word| !names.iter().any(|own| own == word));
            alike.into_iter().for_each(|word| vocabulary.add_alias(word, name));
        }
        vocabulary
    }

    /// Leaves out the methods that seem to be the class's own, unless `constraints` name them.
    pub fn without_helpers(mut self, constraints: &str, notes: &mut Notes) -> Self {
        let text = WordList::of(constraints);
        let is_own = |method: &mut Method| method.is_helper && !text.has(&method.name);
        let helpers = Vec::from_iter(
            self.signature.methods.extract_if(.., is_own).map(|one| quoted(&one.name)),
        );
        if !helpers.is_empty() {
            let helpers = helpers.join(", ");
            notes.push(format!("not called, as they seem to be helpers: {helpers}; to have one called, name it in the line on calls"));
        }
        self
    }

    /// Those of the function, or of the constructor and then of each method.
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        let of_methods = self.signature.methods.iter().flat_map(|method| &method.parameters);
        self.signature.parameters.iter().chain(of_methods)
    }

    /// `name` and the words that stand for it alone, as a choice in a pattern.
    pub fn spellings(&self, name: &str) -> String {
        let others = self.aliases.iter().filter(|alias| alias.1 == [name]).map(|alias| &*alias.0);
        Vec::from_iter(others.chain([name])).join("/")
    }

    pub fn add_alias(&mut self, word: &str, meaning: &str) {
        match self.aliases.iter_mut().find(|alias| alias.0 == word) {
            Some((_, meanings)) if meanings.iter().any(|each| each == meaning) => {}
            Some((_, meanings)) => meanings.push(meaning.to_owned()),
            None => self.aliases.push((word.to_owned(), vec![meaning.to_owned()])),
        }
    }

    /// Methods may share a name among themselves, if it is one number or string in all of them.
    /// Any other namesake is renamed after its method.
    fn part_namesakes(&mut self) {
        let (mut shared, mut renamed) = (Vec::<Parameter>::new(), Vec::new());
        for method in &mut self.signature.methods {
            for parameter in &mut method.parameters {
                let is_list = parameter.kind.as_ref().is_some_and(|kind| shape_of(kind).0 > 0);
                let is_namesake = |other: &Parameter| other.name == parameter.name;
                let clashes = self.signature.parameters.iter().any(is_namesake)
                    || shared
                        .iter()
                        .any(|other| is_namesake(other) && (is_list || other != parameter));
                if clashes {
                    let own = format!("{}_{}", method.name, parameter.name);
                    renamed.push((std::mem::replace(&mut parameter.name, own.clone()), own));
                }
                shared.push(parameter.clone());
            }
        }
        for (word, own) in renamed {
            self.add_alias(&word, &word);
            self.add_alias(&word, &own);
        }
    }

    /// Each line stays one line, so that an error names the right one.
    pub fn plain_text(&self, constraints: &str) -> String {
        let plain_line = |line: &str| {
            let words = WordList::of(line);
            let ends = (0..=words.count()).filter(|&at| matches!(words.word(at), ";" | ""));
            let mut start = 0;
            let parts = Vec::from_iter(
                ends.map(|end| words.part(std::mem::replace(&mut start, end + 1)..end)),
            );
            let plain = Vec::from_iter(parts.iter().map(|part| self.plain(part)));
            if plain == parts { line.to_owned() } else { plain.join("; ") }
        };
        Vec::from_iter(constraints.split('\n').map(plain_line)).join("\n")
    }

    /// One constraint, as one or several parted by `;`.
    pub fn plain(&self, line: &str) -> String {
        let words = WordList::of(line);
        if let Some(formula) = calls::plain(&words, &self.signature.methods, self.has_total) {
            return formula;
        }
        let subjects = self.node_subjects(&words);
        let mut lines = Vec::from_iter(subjects.iter().map(|one| of_nodes(one, &subjects, &words)));
        lines.dedup();
        if lines.is_empty() {
            lines.push(line.to_owned());
        }
        let mut all = Vec::from_iter(lines.iter().flat_map(|line| self.without_aliases(line)));
        let last = all.pop().unwrap_or_default();
        // Only the last may end in a stop.
        String::from_iter(all.iter().map(|line| format!("{}; ", without_stop(line)))) + &last
    }

    fn without_aliases(&self, line: &str) -> Vec<String> {
        let words = WordList::of(line);
        let versions = (0..words.count()).filter_map(|at| self.meanings_at(&words, at));
        let version = |version: usize| {
            words.rewritten(|at| {
                let (end, all) = self.meanings_at(&words, at)?;
                Some((end, all.get(version).or(all.last())?.clone()))
            })
        };
        (0..versions.map(|each| each.1.len()).max().unwrap_or(1)).map(version).collect()
    }

    /// Where the alias that begins `at` that word ends, and all that it stands for.
    fn meanings_at(&self, words: &WordList, at: usize) -> Option<(usize, Vec<String>)> {
        let meanings = |word: &str| Some(&self.aliases.iter().find(|alias| alias.0 == word)?.1);
        // `x_(j+1)` is the value after `x_j`.
        if let Some(end) = words.end_of("(/{ i/j/k +/- 1 )/}", at + 1) {
            let all = meanings(&[words.word(at), words.word(at + 2)].concat())?;
            let next = |one: &String| {
                Some(format!("{}[i{}1]", one.rsplit_once('_')?.0, words.word(at + 3)))
            };
            return Some((end, all.iter().map(next).collect::<Option<_>>()?));
        }
        // In "no duplicate edges" the word is plain English.
        let before = at.checked_sub(1).map_or("", |before| words.word(before));
        let is_prose =
            before.len() > 3 && !words.is_code(at) && words.end_of("[/.~length", at + 1).is_none();
        Some((at + 1, meanings(words.word(at)).filter(|_| !is_prose)?.clone()))
    }

    /// The trees and lists that a line names, or else all of the kind that it speaks of.
    fn node_subjects(&self, line: &WordList) -> Vec<NodeParameter<'_>> {
        let mut all = Vec::from_iter(self.parameters().filter_map(|parameter| {
            let (kind, is_many) = match parameter.kind.as_ref()? {
                Kind::List(inner) => (&**inner, true),
                kind => (kind, false),
            };
            let (name, is_tree) = (&parameter.name, *kind == Kind::Tree);
            (is_tree || *kind == Kind::LinkedList).then_some(NodeParameter {
                name,
                is_tree,
                is_many,
            })
        }));
        let is_named = |one: &NodeParameter| line.all().any(|word| word == one.name);
        let is_meant =
            |one: &NodeParameter| line.has(if one.is_tree { "tree/trees" } else { "list/lists" });
        if all.iter().any(is_named) {
            all.retain(is_named);
        } else if all.iter().any(is_meant) {
            all.retain(is_meant);
        }
        all
    }
}

/// A stop that stands alone may be one of a string's characters.
fn without_stop(line: &str) -> &str {
    line.trim_end().strip_suffix('.').filter(|rest| !rest.ends_with(' ')).unwrap_or(line)
}

/// `line`, as it is said of `one` of its `subjects`.
fn of_nodes(one: &NodeParameter, subjects: &[NodeParameter], line: &WordList) -> String {
    let names = Vec::from_iter(subjects.iter().map(|each| each.name)).join("/");
    let it = format!(
        "{WHICH}* {names}/{STRUCTURE} {names}/{STRUCTURE}/and~{}*",
        names.replace('/', "/and~")
    );
    let whole = one.whole();
    for (words, property) in [
        ("binary~search~tree/binary~search~trees/bst", "bst"),
        ("complete binary? tree?", "complete"),
        ("perfect binary? tree?", "perfect"),
    ] {
        if one.is_tree && line.is(&format!("{it} {IS} a? valid? {words}")) {
            return format!("{property}({whole})");
        }
    }
    if line.is("each/every node has a distinct/unique value") {
        return format!("{} are distinct", one.value());
    }
    if line.is(&format!("{it} {IS} not~empty/non~-~empty")) {
        return format!("1 <= {whole}.length");
    }
    let total = if subjects.len() == 1 && !one.is_many { "total? " } else { "" };
    let count = format!("the? {total}number of the? nodes");
    let values = "Node~.~val/node~'~s~value/nodes~'~values/node~values/node~value";
    let of_nodes = "values/value/elements in/of/on all? the/each? nodes/node";
    let phrases = [
        (format!("{count} in/of {it}"), format!("{whole}.length")),
        (count, format!("{whole}.length")),
        (format!("the/tree/list* {values}"), one.value()),
        (format!("the? {of_nodes} in/of {it}"), one.value()),
        (format!("the? {of_nodes}"), one.value()),
        (format!("the? values/elements in/of {it}"), one.value()),
        (format!("{} . val", one.name), one.value()),
        ("each/every node has a distinct/unique value".into(), one.value() + " are distinct and"),
        ("each/every node has a value".into(), one.value() + " is"),
        (format!("both/each? of? {it} will? have/has values"), one.value() + " is"),
        ("is the range".into(), "is in the range".into()),
        (format!("the/each/both given/input/binary/linked/-* {STRUCTURE}"), whole.clone()),
    ];
    let plain = line.rewritten(|at| {
        let is_indexed = |end: &usize| line.word(*end) == "[" && line.word(*end - 1) != "range";
        let found = |(pattern, plain): &(String, String)| {
            Some((line.end_of(pattern, at).filter(|end| !is_indexed(end))?, plain.clone()))
        };
        phrases.iter().find_map(found)
    });
    // "The number of nodes is n" gives that number a name.
    let words = WordList::of(&plain);
    let name = words.find("length is").map(|found| words.word(found.end));
    match name
        .filter(|name| name.len() == 1 && words.is(&format!("{} . length is {name}", one.name)))
    {
        Some(name) => format!("{name} == {whole}.length"),
        None => plain,
    }
}
