//! Builds the names, sequences and items of a layout.

use super::layout::Piece;
use super::resolver::Resolver;
use super::syntax::{Result, Shape, Span, Term, fault};
use super::ties::Ties;
use crate::description::{Description, Expr, Item, Name, NameId, Sequence, SequenceId};
use crate::model::failure::quoted;

const MOST_NAMES: usize = 100;

/// A description with no constraints yet. `texts` are the names that are strings.
pub fn build(pieces: &[Piece], ties: &Ties, texts: &[String]) -> Result<Description> {
    let description = Description {
        names: Vec::new(),
        sequences: Vec::new(),
        items: Vec::new(),
        constraints: Vec::new(),
        layout_text: String::new(),
        constraints_text: String::new(),
    };
    let mut survey = Survey::default();
    survey.block(pieces, &mut Vec::new());
    let mut outline = Outline { description, ties, texts, survey, visible: Vec::new() };
    outline.description.items = outline.block(pieces, &[])?;
    Ok(outline.description)
}

/// Which alternative of which repeat, outermost first. A repeat is known by where it starts.
type Path = Vec<(usize, usize)>;

/// What can be seen of a layout before it is built.
#[derive(Default)]
struct Survey {
    printed: Vec<String>,
    /// Each name that a length uses, and where.
    uses: Vec<(String, Path)>,
}

impl Survey {
    fn block(&mut self, pieces: &[Piece], path: &mut Path) {
        for piece in pieces {
            if let Piece::Row(_, _, Some(length)) | Piece::Repeat { length: Some(length), .. } =
                piece
            {
                self.uses
                    .extend(names_in(length).into_iter().map(|(name, _)| (name, path.clone())));
            }
            match piece {
                Piece::Value(name, _) | Piece::Row(name, ..) => self.printed.push(name.clone()),
                Piece::Repeat { span, alternatives, .. } => {
                    for (index, alternative) in alternatives.iter().enumerate() {
                        path.push((span.start, index));
                        self.block(alternative, path);
                        path.pop();
                    }
                }
                Piece::Fixed(_) | Piece::LineEnd => {}
            }
        }
    }

    /// `t { a[n] b[n] }` has an n for each case, but `h { a[w] }` has just one w.
    fn depth_of(&self, hidden: &str) -> usize {
        let paths =
            Vec::from_iter(self.uses.iter().filter(|each| each.0 == hidden).map(|each| &each.1));
        let shared =
            |pair: &[&Path]| pair[0].iter().zip(pair[1]).take_while(|(a, b)| a == b).count();
        paths.windows(2).map(shared).min().unwrap_or(0)
    }
}

fn names_in(length: &Term) -> Vec<(String, Span)> {
    let name = |part: &Term| {
        let Shape::Named(named) = &part.shape else { return None };
        let is_index = |term: &&Term| matches!(term.bare(), Some("i" | "j"));
        let own =
            named.subscripts.len() - named.subscripts.iter().rev().take_while(is_index).count();
        Some((named.spelled(own)?, part.span.clone()))
    };
    length.parts().into_iter().filter_map(name).collect()
}

/// A name that is not printed, and how many repeats hold it.
struct Unprinted {
    text: String,
    depth: usize,
    span: Span,
}

struct Outline<'a> {
    description: Description,
    ties: &'a Ties,
    texts: &'a [String],
    survey: Survey,
    /// The names so far, less those of other alternatives.
    visible: Vec<NameId>,
}

impl Outline<'_> {
    fn block(&mut self, pieces: &[Piece], within: &[SequenceId]) -> Result<Vec<Item>> {
        let label = |sequence: &SequenceId| self.description.sequences[sequence.0].label.clone();
        let labels = Vec::from_iter(within.iter().map(label));
        let mut items = Vec::new();
        for piece in pieces {
            for hidden in self.unprinted_in(piece, &labels) {
                if hidden.depth <= within.len() && self.find_visible(&hidden.text).is_none() {
                    items.push(Item::Hidden(self.declare(&hidden.text, &hidden.span, within)?));
                }
            }
            items.push(self.item(piece, within, &labels)?);
        }
        Ok(items)
    }

    fn unprinted_in(&self, piece: &Piece, labels: &[Option<String>]) -> Vec<Unprinted> {
        let unprinted = |text: &str, depth, span: &Span| {
            let depth = self.ties.depth_of(text).unwrap_or(depth);
            Unprinted { text: text.to_owned(), depth, span: span.clone() }
        };
        let (own, span, length) = match piece {
            Piece::Value(name, span) => (Some(name), span, None),
            Piece::Row(name, span, length) => (Some(name), span, Some(length)),
            Piece::Repeat { label, span, length, .. } => (label.as_ref(), span, Some(length)),
            Piece::Fixed(_) | Piece::LineEnd => return Vec::new(),
        };
        let own = own.map_or("", String::as_str);
        let mut found = match length {
            Some(Some(length)) => Vec::from_iter(
                names_in(length)
                    .iter()
                    // Inside a repeat, `i` is its turn.
                    .filter(|(name, _)| name != "i" || labels.is_empty())
                    .map(|(name, span)| unprinted(name, self.survey.depth_of(name), span)),
            ),
            Some(None) => vec![unprinted(&self.open_length(own, labels), labels.len(), span)],
            None => Vec::new(),
        };
        if let Piece::Repeat { label, alternatives, .. } = piece {
            let labels = [labels, std::slice::from_ref(label)].concat();
            found.extend(
                alternatives.iter().flatten().flat_map(|inner| self.unprinted_in(inner, &labels)),
            );
        } else {
            found.extend(self.ties.measures_of(own).map(|name| unprinted(name, 0, span)));
        }
        let is_printed = |text: &str| {
            self.survey.printed.iter().any(|name| name.replace('_', "") == text.replace('_', ""))
        };
        found.retain(|hidden| !is_printed(&hidden.text));
        found
    }

    /// The name of the length of `own[]`.
    fn open_length(&self, own: &str, labels: &[Option<String>]) -> String {
        let depth = labels.iter().flatten().filter(|label| *label == own).count();
        self.ties.renamed(format!("{own}{}.length", "[i]".repeat(depth)))
    }

    fn item(
        &mut self,
        piece: &Piece,
        within: &[SequenceId],
        labels: &[Option<String>],
    ) -> Result<Item> {
        Ok(match piece {
            Piece::Value(name, span) => Item::Value(self.declare(name, span, within)?),
            Piece::Row(name, span, length) => {
                let length =
                    self.length(length.as_ref(), &self.open_length(name, labels), span, within)?;
                let twin = self.description.names.iter().find(|known| known.text == *name);
                let shared = twin.and_then(|twin| twin.within.get(within.len()).copied());
                let sequence = shared
                    .filter(|shared| self.description.sequences[shared.0].length == length)
                    .unwrap_or_else(|| self.add_sequence(length, within, None));
                Item::Row(sequence, self.declare(name, span, &[within, &[sequence]].concat())?)
            }
            Piece::Repeat { label, span, length, alternatives } => {
                let open = self.open_length(label.as_deref().unwrap_or(""), labels);
                let length = self.length(length.as_ref(), &open, span, within)?;
                let sequence = self.add_sequence(length, within, label.clone());
                let (inside, before) = ([within, &[sequence]].concat(), self.visible.len());
                let (mut bodies, mut declared) = (Vec::new(), Vec::new());
                for alternative in alternatives {
                    let mut items = self.block(alternative, &inside)?;
                    if let Some(Piece::Fixed(word)) = alternative.first()
                        && let Some(counter) = self.ties.counter(word)
                    {
                        items.insert(1, Item::Hidden(self.declare(&counter, span, &inside)?));
                    }
                    bodies.push(items);
                    declared.extend(self.visible.drain(before..));
                }
                self.visible.extend(declared);
                Item::Repeat(sequence, bodies)
            }
            Piece::Fixed(word) => Item::Fixed(word.clone()),
            Piece::LineEnd => Item::LineEnd,
        })
    }

    fn length(
        &self,
        term: Option<&Term>,
        open: &str,
        span: &Span,
        within: &[SequenceId],
    ) -> Result<Expr> {
        let later = |span| {
            let help = "print it first, or use a name that is not printed";
            fault(span, "a length may use only what comes before it", help)
        };
        let Some(term) = term else {
            return self
                .find_visible(open)
                .map_or_else(|| later(span), |name| Ok(Expr::Value(name)));
        };
        let is_to_come =
            |name: &String| self.survey.printed.contains(name) && self.find_visible(name).is_none();
        if names_in(term).iter().any(|(name, _)| is_to_come(name)) {
            return later(&term.span);
        }
        let length = Resolver::of_layout(&self.description, within).integer(term)?;
        let scope = self.description.scope_of(&length);
        if scope.len() > within.len() || !self.description.pair_up(&scope, within) {
            let help = "use a single value, or a total such as `sum(k)`";
            return fault(&term.span, "this length has many values here", help);
        }
        match length {
            Expr::Number(..0) => fault(&term.span, "this length is negative", "use 0 or more"),
            _ => Ok(length),
        }
    }

    fn add_sequence(
        &mut self,
        length: Expr,
        within: &[SequenceId],
        label: Option<String>,
    ) -> SequenceId {
        self.description.sequences.push(Sequence { length, within: within.to_vec(), label });
        SequenceId(self.description.sequences.len() - 1)
    }

    fn find_visible(&self, text: &str) -> Option<NameId> {
        self.visible.iter().copied().find(|name| self.description.names[name.0].text == text)
    }

    fn declare(&mut self, text: &str, span: &Span, within: &[SequenceId]) -> Result<NameId> {
        let is_visible = self.find_visible(text).is_some();
        let names = &mut self.description.names;
        let index = match names.iter().position(|name| name.text == text) {
            Some(index) if !is_visible && names[index].within == within => index,
            Some(_) => {
                let help = "rename one; only the alternatives of one repeat can share a name";
                return fault(span, format!("{} is in the layout twice", quoted(text)), help);
            }
            None if names.len() == MOST_NAMES => {
                let cause = format!("the layout has more than {MOST_NAMES} names");
                return fault(span, cause, "gather values of one kind in a row: `a[100]`");
            }
            None => {
                let is_text = self.texts.iter().any(|name| name == text);
                names.push(Name {
                    text: text.to_owned(),
                    is_text,
                    within: within.to_vec(),
                    span: span.clone(),
                });
                names.len() - 1
            }
        };
        self.visible.push(NameId(index));
        Ok(NameId(index))
    }
}
