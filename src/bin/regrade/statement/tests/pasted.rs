//! Each pasted spelling means what its plain spelling does.

use super::described;

/// For each layout, pasted lines and their plain readings.
#[rustfmt::skip]
pub const READINGS: &[(&str, &[(&str, &str)])] = &[
    ("n m", &[
        ("−10⁹ ≤ n ≤ 2·10⁵", "-1000000000 <= n <= 200000"),
        ("n ≠ m, n ≥ 2 × 3 ⋅ 4", "n != m; n >= 24"),
        ("n ≤ 2e5; m ≤ 1.5e3", "n <= 200000; m <= 1500"),
        ("n ≤ 200,000; m ≤ 1 000 000", "n <= 200000; m <= 1000000"),
        (r"$n \le 2.5 \times 10^{18}$; m \lt 200\,000", "n <= 2500000000000000000; m < 200000"),
        ("`n == m`", "n = m"),
        ("$n \\le 1$ $000$", "n <= 1000"),
        ("decimal(n, 3); n >= 1e-3", "decimal(n, 3); n >= 0.001"),
        ("n <= 2 x 10**5", "n <= 200000"),
        (r"m \leq \min\left(\frac{n(n-1)}{2}, 10 ^ 5\right)", "m <= min(n*(n-1)/2, 100000)"),
        (r"m \le \lfloor \dfrac{n}2 \rfloor", "m <= n/2"),
        (r"\mathrm{n} \neq nm", "n != n*m"),
        ("\u{feff}Constraints:\r\n- 1 <= n.\r\n• `m <= 5`,\r\n2. (n <= 9)", "1 <= n; m <= 5; n <= 9"),
        ("n and m are different integers between 1 and 50, inclusive.", "1 <= n <= 50; 1 <= m <= 50; n != m"),
        ("n is an even integer such that 2 ≤ n ≤ 8.", "n % 2 = 0; 2 <= n <= 8"),
        ("n is in the range [1, 9]; m in [0, 5]", "1 <= n <= 9; 0 <= m <= 5"),
        ("n is 0 or 1; m = 1, 2", "n in {0, 1}; m in {1, 2}"),
        (r"n \in \{1, 2, \dots, m\}", "1 <= n <= m"),
        ("All input values are integers.\nn and m are integers.", ""),
        (r"n \equiv 1 \pmod 4; n divides m", "(n - 1) % 4 = 0; m % n = 0"),
        (r"\color{red}{n = 1}", "n = 1"),
        ("(1≤𝑛≤9; 0≤𝑚≤𝑛)", "1 <= n <= 9; 0 <= m <= n"),
        ("The only line contains two integers 𝑛\n and 𝑚\n (2≤𝑛≤9\n; 𝑚≤𝑛\n) — the number of rows and columns.", "2 <= n <= 9; m <= n"),
        ("(1 ≤ n, m ≤ 40; n ≤ 3m)", "1 <= n, m <= 40; n <= 3m"),
        ("(1 ≤ n, m; n ≤ 40, m ≤ 9)", "1 <= n, m; n <= 40, m <= 9"),
        ("1 ≤ n, m ≤ 40 and n ≠ m", "1 <= n, m <= 40; n != m"),
        ("1 ≤ n, m and n + m ≤ 9", "1 <= n, m; n + m <= 9"),
        ("- 1 <= n\n- 2 <= m\nn <= 9", "1 <= n; 2 <= m; n <= 9"),
        ("n is even, 1 ≤ n, m ≤ 40, m is odd", "n % 2 = 0; 1 <= n, m <= 40; m % 2 = 1"),
        (r"\{n, m\} \neq \{1, 2\}", "(min(n, m), max(n, m)) != (1, 2)"),
        ("n in [1,100]; m is 1, 2, …, 5", "1 <= n <= 100; 1 <= m <= 5"),
        ("n ≤ (100+5); m ≤ 1,018", "n <= 5 * 21; m <= 2 * 509"),
        ("Constraints\n- 1 <= n <= 1024\n- 2 <= m <= 256 - 1", "1 <= n <= 2^10; 2 <= m <= 255"),
        ("- 9 <= n\n- m <= 5\nn <= 9", "9 <= n; m <= 5; n <= 9"),
        ("n is an integer between \n1 and \n9.\nm ≤ 5", "1 <= n <= 9; m <= 5"),
        ("n≤2×10 \n5\n \nm≤ \n2\nn(n−1)\n\u{200b}\n ", "n <= 200000; m <= n*(n-1)/2"),
        ("n\n≤\n1\n0\n2\nn≤10 \n2\n \n2\n≤\nm\n2≤m", "n <= 100; 2 <= m"),
    ]),
    ("N; A[N]", &[
        (r"1 \le A _ i \le N\ (1 \le i \le N)", "1 <= A <= N"),
        ("1≤Ai≤N(1≤i≤N)", "1 <= A <= N"),
        ("1 ≤ A_1, A_2, …, A_N ≤ 9", "1 <= A <= 9"),
        ("A_i ≠ A_j if i ≠ j", "distinct(A)"),
        (r"i \neq j \implies A_i \neq A_j", "distinct(A)"),
        ("The elements of A are pairwise distinct.", "distinct(A)"),
        ("1 ≤ A_1 < A_2 < … < A_N ≤ 9", "increasing(A); A >= 1; A <= 9"),
        ("A_i < A_{i+1} (1 ≤ i ≤ N-1)", "increasing(A)"),
        ("A_i ≥ A_{i-1} for all 2 ≤ i ≤ N", "sorted(A)"),
        ("A_i < A_j (1 ≤ i < j ≤ N)", "increasing(A)"),
        ("A is sorted in non-decreasing order.", "sorted(A)"),
        ("A is sorted in strictly decreasing order.", "A[i] > A[i+1]"),
        ("(A_1, …, A_N) is a permutation of (1, 2, …, N).", "permutation(A)"),
        (r"\sum_{i=1}^{N} A_i \le 9; \sum_{1 \le i \le N} A_i \ge 2", "sum(A) <= 9; sum(A) >= 2"),
        ("A_1 < A_2 < … < A_N are integers.", "increasing(A)"),
        ("(1 ≤ N ≤ 5; A_i ≠ A_j if i ≠ j)", "1 <= N <= 5; distinct(A)"),
        ("A is a permutation of 0, 1, …, N-1", "permutation(A, 0, N-1)"),
        ("A_1 + A_2 + … + A_N = 9", "sum(A) = 9"),
        ("1 ≤ A_i ≤ N or A_i = -1", "1 <= A <= N or A = -1"),
        ("1≤A \ni\n\u{200b}\n ≤10 \n9\n \nA \ni\n\n \n\u{e020}\n=A \nj\n\t\n  (i\n\u{e020}\n=j)", "1 <= A <= 10^9; distinct(A)"),
        ("∑ \ni=1\nN\n\u{200b}\n A \ni\n\u{200b}\n ≤9", "sum(A) <= 9"),
        ("1≤A1<A2<…<AN≤9", "increasing(A); A >= 1; A <= 9"),
        ("A does not contain duplicate values.", "distinct(A)"),
        ("Ai != Ai+1", "A[i] != A[i+1]"),
        ("1 <= A[i] < A[i + 1] <= 9", "1 <= A; increasing(A); A <= 9"),
        ("max(A\u{200b}i) <= N", "A <= N"),
        ("A contains each of 1, 2, …, N exactly once.", "permutation(A)"),
        ("There is at least one i such that A_i = 2.", "1 <= count(A, 2)"),
    ]),
    ("N M; M { u v w }", &[
        ("If i ≠ j, then (u_i, v_i) ≠ (u_j, v_j).", "distinct(u, v)"),
        ("u_i ≠ u_j or v_i ≠ v_j, if i ≠ j", "distinct(u, v)"),
        ("All pairs (ui, vi) are distinct.", "distinct(u, v)"),
        ("All the pairs [ui, vi] are unique.", "distinct(u, v)"),
        ("(u_1, v_1), (u_2, v_2), …, (u_M, v_M) are all different.", "distinct(u, v)"),
        (r"u < v; \{u_i, v_i\} \neq \{u_j, v_j\} (i \neq j)", "u < v; distinct(u, v)"),
        ("1 <= u, v <= N; u != v; {u_i, v_i} != {u_j, v_j}", "1 <= u, v <= N; u != v; simple(u, v, N)"),
        ("u_1 < … < u_M < v_1 < … < v_M", "increasing(u, v); u[M] < v[1]"),
        ("1 <= sum(u), sum(v) <= 9", "1 <= sum(u) <= 9; 1 <= sum(v) <= 9"),
        ("1 ≤ u < v ≤ N; There are no repeated edges.", "1 <= u < v <= N; simple(u, v, N)"),
        ("1 ≤ u, v ≤ N; You can travel between any two towns along the roads.", "1 <= u, v <= N; connected(u, v, N)"),
        ("1 ≤ u, v ≤ N, w ≤ 9, for each query", "1 <= u, v <= N, w <= 9"),
        ("1 ≤ u < v ≤ N\nThe given graph is simple and connected.", "1 <= u < v <= N; simple(u, v, N); connected(u, v, N)"),
    ]),
    ("N; S", &[
        ("S is a string of length N consisting of lowercase English letters.", "|S| = N; S in [a-z]"),
        ("$S$ is a string of length between $1$ and $9$ (inclusive) consisting of `o` and `x`.", "1 <= |S| <= 9; S in [ox]"),
        ("S[i] in ['a', 'b']", "S in [ab]"),
        ("S in [\"]\",',', ' ', '\\'']", r"S in [\]\, ']"),
        ("S in [a, -, c]", r"S in [a\-c]"),
        ("S in [a,b,c]", "S in [abc]"),
        ("S in [a-c, 0-2, '_']", "S in [abc012_]"),
        ("S in [a-c, ]", r"S in [abc\,\ ]"),
        ("S in [.,^]", r"S in [.\,\^]"),
        ("S consists of only lowercase English letters if it is non-empty.", "S in [a-z]"),
        ("S consists only of digits.", "S in [0-9]"),
        ("S consists of digits.", "S in [0-9]"),
        ("S consists of N lowercase Latin letters.", "|S| = N; S in [a-z]"),
        ("S consists of N `p`s and 2 `q`s.", "count(S, \"p\") = N; count(S, \"q\") = 2; |S| = N + 2; S in [pq]"),
        ("S consists of 's' and 't' with length at most 5.", "S in [st]; |S| <= 5"),
        ("The length of S is between 1 and 9.", "1 <= S.length <= 9"),
        ("The length of S, |S|, satisfies 1 ≤ |S| ≤ 9.", "1 <= S.length <= 9"),
        ("1 ≤ |S| ≤ 9", "1 <= S.length <= 9"),
        ("'a' <= S[i] <= 'f'", "S in [a-f]"),
        ("S_i is `L` or `R` (1 ≤ i ≤ N).", "S in [LR]; |S| = N"),
        ("S in [abc]; `a` and `b` each appear exactly once in S.", "S in [abc]; count(S, \"a\") = 1; count(S, \"b\") = 1"),
        ("S consists of the digits 0 and 1.", "S in [01]"),
        ("S consists of # and .", "S in [#.]"),
        ("S consists of . and #.", "S in [.#]"),
        ("S consists of `(`, `)`, and `.`.", "S in [().]"),
        ("S consists of English letters, digits and spaces.", "S in [a-zA-Z0-9 ]"),
        ("S[i] is either '0' or '1'.", "S in [01]"),
        ("S is a non-empty binary string.", "1 <= |S|; S in [01]"),
        ("S is `Yes` or `No`.", "S in {Yes, No}"),
        ("S in [ab]; S contains at least two `a`s.", "S in [ab]; 2 <= count(S, \"a\")"),
    ]),
    ("T; T { N; S }", &[
        ("The sum of N over all test cases does not exceed 2⋅10^5.", "sum(N) <= 200000"),
        ("S_i is `L` or `R`; |S| = N", "S in [LR]; |S| = N"),
    ]),
    ("x_1 x_2; H W; H { A[W] }", &[
        ("1 ≤ x_i ≤ 5", "1 <= x1, x2 <= 5"),
        ("0 ≤ A_{i,j} ≤ 9 (1 ≤ i ≤ H, 1 ≤ j ≤ W)", "0 <= A <= 9"),
        ("The sum of A is equal to 9.", "sum(sum(A)) = 9"),
        ("There is exactly one 0 in A.", "sum(count(A, 0)) = 1"),
        ("A_{i,1}, A_{i,2}, …, A_{i,W} are distinct.", "distinct(A)"),
    ]),
    ("n; n { from to }; limit; s", &[
        ("1 <= from_i, to_i <= n; n is not limit", "1 <= from; 1 <= to; from <= n; to <= n; n != limit"),
        ("The length of s is limit.", "s.length = limit"),
    ]),
    ("hi; n; h[n]", &[("h_i ≤ hi", "h <= hi")]),
    ("n; w[n]", &[("w in [ab]; w is sorted", "w in [ab]; sorted(w)")]),
    ("N; P[N-1]", &[("1 ≤ P_i < i", "1 <= P_i <= i"), ("1 ≤ P_i ≤ i-1", "1 <= P_i <= i")]),
    ("Q; Q { 1 x | 2 y | 3 x }", &[
        ("For queries of the second type, 1 ≤ y ≤ 9.", "1 <= y <= 9"),
        ("x ≤ 5 in queries of type 1 or 3.", "x <= 5"),
    ]),
];

#[test]
fn pasted_lines_mean_what_their_plain_spellings_do() {
    for (layout, lines) in READINGS {
        let meaning = |text| {
            let description = described(layout, text);
            let rules = description.constraints.iter().map(|each| format!("{:?}", each.rule));
            let mut rules = Vec::from_iter(rules);
            rules.sort();
            (rules, Vec::from_iter(description.names.iter().map(|name| name.is_text)))
        };
        for (pasted, plain) in *lines {
            assert_eq!(meaning(pasted), meaning(plain), "{pasted}");
        }
    }
}

#[test]
fn a_constraint_points_into_the_text_as_it_was_pasted() {
    let text = "• $1 \\leq n$\n• n ≤ 10⁵, n ≠ 7";
    let constraints = described("n", text).constraints;
    let quoted = Vec::from_iter(constraints.iter().map(|each| &text[each.span.clone()]));
    assert_eq!(quoted, ["1 \\leq n", "n ≤ 10⁵", "n ≠ 7"]);
}
