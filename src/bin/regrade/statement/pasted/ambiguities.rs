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
    let is_list = lines.iter().any(|line| is_next(line, &[BULLET]));
    // Lines without a dash may have been added after a list, but not before it.
    let mut first_two = lines.iter().filter(|line| sides(line).len() > 1).take(2);
    let is_mixed = first_two.any(|line| !is_next(line, &[DASH]));
    for line in lines.iter().filter(|line| !is_list && is_next(line, &[DASH])) {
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
        clause.terms().iter().find_map(|term| flattened(text, term)).unwrap_or(Ok(()))?;
        let ClauseForm::OneOf(_, members) = &clause.form else { continue };
        let may_be_two = |member: &&SetMember| {
            member.number().is_some() && member.text.contains(',') && !member.text.contains(",0")
        };
        if let Some(SetMember { text, .. }) = members.iter().find(may_be_two) {
            let help = "remove the comma, or put a space after it";
            return refuse(&clause.span, format!("`{text}` may be one number or several"), help);
        }
    }
    Ok(())
}

/// A refusal, if `term` is a number that looks like a flattened power, or is 1 less than one.
fn flattened(text: &str, term: &Term) -> Option<TextResult<()>> {
    let (digits, less) = match &term.form {
        TermForm::Binary(left, Operator::Subtract, right) => (&**left, right.as_number()),
        _ => (term, None),
    };
    let (number, span) = (digits.as_number()?, &digits.span);
    let written = text[span.clone()].trim_matches(|c: char| !c.is_ascii_digit());
    let power = match (number, less) {
        _ if written != number.to_string() || text[..span.start].ends_with('^') => return None,
        // Nobody takes 1 from a plain number, unless it is a round one.
        (22..=29 | 210..=249 | 251..=255 | 257..=264, Some(1)) => format!("2^{}", &written[1..]),
        _ => lost_power(number)?,
    };
    let cause = format!("{number} may be {power}, with its exponent flattened by copying");
    let help = format!("write `{power}`, or `({})` if it really is {number}", as_sum(number));
    Some(refuse(span, cause, help))
}
