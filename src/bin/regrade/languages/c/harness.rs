//! What comes before a C function, and the `main` that calls it. C has no generics, so the
//! statements that read and show each type are written out here.

use super::classes::CREATE;
use crate::languages::call::binding::{ArgumentSlot, Binding};
use crate::languages::text::function::DeclaredParameter;
use crate::languages::text::scan;
use crate::languages::text::source::Source;
use crate::languages::text::types::{DeclaredType, LeafType};
use crate::model::template;

const NODES: [(&str, &str); 2] = [
    ("ListNode", "struct ListNode { int val; struct ListNode* next; };"),
    ("TreeNode", "struct TreeNode { int val; struct TreeNode *left, *right; };"),
];
/// A length and a list of widths are all that LeetCode's C passes beside a pointer.
const TOO_DEEP: &str = "\n#error a list this deep comes with no lengths\n";

pub fn before(source: &Source) -> String {
    let lacking = NODES.iter().filter(|(name, _)| !source.has(&format!("struct {name} {{")));
    let nodes = Vec::from_iter(lacking.map(|(_, definition)| *definition)).join("\n");
    template::fill(include_str!("before.h"), &[("nodes", nodes)])
}

pub fn harness(source: &Source, call: &Binding) -> String {
    let writer = CallWriter { source, call };
    let statements = if call.is_class() { writer.case() } else { writer.function() };
    template::fill(include_str!("harness.c"), &[("call", statements)])
}

/// A value with the lengths that C keeps beside it, as expressions.
struct Measured {
    value: String,
    of: DeclaredType,
    /// Its length and then its rows' widths, as far as they are known.
    lengths: Vec<String>,
}

struct CallWriter<'a> {
    source: &'a Source,
    call: &'a Binding,
}

impl CallWriter<'_> {
    fn function(&self) -> String {
        let reported = (0..self.call.items.len())
            .map(|at| format!("regrade_put(\",\"); {}\n", self.reporting(at)));
        let made = self.expression(&self.call.function.name, None);
        let answered = format!("{} regrade_put(\"[\"); {}", self.reading(), self.answering(&made));
        format!("{answered}\nif (regrade_reports) {{ {} }}", String::from_iter(reported))
    }

    fn case(&self) -> String {
        let creator = &self.call.function.name;
        let prefix = creator.strip_suffix(CREATE).unwrap_or(creator);
        let branches = self.call.methods.iter().enumerate().map(|(at, call)| {
            let method = Self { call, ..*self };
            let name = format!("{prefix}{}", call.function.name);
            let made = method.expression(&name, Some("regrade_object"));
            format!("case {at}: {{ {} {} }} break;\n", method.reading(), method.answering(&made))
        });
        let free = format!("{prefix}Free");
        let freeing = self.source.has(&free).then(|| format!("{free}(regrade_object);"));
        format!(
            "{} void* regrade_object = {};\nregrade_put(\"[[null\");\n\
             for (long regrade_left = regrade_count(); regrade_left > 0; regrade_left--) {{\n\
             regrade_put(\",\"); switch (regrade_count()) {{\n{}}} }}\n{} regrade_put(\"]\");",
            self.reading(),
            self.expression(creator, None),
            String::from_iter(branches),
            freeing.unwrap_or_default(),
        )
    }

    fn expression(&self, name: &str, object: Option<&str>) -> String {
        let argument = |(slot, parameter): (&ArgumentSlot, &DeclaredParameter)| match slot {
            ArgumentSlot::Item(at) if parameter.of.depth > 0 => format!("(void*)regrade_item{at}"),
            ArgumentSlot::Item(at) => format!("regrade_item{at}"),
            ArgumentSlot::Length(at) => format!("regrade_length{at}"),
            ArgumentSlot::Widths(at) => format!("regrade_widths{at}"),
            ArgumentSlot::ResultLength => "&regrade_result_length".into(),
            ArgumentSlot::ResultWidths => "&regrade_result_widths".into(),
        };
        let own = self.call.slots.iter().zip(&self.call.function.parameters).map(argument);
        let arguments = Vec::from_iter(object.map(str::to_owned).into_iter().chain(own));
        format!("{name}({})", arguments.join(", "))
    }

    /// Declares each item with its length and its rows' widths, and reads them.
    fn reading(&self) -> String {
        let item = |at: usize| {
            let Some(parameter) = self.call.taker(at) else { return "regrade_next();\n".into() };
            let words = parameter.spelling.iter().filter(|t| !t.is_any("const restrict register"));
            let Measured { value, of, lengths } = self.item(at, parameter);
            let (spelling, given) = (scan::spelled(words), self.call.items[at]);
            let reading = self.read(&value, of, &lengths, of.depth > given.depth);
            format!(
                "{spelling} {value}; signed {}, *regrade_widths{at} = NULL; {reading}\n",
                lengths[0]
            )
        };
        (0..self.call.items.len()).map(item).collect()
    }

    fn item(&self, at: usize, parameter: &DeclaredParameter) -> Measured {
        let lengths = vec![format!("regrade_length{at}"), format!("regrade_widths{at}")];
        Measured { value: format!("regrade_item{at}"), of: parameter.of, lengths }
    }

    /// If it `splits`, the innermost list comes as a string.
    fn read(&self, place: &str, of: DeclaredType, lengths: &[String], splits: bool) -> String {
        let length = lengths.first();
        match (of.depth, of.leaf) {
            (0, LeafType::Character) => format!("{place} = regrade_character();"),
            (0, LeafType::Boolean) => format!("{place} = regrade_boolean();"),
            (0, LeafType::Real) => format!("{place} = regrade_real();"),
            (0, _) if of.is_nodes() => format!("{place} = regrade_nodes({});", self.layout(of)),
            (0, _) => format!("regrade_next(); REGRADE_SET({place});"),
            (1, LeafType::Character) => {
                let reader = if splits { "regrade_text" } else { "regrade_characters" };
                let measuring = length.map(|length| format!("{length} = strlen({place});"));
                format!("{place} = {reader}(); {}", measuring.unwrap_or_default())
            }
            (depth, _) => {
                let Some(length) = length else { return TOO_DEEP.into() };
                let lists = [place].into_iter().chain(lengths.get(1).map(String::as_str));
                let room = |list| format!("{list} = malloc({length} * sizeof *{list});");
                let rooms = String::from_iter(lists.take(depth).map(room));
                let each = each(place, of, lengths, |item| {
                    self.read(&item.value, item.of, &item.lengths, splits)
                });
                format!("{length} = regrade_count(); {rooms} {each}")
            }
        }
    }

    /// Makes the call and shows its result.
    fn answering(&self, expression: &str) -> String {
        let of = self.call.function.result;
        if of == DeclaredType::NOTHING {
            return format!("{expression}; regrade_put(\"null\");");
        }
        let known = [
            (ArgumentSlot::ResultLength, "regrade_result_length"),
            (ArgumentSlot::ResultWidths, "regrade_result_widths"),
        ];
        let known = known.iter().take_while(|(slot, _)| self.call.slots.contains(slot));
        let lengths = Vec::from_iter(known.map(|(_, name)| name.to_string()));
        format!(
            "signed regrade_result_length = 0, *regrade_result_widths = NULL;\n\
             __auto_type regrade_result = {expression};\n{}",
            self.show(&Measured { value: "regrade_result".into(), of, lengths })
        )
    }

    /// Shows an item after the call, unless the function may have freed it.
    fn reporting(&self, at: usize) -> String {
        let function = &self.call.function;
        let may_be_freed = |parameter: &DeclaredParameter| {
            let returns = function.result != DeclaredType::NOTHING;
            let frees = |verb| scan::find(&function.body, &format!("{verb} ( {}", parameter.name));
            (parameter.of.is_nodes() && returns && self.source.has("free ("))
                || frees("free").or(frees("realloc")).is_some()
        };
        let Some(parameter) = self.call.taker(at).filter(|one| !may_be_freed(one)) else {
            return "regrade_put(\"null\");".into();
        };
        let mut item = self.item(at, parameter);
        // Characters are a string unless they come with their length.
        let innermost = [ArgumentSlot::Length(at), ArgumentSlot::Widths(at)];
        let depth = item.of.depth;
        if item.of.leaf == LeafType::Character
            && let Some(slot) = innermost.get(depth.wrapping_sub(1))
            && !self.call.slots.contains(slot)
        {
            item.lengths.truncate(depth - 1);
        }
        self.show(&item)
    }

    fn show(&self, Measured { value, of, lengths }: &Measured) -> String {
        match (of.depth, lengths.is_empty()) {
            (0, _) if of.is_nodes() => {
                format!("regrade_show_nodes({value}, {});", self.layout(*of))
            }
            (0, _) => format!("REGRADE_SHOW({value});"),
            (1, true) if of.leaf == LeafType::Character => format!("REGRADE_SHOW({value});"),
            (_, true) => TOO_DEEP.into(),
            (depth, false) => {
                let gap = format!("if (regrade_at{depth}) regrade_put(\",\");");
                let each = each(value, *of, lengths, |item| format!("{gap} {}", self.show(item)));
                format!("regrade_put(\"[\"); {each} regrade_put(\"]\");")
            }
        }
    }

    fn layout(&self, of: DeclaredType) -> String {
        let is_list = of.leaf == LeafType::LinkedList;
        let (form, name) = if is_list { ("LIST", "ListNode") } else { ("TREE", "TreeNode") };
        let keyword = if self.source.has(&format!("}} {name} ;")) { "" } else { "struct" };
        format!("REGRADE_{form}({keyword} {name})")
    }
}

/// A loop with the body for each item of a list, which has a length.
fn each(
    list: &str,
    of: DeclaredType,
    lengths: &[String],
    body: impl Fn(&Measured) -> String,
) -> String {
    let at = format!("regrade_at{}", of.depth);
    let body = body(&Measured {
        value: format!("{list}[{at}]"),
        of: DeclaredType { depth: of.depth - 1, ..of },
        lengths: lengths[1..].iter().map(|widths| format!("{widths}[{at}]")).collect(),
    });
    format!("for (long {at} = 0; {at} < {}; {at}++) {{ {body} }}", lengths[0])
}
