//! Declares the names that a layout uses but never prints: `x[n]; y[n]` is `(n) x[n]; y[n]`.

use super::equal_lengths::EqualLengths;
use crate::description::grammar::LayoutForm::{Fixed, Hidden, Row, Value};
use crate::description::grammar::*;

/// `items` with each such name declared before the first item that needs it. An alternative that
/// one of `clauses` says must occur gains a name too, which is always 1, so that it can be counted.
pub fn declared(items: &[LayoutItem], equal: &EqualLengths, clauses: &[Clause]) -> Vec<LayoutItem> {
    let counted = clauses.iter().filter_map(|clause| clause.arguments_of("occurs")).flatten();
    let counters = counted.filter_map(Term::as_quoted).map(counter_for).collect();
    let mut declarer = LengthDeclarer { equal, counters, known: Vec::new(), uses: Vec::new() };
    declarer.look_through(items, &[]);
    declarer.block(items, &[])
}

/// The name that counts the alternatives which begin with `word`.
pub fn counter_for(word: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() { c.into() } else { u32::from(c).to_string() };
    format!("isType{}", String::from_iter(word.chars().map(plain)))
}

/// Which alternative of which repeat, outermost first. A repeat is known by where it starts.
type Nesting = Vec<(usize, usize)>;

struct LengthDeclarer<'a> {
    equal: &'a EqualLengths,
    counters: Vec<String>,
    /// The names that the layout declares itself, and then those declared so far.
    known: Vec<String>,
    /// Each name that a length uses, and where.
    uses: Vec<(String, Nesting)>,
}

fn names_in(length: &Option<Term>) -> impl Iterator<Item = &Named> {
    length.iter().flat_map(Term::parts).filter_map(Term::named)
}

impl LengthDeclarer<'_> {
    fn look_through(&mut self, items: &[LayoutItem], nesting: &[(usize, usize)]) {
        for item in items {
            let used = names_in(&item.length).map(|name| (name.text.clone(), nesting.to_vec()));
            self.uses.extend(used);
            self.known.extend(matches!(item.form, Value | Hidden | Row).then(|| item.text.clone()));
            for (index, alternative) in item.alternatives.iter().enumerate() {
                self.look_through(alternative, &[nesting, &[(item.span.start, index)]].concat());
            }
        }
    }

    /// How many repeats hold it: `t { a[n] b[n] }` has an n for each case, but `h { a[w] }` one w.
    fn depth_of(&self, hidden: &str) -> usize {
        let uses = Vec::from_iter(self.uses.iter().filter(|each| each.0 == hidden));
        let shared = |a: &Nesting, b: &Nesting| a.iter().zip(b).take_while(|(a, b)| a == b).count();
        uses.windows(2).map(|pair| shared(&pair[0].1, &pair[1].1)).min().unwrap_or(0)
    }

    /// `labels` has one for each repeat around the items, be it empty.
    fn block(&mut self, written: &[LayoutItem], labels: &[&str]) -> Vec<LayoutItem> {
        let mut items = Vec::new();
        for item in written {
            for (text, depth, span) in self.needed_by(item, labels) {
                let depth = self.equal.depth_of(&text).unwrap_or(depth);
                if depth <= labels.len() && !self.known.contains(&text) {
                    items.push(LayoutItem::new(Hidden, &text, &span));
                    self.known.push(text);
                }
            }
            let (mut plain, before, mut inside) = (item.clone(), self.known.len(), Vec::new());
            if item.is_open() {
                plain.length = Some(Term::plain(&self.open_length(item, labels), &item.span));
            }
            for alternative in &mut plain.alternatives {
                *alternative = self.block(alternative, &[labels, &[&item.text]].concat());
                let counter = counter_for(&alternative[0].text);
                if alternative[0].form == Fixed && self.counters.contains(&counter) {
                    alternative.insert(1, LayoutItem::new(Hidden, &counter, &item.span));
                }
                // Each alternative declares its own.
                inside.extend(self.known.drain(before..));
            }
            self.known.extend(inside);
            items.push(plain);
        }
        items
    }

    /// The names that `item` or its contents need, each with the depth at which it has one value.
    fn needed_by(&self, item: &LayoutItem, labels: &[&str]) -> Vec<(String, usize, TextSpan)> {
        let mut needed = Vec::new();
        // Inside a repeat, `i` is its turn.
        for name in names_in(&item.length).filter(|name| name.text != "i" || labels.is_empty()) {
            needed.push((name.text.clone(), self.depth_of(&name.text), name.span.clone()));
        }
        if item.is_open() {
            needed.push((self.open_length(item, labels), labels.len(), item.span.clone()));
        }
        let new = self.equal.named_before(&item.text).filter(|_| matches!(item.form, Value | Row));
        needed.extend(new.map(|name| (name.clone(), 0, item.span.clone())));
        let (labels, inner) =
            ([labels, &[&item.text]].concat(), item.alternatives.iter().flatten());
        needed.extend(inner.flat_map(|inner| self.needed_by(inner, &labels)));
        needed
    }

    fn open_length(&self, item: &LayoutItem, labels: &[&str]) -> String {
        self.equal.renamed(length_name(&item.text, labels))
    }
}
