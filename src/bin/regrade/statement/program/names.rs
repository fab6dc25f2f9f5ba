//! Gives each of the statement's values a name of its own, and respells formulas to match.
//!
//! A statement may use one letter twice, as `t` for the cases and `t_i` for a row. A layout cannot.

use winnow::Parser;

use super::atoms::{AtomKind, Symbol, atoms, is_among, symbols};
use super::proposal::Amount;
use super::runs::{IndexRange, Mention};
use crate::description::grammar::term;
use crate::statement::pasted::layout_tokens;

/// More numbered values than this are a row, whatever is said of them.
const LONGEST_LIST: u8 = 6;

#[derive(Clone, Debug)]
pub struct Declared {
    pub name: String,
    pub stem: String,
    /// The subscripts. `x_1` has a fixed one, and that of a row or repeat is `None`.
    pattern: Vec<Option<String>>,
    /// How the statement numbers it, where that is shown.
    pub numbering: Option<IndexRange>,
    /// The sentence that brings it in.
    pub sentence: usize,
    /// Whether the words call it a string.
    pub is_text: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Naming {
    pub all: Vec<Declared>,
    /// The stems that the statement gives a running subscript, as in `a_i`.
    indexed: Vec<String>,
}

/// Whether a subscript runs, as those of `a_i` and `x_{j+1}` do.
pub fn is_index(subscript: &str) -> bool {
    symbols(&format!("${subscript}$")).iter().any(|symbol| is_among(&symbol.stem, "i j"))
}

impl Naming {
    pub fn for_sentences(sentences: &[String]) -> Self {
        let all = sentences.iter().flat_map(|sentence| symbols(sentence));
        let indexed = all.filter(|symbol| symbol.subscripts.iter().any(|each| is_index(each)));
        Self { all: Vec::new(), indexed: indexed.map(|symbol| symbol.stem).collect() }
    }

    pub fn is_indexed(&self, symbol: &Symbol) -> bool {
        self.indexed.contains(&symbol.stem)
    }

    /// `x_1 x_2 x_3` is a row only if something is said of `x_i`.
    pub fn spread(&self, mention: &Mention) -> Vec<Mention> {
        let is_loose = |run: &&IndexRange| {
            !mention.is_glued && run.place == 0 && !self.is_indexed(&mention.symbol)
        };
        let ends = mention
            .run
            .as_ref()
            .filter(is_loose)
            .and_then(|run| run.first.parse::<u8>().ok().zip(run.last.parse::<u8>().ok()));
        let one = |index: u8| {
            Mention::of(&Symbol { subscripts: vec![index.to_string()], ..mention.symbol.clone() })
        };
        match ends {
            Some((first, last)) if first < last && last <= LONGEST_LIST => {
                (first..=last).map(one).collect()
            }
            _ => vec![mention.clone()],
        }
    }

    /// Lets `stem` stand for the length of the string `name`, which the input does not give.
    pub fn declare_length(&mut self, stem: &str, name: &str, sentence: usize) {
        let symbol = Symbol { stem: stem.into(), subscripts: Vec::new() };
        self.declare(&Mention::of(&symbol), None, sentence).name = format!("|{name}|");
    }

    /// `turns` is how the repeat around it is numbered, if the statement shows that.
    pub fn declare(
        &mut self,
        mention: &Mention,
        turns: Option<&IndexRange>,
        sentence: usize,
    ) -> &mut Declared {
        let Symbol { stem, subscripts } = &mention.symbol;
        let runs = |place| mention.run.iter().chain(turns).any(|range| range.place == place);
        let fixed =
            |(place, own): (usize, &String)| (!runs(place) && !is_index(own)).then(|| own.clone());
        let pattern = Vec::from_iter(subscripts.iter().enumerate().map(fixed));
        let mut wanted = stem.replace('\'', "prime");
        for subscript in pattern.iter().flatten() {
            let plain = subscript.rsplit('{').next().unwrap_or(subscript);
            wanted += &format!("_{}", plain.replace(|c: char| !c.is_ascii_alphanumeric(), ""));
        }
        let wanted = wanted.trim_end_matches('_');
        // Underscores do not tell names apart, since `n1` is how a browser copies `n_1`.
        let is_free = |name: &String| {
            !is_among(name, "min max sum count len abs in for if or and then")
                && self.all.iter().all(|other| other.name.replace('_', "") != name.replace('_', ""))
        };
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let name =
            [wanted.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let numbering = mention.run.as_ref().or(turns).cloned();
        let at = self.all.len();
        self.all.push(Declared {
            name,
            stem: stem.clone(),
            pattern,
            numbering,
            sentence,
            is_text: false,
        });
        &mut self.all[at]
    }

    /// What `symbol` means in that sentence: the closest in form, and then the latest before it.
    pub fn find(&self, symbol: &Symbol, sentence: usize) -> Option<&Declared> {
        let closeness = |own: &Declared| {
            let mut pairs = own.pattern.iter().zip(&symbol.subscripts);
            let is_same = own.pattern.len() == symbol.subscripts.len()
                && pairs.all(|(own, other)| own.as_ref().is_none_or(|own| own == other));
            match own.pattern.iter().any(Option::is_some) {
                true => is_same.then_some(2),
                false => Some(u8::from(own.pattern.is_empty() == symbol.subscripts.is_empty())),
            }
        };
        let alike = self.all.iter().filter(|own| own.stem == symbol.stem);
        let ranked = alike.filter_map(|own| {
            let recency = (own.sentence <= sentence, usize::MAX - own.sentence.abs_diff(sentence));
            Some(((closeness(own)?, recency), own))
        });
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, own)| own)
    }

    pub fn respell(&self, text: &str, sentence: usize) -> String {
        self.with_symbols(text, |symbol| {
            let Some(own) = self.find(symbol, sentence) else {
                return self.product(symbol, sentence);
            };
            let inner = |subscript: &String| {
                self.respell(&format!("${subscript}$"), sentence).replace('$', "")
            };
            let is_free =
                |&(place, _): &(usize, _)| own.pattern.get(place).is_none_or(Option::is_none);
            let free = symbol.subscripts.iter().enumerate().filter(is_free);
            let free = Vec::from_iter(free.map(|(_, subscript)| inner(subscript)));
            match &free[..] {
                _ if own.name == symbol.stem && free == symbol.subscripts => None,
                [] => Some(own.name.clone()),
                _ => Some(format!("{}_{{{}}}", own.name, free.join(","))),
            }
        })
    }

    /// `None` unless it is arithmetic on values that have been declared.
    pub fn amount(&self, formula: &str, sentence: usize) -> Option<Amount> {
        let formula = format!("${}$", formula.trim_matches('$'));
        let plain = |symbol: &Symbol| {
            let own = self.find(symbol, sentence).map(|own| own.name.clone());
            // `a_1 … a_n` after `N`.
            let other_case = || {
                Some(
                    self.all
                        .iter()
                        .find(|own| {
                            own.name == symbol.stem.to_uppercase() && own.pattern.is_empty()
                        })?
                        .name
                        .clone(),
                )
            };
            own.or_else(|| self.product(symbol, sentence))
                .or_else(other_case)
                .or((symbol.stem == "i").then(|| "i".into()))
        };
        symbols(&formula).iter().try_for_each(|symbol| plain(symbol).map(drop))?;
        let tokens = layout_tokens(&self.with_symbols(&formula, plain)).ok()?;
        let text = String::from_iter(tokens.iter().map(|token| token.text.as_str()));
        let inner = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let text = inner.filter(|inner| !inner.contains(')')).unwrap_or(&text).to_owned();
        let tokens = layout_tokens(&text).ok()?;
        let mut rest = &tokens[..];
        let term = term.parse_next(&mut rest).ok()?;
        rest.is_empty().then_some(Amount { text, term, is_guess: false })
    }

    /// `nm` is `n*m`.
    fn product(&self, symbol: &Symbol, sentence: usize) -> Option<String> {
        let (left, right) =
            symbol.stem.split_at_checked(1).filter(|(_, right)| right.len() == 1)?;
        let factor = |stem: &str| {
            let own = self.find(&Symbol { stem: stem.into(), subscripts: Vec::new() }, sentence)?;
            (own.pattern.is_empty() && stem != "i").then_some(&own.name)
        };
        symbol.subscripts.is_empty().then_some(format!("{}*{}", factor(left)?, factor(right)?))
    }

    fn with_symbols(&self, text: &str, spell: impl Fn(&Symbol) -> Option<String>) -> String {
        let mut text = text.to_owned();
        for atom in atoms(&text).into_iter().rev() {
            if let AtomKind::Symbol(symbol) = &atom.kind
                && let Some(spelling) = spell(symbol)
            {
                // The symbol may have taken in the end of its typeface, as in `\mathrm{dx}_i`.
                let old = &text[atom.span.clone()];
                let braces = old.matches('}').count().saturating_sub(old.matches('{').count());
                text.replace_range(atom.span, &(spelling + &"}".repeat(braces)));
            }
        }
        text
    }
}
