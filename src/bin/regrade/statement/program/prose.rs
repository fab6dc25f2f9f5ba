//! Proposes layouts for an input that is told in sentences. The formulas give the values in order.
//! The words hint at where each repeat begins, and every end is tried.

use super::atoms::{Symbol, symbols};
use super::kinds::{QueryKind, alternatives};
use super::names::Naming;
use super::nesting::{ProseStep, nestings};
use super::phrases::{CASES, Noun, NounPhrase, Passage, names_brought_up};
use super::pieces::has_word;
use super::proposal::{Amount, Proposals, SlotForm};
use super::runs::Mention;

/// A phrase, and the values that it was taken to bring in.
#[derive(Clone, Debug)]
pub struct Introduction {
    pub sentence: usize,
    pub phrase: NounPhrase,
    pub names: Vec<String>,
}

pub fn propose(
    passages: &[Passage],
    kinds: &[QueryKind],
    naming: &mut Naming,
) -> (Proposals, Vec<Introduction>) {
    let mut reader = ProseReader {
        passages,
        naming,
        steps: Vec::new(),
        introductions: Vec::new(),
        sizes: Vec::new(),
        open: None,
    };
    // The kinds replace all from the repeat before them to the last of them.
    let holds = |kind: Option<&QueryKind>| {
        passages.iter().rposition(|each| Some(each.sentence) == kind.map(|kind| kind.sentence))
    };
    let (first, last) = (holds(kinds.first()), holds(kinds.last()));
    let before = &passages[..first.map_or(passages.len(), |first| first + 1)];
    let queries =
        before.iter().rposition(|passage| passage.repeat.is_some()).filter(|_| !kinds.is_empty());
    for (at, passage) in passages.iter().enumerate() {
        match (queries, &passage.repeat) {
            (Some(start), Some((count, _))) if at == start => {
                let count = reader.naming.amount(count, passage.sentence);
                let repeat =
                    count.map(|count| SlotForm::Repeat(count, alternatives(kinds, reader.naming)));
                reader.steps.push(ProseStep::Values(
                    repeat.map(|form| Proposals::one(0, form)).unwrap_or_default(),
                ));
            }
            (Some(start), _) if at > start && at <= last.unwrap_or(passages.len()) => {}
            _ => reader.passage(at),
        }
    }
    if queries.is_none() && !kinds.is_empty() {
        return Default::default();
    }
    (nestings(&reader.steps), reader.introductions)
}

struct ProseReader<'a> {
    passages: &'a [Passage],
    naming: &'a mut Naming,
    steps: Vec<ProseStep>,
    introductions: Vec<Introduction>,
    /// The single integers so far, any of which may be a length that the words leave out.
    sizes: Vec<Amount>,
    /// The count of a repeat that has begun and holds nothing yet.
    open: Option<String>,
}

impl ProseReader<'_> {
    fn passage(&mut self, at: usize) {
        let passage = &self.passages[at];
        let repeat = passage.repeat.as_ref();
        if let Some((count, is_lines)) = repeat.and_then(|(count, is_lines)| {
            Some((self.naming.amount(count, passage.sentence)?, *is_lines))
        }) {
            self.begin_repeat(count, is_lines);
        }
        let (is_first, sizes) = (self.naming.all.is_empty(), self.sizes.len());
        let mut values = Proposals::blank(0);
        let phrases = self.named_phrases(at);
        for phrase in &phrases {
            values = values.then(&self.phrase(phrase, passage));
        }
        if passage.names_a_line {
            values = values.on_a_new_line();
        }
        if phrases.is_empty() {
            return self.unexplained_line(at);
        }
        let is_sure =
            phrases.iter().any(|phrase| !phrase.names.is_empty()) && self.is_all_new(&phrases);
        let says_line = has_word(&passage.pieces, "line lines");
        let doubt_without = match (is_sure, says_line) {
            (true, true) => 4,
            (false, false) => 0,
            _ => 2,
        };
        let values =
            values.doubted((doubt_without == 0).into()).or(Proposals::blank(doubt_without));
        if self.open.is_none() && has_word(&passage.pieces, "each every ith") && !is_first {
            self.repeat_unsaid(at, sizes);
        }
        self.steps.push(ProseStep::Values(values));
        self.open = None;
        if is_first {
            self.begin_cases(at);
        }
    }

    fn is_all_new(&self, phrases: &[NounPhrase]) -> bool {
        let uses = |name: &Mention| {
            self.naming.all.iter().filter(|own| own.stem == name.symbol.stem).count()
        };
        phrases.iter().flat_map(|phrase| &phrase.names).any(|name| uses(name) == 1)
    }

    fn begin_repeat(&mut self, count: Amount, is_lines: bool) {
        if self.open.replace(count.text.clone()).as_ref() == Some(&count.text) {
            return;
        }
        // "Each case has two lines" repeats nothing, and "2n lines" may be n turns of two.
        let is_fixed = count.term.as_number().is_some();
        let half = count
            .text
            .strip_prefix('2')
            .and_then(|half| self.naming.amount(half.trim_start_matches('*'), usize::MAX));
        let half = half.filter(|_| !is_fixed);
        let doubt_without = if is_fixed || half.is_some() { 0 } else { 2 };
        self.steps.push(ProseStep::Repeat {
            count,
            is_lines,
            doubt: is_fixed.into(),
            doubt_without,
        });
        self.steps.extend(half.map(|count| ProseStep::Repeat {
            count,
            is_lines: false,
            doubt: 1,
            doubt_without: 0,
        }));
    }

    /// The first value may count cases, whether or not the words say that they follow.
    fn begin_cases(&mut self, at: usize) {
        let Some(count) = self.sizes.first().cloned().filter(|_| self.naming.all.len() == 1) else {
            return;
        };
        let own = &self.passages[at].pieces;
        if has_word(own, CASES) || has_word(own, "test") {
            self.open = Some(count.text.clone());
            self.sizes.clear();
            self.steps.push(ProseStep::Repeat {
                count,
                is_lines: false,
                doubt: 0,
                doubt_without: 3,
            });
        } else if !self.is_a_count(&count) {
            let is_told =
                self.passages[at + 1..].iter().take(2).any(|next| has_word(&next.pieces, "each"));
            self.steps.push(ProseStep::Repeat {
                count,
                is_lines: false,
                doubt: (!is_told).into(),
                doubt_without: is_told.into(),
            });
        }
    }

    /// Whether the words make it the length of some row or repeat.
    fn is_a_count(&self, size: &Amount) -> bool {
        let told = |passage: &Passage| {
            let phrases = passage.phrases.iter();
            let runs = phrases
                .clone()
                .flat_map(|phrase| &phrase.names)
                .filter_map(|name| Some(name.run.as_ref()?.length()));
            let counts = phrases
                .filter_map(|phrase| phrase.count.clone())
                .chain(runs)
                .chain(passage.repeat.clone().map(|repeat| repeat.0));
            let mut names = counts.flat_map(|count| symbols(&format!("${count}$")));
            names.any(|name| {
                self.naming.find(&name, passage.sentence).is_some_and(|own| own.name == size.text)
            })
        };
        let is_begun = |step: &ProseStep| matches!(step, ProseStep::Repeat { count, .. } if count.text == size.text);
        self.passages.iter().any(told) || self.steps.iter().any(is_begun)
    }

    /// "Each query has …" may be a repeat, of any size that counts nothing else.
    fn repeat_unsaid(&mut self, at: usize, sizes: usize) {
        let free = Vec::from_iter(
            self.sizes[..sizes].iter().filter(|size| !self.is_a_count(size)).take(2).cloned(),
        );
        for count in free.into_iter().filter(|_| !has_word(&self.passages[at].pieces, CASES)) {
            self.steps.push(ProseStep::Repeat {
                count,
                is_lines: false,
                doubt: 2,
                doubt_without: 0,
            });
        }
    }

    /// The passage's phrases. One with no names takes those that are brought up next and nowhere
    /// brought in.
    fn named_phrases(&self, at: usize) -> Vec<NounPhrase> {
        let passage = &self.passages[at];
        let is_line = passage.names_a_line || passage.repeat.is_some();
        let is_sequel = |next: &&Passage| {
            !next.names_a_line
                && next.repeat.is_none()
                && next.phrases.iter().all(|phrase| phrase.names.is_empty())
        };
        let sequels = self.passages[at + 1..].iter().take_while(is_sequel).take(2);
        let brought_in = Vec::from_iter(
            self.passages[at..]
                .iter()
                .flat_map(|each| &each.phrases)
                .flat_map(|phrase| &phrase.names),
        );
        let is_spare = |name: &Symbol| {
            self.naming.find(name, passage.sentence).is_none()
                && brought_in.iter().all(|other| other.symbol.stem != name.stem)
                && (name.stem.len() == 1
                    || self.naming.amount(&name.stem, passage.sentence).is_none())
                && passage.phrases.iter().all(|phrase| phrase.count.as_ref() != Some(&name.stem))
        };
        let mut spare = Vec::<Symbol>::new();
        let mut own_count = 0;
        for each in [passage].into_iter().chain(sequels) {
            for name in names_brought_up(&each.pieces).into_iter().filter(is_spare) {
                spare.extend(spare.iter().all(|other| other.stem != name.stem).then_some(name));
            }
            own_count = if std::ptr::eq(each, passage) { spare.len() } else { own_count };
        }
        let mut phrases = passage.phrases.clone();
        // A sentence that speaks of no line only explains the values that it names again.
        let is_known = |name: &Mention| self.naming.find(&name.symbol, passage.sentence).is_some();
        if self.open.is_none() && !has_word(&passage.pieces, "line lines follow follows then") {
            phrases.retain(|phrase| phrase.names.is_empty() || !phrase.names.iter().all(is_known));
        }
        // "… has three integers. They are the integers u, v and w."
        let goes_on = |next: &&Passage| !next.names_a_line && next.repeat.is_none();
        let named_later = self.passages[at + 1..]
            .iter()
            .take_while(goes_on)
            .take(2)
            .flat_map(|next| &next.phrases);
        let named_later = Vec::from_iter(named_later.filter(|later| later.names.len() > 1));
        phrases.retain(|phrase| {
            !phrase.names.is_empty()
                || named_later
                    .iter()
                    .all(|later| phrase.count != Some(later.names.len().to_string()))
        });
        if phrases.is_empty()
            && named_later.is_empty()
            && own_count > 0
            && (is_line || has_word(&passage.pieces, "line lines"))
        {
            let count = Some(own_count.to_string());
            phrases.push(NounPhrase {
                noun: None,
                count,
                names: Vec::new(),
                words: Vec::new(),
                gloss: passage.pieces.clone(),
            });
        }
        for phrase in phrases.iter_mut().filter(|phrase| phrase.names.is_empty()) {
            let wanted = phrase.count.as_ref().and_then(|count| count.parse().ok());
            let wanted = wanted
                .filter(|&wanted| wanted <= spare.len() && phrase.noun != Some(Noun::Letters))
                .unwrap_or(1);
            phrase.names = spare
                .drain(..wanted.min(spare.len()))
                .map(|name| Mention::of(&running(name, phrase, wanted)))
                .collect();
        }
        phrases
    }

    fn phrase(&mut self, phrase: &NounPhrase, passage: &Passage) -> Proposals {
        let sentence = passage.sentence;
        let is_text = matches!(phrase.noun, Some(Noun::Text | Noun::Texts | Noun::Letter));
        let is_glued = matches!(phrase.noun, Some(Noun::Text | Noun::Letters));
        let is_plural = matches!(phrase.noun, Some(Noun::Numbers | Noun::Texts | Noun::Sequence));
        // In "two integers n, which is …, and m", n is no row.
        let is_partial = matches!(&phrase.names[..], [only] if only.run.is_none() && (only.symbol.subscripts.is_empty() || passage.phrases.len() > 1))
            && phrase.noun == Some(Noun::Numbers);
        let count = phrase.count.as_ref().and_then(|count| self.naming.amount(count, sentence));
        let count = count.filter(|count| {
            count.term.as_number().is_none_or(|count| count > if is_partial { 8 } else { 1 })
        });
        let is_plural = is_plural && !(is_partial && phrase.count.is_some());
        let mut mentions =
            Vec::from_iter(phrase.names.iter().flat_map(|name| self.naming.spread(name)));
        if mentions.is_empty() {
            let few = count
                .as_ref()
                .and_then(|count| count.term.as_number())
                .filter(|&few| few <= 4 && !is_glued);
            mentions
                .extend(self.unnamed(is_text || is_glued).take(few.unwrap_or(1).max(1) as usize));
        }
        let (mut all, mut names) = (Proposals::blank(0), Vec::new());
        for mention in &mentions {
            let shown =
                mention.run.as_ref().and_then(|run| self.naming.amount(&run.length(), sentence));
            let mut lengths = Vec::from_iter(
                count.clone().filter(|_| mentions.len() == 1).into_iter().chain(shown),
            );
            lengths.dedup_by(|one, other| one.text == other.text);
            let declared = self.naming.declare(mention, None, sentence);
            declared.is_text = is_text;
            let name = declared.name.clone();
            let length = phrase.count.as_ref().or(mention.run.as_ref().map(|run| &run.last));
            let unprinted = length.filter(|length| {
                is_glued && lengths.is_empty() && length.bytes().all(|c| c.is_ascii_alphabetic())
            });
            if let Some(length) =
                unprinted.filter(|length| self.naming.amount(length, sentence).is_none())
            {
                self.naming.declare_length(length, &name, sentence);
            }
            let is_run = !lengths.is_empty() || mention.run.is_some() && !is_glued;
            // "The next n lines hold n integers" has one to a line.
            let is_spent =
                is_glued || lengths.iter().all(|length| self.open.as_ref() == Some(&length.text));
            let mut own = Proposals::one(if is_run { 2 } else { 0 }, SlotForm::Value(name.clone()));
            own.0.retain(|_| is_spent);
            for (doubt, length) in (0..).zip(lengths.iter()) {
                let letters = Proposals::one(
                    doubt + if is_glued { 0 } else { 2 },
                    SlotForm::Letters(name.clone(), length.clone()),
                );
                own = own.or(letters).or(Proposals::one(
                    doubt + u32::from(is_glued),
                    SlotForm::Row(name.clone(), length.clone()),
                ));
            }
            if lengths.is_empty()
                && is_plural
                && (mentions.len() == 1 || phrase.noun == Some(Noun::Sequence))
            {
                own = own.doubted(1).or(self.rows_of_any_size(&name, 1));
            } else if !is_run && !is_text && !is_glued {
                if phrase.noun.is_none()
                    && mentions.len() == 1
                    && passage.phrases.len() == 1
                    && self.open.is_none()
                {
                    own = own.or(self.rows_of_any_size(&name, 2));
                }
                self.sizes.extend(self.naming.amount(&name, usize::MAX));
            }
            all = all.then(&own);
            names.push(name);
        }
        // "n pairs x_i, y_i"
        if let Some(count) =
            count.filter(|count| mentions.len() > 1 && count.text != mentions.len().to_string())
        {
            all = all
                .clone()
                .repeated(&count)
                .doubted(count.term.as_number().is_some().into())
                .or(all);
        }
        self.introductions.push(Introduction { sentence, phrase: phrase.clone(), names });
        all
    }

    fn rows_of_any_size(&self, name: &str, doubt: u32) -> Proposals {
        let rows = self.sizes.iter().map(|size| {
            Proposals::one(
                doubt,
                SlotForm::Row(name.into(), Amount { is_guess: true, ..size.clone() }),
            )
        });
        rows.fold(Proposals::default(), Proposals::or)
    }

    /// "The second line describes the wall", with no more said of its form.
    fn unexplained_line(&mut self, at: usize) {
        let passage = &self.passages[at];
        let explained = self.passages[at + 1..].iter().find(|next| !next.phrases.is_empty());
        let is_repeated = passage
            .repeat
            .as_ref()
            .is_some_and(|(count, is_lines)| *is_lines && count.parse::<u8>().is_err());
        if !(passage.names_a_line || is_repeated)
            || explained.is_some_and(|next| !next.names_a_line && next.repeat.is_none())
        {
            return;
        }
        let Some(mention) = self.unnamed(false).next() else { return };
        let name = self.naming.declare(&mention, None, passage.sentence).name.clone();
        let line =
            Proposals::one(2, SlotForm::Value(name.clone())).or(self.rows_of_any_size(&name, 3));
        self.steps.push(ProseStep::Values(line.on_a_new_line().or(Proposals::blank(0))));
    }

    /// Letters that the input section does not use.
    fn unnamed(&self, is_text: bool) -> impl Iterator<Item = Mention> + use<> {
        let used = self.passages.iter().flat_map(|passage| names_brought_up(&passage.pieces));
        let used = Vec::from_iter(
            used.map(|name| name.stem).chain(self.naming.all.iter().map(|own| own.stem.clone())),
        );
        let letters = if is_text { "stwzuvxy" } else { "abcdefghpqruvwxyz" };
        let free = letters.chars().map(String::from).filter(move |stem| !used.contains(stem));
        free.chain(["value".into()])
            .map(|stem| Mention::of(&Symbol { stem, subscripts: Vec::new() }))
    }
}

/// A row that is first brought up as `a_1` is still `a`.
fn running(mut name: Symbol, phrase: &NounPhrase, names: usize) -> Symbol {
    if names == 1 && phrase.count.as_ref().is_some_and(|count| count != "1") {
        name.subscripts = vec!["i".into()];
    } else if phrase.noun == Some(Noun::Text) {
        name.subscripts.fill("i".into());
    }
    name
}
