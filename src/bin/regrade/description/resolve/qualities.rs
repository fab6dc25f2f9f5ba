//! The properties that say what a name is, such as `prime`, or where its values come from.

use super::resolver::Resolver;
use crate::description::grammar::*;
use crate::description::types::{Quality, Rule};

impl Resolver<'_> {
    pub fn quality(&self, quality: Quality, subject: &Term) -> TextResult<Rule> {
        let (name, _) = self.subject(subject)?;
        let (is_text, levels) = (self.layout[name].is_text, self.layout.levels(name));
        let (fits, wanted) = match quality {
            Quality::Prime => (!is_text, "an integer"),
            Quality::Balanced | Quality::Spaced => (is_text, "a string"),
            Quality::Palindrome => (is_text || levels > 0, "a string or a row"),
            Quality::Parents => (!is_text && levels > 0, "a row of integers"),
            Quality::AllDistinct => (!is_text && levels == 2, "a matrix of numbers"),
        };
        match fits {
            true => Ok(Rule::Has(name, quality)),
            false => unsupported(&subject.span, &format!("`{quality}` takes {wanted}")),
        }
    }

    pub fn among(&self, property: &str, part: &Term, whole: &Term) -> TextResult<Rule> {
        let (layout, is_rearranged) = (self.layout, property == "rearranged");
        let (part, whole) = (self.subject(part)?.0, self.subject(whole)?.0);
        let (is_text, around) = (layout[whole].is_text, layout.around_row(whole));
        let is_row =
            |name| if is_text { layout.levels(name) == 0 } else { layout.levels(name) > 0 };
        if layout[part].is_text != is_text || !is_row(whole) || is_rearranged && !is_row(part) {
            return unsupported(
                &self.span,
                &format!("`{property}` takes a row of numbers, or a lone string"),
            );
        }
        let is_related = match is_rearranged {
            true => layout.run_together(layout.around_row(part), around),
            false => layout[part].within.starts_with(around),
        };
        match is_related {
            true => Ok(Rule::Among { part, whole, is_rearranged }),
            false => unsupported(&self.span, "these values are in unrelated rows"),
        }
    }
}
