//! Turns lines of tokens into clauses: a typed text in full or not at all, and a statement's
//! sentence as far as it is understood.

use winnow::Parser;

use super::sentences::{self, SaidRule};
use crate::description::Comparison;
use crate::description::grammar::*;
use crate::statement::pasted::{TextRole, plain_formulas, supplied};

const MOST_JOINS: usize = 16;
const MOST_CLAUSES: usize = 1000;

#[rustfmt::skip]
const FORMULAS: &[&str] = &[
    "sum", "total", "overall", "count", "occurrences", "len", "width", "set",
    "frac", "choose", "floor", "ceil", "pow",
];

/// For a line that is not understood: words that it may hold, and how to write it then.
const ADVICE: &[(&str, &str)] = &[
    ("if when unless or", "`if x = 1 then y <= 5` or `x = 0 or y = 0`"),
    (
        "tree connected simple graph cycle",
        "`tree(u, v, n)`, `simple(u, v, n)` or `connected(u, v, n)`",
    ),
    ("distinct unique different", "`distinct(a)`, or `distinct(x, y)` for pairs"),
    ("permutation", "`permutation(p)`"),
    ("sorted increasing decreasing", "`sorted(a)`, `increasing(a)` or `a[i] >= a[i+1]`"),
    ("sum total", "`sum(n) <= 2*10^5`"),
    ("string letters characters", "`s in [a-z]`, `1 <= |s| <= 100` or `count(s, \"#\") >= 1`"),
];

/// What one line was found to say.
pub struct LineReading {
    /// Groups of clauses that stand or fall together.
    pub parts: Vec<Vec<Clause>>,
    /// The words that are not understood.
    pub unread: Option<TextSpan>,
}

pub fn read_lines(tokens: TokenSlice) -> TextResult<Vec<Clause>> {
    let lines = Vec::from_iter(tokens.split_inclusive(|token| token.kind == TokenKind::LineEnd));
    let (mut all, mut rest) = (Vec::new(), &lines[..]);
    while let Some(first) = rest.first() {
        // A copy breaks lines at each formula, and `(1 ≤ n ≤ 9; 0 ≤ k ≤ n)` has a `;` inside.
        let goes_on = |line: &&[Token]| is_next(line, &["and", ",", ")", "—"]);
        let ends =
            (1..=rest.len().min(MOST_JOINS)).filter(|&end| !rest.get(end).is_some_and(goes_on));
        let mut readings = ends.map(|end| (end, read_line(&rest[..end].concat())));
        let Some((end, reading)) = readings.find(|(_, reading)| reading.unread.is_none()) else {
            return not_understood(first, read_line(first).unread);
        };
        all.extend(reading.parts.concat());
        rest = &rest[end..];
        if all.len() > MOST_CLAUSES {
            let help = "write fewer and shorter lines, as chains such as `1 <= n <= 100`";
            return refuse(&span_of(first), "the constraints are too involved to read", help);
        }
    }
    Ok(all)
}

fn not_understood<T>(line: TokenSlice, unread: Option<TextSpan>) -> TextResult<T> {
    let has = |words: &str| {
        words.split(' ').any(|word| line.iter().any(|token| token.text.eq_ignore_ascii_case(word)))
    };
    let usual = "`1 <= a[i] <= n`, `s in [a-z]` or `distinct(a)`";
    let examples = ADVICE.iter().find(|advice| has(advice.0)).map_or(usual, |advice| advice.1);
    let help = format!("write it as in {examples}; or {USE_A_VALIDATOR}");
    refuse(&unread.unwrap_or(span_of(line)), "this constraint is not understood", help)
}

/// Any line ends in `tokens` are read as spaces.
pub fn read_line(tokens: TokenSlice) -> LineReading {
    let mut line = Vec::<Token>::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_glued = token.is_glued && at > 0 && tokens[at - 1].kind != TokenKind::LineEnd;
        match token.kind {
            TokenKind::LineEnd if token.text != ";" || at + 1 == tokens.len() => {}
            TokenKind::LineEnd => line.push(Token { kind: TokenKind::Symbol, ..token.clone() }),
            _ => line.push(Token { is_glued, ..token.clone() }),
        }
    }
    let span = span_of(&line);
    if check_lines(&line).is_err() {
        return LineReading { parts: Vec::new(), unread: Some(span) };
    }
    let line = plain_formulas(&line, TextRole::Constraints);
    let (rules, unread) = sentences::read(&line);
    let mut reading =
        LineReading { parts: Vec::new(), unread: (!unread.is_empty()).then(|| span_of(unread)) };
    for rule in &rules {
        // A line of the strict grammar keeps the place of each of its clauses.
        let is_plain = rules.len() == 1 && rule.lines.first().is_some_and(|own| *own == line);
        match parts_of(rule, (!is_plain).then_some(&span)) {
            Some(parts) => reading.parts.extend(parts),
            None => reading.unread = Some(span.clone()),
        }
    }
    reading
}

fn parts_of(rule: &SaidRule, span: Option<&TextSpan>) -> Option<Vec<Vec<Clause>>> {
    let mut all = Vec::new();
    for line in &rule.lines {
        all.extend(clauses.parse(&line[..]).ok()?.into_iter().map(with_letter_range));
    }
    // A formula that stands alone looks like a property.
    if all.iter().any(|clause| FORMULAS.iter().any(|name| clause.arguments_of(name).is_some())) {
        return None;
    }
    // In "for each i there is a j such that …", a count over the whole would say too little.
    let mut inner = all.iter().flat_map(Clause::terms);
    if !rule.ranges.is_empty() && inner.any(|term| term.arguments_of("places").is_some()) {
        return None;
    }
    let mut ranges = rule.ranges.clone();
    let others = all.clone();
    let listed = all.extract_if(.., |clause| is_range(clause, &others));
    ranges.extend(listed.flat_map(|clause| clause.chains().to_vec()));
    let mut parts = Vec::new();
    for mut clause in all {
        clause.ranges.extend(ranges.clone());
        clause.span = span.cloned().unwrap_or(clause.span);
        let mut part = Vec::new();
        for kinds in &rule.kinds {
            let kinds = terms.parse(&kinds.join(&supplied(",", &clause.span))[..]).ok()?;
            part.extend(only_in(&Term::call("kinds", kinds, &clause.span), &clause));
        }
        part.insert(0, clause);
        parts.push(part);
    }
    Some(if rule.lines.len() == 1 { parts } else { vec![parts.concat()] })
}

/// Whether it is the `1 ≤ i ≤ n` in `1 ≤ a_i ≤ 9, 1 ≤ i ≤ n`.
fn is_range(clause: &Clause, all: &[Clause]) -> bool {
    let is_index = |term: &Term| {
        let named = all.iter().flat_map(Clause::terms).filter_map(Term::mentioned);
        let mut subscripts = named.flat_map(|named| &named.subscripts);
        matches!(term.bare(), Some("i" | "j")) && subscripts.any(|each| each.bare() == term.bare())
    };
    let is_plain =
        clause.terms().iter().filter_map(|term| term.named()).all(|n| n.subscripts.is_empty());
    matches!(clause.chains(), [chain] if is_plain && chain.sides.len() == 3 && chain.sides[1].iter().all(is_index))
}

/// For each rule of `clause`, a check that it binds only these kinds of query.
fn only_in(kinds: &Term, clause: &Clause) -> Vec<Clause> {
    let check = |terms: &[&Term]| {
        Clause::property("only_in", [&[kinds], terms].concat().into_iter().cloned(), &clause.span)
    };
    let pairs = clause.pairs().take(MOST_CLAUSES);
    match &clause.form {
        ClauseForm::Property(name, _) if matches!(&**name, "known" | "string") => Vec::new(),
        ClauseForm::Property(_, all) => vec![check(&Vec::from_iter(all))],
        ClauseForm::Alphabet(all, _) | ClauseForm::OneOf(all, _) => {
            all.iter().map(|one| check(&[one])).collect()
        }
        ClauseForm::Either { .. } => vec![check(&clause.terms())],
        ClauseForm::Chains(_) => pairs.map(|pair| check(&[pair.0, pair.2])).collect(),
    }
}

/// `'a' <= s[i] <= 'f'` is an alphabet.
fn with_letter_range(clause: Clause) -> Clause {
    let letter = |side: &[Term]| side[0].as_quoted()?.parse().ok().filter(char::is_ascii);
    if let [Chain { sides, comparisons }] = clause.chains()
        && comparisons == &[Comparison::AtMost; 2]
        && let Some((first, last)) = letter(&sides[0]).zip(letter(&sides[2]))
        && first <= last
    {
        return clause.with_form(ClauseForm::Alphabet(sides[1].clone(), (first..=last).collect()));
    }
    clause
}
