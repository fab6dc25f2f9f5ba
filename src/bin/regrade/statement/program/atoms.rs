//! Cuts a sentence into words and the symbols of its formulas, and a paragraph into sentences.

use std::ops::Range;

use crate::statement::pasted::SYMBOLS;

/// A name in a formula: `a_{i,j}` has the stem `a` and two subscripts, which are still TeX.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    pub stem: String,
    pub subscripts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AtomKind {
    /// In lower case.
    Word(String),
    Symbol(Symbol),
    Number,
    Dots,
    Relation,
    Code(String),
    Mark(char),
}

#[derive(Clone, Debug)]
pub struct Atom {
    pub kind: AtomKind,
    pub span: Range<usize>,
    /// Which of the text's formulas holds it.
    pub formula: Option<usize>,
    /// Whether white space comes before it.
    pub is_spaced: bool,
}

const TYPEFACES: &str = "mathrm mathit mathbf text textrm textbf textit operatorname rm bf it bm";
/// Of a subscript, say. This also limits how deep subscripts nest.
const LONGEST_GROUP: usize = 80;
const QUOTES: [char; 6] = ['"', '\'', '«', '»', '“', '”'];
const RELATIONS: &str = "<= >= < > = != in ≡";

pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|each| each == word)
}

pub fn atoms(text: &str) -> Vec<Atom> {
    let (mut atoms, mut at, mut dollars, mut is_spaced) = (Vec::new(), 0, 0, true);
    while let Some(first) = text[at..].chars().next() {
        let (rest, is_formula) = (&text[at..], dollars % 2 == 1);
        let (kind, length) = match first {
            '$' => (None, 1),
            '`' => match rest[1..].find('`') {
                Some(end) => (Some(AtomKind::Code(rest[1..=end].trim().into())), end + 2),
                None => (None, 1),
            },
            '"' | '\'' | '«' | '“' if !is_formula && quoted(rest).is_some() => {
                let inner = quoted(rest).unwrap_or(rest);
                (Some(AtomKind::Code(inner.trim_matches(QUOTES).into())), inner.len())
            }
            '\u{200b}' | '~' => (None, first.len_utf8()),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            '0'..='9' => (Some(AtomKind::Number), number_length(rest)),
            '.' if rest.starts_with("..") => (Some(AtomKind::Dots), prefix(rest, |c| c == '.')),
            '⋮' => (Some(AtomKind::Dots), first.len_utf8()),
            '{' | '}' if is_formula => (None, 1),
            '\\' if is_formula => command(rest),
            _ if is_formula && first.is_ascii_alphabetic() => symbol(rest),
            _ if first.is_alphabetic() => word(rest),
            _ => (Some(sign(&rest[..first.len_utf8()])), first.len_utf8()),
        };
        dollars += usize::from(first == '$');
        match kind {
            Some(kind) => {
                let formula = is_formula.then_some(dollars);
                atoms.push(Atom { kind, span: at..at + length, formula, is_spaced });
                is_spaced = false;
            }
            None => is_spaced |= !"${}".contains(first),
        }
        at += length;
    }
    atoms
}

fn prefix(text: &str, holds: impl Fn(char) -> bool) -> usize {
    text.find(|c| !holds(c)).unwrap_or(text.len())
}

/// The one word or mark in quotes that `text` opens with, quotes included.
fn quoted(text: &str) -> Option<&str> {
    let inner = text.strip_prefix(QUOTES)?;
    let length = inner
        .find(QUOTES)
        .filter(|&length| length > 0 && !inner[..length].contains(['$', '`', ' ']))?;
    let after = inner[length..].strip_prefix(QUOTES)?;
    Some(&text[..text.len() - after.len()])
}

fn number_length(text: &str) -> usize {
    prefix(text, |c| c.is_ascii_digit())
}

fn word(text: &str) -> (Option<AtomKind>, usize) {
    let longest = &text[..prefix(text, |c| c.is_alphabetic() || "-'’".contains(c))];
    let word = longest.trim_end_matches(['-', '\'', '’']);
    (Some(AtomKind::Word(word.to_lowercase().replace('’', "'"))), word.len())
}

/// What a character or a TeX command stands for.
fn sign(spelling: &str) -> AtomKind {
    let row = SYMBOLS.iter().find(|(_, spellings)| spellings.contains(&spelling));
    match row.map_or(spelling, |row| row.0) {
        "..." => AtomKind::Dots,
        plain if is_among(plain, RELATIONS) => AtomKind::Relation,
        "l" => AtomKind::Symbol(Symbol { stem: "l".into(), subscripts: Vec::new() }),
        plain @ ("," | "*" | "{" | "}") => AtomKind::Mark(plain.chars().next().unwrap_or(',')),
        _ => AtomKind::Mark(spelling.chars().next().unwrap_or('\\')),
    }
}

fn command(text: &str) -> (Option<AtomKind>, usize) {
    let letters = prefix(&text[1..], |c| c.is_ascii_alphabetic());
    let end =
        1 + if letters > 0 { letters } else { text[1..].chars().next().map_or(0, char::len_utf8) };
    let is_blank = |row: &(&str, &[&str])| row.0.is_empty() && row.1.contains(&&text[..end]);
    match (&text[1..end], bracketed(&text[end..])) {
        ("$", _) => (None, 1),
        ("ell", _) => {
            let (kind, length) = symbol(&text[end - 1..]);
            (kind, end - 1 + length)
        }
        ("vdots" | "ddots", _) => (Some(AtomKind::Dots), end),
        ("hspace" | "phantom" | "hphantom", Some(inner)) => (None, end + inner.len() + 2),
        ("texttt" | "mathtt", Some(inner)) => {
            (Some(AtomKind::Code(inner.trim().replace('\\', ""))), end + inner.len() + 2)
        }
        (name, _) if is_among(name, TYPEFACES) || SYMBOLS.iter().any(is_blank) => (None, end),
        _ => (Some(sign(&text[..end])), end),
    }
}

/// What stands inside the braces or square brackets that `text` opens with.
fn bracketed(text: &str) -> Option<&str> {
    let mut depth = 0;
    for (at, c) in text.char_indices().take(LONGEST_GROUP).take_while(|&(_, c)| c != '$') {
        depth += i32::from("{[".contains(c)) - i32::from("}]".contains(c));
        if depth <= 0 {
            return text.get(1..at);
        }
    }
    None
}

fn symbol(text: &str) -> (Option<AtomKind>, usize) {
    let mut end = prefix(text, |c| c.is_ascii_alphabetic());
    let (mut stem, mut subscripts) = (text[..end].to_owned(), Vec::new());
    // A browser's copy turns `a_1` into `a1`.
    let digits = number_length(&text[end..]);
    subscripts.extend((digits > 0).then(|| text[end..end + digits].to_owned()));
    end += digits;
    loop {
        let rest = text[end..].trim_start_matches([' ', '}']);
        let prime =
            ["'", "′", r"^\prime", r"^{\prime}", "^{'}"].into_iter().find(|p| rest.starts_with(p));
        let after = rest.strip_prefix('_').map(str::trim_start);
        let (subscript, length) = match (prime, after) {
            (Some(prime), _) => {
                stem.push('\'');
                end = text.len() - rest.len() + prime.len();
                continue;
            }
            (_, Some(after)) => match (bracketed(after), after.chars().next()) {
                (Some(inner), _) => (inner, inner.len() + 2),
                (_, Some('0'..='9')) => (&after[..number_length(after)], number_length(after)),
                (_, Some(letter)) if letter.is_ascii_alphabetic() => (&after[..1], 1),
                _ => break,
            },
            _ => match bracketed(&text[end..]).filter(|_| text[end..].starts_with('[')) {
                Some(inner) => (inner, inner.len() + 2),
                None => break,
            },
        };
        subscripts.extend(split_subscripts(subscript));
        end = text.len() - after.unwrap_or(&text[end..]).len() + length;
    }
    (Some(AtomKind::Symbol(Symbol { stem, subscripts })), end)
}

fn split_subscripts(text: &str) -> Vec<String> {
    let (mut all, mut depth) = (vec![String::new()], 0);
    let text = text.replace(r"\,", "").replace(r"\ ", "");
    for c in text.chars() {
        depth += i32::from("{([".contains(c)) - i32::from("})]".contains(c));
        match all.last_mut() {
            Some(last) if c != ',' || depth > 0 => last.push(c),
            _ => all.push(String::new()),
        }
    }
    // A space may end a command, as in `n \cdot m`.
    let tidy = |each: &String| {
        if each.contains('\\') { each.trim().into() } else { each.replace(char::is_whitespace, "") }
    };
    match Vec::from_iter(all.iter().map(tidy)) {
        one if one == ["ij"] => vec!["i".into(), "j".into()],
        all => all,
    }
}

/// The text of some neighbouring atoms, with a `$` added where a formula is cut.
pub fn source(text: &str, atoms: &[Atom]) -> String {
    let (Some(first), Some(last)) = (atoms.first(), atoms.last()) else { return String::new() };
    let dollar = |atom: &Atom| if atom.formula.is_some() { "$" } else { "" };
    let cut = &text[first.span.start..last.span.end];
    let (opened, closed) = (cut.matches('{').count(), cut.matches('}').count());
    // Braces are no atoms, so those at either end were left behind.
    let missing =
        |brace: &str, count: usize| brace.repeat(if last.formula.is_some() { count } else { 0 });
    let (before, after) =
        (missing("{", closed.saturating_sub(opened)), missing("}", opened.saturating_sub(closed)));
    format!("{}{before}{cut}{after}{}", dollar(first), dollar(last))
}

pub fn symbols(text: &str) -> Vec<Symbol> {
    let symbol =
        |atom: Atom| if let AtomKind::Symbol(symbol) = atom.kind { Some(symbol) } else { None };
    atoms(text).into_iter().filter_map(symbol).collect()
}

pub fn sentences(paragraph: &str) -> Vec<String> {
    let (atoms, mut all, mut start, mut depth) = (atoms(paragraph), Vec::new(), 0, 0);
    let count = |mark| atoms.iter().filter(|atom| atom.kind == AtomKind::Mark(mark)).count();
    let has_stray_bracket = count('(') > count(')');
    for (at, atom) in atoms.iter().enumerate() {
        let is = |mark| atom.kind == AtomKind::Mark(mark);
        depth = (depth + i32::from(is('(')) - i32::from(is(')'))).max(0);
        let Some(next) = atoms.get(at + 1).filter(|_| {
            (is('.') || is('?') && atom.formula.is_none()) && (depth == 0 || has_stray_bracket)
        }) else {
            continue;
        };
        let before = paragraph[..atom.span.start].rsplit([' ', '(', '.']).next().unwrap_or("");
        let goes_on = is_among(before, "i e g Mr Ms Mrs Dr")
            || atom.formula.is_some() && atom.formula == next.formula
            || paragraph[next.span.start..]
                .starts_with(|c: char| next.formula.is_none() && !c.is_uppercase() && c != '`');
        if !goes_on {
            let rest = &paragraph[atom.span.end..];
            let end =
                atom.span.end + atom.formula.and(rest.find('$')).map_or(0, |dollar| dollar + 1);
            all.push(paragraph[start..end].trim().to_owned());
            start = end;
        }
    }
    all.push(paragraph[start..].trim().to_owned());
    all.retain(|sentence| sentence.chars().any(char::is_alphanumeric) || sentence.contains('`'));
    all
}
