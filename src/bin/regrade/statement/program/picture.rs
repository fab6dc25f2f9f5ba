//! Proposes layouts for the blocks that picture an input's lines, as on AtCoder.

use super::atoms::{AtomKind, atoms};
use super::kinds::{QueryKind, alternatives};
use super::names::Naming;
use super::pieces::{Piece, PieceKind, pieces};
use super::proposal::{Amount, Proposals, Slot, SlotForm};
use super::runs::{IndexRange, Mention, first_mention, plus};

/// The most lines that one turn of a repeat is drawn with.
const LONGEST_TURN: usize = 4;

#[derive(Clone, Debug, PartialEq)]
enum Drawn {
    Mention(Mention),
    Fixed(String),
}

/// Vertical dots are an empty line.
type DrawnLine = Vec<Drawn>;

/// Some lines, which come once or are the first turn of a repeat.
struct Stretch<'a> {
    lines: &'a [DrawnLine],
    /// The numbers of the turns, and the last of them.
    repeat: Option<(IndexRange, &'a [DrawnLine])>,
}

/// `told` are the kinds of query that the text gives, for where no block does.
pub fn propose(
    blocks: &[String],
    told: &[QueryKind],
    naming: &mut Naming,
    sentence: usize,
) -> Proposals {
    let blocks = Vec::from_iter(blocks.iter().map(|block| lines_of(block)));
    let mut reader = PictureReader { blocks: &blocks, told, naming, sentence };
    let first = reader.next_block();
    if reader.blocks.is_empty() {
        return first;
    }
    // The later blocks are turns of the last value, or else go on with the input, or explain it.
    let count =
        reader.naming.all.last().and_then(|last| reader.naming.amount(&last.stem, sentence));
    let rest = reader.turn();
    let repeated = count.map(|count| rest.repeated(&count)).unwrap_or_default();
    first.then(&repeated.or(rest.plain.doubted(1)).or(Proposals::blank(1)))
}

fn lines_of(block: &str) -> Vec<DrawnLine> {
    let is_dots = |line: &str| {
        atoms(line).iter().all(|atom| {
            matches!(
                atom.kind,
                AtomKind::Dots | AtomKind::Mark(':' | '.' | '：' | '︙' | '・' | '*')
            )
        })
    };
    let marked =
        |line: &str| if block.contains('$') { line.to_owned() } else { format!("${line}$") };
    let lines = block.lines().map(marked).filter(|line| !atoms(line).is_empty());
    let mut lines = Vec::from_iter(
        lines.map(|line| if is_dots(&line) { Vec::new() } else { drawn(&pieces(&line)) }),
    );
    lines.dedup_by(|one, other| one.is_empty() && other.is_empty());
    lines
}

fn drawn(mut pieces: &[Piece]) -> DrawnLine {
    let mut line = Vec::new();
    while let Some(first) = pieces.first() {
        let (mention, taken) = first_mention(pieces).unzip();
        match (mention, &first.kind) {
            (Some(mention), _) => line.push(Drawn::Mention(mention)),
            (_, PieceKind::Code(code)) => line.push(Drawn::Fixed(code.clone())),
            (_, PieceKind::Aside) => {}
            _ => line.push(Drawn::Fixed(first.bare().into())),
        }
        pieces = &pieces[taken.unwrap_or(1)..];
    }
    line
}

fn mentions_in(lines: &[DrawnLine]) -> impl Iterator<Item = &Mention> {
    lines
        .iter()
        .flatten()
        .filter_map(|each| if let Drawn::Mention(mention) = each { Some(mention) } else { None })
}

/// How the turns are numbered, if both are turns of one repeat.
fn numbering(first: &[DrawnLine], last: &[DrawnLine]) -> Option<IndexRange> {
    let stems = |line: &DrawnLine| {
        let mut stems = Vec::from_iter(
            mentions_in(std::slice::from_ref(line)).map(|each| each.symbol.stem.clone()),
        );
        stems.dedup();
        Some(stems).filter(|stems| !stems.is_empty())
    };
    let are_alike = first
        .iter()
        .zip(last)
        .all(|(one, other)| stems(one).is_some() && stems(one) == stems(other));
    let (first, last) = (mentions_in(first).next()?, mentions_in(last).next()?);
    let mut last = last.symbol.clone();
    // The last line of a triangle is no run, so `d_{N1}` has not been taken apart.
    if let ([_, _], [both]) = (&first.symbol.subscripts[..], &last.subscripts[..]) {
        last.subscripts = vec![both.chars().take(1).collect()];
    }
    IndexRange::between(&first.symbol, &last).filter(|_| are_alike)
}

/// Whether `next` is the turn straight after `turn`.
fn follows(turn: &[DrawnLine], next: &[DrawnLine]) -> bool {
    numbering(turn, next).is_some_and(|range| plus(&range.first, 1) == range.last)
}

/// The repeat that `lines` open with, and how many lines it takes.
fn repeat_at<'a>(
    lines: &'a [DrawnLine],
    period: usize,
    naming: &Naming,
) -> Option<(Stretch<'a>, usize)> {
    let turn = |at: usize| lines.get(at..at + period);
    let skip_turns = |mut at: usize| {
        while turn(at).zip(turn(at + period)).is_some_and(|(turn, next)| follows(turn, next)) {
            at += period;
        }
        at
    };
    let mut last = skip_turns(0);
    if lines.get(last + period).is_some_and(Vec::is_empty) {
        last += period + 1;
        // It may end with turns N-1 and N.
        let is_counted = |range: IndexRange| range.first.parse::<u8>().is_ok();
        if !turn(last)
            .zip(turn(last + period))
            .and_then(|(turn, next)| numbering(turn, next))
            .is_some_and(is_counted)
        {
            last = skip_turns(last);
        }
    } else {
        // Two short lines, such as the corners of a box, read better with a name for each value.
        let rows = |at| {
            Vec::from_iter(
                mentions_in(turn(at).unwrap_or_default()).filter_map(|each| each.run.clone()),
            )
        };
        let is_indexed = mentions_in(turn(0)?).any(|each| naming.is_indexed(&each.symbol));
        let is_worth_it = last > period && is_indexed || !rows(0).is_empty();
        (period == 1 && is_worth_it && rows(0) == rows(last)).then_some(())?;
    }
    let range = numbering(turn(0)?, turn(last)?)?;
    Some((Stretch { lines: turn(0)?, repeat: Some((range, turn(last)?)) }, last + period))
}

/// What the later blocks say of one turn.
struct TurnPicture {
    plain: Proposals,
    kinds: Vec<Vec<Slot>>,
}

impl TurnPicture {
    fn repeated(&self, count: &Amount) -> Proposals {
        match self.kinds.is_empty() {
            true => self.plain.clone().repeated(count),
            false => Proposals::one(0, SlotForm::Repeat(count.clone(), self.kinds.clone())),
        }
    }
}

struct PictureReader<'a> {
    /// Those that are still to be read.
    blocks: &'a [Vec<DrawnLine>],
    told: &'a [QueryKind],
    naming: &'a mut Naming,
    sentence: usize,
}

impl PictureReader<'_> {
    fn next_block(&mut self) -> Proposals {
        let Some((block, later)) = self.blocks.split_first() else { return Proposals::default() };
        self.blocks = later;
        let (mut rest, mut all) = (&block[..], Proposals::blank(0));
        while !rest.is_empty() {
            let repeat = (1..=LONGEST_TURN).find_map(|period| repeat_at(rest, period, self.naming));
            let (stretch, taken) =
                repeat.unwrap_or((Stretch { lines: &rest[..1], repeat: None }, 1));
            all = all.then(&self.stretch(&stretch));
            rest = &rest[taken..];
        }
        all
    }

    fn stretch(&mut self, stretch: &Stretch) -> Proposals {
        let Some((range, last)) = &stretch.repeat else {
            return self.lines(stretch.lines, None, &[]);
        };
        let Some(count) = self.naming.amount(&range.length(), self.sentence) else {
            return Proposals::default();
        };
        match stretch.lines {
            // A word such as `query_i` stands for lines that are drawn later.
            [line]
                if matches!(&line[..], [Drawn::Mention(only)] if only.symbol.stem.len() > 2)
                    && !(self.blocks.is_empty() && self.told.is_empty()) =>
            {
                self.turn().repeated(&count)
            }
            lines => self.lines(lines, Some(range), last).repeated(&count),
        }
    }

    fn turn(&mut self) -> TurnPicture {
        let kind = |line: &DrawnLine| {
            let [Drawn::Fixed(word), values @ ..] = &line[..] else { return None };
            let names = mentions_in(&[values.to_vec()]).cloned().collect();
            Some(QueryKind {
                word: word.clone(),
                names,
                sentence: self.sentence,
                has_bounds: false,
            })
        };
        let drawn: Option<Vec<_>> = self.blocks.iter().flatten().map(kind).collect();
        let Some(drawn) = drawn else {
            return TurnPicture { plain: self.next_block(), kinds: Vec::new() };
        };
        self.blocks = &[];
        let kinds = alternatives(if drawn.is_empty() { self.told } else { &drawn }, self.naming);
        TurnPicture { plain: Proposals::default(), kinds }
    }

    fn lines(
        &mut self,
        lines: &[DrawnLine],
        turns: Option<&IndexRange>,
        last: &[DrawnLine],
    ) -> Proposals {
        let mut all = Proposals::blank(0);
        for line in lines {
            let mut own = Proposals::blank(0);
            for each in line {
                match each {
                    Drawn::Fixed(word) => {
                        own = own.then(&Proposals::one(0, SlotForm::Fixed(word.clone())))
                    }
                    Drawn::Mention(mention) => {
                        for mention in self.naming.spread(mention) {
                            own = own.then(&self.mention(&mention, turns, last));
                        }
                    }
                }
            }
            all = all.then(&own.on_a_new_line());
        }
        all
    }

    fn mention(
        &mut self,
        mention: &Mention,
        turns: Option<&IndexRange>,
        last: &[DrawnLine],
    ) -> Proposals {
        let in_last = mentions_in(last).find(|other| other.symbol.stem == mention.symbol.stem);
        let last_run = in_last.and_then(|other| other.run.clone());
        let own = Mention { run: mention.run.clone().or(last_run.clone()), ..mention.clone() };
        let name = self.naming.declare(&own, turns, self.sentence).name.clone();
        if own.run.is_none() {
            return Proposals::one(0, SlotForm::Value(name));
        }
        let length = |run: &Option<IndexRange>| run.as_ref().map_or("1".into(), IndexRange::length);
        let amount = |formula: &str| self.naming.amount(formula, self.sentence);
        let first = length(&mention.run);
        let text = |formula: &str| amount(formula).map(|amount| amount.text);
        // Rows that change in length make a triangle.
        let lengths = match in_last.is_none() || text(&first) == text(&length(&last_run)) {
            true => vec![first],
            false if first == "1" => vec!["i".into()],
            false => vec![format!("{}-i", plus(&first, 1)), format!("{}+i", plus(&first, -1))],
        };
        let mut all = Proposals::default();
        for length in lengths.iter().filter_map(|length| amount(length)) {
            let row =
                Proposals::one(own.is_glued.into(), SlotForm::Row(name.clone(), length.clone()));
            all = all.or(row).or(Proposals::one(
                (!own.is_glued).into(),
                SlotForm::Letters(name.clone(), length),
            ));
        }
        all
    }
}
