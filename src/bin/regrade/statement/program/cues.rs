//! Tells a sentence that may hold a rule from one that says no more than the layout. What a rule
//! means is for `english` to say. This only keeps one that it cannot read from being lost.

use super::atoms::is_among;
use super::pieces::{Piece, PieceKind, has_word, joined, pieces, unfolded};

/// Words that name a structure, each with the constraints that would account for them.
const STRUCTURES: &[(&str, &[&str])] = &[
    ("tree trees", &["tree(", "< i", "<= i"]),
    ("connected reachable reached", &["connected(", "tree(", "< i", "<= i"]),
    ("simple self-loops loops", &["simple(", "distinct(", "tree(", "< i", "<= i"]),
    ("acyclic dag cycles", &["acyclic(", "tree(", "< i", "<= i"]),
    ("permutation permutations", &["permutation(", "distinct("]),
    (
        "sorted increasing decreasing ascending descending non-decreasing non-increasing non-descending \
      nondecreasing chronological",
        &["sorted(", "creasing(", "[i+1]", "[i-1]"],
    ),
    ("binary", &["[01]", "[0-1]", "{0, 1}", "<= 1\n"]),
    ("lowercase uppercase latin english", &[" in ["]),
];

/// Words that state a rule wherever they stand.
const RULE_WORDS: &str = "guaranteed guarantee distinct different unique pairwise prime even odd exceed \
    exceeds exceeding never no not don't doesn't won't cannot can't only convex clockwise counterclockwise \
    counter-clockwise leading palindrome valid correct balanced positive negative non-negative nonnegative \
    non-zero non-empty nonempty coprime symmetric symmetrical must always inclusive either blank";

/// What a sentence has if it explains the layout, gives leave or gives advice.
const HARMLESS_WORDS: &str = "line lines follow follows following description descriptions described describe \
    describes case cases testcase testcases separated separate format formats input denote denotes denoting \
    mean means meaning represent represents representing indicates indicate numbered indexed enumerated \
    numbers number corresponds correspond may can might possible if then otherwise here ith type types \
    explained see they this order bidirectional undirected";

/// With one of these, a sentence that has a harmless word may still state a rule.
const FACT_WORDS: &str = "largest smallest greatest sum add total exists exist solution answer";

/// For a sentence outside the sections on input and constraints.
pub fn is_promise(pieces: &[Piece]) -> bool {
    let is_promise = has_pair(pieces, "is it's are also input", "guaranteed guarantees")
        || pieces.first().is_some_and(|first| first.is("guaranteed"))
        || has_pair(pieces, "we constraints", "guarantee")
        || has_pair(pieces, "may", "assume")
        || has_pair(pieces, "can", "assume") && has_pair(pieces, "you", "can")
        || has_pair(pieces, "will", "always") && has_word(pieces, "there")
        || pieces.first().is_some_and(|first| first.is("it")) && has_pair(pieces, "known", "that")
        || has_pair(pieces, "additional", "constraint");
    let is_of_a_game = has_pair(pieces, "guaranteed", "to") && has_word(pieces, "win winner wins");
    is_promise && !is_of_a_game && !has_word(pieces, "irreducible fraction rational thus")
}

fn has_pair(pieces: &[Piece], first: &str, second: &str) -> bool {
    pieces.windows(2).any(|pair| pair[0].is(first) && pair[1].is(second))
}

/// Advice to a contestant, or leave that rules nothing out.
pub fn is_no_rule(text: &str) -> bool {
    let all = unfolded(text);
    let is_leave = has_pair(&all, "not", "necessarily guaranteed necessary")
        || has_pair(&all, "may can might could", "be contain have coincide repeat appear also")
            && !has_word(&all, "only guaranteed no not most any every")
            && !has_word(&all, "reached shown")
        || has_pair(&all, "possible", "that")
        || has_word(&all, "one-way two-way bidirectional") && !hints_at_rule(text, "");
    // Leave may come after a rule, as in "They are sorted, and some may be equal".
    let modal =
        all.iter().position(|piece| piece.is("may can might could not possible")).unwrap_or(0);
    let is_leave = is_leave
        && !hints_at_rule(&joined(&all[..modal]), "")
        && !has_word(&all, "but however must");
    is_leave
        || has_word(&all, "hack hacks hacking specifier specifiers specificator please pretests")
        || has_word(&all, "bit") && has_word(&all, "type types fit")
}

/// Whether `text` has words that state a rule, other than those which `constraints` account for.
pub fn hints_at_rule(text: &str, constraints: &str) -> bool {
    has_cue(text, |word| is_unmet(word, constraints))
}

/// The same, for an input that has no list, and so no structure.
pub fn hints_at_plain_rule(text: &str) -> bool {
    has_cue(text, |word| word.is("binary"))
}

fn has_cue(text: &str, is_unmet: impl Fn(&Piece) -> bool) -> bool {
    let all = unfolded(text);
    let is_cue = |at: usize| {
        let (piece, before, next) = (&all[at], &all[..at], all.get(at + 1));
        let next_is = |words| next.is_some_and(|next| next.is(words));
        let is_counted =
            matches!(before, [.., number, of] if number.is("number amount") && of.is("of"));
        let is_limit = piece.is("between from than most least")
            && next.is_some_and(|next| next.kind == PieceKind::Amount || next.is("one two zero"));
        let is_numbering = is_limit && has_word(before, "numbered indexed enumerated");
        let is_spacing = piece.is("empty")
            && next_is("line lines string")
            && has_word(&all, "separated before between");
        let is_order = piece.is("smallest largest lowest highest shortest") && next_is("first")
            || piece.is("order")
                && matches!(before, [.., verb, word] if verb.is("given are come") && word.is("in"));
        let is_excused = is_numbering
            || is_counted
            || next_is("necessarily")
            || before.last().is_some_and(|word| word.is("necessarily"))
            || piece.is("only")
                && (next_is("line input integer number string")
                    || before.last().is_some_and(|word| word.is("and")))
            || piece.is("no") && next_is("bound limit limits")
            || piece.is("connected")
                && (next_is("by with to") || all.iter().any(|each| each.name().is_some()))
                && !has_word(&all, "graph");
        !is_excused
            && (piece.is(RULE_WORDS) || is_limit || is_spacing || is_order || is_unmet(piece))
    };
    (0..all.len()).any(is_cue)
}

fn is_unmet(word: &Piece, constraints: &str) -> bool {
    let row = STRUCTURES.iter().find(|(words, _)| word.is(words));
    row.is_some_and(|(_, signs)| !signs.iter().any(|sign| constraints.contains(sign)))
}

/// For a sentence of the input section that brings in no value.
pub fn says_only_layout(text: &str) -> bool {
    let all = pieces(text);
    let is_meaning = has_word(&all, "if means mean denotes denote represents represent otherwise");
    let has_bound = all.iter().any(|piece| piece.kind == PieceKind::Bound);
    has_word(&all, HARMLESS_WORDS)
        && !has_pair(&all, "of", "exactly")
        && (is_meaning || has_word(&all, "line lines") || !has_word(&all, FACT_WORDS))
        && (is_meaning || !has_word(&all, "all every exactly once same twice"))
        && (is_meaning || !has_bound)
}

/// The structures that a sentence of the story says the input has, such as a tree.
pub fn told_structures(text: &str) -> Vec<&'static str> {
    let all = pieces(text);
    let is_task = has_word(
        &all,
        "called call recall defined define definition if example find determine print output \
        count task let say many choose operation whether want wants wonders remind iff need needs should make",
    );
    let is_definition =
        matches!(&all[..], [article, ..] if article.is("a an")) && has_pair(&all, "is", "a an");
    let is_introduction =
        has_word(&all[..all.len().min(4)], "given") && !has_word(&all, "task how");
    if is_task && !is_introduction || is_definition {
        return Vec::new();
    }
    let is_given = has_word(
        &all,
        "given has have had there got found received is are consists consisting forms form",
    );
    let is_graph = has_word(&all, "graph");
    let said = [
        ("tree", is_given && has_word(&all, "tree")),
        (
            "connected",
            is_graph && has_word(&all, "connected")
                || has_pair(&all, "any every each", "other") && has_word(&all, "from")
                || has_pair(&all, "between", "any every each") && !has_word(&all, "most than"),
        ),
        (
            "simple",
            is_graph && has_word(&all, "simple")
                || has_word(&all, "self-loops loops multi-edges itself")
                || has_pair(&all, "most than", "one") && has_word(&all, "pair between no"),
        ),
        ("acyclic", has_word(&all, "acyclic dag cycles forest")),
        ("permutation", is_given && has_word(&all, "permutation permutations")),
        (
            "distinct",
            is_given && has_word(&all, "distinct pairwise unique")
                || has_pair(&all, "are", "different")
                || has_pair(&all, "no", "two three"),
        ),
        (
            "sorted",
            has_word(&all, "given")
                && has_word(&all, "sorted increasing decreasing non-decreasing non-increasing"),
        ),
        (
            "special",
            has_word(&all, "given")
                && has_word(&all, "convex palindrome prime regular balanced even odd"),
        ),
    ];
    said.into_iter().filter(|(_, is_said)| *is_said).map(|(structure, _)| structure).collect()
}

/// Whether a sentence of a story states a fact, such as "Every sock has a twin, except one".
pub fn states_a_fact(text: &str) -> bool {
    let all = pieces(text);
    let is_task = text.ends_with('?')
        || has_word(&all, "if find print determine count task can must should want wants such");
    let is_strong = has_word(&all, "never except half")
        || has_pair(&all, "no", "two")
        || has_pair(&all, "order", "of")
        || has_pair(&all, "same", "in both");
    is_strong && !is_task || has_pair(&all, "always", "exists exist")
}

/// Whether some constraint is of the kind that `structure` asks for.
pub fn is_accounted_for(structure: &str, constraints: &str) -> bool {
    let signs: &[&str] = match structure {
        "distinct" => {
            &["distinct(", "permutation(", "creasing(", "simple(", "tree(", "[i+1]", "!="]
        }
        "special" => &["prime(", "palindrome(", "balanced(", "%"],
        _ => {
            STRUCTURES.iter().find(|(words, _)| is_among(structure, words)).map_or(&[], |row| row.1)
        }
    };
    signs.iter().any(|sign| constraints.contains(sign))
}
