//! Whether a name's positions count from 0, 1 or 2.

use super::layout::Piece;
use super::lookup::find;
use super::resolver::Resolver;
use super::syntax::{Shape, Statement, Term};
use crate::description::{Comparison, Description, Expr, Item, NameId, Rule};

/// The names in a row or repeat that comes without its length, as a function's array does.
pub fn in_arrays(layout: &Description, pieces: &[Piece]) -> Vec<NameId> {
    let open = in_empty_brackets(pieces, false);
    let is_hidden = |name: &NameId| {
        layout.all_items().into_iter().any(|item| matches!(item, Item::Hidden(own) if own == name))
    };
    let is_in_array = |name: &NameId| {
        let name = &layout.names[name.0];
        let length = name.within.last().map(|sequence| &layout.sequences[sequence.0].length);
        open.contains(&&name.text)
            || length.is_some_and(|length| length.names().iter().any(is_hidden))
    };
    (0..layout.names.len()).map(NameId).filter(is_in_array).collect()
}

/// The names of `nums[]` and `edges[] { u v }`.
fn in_empty_brackets(pieces: &[Piece], is_inside: bool) -> Vec<&String> {
    let names = pieces.iter().flat_map(|piece| match piece {
        Piece::Value(name, _) if is_inside => vec![name],
        Piece::Row(name, _, None) => vec![name],
        Piece::Repeat { length, alternatives, .. } => {
            alternatives.iter().flat_map(|each| in_empty_brackets(each, length.is_none())).collect()
        }
        _ => Vec::new(),
    });
    names.collect()
}

/// Says so if `p[i] < i` became `p[i] <= i`, because the row was taken to start at position 2.
pub fn parents_remark(layout: &Description, statement: &Statement, rule: &Rule) -> Option<String> {
    let Rule::Compare(Expr::Value(name), Comparison::AtMost, Expr::Position(_)) = rule else {
        return None;
    };
    let is_as_written = statement.pairs().into_iter().any(|pair| match pair {
        (_, Comparison::AtMost, index) | (index, Comparison::AtLeast, _) => {
            index.bare().is_some_and(|word| layout.name_called(word).is_none())
        }
        _ => false,
    });
    let name = &layout.names[name.0].text;
    (statement.given.is_empty() && !is_as_written).then(|| {
        format!("the row is read as {name}_2, {name}_3 and so on; to count from 1, add `for 1 <= i <= n-1` to the line")
    })
}

pub fn uses_position(rule: &Rule) -> bool {
    fn uses(expr: &Expr) -> bool {
        match expr {
            Expr::Position(_) => true,
            Expr::At(_, position) => !uses(position),
            Expr::Absolute(inner) | Expr::Sum(inner) => uses(inner),
            Expr::Binary(left, _, right) => uses(left) || uses(right),
            _ => false,
        }
    }
    matches!(rule, Rule::Compare(left, _, right) if uses(left) || uses(right))
}

/// The names whose values start at 0 or -1, as places in a function's array do. `0 <= p[i] < i`
/// could not be met at a position 0, so it still counts from 1.
pub fn array_indices(layout: &Description, statements: &[Statement]) -> Vec<NameId> {
    let name = |term: &Term| Some(find(layout, term.named()?)?.names[0]);
    let (mut names, mut parents) = (Vec::new(), Vec::new());
    for statement in statements {
        for (left, comparison, right) in statement.pairs() {
            let least = Resolver::new(layout, statement, &[]).integer(left);
            match (least, comparison) {
                (Ok(Expr::Number(-1 | 0)), Comparison::AtMost) => names.extend(name(right)),
                (_, Comparison::Less) if right.bare() == Some("i") => parents.extend(name(left)),
                _ => {}
            }
        }
    }
    names.retain(|name| !parents.contains(name));
    names
}

/// The names that some statement gives a position 0.
pub fn counted_from_zero(layout: &Description, statements: &[Statement]) -> Vec<NameId> {
    let names = statements.iter().flat_map(|statement| {
        let resolver = Resolver::new(layout, statement, &[]);
        let is_zero = move |subscript: &Term| match subscript.bare() {
            Some(letter) => resolver.range_of(letter).is_ok_and(|(low, _)| low == Some(0)),
            None => matches!(subscript.shape, Shape::Number(0)),
        };
        let found = statement.terms().into_iter().filter_map(|term| find(layout, term.named()?));
        found
            .filter(move |found| found.subscripts.last().is_some_and(&is_zero))
            .flat_map(|found| found.names)
    });
    names.collect()
}
