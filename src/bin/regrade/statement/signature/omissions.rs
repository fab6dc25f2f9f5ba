//! What a function's list of constraints leaves to the statement around it.

use super::layout::{ParameterUses, is_defined, shape_of, spelling_of, without_index};
use crate::description::grammar::{Clause, Term, TermForm};
use crate::model::call::Parameter;

/// More parts than this are often bounded out of order, as in `x1 < x2` and then `y1 < y2`.
const MOST_GUESSED: usize = 3;

/// The lines that the list seems to lack, each with a note that says so.
pub fn missing_lines(parameters: &[Parameter], clauses: &[Clause]) -> Vec<(String, String)> {
    let all = Vec::from_iter(parameters.iter().map(|Parameter { name, kind }| ListParameter {
        uses: ParameterUses { name, clauses },
        depth: kind.as_ref().map(|kind| shape_of(kind).0),
    }));
    let mut lines = fields(&all, clauses);
    lines.extend(length(&all, clauses).filter(|_| !is_defined("n", parameters, clauses)));
    lines
}

struct ListParameter<'a> {
    uses: ParameterUses<'a>,
    /// How deep its type says that lists go.
    depth: Option<usize>,
}

impl ListParameter<'_> {
    fn is_in(&self, term: &Term) -> bool {
        match &term.form {
            TermForm::Length(named) => self.uses.subscripts(named).is_some(),
            _ => self.uses.deepest([term]).is_some(),
        }
    }

    fn most_subscripts(&self) -> Option<usize> {
        self.uses.deepest(self.uses.clauses.iter().flat_map(Clause::terms))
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
fn fields(all: &[ListParameter], clauses: &[Clause]) -> Vec<(String, String)> {
    let mut taken =
        Vec::from_iter(all.iter().filter_map(|each| each.uses.named_fields()).flatten());
    taken.extend(all.iter().map(|each| each.uses.name.to_owned()));
    let lacking = all.iter().filter(|each| each.lacks_fields());
    let mut lists = Vec::from_iter(lacking.map(|list| (list, Vec::new())));
    if lists.len() > 1 {
        lists.retain(|(list, _)| list.most_subscripts() < Some(2));
    }
    let mut latest = (lists.len() == 1).then_some(0);
    for terms in clauses.iter().map(Clause::terms) {
        let is_mentioned = |&at: &usize| terms.iter().any(|term| lists[at].0.is_in(term));
        match Vec::from_iter((0..lists.len()).filter(is_mentioned))[..] {
            [] => {}
            [at] => latest = Some(at),
            _ => latest = None,
        }
        for term in terms.into_iter().filter(|term| !all.iter().any(|each| each.is_in(term))) {
            let (Some(text), Some(at)) = (spelling_of(term), latest) else { continue };
            let stem = without_index(&text);
            if stem != text && !taken.contains(&stem) {
                taken.push(stem);
                lists[at].1.push(term.clone());
            }
        }
    }
    let is_whole = |(list, fields): &(&ListParameter, Vec<Term>)| {
        let index = |field: &Term| spelling_of(field)?.pop();
        (2..=MOST_GUESSED).contains(&fields.len())
            && list.uses.width().is_none_or(|width| width == fields.len())
            && fields.iter().all(|field| index(field) == index(&fields[0]))
    };
    let line = |(list, fields): (&ListParameter, Vec<Term>)| {
        let parts = Vec::from_iter(fields.iter().filter_map(spelling_of)).join(", ");
        let line = format!("{}[i] = [{parts}]", list.uses.name);
        let note = format!("read as `{line}`; if the order is another, add such a line");
        (line, note)
    };
    lists.into_iter().filter(is_whole).map(line).collect()
}

/// `n == nums.length`, if nothing says what n is, nor how long the only row is.
fn length(all: &[ListParameter], clauses: &[Clause]) -> Option<(String, String)> {
    clauses.iter().flat_map(Clause::terms).find(|term| term.bare() == Some("n"))?;
    let depth = |each: &ListParameter| each.depth.or(each.most_subscripts());
    let [row] = Vec::from_iter(all.iter().filter(|each| depth(each) > Some(0)))[..] else {
        return None;
    };
    if row.uses.measured().is_some() || depth(row) != Some(1) {
        return None;
    }
    let length = format!("{}.length", row.uses.name);
    Some((format!("n == {length}"), format!("n is read as `{length}`")))
}
