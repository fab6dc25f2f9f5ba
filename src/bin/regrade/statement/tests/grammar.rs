//! What each construct allows, shown by inputs on both sides of it.

use super::{assert_tells_apart, described, is_legal};

/// A layout, constraints, legal inputs and illegal ones.
#[rustfmt::skip]
pub const CASES: &[(&str, &str, &str, &str)] = &[
    ("l r n", "1 <= l <= r <= n", "1 1 1, 2 3 3", "0 1 1, 2 1 3, 1 3 2"),
    ("n m", "1 <= n, m <= 1,000", "1 1000, 1000 1", "0 1, 1 0, 1001 1, 1 1001"),
    ("n m", "1 <= n <= 5, 2 <= m <= 9", "5 9, 1 2", "6 9, 5 1"),
    ("u v n", "1 <= u, v <= n, u != v", "1 2 2", "1 1 2, 1 3 2, 3 1 2"),
    ("n; p[n]", "1 <= p[i] <= i", "3/1 2 1", "3/1 3 1, 2/2 1"),
    ("n; p[n-1]", "1 <= p_i < i (2 <= i <= n)", "3/1 2, 1/", "3/2 1, 3/1 3"),
    ("n; p[n]", "0 <= p_i <= i (0 <= i < n)", "2/0 1", "2/1 1, 2/0 2"),
    ("n; a[n]", "a_i > 0 (2 <= i <= n)", "2/0 1", "2/1 0"),
    ("n k; a[n]", "1 <= a_k <= 5", "2 1/1 5", "2 1/1 6"),
    ("n; a[n]", "a[1] = 1; a[n] = 9", "3/1 5 9", "3/2 5 9, 3/1 9 5"),
    ("n; a[n]", "0 = a_1 < a_2 < ... < a_n = 9", "3/0 5 9", "3/1 5 9, 3/0 5 8, 3/0 0 9"),
    ("n; n { a[n] }", "a[i][i] = 0", "2/0 1/1 0", "2/0 1/1 1, 2/1 0/0 0"),
    ("n m", "m = n*(n-1)/2 + 2n - n % 2", "3 8, 4 14", "3 9"),
    ("n m", "m = n / 2", "-3 -2, 3 1", "-3 -1"),
    ("n m", r"\frac{n}{2} \le m", "3 2, 4 2", "3 1"),
    ("n m", "m <= min(n, 5); m >= max(-n, -2^2)", "9 5, 9 -4, 2 -2", "9 6, 3 4, 9 -5"),
    ("x", "|x| <= 2^3-1", "7, -7", "8, -8"),
    ("x", "-2^127 <= x <= 2^127-1; x != 0", "-170141183460469231731687303715884105728", "0"),
    ("x y", "x*y <= 10^18", "1000000000 1000000000", "18446744073709551616 18446744073709551616"),
    ("s t", r"s, t in [a-c\]\-;]; |s| < len(t); t.length = 3", "a ]-;", "d abc, abc abc, a ab"),
    ("h w; h { s }", "s in [.#]; |s| = w", "2 2/.#/##", "2 2/.#/#, 1 1/x"),
    ("h; h { s }", "s in [.#]; count(s, \"#\") = 1", "2/../.#", "2/.#/.#, 1/."),
    ("h; h { s }", "s in [.#]; count(s[i], \"#\") = 1", "2/#./.#", "2/../.#"),
    ("t; t { n; s }", "s in [.#]; count(s, \"#\") = 1", "2/1/#/1/#", "2/1/#/1/."),
    ("n; a[n]", "count(a, 0) >= 2", "3/0 1 0", "3/0 1 1"),
    ("x op add", "x in {-1, 1,100}; op in {add, del}", "-1 add 0, 100 del 0", "0 add 0, 1 mul 0"),
    ("t; t { n; a[n] }", "distinct(a); sum(n) <= 3", "2/1/5/2/5 6", "1/2/5 5, 2/2/1 2/2/1 2"),
    ("t; t { n; a[n] }", "sum(a) = n", "2/1/1/2/0 2", "2/1/2/2/0 1"),
    ("t; t { n; n { k } }", "The sum of k over all test cases is at most 3", "2/1/1/1/2", "2/1/2/1/2"),
    ("m; m { x y }", "distinct(x, y)", "2/1 2/2 1, 2/1 1/1 2", "2/1 2/1 2"),
    ("x y z", "distinct(x, y, z)", "1 2 3", "1 2 1"),
    ("n; a[n]; b[n]", "sorted(a); increasing(b); a < b", "2/1 1/2 3", "2/1 0/2 3, 2/1 1/2 2, 2/1 3/2 3"),
    ("n; p[n]", "permutation(p)", "3/2 3 1", "3/0 1 2, 3/1 1 2"),
    ("n; p[n]", "0 <= p < n; permutation(p)", "3/0 2 1", "3/1 2 3"),
    ("n; n-1 { u v }", "0 <= u, v < n; tree(u, v, n)", "3/0 1/2 1, 1", "3/0 1/1 0"),
    ("q; q { 1 x | 2 x y | \"end\" }", "x < y; 0 < x", "3/1 9/2 1 2/end", "1/2 2 1, 1/1 0, 1/3"),
    ("n; k[n]; n { a[k] }", "a <= k", "2/1 2/1/2 2", "2/1 2/2/2 2, 2/1 2/1/2"),
    ("a[n] b[n]", "a < b; n <= 2", "1 2, 1 2 3 4", "1 2 3, 2 1, 1 1 1 2 2 2"),
    ("nums[] k", "k <= nums.length", "5 5 2, 0", "5 5 3"),
    ("edges[] { u v }; k", "edges.length = k; edges[i][0] < edges[i][1]", "1 2/3 4/2", "1 2/2, 2 1/1"),
    ("h; h { a[w] }", "w <= 2", "2/1 2/3 4", "2/1 2/3, 1/1 2 3"),
    ("t; t { a[n]; b[n] }", "n <= 2", "2/1/2/1 2/3 4", "1/1/2 3"),
    ("grid[] { s }", "s in [ab]; n == grid[i].length == grid.length", "ab/ba", "ab/b, ab"),
    ("q; q { 1 x | 2 x | 3 }", "There is at least one query of type 2.", "2/1 5/2 5, 2/2 1/2 1", "2/1 5/3, 0"),
    ("h w; S_i S_j", "S_i <= h; S_j <= w", "1 2/1 2", "1 2/2 1"),
    ("a b", "(a, b) != (1, 1)", "1 2, 2 1", "1 1"),
];

#[test]
fn each_construct_allows_just_what_it_says() {
    for (layout, constraints, legal, illegal) in CASES {
        assert_tells_apart(&described(layout, constraints), legal, illegal);
    }
}

/// Which vertices reach which in one step or more.
fn closure(edges: &[(usize, usize)], is_directed: bool) -> [[bool; 4]; 4] {
    let mut reaches = [[false; 4]; 4];
    for &(u, v) in edges {
        reaches[u][v] = true;
        reaches[v][u] |= !is_directed;
    }
    for step in 0..64 {
        let (via, from, to) = (step / 16, step / 4 % 4, step % 4);
        reaches[from][to] |= reaches[from][via] && reaches[via][to];
    }
    reaches
}

#[test]
fn graph_properties_agree_with_their_definitions_on_every_small_graph() {
    let descriptions = ["simple", "connected", "tree", "acyclic"]
        .map(|property| described("n m; m { u v }", &format!("{property}(u, v, n)")));
    for (n, m) in (1..=4_usize).flat_map(|n| (0..=3).map(move |m| (n, m))) {
        for code in 0..(n * n).pow(m) {
            let edge = |at| code / (n * n).pow(at) % (n * n);
            let edges = Vec::from_iter((0..m).map(|at| (edge(at) / n, edge(at) % n)));
            let copies =
                |u, v| edges.iter().filter(|&&edge| edge == (u, v) || edge == (v, u)).count();
            let is_connected = (1..n).all(|vertex| closure(&edges, false)[0][vertex]);
            let wanted = [
                edges.iter().all(|&(u, v)| u != v && copies(u, v) == 1),
                is_connected,
                is_connected && edges.len() == n - 1,
                (0..n).all(|vertex| !closure(&edges, true)[vertex][vertex]),
            ];
            let lines =
                String::from_iter(edges.iter().map(|(u, v)| format!("/{} {}", u + 1, v + 1)));
            let text = format!("{n} {m}{lines}");
            assert_eq!(descriptions.each_ref().map(|each| is_legal(each, &text)), wanted, "{text}");
        }
    }
}
