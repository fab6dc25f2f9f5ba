//! Puts `$…$` around the formulas that a program's statement has as plain text or as code.

use super::parts::Statement;

const COMPARISONS: [char; 8] = ['≤', '≥', '≦', '≧', '<', '>', '=', '≠'];
const ARITHMETIC: [char; 8] = ['+', '-', '−', '×', '⋅', '·', '*', '/'];

pub fn mark_formulas(statement: &mut Statement) {
    let (mut marked, mut has_subscripts) = (0, statement.format.concat().contains('_'));
    for paragraph in statement.paragraphs_mut() {
        marked += outside_code(paragraph).matches('$').count();
        has_subscripts |= paragraph.contains('_');
    }
    // A page that marks any formula has surely marked its single names.
    let marker =
        FormulaMarker { marks_names: marked == 0, lowers_indices: marked == 0 && !has_subscripts };
    let names = if marked == 0 { compared_in_code(statement) } else { Vec::new() };
    for paragraph in statement.paragraphs_mut() {
        *paragraph = marker.paragraph(&code_as_formulas(paragraph, &names));
    }
    for block in statement.format.iter_mut().filter(|_| marker.lowers_indices) {
        *block = lowered(block);
    }
}

fn outside_code(paragraph: &str) -> String {
    paragraph.split('`').step_by(2).collect()
}

fn is_comparison(code: &str) -> bool {
    code.contains(COMPARISONS) && code.contains(char::is_alphabetic) && code.len() > 2
}

fn names_in(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| word.starts_with(char::is_alphabetic))
}

/// The names in code such as `1 <= n <= 100`. Other code may be a word that the input holds.
fn compared_in_code(statement: &mut Statement) -> Vec<String> {
    let mut names = Vec::new();
    for paragraph in statement.paragraphs_mut() {
        let codes = paragraph.split('`').skip(1).step_by(2).filter(|code| is_comparison(code));
        names.extend(codes.flat_map(names_in).map(String::from));
    }
    names
}

fn code_as_formulas(paragraph: &str, names: &[String]) -> String {
    let pieces = Vec::from_iter(paragraph.split('`'));
    let piece = |(at, text): (usize, &&str)| {
        let is_formula =
            names_in(text).next().is_some_and(|name| names.iter().any(|one| one == name));
        match at % 2 {
            0 => text.to_string(),
            _ if at + 1 == pieces.len() => format!("`{text}"),
            _ if is_formula && !text.contains(['$', '"']) => format!("${text}$"),
            _ => format!("`{text}`"),
        }
    };
    pieces.iter().enumerate().map(piece).collect()
}

/// Text between two spaces, apart from the punctuation of the sentence around it.
struct Chunk<'a> {
    before: &'a str,
    core: &'a str,
    after: &'a str,
}

impl<'a> Chunk<'a> {
    /// A space inside a formula or code does not end one.
    fn all(paragraph: &'a str) -> Vec<Self> {
        let mut fence = None;
        let is_gap = move |c: char| {
            match fence {
                None if "$`".contains(c) => fence = Some(c),
                Some(open) if open == c => fence = None,
                _ => {}
            }
            c == ' ' && fence.is_none()
        };
        paragraph.split(is_gap).map(Self::new).collect()
    }

    fn new(text: &'a str) -> Self {
        let mut core = text;
        loop {
            let (opened, closed) = (core.matches('(').count(), core.matches(')').count());
            let is_wrapped = opened == 1 && core.starts_with('(') && core.ends_with(')');
            let stop = core.strip_suffix([',', '.', ';', ':', '?', '!']);
            let shorter = stop
                .filter(|_| !core.ends_with("..") || core.ends_with(','))
                .or(core.strip_suffix("-th"))
                .or(core
                    .strip_suffix(')')
                    .filter(|_| closed > opened || is_wrapped && core.contains(COMPARISONS)))
                .or(core.strip_prefix('(').filter(|_| opened > closed));
            match shorter {
                Some(shorter) if !shorter.is_empty() && text.len() < 200 => core = shorter,
                _ => break,
            }
        }
        let (before, after) = text.split_once(core).unwrap_or_default();
        Self { before, core, after }
    }

    fn is_marked(&self) -> bool {
        self.core.starts_with('$')
            && self.core.ends_with('$')
            && self.core.matches('$').count() == 2
    }

    fn is_dots(&self) -> bool {
        ["...", "…", "⋯", "..", ". . ."].contains(&self.core)
    }

    fn is_operator(&self) -> bool {
        let is_sign = |c| COMPARISONS.contains(&c) || ARITHMETIC.contains(&c) || c == '!';
        !self.core.is_empty() && self.core.chars().all(is_sign)
    }

    fn is_quoted(&self) -> bool {
        self.core.contains(['`', '"', '\'', '«', '“', '”', '‘', '’'])
    }

    /// It is a formula, whatever stands beside it.
    fn is_telling(&self) -> bool {
        let bare: String = self.core.split('$').step_by(2).collect();
        let has_sign = bare.contains(COMPARISONS) || bare.contains(['^', '_', '…', '⋅', '×']);
        has_sign && !self.is_quoted() && self.core.contains(char::is_alphanumeric)
    }

    /// A number, or a name or expression with no word in it.
    fn is_operand(&self) -> bool {
        let is_short = |word: &str| word.chars().count() < 2 || is_indexed(word);
        let mut words = self.core.split(|c: char| !c.is_alphabetic());
        let is_initials =
            self.core.matches('.').count() == 1 && !self.core.contains(char::is_numeric);
        self.is_marked()
            || self.is_telling()
            || self.core.contains(char::is_alphanumeric)
                && words.all(is_short)
                && !self.is_quoted()
                && !is_initials
    }
}

/// As `ai` is, which was `a_i`.
fn is_indexed(word: &str) -> bool {
    matches!(word.as_bytes(), [_, b'i' | b'j'])
}

struct FormulaMarker {
    marks_names: bool,
    lowers_indices: bool,
}

impl FormulaMarker {
    fn paragraph(&self, paragraph: &str) -> String {
        let chunks = Chunk::all(paragraph);
        let (mut pieces, mut start) = (Vec::new(), 0);
        for end in 1..=chunks.len() {
            if end < chunks.len() && joins(&chunks[start..end], &chunks[end..]) {
                continue;
            }
            pieces.push(self.run(&chunks[start..end], chunks.get(end)));
            start = end;
        }
        pieces.join(" ")
    }

    fn run(&self, run: &[Chunk], next: Option<&Chunk>) -> String {
        let written = |chunk: &Chunk| [chunk.before, chunk.core, chunk.after].concat();
        let text = Vec::from_iter(run.iter().map(written)).join(" ");
        let (before, after) = (run[0].before, run[run.len() - 1].after);
        let is_formula = match run {
            [one] if one.is_marked() => false,
            [one] if one.is_telling() => true,
            [one] => self.marks_names && one.is_operand() && is_name(one, next),
            _ => {
                run.iter().any(|one| one.is_telling() || one.core.contains(COMPARISONS))
                    || self.marks_names && text.contains(char::is_alphabetic)
            }
        };
        if !is_formula {
            return text;
        }
        let tex = text[before.len()..text.len() - after.len()].replace('$', "");
        format!("{before}${}${after}", if self.lowers_indices { lowered(&tex) } else { tex })
    }
}

/// `a`, `A` and `I` are names only where they could not be words.
fn is_name(chunk: &Chunk, next: Option<&Chunk>) -> bool {
    let follows = "and or is are of to in such that has with from consisting be will denotes —";
    let is_followed = next
        .is_none_or(|next| next.before == "(" || follows.split(' ').any(|word| word == next.core));
    match chunk.core {
        "a" | "A" | "I" => is_followed || !chunk.after.is_empty(),
        core => core.contains(char::is_alphabetic) && core != "Hi",
    }
}

/// Whether the first of `rest` goes on with the formula that `run` began.
fn joins(run: &[Chunk], rest: &[Chunk]) -> bool {
    let (last, next) = (&run[run.len() - 1], &rest[0]);
    let is_compared = |chunk: &Chunk| chunk.is_operator() && chunk.core.contains(COMPARISONS);
    let is_term = |chunk: &Chunk| chunk.is_operand() || chunk.is_dots();
    let is_word = |chunk: &Chunk| !chunk.is_quoted() && chunk.core.contains(char::is_alphanumeric);
    let is_listing = run.iter().any(Chunk::is_dots);
    if !next.before.is_empty() {
        return false;
    }
    match last.after {
        "" if last.is_operator() => {
            run.len() > 1 && (is_term(next) || is_compared(last) && is_word(next))
        }
        "" if next.is_operator() => {
            let is_continued =
                rest.get(1).is_some_and(|one| is_term(one) || is_compared(next) && is_word(one));
            next.after.is_empty()
                && is_continued
                && (is_term(last) || is_compared(next) && is_word(last))
        }
        "" if last.is_dots() => {
            run.len() > 1 && is_term(next) || run.len() > 1 && next.core.len() == 2
        }
        // As in `200 000`.
        "" => {
            let is_group = next.core.starts_with("000") && last.core.ends_with(char::is_numeric);
            is_term(last) && (is_group || next.is_dots())
        }
        "," if last.is_marked() && next.is_marked() || !is_term(last) => false,
        "," if last.is_dots() => is_term(next) || next.core.len() == 2,
        "," if is_term(next) && !is_listing => {
            // A list of names leads to dots, or to a comparison that began before it.
            let mut ahead = rest
                .iter()
                .take(8)
                .skip_while(|one| one.after == "," && !one.is_dots() && is_term(one));
            let end = ahead.next();
            let is_open =
                run.iter().map(|one| one.core.matches(['≤', '<', '≦']).count()).sum::<usize>() == 1;
            let leads_to_bound = end.is_some_and(|end| {
                let is_bounded =
                    end.core.contains(COMPARISONS) || ahead.next().is_some_and(is_compared);
                is_bounded && !end.core.starts_with(char::is_numeric)
            });
            end.is_some_and(Chunk::is_dots) || is_open && leads_to_bound
        }
        _ => false,
    }
}

/// `a_1, …, a_n` for `a1, …, an`.
fn lowered(tex: &str) -> String {
    let (mut whole, mut rows) = (String::new(), Vec::new());
    for piece in tex.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        let (name, index) = word.split_at(word.len().min(1));
        let is_numbered =
            !index.is_empty() && index.len() < 3 && index.chars().all(char::is_numeric);
        let is_last =
            rows.contains(&name) && (index.len() == 1 || index.starts_with(char::is_numeric));
        if name.starts_with(char::is_alphabetic) && (is_numbered || is_last || is_indexed(word)) {
            rows.push(name);
            whole += &match &piece[word.len()..] {
                after if index.len() == 1 => format!("{name}_{index}{after}"),
                after => format!("{name}_{{{index}}}{after}"),
            };
        } else {
            whole += piece;
        }
    }
    whole
}
