//! Tells strings from numbers, and a string's characters from whole words.

use crate::description::Comparison::{AtMost, Equal, Greater, Less, NotEqual};
use crate::description::grammar::*;
use crate::description::resolve::Resolver;
use crate::description::{Description, Expr};

/// A `string(…)` of the names that are only hinted to be strings.
pub fn implied(draft: &Description, clauses: &[Clause]) -> Clause {
    let mut hinted = Vec::from_iter(clauses.iter().flat_map(Clause::pairs).filter_map(string_in));
    for clause in clauses {
        let ClauseForm::OneOf(subjects, _) = &clause.form else { continue };
        hinted.extend(subjects.iter().filter(|term| character_index(draft, term).is_some()));
    }
    let names = hinted.into_iter().filter_map(|term| draft.name_of(term));
    Clause::property("string", names.map(|name| draft.term_for(name, &NOWHERE)), &NOWHERE)
}

/// "No leading zeros" binds a string of digits. An integer is always printed so.
pub fn spell_out_unpadded(draft: &Description, clause: &mut Clause) {
    let (Some([number]), span) = (clause.arguments_of("unpadded"), &clause.span) else { return };
    if !draft.name_of(number).is_some_and(|name| draft[name].is_text) {
        clause.form = ClauseForm::Property("known".into(), vec![number.clone()]);
        return;
    }
    let [length, first] = ["width", "first"].map(|call| Term::call(call, [number.clone()], span));
    let zero = Term { form: TermForm::Quoted("0".into()), span: span.clone() };
    let options =
        [Chain::pair(&length, Equal, &Term::number(1, span)), Chain::pair(&first, NotEqual, &zero)];
    clause.form =
        ClauseForm::Either { given: Vec::new(), options: options.map(|one| vec![one]).into() };
}

/// The `s` of `s = "yes"`, and of `1 <= |s|` or `|s| = n`, which nobody writes of a number so called.
fn string_in((left, comparison, right): TermPair<'_>) -> Option<&Term> {
    let inner = match (&left.form, comparison, &right.form) {
        (.., TermForm::Quoted(_)) => return Some(left),
        (TermForm::Number(1..), AtMost, TermForm::Bars(s)) | (TermForm::Bars(s), Equal, _) => s,
        _ => return None,
    };
    inner.named()?.text.eq_ignore_ascii_case("s").then_some(inner)
}

/// The subscript that `term` has beyond those of its rows and repeats.
fn character_index(layout: &Description, term: &Term) -> Option<Term> {
    let found = layout.referent(term)?;
    found.subscripts.get(layout[found.names[0]].within.len()).cloned()
}

/// Gives each subject of a set a clause of its own, and makes `s[i] in {a, b}` an alphabet.
pub fn with_alphabets(layout: &Description, clauses: &[Clause]) -> Vec<Clause> {
    let mut lengths = Vec::new();
    for clause in clauses {
        let resolver = Resolver::new(layout, clause);
        let terms = clause.terms().into_iter().filter(|term| term.named().is_none());
        lengths.extend(terms.filter_map(|term| resolver.clone().integer(term).ok()));
    }
    let mut strict = Vec::new();
    for clause in clauses {
        let (ClauseForm::Alphabet(all, _) | ClauseForm::OneOf(all, _)) = &clause.form else {
            strict.push(clause.clone());
            continue;
        };
        for subject in layout.each_part(all) {
            let mut one = clause.clone();
            *one.lists_mut()[0] = vec![subject.clone()];
            if let Some(letters) = letters_meant(layout, &one, &lengths) {
                one.form = ClauseForm::Alphabet(vec![subject.clone()], letters);
            }
            strict.push(one);
            strict.extend(ranged_width(layout, clause, &subject));
        }
    }
    strict
}

/// A set lists characters if its subject is one, or if the string is among the `lengths` spoken of.
fn letters_meant(layout: &Description, set: &Clause, lengths: &[Expr]) -> Option<Vec<char>> {
    let ClauseForm::OneOf(subjects, members) = &set.form else { return None };
    let name = layout.name_of(&subjects[0]).filter(|&name| layout[name].is_text)?;
    let has_class = members.iter().any(|each| each.form == MemberForm::Letter);
    let is_long =
        (has_class || subjects[0].bare().is_none()) && lengths.contains(&Expr::Length(name));
    let is_meant = is_long || character_index(layout, &subjects[0]).is_some();
    let letters: Option<_> = members.iter().map(|member| member.text.parse().ok()).collect();
    letters.filter(|_| is_meant && layout.name_among(members).is_none())
}

/// The length that the range of a character's index gives its string: `s_j … (1 ≤ j ≤ w)`.
fn ranged_width(layout: &Description, clause: &Clause, subject: &Term) -> Option<Clause> {
    let (index, span) = (character_index(layout, subject)?, &subject.span);
    let low = Resolver::new(layout, clause).range_of(index.bare()?).ok()?.0?;
    let top = |(left, how, right): TermPair| {
        let (own, high) = if how.rises()? { (left, right) } else { (right, left) };
        let is_beyond = matches!(how, Less | Greater);
        (own.bare() == index.bare()).then(|| high.plus(1 - low - i128::from(is_beyond)))
    };
    let count = clause.ranges.iter().flat_map(Chain::pairs).filter_map(top).last()?;
    let length = Term::call("strlen", [layout.term_for(layout.name_of(subject)?, span)], span);
    Some(Clause::comparing([Chain::pair(&length, Equal, &count)], &clause.span))
}
