//! What a story says of its parameters in passing: "a sorted array `nums` of distinct integers".
//!
//! Each word of [`PROPERTIES`] in a sentence that presents the input must be matched by a rule in
//! the description. If no rule can be added for it, the sentence goes unchecked.

use super::claims::{ArgumentClaim, tree_rule};
use super::story::Story;
use crate::description::grammar::{NOWHERE, Term};
use crate::description::resolve::limits_of;
use crate::description::{Description, Expr};
use crate::model::call::{Kind, Parameter};
use crate::statement::signature::{Vocabulary, WordList, innermost, shape_of};

#[derive(Clone, Copy, PartialEq)]
enum StoryProperty {
    Distinct,
    Sorted,
    Permutation,
    Binary,
    Positive,
    Parity,
    Palindrome,
    Balanced,
    SearchTree,
    FullLevels,
    Tree,
    Connected,
    Acyclic,
    /// One that no rule is written for.
    Other,
    /// Like `Other`, in words so common that they count only where a parameter is given.
    Hinted,
}
use StoryProperty::*;

/// The words for each, and the pieces of strict text that show it to be enforced.
#[rustfmt::skip]
const PROPERTIES: &[(StoryProperty, &str, &[&str])] = &[
    (Distinct, "distinct/unique/no~duplicate/no~duplicates/without~duplicates", &["distinct(", "permutation(", "increasing(", "decreasing(", "bst(", "count(", " != "]),
    (Sorted, "sorted/increasing/decreasing/ascending/descending", &["sorted(", "increasing(", "decreasing(", "+1]", "+ 1]"]),
    (Permutation, "permutation/permutations", &["permutation(", "rearranged("]),
    (Binary, "binary string/strings/array/arrays/matrix/matrices/grid/2d/integer", &[" in ", "<= 1\n", "boolean("]),
    (Positive, "positive", &[]),
    (Parity, "even/odd length/integer/integers/number", &["% 2", "%2"]),
    (Palindrome, "palindromic string", &["palindrome("]),
    (Balanced, "balanced/valid parentheses/brackets", &["balanced("]),
    (SearchTree, "binary~search~tree/binary~search~trees/bst/bsts", &["bst(", "sorted("]),
    (FullLevels, "complete/perfect binary", &["complete(", "perfect("]),
    (Tree, "tree/trees", &["tree(", "parents("]),
    (Connected, "connected ,/and? undirected/weighted/simple* graph", &["connected(", "tree(", "parents("]),
    (Connected, "reach/visit/reached any/every/from", &["connected(", "tree("]),
    (Connected, "all the? cities/nodes/vertices/rooms/servers/computers are connected", &["connected(", "tree("]),
    (Hinted, "different/pairwise", &["distinct(", "permutation(", "increasing(", " != "]),
    (Hinted, "multiple~of/divisible~by", &["%"]),
    (Hinted, "subset~of/subsequence~of/substring~of/prefix~of/power~of/rearrangement/shuffled", &["among(", "rearranged("]),
    (Acyclic, "acyclic/dag/no~cycles", &["acyclic(", "tree(", "parents("]),
    (Other, "smallest/largest/shortest/tallest/lowest/highest first", &["sorted(", "creasing("]),
    (Other, "separated", &["spaced("]),
    (Other, "leading", &["spaced(", " != \"0\""]),
    (Other, "prime/primes", &["prime("]),
    (Other, "valid/rotated/format/formatted/disjoint/non~-~overlapping/not~overlap/no~two/full~binary/traversal/encoded\
        /exactly/at~most~one/at~least~one/twice/symmetric/mountain/anagram/convex\
        /simple~graph/no~self/cycle/is~always/are~always/never", &[]),
];

/// The part of a sentence that is about some of the parameters.
pub struct ParameterPhrase<'a> {
    whole: WordList<'a>,
    /// Its words before any that begin to say what the values mean.
    pub head: WordList<'a>,
    pub subjects: Vec<&'a Parameter>,
}

/// "An array `a`, and an integer `k`" is two phrases.
pub fn phrases<'a>(words: &WordList<'a>, vocabulary: &'a Vocabulary) -> Vec<ParameterPhrase<'a>> {
    let is_start = |&at: &usize| {
        let is_about_one = vocabulary.parameters().any(|one| one.name == words.word(at + 1));
        words
            .end_of(
                ",/and/as~well~as/along~with and? a/an/another/two/three/the~integer/the~array",
                at,
            )
            .is_some()
            || words.word(at) == "where"
                && is_about_one
                && matches!(words.word(at + 2), "is" | "are")
    };
    let mut ends = Vec::from_iter((1..words.count()).filter(is_start));
    ends.push(words.count());
    let mut start = 0;
    let phrase = |end: usize| {
        let whole = WordList::of(words.part(std::mem::replace(&mut start, end)..end));
        let meaning = "where/which/whose/representing/denoting/indicating/describing/such~that/denotes/indicates/is~the";
        let cut = (1..whole.count()).find(|&at| whole.end_of(meaning, at).is_some());
        let head = WordList::of(whole.part(0..cut.unwrap_or(whole.count())));
        let is_named = |one: &&Parameter| {
            let spellings = vocabulary.spellings(&one.name);
            let is_mention = |at: usize| {
                spellings.split('/').any(|word| word == head.word(at)) && head.word(at + 1) != "["
            };
            (0..head.count()).any(|at| is_mention(at) && (one.name != "a" || head.is_code(at)))
        };
        ParameterPhrase {
            subjects: vocabulary.parameters().filter(is_named).collect(),
            whole,
            head,
        }
    };
    ends.into_iter().map(phrase).collect()
}

/// One property that one phrase speaks of.
pub struct Said<'a> {
    pub sentence: &'a String,
    property: StoryProperty,
    evidence: &'static [&'static str],
    /// If the phrase names none, a rule on any will do.
    subject: Option<&'a Parameter>,
    /// The lines that would enforce it, likeliest first.
    readings: Vec<String>,
}

pub fn said<'a>(story: &'a Story, vocabulary: &'a Vocabulary) -> Vec<Said<'a>> {
    let is_list =
        |one: &&Parameter| one.kind.as_ref().is_some_and(|kind| shape_of(kind) != (0, false));
    let lists = Vec::from_iter(vocabulary.parameters().filter(is_list));
    let mut all = Vec::new();
    for (sentence, words) in story.presentations() {
        let is_given = words.has("given/there~is/there~are/there~exists/you~have");
        for ParameterPhrase { whole, head, mut subjects } in phrases(&words, vocabulary) {
            if subjects.iter().any(is_list) {
                subjects.retain(is_list);
            } else if subjects.is_empty()
                && is_given
                && lists.len() == 1
                && head.has("array/list/string/tree/matrix")
            {
                subjects.clone_from(&lists);
            }
            // A parameter may be called `encoded` or `tree`.
            let is_said = |pattern| {
                (0..whole.count())
                    .any(|at| !whole.is_code(at) && whole.end_of(pattern, at).is_some())
            };
            for &(property, pattern, evidence) in PROPERTIES.iter().filter(|each| is_said(each.1)) {
                let is_of_graph = matches!(property, Tree | Connected | Acyclic);
                let is_direct = is_given
                    && (is_of_graph || head.has(pattern) && !head.has("rotated/by"))
                    && !head.has("not/if");
                let mut add = |subject: Option<&'a Parameter>| {
                    let mut readings = readings(property, subject, &head);
                    if property == Tree && !readings.is_empty() {
                        readings.extend(
                            lists
                                .iter()
                                .filter(|list| is_of_tree(list))
                                .filter_map(|list| tree_rule(list)),
                        );
                    }
                    readings.retain(|_| is_direct);
                    all.push(Said { sentence, property, evidence, subject, readings });
                };
                match &subjects[..] {
                    _ if property == Positive && !is_direct => {}
                    _ if is_of_graph && lists.is_empty() => {}
                    _ if property == Hinted && (!is_given || subjects.is_empty()) => {}
                    [_, ..] if !is_of_graph => subjects.iter().for_each(|&one| add(Some(one))),
                    _ => add(None),
                }
            }
        }
    }
    all
}

fn is_of_tree(list: &Parameter) -> bool {
    matches!(&*list.name, "edges" | "parent" | "parents" | "par")
}

fn readings(property: StoryProperty, subject: Option<&Parameter>, head: &WordList) -> Vec<String> {
    let (name, kind) = subject.map_or(("", None), |one| (&*one.name, one.kind.as_ref()));
    let (depth, is_text) = kind.map_or((0, false), shape_of);
    let is_tree = kind.map(innermost) == Some(&Kind::Tree);
    let values = name.to_owned() + &["[i]", "[j]", "[k]"][..depth.min(3)].concat();
    let of =
        |properties: &[&str]| properties.iter().map(|each| format!("{each}({name})")).collect();
    match property {
        Tree if !head.has("binary/started") => vec!["The graph is a tree".into()],
        Connected => vec!["The graph is connected".into()],
        Acyclic => vec!["The graph is a DAG".into()],
        _ if subject.is_none() => Vec::new(),
        Distinct if depth == 1 => of(&["distinct"]),
        Distinct if depth == 2 && head.has("matrix/grid") => of(&["alldistinct"]),
        Distinct if depth == 0 && is_text => vec![format!("All characters of {name} are distinct")],
        Sorted if depth != 1 || is_tree => Vec::new(),
        Sorted if head.has("non~-~increasing") => of(&["nonincreasing"]),
        Sorted if head.has("strictly decreasing") => of(&["decreasing"]),
        Sorted if head.has("non~-~decreasing/non~-~descending") => of(&["sorted"]),
        Sorted if head.has("decreasing/descending") => of(&["decreasing", "nonincreasing"]),
        Sorted if head.has("strictly/increasing") => of(&["increasing", "sorted"]),
        Sorted => of(&["sorted"]),
        Permutation if depth == 1 => {
            vec![
                format!("permutation({name}, 0, {name}.length - 1)"),
                format!("permutation({name}, 1, {name}.length)"),
            ]
        }
        Binary if is_text => vec![format!("{values} in [01]")],
        Binary => vec![format!("0 <= {values} <= 1")],
        Positive if !is_text => vec![format!("0 < {values}")],
        Parity => {
            let remainder = u8::from(head.has("odd"));
            let number =
                if head.has("even/odd length") { format!("{name}.length") } else { values };
            vec![format!("{number} % 2 == {remainder}")]
        }
        Palindrome => of(&["palindrome"]),
        Balanced if is_text => of(&["balanced"]),
        SearchTree if is_tree => of(&["bst", "sorted"]),
        FullLevels if is_tree => of(if head.has("perfect") { &["perfect"] } else { &["complete"] }),
        _ => Vec::new(),
    }
}

impl Said<'_> {
    /// What would enforce it, unless `description` does so already.
    pub fn claim(&self, description: &Description) -> Option<ArgumentClaim> {
        let is_wanted = !self.readings.is_empty() && !self.is_enforced(description);
        is_wanted.then(|| ArgumentClaim { written: None, readings: self.readings.clone() })
    }

    pub fn is_enforced(&self, description: &Description) -> bool {
        let found =
            self.subject.and_then(|one| description.referent(&Term::plain(&one.name, &NOWHERE)));
        let names = found.map_or(Vec::new(), |found| found.names);
        if self.property == Positive {
            let is_above_zero = |limit: &Expr| !matches!(limit, Expr::Number(..=0));
            let is_positive =
                |&name| limits_of(&description.constraints, name, false).iter().any(is_above_zero);
            return self.readings.is_empty() || names.iter().any(is_positive);
        }
        let is_on_subject = |line: &str| {
            let is_own = |word: &str| names.iter().any(|&name| description[name].text == word);
            self.property == Parity || names.is_empty() || WordList::of(line).all().any(is_own)
        };
        let strict = description.strict_constraints() + "\n";
        let mut lines = strict.split_inclusive('\n').filter(|line| is_on_subject(line));
        lines.any(|line| self.evidence.iter().any(|piece| line.contains(piece)))
    }
}
