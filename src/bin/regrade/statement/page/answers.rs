//! What a statement's words say of how answers are compared.
//!
//! To miss "print any" blames right solutions, while to imagine it only leaves answers unchecked, and
//! says so. So the reading leans to several answers.

use super::parts::Statement;
use super::sentence::PlainSentence;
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

const GIVES: &str = "print|printing|printed|output|outputting|return|returning|returned|display";
const ANSWERS: &str = "answer|answers|solution|solutions|output|outputs";
/// "A shortest path" is one of perhaps many, where "the shortest" would be the only one.
const SOME_OBJECT: &str = "a valid|a possible|a suitable|an optimal|a shortest|a longest|\
    a cheapest|find an order|find an ordering|find a path|find a route|find an assignment";
/// Words that pick one answer of several.
const SETTLES: &str = "lexicographically|lexicographical|alphabetically|the one|the smallest|\
    the largest|the minimum|the minimal|the maximum|the maximal|the least|the first|the last|\
    the lower|the lowest|the higher|the highest|the earliest|the shortest|the longest|that occurs";

impl AnswerRules {
    /// How the note on `has_several` begins.
    pub const SEVERAL_NOTE: &str = "several answers are taken to be right";

    pub fn of(statement: &Statement) -> Self {
        let all = PlainSentence::all(statement);
        let mut rules = Self { ignores_case: all.iter().any(ignores_case), ..Self::default() };
        rules.read_error(statement, &all);
        rules.result = result(statement, &all).filter(|_| statement.wants_function());

        let order = all.iter().find(|one| frees_order(one));
        rules.any_order = order.and_then(|_| levels(statement, &all));
        if order.is_none() && statement.wants_function() && asks_for_a_set(&all) {
            rules.any_order = levels(statement, &all);
            let note = "the statement asks for all of them in no stated order, so any is taken";
            rules.assumed.extend(rules.any_order.map(|_| note.into()));
        }
        // Where case, order or late digits are free, "also accepted" may mean no more than that.
        let is_exact = !rules.ignores_case
            && order.is_none()
            && rules.absolute_error.or(rules.relative_error).is_none();
        let several = (all.iter().find(|one| offers_choice(one)))
            .or_else(|| all.iter().find(|one| is_exact && shows_another(one)))
            .or(order.filter(|_| rules.any_order.is_none()))
            .or_else(|| all.iter().find(|one| statement.wants_function() && is_random(one)))
            .or_else(|| asks_for_witness(statement, &all));
        if let Some(sentence) = several {
            let quote = shorten(&sentence.written.replace(['$', '`'], ""), 120);
            rules.assumed.push(format!("{}, from \"{quote}\"", Self::SEVERAL_NOTE));
            (rules.has_several, rules.any_order) = (true, None);
        }
        rules
    }

    fn read_error(&mut self, statement: &Statement, all: &[PlainSentence]) {
        let has_reals = statement.samples.iter().any(|(_, output)| has_real(output));
        let is_meant = |one: &&PlainSentence| has_reals || one.has("absolute|relative");
        let stated = all.iter().filter(is_meant).find_map(allowed_error);
        let is_rounded = |one: &PlainSentence| one.is_on_output && one.has("exactly|rounded|round");
        let error = match stated {
            Some(error) => error,
            None if !has_reals => return,
            None if statement.wants_function() => USUAL_FUNCTION_ERROR,
            None if all.iter().any(is_rounded) => return,
            None => {
                self.assumed
                    .push("the statement names no allowed error, so 1e-6 is assumed".into());
                USUAL_PROGRAM_ERROR
            }
        };
        let names = |kind| all.iter().any(|one| one.has(kind) && one.has("error|errors|precision"));
        let (is_absolute, is_relative) = (names("absolute"), names("relative"));
        let error = settings::relative_error(&error.to_string()).ok();
        self.absolute_error = error.filter(|_| is_absolute || !is_relative);
        self.relative_error = error.filter(|_| is_relative || !is_absolute);
    }
}

fn is_on_answer(sentence: &PlainSentence) -> bool {
    sentence.is_on_output || sentence.has(GIVES) || sentence.has(ANSWERS)
}

fn ignores_case(sentence: &PlainSentence) -> bool {
    let is_free =
        sentence.has_near("any|either|arbitrary", 1, "case|cases|register|capitalization")
            && sentence
                .has("letter|letters|upper|lower|uppercase|lowercase|yes|answer|print|output")
            && !sentence.has("any test case|in either case")
            && !sentence.opens_with("in")
            || sentence
                .has("case insensitive|case insensitively|not case sensitive|case is ignored")
            || sentence.has("yes")
                && sentence.has_near("upper or|uppercase or", 0, "lower|lowercase")
            || sentence.has_near("case does|case doesn|case of letters|case of the", 4, "matter");
    is_free && (is_on_answer(sentence) || sentence.has("judge"))
}

fn frees_order(sentence: &PlainSentence) -> bool {
    let is_free = sentence.has("any order|arbitrary order|whatever order|either order");
    let is_asked =
        sentence.has_near(GIVES, 18, "order") || sentence.has_near("order", 4, "accepted");
    let is_immaterial = is_on_answer(sentence)
        && (sentence.has_near("order", 12, "matter|irrelevant|unimportant")
            || sentence.has("order") && sentence.has("not important|t important"));
    is_free && (sentence.is_on_output || is_asked) || is_immaterial
}

/// "Print any", "any will be accepted", or "if there are several" with nothing to settle it.
fn offers_choice(sentence: &PlainSentence) -> bool {
    if ignores_case(sentence) || allowed_error(sentence).is_some() {
        return false;
    }
    let any = "any|anyone|whichever|arbitrary";
    let is_plural = sentence.has_near("multiple|several|many|more than one", 4, ANSWERS)
        && !sentence.has_near("how|number of", 1, "many|multiple")
        || sentence.has_near("if there|in case", 2, "multiple|several|many")
            && !sentence.has("infinitely")
            && (sentence.has(GIVES) || sentence.has("any") && !sentence.has("operation|move"))
        || sentence.has("not unique|not be unique") && is_on_answer(sentence);
    let is_of_order =
        sentence.has("any order|arbitrary order") && sentence.count("any|arbitrary") == 1;
    let is_denied = sentence.has_near("not|t|never|without|cannot", 1, GIVES)
        || sentence.has_near(any, 0, "extra|leading|spaces|trailing");
    let is_task =
        sentence.is_on_output || is_plural || sentence.opens_with("find|construct|your|help");
    let is_offered = sentence.has_near(GIVES, 1, any)
        || is_task && sentence.has_near("find|choose|construct|give|report|provide|use", 0, any)
        || sentence.has_near(any, 14, "accepted|acceptable|printed|suffice")
        || sentence.has_near(any, 8, "considered") && sentence.has("correct")
        || sentence.is_on_output
            && sentence.has_near("any", 0, "such|valid|one|possible|correct|suitable")
        || (is_task || sentence.has(GIVES)) && sentence.has("any of them|any one of them")
        || sentence.has_near(GIVES, 4, "either")
            && sentence.has("of either|either of them")
            && !sentence.has(SETTLES);
    let is_one_of = sentence.has_near("print|output|find|construct|show|present", 1, "one|such|an")
        && sentence.has("one such|one of them|one possible|one way|one solution|an example|an instance|one example|one valid")
        && !sentence.has("equal");
    let is_optional = is_on_answer(sentence)
        && sentence.has_near("not|t|no", 4, "minimize|minimise|maximize|maximise|minimized");
    let is_open = (is_plural && is_on_answer(sentence) && !sentence.is_note || is_one_of)
        && !sentence.has(SETTLES);
    let is_ruled_order = sentence.has_near("any order that", 0, "satisfies|meets|keeps");
    let is_free = is_offered && !is_of_order && !is_denied;
    is_ruled_order || is_free || is_open || is_optional || leaves_tie_open(sentence)
}

/// "Ties may be broken arbitrarily", "any will do".
fn leaves_tie_open(sentence: &PlainSentence) -> bool {
    let is_tie_free =
        sentence.has_near("tie|ties|tied", 5, "any|either|arbitrarily") && !sentence.has(SETTLES);
    let all_do = "not matter which|t matter which|any will do|any of them will do|any one will do|\
        either will do|any is fine|either is fine|all correct answers|every correct answer";
    sentence.is_on_output && (is_tie_free || sentence.has(all_do))
}

/// As a sample's explanation does, in "`[2, 1]` is also accepted".
fn shows_another(sentence: &PlainSentence) -> bool {
    sentence.has_near("also|other|another", 5, "accepted|acceptable")
        || sentence.has("also be considered correct|also considered correct|also a correct output")
}

fn is_random(sentence: &PlainSentence) -> bool {
    sentence.has_near("return|returns|pick|picks", 3, "random|randomly|uniformly")
        || sentence.has("randomly pick|randomly picks")
}

/// A program that prints an object meeting some conditions has a checker, even if nobody says so.
fn asks_for_witness<'a, 'b>(
    statement: &Statement,
    all: &'a [PlainSentence<'b>],
) -> Option<&'a PlainSentence<'b>> {
    let described = [&statement.output[..], &statement.story].concat().join(" ").to_lowercase();
    let is_object = |line: &str| {
        let is_own = |token: &str| {
            token.parse::<f64>().is_err() && !described.contains(&token.to_lowercase())
        };
        line.split(' ').count() > 1 && !described.contains(&line.to_lowercase()) || is_own(line)
    };
    let prints_object = statement.samples.iter().any(|(_, output)| output.lines().any(is_object));
    let is_settled = |one: &PlainSentence| {
        !one.is_note && one.has("lexicographically|lexicographical|uniquely|is unique|be unique|exactly one such|only one such")
            || one.is_on_output && one.has("modulo|query|queries")
    };
    if statement.wants_function() || !prints_object || all.iter().any(is_settled) {
        return None;
    }
    let cues = "satisfy|satisfies|satisfying|such that|consistent|required|your|you wish|you want|\
        you should perform|solution exists|no solution|there exists|not exist|not possible|impossible|\
        number of operations|number of moves|restored|resulting graph|resulting tree|optimal|chosen|should differ|must|you need to";
    let is_cued = |one: &&PlainSentence| {
        one.is_on_output
            && one.has(cues)
            && !one.has("error|precision|tolerance|let|equal|sorted|increasing|ascending")
            || !one.is_note && one.opens_with("construct")
            || (one.is_on_output || one.opens_with("find")) && one.has(SOME_OBJECT)
    };
    all.iter().find(is_cued)
}

/// As a power of ten, a decimal, or a number of places.
fn allowed_error(sentence: &PlainSentence) -> Option<f64> {
    let is_on_error = sentence.has("error|errors|precision|accuracy|tolerance|accurate|differ")
        || sentence.has("differs|difference|within|considered correct|accepted");
    let is_dressing = |c: char| c.is_whitespace() || "{}()$`^".contains(c);
    let tex =
        sentence.written.replace(is_dressing, "").replace(['−', '–'], "-").replace("E-", "e-");
    let power = ["10-", "1e-"].iter().find_map(|start| {
        let (before, after) = tex.split_once(start)?;
        let exponent = after.split(|c: char| !c.is_ascii_digit()).next()?;
        // As in `5 × 10^-3`.
        let mut signs = ["\\cdot", "\\times", "×", "·", "⋅", "*", "\\ast"].into_iter();
        let before = signs.find_map(|sign| before.strip_suffix(sign)).unwrap_or("1");
        let factor = before.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?;
        format!("{factor}e-{exponent}").parse().ok()
    });
    let mut numbers = sentence.written.split(|c: char| !c.is_ascii_digit() && c != '.');
    let is_small = |number: &&str| number.starts_with("0.0") || *number == "0.1";
    let is_error = |number: &&str| number.starts_with("0.") && sentence.has("error");
    let decimal = numbers.find(|number| is_small(number) || is_error(number));
    let decimal = decimal.and_then(|number| number.trim_end_matches('.').parse().ok());
    let decimal = decimal.filter(|&error| error > 0.0);
    let stated = power.or(decimal.filter(|_| !sentence.is_note));
    let stated = stated.filter(|_| is_on_error && is_on_answer(sentence));
    stated.or_else(|| format!("1e-{}", places(sentence)?).parse().ok())
}

/// "With at least 6 digits after the point". An answer that is rounded is exact.
fn places(sentence: &PlainSentence) -> Option<usize> {
    let words = Vec::from_iter(sentence.words());
    let units = ["digits", "decimal", "decimals", "significant"];
    let at = words.iter().position(|word| units.contains(word))?;
    let names = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = |word: &&str| {
        word.parse().ok().or(names.iter().position(|name| name == word).map(|at| at + 1))
    };
    let is_loose = sentence.has("decimal|decimals|point|significant")
        && (!sentence.has("exactly|rounded") || sentence.has("at least"));
    let digits = words[at.saturating_sub(2)..at].iter().find_map(number)?;
    // The first significant digit stands before the point.
    let places = digits.checked_sub(sentence.has("significant").into());
    places.filter(|_| is_loose && sentence.is_on_output)
}

fn has_real(output: &str) -> bool {
    let is_real = |token: &str| token.contains('.') && token.parse::<f64>().is_ok();
    output.split(|c: char| c.is_whitespace() || "[],".contains(c)).any(is_real)
}

/// How many levels of the answer may be shuffled. `None` if that cannot tell the right ones.
fn levels(statement: &Statement, all: &[PlainSentence]) -> Option<usize> {
    if !statement.wants_function() {
        // The items may have a line each or share one. Those of a best choice are seldom the only ones.
        let is_best = all
            .iter()
            .any(|one| one.has("minimum|maximum|minimal|maximal|optimal|minimize|maximize"));
        return (!is_best).then_some(2);
    }
    let opens = |brackets| {
        let mut outputs =
            statement.samples.iter().map(|(_, output)| output.replace([' ', '\n'], ""));
        outputs.any(|output| output.contains(brackets))
    };
    let sets = "subsets|combinations|triplets|quadruplets|the groups|together";
    let is_of_sets =
        |one: &PlainSentence| one.has(sets) && (one.has(GIVES) || one.has("group the"));
    let frees_inner = |one: &PlainSentence| {
        frees_order(one) && one.has("in each|and the order|order of each|inside|within")
            || shows_another(one)
    };
    let is_deep = all.iter().any(|one| !one.is_note && is_of_sets(one) || frees_inner(one));
    opens("[").then_some(if opens("[[") && is_deep { 2 } else { 1 })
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
    let task = || all.iter().filter(|one| !one.is_note);
    let is_list = TypedValue::parse(output).is_ok_and(|value| value.items().is_some());
    let returns_nothing = task()
        .any(|one| one.has("not return anything|not be returned|not need to return anything"));
    let is_in_place = task().any(|one| one.has("in place") && !one.has("in place of"));
    let returns = task().any(|one| one.has("return|returns"));
    (is_list && (returns_nothing || is_in_place && !returns)).then(|| first.parse().ok())?
}

/// "Return all the words on the board". LeetCode then takes any order, without saying so.
fn asks_for_a_set(all: &[PlainSentence]) -> bool {
    let asks =
        "return all|generate all|return an array of all|return a list of all|find all unique";
    all.iter().any(|one| !one.is_note && one.has(asks))
        && !all.iter().any(|one| one.has("order|sorted"))
}
