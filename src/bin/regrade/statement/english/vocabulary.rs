//! Words that mean the same, and how the words of a pattern match.
//!
//! In a pattern, `a/b` is a choice, `?` after it makes it optional, and `*` lets it come any number
//! of times. `~` joins the words of one choice. Articles may come before any choice.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::description::grammar::{Token, TokenKind, TokenSlice};

/// A pattern writes one of these names in place of its choices.
#[rustfmt::skip]
pub const SYNONYMS: &[(&str, &str)] = &[
    // Verbs, and what only joins or stresses.
    ("IS", "is/are/be/being/will~be/must~be/will~always~be/is~guaranteed~to~be/are~guaranteed~to~be/form/forms/represents/represent"),
    ("HAS", "has/have/having/contains/contain/containing/with"),
    ("LACKS", "HAS~no/HAS~neither/does~not~HAS/do~not~HAS/will~not~HAS/cannot~HAS/without/no/neither"),
    ("CONSISTS", "consisting/consists/consist/composed/formed/made/made~up/comprised"),
    ("OCCURS", "occurs/occur/appears/appear/exists/exist/is~contained/is~present"),
    ("EXISTS", "there~is/there~are/there~will~be/there~will~always~be/there~exists/there~exist"),
    ("NOT", "not/no/never/neither/nor/non~-/does~not/do~not/cannot"),
    ("EVERY", "each/every/all/both"),
    ("SURELY", "will/must/always/also/strictly/as~well/guaranteed~to/pairwise/mutually/given/either"),
    ("ONLY", "only/solely/entirely/just"),
    ("AND", "and/or"),
    ("COMMA", ",/and/,~and"),
    ("FOR", "for/if/when/whenever/where"),
    ("SUCH", "such~that/satisfying/satisfies/satisfy/with/where/for~which"),
    ("PROMISE", "it~is~guaranteed/it~is~also~guaranteed/it~is~again~guaranteed/guaranteed/you~can~assume/you~may~assume/note~that/note~:/note~,/it~holds/constraint~on~the~input/additional~constraint/additional~constraint~on~the~input/also/additionally/moreover/similarly/furthermore/besides/in~addition/that~is/in~other~words"),
    ("MADE", "generated/given/made/chosen"),
    // Numbers.
    ("INTEGER", "integer/integers/integer~number/integer~numbers/integer~values/whole~number/whole~numbers"),
    ("INCLUSIVE", "inclusive/inclusively/(~inclusive~)/(~both~inclusive~)"),
    ("LESS", "less/smaller/fewer/lower"),
    ("MORE", "more/greater/larger/bigger/longer"),
    ("EQUAL", "equal/equals/equal~to/equals~to"),
    ("DECIMALS", "digits~after~the~decimal~point/digit~after~the~decimal~point/digits~after~decimal~point/decimal~places/decimal~place"),
    // Nouns.
    ("PARTS", "elements/element/values/value/integers/integer/numbers/number/strings/entries/words/pairs"),
    ("LIST", "sequence/sequences/array/arrays/list/lists/matrix/grid"),
    ("STRING", "string/strings/word/words"),
    ("LABEL", "input/LIST/STRING/PARTS/pair/triples/triplets/tuples/points/positions/ordered~pairs/coordinates/segments/edges/permutation/character/characters"),
    ("CHARACTERS", "characters/character/letters/letter/symbols/symbol"),
    ("LENGTH", "length/lengths/size/sizes"),
    ("DISTINCT", "distinct/different/unique/distinct~from~each~other/different~from~each~other"),
    ("REPEATED", "repeated/duplicate/duplicated/duplicates/repeating"),
    ("RISING", "increasing/ascending"),
    ("FALLING", "decreasing/descending"),
    ("INDEX", "integer/integers/index/indices/pair/pairs/valid"),
    // Cases and queries.
    ("INPUT", "input/inputs/input~file/file/test/test~file/input~data"),
    ("CASES", "test~cases/testcases/cases/tests/test~case/testcase/queries/test~sets/data~sets/sets~of~input~data/sets~of~test~data"),
    ("QUERY", "query/queries/event/events/operation/operations"),
    ("KIND", "type/types/kind/kinds/format"),
    // Graphs.
    ("GRAPH", "graph/graph~g/g/t/input/input~graph/EDGES"),
    ("EDGES", "edges/edge/roads/road/connections/bridges/streets/street/links/passages/flight/flights/door/doors"),
    ("LOOPS", "self~-~loops/loops/self~loops/self~-~edges/self~edges"),
    ("MULTIPLE", "multi~-~edges/multiedges/multiple~EDGES/parallel~EDGES/REPEATED~EDGES"),
    ("ANY_TWO", "any~two/every~two/any~pair~of/each~pair~of/every~pair~of/all~pairs~of"),
    ("TRAVEL", "travel/get/reach/go/move"),
    ("CAN", "one~can/you~can/we~can/it~is~possible~to"),
    ("BY", "using/via/by/traversing/traveling/moving/through/along/only/some/number/of/these/given/EDGES"),
    // Letters.
    ("LOWER", "lowercase/lower~-~case/lower~case/small/lower"),
    ("UPPER", "uppercase/upper~-~case/upper~case/capital/upper/large/big"),
    ("ENGLISH", "english/latin"),
    ("LETTERS", "letters/letter/alphabets/characters/character/alphabet~letters/letters~of~the~ENGLISH~alphabet/letters~of~ENGLISH~alphabet"),
    ("MARK", "space/spaces/dot/dots/period/periods/comma/commas/asterisk/asterisks/star/stars/slash/slashes/hyphen/hyphens/dash/dashes/underscore/underscores/vertical~bars/question~mark/question~marks/exclamation~mark/plus/minus"),
];

/// Words that are never a name, unless they are set off as a formula or as code.
const GRAMMAR: &str = "IS/HAS/CONSISTS/OCCURS/EVERY/SURELY/ONLY/AND/FOR/NOT/the/an/of/in/to/through/\
    at/over/across/among/per/within/between/than/then/there/it/its/they/their/that/which/whose/such/does/do/can/may/\
    divides/satisfies/satisfy/starts/ends/begins/exactly/this/these/besides/coincide/repeat";

/// Whether `tokens` begins with a word that only holds a sentence together.
pub fn is_grammar(tokens: TokenSlice) -> bool {
    let is_noun_phrase = || {
        length_of("sum/total/LENGTH/number", tokens)
            .iter()
            .any(|&end| !length_of("of/sum/LENGTH", &tokens[end..]).is_empty())
    };
    // `to[i]`, `ends.length` and `[from, to]` hold names.
    let is_in_formula = match tokens {
        [_, next, ..] if next.is("]") || next.is("[") && next.is_glued => true,
        [_, dot, member, ..] => dot.is(".") && member.is("length"),
        _ => false,
    };
    tokens.first().is_some_and(|word| !word.is_marked && !is_in_formula)
        && (!length_of(GRAMMAR, tokens).is_empty() || is_noun_phrase())
}

/// 1 if `tokens` begins with an article. The `a` of "a is even" is a name.
pub fn article(tokens: TokenSlice) -> usize {
    let [first, next, ..] = tokens else { return 0 };
    let is_adjective = || !length_of("non/strictly/given/pairwise", &tokens[1..]).is_empty();
    let is_verb = || !length_of(GRAMMAR, &tokens[1..]).is_empty() && !is_adjective();
    let is_a = || {
        let is_before_word = next.kind == TokenKind::Word && next.text.len() > 1;
        is_before_word && (next.is_marked || !first.is_marked) && !is_verb()
    };
    usize::from(first.is_any(&["the", "The", "an", "An"]) || first.is("a") && is_a())
}

/// Where in `tokens` one element of a pattern may end, furthest first.
pub fn ends(element: &'static str, tokens: TokenSlice) -> Vec<usize> {
    let choices = element.trim_end_matches(['?', '*']);
    let once = |from: usize| {
        let start = from + article(&tokens[from..]);
        length_of(choices, &tokens[start..]).into_iter().map(move |length| start + length)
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

/// The furthest end of a pattern that has no placeholders.
pub fn longest(pattern: &'static str, tokens: TokenSlice) -> Option<usize> {
    let mut starts = vec![0];
    for element in pattern.split(' ') {
        let from = |start| ends(element, &tokens[start..]).into_iter().map(move |end| start + end);
        starts = starts.into_iter().flat_map(from).collect();
        starts.sort_unstable();
        starts.dedup();
    }
    starts.pop()
}

pub fn begins(pattern: &'static str, tokens: TokenSlice) -> bool {
    longest(pattern, tokens).is_some()
}

/// Whether the pattern matches anywhere.
pub fn holds(pattern: &'static str, tokens: TokenSlice) -> bool {
    (0..tokens.len()).any(|at| begins(pattern, &tokens[at..]))
}

/// Takes the pattern if it comes next.
pub fn skip(pattern: &'static str, input: &mut TokenSlice) -> bool {
    longest(pattern, input).map(|length| *input = &input[length..]).is_some()
}

/// How many tokens each of the choices that match takes.
fn length_of(choices: &'static str, tokens: TokenSlice) -> Vec<usize> {
    let is_at = |(word, token): (&&str, &Token)| {
        token.text.eq_ignore_ascii_case(word)
            && !matches!(token.kind, TokenKind::Quoted | TokenKind::Class)
    };
    let Some(first) = tokens.first().and_then(|token| token.text.bytes().next()) else {
        return Vec::new();
    };
    SPELLED_OUT.with_borrow_mut(|known| {
        let all = known.entry((choices.as_ptr(), choices.len())).or_insert_with(|| {
            let mut all = spelled_out(choices);
            all.sort_unstable();
            all
        });
        // Most choices fail at their first letter.
        let first = first.to_ascii_lowercase();
        let from = all.partition_point(|words| words[0].as_bytes()[0] < first);
        let alike = all[from..].iter().take_while(|words| words[0].as_bytes()[0] == first);
        let fits =
            |words: &&Words| words.len() <= tokens.len() && words.iter().zip(tokens).all(is_at);
        alike.filter(fits).map(Vec::len).collect()
    })
}

type Words = Vec<&'static str>;

thread_local! {
    /// The choices of each element that has been met, by where its text is.
    static SPELLED_OUT: RefCell<BTreeMap<(*const u8, usize), Vec<Words>>> = RefCell::default();
}

/// Each choice as plain words, with every synonym in turn.
fn spelled_out(choices: &'static str) -> Vec<Words> {
    let extend = |starts: Vec<Words>, word: &'static str| {
        let synonyms = SYNONYMS.iter().find(|each| each.0 == word);
        let ends = synonyms.map_or(vec![vec![word]], |each| spelled_out(each.1));
        let longer =
            |start: &Words| Vec::from_iter(ends.iter().map(|end| [&start[..], end].concat()));
        starts.iter().flat_map(longer).collect()
    };
    choices.split('/').flat_map(|choice| choice.split('~').fold(vec![Vec::new()], extend)).collect()
}
