//! Turns a description's expressions into formulas, and comparisons of formulas into rules.

use super::layout::SchemaBuilder;
use super::schema::Formula::{
    self, Absolute, Any, At, Binary, Cell, Hull, Is, Number, Others, Value,
};
use super::schema::{Container, EVERY_TURN, FormulaRelation, ListId, ListTotal, Schema};
use super::schema::{Var, VarKind, VarRule, bit};
use crate::description::{Comparison, Expr, Operator};

impl SchemaBuilder<'_> {
    /// Nothing for a whole string, which is no integer. Only the final check enforces such a rule.
    pub fn formula(&mut self, expr: &Expr) -> Option<Formula> {
        let schema = &self.schema;
        let number = |var: Var| schema.is_number(var).then_some(var);
        Some(match expr {
            Expr::Number(number) => Number(*number),
            Expr::Real(..) | Expr::Word(_) => return None,
            Expr::Cell(name, indices) => self.cell(number(name.0)?, indices)?,
            Expr::Value(name) => Value(number(name.0)?),
            Expr::At(name, index) => At(number(name.0)?, Box::new(self.formula(index)?)),
            Expr::Position(sequence) => Value(schema.lists[sequence.0].position),
            Expr::Length(name) => match &schema.variables[name.0].kind {
                VarKind::Word(words) => per_word(name.0, words, |word| word.chars().count()),
                _ => Value(schema.lists[schema.list_of(name.0)?].length),
            },
            Expr::Absolute(inner) => Absolute(Box::new(self.formula(inner)?)),
            Expr::Binary(left, Operator::Multiply, right) if left == right => {
                self.formula(left)?.with(Operator::Power, Number(2))
            }
            Expr::Binary(left, operator, right) => {
                self.formula(left)?.with(*operator, self.formula(right)?)
            }
            Expr::Sum(inner) => self.formula(inner).and_then(|part| self.total(part))?,
            Expr::CountNumber(name, number) => self.total(Is(name.0, *number))?,
            Expr::CountCharacter(name, letter) => self.count(name.0, *letter)?,
            Expr::CountInAll(name, letter) => match self.count(name.0, *letter)? {
                none @ Number(_) => none,
                in_one => self.total(in_one)?,
            },
        })
    }

    /// A letter or a listed word is compared by its place in its own list.
    pub fn relation(
        &mut self,
        (left, how, right): (&Expr, Comparison, &Expr),
    ) -> Option<FormulaRelation> {
        let (left, right) =
            if matches!(left, Expr::Word(_)) { (right, left) } else { (left, right) };
        let Some((var, symbol)) = self.symbol(left) else {
            return Some((self.formula(left)?, how, self.formula(right)?));
        };
        let other = match right {
            Expr::Word(word) => Number(self.schema.variables[var].index_of(word).unwrap_or(-1)),
            _ => {
                let (other, formula) = self.symbol(right)?;
                (self.schema.variables[other].kind == self.schema.variables[var].kind)
                    .then_some(formula)?
            }
        };
        Some((symbol, how, other))
    }

    /// Nothing unless `expr` is one letter, or one of the words that were listed.
    fn symbol(&mut self, expr: &Expr) -> Option<(Var, Formula)> {
        let var = expr.names().first()?.0;
        let is_word = matches!(self.schema.variables[var].kind, VarKind::Word(_));
        let formula = match expr {
            Expr::Value(_) if is_word => Value(var),
            Expr::At(_, index) if is_word => At(var, Box::new(self.formula(index)?)),
            Expr::Cell(_, indices) if !self.schema.is_number(var) => self.cell(var, indices)?,
            _ => return None,
        };
        Some((var, formula))
    }

    fn cell(&mut self, var: Var, indices: &[Expr]) -> Option<Formula> {
        (indices.len() == self.schema.depth(var)).then_some(())?;
        for container in &self.schema.variables[var].within {
            self.schema.lists[container.list].is_addressed = true;
        }
        Some(Cell(var, indices.iter().map(|index| self.formula(index)).collect::<Option<_>>()?))
    }

    pub fn any(&mut self, options: Vec<Vec<FormulaRelation>>) {
        self.rule(Any(options), Comparison::Equal, Number(1));
    }

    fn count(&mut self, var: Var, letter: char) -> Option<Formula> {
        let variable = &self.schema.variables[var];
        match (&variable.kind, variable.index_of(&letter.to_string())) {
            (VarKind::Word(words), _) => {
                Some(per_word(var, words, |it| it.matches(letter).count()))
            }
            (VarKind::Letter(_), Some(index)) => self.total(Is(var, index)),
            (VarKind::Letter(_), None) => Some(Number(0)),
            _ => None,
        }
    }

    /// The rule that sets a total's `part` equal to what is added up.
    pub fn definition(&self, total: &ListTotal) -> Option<&VarRule> {
        self.schema.rules.iter().find(|rule| rule.left == Value(total.part))
    }

    /// The variable that adds up `formula` over its innermost list.
    pub fn total(&mut self, formula: Formula) -> Option<Formula> {
        let is_same = |of: &&ListTotal| self.definition(of).is_some_and(|by| by.right == formula);
        if let Some(total) = self.schema.totals.iter().find(is_same) {
            return Some(Value(total.sum));
        }
        let containers = containers(&self.schema, &formula.vars())?;
        let lists = containers.iter().map(|container| container.list);
        let list = lists.max_by_key(|&list| (self.schema.lists[list].depth, list))?;
        let mut within = self.schema.variables[self.schema.lists[list].position].within.clone();
        for container in &mut within {
            *container = *containers.iter().find(|other| other.list == container.list)?;
        }
        let part = self.add(VarKind::Derived, &within);
        let sum = self.add(VarKind::Derived, &within[..within.len() - 1]);
        self.schema.totals.push(ListTotal { list, sum, part, summand: None, is_distinct: false });
        let (length, others) = (self.schema.lists[list].length, self.schema.totals.len() - 1);
        let all_alike = Value(length).with(Operator::Multiply, Hull(part));
        let this_turn = Value(part).with(Operator::Add, Others(others));
        self.rule(Value(part), Comparison::Equal, formula);
        // Two inequalities, since one equation would demand that the length divide the sum.
        self.rule(Value(sum), Comparison::AtMost, all_alike.clone());
        self.rule(Value(sum), Comparison::AtLeast, all_alike);
        self.rule(Value(sum), Comparison::Equal, this_turn);
        Some(Value(sum))
    }

    pub fn rule(&mut self, left: Formula, comparison: Comparison, right: Formula) {
        let (mut left, comparison, mut right) = match comparison {
            Comparison::Greater => (right, Comparison::Less, left),
            Comparison::AtLeast => (right, Comparison::AtMost, left),
            _ => (left, comparison, right),
        };
        let after = look_backwards(&self.schema, &mut left, &mut right);
        let schema = &mut self.schema;
        let (mut used, mut watches, mut watches_hulls) = (Vec::new(), 0, 0);
        let mut looks_at_other_turns = after.is_some();
        let mut note = |formula: &Formula| match *formula {
            Value(var) | Is(var, _) => used.push(var),
            Hull(var) => watches_hulls |= bit(var),
            At(var, _) => {
                looks_at_other_turns = true;
                schema.variables[var].keeps_history = true;
                let list = schema.list_of(var).map(|list| &schema.lists[list]);
                watches |= bit(var) | list.map_or(0, |list| bit(list.position));
                used.extend(list.map(|list| list.length));
            }
            Cell(var, _) => {
                looks_at_other_turns = true;
                schema.variables[var].keeps_history = true;
                let around = schema.variables[var].within.iter();
                watches |=
                    around.fold(bit(var), |set, it| set | bit(schema.lists[it.list].position));
            }
            Others(total) => {
                looks_at_other_turns = true;
                used.push(schema.lists[schema.totals[total].list].position);
            }
            _ => {}
        };
        left.walk(&mut note);
        right.walk(&mut note);
        let Some(conditions) = containers(schema, &used) else { return };
        for &var in &used {
            let pairs = |list, other| other != list && schema.are_paired(other, list);
            let is_paired = |list| conditions.iter().any(|other| pairs(list, other.list));
            schema.variables[var].keeps_history |= schema.list_of(var).is_some_and(is_paired);
        }
        let lengths = conditions.iter().map(|container| schema.lists[container.list].length);
        watches |= used.iter().copied().chain(lengths).fold(0, |set, var| set | bit(var));
        schema.rules.push(VarRule {
            left,
            comparison,
            right,
            conditions,
            after,
            watches,
            watches_hulls,
            looks_at_other_turns,
            span: self.span.clone(),
        });
    }
}

/// The `measure` of whichever of `words` the variable stands for.
fn per_word(var: Var, words: &[String], measure: impl Fn(&str) -> usize) -> Formula {
    let formulas = words.iter().zip(0..).map(|(word, index)| {
        Is(var, index).with(Operator::Multiply, Number(measure(word) as i128))
    });
    formulas.fold(Number(0), |most, formula| most.with(Operator::Max, formula))
}

/// Where all of `vars` have a value together, outermost first. Nothing if that is nowhere.
pub fn containers(schema: &Schema, vars: &[Var]) -> Option<Vec<Container>> {
    let mut containers: Vec<Container> = Vec::new();
    for container in vars.iter().flat_map(|&var| &schema.variables[var].within) {
        match containers.iter_mut().find(|known| known.list == container.list) {
            Some(known) => known.alternatives &= container.alternatives,
            None => containers.push(*container),
        }
    }
    containers.sort_by_key(|container| (schema.lists[container.list].depth, container.list));
    let is_chain = containers.windows(2).all(|pair| {
        let (one, other) = (pair[0].list, pair[1].list);
        schema.lists[one].depth < schema.lists[other].depth || schema.are_paired(one, other)
    });
    (is_chain && containers.iter().all(|container| container.alternatives != 0))
        .then_some(containers)
}

/// How far from the current position a formula looks, and in which list.
fn offset(schema: &Schema, formula: &Formula) -> Option<(ListId, i128)> {
    let (At(var, _) | Value(var)) = *formula else { return None };
    let list = schema.list_of(var).filter(|_| schema.variables[var].kind != VarKind::Derived)?;
    let At(_, index) = formula else { return Some((list, 0)) };
    let is_here = |formula: &Formula| is_position(schema, formula, list);
    let by = match &**index {
        Binary(left, operator, right) => match (&**left, operator, &**right) {
            (here, Operator::Add, &Number(by)) if is_here(here) => by,
            (&Number(by), Operator::Add, here) if is_here(here) => by,
            (here, Operator::Subtract, &Number(by)) if is_here(here) => by.checked_neg()?,
            _ => return None,
        },
        here => is_here(here).then_some(0)?,
    };
    Some((list, by))
}

fn is_position(schema: &Schema, formula: &Formula, like: ListId) -> bool {
    let Value(var) = *formula else { return false };
    let is_like =
        |list: ListId| schema.lists[list].position == var && schema.are_paired(list, like);
    schema.list_of(var).is_some_and(is_like)
}

/// Restates a rule that looks ahead, such as `a[i] < a[i+1]`, from the last turn that it reaches.
fn look_backwards(schema: &Schema, left: &mut Formula, right: &mut Formula) -> Option<(Var, i128)> {
    let mut offsets = Vec::new();
    for side in [&*left, &*right] {
        side.walk(&mut |formula| offsets.extend(offset(schema, formula)));
    }
    let (list, reach) = offsets.into_iter().max().filter(|&(_, reach)| reach > 0)?;
    shift(schema, left, list, reach);
    shift(schema, right, list, reach);
    Some((schema.lists[list].position, reach))
}

/// Moves each reference to a turn of `list` back `by` so many turns.
fn shift(schema: &Schema, formula: &mut Formula, list: ListId, by: i128) {
    let here = Value(schema.lists[list].position);
    let is_whole =
        |var: Var| schema.variables[var].within.iter().all(|it| it.alternatives == EVERY_TURN);
    let found = offset(schema, formula).filter(|&(other, _)| schema.are_paired(other, list));
    match (found, &mut *formula) {
        (Some((_, reach)), &mut At(var, _)) if reach == by && is_whole(var) => {
            *formula = Value(var);
        }
        (Some((_, reach)), &mut (At(var, _) | Value(var))) => {
            *formula = At(var, Box::new(here.plus(reach.saturating_sub(by))));
        }
        (_, At(_, inner) | Absolute(inner)) => shift(schema, inner, list, by),
        (_, Cell(_, indices)) => indices.iter_mut().for_each(|it| shift(schema, it, list, by)),
        (_, Any(options)) => {
            let sides = options.iter_mut().flatten().flat_map(|(left, _, right)| [left, right]);
            sides.for_each(|side| shift(schema, side, list, by));
        }
        (_, Binary(left, _, right)) => {
            shift(schema, left, list, by);
            shift(schema, right, list, by);
        }
        (_, formula) if is_position(schema, formula, list) => *formula = here.plus(-by),
        _ => {}
    }
}
