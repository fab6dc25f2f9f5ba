//! The `main` that calls a C function. C has no generics, so its statements are written out here.

use crate::languages::call::binding::{ArgumentSlot, Binding};
use crate::languages::text::function::DeclaredParameter;
use crate::languages::text::scan;
use crate::languages::text::types::{DeclaredType, LeafType};
use crate::model::template;

pub fn harness(call: &Binding) -> String {
    let mut statements = Vec::from_iter(call.items.iter().enumerate().map(|(at, item)| {
        let reading = call.taker(at).map(|parameter| reading(at, parameter, item.depth));
        reading.unwrap_or("regrade_integer();".into())
    }));
    let argument = |(slot, parameter): (&ArgumentSlot, &DeclaredParameter)| match slot {
        ArgumentSlot::Item(at) if parameter.of.depth > 0 => format!("(void*)regrade_item{at}"),
        ArgumentSlot::Item(at) => format!("regrade_item{at}"),
        ArgumentSlot::Length(at) => format!("regrade_length{at}"),
        ArgumentSlot::Widths(at) => format!("regrade_widths{at}"),
        ArgumentSlot::ResultLength => "&regrade_result_length".into(),
        ArgumentSlot::ResultWidths => "&regrade_result_widths".into(),
    };
    let arguments = Vec::from_iter(call.slots.iter().zip(&call.function.parameters).map(argument));
    statements.push(answering(call, &format!("{}({})", call.function.name, arguments.join(", "))));
    template::fill(include_str!("harness.c"), &[("statements", statements.join("\n    "))])
}

/// Declares item `at` with its length and its rows' lengths, and reads them.
fn reading(at: usize, parameter: &DeclaredParameter, given_depth: usize) -> String {
    let words = parameter.spelling.iter().filter(|token| !token.is_any("const restrict register"));
    let (item, length, widths) =
        (format!("regrade_item{at}"), format!("regrade_length{at}"), format!("regrade_widths{at}"));
    let declarations = format!("{} {item}; int {length}, *{widths};", scan::spelled(words));
    let leaf = match parameter.of.leaf {
        LeafType::Character => "*regrade_text()",
        LeafType::Boolean => "regrade_boolean()",
        _ => "regrade_integer()",
    };
    let each = |list: &str, length: &str, index: &str, body: &str| {
        format!(
            "{length} = regrade_integer(); {list} = malloc({length} * sizeof *{list}); \
             for (long {index} = 0; {index} < {length}; {index}++) {{ {body} }}"
        )
    };
    let row = |list: &str, length: &str, is_string: bool| match is_string {
        true => format!("{list} = regrade_text(); {length} = strlen({list});"),
        false => each(list, length, "regrade_j", &format!("{list}[regrade_j] = {leaf};")),
    };
    let statement = match parameter.of.depth {
        0 => format!("{item} = {leaf};"),
        1 => row(&item, &length, given_depth == 0),
        _ => {
            let (list, width) = (format!("{item}[regrade_i]"), format!("{widths}[regrade_i]"));
            let room = format!("if (!regrade_i) {widths} = malloc({length} * sizeof *{widths});");
            let body = format!("{room} {}", row(&list, &width, given_depth == 1));
            each(&item, &length, "regrade_i", &body)
        }
    };
    format!("{declarations} {statement}")
}

/// Makes the call and shows its result, or else the first list that it was given.
fn answering(call: &Binding, expression: &str) -> String {
    let has = |slot| call.slots.contains(&slot);
    if call.function.result != DeclaredType::NOTHING {
        let depth = usize::from(has(ArgumentSlot::ResultLength))
            + usize::from(has(ArgumentSlot::ResultWidths));
        let shown =
            showing("regrade_result", depth, "regrade_result_length", "regrade_result_widths");
        return format!("__auto_type regrade_result = {expression}; {shown}");
    }
    let shown = (0..call.items.len()).find_map(|at| {
        let of = call.taker(at)?.of;
        // Characters are a string unless they come with a length.
        let length =
            if of.depth == 1 { ArgumentSlot::Length(at) } else { ArgumentSlot::Widths(at) };
        let depth =
            of.depth.checked_sub((of.leaf == LeafType::Character && !has(length)).into())?;
        let [item, length, widths] =
            ["item", "length", "widths"].map(|part| format!("regrade_{part}{at}"));
        (of.depth > 0).then(|| showing(&item, depth, &length, &widths))
    });
    format!("{expression}; {}", shown.unwrap_or_default())
}

fn showing(value: &str, depth: usize, length: &str, widths: &str) -> String {
    let each = format!("for (long regrade_i = 0; regrade_i < {length}; regrade_i++)");
    match depth {
        0 => format!("REGRADE_SHOW({value});"),
        1 => format!("{each} REGRADE_SHOW({value}[regrade_i]);"),
        _ => format!(
            "{each} {{ for (long regrade_j = 0; regrade_j < {widths}[regrade_i]; regrade_j++) \
             REGRADE_SHOW({value}[regrade_i][regrade_j]); regrade_end_line(); }}"
        ),
    }
}
