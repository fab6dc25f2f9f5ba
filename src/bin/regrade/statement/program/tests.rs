use super::read;
use crate::description::Description;
use crate::inputs::InputSpace;
use crate::model::random::Random;
use crate::statement::page::Statement;
use crate::statement::parse;
use crate::statement::reading::Reading;

fn paragraphs(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

/// A `/` ends a line of the sample.
fn told(story: &str, input: &str, sample: &str) -> Statement {
    let samples = vec![(sample.replace('/', "\n") + "\n", "0\n".into())];
    Statement { story: paragraphs(story), input: paragraphs(input), samples, ..Default::default() }
}

/// Blank lines part the blocks.
fn drawn(format: &str, constraints: &str, sample: &str) -> Statement {
    let format = format.split("\n\n").map(str::to_owned).collect();
    Statement { format, constraints: paragraphs(constraints), ..told("", "", sample) }
}

fn described(reading: &Reading) -> Description {
    assert!(reading.misfit.is_none(), "{reading:?}");
    let layout = reading.layout.as_deref().unwrap();
    parse(layout, &reading.constraints.join("\n"), &mut Vec::new()).unwrap()
}

fn allows(description: &Description, input: &str) -> bool {
    description.read(&input.replace('/', "\n")).is_ok_and(|input| description.allows(&input))
}

/// The layout is found, all is enforced, and `illegal`, which follows the layout, is ruled out.
fn assert_read(statement: &Statement, layout: &str, illegal: &str) {
    let reading = read(statement);
    assert_eq!((reading.layout.as_deref(), &reading.unchecked[..]), (Some(layout), &[][..]));
    let description = described(&reading);
    assert!(allows(&description, &statement.samples[0].0), "{reading:?}");
    assert!(description.read(&illegal.replace('/', "\n")).is_ok(), "{illegal} for {layout}");
    assert!(!allows(&description, illegal), "{illegal} for {reading:?}");
}

/// The blocks, the constraints, a sample, the layout, and an input that breaks a constraint.
#[rustfmt::skip]
const PICTURES: &[[&str; 5]] = &[
    ["$N$ $K$\n$A_1$ $A_2$ $\\ldots$ $A_N$", "$1 \\le K \\le N \\le 50$\n$0 \\le A_i \\le 9$", "3 2/4 0 7", "N K; A[N]", "1 2/4"],
    ["$N$\n$L_0$ $R_0$\n$\\vdots$\n$L_{N-1}$ $R_{N-1}$", "$1 \\le N \\le 50$\n$i \\le L_i < R_i \\le 99$", "2/0 3/1 5", "N; N { L R }", "2/0 3/0 5"],
    ["$H$ $W$\n$C_{11}C_{12}...C_{1W}$\n:\n$C_{H1}C_{H2}...C_{HW}$", "$1 \\le H, W \\le 9$\n$C_{i,j}$ is `o` or `x`.", "2 3/oxo/xxo", "H W; H { C }", "2 3/oxo/xx"],
    ["$H$ $W$\n$C_{1,1}$ $\\dots$ $C_{1,W}$\n$\\vdots$\n$C_{H,1}$ $\\dots$ $C_{H,W}$", "$1 \\le H, W \\le 9$\n$0 \\le C_{i,j} \\le 1$", "2 2/0 1/1 1", "H W; H { C[W] }", "1 1/2"],
    ["$N$\n$D_{1,2}$ $\\dots$ $D_{1,N}$\n$D_{2,3}$ $\\dots$ $D_{2,N}$\n$\\vdots$\n$D_{N-1,N}$", "$2 \\le N \\le 9$\n$1 \\le D_{i,j} \\le 9$", "4/1 2 3/4 5/6", "N; N-1 { D[N-i] }", "2/0"],
    ["$M$\n$K_1$\n$B_{1,1}$ $\\dots$ $B_{1,K_1}$\n$\\vdots$\n$K_M$\n$B_{M,1}$ $\\dots$ $B_{M,K_M}$", "$1 \\le M, K_i \\le 9$\n$1 \\le B_{i,j} \\le M$", "2/1/2/3/1 1 2", "M; M { K; B[K] }", "1/1/2"],
    ["$T$\n$\\mathrm{case}_1$\n$\\vdots$\n$\\mathrm{case}_T$\n\n$N$\n$P_2$ $\\dots$ $P_N$", "$1 \\le T \\le 9$\n$2 \\le N \\le 9$\n$1 \\le P_i < i$", "2/2/1/4/1 2 2", "T; T { N; P[N-1] }", "1/3/1 3"],
    ["$Q$\n$query_1$\n$\\vdots$\n$query_Q$\n\n$1$ $x$ $y$\n\n$2$ $x$", "$1 \\le Q \\le 9$\n$1 \\le x, y \\le 5$", "2/1 2 3/2 5", "Q; Q { 1 x y | 2 x }", "1/2 6"],
    ["X_1 X_2 X_3\nS", "$1 \\le X_1 < X_2 < X_3 \\le 9$\n$S$ is a string of length $X_1$ consisting of `0` and `1`.", "2 5 6/10", "X_1 X_2 X_3; S", "2 5 6/12"],
];

/// The section on input, a sample, the layout, and an input that breaks a constraint.
#[rustfmt::skip]
const PROSE: &[[&str; 4]] = &[
    ["Line one holds the number of test cases $t$ ($1 \\le t \\le 9$).\nEach case opens with an integer $n$ ($1 \\le n \\le 9$), the number of jars. Its next line has $n$ distinct integers $t_1, \\ldots, t_n$ ($0 \\le t_i \\le 20$).", "1/2/15 0", "t; t { n; t2[n] }", "1/2/3 3"],
    ["The first line has integers $n, m (1 ≤ n, m ≤ 9)$.\nThen $n$ lines follow, each with $m$ integers from $1$ to $7$.", "2 3/1 2 3/4 5 6", "n m; n { a[m] }", "1 1/8"],
    ["The first line has two integers $h$ and $w$ ($1 \\le h, w \\le 9$). Each of the next $h$ lines has $w$ lowercase English letters.", "2 2/ab/cd", "h w; h { s }", "1 2/abc"],
    ["The only line has a string $s$ ($1 \\le |s| \\le 9$) consisting of \"(\" and \")\".", "(()", "s", "(a"],
    ["The first line has an integer $q$ ($1 \\le q \\le 9$). The next $q$ lines each start with an integer $k$ ($1 \\le k \\le 2$).\nIf $k = 1$, an integer $x$ ($1 \\le x \\le 5$) follows.\nIf $k = 2$, two integers $x$ and $y$ ($6 \\le x \\le y \\le 9$) follow.", "2/2 6 8/1 3", "q; q { 1 x | 2 x2 y }", "1/1 6"],
    ["The first line has an integer $q$ ($1 \\le q \\le 9$). Each of the next $q$ lines is one of:\n`push x` ($1 \\le x \\le 5$): x goes on top;\n`pop`: the top is taken.", "2/push 3/pop", "q; q { \"push\" x | \"pop\" }", "1/push 6"],
    ["The first line has an integer $n$ ($1 \\le n \\le 9$). The $i$-th of the next $n$ lines has an integer $k_i$ ($0 \\le k_i \\le 3$), followed by $k_i$ integers $c_{i,j}$ ($1 \\le c_{i,j} \\le n$).", "2/0/2 1 2", "n; n { k c[k] }", "1/1 2"],
    ["The first line has a number $n$ ($1 \\le n \\le 9$). After it come $n$ numbers $w_i$ ($1 \\le w_i \\le 9$).", "2/4/5", "n; n { w }", "1/0"],
    ["The only line has a word of $n$ letters $s_1 s_2 \\ldots s_n$ ($2 \\le n \\le 9$). $s$ consists of lowercase English letters.", "abc", "s", "a"],
    ["The first line has integers $n$ and $m$ ($1 \\le n, m \\le 9$). Each of the next $n$ lines has $m$ integers. The $j$-th integer of line $i$ is $a_{i,j}$ ($1 \\le a_{i,j} \\le 5$).", "2 2/1 2/3 4", "n m; n { a[m] }", "1 1/6"],
    ["The first line has an integer $n$ ($1 \\le n \\le 9$). The next $n$ lines each have an integer $b_i$ ($1 \\le b_i < 10^{50}$).", "2/7/30", "n; n { b }", "2/7/03"],
    ["The first line has an integer $n$ ($1 \\le n \\le 9$). The next $n$ lines give the numbers of the corners: each has two integers $p$, $q$ ($1 \\le p$, $q \\le 5$).", "2/1 2/3 4", "n; n { p q }", "1/6 1"],
    ["Line 1: $n$ ($1 \\le n \\le 9$).\nLine 2: the $n$ daily profits, each between $-5$ and $5$.", "2/1 -2", "n; a[n]", "1/6"],
    ["The first line has $n$ ($1 \\le n \\le 9$). The second lists the values $c_1 < c_2 < \\dots < c_n$ ($1 \\le c_i \\le 9$).", "2/1 2", "n; c[n]", "2/2 1"],
    ["Two integers $l$ and $r$ with $1 \\le l \\le r \\le 9$.", "1 2", "l r", "2 1"],
    ["One integer $n$ ($1 \\le n \\le 9$).", "4", "n", "0"],
    ["The only line has a weight $w$ and a worth $v$ ($1 \\le w, v \\le 9$).", "4 5", "w v", "0 1"],
    ["The only line has an integer $n$ ($1 \\le n < 10^{100}$).", "120", "n", "012"],
];

#[test]
fn pictures_give_their_layouts() {
    for [format, constraints, sample, layout, illegal] in PICTURES {
        assert_read(&drawn(format, constraints, sample), layout, illegal);
    }
}

#[test]
fn prose_gives_its_layout() {
    for [input, sample, layout, illegal] in PROSE {
        assert_read(&told("", input, sample), layout, illegal);
    }
}

const ROW: &str = "The first line has an integer $n$ ($1 \\le n \\le 9$). \
    The second line has $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le n$)";
const PAIRS: &str = "The first line has an integer $n$ ($2 \\le n \\le 9$). \
    Each of the next $n-1$ lines has two integers $u$ and $v$ ($1 \\le u, v \\le n$).";

#[test]
fn a_rule_that_is_not_enforced_is_listed_as_written() {
    for (story, ending, listed) in [
        ("", ". The jars balance on the beam.", "The jars balance on the beam."),
        (
            "",
            ". The odd jars come first, and some may be equal.",
            "The odd jars come first, and some may be equal.",
        ),
        ("It is guaranteed that a winner exists.", ".", "It is guaranteed that a winner exists."),
        ("It is guaranteed that:\nthe input has a winner.", ".", "the input has a winner."),
        ("You are given $n$ distinct weights.", ".", "You are given $n$ distinct weights."),
        (
            "",
            ". Additional constraint on the input: the process described above made it.",
            "Additional constraint on the input: the process described above made it.",
        ),
        ("Every sock has a twin, except one.", ".", "Every sock has a twin, except one."),
        ("", ". The numbers add up to 6.", "The numbers add up to 6."),
        ("", ". The first number is the largest.", "The first number is the largest."),
        ("", ". They are given in order.", "They are given in order."),
        ("You can assume that an answer exists.", ".", "You can assume that an answer exists."),
        // The sample breaks this one.
        ("", ". It is guaranteed that $a_i < n$.", "It is guaranteed that $a_i < n$."),
    ] {
        let reading = read(&told(story, &format!("{ROW}{ending}"), "3/3 1 2"));
        assert!(allows(&described(&reading), "3/3 3 3"));
        assert_eq!(reading.unchecked.last().map(String::as_str), Some(listed));
    }
    let hidden = read(&told(
        "",
        &format!("{ROW} — the weights, no two neighbours of which touch."),
        "2/1 2",
    ));
    assert!(matches!(&hidden.unchecked[..], [only] if only.ends_with("touch.")), "{hidden:?}");
}

#[test]
fn blank_lines_between_cases_are_listed() {
    let input = "The first line has the number of test cases $t$ ($1 \\le t \\le 9$). A block starts with an empty line. Its second line has an integer $n$ ($1 \\le n \\le 9$).";
    assert_eq!(read(&told("", input, "2//3//4")).unchecked, ["A block starts with an empty line."]);
}

#[test]
fn what_says_nothing_more_is_not_listed() {
    let input = format!(
        "{ROW} — the weights. The numbers are separated by spaces. Some may be equal. If $a_i = 1$, the jar is light."
    );
    assert_read(&told("Find the heaviest jar.", &input, "2/1 2"), "n; a[n]", "2/1 3");
}

#[test]
fn the_story_and_the_samples_together_give_a_structure() {
    assert_read(&told("You are given a tree.", PAIRS, "3/1 2/3 2"), "n; n-1 { u v }", "3/1 2/2 1");
    assert_read(
        &told("You are given a permutation.", &format!("{ROW}."), "3/3 1 2"),
        "n; a[n]",
        "2/1 1",
    );

    let hinted = read(&told("Count the pairs.", PAIRS, "3/1 2/3 2"));
    assert!(matches!(&hinted.unchecked[..], [only] if only.contains("tree")), "{hinted:?}");
    assert_read(&told("Count the pairs.", PAIRS, "3/1 2/2 1"), "n; n-1 { u v }", "2/1 3");
}

#[test]
fn a_missing_bound_is_taken_from_the_samples_and_listed() {
    let reading = read(&told(
        "",
        "The first line has an integer $n$ ($1 \\le n \\le 9$). The second line has $n$ integers $a_i$.",
        "2/105 40",
    ));
    let description = described(&reading);
    assert!(
        allows(&description, "1/70")
            && !allows(&description, "1/106")
            && !allows(&description, "1/39")
    );
    assert!(
        matches!(&reading.unchecked[..], [own, ours] if own.contains("second line") && ours.contains("samples")),
        "{reading:?}"
    );
}

#[test]
fn a_misfit_names_the_line_and_keeps_what_was_found() {
    let reading = read(&told("", &format!("{ROW}."), "2/1 2/7 7 7"));
    let cause = reading.misfit.unwrap().in_brief();
    assert!(cause.contains("line 3 of sample 1, `7 7 7`"), "{cause}");
    assert_eq!(reading.layout.as_deref(), Some("n; a[n]"));
    assert!(reading.constraints.contains(&"1 <= n <= 9".into()));
}

#[test]
fn two_layouts_that_both_fit_are_both_shown() {
    let input = "The first line has integers $n$ and $m$ ($1 \\le n, m \\le 9$). The second line has the numbers $a_i$ ($1 \\le a_i \\le 9$).";
    let cause = read(&told("", input, "2 2/3 4")).misfit.unwrap().in_brief();
    assert!(cause.contains("`n m; a[n]`") && cause.contains("`n m; a[m]`"), "{cause}");
    let guessed = read(&told("", input, "3 2/3 4"));
    assert_eq!(guessed.layout.as_deref(), Some("n m; a[m]"));
    assert!(guessed.unchecked.last().unwrap().contains("`a[m]` is taken from the samples"));
}

#[test]
fn an_endless_section_is_refused() {
    let cause = read(&told("", &format!("{ROW}. ").repeat(100), "1/1")).misfit.unwrap().in_brief();
    assert!(cause.contains("too much"), "{cause}");
}

/// Cuts a stretch out of `text`, or puts in something that the readers give meaning to.
fn mutated(text: &str, random: &mut Random) -> String {
    const INSERTS: &[&str] = &[
        "$",
        "`",
        "\"",
        "(",
        ")",
        "{",
        "}",
        "_",
        "\\",
        "[",
        "…",
        "é",
        "'",
        ".",
        ",",
        "\n",
        "-1",
        "0",
        "^",
        " n lines ",
        "\\texttt{",
        "99999999999999999999",
    ];
    let mut letters = Vec::from_iter(text.chars().map(String::from));
    for _ in 0..=random.below(3) {
        let at = random.below(letters.len() + 1);
        let end = (at + random.below(4)).min(letters.len());
        letters.splice(at..end, (!random.one_in(3)).then(|| random.pick(INSERTS).to_owned()));
    }
    letters.concat()
}

#[test]
fn a_damaged_statement_is_refused_or_gives_a_description_that_its_sample_meets() {
    let (mut random, mut accepted) = (Random::new(21), 0);
    for _ in 0..4 {
        let mut all = Vec::new();
        for [format, constraints, sample, ..] in PICTURES {
            all.push(drawn(
                &mutated(format, &mut random),
                &mutated(constraints, &mut random),
                sample,
            ));
        }
        all.extend(
            PROSE.iter().map(|[input, sample, ..]| told("", &mutated(input, &mut random), sample)),
        );
        for statement in all {
            let reading = read(&statement);
            if reading.misfit.is_none() {
                let description = described(&reading);
                assert!(allows(&description, &statement.samples[0].0), "{statement:?}");
                assert!(InputSpace::new(description).is_ok(), "{statement:?}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 20, "only {accepted} were read");
}
