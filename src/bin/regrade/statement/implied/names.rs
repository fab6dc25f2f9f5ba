//! Respells names as the layout has them: `max[load]` as `max_load`, and `ui` as `u[i]`.

use crate::description::grammar::*;
use crate::description::resolve::INDEX_LETTERS;
use crate::description::{Description, NameId, Operator};
use crate::statement::pasted::run_in;
use crate::statement::signature::spelled;

pub fn respell(layout: &Description, clause: &mut Clause) -> TextResult<()> {
    let bare = Vec::from_iter(clause.terms().into_iter().filter_map(Term::bare).map(str::to_owned));
    for list in clause.lists_mut() {
        let each = |term: &Term| numbered(layout, term).unwrap_or(vec![term.clone()]);
        *list = list.iter().flat_map(each).collect();
        for term in list {
            unflatten(layout, &bare, term)?;
            respell_term(layout, term);
        }
    }
    Ok(())
}

fn respell_term(layout: &Description, term: &mut Term) {
    if let TermForm::Named(named) | TermForm::Length(named) = &mut term.form
        && let Some(exact) = exact(layout, named)
    {
        *named = exact;
    }
    term.children_mut().into_iter().for_each(|child| respell_term(layout, child));
}

fn exact(layout: &Description, named: &Named) -> Option<Named> {
    // `A_{ij}` has two subscripts.
    let unglued = |term: &Term| {
        let letters = term.bare().filter(|text| layout.name_called(text).is_none());
        letters.and_then(|letters| indices(letters, &term.span)).unwrap_or(vec![term.clone()])
    };
    let subscripts = named.subscripts.iter().flat_map(unglued).collect();
    let named = &Named { subscripts, ..named.clone() };
    let with = |text: &str, subscripts: Vec<Term>| {
        let labels = layout.sequences.iter().filter_map(|sequence| sequence.label.as_ref());
        let known = labels.chain(layout.names.iter().map(|name| &name.text));
        let alike = known.filter(|known| known.replace('_', "") == text.replace('_', ""));
        let text = alike.min_by_key(|known| *known != text)?.clone();
        Some(Named { text, subscripts, span: named.span.clone() })
    };
    let is_many = |named: &Named| {
        layout.find(named).is_some_and(|found| !layout[found.names[0]].within.is_empty())
    };
    let joined = |count: usize| {
        let whole = with(&spelled(named, count)?, named.subscripts[count..].to_vec())?;
        // Beside a row `h`, `h[i]` is not the value `hi`.
        let is_glued = !whole.text.contains('_') && whole.text.ends_with(['i', 'j', 'k']);
        (count == 0 || !is_glued || !is_many(named)).then_some(whole)
    };
    let parted = |letters: usize| {
        let whole = spelled(named, named.subscripts.len())?;
        let (stem, ending) = whole.split_at_checked(whole.len().checked_sub(letters)?)?;
        with(stem, indices(ending, &named.span)?).filter(is_many)
    };
    (0..=named.subscripts.len()).rev().find_map(joined).or_else(|| parted(1)).or_else(|| parted(2))
}

fn indices(letters: &str, span: &TextSpan) -> Option<Vec<Term>> {
    let index = |letter| INDEX_LETTERS.contains(&letter).then(|| Term::plain(letter, span));
    letters.split_inclusive(|_| true).map(index).collect()
}

/// Each of `x_1`, `x_2` and so on, for `x_i` or `x_1, …, x_4`, if those are the layout's names.
fn numbered(layout: &Description, term: &Term) -> Option<Vec<Term>> {
    let named = term.named().filter(|named| exact(layout, named).is_none())?;
    let wanted = match (&named.subscripts[..], run_in(term)) {
        ([_], Some((low, high, None))) => low.as_number()?..=high.as_number()?,
        ([index], _) => indices(index.bare()?, &term.span).map(|_| 0..=u8::MAX.into())?,
        _ => return None,
    };
    let is_wanted = |&name: &NameId| {
        let ending = layout[name].text.strip_prefix(&named.text).unwrap_or("");
        ending.trim_start_matches('_').parse().is_ok_and(|number| wanted.contains(&number))
    };
    let names = layout.name_ids().filter(is_wanted).map(|name| layout.term_for(name, &term.span));
    Some(Vec::from_iter(names)).filter(|all| !all.is_empty())
}

/// A copy turns `a_{i+1}` into `ai+1`. That is clear only if `ai` is among the `bare` names again.
fn unflatten(layout: &Description, bare: &[String], term: &mut Term) -> TextResult<()> {
    if let TermForm::Binary(left, operator @ (Operator::Add | Operator::Subtract), one) = &term.form
        && let (Some(written), Some(1)) = (left.bare(), one.as_number())
        && let Some(Named { text, mut subscripts, .. }) =
            left.named().and_then(|named| exact(layout, named))
        && let Some(index) = subscripts.pop()
    {
        if bare.iter().filter(|other| *other == written).count() > 1 {
            subscripts.push(index.with(*operator, one));
            *term = Term::name(&text, subscripts, &term.span);
        } else if left.span.end + 1 == one.span.start {
            let help = format!("write either `{text}[i+1]` or `{text}[i] + 1`");
            return refuse(&term.span, "the 1 may or may not belong to the subscript", help);
        }
    }
    Ok(())
}
