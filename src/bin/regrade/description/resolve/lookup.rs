//! Finds what a written name refers to: a value, or the contents of a repeat with that label.

use crate::description::grammar::*;
use crate::description::types::{Description, Item, NameId, Rule, SequenceId};
use crate::model::failure::quoted;
use crate::model::text::shorten;

pub struct Referent {
    /// Several for a repeat of tuples, such as `edges[i]`.
    pub names: Vec<NameId>,
    /// Less one that picks a part of a tuple, as the 0 of `edges[i][0]` does.
    pub subscripts: Vec<Term>,
    /// If it was reached through a repeat's label, how many repeats hold that one.
    pub label_depth: Option<usize>,
}

impl Description {
    pub fn labelled(&self, text: &str) -> Option<SequenceId> {
        self.sequences.iter().position(|each| each.label.as_deref() == Some(text)).map(SequenceId)
    }

    pub fn find(&self, Named { text, subscripts, .. }: &Named) -> Option<Referent> {
        self.labelled(text).and_then(|repeat| self.inside_label(repeat, subscripts)).or_else(|| {
            let names = vec![self.name_called(text)?];
            Some(Referent { names, subscripts: subscripts.clone(), label_depth: None })
        })
    }

    pub fn referent(&self, term: &Term) -> Option<Referent> {
        self.find(term.named()?)
    }

    /// The first name that `term` refers to, if it is a name.
    pub fn name_of(&self, term: &Term) -> Option<NameId> {
        Some(self.referent(term)?.names[0])
    }

    /// A member that is a name, in a set that holds nothing but names and numbers.
    pub fn name_among<'m>(&self, members: &'m [SetMember]) -> Option<&'m SetMember> {
        let mut words = members.iter().filter(|member| member.number().is_none()).peekable();
        let first = *words.peek()?;
        let is_name = |word: &SetMember| self.name_called(&word.text).is_some();
        words.all(|word| word.form == MemberForm::Word && is_name(word)).then_some(first)
    }

    pub fn term_for(&self, name: NameId, span: &TextSpan) -> Term {
        Term::plain(&self[name].text, span)
    }

    /// The printed names in `rule`, with `grid[i].length` standing for `grid`.
    pub fn rows_in(&self, rule: &Rule) -> Vec<NameId> {
        let row =
            |name: NameId| self.name_of(&Term::plain(self[name].text.split('[').next()?, &NOWHERE));
        rule.names().into_iter().filter_map(row).filter(|&name| !self.is_hidden(name)).collect()
    }

    /// As `find`, but the error says which names there are.
    pub fn found(&self, named: &Named) -> TextResult<Referent> {
        if let Some(found) = self.find(named) {
            return Ok(found);
        }
        let text = &named.text;
        let mut labels = self.sequences.iter().filter_map(|sequence| sequence.label.as_deref());
        let names = self.names.iter().map(|name| name.text.as_str());
        let mut known =
            Vec::from_iter(labels.clone().chain(names.filter(|each| !each.contains('.'))));
        known.dedup();
        let help = match (known.iter().find(|name| name.eq_ignore_ascii_case(text)), labels.next())
        {
            (Some(near), _) => format!("names are case-sensitive; the layout has {}", quoted(near)),
            (None, Some(label)) if text.ends_with(['i', 'j']) => {
                format!("name the parts of each entry in a line such as `{label}[i] = [ui, vi]`")
            }
            _ => format!("the layout has {}", shorten(&known.join(", "), 80)),
        };
        refuse(&named.span, format!("{} is not a name of the layout", quoted(text)), help)
    }

    fn inside_label(&self, repeat: SequenceId, subscripts: &[Term]) -> Option<Referent> {
        let label_depth = Some(self[repeat].within.len());
        let items = self.alternatives_of(repeat).iter().flatten().filter(|item| item.is_printed());
        let items = Vec::from_iter(items);
        if let [Item::Repeat(inner, _)] = items[..] {
            let mut found = self.inside_label(*inner, subscripts.get(1..).unwrap_or(&[]))?;
            found.subscripts.splice(..0, subscripts.first().cloned());
            return Some(Referent { label_depth, ..found });
        }
        let name = |item: &&Item| match item {
            Item::Value(name) | Item::Row(_, name) => Some(*name),
            _ => None,
        };
        let mut names = Vec::from_iter(items.iter().filter_map(name));
        let mut subscripts = subscripts.to_vec();
        if items.len() > 1
            && let Some(field) = subscripts.get(1).and_then(Term::as_number)
        {
            names = vec![name(items.get(usize::try_from(field).ok()?)?)?];
            subscripts.remove(1);
        }
        (!names.is_empty()).then_some(Referent { names, subscripts, label_depth })
    }

    /// `terms`, with one such as `edges[i][j]` replaced by each part of the tuple.
    pub fn each_part(&self, terms: &[Term]) -> Vec<Term> {
        let parts = |term: &Term| match self.referent(term) {
            Some(Referent { names, subscripts, .. })
                if names.len() > 1 && subscripts.get(1).and_then(Term::bare).is_some() =>
            {
                let part =
                    |name: NameId| Term::name(&self[name].text, subscripts[..1].into(), &term.span);
                names.into_iter().map(part).collect()
            }
            _ => vec![term.clone()],
        };
        terms.iter().flat_map(parts).collect()
    }
}

/// How many values a turn prints, if it has no row or repeat.
pub fn printed_values(items: &[Item]) -> Option<usize> {
    let is_flat = !items.iter().any(|item| matches!(item, Item::Row(..) | Item::Repeat(..)));
    is_flat.then(|| items.iter().filter(|item| item.is_printed()).count())
}
