//! Takes a sentence of the input section apart: which line it speaks of, how often that comes, and
//! the phrases that bring in values, such as "n distinct integers a_1, …, a_n".

use super::atoms::{AtomKind, Symbol, atoms, is_among, symbols};
use super::pieces::{ORDINALS, Piece, PieceKind, has_word, pieces};
use super::runs::{Mention, mentions};

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
const LINE_PLACES: &str = "next last final following only single same another new";
pub const LINES: &str = "lines line rows";
pub const CASES: &str =
    "cases case testcases testcase test-cases tests sets datasets scenarios blocks groups";
/// Verbs and the like that lead up to values.
const CARRIERS: &str = "contains contain containing consists consist consisting holds hold holding has have \
    having given gives give lists follow follows followed following described describes describe starts start begins begin opens \
    line lines row input there then comes come characterized represented written read reads includes provided \
    specified defined denoted finally";
/// What the values mean comes after these.
const GLOSS_OPENERS: &str = "where denoting denote denotes representing represent represents describing describe \
    describes indicating indicate indicates meaning mean means showing shows specifying defining define giving \
    corresponding respectively telling";
/// A noun after one of these was brought in before.
const BACK_REFERENCES: &str = "ith each every all these those both any no its their";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun {
    Number,
    Numbers,
    Text,
    Texts,
    Letter,
    Letters,
    Sequence,
    Tuples,
}

const NOUNS: &[(Noun, &str)] = &[
    (Noun::Number, "integer number value real token"),
    (Noun::Numbers, "integers numbers values reals tokens elements indices ints"),
    (Noun::Text, "string word name text pattern"),
    (Noun::Texts, "strings words names"),
    (Noun::Letter, "character letter symbol char"),
    (Noun::Letters, "characters letters symbols digits chars bits"),
    (Noun::Sequence, "sequence array list permutation sequences arrays"),
    (Noun::Tuples, "pairs triples"),
];

pub fn noun(piece: &Piece) -> Option<Noun> {
    NOUNS.iter().find(|(_, words)| piece.is(words)).map(|row| row.0)
}

#[derive(Clone, Debug)]
pub struct NounPhrase {
    pub noun: Option<Noun>,
    /// In TeX.
    pub count: Option<String>,
    pub names: Vec<Mention>,
    /// What it says of the values, without their names.
    pub words: Vec<Piece>,
    /// What they mean, which may hide a rule.
    pub gloss: Vec<Piece>,
}

/// The part of a sentence that speaks of one line, or of one repeated line.
#[derive(Clone, Debug)]
pub struct Passage {
    pub sentence: usize,
    pub pieces: Vec<Piece>,
    /// Whether it says which line, as "the second line" does.
    pub names_a_line: bool,
    /// How often it comes, in TeX, and whether that counts lines rather than cases.
    pub repeat: Option<(String, bool)>,
    pub phrases: Vec<NounPhrase>,
}

pub fn passages(all: &[Piece], sentence: usize) -> Vec<Passage> {
    let starts = (1..all.len()).filter(|&at| begins_passage(all, at));
    let ends = Vec::from_iter([0].into_iter().chain(starts).chain([all.len()]));
    ends.windows(2).map(|ends| passage(&all[ends[0]..ends[1]], sentence)).collect()
}

/// "… and the second line …", or "…, followed by n lines".
fn begins_passage(all: &[Piece], at: usize) -> bool {
    let is_joint = |piece: &Piece| piece.is("and then followed while") || piece.is_mark(",;");
    let is_filler = |piece: &&Piece| piece.is("the by in on each of follow there are come");
    let rest = &all[at + all[at..].iter().take_while(is_filler).count()..];
    let is_repeat = |rest: &[Piece]| repeat_at(rest).is_some_and(|(_, _, is_lines)| is_lines);
    let is_next =
        rest.first().is_some_and(|first| first.is("next following")) && is_repeat(&rest[1..]);
    is_joint(&all[at - 1])
        && (names_a_line(rest) || is_next || is_repeat(rest))
        && all[..at].iter().any(|piece| piece.name().is_some() || noun(piece).is_some())
}

fn names_a_line(pieces: &[Piece]) -> bool {
    let is_place = |piece: &Piece| piece.is(ORDINALS) || piece.is(LINE_PLACES) && !piece.is("same");
    pieces.first().is_some_and(is_place)
        && pieces[1..].iter().take(2).any(|piece| piece.is("line row"))
}

pub fn count_of(piece: &Piece) -> Option<String> {
    match piece.kind {
        PieceKind::Name(_) | PieceKind::Amount => Some(piece.bare().to_owned()),
        // `(n - 1)`, with the brackets outside the formula.
        PieceKind::Aside if matches!(&pieces(&piece.text)[..], [only] if only.kind == PieceKind::Amount) => {
            Some(piece.bare().to_owned())
        }
        _ => {
            NUMBER_WORDS.split(' ').position(|word| piece.is(word)).map(|number| number.to_string())
        }
    }
}

pub fn is_adjective(piece: &Piece) -> bool {
    let others = "of the and or is are in on to by for with that which from as where if be at then";
    matches!(piece.kind, PieceKind::Word(_))
        && noun(piece).is_none()
        && count_of(piece).is_none()
        && ![others, CARRIERS, GLOSS_OPENERS].iter().any(|words| piece.is(words))
}

/// For "n lines" and "t test cases": the count, how many pieces that takes, and whether it is lines.
fn repeat_at(pieces: &[Piece]) -> Option<(String, usize, bool)> {
    let count = count_of(pieces.first()?).filter(|count| count != "1")?;
    let is_passed = |piece: &&Piece| {
        piece.kind == PieceKind::Aside
            || piece.is("following")
            || is_adjective(piece) && !piece.is(CASES) && !piece.is(LINES)
    };
    let passed = pieces[1..].iter().take(3).take_while(is_passed).count();
    let is_plural =
        |piece: &Piece| matches!(&piece.kind, PieceKind::Word(word) if word.ends_with('s'));
    match pieces.get(1 + passed) {
        Some(next) if next.is(LINES) || next.is(CASES) => Some((count, passed + 2, next.is(LINES))),
        _ => Some((count, 2 + pieces[1..=passed].iter().position(is_plural)?, false)),
    }
}

fn passage(pieces: &[Piece], sentence: usize) -> Passage {
    let lead = &pieces[..(0..pieces.len()).find(|&at| is_head(pieces, at)).unwrap_or(pieces.len())];
    let is_promise = has_word(lead, "guaranteed guarantee guarantees")
        || has_word(lead, "not no") && !has_word(lead, "line lines")
        || has_word(pieces, "hacks hack please");
    let mut found = Passage {
        sentence,
        pieces: pieces.to_vec(),
        names_a_line: !is_promise && (0..pieces.len()).any(|at| names_a_line(&pieces[at..])),
        repeat: None,
        phrases: Vec::new(),
    };
    // A section may be only "Single integer n."
    let is_carried = pieces.len() < 8 && (0..pieces.len()).any(|at| is_bounded_list(pieces, at))
        || has_word(pieces, CARRIERS)
        || pieces.len() > 2 && is_counted_list(pieces, 1)
        || pieces.first().is_some_and(|first| first.is("first next"))
        || has_word(pieces, CASES) && has_word(pieces, "is");
    if is_promise || !is_carried {
        return found;
    }
    let mut rest = pieces.to_vec();
    let head = lead.len();
    let gloss = head + gloss_start(&rest[head..]);
    let is_announced =
        has_word(pieces, "next following follow follows followed then subsequent remaining last");
    let repeat = (0..gloss).find_map(|at| {
        let (count, taken, is_lines) = repeat_at(&rest[at..])?;
        let is_name = at > head && rest[at].name().is_some() && noun(&rest[at - 1]).is_some();
        let is_sure = rest[at + taken - 1].is(CASES) || is_lines || is_announced && at < head;
        (is_sure && !is_name).then_some((at..at + taken, count, is_lines))
    });
    if let Some((range, count, is_lines)) = repeat {
        found.repeat = Some((count, is_lines));
        let word = Piece {
            kind: PieceKind::Word("lines".into()),
            text: "lines".into(),
            ..rest[range.start]
        };
        rest.splice(range, [word]);
    }
    found.phrases = phrases(&rest);
    found
}

/// Whether a phrase's noun, or its first name if it has none, stands there.
fn is_head(pieces: &[Piece], at: usize) -> bool {
    let (before, next) = (&pieces[..at], pieces.get(at + 1));
    if pieces[at].name().is_some() {
        // "The j-th integer is a_j" names what was brought in before.
        let is_explained = before.windows(2).any(|pair| {
            pair[0].is("ith each") && (noun(&pair[1]).is_some() || pair[1].is("element"))
        });
        let is_verb = |piece: &Piece| {
            piece.is(CARRIERS) && !piece.is("line lines following input") || piece.is_mark(":")
        };
        return (before.last().is_some_and(is_verb)
            || is_bounded_list(pieces, at) && !is_explained)
            && counted_noun(&pieces[at..]).is_none()
            && repeat_at(&pieces[at..]).is_none();
    }
    let start = phrase_start(pieces, at);
    let determiners = &pieces[start.saturating_sub(1)..at];
    let is_subject = has_word(determiners, "the this each these")
        && !has_word(before, CARRIERS)
        && !has_word(before, "is are");
    let is_spoken_of = is_subject || before.last().is_some_and(|word| word.is(BACK_REFERENCES));
    let is_verb = pieces[at].is("number") && next.is_some_and(|next| next.is("in on"));
    noun(&pieces[at]).is_some() && !is_spoken_of && !is_verb
}

/// The first piece that is not of the list of names which `pieces` open with.
fn after_list(pieces: &[Piece]) -> Option<&Piece> {
    let is_listed = |piece: &&Piece| {
        matches!(piece.kind, PieceKind::Name(_) | PieceKind::Dots)
            || piece.is("and")
            || piece.is_mark(",")
    };
    pieces.iter().find(|piece| !is_listed(piece))
}

/// Names that are new and have their bounds straight after them need no noun.
fn is_bounded_list(pieces: &[Piece], at: usize) -> bool {
    let Some(name) = pieces[at].name().filter(|name| !is_among(&name.stem, "i j")) else {
        return false;
    };
    let mentions = |piece: &Piece| symbols(&piece.text).iter().any(|other| other.stem == name.stem);
    let aside = after_list(&pieces[at..]).filter(|aside| aside.kind == PieceKind::Aside);
    aside.is_some_and(mentions) && !pieces[..at].iter().any(mentions)
}

/// The noun that the first piece counts.
fn counted_noun(pieces: &[Piece]) -> Option<Noun> {
    count_of(pieces.first()?)?;
    let is_passed = |piece: &&Piece| is_adjective(piece) || piece.kind == PieceKind::Aside;
    noun(pieces[1..].iter().find(|piece| !is_passed(piece))?)
}

fn gloss_start(pieces: &[Piece]) -> usize {
    let begins = |&at: &usize| {
        let (piece, next) = (&pieces[at], pieces.get(at + 1));
        let next_is = |words| next.is_some_and(|next| next.is(words));
        let is_named = pieces[..at].iter().any(|piece| piece.name().is_some());
        let leads_to_names =
            next.is_some_and(|next| next.name().is_some()) && pieces[at - 1].name().is_none();
        let is_dash = piece.is_mark("—–―") || piece.is_mark("-") && piece.is_spaced;
        piece.is(GLOSS_OPENERS)
            || (is_dash || piece.is_mark(":"))
                && (!leads_to_names || pieces[at - 1].kind == PieceKind::Aside)
            || piece.is("which that") && next_is(GLOSS_OPENERS)
            || piece.is("which") && is_named && next_is("is are")
            || piece.is_mark(",") && is_named && next_is("the")
            || piece.is_mark(",")
                && is_named
                && matches!(&pieces[at + 1..], [name, verb, ..] if name.name().is_some() && verb.is("is"))
    };
    (1..pieces.len()).find(begins).unwrap_or(pieces.len())
}

/// Where the phrase with its head at `head` begins.
fn phrase_start(pieces: &[Piece], head: usize) -> usize {
    if pieces[head].name().is_some() {
        return head;
    }
    let is_passed = |piece: &&Piece| {
        is_adjective(piece) || piece.kind == PieceKind::Aside && count_of(piece).is_none()
    };
    let start = head - pieces[..head].iter().rev().take_while(is_passed).count();
    start - usize::from(start > 0 && count_of(&pieces[start - 1]).is_some())
}

/// Whether the noun at `head` begins another phrase, as in "… and then m integers".
fn begins_another(pieces: &[Piece], head: usize, is_in_gloss: bool) -> bool {
    let start = phrase_start(pieces, head);
    let before = pieces[..start].iter().rev().find(|piece| !piece.is("the"));
    let is_joined =
        before.is_some_and(|piece| piece.is("and then by follow") || piece.is_mark(",;"));
    let is_named = pieces.get(head + 1).is_some_and(|next| next.name().is_some());
    let is_counted = count_of(&pieces[start]).is_some() || pieces[start].is("a an");
    let is_sequel = before.is_some_and(|piece| piece.is("then by"));
    noun(&pieces[head]).is_some()
        && is_joined
        && !pieces[head - 1].is(BACK_REFERENCES)
        && !matches!(&pieces[..start], [.., dots, _] if dots.kind == PieceKind::Dots)
        && match is_in_gloss {
            true => is_counted && (is_named || is_sequel),
            false => is_named || is_counted && noun(&pieces[head]) != Some(Noun::Letters),
        }
}

/// Whether the noun at `head` is that of "two integers u and v".
fn is_counted_list(pieces: &[Piece], head: usize) -> bool {
    noun(&pieces[head]) == Some(Noun::Numbers)
        && count_of(&pieces[phrase_start(pieces, head)]).is_some()
        && pieces.get(head + 1).is_some_and(|next| next.name().is_some())
}

fn phrases(pieces: &[Piece]) -> Vec<NounPhrase> {
    let mut all = Vec::new();
    let mut next = (0..pieces.len()).find(|&at| is_head(pieces, at));
    while let Some(head) = next {
        let gloss = head + gloss_start(&pieces[head..]);

        let first = (head..gloss).find(|&at| pieces[at].name().is_some()).unwrap_or(gloss);
        let is_word = |piece: &Piece| matches!(piece.kind, PieceKind::Word(_)) && !piece.is("and");
        let listed = (first..gloss).find(|&at| is_word(&pieces[at])).unwrap_or(gloss);
        let is_next = |&at: &usize| {
            let is_resumed = first < gloss
                && at > listed
                && (pieces[at - 1].is("and") || pieces[at - 1].is_mark(","))
                && is_bounded_list(pieces, at);
            let is_spelled_out = first == gloss && at > gloss && is_counted_list(pieces, at);
            is_resumed
                || is_spelled_out
                || phrase_start(pieces, at) > head && begins_another(pieces, at, at > gloss)
        };
        next = (head + 1..pieces.len()).find(is_next);
        let end = next.map_or(pieces.len(), |next| phrase_start(pieces, next));
        let gloss = gloss.min(end);
        let found = phrase(&pieces[phrase_start(pieces, head)..gloss], &pieces[gloss..end]);
        // In "… the numbers of the ends: two integers u and v", the first phrase only announces.
        let announces = found.names.is_empty()
            && found.count.is_none()
            && next
                .is_some_and(|next| is_counted_list(pieces, next) && next > gloss && gloss < end);
        all.extend((!announces).then_some(found));
    }
    all
}

fn phrase(pieces: &[Piece], gloss: &[Piece]) -> NounPhrase {
    let mut found = NounPhrase {
        noun: None,
        count: None,
        names: Vec::new(),
        words: Vec::new(),
        gloss: gloss.to_vec(),
    };
    let (mut listed, mut is_listing) = (Vec::new(), true);
    for (at, piece) in pieces.iter().enumerate() {
        let before = pieces[..at].last();
        let is_length =
            before.is_some_and(|word| word.is("length size")) && count_of(piece).is_some();
        let is_limit =
            before.is_some_and(|word| word.is("to from between than most least exceeding exceed"));
        if !is_limit
            && (is_length
                || counted_noun(&pieces[at..]).is_some() && (listed.is_empty() || !is_listing))
        {
            let is_own = found.count.as_ref().is_none_or(|count| count == "1");
            found.count = if is_own { count_of(piece) } else { found.count };
            found.words.extend(found.noun.map(|_| piece.clone()));
            continue;
        }
        let follows_noun = before.is_some_and(|word| noun(word).is_some());
        // A name that is far from its noun, as in "a letter for position i", names something else.
        let is_near = pieces[..at].iter().rev().take(2).any(|word| noun(word).is_some())
            || found.words.is_empty();
        let goes_on =
            after_list(&pieces[at..]).is_some_and(|next| matches!(next.kind, PieceKind::Word(_)));
        let is_stray = !is_near && (goes_on || matches!(piece.bare(), "i" | "j"));
        match &piece.kind {
            PieceKind::Name(_) | PieceKind::Dots
                if listed.is_empty() && !is_limit && !is_stray
                    || is_listing && !listed.is_empty() =>
            {
                listed.push(Piece { is_spaced: true, ..piece.clone() });
                is_listing = true;
            }
            // "an integer 1 ≤ n ≤ 100"
            PieceKind::Bound if listed.is_empty() && follows_noun => listed = names_in_bound(piece),
            PieceKind::Bound => {}
            PieceKind::Aside if piece.text.contains('$') => {}
            _ if is_listing && !listed.is_empty() && (piece.is("and") || piece.is_mark(",")) => {}
            _ => {
                is_listing = false;
                found.words.push(piece.clone());
                found.noun = match (found.noun, noun(piece)) {
                    (Some(Noun::Number), Some(Noun::Numbers)) if follows_noun => {
                        Some(Noun::Numbers)
                    }
                    (Some(Noun::Number), Some(Noun::Sequence)) => Some(Noun::Sequence),
                    (Some(Noun::Sequence), Some(Noun::Letters)) => Some(Noun::Letters),
                    (first, next) => first.or(next),
                };
            }
        }
    }
    found.names = mentions(&listed);
    found
}

/// The row of `x_1 < … < x_k`, or else the names between the first two comparisons of a chain.
fn names_in_bound(bound: &Piece) -> Vec<Piece> {
    let atoms = atoms(&bound.text);
    let sides = Vec::from_iter(atoms.split(|atom| atom.kind == AtomKind::Relation));
    let inner = if sides.len() > 2 && !bound.text.contains("dots") {
        &sides[1..sides.len() - 1]
    } else {
        &sides[..]
    };
    let piece = |kind: &AtomKind| match kind {
        AtomKind::Symbol(symbol) => Some(PieceKind::Name(symbol.clone())),
        AtomKind::Dots => Some(PieceKind::Dots),
        _ => None,
    };
    let kinds = inner.iter().copied().flatten().filter_map(|atom| piece(&atom.kind));
    kinds
        .map(|kind| Piece { kind, text: String::new(), is_spaced: true, start: bound.start })
        .collect()
}

/// Names that the passage brings up, in its asides too, other than as a position.
pub fn names_brought_up(pieces: &[Piece]) -> Vec<Symbol> {
    let formulas = pieces.iter().filter(|piece| !matches!(piece.kind, PieceKind::Word(_)));
    let names = formulas.flat_map(|piece| symbols(&piece.text.replace("a picture", "")));
    names.filter(|name| !is_among(&name.stem, "i j")).collect()
}
