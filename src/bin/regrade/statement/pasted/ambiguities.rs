//! Refuses what a copy has left with two likely readings, and says how to write each.

use super::lexer::{BULLET, DASH};
use crate::description::grammar::*;
use crate::description::{Operator, as_sum, lost_power};

/// A `- ` before a number is a bullet or a minus sign, and the other lines must show which.
pub fn without_bullets(mut tokens: Vec<Token>) -> TextResult<Vec<Token>> {
    let lines = Vec::from_iter(tokens.split(|token| token.kind == TokenKind::LineEnd));
    let sides = |line: TokenSlice| {
        let sides = line.split(|token| COMPARISONS.iter().any(|each| token.is(each.0)));
        Vec::from_iter(sides.map(|side| String::from_iter(side.iter().map(|token| &*token.text))))
    };
    let begins_with = |line: TokenSlice, mark| line.first().is_some_and(|first| first.is(mark));
    let is_list = lines.iter().any(|line| begins_with(line, BULLET));
    // Lines without a dash may have been added after a list, but not before it.
    let dashes =
        lines.iter().filter(|line| sides(line).len() > 1).map(|line| begins_with(line, DASH));
    let is_mixed = dashes.take(2).any(|is_dashed| !is_dashed);
    for line in lines.iter().filter(|line| !is_list && begins_with(line, DASH)) {
        let is_symmetric =
            matches!(&sides(&line[1..])[..], [low, _, high] if low == high.trim_end_matches('.'));
        if (is_mixed || is_symmetric) && line.get(1).and_then(Token::number) != Some(0) {
            let help = "remove a bullet, or the space after a minus sign";
            return refuse(&line[0].span, "this `-` may be a bullet or a minus sign", help);
        }
    }
    tokens.retain(|token| !token.is_any(&[BULLET, DASH]));
    Ok(tokens)
}

/// Looks for `105` that was 10^5, and for `100,200` that may be two numbers.
pub fn check_numbers(text: &str, clauses: &[Clause]) -> TextResult<()> {
    for clause in clauses {
        if let Some((number, power, span)) =
            clause.terms().iter().find_map(|term| power_in(text, term))
        {
            let cause = format!("{number} may be {power}, with its exponent flattened by copying");
            let help =
                format!("write `{power}`, or `({})` if it really is {number}", as_sum(number));
            return refuse(&span, cause, help);
        }
        let ClauseForm::OneOf(_, members) = &clause.form else { continue };
        let may_be_two = |member: &&SetMember| {
            let groups = Vec::from_iter(member.text.split(',').skip(1));
            member.number().is_some()
                && !groups.is_empty()
                && !groups.iter().any(|group| group.starts_with('0'))
        };
        if let Some(SetMember { text, .. }) = members.iter().find(may_be_two) {
            let help = "remove the comma, or put a space after it";
            return refuse(&clause.span, format!("`{text}` may be one number or several"), help);
        }
    }
    Ok(())
}

/// The number that `term` is, or that it takes 1 from, if that looks like a flattened power.
fn power_in(text: &str, term: &Term) -> Option<(i128, String, TextSpan)> {
    let (digits, is_less_one) = match &term.form {
        TermForm::Binary(left, Operator::Subtract, one) => {
            (&**left, matches!(one.form, TermForm::Number(1)))
        }
        _ => (term, false),
    };
    let TermForm::Number(number) = digits.form else { return None };
    let power = match number {
        // Nobody takes 1 from a plain number, unless it is a round one.
        22..=29 | 210..=249 | 251..=255 | 257..=264 if is_less_one => {
            format!("2^{}", &number.to_string()[1..])
        }
        _ => lost_power(number)?,
    };
    let is_plain = text[digits.span.clone()].trim_matches(|c: char| !c.is_ascii_digit())
        == number.to_string()
        && !text[..digits.span.start].trim_end().ends_with('^');
    is_plain.then(|| (number, power, digits.span.clone()))
}
