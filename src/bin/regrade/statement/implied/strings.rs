//! Tells strings from numbers, and a string's characters from whole words.

use crate::description::grammar::*;
use crate::description::resolve::Resolver;
use crate::description::{Comparison, Description, Expr, NameId, Operator};

/// A `string(…)` of the names that are only hinted to be strings.
pub fn implied(draft: &Description, clauses: &[Clause]) -> Clause {
    let mut hinted = Vec::new();
    for clause in clauses {
        hinted.extend(clause.pairs().filter_map(string_in));
        if let ClauseForm::OneOf(subjects, _) = &clause.form {
            hinted.extend(
                subjects.iter().filter(|subject| character_index(draft, subject).is_some()),
            );
        }
    }
    let whole = |term: &Term| Some(draft.term_for(draft.name_of(term)?, &(0..0)));
    Clause::property("string", hinted.into_iter().filter_map(whole).collect(), &(0..0))
}

/// The `s` of `s = "yes"`, and of `1 <= |s|` or `|s| = n`, which nobody writes of a number so called.
fn string_in<'t>((left, comparison, right): (&'t Term, Comparison, &'t Term)) -> Option<&'t Term> {
    match (&left.form, comparison, &right.form) {
        (.., TermForm::Quoted(_)) => Some(left),
        (TermForm::Number(1..), Comparison::AtMost, TermForm::Bars(inner))
        | (TermForm::Bars(inner), Comparison::Equal, _) => {
            inner.named()?.text.eq_ignore_ascii_case("s").then_some(inner)
        }
        _ => None,
    }
}

/// The subscript that `term` has beyond those of its rows and repeats.
fn character_index(layout: &Description, term: &Term) -> Option<Term> {
    let found = layout.find(term.named()?)?;
    found.subscripts.get(layout[found.names[0]].within.len()).cloned()
}

/// Gives each subject of a set a clause of its own, and makes `s[i] in {a, b}` an alphabet.
pub fn with_alphabets(layout: &Description, clauses: Vec<Clause>) -> TextResult<Vec<Clause>> {
    let (measured, mut strict) = (measured(layout, &clauses), Vec::new());
    for clause in &clauses {
        let (ClauseForm::Alphabet(subjects, _) | ClauseForm::OneOf(subjects, _)) = &clause.form
        else {
            strict.push(clause.clone());
            continue;
        };
        for subject in layout.each_part(subjects) {
            let width = ranged_width(layout, clause, &subject)?;
            let form = match &clause.form {
                ClauseForm::OneOf(_, members) => one_of(layout, subject, members, &measured),
                ClauseForm::Alphabet(_, letters) => {
                    ClauseForm::Alphabet(vec![subject], letters.clone())
                }
                other => other.clone(),
            };
            strict.push(Clause { form, ranges: clause.ranges.clone(), span: clause.span.clone() });
            strict.extend(
                width.map(|width| Clause::new(ClauseForm::Chains(vec![width]), &clause.span)),
            );
        }
    }
    Ok(strict)
}

/// `measured` holds the strings that have a length of their own.
fn one_of(
    layout: &Description,
    subject: Term,
    members: &[SetMember],
    measured: &[NameId],
) -> ClauseForm {
    let name = layout.name_of(&subject).filter(|&name| layout[name].is_text);
    let is_name = |member: &SetMember| {
        member.form == MemberForm::Word && layout.name_called(&member.text).is_some()
    };
    let is_of_letters =
        subject.bare().is_none() || members.iter().any(|each| each.form == MemberForm::Letter);
    let is_character = character_index(layout, &subject).is_some();
    if let Some(name) = name
        && (is_character || is_of_letters && measured.contains(&name))
        && !(members.iter().any(is_name)
            && members.iter().all(|each| is_name(each) || each.number().is_some()))
        && let Some(letters) = members.iter().map(|member| member.text.parse().ok()).collect()
    {
        return ClauseForm::Alphabet(vec![subject], letters);
    }
    // `{1, 2, 3}` is a range, which is easier to make values for.
    let numbers: Option<Vec<_>> = members.iter().map(SetMember::number).collect();
    match numbers.as_deref() {
        Some(all @ &[low, _, .., high])
            if low >= 0 && name.is_none() && all.iter().copied().eq(low..=high) =>
        {
            let [low, high] = [low, high].map(|end| Term::number(end, &subject.span));
            ClauseForm::Chains(vec![Chain::between(low, vec![subject], high)])
        }
        _ => ClauseForm::OneOf(vec![subject], members.to_vec()),
    }
}

/// The strings whose length some clause speaks of.
fn measured(layout: &Description, clauses: &[Clause]) -> Vec<NameId> {
    let of_clause = |clause| {
        let resolver = Resolver::new(layout, clause);
        let length = move |term: &Term| match term.form {
            TermForm::Length(_) | TermForm::Bars(_) | TermForm::Call(..) => {
                resolver.clone().integer(term).ok()
            }
            _ => None,
        };
        Clause::terms(clause).into_iter().filter_map(length)
    };
    let string = |length| if let Expr::Length(name) = length { Some(name) } else { None };
    clauses.iter().flat_map(of_clause).filter_map(string).collect()
}

/// The length that the range of a character's index gives its string: `s_j … (1 ≤ j ≤ w)`.
fn ranged_width(
    layout: &Description,
    clause: &Clause,
    subject: &Term,
) -> TextResult<Option<Chain>> {
    let (Some(name), Some(index)) = (layout.name_of(subject), character_index(layout, subject))
    else {
        return Ok(None);
    };
    let letter = index.bare().unwrap_or("");
    let (Some(low), Some(_)) = Resolver::new(layout, clause).range_of(letter)? else {
        return Ok(None);
    };
    let top =
        clause.ranges.iter().flat_map(Chain::pairs).filter_map(|(left, how, right)| {
            match how.rises()? {
                true => (left.bare() == Some(letter)).then_some((right, how == Comparison::Less)),
                false => {
                    (right.bare() == Some(letter)).then_some((left, how == Comparison::Greater))
                }
            }
        });
    let span = &subject.span;
    Ok(top.last().map(|(high, is_beyond)| {
        let count =
            high.clone().binary(Operator::Add, Term::number(1 - low - i128::from(is_beyond), span));
        Chain::pair(
            Term::call("strlen", vec![layout.term_for(name, span)], span),
            Comparison::Equal,
            count,
        )
    }))
}
