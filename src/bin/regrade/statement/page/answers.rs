//! What a statement's words say of how answers are compared.

use super::parts::Statement;
use crate::model::failure::Notes;
use crate::model::settings::{self, ResultArgument};
use crate::model::text::shorten;
use crate::model::value::{self, TypedValue};

#[derive(Debug, Default, PartialEq)]
pub struct AnswerRules {
    pub ignores_case: bool,
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    pub any_order: Option<usize>,
    pub has_several: bool,
    pub result: Option<ResultArgument>,
    pub assumed: Notes,
}

/// What LeetCode allows of any real answer, whether or not the statement says so.
const USUAL_FUNCTION_ERROR: f64 = 1e-5;
/// What judges most often allow where a statement asks for reals and names no error.
const USUAL_PROGRAM_ERROR: f64 = 1e-6;

const ASKS: &str = "print|output|return|returned|printed|answer|answers|find|report|display|list";

/// A sentence in lower case, with a space at each end and around each word.
struct PlainSentence<'a> {
    written: &'a str,
    words: String,
    /// It is in the section on output, so it is about the answer whatever its verb.
    is_on_output: bool,
}

impl<'a> PlainSentence<'a> {
    fn new(written: &'a str, is_on_output: bool) -> Self {
        let lower = written.to_lowercase();
        let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self { written, words: format!(" {} ", Vec::from_iter(words).join(" ")), is_on_output }
    }

    /// Whether it has one of the phrases, which stand between bars.
    fn has(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| self.words.contains(&format!(" {phrase} ")))
    }

    /// Whether one of `first` comes at most `gap` words before one of `then`.
    fn has_near(&self, first: &str, gap: usize, then: &str) -> bool {
        first.split('|').any(|phrase| {
            self.words.split(&format!(" {phrase} ")).skip(1).any(|after| {
                let near = Vec::from_iter(after.split(' ').take(gap + 1));
                then.split('|').any(|word| near.contains(&word))
            })
        })
    }

    fn is_on_answer(&self) -> bool {
        self.is_on_output || self.has(ASKS)
    }

    fn ignores_case(&self) -> bool {
        let is_free = self.has("any case|either case|any register|arbitrary case|case insensitive")
            || self.has("case insensitively|any letter case|any capitalization|not case sensitive")
            || self.has_near("case", 5, "matter|ignored");
        is_free && (self.is_on_output || self.has("print|output|judge"))
    }

    fn frees_order(&self) -> bool {
        let is_free = self.has("any order|arbitrary order|whatever order|either order");
        let is_asked = self.has_near(ASKS, 14, "order") || self.has_near("order", 3, "accepted");
        is_free && (self.is_on_output || is_asked)
            || self.is_on_answer() && self.has_near("order", 12, "matter|irrelevant|unimportant")
    }

    fn allows_several(&self) -> bool {
        let answers = "answer|answers|solution|solutions|output|outputs";
        let chooses = "print|output|return|choose|find|report|construct|give|display|provide";
        let is_offered = self.has_near(chooses, 1, "any|anyone|whichever|arbitrary")
            && !self.has_near("not|don t|never|without|cannot", 1, chooses)
            && !self.has("any case|any order|any leading|any extra|any spaces|arbitrary order");
        let is_plural = self.has_near("multiple|several|many|more than one|various", 4, answers)
            && !self.has("how many|number of");
        let is_settled = self.has("lexicographically|smallest|largest|minimum|maximum|least|first")
            && !self.has("any");
        let is_accepted = self.has_near("any|either|all", 12, "accepted|acceptable|suffice")
            && !self.has("error|within|any case|any order|differs|differ|difference");
        let is_one_of = self.has_near("print|output|find|construct|show|present", 0, "one|a|an")
            && self.has("one such|one of them|one possible|one way|one solution|an example|a possible|one example|one valid|a valid|such a");
        let is_also = self.has_near("also|other", 5, "accepted|acceptable")
            || self.is_on_answer() && self.has("also correct|also valid|also considered correct|also be considered correct|also a valid answer|another valid answer|another accepted|another correct");
        let is_optional = self.is_on_answer()
            && self.has_near("not|don t|no", 4, "minimize|minimise|maximize|maximise|minimized");
        let is_any_of =
            self.is_on_output && self.has("any of them|any one of them|any such|any valid|any one");
        (is_offered || is_plural && !is_settled || is_one_of && !is_settled)
            || (is_accepted || is_also || is_optional || is_any_of)
    }

    /// The error that it allows, as a power of ten, a decimal, or a number of places.
    fn error(&self) -> Option<f64> {
        let is_on_error = self.has("error|errors|precision|accuracy|tolerance|accurate|differ")
            || self.has("differs|difference|within|considered correct|accepted");
        let tex: String =
            self.written.chars().filter(|c| !" {}()$`\u{2009}".contains(*c)).collect();
        let tex = tex.replace(['−', '–'], "-").replace("^-", "-").replace("E-", "e-");
        let power = ["10-", "1e-"].iter().find_map(|start| {
            let (_, after) = tex.split_once(start)?;
            format!("1e-{}", after.split(|c: char| !c.is_ascii_digit()).next()?).parse().ok()
        });
        let mut numbers = self.written.split(|c: char| !c.is_ascii_digit() && c != '.');
        let decimal = numbers.find(|number| number.starts_with("0.0") || *number == "0.1");
        let decimal = decimal.and_then(|number| number.trim_end_matches('.').parse().ok());
        let stated = power.or(decimal).filter(|_| is_on_error && self.is_on_answer());
        stated.or_else(|| self.places().and_then(|places| format!("1e-{places}").parse().ok()))
    }

    /// "With at least 6 digits after the point". An answer that is rounded is exact.
    fn places(&self) -> Option<usize> {
        let words = Vec::from_iter(self.words.split(' '));
        let at = words.iter().position(|word| ["digits", "decimal", "decimals"].contains(word))?;
        let names = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let number = |word: &&str| {
            word.parse().ok().or(names.iter().position(|name| name == word).map(|at| at + 1))
        };
        let is_loose = self.has("at least|accurate|accuracy|precision|correct to|no less than");
        let is_fraction = self.has("decimal|decimals|point") && !self.has("exactly");
        let places = words[at.saturating_sub(2)..at].iter().find_map(number);
        places.filter(|_| is_loose && is_fraction && self.is_on_output)
    }
}

impl AnswerRules {
    pub fn of(statement: &Statement) -> Self {
        let parts = [
            (&statement.output, true),
            (&statement.story, false),
            (&statement.constraints, false),
            (&statement.notes, false),
        ];
        let mut all = Vec::new();
        for (paragraphs, is_on_output) in parts {
            let written = paragraphs.iter().flat_map(|paragraph| paragraph.split_inclusive(". "));
            all.extend(written.map(|sentence| PlainSentence::new(sentence.trim(), is_on_output)));
        }
        let mut rules =
            Self { ignores_case: all.iter().any(|one| one.ignores_case()), ..Self::default() };
        rules.read_error(statement, &all);
        if statement.wants_function() {
            rules.result = result(statement, &all);
        }
        let orders = Vec::from_iter(all.iter().filter(|one| one.frees_order()));
        if !orders.is_empty() {
            rules.any_order = levels(statement, &all, &orders);
        }
        let several = all.iter().find(|one| one.allows_several());
        let several =
            several.filter(|one| rules.any_order.is_none() || !one.has("order|also|other"));
        let has_error = rules.absolute_error.or(rules.relative_error).is_some();
        let several = several.filter(|one| !has_error || !one.has("also|other"));
        if let Some(sentence) =
            several.or(orders.first().copied().filter(|_| rules.any_order.is_none()))
        {
            rules.has_several = true;
            let quote = shorten(&sentence.written.replace(['$', '`'], ""), 120);
            rules.assumed.push(format!("several answers are taken to be right, from \"{quote}\""));
        }
        rules
    }

    fn read_error(&mut self, statement: &Statement, all: &[PlainSentence]) {
        let has_reals = statement.samples.iter().any(|(_, output)| has_real(output));
        let stated = all.iter().find_map(|one| Some((one, one.error()?)));
        let stated = stated.filter(|(one, _)| has_reals || one.has("error|errors"));
        let (is_absolute, is_relative, error) = match stated {
            Some((one, error)) => {
                let (absolute, relative) = (one.has("absolute"), one.has("relative"));
                // "Or" may join two sentences, and the looser reading blames no one.
                let is_both = absolute == relative
                    || all.iter().any(|one| one.has("relative"))
                        && all.iter().any(|one| one.has("absolute"));
                (absolute || is_both, relative || is_both, error)
            }
            None if has_reals && statement.wants_function() => (true, true, USUAL_FUNCTION_ERROR),
            None if has_reals
                && !all.iter().any(|one| one.is_on_output && one.has("exactly|rounded|round")) =>
            {
                self.assumed
                    .push("the statement allows no error in words, so 1e-6 is assumed".into());
                (true, true, USUAL_PROGRAM_ERROR)
            }
            None => return,
        };
        let error = settings::relative_error(&error.to_string()).ok();
        self.absolute_error = error.filter(|_| is_absolute);
        self.relative_error = error.filter(|_| is_relative);
    }
}

fn has_real(output: &str) -> bool {
    let is_real = |token: &str| token.contains('.') && token.parse::<f64>().is_ok();
    output.split(|c: char| c.is_whitespace() || "[],".contains(c)).any(is_real)
}

/// How many levels of the answer may be shuffled. `None` where that cannot say which answers are right.
fn levels(
    statement: &Statement,
    all: &[PlainSentence],
    orders: &[&PlainSentence],
) -> Option<usize> {
    let outputs = statement.samples.iter().map(|(_, output)| output);
    if !statement.wants_function() {
        // Shuffling all lines would excuse answers given to the wrong case, so only a checker can tell.
        let has_cases = statement.output.iter().any(|one| one.to_lowercase().contains("for each"));
        let is_short = outputs.clone().all(|output| output.lines().count() <= 2);
        return (!has_cases && is_short).then_some(2);
    }
    let is_nested = outputs.clone().any(|output| output.replace([' ', '\n'], "").starts_with("[["));
    let sets = "subset|subsets|combination|combinations|triplets|quadruplets|group|groups|grouped";
    let is_of_sets = all.iter().any(|one| one.has(sets) && (one.has(ASKS) || one.has("together")));
    let frees_inner = orders.len() > 1 || orders.iter().any(|one| one.has("each|and the order"));
    Some(if is_nested && (is_of_sets || frees_inner) { 2 } else { 1 })
}

/// The argument that a function is to change in place.
fn result(statement: &Statement, all: &[PlainSentence]) -> Option<ResultArgument> {
    let (input, output) = statement.samples.first()?;
    let arguments = value::arguments(input).ok()?;
    let mut lists = arguments.iter().filter(|(_, value)| value.items().is_some());
    let first = lists.find_map(|(name, _)| name.clone())?;
    // As in `2, nums = [1,2,_]`.
    if let Some((count, rest)) = output.split_once(',')
        && let Some((name, _)) = rest.split_once('=')
        && count.trim().parse::<usize>().is_ok()
    {
        return format!("{}[:return]", name.trim()).parse().ok();
    }
    let is_list = TypedValue::parse(output).is_ok_and(|value| value.items().is_some());
    let returns_nothing = all.iter().any(|one| one.has("not return anything|not be returned"));
    let is_in_place = all
        .iter()
        .any(|one| one.has("in place") && !one.has("in place of|could you|can you|follow up"));
    let returns = statement.story.iter().any(|one| one.to_lowercase().contains("return"));
    (is_list && (returns_nothing || is_in_place && !returns)).then(|| first.parse().ok())?
}
