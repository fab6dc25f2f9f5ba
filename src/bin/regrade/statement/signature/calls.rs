//! What a class's constraints say of how often its methods are called.

use super::words::WordList;
use crate::model::call::Method;

/// What a class's list of calls is called.
pub const CALLS: &str = "calls";

/// A name that is not printed, and is 1 in each call of `method`, so that its sum counts them.
pub fn counter_of(method: &Method) -> String {
    format!("{}Calls", method.name.replace('_', ""))
}

/// Whether some line bounds the calls of more than one method.
pub fn has_total(constraints: &str, methods: &[Method]) -> bool {
    let mut lines = constraints.split(['\n', ';']).map(WordList::of);
    lines.any(|line| most_calls(&line).is_some() && only_method(&line, methods).is_none())
}

/// `line` as a formula, if it is about the number of calls. Where nothing else bounds the total, a
/// bound on one method's calls is safely taken of all.
pub fn plain(line: &WordList, methods: &[Method], has_total: bool) -> Option<String> {
    methods.first()?;
    let counter = only_method(line, methods).map(counter_of);
    if let Some(most) = most_calls(line).map(|most| most.replace('`', "")) {
        return Some(match counter.filter(|_| has_total) {
            Some(counter) => format!("1 <= {counter} <= 1; sum({counter}) <= {most}"),
            None => format!("1 <= {CALLS}.length <= {most}"),
        });
    }
    let method = &only_method(line, methods)?.name;
    let is_needed = line.is(&format!("at least one call will be made to {method}"));
    counter.filter(|_| is_needed).map(|counter| format!("1 <= {counter} <= 1; 1 <= sum({counter})"))
}

fn only_method<'a>(line: &WordList, methods: &'a [Method]) -> Option<&'a Method> {
    let mut named = methods.iter().filter(|method| line.has(&method.name));
    named.next().filter(|_| named.next().is_none() && methods.len() > 1)
}

/// The bound of "At most 1000 calls will be made to `get` and `put`".
fn most_calls<'a>(line: &WordList<'a>) -> Option<&'a str> {
    let start = line.find("at~most/no~more~than/up~to")?;
    let end = (start.end..line.count())
        .find(|&at| line.end_of("total? calls/times/operations", at).is_some())?;
    let is_plain = match line.find("will~be/is/are called at most") {
        Some(called) => {
            called.end == start.end && line.end_of("times .?", end) == Some(line.count())
        }
        None => line.end_of("-/•? there~will~be/there~are?", 0) == Some(start.start),
    };
    let says_more = line.has("before/after/between/with/if/when/only/valid/each~other/unique");
    (is_plain && !says_more).then(|| line.part(start.end..end))
}
