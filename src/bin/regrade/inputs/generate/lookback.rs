//! The values that no range can describe: primes, brackets that match, and another row's values.

use std::collections::BTreeMap;

use crate::description::BRACKETS;
use crate::description::divisors::is_prime;
use crate::inputs::compile::schema::{Supply, Var, VarKind};
use crate::inputs::interval::Interval;
use crate::inputs::propagate::domains::Domains;

/// The closing brackets that the current string still owes, the next one last.
#[derive(Default)]
pub struct OpenBrackets(Vec<char>);

impl OpenBrackets {
    /// The letters of `var` after which the string could not be balanced.
    pub fn barred(&mut self, domains: &Domains<'_>, var: Var) -> Vec<i128> {
        let (Some(letters), Some(open)) = (letters_of(domains, var), domains.open.last()) else {
            return Vec::new();
        };
        if open.turn == 0 {
            self.0.clear();
        }
        let spare = (open.length - open.turn).saturating_sub(self.0.len());
        let is_barred =
            |letter: char| match BRACKETS.iter().find(|it| [it.0, it.1].contains(&letter)) {
                Some(&(_, close)) if letter == close => self.0.last() != Some(&close),
                Some((_, close)) => spare < 2 || !letters.contains(close),
                None => spare < 1,
            };
        letters.iter().zip(0..).filter(|(letter, _)| is_barred(**letter)).map(|it| it.1).collect()
    }

    pub fn record(&mut self, domains: &Domains<'_>, var: Var, value: i128) {
        let Some(letter) = letters_of(domains, var).map(|all| all[value as usize]) else { return };
        self.0.pop_if(|awaited| *awaited == letter);
        self.0.extend(BRACKETS.iter().find(|pair| pair.0 == letter).map(|pair| pair.1));
    }
}

/// Nothing unless its string is balanced.
fn letters_of<'a>(domains: &Domains<'a>, var: Var) -> Option<&'a [char]> {
    let variable = &domains.schema.variables[var];
    let VarKind::Letter(letters) = &variable.kind else { return None };
    variable.is_balanced.then_some(letters)
}

/// The first prime from `from` on, going by `direction`, or a number just outside `range`.
pub fn next_prime(mut from: i128, direction: i128, range: Interval) -> i128 {
    while range.contains(from) && !is_prime(from) {
        from += direction;
    }
    from
}

/// The first key from `from` on, going by `direction`, or else the end of the integers.
pub fn next_key(keys: &BTreeMap<i128, usize>, from: i128, direction: i128) -> i128 {
    match direction > 0 {
        true => keys.range(from..).next().map_or(i128::MAX, |entry| *entry.0),
        false => keys.range(..=from).next_back().map_or(i128::MIN, |entry| *entry.0),
    }
}

/// The supplies from whose stock `var` must take its next value.
pub fn binding_supplies(domains: &Domains<'_>, var: Var) -> Vec<usize> {
    let binds = |&index: &usize| {
        let (supply, left) = (&domains.schema.supplies[index], domains.stocks[index].left.len());
        if supply.later == var {
            supply.is_only
                || domains.open.last().is_some_and(|open| left >= open.length - open.turn)
        } else {
            // One more value would not fit in the row that must hold them all.
            let room = later_length(domains, supply).map(|length| domains.ranges[length].high);
            supply.earlier == var && room.is_some_and(|room| left as i128 >= room)
        }
    };
    (0..domains.stocks.len()).filter(binds).collect()
}

/// Adds `value` to the stocks that `var` fills, and takes it from those that it empties.
pub fn restock(domains: &mut Domains<'_>, var: Var, value: i128) {
    for (index, supply) in domains.schema.supplies.iter().enumerate() {
        let stock = &mut domains.stocks[index];
        if supply.earlier == var {
            stock.made.push(value);
            *stock.left.entry(value).or_default() += 1;
            let least = Interval::at_least(stock.left.len() as i128);
            if let Some(length) = later_length(domains, supply) {
                domains.narrow(length, least);
            }
        } else if supply.later == var && supply.is_all {
            // A rearrangement needs every copy. For any other row, one will do.
            match stock.left.get_mut(&value) {
                Some(copies @ 2..) if supply.is_only => *copies -= 1,
                _ => drop(stock.left.remove(&value)),
            }
        }
    }
}

/// The length of the later row, if it must hold each of the earlier values and may hold others.
fn later_length(domains: &Domains<'_>, supply: &Supply) -> Option<Var> {
    let list = domains.schema.list_of(supply.later).filter(|_| !supply.is_only)?;
    Some(domains.schema.lists[list].length)
}
