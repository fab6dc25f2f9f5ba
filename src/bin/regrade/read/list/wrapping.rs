//! Strips what surrounds a pasted list: comments, a name, calls and brackets.

use crate::model::failure::{Failure, quoted};
use crate::read::number;

pub const MOST_NESTING: usize = 64;
const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];

/// A failure, and the part of the text that it is about.
pub type Flawed<'a> = (Failure, &'a str);

/// The text without the comment lines and code fences around it, or the rest of a worked example.
pub fn content(text: &str) -> &str {
    let is_title = |line: &str| {
        let number = line
            .strip_prefix("Example")
            .and_then(|rest| rest.lines().next()?.trim_end().strip_suffix(':'));
        number.is_some_and(|number| number.trim().bytes().all(|byte| byte.is_ascii_digit()))
    };
    let is_aside = |line: &str| {
        ["//", "# ", "```"].iter().any(|start| line.starts_with(start)) || is_title(line)
    };
    let mut text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}');
    while is_aside(text) {
        text = text
            .split_once(['\n', '\r'])
            .map_or(&text[text.len()..], |(_, rest)| rest.trim_start());
    }
    while let Some((rest, _)) =
        text.rsplit_once(['\n', '\r']).filter(|(_, line)| is_aside(line.trim_start()))
    {
        text = rest.trim_end();
    }
    let example = text.starts_with("Input").then(|| text.split_once("Output")).flatten();
    example.filter(|(_, rest)| !rest.contains("Input")).map_or(text, |(input, _)| input.trim_end())
}

/// The text without a comment after its last bracket, or a final semicolon.
fn without_ending(text: &str) -> &str {
    let last_line = text.rfind(['\n', '\r']).unwrap_or(0);
    let comment = ["#", "//"].iter().filter_map(|start| text[last_line..].find(start)).min();
    let code = comment.map(|at| text[..last_line + at].trim_end());
    code.filter(|code| code.ends_with([']', '}', ')', ';']))
        .unwrap_or(text)
        .trim_end_matches(';')
        .trim_end()
}

/// The text from its opening bracket on, past `np.array`, `new int[]`, `[]int` or PowerShell's `@`.
fn without_call(text: &str) -> &str {
    let is_name_part = |c: char| c.is_alphanumeric() || "_.:!<> ".contains(c);
    let text = text.strip_prefix("[]").filter(|rest| starts_as_name(rest)).unwrap_or(text);
    let call = if starts_as_name(text) { text.trim_start_matches(is_name_part) } else { text };
    let array = call.strip_prefix("[]").map(str::trim_start).filter(|rest| rest.starts_with('{'));
    array.or(call.strip_prefix('@')).unwrap_or(call)
}

/// `c(1, 5)` and `List.of(1, 5)` do, but `range(1, 5)` and `vector<int> a(1, 5)` do not.
fn lists_its_arguments(name: &str) -> bool {
    let name = name.to_lowercase();
    matches!(&*name, "" | "c")
        || [" ", ":", "@", "of", "list", "array"].iter().any(|end| name.ends_with(end))
}

fn unclosed(call: &str, (open, close): (char, char)) -> Flawed<'_> {
    let Some((_, rest)) = call
        .rsplit_once(close)
        .filter(|_| call.matches(open).count() <= call.matches(close).count())
    else {
        let cause = format!("the list opens with `{open}` but does not end with `{close}`");
        return (Failure::new(cause, "give the whole list; it may be cut short"), &call[..1]);
    };
    let cause = format!("the list ends with `{close}`, but more text follows");
    let extra = rest.trim_start().lines().next().unwrap_or(rest);
    (Failure::new(cause, "give one list and nothing else"), extra)
}

/// Whether it starts as `[5` or `name = {5`, and so is a list whatever its file is called.
pub fn opens_with_bracket(content: &str) -> bool {
    let is_assignment = |(name, _): &(&str, &str)| !name.contains([',', ';', '\n', '\r']);
    let value = content
        .split_once('=')
        .filter(is_assignment)
        .map_or(content, |(_, value)| value.trim_start());
    let inside = value.strip_prefix(['[', '{']).unwrap_or_default().trim_start();
    number::split_sign(inside).1.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether it starts as a list in code does, as against a title such as `Ditch (2024)`.
pub fn is_code(content: &str) -> bool {
    let first_line = content.split(['\n', '\r']).next().unwrap_or_default().trim_end();
    let is_left_open = |&(open, close): &(char, char)| {
        first_line.matches(open).count() > first_line.matches(close).count()
    };
    let has_words = |body: &str| {
        body.split([',', ' ', '\n', '\r'])
            .any(|item| starts_as_name(item) && !number::is_missing(item))
    };
    BRACKETS.iter().any(is_left_open)
        || opens_with_bracket(content)
        || unwrap(content).is_ok_and(|(body, _)| body.len() < content.len() && !has_words(body))
}

fn starts_as_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

/// What follows `name =` or `name <-`. In `n = 3, a = [1, 2, 3]` that is the part in brackets.
fn assigned_value(text: &str) -> &str {
    let assignment = text.split_once('=').or_else(|| text.split_once("<-"));
    let is_name = |name: &str| {
        starts_as_name(name) && !name.contains(['\n', '\r']) && !name.ends_with(", dtype")
    };
    let Some((_, value)) = assignment.filter(|(name, _)| is_name(name)) else { return text };
    let (before, _) = value.split_once(['[', '{', '(']).unwrap_or_default();
    let is_assigned_again = before.trim_end().ends_with('=');
    value[if is_assigned_again { before.len() } else { 0 }..].trim_start()
}

/// Strips `name =`, calls such as `np.array(...)`, brackets and a final semicolon.
pub fn unwrap(content: &str) -> Result<(&str, bool), Flawed<'_>> {
    let mut text = assigned_value(without_ending(content));
    for depth in 0..=MOST_NESTING {
        let call = without_call(text);
        let Some(&pair) = BRACKETS.iter().find(|pair| call.starts_with(pair.0)) else {
            return Ok((text, depth > 0));
        };
        let name = &text[..text.len() - call.len()];
        text = call[1..].strip_suffix(pair.1).ok_or_else(|| unclosed(call, pair))?.trim();
        if pair.0 == '(' && !text.contains(['[', '{', '(']) && !lists_its_arguments(name) {
            let cause =
                format!("the arguments of {} may not be the heights themselves", quoted(name));
            return Err((Failure::new(cause, "write the list out, as in [1, 2, 3]"), name));
        }
        text = text
            .rsplit_once(',')
            .filter(|(_, last)| last.starts_with(" dtype=") && !last.contains(']'))
            .map_or(text, |(list, _)| list);
        if text.starts_with(['[', '{', '('])
            && text[1..].trim_end_matches([']', '}', ')']).contains([']', '}', ')'])
        {
            let help = "give one flat list; for JSON rows, pick a value from each with --column";
            return Err((Failure::new("this is several lists, not one", help), &text[..1]));
        }
    }
    Err((too_deep(), &content[..0]))
}

pub fn too_deep() -> Failure {
    Failure::new(format!("brackets nest more than {MOST_NESTING} deep"), "give one flat list")
}
