//! Wrong solutions as predicates: each says whether its bug shows on an input's numbers.

pub struct PlantedBug {
    pub name: &'static str,
    pub layout: &'static str,
    pub constraints: &'static str,
    /// A string counts as the codes of its letters.
    pub fails: fn(&[i128]) -> bool,
    /// The tokens of the shortest input on which it fails.
    pub fewest: usize,
}

const fn bug(
    name: &'static str,
    (layout, constraints): (&'static str, &'static str),
    fewest: usize,
    fails: fn(&[i128]) -> bool,
) -> PlantedBug {
    PlantedBug { name, layout, constraints, fails, fewest }
}

const BUILD: (&str, &str) = ("n; h[n]", "1 <= n <= 10^5; 0 <= h[i] <= 10^4");
pub const DRAIN: (&str, &str) = ("n; h[n]", "1 <= n <= 3000; 1 <= h[i] <= 10^9");

fn cut(row: &[i128], peak: usize) -> i128 {
    let side = |walk: &mut dyn Iterator<Item = &i128>| -> i128 {
        walk.scan(row[peak], |lowest, &height| {
            *lowest = height.min(*lowest);
            Some(height - *lowest)
        })
        .sum()
    };
    side(&mut row[..peak].iter().rev()) + side(&mut row[peak..].iter())
}

fn drain(row: &[i128], may_be_peak: impl Fn(&usize) -> bool) -> i128 {
    (0..row.len()).filter(may_be_peak).map(|peak| cut(row, peak)).min().unwrap_or(0)
}

/// How far each vertex is from `start`, in a graph whose edges are `width` numbers each.
fn distances(n: i128, edges: &[i128], start: i128) -> Vec<Option<i128>> {
    let mut far = Vec::from_iter((0..=n).map(|vertex| (vertex == start).then_some(0)));
    for step in 0..n {
        for (u, v) in edges.chunks(2).flat_map(|edge| [(edge[0], edge[1]), (edge[1], edge[0])]) {
            if far[u as usize] == Some(step) {
                far[v as usize].get_or_insert(step + 1);
            }
        }
    }
    far
}

fn spanning_weight(n: i128, edges: &[i128]) -> i128 {
    let (mut edges, mut colours) = (Vec::from_iter(edges.chunks(3)), Vec::from_iter(0..=n));
    edges.sort_by_key(|edge| edge[2]);
    let mut joins = |edge: &&[i128]| {
        let (from, to) = (colours[edge[0] as usize], colours[edge[1] as usize]);
        colours.iter_mut().filter(|colour| **colour == from).for_each(|colour| *colour = to);
        from != to
    };
    edges.into_iter().filter(&mut joins).map(|edge| edge[2]).sum()
}

fn worth(heaps: &[i128], mut room: i128, rank: fn(&[i128]) -> f64) -> f64 {
    let mut heaps = Vec::from_iter(heaps.chunks(2));
    heaps.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    let mut take = |heap: &[i128]| {
        let taken = heap[0].min(room);
        room -= taken;
        (heap[1] * taken) as f64 / heap[0] as f64
    };
    heaps.into_iter().map(&mut take).sum()
}

pub const PLANTED_BUGS: &[PlantedBug] = &[
    bug("skips zeros", BUILD, 4, |t| {
        t[1..].split(|&h| h == 0).filter(|run| !run.is_empty()).count() > 1
    }),
    bug("tallest", DRAIN, 5, |t| {
        let tallest = (0..t.len() - 1).max_by_key(|&at| t[1 + at]).unwrap();
        cut(&t[1..], tallest) != drain(&t[1..], |_| true)
    }),
    bug("strict tops", DRAIN, 5, |t| {
        let h = &t[1..];
        drain(h, |&at| at == 0 || at + 1 == h.len() || h[at] > h[at - 1].max(h[at + 1]))
            != drain(h, |_| true)
    }),
    bug("never the first peak", DRAIN, 4, |t| {
        t[0] > 2 && drain(&t[1..], |&at| at > 0) != drain(&t[1..], |_| true)
    }),
    bug("wraps", DRAIN, 7, |t| drain(&t[1..], |_| true) > i32::MAX.into()),
    bug("rare value", DRAIN, 4, |t| t[0] > 2 && t[t.len() - 1] == 999_999_999),
    bug("narrow product", DRAIN, 5, |t| {
        t.len() > 4
            && (1..t.len() - 2).any(|at| {
                t[at..].iter().min() == Some(&t[at])
                    && t[at] * (t.len() - at) as i128 > i32::MAX.into()
            })
    }),
    bug("last window", ("n k; a[n]", "1 <= k <= n <= 2*10^5; |a[i]| <= 10^9"), 4, |t| {
        let sums =
            Vec::from_iter(t[2..].windows(t[1] as usize).map(|window| window.iter().sum::<i128>()));
        sums.len() > 1 && sums[..sums.len() - 1].iter().max() < sums.last()
    }),
    bug(
        "narrow total",
        (
            "n m; m { u v w }",
            "2 <= n <= 5*10^4; m <= 10^5; 1 <= w <= 10^9; simple(u, v, n); connected(u, v, n)",
        ),
        11,
        |t| spanning_weight(t[0], &t[2..]) > i32::MAX.into(),
    ),
    bug("longest run", ("n; v[n]", "1 <= n <= 1000; 1 <= v[i] <= 5"), 6, |t| {
        let winner =
            (1..=5).find(|&c| 2 * t[1..].iter().filter(|&&v| v == c).count() as i128 > t[0]);
        winner.is_some_and(|c| {
            t[1..].chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).unwrap()[0] != c
        })
    }),
    bug(
        "largest stamp",
        ("n x; c[n]", "1 <= n <= 50; 1 <= x, c[i] <= 10^4; increasing(c)"),
        4,
        |t| {
            let mut fewest = vec![Some(0)];
            for x in 1..=t[1] {
                fewest.push(
                    t[2..]
                        .iter()
                        .filter(|&&c| c <= x)
                        .filter_map(|c| Some(fewest[(x - c) as usize]? + 1))
                        .min(),
                );
            }
            let (used, left) = t[2..].iter().rfold((0, t[1]), |(used, x), c| (used + x / c, x % c));
            fewest.pop().unwrap() != (left == 0).then_some(used)
        },
    ),
    bug(
        "exact cost",
        ("n m c; a[n]; b[m]", "1 <= n, m <= 1000; 1 <= c <= 2*10^15; 10^6 <= a[i], b[i] <= 10^15"),
        5,
        |t| {
            let (a, b) = t[3..].split_at(t[0] as usize);
            a.iter().any(|x| x % 100 > 9 && b.contains(&(t[2] - x)))
        },
    ),
    bug("path through the root", ("n; n-1 { u v }", "2 <= n <= 10^5; tree(u, v, n)"), 11, |t| {
        let far = Vec::from_iter((1..=t[0]).map(|start| distances(t[0], &t[1..], start)));
        let pairs = (1..=t[0] as usize).flat_map(|a| (1..=a).map(move |b| (a, b)));
        let is_through = |&(a, b): &(usize, usize)| {
            far[0][a].zip(far[0][b]).map(|(x, y)| x + y) == far[a - 1][b]
        };
        pairs.clone().filter(is_through).map(|(a, b)| far[a - 1][b]).max()
            < pairs.map(|(a, b)| far[a - 1][b]).max()
    }),
    bug("cycles multiplied", ("n; p[n]", "1 <= n <= 2*10^5; permutation(p)"), 7, |t| {
        let cycle = |start| {
            std::iter::successors(Some(t[start]), |&at| {
                (at != start as i128).then(|| t[at as usize])
            })
            .count()
        };
        let lengths = Vec::from_iter((1..t.len()).map(cycle));
        lengths
            .iter()
            .any(|a| lengths.iter().any(|b| a < b && (2..=*a).any(|d| a % d == 0 && b % d == 0)))
    }),
    bug("below a wall", ("h w; h { s }", "1 <= h, w <= 500; |s| = w; s in [.#]"), 4, |t| {
        let rows = Vec::from_iter(t[2..].chunks(t[1] as usize));
        rows[0][0] == '#' as i128 && rows[rows.len() - 1].iter().all(|&cell| cell == '.' as i128)
    }),
    bug(
        "stale update",
        (
            "n q; a[n]; q { 1 p x | 2 l r }",
            "1 <= n, q <= 5*10^4; 0 <= a[i], x <= 10^9; 1 <= p <= n; 1 <= l <= r <= n",
        ),
        12,
        |t| {
            let (first, queries) = t[2..].split_at(t[0] as usize);
            let (mut right, mut wrong) = (first.to_vec(), first.to_vec());
            queries.chunks(3).any(|query| {
                let at = query[1] as usize - 1;
                if query[0] == 1 {
                    (right[at], wrong[at]) = (query[2], wrong[at] + query[2] - first[at]);
                }
                query[0] == 2
                    && (at..query[2] as usize).map(|at| right[at] - wrong[at]).sum::<i128>() != 0
            })
        },
    ),
    bug(
        "rounded rank",
        ("n c; n { w v }", "1 <= n <= 10^5; 1 <= c <= 10^9; 1 <= w, v <= 10^4"),
        6,
        |t| {
            worth(&t[2..], t[1], |h| h[1] as f64 / h[0] as f64)
                > worth(&t[2..], t[1], |h| (h[1] / h[0]) as f64) * (1.0 + 1e-6)
        },
    ),
    bug("floating root", ("l r", "1 <= l <= r <= 10^18"), 2, |t| {
        let error = |x: i128| (x as f64).sqrt() as i128 - x.isqrt();
        error(t[1]) != error(t[0] - 1)
    }),
    bug(
        "one component",
        ("n m; m { u v }", "1 <= n <= 1000; 0 <= m <= 2000; 1 <= u < v <= n; distinct(u, v)"),
        4,
        |t| {
            let far = distances(t[0], &t[2..], 1);
            t[2..].iter().any(|&end| far[end as usize].is_none())
        },
    ),
    bug(
        "odd cycle of five",
        ("n m; m { u v }", "1 <= n <= 1000; 0 <= m <= 2000; simple(u, v, n)"),
        12,
        |t| {
            let far = distances(t[0], &t[2..], 1);
            let levels = Vec::from_iter(
                t[2..]
                    .chunks(2)
                    .filter(|e| far[e[0] as usize] == far[e[1] as usize])
                    .filter_map(|e| far[e[0] as usize]),
            );
            let has_triangle = t[2..].chunks(2).any(|e| {
                (1..=t[0]).any(|w| {
                    e.iter().all(|&end| {
                        t[2..].chunks(2).any(|f| f.contains(&end) && f.contains(&w) && w != end)
                    })
                })
            });
            !levels.is_empty() && !has_triangle
        },
    ),
    bug(
        "best not reset",
        (
            "t; t { n; a[n] }",
            "1 <= t <= 10^4; 1 <= n <= 2*10^5; 1 <= a[i] <= 10^9; sum(n) <= 2*10^5",
        ),
        6,
        |t| {
            let (mut rest, mut bests) = (&t[1..], Vec::new());
            while let Some((&n, more)) = rest.split_first() {
                bests.push(more[..n as usize].chunk_by(|a, b| a < b).map(<[_]>::len).max());
                rest = &more[n as usize..];
            }
            !bests.is_sorted()
        },
    ),
];
