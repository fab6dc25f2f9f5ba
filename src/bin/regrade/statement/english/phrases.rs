//! The wording of stock sentences: words that mean the same, and how a pattern's words match.

use crate::description::grammar::{Token, TokenKind};

/// A pattern writes one of these names in place of its choices. `~` joins the words of one choice.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    ("A", "a/an"),
    ("IS", "is/are/will~be/must~be/both~are/will~always~be/is~guaranteed~to~be/are~guaranteed~to~be"),
    ("EACH", "each/each~of/every/all/all~of/both/both~of/the/given/input"),
    ("PARTS", "elements/element/values/value/integers/integer/numbers/number/strings/entries/words"),
    ("WHOLE", "sequence/sequences/array/arrays/list/string/strings/pair/pairs/triples/triplets/tuples/value/points/integer/integers/numbers/values"),
    ("OF", "of/in"),
    ("FOR", "for/for~all/for~every/for~each/for~any/if/when/whenever/where"),
    ("INDEX", "integer/integers/index/indices/pair/pairs/valid"),
    ("SUCH", "such~that/satisfying/satisfies/satisfy/with/where/for~which"),
    ("PROMISE", "it~is~guaranteed~that/it~is~guaranteed/note~that/additional~constraint~on~the~input/also/additionally/moreover/that~is/in~other~words/the~input~is~generated~such~that/the~test~cases~are~generated~such~that/the~input~is~given~such~that/test~cases~are~generated~such~that/the~test~cases~will~be~generated~such~that/the~input~will~be~generated~such~that/the~tests~are~generated~such~that"),
    ("INPUT", "in~input/in~the~input/in~inputs/of~the~input/given~in~the~input/given~as~input/given"),
    ("INTEGER", "integer/integers/whole~number/whole~numbers/integer~values"),
    ("INCLUSIVE", "inclusive/(~inclusive~)/(~both~inclusive~)/inclusively"),
    ("AT_MOST", "at~most/no~more~than/not~more~than/no~greater~than/not~greater~than/less~than~or~equal~to/smaller~than~or~equal~to/less~than~or~equal/smaller~than~or~equal/up~to/not~exceeding/does~not~exceed/do~not~exceed/will~not~exceed/never~exceeds/<="),
    ("AT_LEAST", "at~least/no~less~than/not~less~than/greater~than~or~equal~to/>="),
    ("DISTINCT", "distinct/different/unique/different~from~each~other/distinct~from~each~other"),
    ("CONSISTS", "consisting/consists/consist/will~consist/will~only~consist/composed/formed/made/made~up/comprised"),
    ("HAS", "has/have/having/contains/contain/containing/with/will~contain"),
    ("ONLY", "only/solely/entirely/just"),
    ("LENGTH", "of~length/of~lengths/with~length/with~lengths/with~a~length/has~length/have~length/has~a~length/have~lengths/whose~length~is/whose~lengths~are/of~size/length"),
    ("CASES", "test~cases/testcases/cases/tests/test~case/queries"),
    ("ONE_INPUT", "in~a~single~input/in~one~input/in~each~input/in~one~input~file/in~a~single~file/in~a~single~input~file/in~each~input~file/in~a~test/in~one~test/in~the~input/for~each~input/for~each~input~file/within~a~single~input/contained~in~a~single~input/in~a~single~test/in~each~test/per~test/in~a~single~test~file"),
    ("OVER", "over/across/in/for/among"),
    ("QUERY", "query/queries/event/events/operation/operations"),
    ("GRAPH", "the~graph/the~given~graph/the~input~graph/the~graph~given~in~the~input/the~graph~g/g/t/the~given~graph~g/the~graph~g~given~in~the~input/roads/the~input/the~edges/the~given~edges/these~edges/edges/the~given~input"),
    ("FORMS", "is/are/form/forms/represents/represent"),
    ("LOOPS", "self~-~loops/loops/self~loops/self~-~edges"),
    ("MULTIPLE", "multi~-~edges/multiple~edges/parallel~edges/repeated~edges/duplicate~edges"),
    ("SORTED", "sorted~in/sorted~in~a/sorted~in~an/given~in/in"),
    ("RISING", "non~-~decreasing/non~-~descending/nondecreasing/ascending"),
    ("FALLING", "non~-~increasing/non~-~ascending/nonincreasing/descending"),
    ("EXISTS", "there~is/there~are/there~will~be/there~exists/there~exist"),
    ("LOWER", "lowercase/lower~-~case/lower~case/small/lower"),
    ("UPPER", "uppercase/upper~-~case/upper~case/capital/upper"),
    ("ENGLISH", "english/latin"),
    ("LETTERS", "letters/letter/alphabets/characters/character/alphabet~letters/letters~of~the~english~alphabet/letters~of~the~latin~alphabet"),
    ("AND", "and/or"),
    ("MARK", "space/spaces/dot/dots/period/periods/comma/commas/asterisk/asterisks/star/stars/slash/slashes/hyphen/hyphens/dash/dashes/underscore/underscores/vertical~bars/question~mark/question~marks/exclamation~mark/plus/minus"),
    ("COPIES", "occurrence/occurrences/character/characters/letter/letters"),
    ("OCCURS", "occurs/occur/appears/appear/is~contained/is~present"),
    ("CHOICE", "is/either/each/one~of/one~of~the~characters/one~of~the~following/one~of~the~following~characters/either~of/equal~to"),
    ("KIND", "type/types/kind/kinds/format"),
    ("PLACES", "cities/towns/intersections/vertices/nodes/points/islands/rooms/city/town/vertex/node/point/island/room"),
    ("EDGES", "edges/roads/connections/bridges"),
    ("TRAVEL", "one~can~travel/it~is~possible~to~travel/it~is~possible~to~get/you~can~travel/one~can~get"),
    ("BY", "using/via/by~using/by~traversing/by~traveling/through/along"),
    ("REPEATED", "repeated/duplicate/duplicated"),
    ("LINE", "the~first~line/the~second~line/the~third~line/the~next~line/the~only~line/the~single~line/the~last~line/each~line/the~first~and~only~line"),
    ("GLOSS", "the/number/numbers/length/lengths/size/sizes/elements/of/in/and/,/test/cases/testcases/queries/vertices/edges/nodes/rows/columns/array/arrays/string/strings/sequence/respectively"),
];

/// Where in `tokens` one element of a pattern may end, furthest first.
///
/// `a/b` is a choice, `?` after it makes it optional, and `*` lets it come any number of times.
pub fn ends(element: &str, tokens: &[Token]) -> Vec<usize> {
    let choices = element.trim_end_matches(['?', '*']);
    let once = |from: usize| {
        let all = choices.split('/').flat_map(move |choice| named(choice).split('/'));
        all.filter_map(move |choice| Some(from + length_of(choice, &tokens[from..])?))
    };
    let mut ends = Vec::from_iter(once(0));
    let mut next = 0;
    while let Some(&from) = ends.get(next).filter(|_| element.ends_with('*')) {
        let further = Vec::from_iter(once(from).filter(|end| !ends.contains(end)));
        ends.extend(further);
        next += 1;
    }
    ends.extend((choices.len() < element.len()).then_some(0));
    ends.sort_unstable_by(|a, b| b.cmp(a));
    ends.dedup();
    ends
}

fn named(choice: &str) -> &str {
    if !choice.starts_with(|c: char| c.is_ascii_uppercase()) {
        return choice;
    }
    PHRASES.iter().find(|phrase| phrase.0 == choice).map_or(choice, |phrase| phrase.1)
}

/// The furthest end of a pattern that has no placeholders.
pub fn longest(pattern: &str, tokens: &[Token]) -> Option<usize> {
    let step = |starts: Vec<usize>, element| {
        let from =
            |start: usize| ends(element, &tokens[start..]).into_iter().map(move |end| start + end);
        starts.into_iter().flat_map(from).collect()
    };
    pattern.split(' ').fold(vec![0], step).into_iter().max()
}

fn length_of(choice: &str, tokens: &[Token]) -> Option<usize> {
    // Most choices fail at their first letter.
    if !tokens.first()?.text.as_bytes().first()?.eq_ignore_ascii_case(choice.as_bytes().first()?) {
        return None;
    }
    choice.split('~').try_fold(0, |at, word| {
        let token = tokens
            .get(at)
            .filter(|token| !matches!(token.kind, TokenKind::Quoted | TokenKind::Class))?;
        // Only a reading can say `being`, and a capital `A` inside a sentence is a name.
        let is_fit =
            if word == "being" { token.is_supplied } else { word != "a" || token.text == "a" };
        (is_fit && token.text.eq_ignore_ascii_case(word)).then_some(at + 1)
    })
}
