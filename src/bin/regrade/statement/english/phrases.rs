//! What words mean as rules. To understand a new property, add it here.
//!
//! Each row is a pattern and its reading, and the row that takes the most words counts. The words
//! of a pattern are explained in `vocabulary`. Its placeholders are:
//!
//! | Placeholder | Takes |
//! |---|---|
//! | `@a`, `@b`, `@y`, `@z` | a term |
//! | `@g`, `@h` | a term that is no plain word |
//! | `@u` | a term that ends its clause |
//! | `@c`, `@d`, `@e`, `@f` | characters; for `@d`, with a class among them; for `@e` and `@f`, just one, and `@c` is then both |
//! | `@m`, `@v` | fixed numbers or words; for `@v`, just one |
//! | `@n` | `1, 2, …, n` or `from 1 to n`, which it gives as `@a` and `@b` |
//! | `@q` | one of [`AMOUNTS`] or several, or a term. A reading ends with it, after what it is said of |
//! | `@s`, `@t` | names; for `@s`, each gets a reading of its own |
//! | `@w` | any one noun, for what a story calls its vertices |
//! | `@i`, `@k` | indices with their ranges, or a kind of query |
//!
//! In a reading, `@x` is each subject in turn, `@o` the one after it, and `@l` all at once. A reading may use the
//! strict grammar, and the calls that `implied` replaces.

pub type PhraseTable = &'static [(&'static str, &'static str)];

/// What is said of a number, be it a value, a length, a sum or a count.
#[rustfmt::skip]
pub const AMOUNTS: PhraseTable = &[
    ("between/from/ranging~from @a and/to/through @b", "@a <= @x <= @b"),
    ("in/within/between/from range/interval? [ @a , @b ]", "@a <= @x <= @b"),
    ("in/within range/interval? from? @n", "@a <= @x <= @b"),
    ("at~most/up~to/<=/LESS~than~or~EQUAL/LESS~or~EQUAL @a", "@x <= @a"),
    ("at~least/>=/MORE~than~or~EQUAL/MORE~or~EQUAL @a", "@a <= @x"),
    ("@a or more", "@a <= @x"),
    ("strictly? LESS~than/< @a", "@x < @a"),
    ("strictly? MORE~than/>/exceed/exceeds/exceeding @a", "@x > @a"),
    ("EQUAL/exactly/EQUAL~exactly/= @a", "@x = @a"),
    ("different~from/other~than/!= @a", "@x != @a"),
    ("natural/positive", "1 <= @x"),
    ("negative", "@x < 0"),
    ("nonnegative/non~-~negative", "0 <= @x"),
    ("nonzero", "@x != 0"),
    ("prime", "prime(@x)"),
    ("zero", "@x = 0"),
    ("even", "(@x) % 2 = 0"),
    ("odd", "(@x) % 2 = 1"),
    ("multiple~of/multiples~of/divisible~by @a", "(@x) % (@a) = 0"),
    ("neither multiple~of/divisible~by @a nor multiple~of/divisible~by? @b", "(@x) % (@a) != 0; (@x) % (@b) != 0"),
    ("divides/divisor~of @a", "(@a) % (@x) = 0"),
    ("≡ @v (? %/mod @b )?", "((@x) - @v) % (@b) = 0"),
];

/// What else is said of a subject.
#[rustfmt::skip]
pub const PROPERTIES: PhraseTable = &[
    // What kind of thing it is.
    ("valid? INTEGER/number/numbers/values/LIST of?", ""),
    ("STRING", "string(@l)"),
    ("binary STRING", "@l in [01]"),
    ("binary array/arrays/matrix/grid", "@x in {0, 1}"),
    ("real/real~number/real~numbers/decimal~number/floating~-~point~number", "real(@x)"),
    ("HAS/to? at~most/no~more~than/up~to @a DECIMALS", "decimal(@x, @a)"),
    ("HAS/to exactly? @a DECIMALS", "fixed(@x, @a)"),
    ("coprime/relatively~prime", "gcd(@x, @o) = 1"),
    ("0 - indexed", "indexed(@x, 0)"),
    ("1 - indexed", "indexed(@x, 1)"),
    // Lengths.
    ("HAS/of/whose/its/their? LENGTH IS/of/-/will* @q CHARACTERS?", "width(@x) @q"),
    ("HAS/of? LENGTH IS/of? @a", "width(@x) = @a"),
    ("of length @g and @b ,? INCLUSIVE", "@g <= width(@x) <= @b"),
    ("HAS/of? @q CHARACTERS? in/-? length/long", "width(@x) @q"),
    ("HAS/of? equal/same length/lengths", "len(@x) = len(@o)"),
    ("HAS/whose/their total~length/sum~of~lengths IS/of? @q", "overall(width(@x)) @q"),
    ("empty", "width(@x) < 1"),
    ("nonempty/non~-~empty/not~empty", "1 <= width(@x)"),
    // Characters.
    ("ONLY? CONSISTS/STRING ONLY? of/from ONLY* @c ONLY?", "@l in @c"),
    ("ONLY? CONSISTS/STRING ONLY? of ONLY? @c ,? if/when it/they IS non~-~empty/nonempty/not~empty", "@l in @c"),
    ("ONLY? CONSISTS ONLY? of ONLY? CHARACTERS [ @c ]", "@l in @c"),
    ("can? ONLY~HAS/HAS~ONLY @c", "@l in @c"),
    ("HAS @c ONLY", "@l in @c"),
    ("CONSISTS/STRING/HAS of? @q CHARACTERS", "width(@x) @q"),
    ("ONLY? CONSISTS/STRING ONLY? of @q @c ONLY?", "width(@x) @q; @x in @c"),
    ("ONLY? CONSISTS/STRING of exactly? @g @e and @h @f", "count(@x, @e) = @g; count(@x, @f) = @h; width(@x) = (@g) + (@h); @x in @c"),
    ("ONLY? CONSISTS/STRING of DISTINCT @c", "letters(@x); @x in @c"),
    ("HAS @q occurrence/occurrences/CHARACTERS/number? of? @e CHARACTERS?", "count(@x, @e) @q"),
    ("HAS exactly? @g occurrences? of? @e and exactly? @h occurrences? of? @f", "count(@x, @e) = @g; count(@x, @f) = @h"),
    ("LACKS any? CHARACTERS/digit? @e", "count(@x, @e) = 0"),
    ("LACKS any? REPEATED CHARACTERS", "letters(@x)"),
    ("starts/start/begins/begin with CHARACTERS? @e", "first(@x) = @e"),
    ("ends/end with CHARACTERS? @e", "last(@x) = @e"),
    ("LACKS any/unnecessary/extra* leading zero/zeros/zeroes except~for~the~zero~itself?", "unpadded(@x)"),
    ("LACKS any? leading AND trailing spaces", "first(@x) != ' '; last(@x) != ' '"),
    ("separated by single/one/exactly~one space/spaces", "spaced(@x)"),
    ("palindrome/palindromic", "palindrome(@x)"),
    ("valid/balanced/regular/correct parenthesis/parentheses/bracket string/sequence", "@l in [()]; balanced(@x)"),
    // Rows.
    ("OCCURS in @s", "among(@x, @s)"),
    ("permutation/anagram/rearrangement of @s", "rearranged(@x, @s)"),
    ("DISTINCT", "different(@l)"),
    ("LACKS any? REPEATED PARTS/point/points?", "inside(@x)"),
    ("HAS/CONSISTS/LIST of? ONLY/pairwise/list~of* DISTINCT PARTS/points/coordinates", "inside(@x)"),
    ("ONLY? CONSISTS/HAS ONLY/of* strings/words @m", "@x in { @m }"),
    ("permutation/permutations", "permutation(@x)"),
    ("permutation/permutations of LENGTH @a", "permutation(@x, 1, @a)"),
    ("permutation~of/permutations~of/obtained~by~permuting/obtained~by~rearranging all? PARTS? in~the~range? @n", "permutation(@x, @a, @b)"),
    ("HAS EVERY? of/PARTS? @n exactly once each?", "permutation(@x, @a, @b)"),
    ("sorted? in? strictly RISING order?", "sortable(@l); increasing(@l)"),
    ("sorted? in? strictly FALLING order?", "sortable(@l); decreasing(@l)"),
    ("sorted? in increasing order", "sortable(@l); increasing(@l)"),
    ("sorted? in decreasing order", "sortable(@l); decreasing(@l)"),
    ("sorted? in? sorted/ascending/nondecreasing/non~-~FALLING/not~FALLING order?", "sortable(@l); sorted(@l)"),
    ("sorted? in? descending/nonincreasing/non~-~RISING/not~RISING order?", "sortable(@l); nonincreasing(@l)"),
];

/// What a subject may be said to be, after "is".
#[rustfmt::skip]
pub const VALUES: PhraseTable = &[
    ("EQUAL/one~of/either~of? following? CHARACTERS? @n", "@a <= @x <= @b"),
    ("EQUAL/one~of/either~of? following? CHARACTERS? :? @m", "@x in { @m }"),
    ("EQUAL/one~of/either~of? following? CHARACTERS? :? @d", "@x in { @d }"),
    ("equal/same", "@x = @o"),
    ("INTEGER? in/from @s", "among(@x, @s)"),
    ("true or false", ""),
    ("@g", "@x = @g"),
];

/// What is said of each character of a string.
#[rustfmt::skip]
pub const LETTERS: PhraseTable = &[
    ("one~of? following? CHARACTERS? :? @c", "@l in @c"),
    ("DISTINCT", "letters(@x)"),
];

/// What is said of the graph, whose edges `implied` finds by their bounds.
#[rustfmt::skip]
pub const GRAPHS: PhraseTable = &[
    ("valid/undirected/weighted/graph/given~in~the~input/given~in~input/in~the~graph/in~the~given~graph", ""),
    ("with/of/on @g vertices/nodes", ""),
    ("and @g edges", ""),
    ("tree", "tree()"),
    ("simple", "simple()"),
    ("connected", "connected()"),
    ("dag/directed~acyclic/directed~and~acyclic", "acyclic()"),
    ("LACKS any? LOOPS ,? AND/nor no? MULTIPLE", "simple()"),
    ("LACKS any? MULTIPLE ,? AND/nor no? LOOPS", "simple()"),
    ("LACKS any? LOOPS", "loopless()"),
    ("LACKS any? MULTIPLE", "unrepeated()"),
    ("at~most/no~more~than one EDGES between/connecting ANY_TWO/pair~of @w", "unrepeated()"),
    ("at~least~one? path/route between ANY_TWO @w", "connected()"),
    ("exactly~one/unique simple? path/route between ANY_TWO @w", "tree()"),
];

/// Subjects that are worked out from names.
#[rustfmt::skip]
pub const MEASURES: PhraseTable = &[
    ("length/size/number~of~elements of/in @s", "len(@s)"),
    ("length of @y , | @y | ,", "len(@y)"),
    ("lengths~of/length~of~EVERY EVERY/of* @s", "width(@s)"),
    ("total? sum/total/total~value of all/of/PARTS/in* @s values?", "total(@s)"),
    ("total? sum~of/total string? length/lengths of/all/strings~in* @s", "total(width(@s))"),
    ("| @y | + | @z | + ... + | @a |", "sum(width(@y, @z, ..., @a))"),
    ("| @y | + ... + | @a |", "sum(width(@y, ..., @a))"),
    ("number of occurrences/CHARACTERS? of? @e in @s", "count(@s, @e)"),
    ("absolute value/values of EVERY? @s", "abs(@s)"),
];

/// Sentences that do not begin with their subject.
#[rustfmt::skip]
pub const IDIOMS: PhraseTable = &[
    // These say nothing.
    ("constraints/limits :?", ""),
    ("EVERY/of/given/input/numerical/numeric/other* PARTS/inputs/coordinates given? in/of/as? INPUT? IS all? INTEGER", ""),
    ("EVERY/given/input* PARTS/inputs given? in/of? INPUT? except/other~than for? @s IS all? INTEGER", "known(@s)"),
    ("input CONSISTS ONLY? of INTEGER", ""),
    ("EVERY QUERY/CASES satisfy/satisfies following constraints/conditions? :?", ""),
    ("given? GRAPH/there may/can/might HAS/be LOOPS/MULTIPLE/disconnected AND? LOOPS/MULTIPLE?", ""),
    ("given? GRAPH/there may/can/might HAS/be MULTIPLE between two/same~pair~of/pair~of @w", ""),
    ("some~of? @s may/can/might be~equal/be~the~same/coincide/repeat/be~empty/HAS~leading~zeros/HAS~leading~zeroes", ""),
    ("@s IS not necessarily DISTINCT/sorted/connected", ""),
    ("where/here? | @y | IS/denotes/means length of STRING? @y", ""),
    // Notation.
    ("@y = [ @t ]", "fields(@y, @t)"),
    ("@y = .", "@y = '.'"),
    ("@y = #", "@y = '#'"),
    ("@y = @m", "@y in { @m }"),
    ("@y = @n", "@a <= @y <= @b"),
    ("EXISTS single/one/exactly~one space between consecutive words of/in @s", "spaced(@s)"),
    ("EXISTS no leading AND trailing spaces", "first(string) != ' '; last(string) != ' '"),
    ("EXISTS at most @a DECIMALS in @s", "decimal(@s, @a)"),
    ("all? parentheses/brackets in @s IS properly? matched/balanced", "balanced(@s)"),
    // How often something occurs.
    ("EXISTS no REPEATED PARTS? in/on @s", "different(@s)"),
    ("no two @s coincide/IS~equal/IS~the~same/have~the~same~coordinates", "different(@s)"),
    ("EVERY CHARACTERS OCCURS at most once in @s", "letters(@s)"),
    ("EVERY PARTS OCCURS at most once in @s", "inside(@s)"),
    ("at~least~one of @s IS @e", "1 <= places(@s, @e)"),
    ("EXISTS @q? @i SUCH @y = @e", "places(@y, @e) @q"),
    ("EXISTS @q? occurrence/occurrences/CHARACTERS? of? @e in/among @s", "occurrences(@s, @e) @q"),
    ("CHARACTERS/occurrence? @e OCCURS @q time/times? in/among @s", "occurrences(@s, @e) @q"),
    ("each~of? @e and @f each? OCCURS @q each? in/among @s", "occurrences(@s, @e) @q; occurrences(@s, @f) @q"),
    ("EXISTS exactly @g @e and exactly? @h @f in INPUT/grid/map", "occurrences(string, @e) = @g; occurrences(string, @f) = @h"),
    ("EXISTS? at~least~one @k @y?", "occurs(@k)"),
    ("EXISTS @k", "occurs(@k)"),
    // The graph.
    ("CAN TRAVEL between ANY_TWO @w BY*", "connected()"),
    ("CAN TRAVEL from? any/EVERY @w to/from any/every other? @w? BY*", "connected()"),
    ("ANY_TWO @w IS connected by/with at~most/no~more~than one EDGES", "unrepeated()"),
    ("ANY_TWO @w IS connected by exactly one simple? path", "tree()"),
    ("all @w IS connected BY*", "connected()"),
    ("EXISTS? no two EDGES connect/connecting same pair of @w", "unrepeated()"),
    ("EVERY/any @w can~be~reached/IS~reachable from any/every other? @w? BY*", "connected()"),
    ("no EDGES connects @w to/with itself", "loopless()"),
    ("EVERY @w connects/joins/IS~between two DISTINCT @w", "loopless()"),
    ("EXISTS at~most/no~more~than one @w between ANY_TWO @w", "unrepeated()"),
];
