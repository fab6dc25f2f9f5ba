//! What a function's list of constraints leaves to the statement around it.

use super::signature::{Uses, is_defined, shape_of, spelled, without_index};
use super::syntax::{Chain, Claim, Named, Shape, Statement, Term};
use crate::description::Comparison;
use crate::model::call::Parameter;

/// More parts than this are often bounded out of order, as in `x1 < x2` and then `y1 < y2`.
const MOST_GUESSED: usize = 3;

/// A line that the list lacks, as it is understood and as it is written.
pub struct Guess {
    pub statement: Statement,
    pub line: String,
    pub note: String,
}

pub fn supplied(parameters: &[Parameter], statements: &[Statement]) -> Vec<Guess> {
    let all = Vec::from_iter(parameters.iter().map(|Parameter { name, kind }| List {
        uses: Uses { name, statements },
        depth: kind.as_ref().map(|kind| shape_of(kind).0),
    }));
    let mut lines = fields(&all, statements);
    lines.extend(length(&all, statements).filter(|_| !is_defined("n", parameters, statements)));
    lines
}

struct List<'a> {
    uses: Uses<'a>,
    /// How deep its type says that lists go.
    depth: Option<usize>,
}

impl List<'_> {
    fn is_in(&self, term: &Term) -> bool {
        match &term.shape {
            Shape::Length(named) => self.uses.subscripts(named).is_some(),
            _ => self.uses.deepest([term]).is_some(),
        }
    }

    fn most_subscripts(&self) -> Option<usize> {
        self.uses.deepest(self.uses.statements.iter().flat_map(Statement::terms))
    }

    /// Whether its entries have parts, which no line names.
    fn lacks_fields(&self) -> bool {
        let is_unspoken = self.uses.measured() < Some(1)
            && self.most_subscripts() < Some(2)
            && self.depth.map_or(
                self.most_subscripts().is_none() && self.uses.measured().is_some(),
                |depth| depth == 2,
            );
        self.uses.named_fields().is_none() && (self.uses.width().is_some() || is_unspoken)
    }
}

/// `edges[i] = [ui, vi]`. A name such as `ui` goes to the list that was spoken of last.
fn fields(all: &[List], statements: &[Statement]) -> Vec<Guess> {
    let mut taken =
        Vec::from_iter(all.iter().filter_map(|each| each.uses.named_fields()).flatten());
    taken.extend(all.iter().map(|each| each.uses.name.to_owned()));
    let lacking = all.iter().filter(|each| each.lacks_fields());
    let mut lists = Vec::from_iter(lacking.map(|list| (list, Vec::new())));
    if lists.len() > 1 {
        lists.retain(|(list, _)| list.most_subscripts() < Some(2));
    }
    let mut latest = (lists.len() == 1).then_some(0);
    for terms in statements.iter().map(Statement::terms) {
        let is_mentioned = |&at: &usize| terms.iter().any(|term| lists[at].0.is_in(term));
        match Vec::from_iter((0..lists.len()).filter(is_mentioned))[..] {
            [] => {}
            [at] => latest = Some(at),
            _ => latest = None,
        }
        for term in terms.into_iter().filter(|term| !all.iter().any(|each| each.is_in(term))) {
            let (Some(text), Some(at)) = (spelled(term), latest) else { continue };
            let stem = without_index(&text);
            if stem != text && !taken.contains(&stem) {
                taken.push(stem);
                lists[at].1.push(term.clone());
            }
        }
    }
    let is_whole = |(list, fields): &(&List, Vec<Term>)| {
        let index = |field: &Term| spelled(field)?.pop();
        (2..=MOST_GUESSED).contains(&fields.len())
            && list.uses.width().is_none_or(|width| width == fields.len())
            && fields.iter().all(|field| index(field) == index(&fields[0]))
    };
    let line = |(list, fields): (&List, Vec<Term>)| {
        let (text, span) = (list.uses.name.to_owned(), fields[0].span.clone());
        let parts = Vec::from_iter(fields.iter().filter_map(spelled)).join(", ");
        let line = format!("{text}[i] = [{parts}]");
        let note = format!("read as `{line}`; if the order is another, add such a line");
        let entry = Named { text, subscripts: vec![Term::plain("i", &span)], span: span.clone() };
        Guess { statement: Statement::new(Claim::Fields(entry, fields), span), line, note }
    };
    lists.into_iter().filter(is_whole).map(line).collect()
}

/// `n == nums.length`, if nothing says what n is, nor how long the only row is.
fn length(all: &[List], statements: &[Statement]) -> Option<Guess> {
    let n = statements.iter().flat_map(Statement::terms).find(|term| term.bare() == Some("n"))?;
    let depth = |each: &List| each.depth.or(each.most_subscripts());
    let [row] = Vec::from_iter(all.iter().filter(|each| depth(each) > Some(0)))[..] else {
        return None;
    };
    if row.uses.measured().is_some() || depth(row) != Some(1) {
        return None;
    }
    let named =
        Named { text: row.uses.name.to_owned(), subscripts: Vec::new(), span: n.span.clone() };
    let length = Term { shape: Shape::Length(named), span: n.span.clone() };
    let chain =
        Chain { sides: vec![vec![n.clone()], vec![length]], comparisons: vec![Comparison::Equal] };
    let note = format!("n is read as `{}.length`", row.uses.name);
    let line = format!("n == {}.length", row.uses.name);
    Some(Guess { statement: Statement::new(Claim::Chain(chain), n.span.clone()), line, note })
}
