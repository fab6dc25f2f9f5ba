//! The grammar of a sentence.
//!
//! ```text
//! sentence  = { qualifier } statement { qualifier | joint statement }
//! statement = formula | idiom | subject predicate { predicate } | "(" sentence ")"
//! qualifier = a promise | the range of an index | a kind of query | a condition
//! ```
//!
//! No word is skipped unless the vocabulary says that it means nothing there.

use super::phrases::IDIOMS;
use super::placeholders::{TokenLine, attempt, formula, kinds, over_cases, ranges};
use super::predicates::{Subject, SubjectKind, introduced, subjects};
use super::readings::{look_up, template_line};
use super::vocabulary::{begins, holds, skip};
use crate::description::grammar::*;
use crate::statement::pasted::supplied;

/// Statements inside one another, as in brackets or after "such that". Real ones nest twice or so.
const MOST_DEPTH: usize = 5;
/// After one of these, words that are not understood may govern what follows, or what came before.
const GOVERNING: &str =
    "FOR/or/then/unless/except/otherwise/provided/until/after/before/implies/respectively";
const OPENING: &str = "NOT/EXISTS/such/that/which/some/let/suppose/assume/any";
/// What may follow bounds in brackets, or a dash, to say what the values stand for.
const GLOSS: &str = "—? number/numbers/LENGTH/elements/of/in/and/,/CASES/vertices/edges/nodes/rows/\
    columns/LIST/STRING/respectively*";

/// Lines of the strict grammar that stand or fall together, and where they hold.
#[derive(Clone, Default)]
pub struct SaidRule {
    pub lines: Vec<TokenLine>,
    pub ranges: Vec<Chain>,
    /// For each qualifier that names kinds of query, those kinds.
    pub kinds: Vec<Vec<TokenLine>>,
}

enum Qualifier {
    Nothing,
    /// Its sums are over the whole input.
    AllCases,
    Ranges(Vec<Chain>),
    Kinds(Vec<TokenLine>),
    Condition(TokenLine),
}

/// The rules of `line`, and the first words that are not understood, if there are any.
pub fn read(line: TokenSlice<'_>) -> (Vec<SaidRule>, TokenSlice<'_>) {
    let reader = SentenceReader { line, depth: 0 };
    let (mut rules, mut unread, mut input) = (Vec::new(), &line[..0], line);
    while !input.is_empty() {
        let start = input;
        let read = attempt(&mut input, |input| reader.sentence(input)).unwrap_or_default();
        let is_done = input.is_empty() || is_stop(input) || input.len() == 1 && input[0].is(",");
        if is_done {
            rules.extend(read);
            input = input.get(1..).unwrap_or(input);
            continue;
        }
        let rest = up_to_stop(input);
        if stands_without(&read, rest) {
            rules.extend(read);
        }
        unread = if unread.is_empty() { input } else { unread };
        let skipped = start.len() - input.len();
        input = &input[resumption(&start[..skipped + rest.len()], skipped) - skipped..];
    }
    (rules, unread)
}

/// The `.` of `Node.val` is no stop.
fn is_stop(input: TokenSlice) -> bool {
    is_next(input, &[";"])
        || is_next(input, &["."]) && input.get(1).is_none_or(|next| !next.is_glued || next.is(")"))
}

fn up_to_stop(input: TokenSlice<'_>) -> TokenSlice<'_> {
    let mut depth = 0;
    let stop = (0..input.len()).find(|&at| {
        depth += input[at].nesting();
        depth <= 0 && is_stop(&input[at..])
    });
    &input[..stop.map_or(input.len(), |stop| stop + 1)]
}

/// Whether `rules` hold whatever the `rest` of their sentence means.
fn stands_without(rules: &[SaidRule], rest: TokenSlice) -> bool {
    // "s consists of digits and symbols" does not say that s consists of digits.
    let last = rules.last().and_then(|rule| rule.lines.last());
    let is_list = last.is_some_and(|line| line.iter().any(|token| token.is("in")));
    let is_new_clause = begins("COMMA IS/HAS/does/do/there/it/its/they/that/no/where", rest);
    let is_joined =
        is_new_clause || !is_list && begins("COMMA", rest) && holds("IS/HAS/OCCURS", rest);
    let is_remark = begins("—", rest) || begins("(/, where/that~is", rest);
    is_remark || is_joined && !holds(GOVERNING, rest)
}

/// Where to read on in a sentence that is not understood `from` there: after an "and" that parts
/// two plain clauses, or else at its end.
fn resumption(sentence: TokenSlice, from: usize) -> usize {
    let is_joint = |&at: &usize| {
        let (before, after) = (&sentence[from..at - 1], &sentence[at..]);
        let is_closed = before.iter().map(Token::nesting).sum::<i32>() == 0;
        let is_plain = !holds(GOVERNING, &sentence[..at]) && !holds(OPENING, before);
        let is_clause = is_plain && holds("is/are/has/have", before) || begins("that", after);
        sentence[at - 1].is("and") && is_closed && is_clause
    };
    let joints = (from + 1..sentence.len()).filter(|&at| sentence[at - 1].is("and"));
    joints.into_iter().find(is_joint).unwrap_or(sentence.len())
}

#[derive(Clone, Copy)]
struct SentenceReader<'t> {
    line: TokenSlice<'t>,
    depth: usize,
}

impl<'t> SentenceReader<'t> {
    fn deeper(self) -> Option<Self> {
        (self.depth < MOST_DEPTH).then_some(Self { depth: self.depth + 1, ..self })
    }

    /// As many statements as are understood, up to a full stop.
    fn sentence(self, input: &mut TokenSlice<'t>) -> Option<Vec<SaidRule>> {
        let (mut opening, start) = (Vec::new(), *input);
        while let Some(qualifier) = attempt(input, |input| self.opening(input)) {
            skip(",/:/then/that*", input);
            opening.push(qualifier);
        }
        let is_empty =
            opening.iter().all(|each| matches!(each, Qualifier::Nothing | Qualifier::AllCases));
        if input.is_empty() && is_empty && holds("CASES/QUERY", start) {
            return Some(Vec::new());
        }
        let (mut rules, mut qualified) = (self.statement(input)?, 0);
        let (mut from, mut may_go_on) = (0, true);
        loop {
            if let Some((qualifier, is_closed)) = attempt(input, |input| self.closing(input)) {
                from = if qualified < rules.len() { qualified } else { from };
                // In "A and B if C", it is not clear whether A depends on C.
                let is_doubtful = matches!(qualifier, Qualifier::Condition(_)) && rules.len() > 1;
                qualify(&mut rules[from..], &qualifier).filter(|()| !is_doubtful)?;
                (qualified, may_go_on) = (rules.len(), is_closed);
            } else if let Some(more) = attempt(input, |input| self.joined(input, may_go_on)) {
                rules.extend(more);
            } else if let Some(other) = attempt(input, |input| {
                (rules.len() == 1 && skip(",? or", input)).then(|| self.statement(input))?
            }) {
                rules[0].lines = vec![joined_by("or", [only_line(&rules)?, only_line(&other)?])];
            } else {
                break;
            }
        }
        // In "A if B and C", the C may be part of the condition.
        (may_go_on || !begins("COMMA", input) || input.len() == 1).then_some(())?;
        if begins("—", input) || taken(start, input).last()?.is(")") {
            attempt(input, |input| {
                (skip(GLOSS, input) && (input.is_empty() || is_stop(input))).then_some(())
            });
        }
        opening.iter().try_for_each(|qualifier| qualify(&mut rules, qualifier))?;
        Some(rules)
    }

    fn joined(self, input: &mut TokenSlice<'t>, may_go_on: bool) -> Option<Vec<SaidRule>> {
        let joint = if may_go_on { "COMMA/but/:/—/,~where/where/such~that" } else { ",~and" };
        (skip(joint, input) || may_go_on && begins("(", input)).then_some(())?;
        let is_qualified = self.opening(&mut &input[..]).is_some();
        if is_qualified { self.deeper()?.sentence(input) } else { self.statement(input) }
    }

    /// A qualifier before the statements that it governs.
    fn opening(self, input: &mut TokenSlice<'t>) -> Option<Qualifier> {
        let made = "input/CASES IS/will~be MADE such/so/in~a~way/in~such~a~way? that";
        if skip(made, input) || skip("PROMISE", input) || skip("that", input) {
            return Some(Qualifier::Nothing);
        }
        let implied =
            attempt(input, |input| ranges(input, self.line).filter(|_| skip("implies", input)));
        implied.map(Qualifier::Ranges).or_else(|| self.qualifier(input))
    }

    /// A qualifier after its statements, and whether it is clear where it ends.
    fn closing(self, input: &mut TokenSlice<'t>) -> Option<(Qualifier, bool)> {
        if let Some(qualifier) = attempt(input, |input| self.bracketed_qualifier(input)) {
            return Some((qualifier, true));
        }
        if skip("holds/holds~true/is~guaranteed", input) {
            return Some((Qualifier::Nothing, true));
        }
        skip(",", input);
        let qualifier = self.qualifier(input)?;
        let is_closed = !matches!(qualifier, Qualifier::Ranges(_) | Qualifier::Condition(_));
        Some((qualifier, is_closed))
    }

    fn bracketed_qualifier(self, input: &mut TokenSlice<'t>) -> Option<Qualifier> {
        skip("./,? (", input).then_some(())?;
        let bare = attempt(input, |input| ranges(input, self.line).map(Qualifier::Ranges));
        bare.or_else(|| self.qualifier(input)).filter(|_| eat(input, ")"))
    }

    fn qualifier(self, input: &mut TokenSlice<'t>) -> Option<Qualifier> {
        let kinds = attempt(input, |input| skip("in/for EVERY?", input).then(|| kinds(input))?);
        if let Some(kinds) = kinds {
            return Some(Qualifier::Kinds(kinds));
        }
        if over_cases(input) {
            return Some(Qualifier::AllCases);
        }
        if skip("in/for EVERY QUERY/CASES", input) {
            return Some(Qualifier::Nothing);
        }
        let ranged = attempt(input, |input| {
            skip("FOR EVERY/any? INDEX*", input).then_some(())?;
            let bracketed = |input: &mut TokenSlice<'t>| match self.bracketed_qualifier(input)? {
                Qualifier::Ranges(ranges) => Some(ranges),
                _ => None,
            };
            let mut all = attempt(input, bracketed).or_else(|| ranges(input, self.line))?;
            all.extend(attempt(input, bracketed).into_iter().flatten());
            Some(Qualifier::Ranges(all))
        });
        ranged.or_else(|| {
            skip("if/when/whenever", input).then_some(())?;
            let given = self.deeper()?.statement(input)?;
            only_line(&given).map(Qualifier::Condition)
        })
    }

    /// The reading that takes the most words, or of those the first.
    fn statement(self, input: &mut TokenSlice<'t>) -> Option<Vec<SaidRule>> {
        let rule = |lines| vec![SaidRule { lines, ..SaidRule::default() }];
        let mut readings = Vec::new();
        let mut consider = |start, read: &dyn Fn(&mut TokenSlice<'t>) -> Option<Vec<SaidRule>>| {
            let mut rest = start;
            readings.extend(read(&mut rest).map(|rules| (rules, rest)));
        };
        consider(input, &|input| {
            skip("either", input);
            formula(input).map(|line| rule(vec![line]))
        });
        consider(input, &|input| look_up(&[IDIOMS], input).map(rule));
        consider(input, &|input| self.in_brackets(input));
        consider(input, &|input| {
            let (subject, said) = introduced(input)?;
            self.predicates(&subject, said, input)
        });
        for (subject, rest) in subjects(input) {
            consider(rest, &|input| self.predicates(&subject, Vec::new(), input));
        }
        let (rules, rest) = readings.into_iter().min_by_key(|reading| reading.1.len())?;
        *input = rest;
        Some(rules)
    }

    fn in_brackets(self, input: &mut TokenSlice<'t>) -> Option<Vec<SaidRule>> {
        mark("(")(input).ok()?;
        let mut rules = self.deeper()?.sentence(input)?;
        while skip("./;", input) && !is_next(input, &[")"]) {
            rules.extend(self.deeper()?.sentence(input)?);
        }
        eat(input, ")").then_some(rules)
    }

    /// All that is said of `subject`, beginning with what was `said` before it.
    fn predicates(
        self,
        subject: &Subject,
        mut said: Vec<Vec<TokenLine>>,
        input: &mut TokenSlice<'t>,
    ) -> Option<Vec<SaidRule>> {
        let (start, mut asides, mut qualifiers) = (*input, Vec::new(), Vec::new());
        loop {
            if let Some(lines) = attempt(input, |input| subject.predicate(input, false)) {
                said.push(lines);
            } else if let Some(other) = attempt(input, |input| {
                // "Not A or B" may deny B too.
                let is_denied = holds("NOT", taken(start, input));
                alternative(subject, &said, input).filter(|_| !is_denied)
            }) {
                let own = joined_by("and", said.drain(..).flatten());
                said.push(vec![joined_by("or", [own, joined_by("and", other)])]);
            } else if let Some(qualifier) = attempt(input, |input| self.bracketed_qualifier(input))
            {
                qualifiers.push(qualifier);
            } else if let Some(lines) = attempt(input, |input| {
                mark("(")(input).ok()?;
                subject.predicate(input, false).filter(|_| eat(input, ")"))
            }) {
                said.push(lines);
            } else if let Some(rules) = attempt(input, |input| {
                if !skip("SUCH", input) {
                    return self.in_brackets(input);
                }
                said.push(Vec::new());
                self.deeper()?.statement(input).or_else(|| said.pop().and(None))
            }) {
                asides.extend(rules);
            } else if subject.kind != SubjectKind::Measures || !over_cases(input) {
                break;
            }
        }
        // A subject about which nothing follows must still be in the layout.
        let is_known = said.iter().all(Vec::is_empty) && subject.kind != SubjectKind::Graph;
        let span = &self.line.first()?.span;
        // `a_1 < … < a_n` says something by itself.
        let is_in_order = |term: &TokenLine| {
            term.iter().any(|token| token.is("run"))
                && term.iter().any(|token| token.kind == TokenKind::Quoted)
        };
        let has_rule =
            subject.terms.iter().any(is_in_order) || said.iter().any(|lines| !lines.is_empty());
        (has_rule || !said.is_empty() && subject.kind != SubjectKind::Graph).then_some(())?;
        said.extend(is_known.then(|| Vec::from_iter(template_line("known(@l)", span))));
        let lines = said.iter().filter(|lines| !lines.is_empty()).flat_map(|l| subject.rules(l));
        let mut rules =
            Vec::from_iter(lines.map(|lines| SaidRule { lines, ..SaidRule::default() }));
        rules.extend(asides);
        qualifiers.iter().try_for_each(|qualifier| qualify(&mut rules, qualifier))?;
        Some(rules)
    }
}

/// Takes "or" and a predicate, to stand in place of what was `said`.
fn alternative(
    subject: &Subject,
    said: &[Vec<TokenLine>],
    input: &mut TokenSlice,
) -> Option<Vec<TokenLine>> {
    // After two predicates, it is not clear how much "or" takes back.
    let [own] = &said.concat()[..] else { return None };
    skip(",? or", input).then_some(())?;
    // The 3 of "a multiple of 2 or 3" is not a value, as the -1 of "1 to n, or -1" is.
    let is_range = own.iter().filter(|token| token.is("<=")).count() == 2;
    let is_value = own.get(1).is_some_and(|token| token.is_any(&["=", "in"]));
    let other = subject.predicate(input, is_range || is_value)?;
    // "An integer" says nothing until it goes on.
    let other = if other.is_empty() { subject.predicate(input, false)? } else { other };
    Some(other).filter(|other| !other.is_empty())
}

/// The rules as one formula, if they hold everywhere.
fn only_line(rules: &[SaidRule]) -> Option<TokenLine> {
    let is_plain = |rule: &SaidRule| rule.ranges.is_empty() && rule.kinds.is_empty();
    let lines = rules.iter().flat_map(|rule| rule.lines.clone());
    Some(joined_by("and", lines)).filter(|line| !line.is_empty() && rules.iter().all(is_plain))
}

fn joined_by(word: &str, lines: impl IntoIterator<Item = TokenLine>) -> TokenLine {
    let mut joined = TokenLine::new();
    for mut line in lines {
        joined.extend(joined.last().map(|last| supplied(word, &last.span)));
        line.iter_mut().take(1).for_each(|first| first.is_glued = false);
        joined.extend(line);
    }
    joined
}

fn qualify(rules: &mut [SaidRule], qualifier: &Qualifier) -> Option<()> {
    for rule in rules {
        match qualifier {
            Qualifier::Nothing => {}
            Qualifier::AllCases => {
                let sums = rule
                    .lines
                    .iter_mut()
                    .flatten()
                    .filter(|word| word.is("total") && word.is_supplied);
                sums.for_each(|word| word.text = "overall".into());
            }
            Qualifier::Ranges(ranges) => rule.ranges.extend(ranges.clone()),
            Qualifier::Kinds(kinds) => rule.kinds.push(kinds.clone()),
            Qualifier::Condition(given) => {
                let word = vec![supplied("if", &given.first()?.span)];
                for line in &mut rule.lines {
                    *line =
                        [word.clone(), joined_by("then", [given.clone(), line.clone()])].concat();
                }
            }
        }
    }
    Some(())
}
