//! Changes that are tried on a copy of a user's file that does not compile.
//!
//! A judge may have another compiler, library or system than this one, and a file may hold several
//! attempts. No change moves a line or alters what the code does. Those that several languages
//! share are here, and each language lists the ones that it uses.

use std::collections::BTreeMap;

use super::advice::says;
use super::text::function::Function;
use super::text::scan::{self, CodeToken, SourceEdit};
use super::text::source::Source;

pub struct FailedBuild<'a> {
    pub source: &'a Source,
    /// `None` before the first attempt, for faults that a compiler would let pass.
    pub complaint: Option<&'a str>,
    /// The function that is judged, or `None` for a whole program.
    pub function: Option<&'a str>,
    pub functions: fn(&Source) -> Vec<Function>,
}

/// The edits that answer a complaint, if any do, and a note for the user.
pub type Mend = (fn(&FailedBuild) -> Vec<SourceEdit>, &'static str);

const REPEATED: &str = "the file defines one name several times, so the last definition is judged";
pub const REPEATED_CLASSES: Mend = (repeated_classes, REPEATED);
pub const REPEATED_FUNCTIONS: Mend = (|failed| repeated_functions(failed, false), REPEATED);
/// For languages in which functions of one name may differ in their parameters.
pub const REPEATED_OVERLOADS: Mend = (|failed| repeated_functions(failed, true), REPEATED);
pub const UNSUBMITTED: Mend =
    (unsubmitted, "it does not build whole, so only the part marked for submission is judged");

/// The new text after the first mend that changes it, and that mend's note.
pub fn mended(mends: &[Mend], failed: &FailedBuild) -> Option<(String, &'static str)> {
    let mut found = mends.iter().map(|(mend, note)| (failed.source.with(mend(failed)), *note));
    found.find(|(text, _)| *text != failed.source.text)
}

impl FailedBuild<'_> {
    /// Whether the complaint has any of these signs.
    pub fn says(&self, signs: &str) -> bool {
        self.complaint.is_some_and(|complaint| says(complaint, signs))
    }

    /// Gives each definition but the last a new name, from there up to the next one.
    fn renumbered<K: Ord>(&self, definitions: impl Iterator<Item = (K, usize)>) -> Vec<SourceEdit> {
        const SIGNS: &str = "redefinition, redeclared, duplicate, already, multiple times, \
            overloaded, conflicting types";
        let (tokens, mut places) = (&self.source.tokens, BTreeMap::<K, Vec<usize>>::new());
        definitions.for_each(|(key, at)| places.entry(key).or_default().push(at));
        let mut edits = BTreeMap::new();
        for places in places.values_mut().filter(|_| self.function.is_some() && self.says(SIGNS)) {
            places.sort();
            let (name, last) = (&tokens[places[0]].text, places[places.len() - 1]);
            let is_member = |at: usize| at > 0 && tokens[at - 1].is_any(". -> ::");
            for at in (places[0]..last).filter(|&at| tokens[at].is(name) && !is_member(at)) {
                let number = places.partition_point(|&place| place <= at);
                edits.insert(at, tokens[at].becomes(format!("{name}_earlier{number}")));
            }
        }
        edits.into_values().collect()
    }

    /// Blanks the statements, from a keyword to a semicolon, that are of no use here.
    pub fn without(
        &self,
        keyword: &str,
        is_useless: impl Fn(&[CodeToken]) -> bool,
    ) -> Vec<SourceEdit> {
        let tokens = &self.source.tokens;
        let starts = scan::outermost(tokens).filter(|&at| tokens[at].is(keyword));
        let statements = starts.filter_map(|at| tokens[at..].split_inclusive(|t| t.is(";")).next());
        let useless = statements.filter(|one| self.complaint.is_some() && is_useless(one));
        useless.flatten().map(CodeToken::blanked).collect()
    }
}

fn repeated_classes(failed: &FailedBuild) -> Vec<SourceEdit> {
    let tokens = &failed.source.tokens;
    let is_definition = |&at: &usize| {
        matches!(&tokens[at..], [keyword, _, next, ..]
            if keyword.is_any("class struct") && next.is_any("{ : extends implements"))
    };
    let starts = scan::outermost(tokens).filter(is_definition);
    failed.renumbered(starts.map(|at| (&tokens[at + 1].text, at + 1)))
}

fn repeated_functions(failed: &FailedBuild, can_overload: bool) -> Vec<SourceEdit> {
    let tokens = &failed.source.tokens;
    let definitions = (failed.functions)(failed.source).into_iter().filter_map(|one| {
        let body = one.body.first()?.at;
        let at = tokens.iter().rposition(|token| token.at < body && token.is(&one.name))?;
        let types = one.parameters.iter().map(|parameter| scan::spelled(&parameter.spelling));
        Some(((Vec::from_iter(types.filter(|_| can_overload)), one.scope, one.name), at))
    });
    failed.renumbered(definitions)
}

/// An editor's plug-in submits only what it has marked. The rest is a driver, which may need the
/// plug-in's own library or the project around the file.
fn unsubmitted(failed: &FailedBuild) -> Vec<SourceEdit> {
    let text = &failed.source.text;
    let part = failed.complaint.and(failed.function).and_then(|name| failed.source.submitted(name));
    let outside = part.into_iter().flat_map(|part| [0..part.start, part.end..text.len()]);
    outside.map(|bytes| (bytes.clone(), text[bytes].matches('\n').collect())).collect()
}
