//! Replaces the calls that `pasted` and `english` supply with the strict grammar's own.

use crate::description::grammar::*;
use crate::description::resolve::{PART_OF_A_ROW, Resolver, constant_difference};
use crate::description::{Description, Expr, Operator};
use crate::statement::pasted::run_in;

/// Some replacements use an argument twice, so nesting them doubles the size each time.
const MOST_PARTS: usize = 1000;
/// The index of a run. No writer can have used it.
pub const RUN_INDEX: &str = "*";

pub fn make_lengths_strict(items: &mut [LayoutItem]) -> TextResult<()> {
    let empty = Description::default();
    items.iter_mut().try_for_each(|item| {
        let resolver = Resolver::of_layout(&empty, &[]);
        item.length.iter_mut().try_for_each(|length| make_strict(&resolver, length))?;
        item.alternatives.iter_mut().try_for_each(|inner| make_lengths_strict(inner))
    })
}

pub fn make_strict(resolver: &Resolver, term: &mut Term) -> TextResult<()> {
    // `2.5 × 10^5` is whole, though its first factor is not.
    if let TermForm::Binary(left, Operator::Multiply, right) = &mut term.form
        && let Some((digits, unit)) = as_fraction(left)
    {
        make_strict(resolver, right)?;
        match resolver.clone().integer(right)? {
            Expr::Number(scale) if scale % unit == 0 => right.form = TermForm::Number(scale / unit),
            _ => return not_whole(&term.span),
        }
        left.form = TermForm::Number(digits);
    }
    term.children_mut().into_iter().try_for_each(|child| make_strict(resolver, child))?;
    let plain = match &term.form {
        TermForm::Call(function, arguments) => call(resolver, function, arguments, &term.span)?,
        _ => product_of_letters(resolver.layout, term),
    };
    term.form = plain.map_or(term.form.clone(), |plain| plain.form);
    if term.parts().len() > MOST_PARTS {
        return refuse(&term.span, "this formula is too involved", "write it more simply");
    }
    if let Some((low, high, _)) = run_in(term) {
        check_run(resolver, term, low, high)?;
        term.children_mut()
            .pop()
            .into_iter()
            .for_each(|run| *run = Term::plain(RUN_INDEX, &run.span));
    }
    Ok(())
}

/// Nothing if the strict grammar has the function.
fn call(
    resolver: &Resolver,
    function: &str,
    arguments: &[Term],
    span: &TextSpan,
) -> TextResult<Option<Term>> {
    use Operator::{Add, Divide, Multiply, Power, Subtract};
    let (layout, number) = (resolver.layout, |number| Term::number(number, span));
    let summed = |part, levels| (0..levels).fold(part, |sum, _| Term::call("sum", vec![sum], span));
    Ok(Some(match (function, arguments.to_vec().as_slice()) {
        ("floor", [inner]) => inner.clone(),
        ("frac", [above, below]) => above.clone().binary(Divide, below.clone()),
        ("pow", [base, exponent]) => base.clone().binary(Power, exponent.clone()),
        ("ceil", [Term { form: TermForm::Binary(above, Divide, below), .. }]) => {
            let spare = below.clone().binary(Subtract, number(1));
            above.clone().binary(Add, spare).binary(Divide, *below.clone())
        }
        ("ceil", _) => {
            return refuse(
                span,
                "only a quotient of names can be rounded up",
                "write `(a + b - 1) / b`",
            );
        }
        ("choose", [all, Term { form: TermForm::Number(2), .. }]) => all
            .clone()
            .binary(Multiply, all.clone().binary(Subtract, number(1)))
            .binary(Divide, number(2)),
        ("decimal", _) => {
            let cause = "inputs hold integers and strings, not real numbers";
            return refuse(span, cause, "scale the values to whole numbers");
        }
        ("set", _) => return unsupported(span, "only sets of two values can be compared"),
        // The length of a string, even if it is one of a row, or else of a row.
        ("width", [inner]) => match inner.named() {
            Some(named) if !layout[layout.found(named)?.names[0]].is_text => {
                Term { form: TermForm::Length(named.clone()), span: span.clone() }
            }
            _ => Term::call("strlen", vec![inner.clone()], span),
        },
        // Over the cases too.
        ("overall", [part]) => {
            let each = Resolver::of_layout(layout, &[]).integer(part)?;
            summed(part.clone(), layout.scope_of(&each).len().max(1))
        }
        // Of a bare name, over all of its rows.
        ("total", [part]) => {
            let subscripts = part
                .parts()
                .into_iter()
                .filter_map(Term::mentioned)
                .flat_map(|each| &each.subscripts);
            let mut letters = subscripts
                .filter_map(|each| resolver.letter_of(each))
                .filter(|_| run_in(part).is_none());
            if letters
                .next()
                .is_some_and(|first| letters.any(|other| other != first && other != RUN_INDEX))
            {
                return unsupported(&part.span, "a sum must run over one whole row");
            }
            let whole = part.bare().and(layout.name_of(part)).map(|name| layout.levels(name));
            summed(part.clone(), whole.unwrap_or(1).max(1))
        }
        // In all the rows or strings of one case.
        ("occurrences", [subject, wanted]) => {
            let (name, subscripts) = resolver.subject(subject)?;
            let count = Term::call(
                "count",
                vec![layout.term_for(name, &subject.span), wanted.clone()],
                span,
            );
            let is_done = layout[name].is_text || subscripts == 1;
            summed(count, if is_done { 0 } else { layout.levels(name).saturating_sub(1) })
        }
        _ => return Ok(None),
    }))
}

/// `HW` for `H*W`
fn product_of_letters(layout: &Description, term: &Term) -> Option<Term> {
    let text = term.bare().filter(|text| text.len() <= 4 && layout.name_of(term).is_none())?;
    let factor = |letter| {
        let name = layout
            .name_called(letter)
            .filter(|&name| !layout[name].is_text && !layout.is_row(name));
        name.map(|name| layout.term_for(name, &term.span))
    };
    let factors: Vec<Term> = text.split_inclusive(|_| true).map(factor).collect::<Option<_>>()?;
    factors.into_iter().reduce(|product, factor| product.binary(Operator::Multiply, factor))
}

/// A run must cover its row. One over the characters of a string cannot be checked beyond its start.
fn check_run(resolver: &Resolver, run: &Term, low: &Term, high: &Term) -> TextResult<()> {
    let (layout, mut resolver) = (resolver.layout, resolver.clone());
    let Some(found) = run.mentioned().map(|named| layout.found(named)).transpose()? else {
        return Ok(());
    };
    let name = found.names[0];
    let is_whole = if layout[name].is_text && found.subscripts.len() > layout.levels(name) {
        matches!(low.form, TermForm::Number(0 | 1))
    } else {
        high.named().filter(|end| end.text != "i").map(|end| layout.found(end)).transpose()?;
        let count =
            resolver.integer(high)?.joined(Operator::Subtract, resolver.integer(low)?).plus(1);
        layout
            .length_around(name)
            .is_some_and(|length| constant_difference(&count, length) == Some(0))
    };
    if is_whole {
        Ok(())
    } else {
        refuse(&run.span, "this is not the whole of a row of the layout", PART_OF_A_ROW)
    }
}

/// The digits of a decimal, perhaps a negative one, and what they are to be divided by.
fn as_fraction(term: &Term) -> Option<(i128, i128)> {
    use TermForm::{Binary, Number};
    match (&term.form, term.arguments_of("decimal")) {
        (_, Some([Term { form: Number(digits), .. }, Term { form: Number(unit), .. }])) => {
            Some((*digits, *unit))
        }
        (Binary(zero, Operator::Subtract, inner), _) if matches!(zero.form, Number(0)) => {
            as_fraction(inner).map(|(digits, unit)| (-digits, unit))
        }
        _ => None,
    }
}
