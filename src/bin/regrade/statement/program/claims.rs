//! Gathers what a statement says of its values, in pieces that `english` can read one by one.

use super::atoms::{AtomKind, Symbol, atoms, is_among, symbols};
use super::cues;
use super::digits::as_digits;
use super::names::is_index;
use super::outline::{Outline, StatementText};
use super::phrases::{Noun, NounPhrase, noun};
use super::pieces::{Piece, PieceKind, has_word, joined, pieces, unfolded};
use super::proposal::{Slot, SlotForm, all_slots};
use crate::statement::rules::Sentences;

/// Words of a phrase that say nothing of its values.
const FILLERS: &str = "single space-separated space separated spaces whitespace-separated pairwise mutually \
    follow follows given lines line integer-valued";

#[derive(Clone, Debug)]
pub struct InputClaim {
    pub text: String,
    pub duty: Duty,
}

/// What the user must be told of a claim.
#[derive(Clone, Debug, PartialEq)]
pub enum Duty {
    /// That sentence is listed unless the claim is enforced.
    List(usize),
    /// The same, but only if these words of it hint at a rule.
    ListIfHinted(usize, String),
    /// It is our own, and this note goes with it if it is enforced.
    Note(String),
    /// It is our guess about that value, and these words are listed.
    Confess(String, String),
    None,
}

impl InputClaim {
    /// Words that are not worth reading as a rule, but may have to be listed.
    fn unread(duty: Duty) -> Self {
        Self { text: "?".into(), duty }
    }

    pub fn plain(text: String) -> Self {
        Self { text, duty: Duty::None }
    }
}

pub fn claims(text: &StatementText, outline: &Outline, slots: &[Slot]) -> Vec<InputClaim> {
    let mut reader = ClaimReader { outline, slots, claims: Vec::new() };
    let mut goes_on = false;
    for (at, sentence) in text.sentences.iter().enumerate() {
        let all = pieces(sentence);
        // "It is guaranteed that:" leads to a list.
        let is_promised = goes_on;
        goes_on = (is_promised || cues::is_promise(&all)) && sentence.ends_with([':', ';', ',']);
        let is_own_rule =
            text.input.contains(&at) && cues::is_promise(&all) && !goes_on && !reader.brings_in(at);
        if is_promised {
            reader.say(sentence.trim_end_matches([';', ',']), at, Duty::List(at));
        } else if is_own_rule {
            reader.say(
                &reader.with_subject(&all, at).unwrap_or(sentence.clone()),
                at,
                Duty::List(at),
            );
        } else if text.input.contains(&at) {
            reader.input_sentence(at, sentence, &all);
        } else if text.constraints.contains(&at) || cues::is_promise(&all) {
            let is_heading =
                sentence.ends_with(':') && !all.iter().any(|piece| piece.kind == PieceKind::Bound);
            if !(cues::is_no_rule(sentence) && !sentence.contains('$')
                || is_heading && text.constraints.contains(&at)
                || reader.is_bare_range(sentence))
            {
                reader.say(sentence, at, Duty::List(at));
                reader.say_of_namesakes(sentence, at);
            }
        } else if at < text.input.start {
            reader.story_sentence(text, at, &all);
        }
    }
    reader.claims
}

struct ClaimReader<'a> {
    outline: &'a Outline,
    slots: &'a [Slot],
    claims: Vec<InputClaim>,
}

impl ClaimReader<'_> {
    fn slot(&self, name: &str) -> Option<&Slot> {
        all_slots(self.slots).into_iter().find(|slot| slot.name() == Some(name))
    }

    fn brings_in(&self, sentence: usize) -> bool {
        self.outline
            .naming
            .all
            .iter()
            .any(|own| own.sentence == sentence && self.slot(&own.name).is_some())
            && !(self.outline.introductions.is_empty() && self.outline.kinds.is_empty())
    }

    fn is_bare_range(&self, text: &str) -> bool {
        let text = text.trim_end_matches('.');
        let all = unfolded(text);
        matches!(&all[..], [only] if is_index_range(&only.text))
            && symbols(text).first().is_some_and(|index| self.slot(&index.stem).is_none())
    }

    fn say(&mut self, words: &str, sentence: usize, duty: Duty) {
        let mut text = self.outline.naming.respell(words, sentence);
        // In a row that is numbered from 2, so is `i`.
        let mentioned = symbols(words);
        let range = mentioned
            .iter()
            .filter(|symbol| symbol.subscripts.last().is_some_and(|last| last == "i"))
            .find_map(|symbol| {
                let numbering = self.outline.naming.find(symbol, sentence)?.numbering.as_ref();
                numbering.filter(|numbering| numbering.first == "2")
            });
        let has_range = pieces(words).iter().any(|piece| is_index_range(&piece.text));
        if let Some(range) =
            range.filter(|_| !has_range && mentioned.iter().any(|symbol| symbol.stem == "i"))
        {
            text = format!("{} ($2 <= i <= {}$)", text.trim_end_matches('.'), range.last);
        }
        // Some write a thousand as 1.000.
        self.claims.extend(text.contains(".000").then(|| InputClaim::unread(duty.clone())));
        self.claims.push(InputClaim { text: as_digits(&text, self.slots).unwrap_or(text), duty });
    }

    /// A list of constraints means every `a` that the input section brings in, not just the last.
    fn say_of_namesakes(&mut self, sentence: &str, at: usize) {
        let (naming, mentioned) = (&self.outline.naming, symbols(sentence));
        let own =
            naming.all.iter().filter(|own| mentioned.iter().any(|symbol| symbol.stem == own.stem));
        let mut spellings = vec![naming.respell(sentence, at)];
        for own in own.filter(|own| {
            naming.all.iter().any(|other| other.stem == own.stem && other.sentence > own.sentence)
        }) {
            let spelling = naming.respell(sentence, own.sentence);
            if !spellings.contains(&spelling) {
                self.say(sentence, own.sentence, Duty::None);
                spellings.push(spelling);
            }
        }
    }

    fn input_sentence(&mut self, at: usize, sentence: &str, all: &[Piece]) {
        let introductions = self.outline.introductions.iter().filter(|each| each.sentence == at);
        let taken = Vec::from_iter(
            introductions.filter(|each| each.names.iter().all(|name| self.slot(name).is_some())),
        );
        let is_kind = self.outline.kinds.iter().any(|kind| kind.sentence == at);
        if taken.is_empty() && !is_kind && cues::is_no_rule(sentence) {
            return;
        }
        if taken.is_empty()
            && !is_kind
            && (!cues::says_only_layout(sentence)
                || cues::hints_at_rule(sentence, "") && self.with_subject(all, at).is_some())
        {
            return self.say(
                &self.with_subject(all, at).unwrap_or(sentence.into()),
                at,
                Duty::List(at),
            );
        }
        if taken.is_empty() {
            let words = joined(all.iter().filter(|piece| !is_bounding_aside(piece)));
            let duty = Duty::ListIfHinted(at, words.clone());
            match cues::hints_at_rule(&words, "") || words.contains('`') && !has_word(all, "if") {
                true => self.say(sentence, at, duty),
                false => self.claims.push(InputClaim::unread(duty)),
            }
        }
        for each in &taken {
            self.describe(&each.phrase, &each.names, at, all, true);
        }
        if !taken.is_empty() {
            let described = Vec::from_iter(
                taken
                    .iter()
                    .flat_map(|each| each.phrase.words.iter().chain(&each.phrase.gloss))
                    .map(|piece| piece.start),
            );
            let rest = all
                .iter()
                .filter(|piece| !described.contains(&piece.start) && !is_bounding_aside(piece));
            let (asides, rest): (Vec<_>, Vec<_>) =
                rest.partition(|piece| piece.kind == PieceKind::Aside);
            for aside in asides.into_iter().filter(|aside| cues::hints_at_rule(&aside.text, "")) {
                self.say(&aside.text, at, Duty::ListIfHinted(at, aside.text.clone()));
            }
            self.claims.push(InputClaim::unread(Duty::ListIfHinted(at, joined(rest))));
        }
        self.bounds(all, at, !taken.is_empty());
    }

    /// "All these numbers are distinct" speaks of the row that was brought in just before.
    fn with_subject(&self, all: &[Piece], at: usize) -> Option<String> {
        let last = self.outline.introductions.iter().rfind(|each| each.sentence < at)?;
        let [name] = &last.names[..] else { return None };
        let pointer = all.iter().position(|piece| piece.is("these this"))?;
        let is_lead = |piece: &Piece| {
            piece.is("it it's is guaranteed that all each of also") || piece.is_mark(",")
        };
        let is_same = all.get(pointer + 1).and_then(noun).is_some_and(|own| own != Noun::Letters);
        let subscript = if matches!(self.slot(name)?.form, SlotForm::Row(..)) { "_i" } else { "" };
        let stem = &self.outline.naming.all.iter().find(|own| own.name == *name)?.stem;
        let words = format!("${stem}{subscript}$ {}", joined(all.get(pointer + 2..)?));
        let is_meant = is_same && last.sentence + 1 == at && all[..pointer].iter().all(is_lead);
        Some(words).filter(|words| is_meant && Sentences::read(&[words]).is_read(0))
    }

    /// The sentence's asides that compare, and its other formulas that do, unless they are conditions.
    fn bounds(&mut self, all: &[Piece], at: usize, takes_formulas: bool) {
        let is_conditional = has_word(all, "if when") && self.outline.kinds.is_empty();
        for (place, piece) in all.iter().enumerate() {
            let is_meaning = piece.text.contains('=')
                && has_word(&all[..place], "means meaning denotes denoting");
            let is_condition = is_meaning || has_word(&all[..place], "if when");
            let is_bound = piece.kind == PieceKind::Bound && takes_formulas && !is_condition;
            let is_value = |symbol| self.outline.naming.find(&symbol, at).is_some();
            // That of a query's kind is in the layout already.
            let is_spent =
                !self.outline.kinds.is_empty() && !symbols(&piece.text).into_iter().any(is_value);
            let is_range = self.is_bare_range(&piece.text);
            let is_idle =
                !takes_formulas && !symbols(&piece.text).into_iter().next().is_some_and(is_value);
            if !(is_bound || is_bounding_aside(piece))
                || is_spent
                || is_range
                || is_idle && self.outline.introductions.is_empty()
            {
                continue;
            }
            if is_conditional && has_word(&all[..place], "if when") {
                self.claims.push(InputClaim::unread(Duty::List(at)));
            }
            let parts = pieces(&piece.text);
            let are_formulas = parts
                .iter()
                .all(|part| part.kind == PieceKind::Bound || part.is_mark(",;") || part.is("and"));
            let formulas =
                Vec::from_iter(parts.iter().filter(|part| part.kind == PieceKind::Bound));
            let ranges = formulas.iter().filter(|formula| is_index_range(&formula.text)).count();
            // `$1 ≤ h$, $w ≤ 9$` is one chain.
            let is_whole = |formula: &&Piece| {
                atoms(&formula.text).iter().filter(|atom| atom.kind == AtomKind::Relation).count()
                    > 1
            };
            let is_cut = formulas.windows(2).any(|pair| !pair.iter().any(is_whole));
            match are_formulas && ranges == 0 && !is_cut {
                true => {
                    formulas.iter().for_each(|formula| self.say(&formula.text, at, Duty::List(at)))
                }
                false => self.say(&piece.text, at, Duty::List(at)),
            }
        }
    }

    /// Turns "n distinct integers a_i from 1 to n" into "a_i are distinct", and so on.
    fn describe(
        &mut self,
        phrase: &NounPhrase,
        names: &[String],
        at: usize,
        all: &[Piece],
        is_owed: bool,
    ) {
        let is_row = |name: &String| {
            matches!(self.slot(name).map(|slot| &slot.form), Some(SlotForm::Row(..)))
        };
        let subject =
            |name: &String| if is_row(name) { format!("${name}_i$") } else { format!("${name}$") };
        let subject = Vec::from_iter(names.iter().map(subject)).join(", ");

        let mut words = Vec::from_iter(phrase.words.iter().cloned());
        if let Some(cut) = words.windows(2).position(|pair| {
            pair[0].is("separated") && pair[1].is("by with")
                || pair[0].is("without") && pair[1].is("spaces")
        }) {
            let length = words[cut..]
                .iter()
                .position(|word| word.is("space spaces"))
                .map_or(0, |last| last + 1);
            words.drain(cut..cut + length);
        }
        words.retain(|piece| !piece.is(FILLERS));
        let mut head = words.iter().position(|piece| noun(piece).is_some()).unwrap_or(0);
        let mut predicates = Vec::new();
        // "a sequence of n distinct integers" says what "n distinct integers" does.
        let inner = words.iter().skip(head + 1).position(|piece| noun(piece).is_some());
        if let Some(inner) = inner.filter(|_| {
            noun(&words[head]) == Some(Noun::Sequence) && !words[head].is("permutation")
        }) {
            head += 1 + inner;
        }
        let (before, after) = words.split_at(head.min(words.len()));
        let adjectives = before.iter().filter(|piece| {
            matches!(piece.kind, PieceKind::Word(_))
                && noun(piece).is_none()
                && !piece.is("a an of one consisting containing more exactly")
        });
        let opens_with_number = |piece: &Piece| {
            piece.text.trim_start_matches(['$', ' ']).starts_with(|c: char| c.is_ascii_digit())
        };
        let is_bounded_below =
            all.iter().any(|piece| is_bounding_aside(piece) && opens_with_number(piece));
        let is_string = names.len() == 1
            && !(is_row(&names[0]) && phrase.words.iter().any(|word| word.is("digits")));
        let tail = trimmed(after.get(1..).unwrap_or_default());
        match after.first().and_then(noun) {
            Some(Noun::Letters) if !is_string => {}
            Some(Noun::Letters) if tail.first().is_some_and(|word| word.is("consisting")) => {
                predicates.push(format!("a string {}", joined(tail)))
            }
            Some(Noun::Letters) => {
                let joint = after.get(1).filter(|word| word.is("and"));
                let said = joined(adjectives.chain(&after[..1]).chain(joint).chain(tail));
                predicates.extend(
                    (said.contains(' ') || after[0].is("digits"))
                        .then(|| format!("a string consisting of {said}")),
                );
            }
            own => {
                let what = match own {
                    Some(Noun::Text | Noun::Texts) => "a string",
                    Some(Noun::Letter) => "a character",
                    _ if after.first().is_some_and(|first| first.is("permutation")) => {
                        "a permutation"
                    }
                    _ => "",
                };
                let adjectives = adjectives.filter(|word| {
                    !(is_bounded_below && word.is("positive non-negative nonnegative"))
                });
                let mut adverb = String::new();
                for word in adjectives {
                    adverb += &format!("{} ", word.text);
                    if !word.is("strictly non") {
                        predicates
                            .push(std::mem::take(&mut adverb) + what.trim_start_matches("a "));
                    }
                }
                predicates.extend(
                    (!tail.is_empty() || what == "a permutation")
                        .then(|| format!("{what} {}", joined(tail))),
                );
            }
        }
        let gloss = trimmed(&phrase.gloss);
        let gloss = joined(gloss.iter().filter(|piece| !is_bounding_aside(piece)));
        predicates.extend((is_owed && cues::hints_at_rule(&gloss, "")).then_some(gloss));
        // A story may name a length that the input does not give.
        let is_known = |symbol: &Symbol| self.outline.naming.find(symbol, at).is_some();
        predicates.retain(|predicate| is_owed || symbols(predicate).iter().all(is_known));
        for predicate in predicates {
            let is_figure = |piece: &Piece| matches!(piece.kind, PieceKind::Code(_));
            let is_length = predicate.contains("length") && !predicate.contains("string");
            let has_figures =
                is_length && predicate.contains('$') || pieces(&predicate).iter().any(is_figure);
            let duty = match (is_owed, has_figures) {
                (false, _) => Duty::None,
                (true, true) => Duty::List(at),
                (true, false) => Duty::ListIfHinted(at, predicate.clone()),
            };
            let predicate = self.outline.naming.respell(&predicate, at);
            self.claims.push(InputClaim { text: format!("{subject} is {predicate}"), duty });
        }
    }

    /// A story may describe a string that it gives, and bound a value where it brings that up.
    fn story_sentence(&mut self, text: &StatementText, at: usize, all: &[Piece]) {
        let name_of = |symbol| Some(self.outline.naming.find(symbol, at)?.name.clone());
        for pair in all
            .windows(2)
            .filter(|pair| is_bounding_aside(&pair[1]) && !is_index_range(&pair[1].text))
        {
            let are_values = symbols(&pair[1].text)
                .iter()
                .all(|symbol| self.outline.naming.find(symbol, at).is_some());
            if pair[0].name().is_some() && are_values && text.constraints.is_empty() {
                self.say(&pair[1].text, at, Duty::None);
            }
        }
        let passages = text.passages(at..at + 1);
        let is_given = has_word(all, "given has have got") && !has_word(all, "if called call");
        let phrases = passages
            .iter()
            .flat_map(|passage| &passage.phrases)
            .filter(|_| is_given && text.constraints.is_empty());
        for phrase in phrases {
            let names: Option<Vec<_>> =
                phrase.names.iter().map(|mention| name_of(&mention.symbol)).collect();
            if let Some(names) =
                names.filter(|names| !names.is_empty() && phrase.noun == Some(Noun::Text))
            {
                self.describe(phrase, &names, at, all, false);
            }
        }
    }
}

/// Without the punctuation and joining words at either end.
fn trimmed(words: &[Piece]) -> &[Piece] {
    let is_loose = |piece: &Piece| {
        piece.is_mark(",.;:—–-")
            || piece.is("and then where are is in on the by each followed respectively")
    };
    let start = words
        .iter()
        .position(|piece| !is_loose(piece) || piece.is("in the each"))
        .unwrap_or(words.len());
    let end = words.iter().rposition(|piece| !is_loose(piece)).map_or(start, |last| last + 1);
    &words[start.min(end)..end]
}

fn is_bounding_aside(piece: &Piece) -> bool {
    let is_bound = |part: &Piece| {
        part.kind == PieceKind::Bound
            || part.name().is_some() && piece.text.contains(" is ") && piece.text.starts_with('$')
            || part.is("picture")
    };
    piece.kind == PieceKind::Aside
        && (pieces(&piece.text).iter().any(is_bound) || piece.text.contains("a picture"))
}

/// `1 ≤ i ≤ n` says where an index runs, and bounds no value.
fn is_index_range(formula: &str) -> bool {
    let all = symbols(formula);
    let is_plain = all.iter().all(|symbol| !symbol.subscripts.iter().any(|each| is_index(each)));
    is_plain
        && all
            .first()
            .is_some_and(|first| first.subscripts.is_empty() && is_among(&first.stem, "i j"))
        && pieces(formula).iter().all(|piece| piece.kind == PieceKind::Bound)
}
