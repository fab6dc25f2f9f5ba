//! Trees, classes, reals and booleans, as a function gets them.

use std::collections::{HashSet, VecDeque};

use strum::VariantArray;

use super::every_input;
use crate::description::input::Input;
use crate::description::{Description, parse};
use crate::inputs::fixtures::{FIXTURES, space, text};
use crate::inputs::recipe::Recipe;
use crate::inputs::search::stages;
use crate::inputs::shapes::Shape;
use crate::inputs::shrink::tests::smallest_failing;
use crate::inputs::space::InputSpace;
use crate::model::value::{TypedValue, arguments};

/// Built from the level order alone, so that it shares nothing with the code under test.
#[derive(Clone, Default, PartialEq)]
struct PlainTree(Option<Box<(PlainTree, i128, PlainTree)>>);

impl PlainTree {
    fn of(order: &TypedValue) -> Self {
        fn at(order: &[TypedValue], place: usize) -> PlainTree {
            let Some(&TypedValue::Integer(value)) = order.get(place) else {
                return PlainTree(None);
            };
            let before = order[..place].iter().filter(|it| **it != TypedValue::Null).count();
            PlainTree(Some(Box::new((at(order, 2 * before + 1), value, at(order, 2 * before + 2)))))
        }
        at(&order.items().unwrap(), 0)
    }

    fn fold<T: Clone>(&self, empty: &T, join: &dyn Fn(T, i128, T) -> T) -> T {
        let node = |(left, value, right): &(Self, i128, Self)| {
            join(left.fold(empty, join), *value, right.fold(empty, join))
        };
        self.0.as_deref().map_or(empty.clone(), node)
    }

    fn values(&self) -> Vec<i128> {
        self.fold(&Vec::new(), &|left, value, right| [left, vec![value], right].concat())
    }

    fn height(&self) -> usize {
        self.fold(&0, &|left, _, right| 1 + left.max(right))
    }

    fn mirrored(&self) -> Self {
        self.fold(&Self(None), &|left, value, right| Self(Some(Box::new((right, value, left)))))
    }
}

fn trees(space: &InputSpace, input: &Input) -> Vec<PlainTree> {
    space.description().arguments(input).iter().map(PlainTree::of).collect()
}

fn shown(values: Vec<TypedValue>) -> String {
    Vec::from_iter(values.iter().map(ToString::to_string)).join(" ")
}

fn values(text: &str) -> Vec<TypedValue> {
    arguments(text).unwrap().into_iter().map(|(_, value)| value).collect()
}

const SHELF: (&str, &str) = (
    r#"size; calls[] { "read" book | "holds" other }"#,
    "1 <= size <= 100; 0 <= book, other <= 10^4; 1 <= calls.length <= 1000",
);

const TYPED: &[(&str, &str)] = &[
    ("root[]; k", "binarytree(root); 0 <= |root| <= 30; -9 <= root[i], k <= 9"),
    ("n; p[n]; q[]", "bst(p); complete(q); boolean(q); 0 <= n, |q| <= 9; 1 <= p[i] <= 20"),
    (
        "trees[] { trees[] }",
        "binarytree(trees); 1 <= |trees|, |trees[i]| <= 5; trees[i][j] in {1, 2}",
    ),
    (
        "head[]; lists[] { b[] }",
        "linkedlist(head); boolean(b); 0 <= |head|, head[i] <= 5; 1 <= |lists|, |b| <= 4",
    ),
    (
        "x; n; n { y z }",
        "decimal(x, y, 3); fixed(z, 2); -1.5 < x < 10^-2; 1 <= n <= 5; -1 <= y <= z <= 2",
    ),
    ("(n) (m) grid[n] { s }; w[]", "s, w in [ab]; |s| = m; 1 <= n, m, |w|, |w[i]| <= 4"),
    (
        r#"calls[] { "add" w | "clear" | "sum" a[]; k }"#,
        "1 <= |calls|, |w|, |a|, k <= 9; w in [a-z]; |a[i]| <= 5",
    ),
    SHELF,
];

#[test]
fn text_arguments_and_the_strict_form_all_read_back() {
    let typed = TYPED.iter().map(|(layout, rules)| space(layout, rules));
    for space in typed.chain(FIXTURES.iter().map(|fixture| fixture.space())) {
        let original = space.description();
        let description =
            &parse(&original.strict_layout(), &original.strict_constraints()).unwrap();
        assert_eq!(description.strict_constraints(), original.strict_constraints());
        assert_eq!(description.parameters(), original.parameters());
        for input in (0..20).map(|seed| space.make(&Recipe::new(seed, Some(7), None))) {
            let text = text(&space, &input);
            assert_eq!(description.read(&text).unwrap(), input, "{text}");
            let again = match description.methods() {
                Some(_) => {
                    description.input_of_class_arguments(&description.class_arguments("C", &input))
                }
                None => description.input_of_arguments(&description.arguments(&input)),
            };
            assert_eq!(again.unwrap(), input, "{text}");
        }
    }
}

#[test]
fn values_are_printed_and_passed_as_people_write_them() {
    let kinds = "binarytree(root); decimal(x, 3); fixed(y, 2); boolean(b)";
    let description = parse("root[]; x[] y b", kinds).unwrap();
    let given = values("[1,null,2,3,null] [2.50000,-1e-3,7] -0.5 true");
    let input = description.input_of_arguments(&given).unwrap();
    assert_eq!(description.print(&input), b"1 null 2 3\n2.5 -0.001 7 -0.50 true\n");
    let untidy = "\u{feff}1  null 2 3 null \r\n2.50 -.001 7.0 -0.5 1\r\n\r\n";
    assert_eq!(description.read(untidy).unwrap(), input);
    assert_eq!(shown(description.arguments(&input)), "[1,null,2,3] [2.5,-0.001,7.0] -0.50 true");
}

#[test]
fn arguments_that_do_not_fit_are_named() {
    let function = parse("n; a[n]; root[]; x; e[] { u v }", "bst(root); decimal(x, 1)").unwrap();
    let class = parse(SHELF.0, SHELF.1).unwrap();
    let as_function: fn(&Description, &[TypedValue]) -> _ = Description::input_of_arguments;
    for (description, given, cause) in [
        (&function, "1 [1]", "expected 5 arguments (n, a, root, x, e), but found 2"),
        (&function, "2 [1] [] 0 []", "`a` does not fit: expected a list of 2, but found one of 1"),
        (
            &function,
            r#"1 ["1"] [] 0 []"#,
            r#"`a` does not fit: expected an integer, but found "1""#,
        ),
        (&function, "1 [1] [1,null,null,2] 0 []", "`root` does not fit: a node of the tree has no"),
        (&function, "1 [1] [] 0.25 []", "`x` does not fit: expected a number with at most 1"),
        (&function, "1 [1] [] 0 [[1,2,3]]", "`e` does not fit: an entry of 3 values is too long"),
        (&class, r#"["Shelf","pop"] [[1],[]]"#, r#"there is no method "pop""#),
        (&class, r#"["Shelf","read"] [[1],[[]]]"#, "in call 1, of `read`, `book` does not fit"),
        (&class, r#"["Shelf","read"] [[1]]"#, "two equally long lists"),
    ] {
        let read =
            description.methods().map_or(as_function, |_| Description::input_of_class_arguments);
        let said = read(description, &values(given)).unwrap_err().in_brief();
        assert!(said.contains(cause), "{given}: {said}");
    }
}

#[test]
fn every_tree_of_a_kind_is_listed_once() {
    for (rules, count) in [
        ("binarytree(t); t[i] = 1", 1 + 1 + 2 + 5 + 14 + 42 + 132 + 429),
        ("full(t); t[i] = 1", 1 + 1 + 1 + 2 + 5),
        ("complete(t); t[i] = 1", 8),
        ("perfect(t); t[i] = 1", 4),
        ("bst(t); 1 <= t[i] <= 3", 1 + 3 + 3 * 2 + 5),
        ("binarytree(t); distinct(t); 1 <= t[i] <= 3", 1 + 3 + 6 * 2 + 6 * 5),
    ] {
        let space = space("t[]", &format!("0 <= |t| <= 7; {rules}"));
        let all = every_input(&space);
        let different = HashSet::<String>::from_iter(all.iter().map(|input| text(&space, input)));
        assert_eq!((all.len(), different.len()), (count, count), "{rules}");
    }
}

#[test]
fn the_largest_trees_are_of_their_kind_and_come_in_every_form() {
    type TreeCheck = fn(&PlainTree, &str) -> bool;
    let kinds: [(&str, usize, TreeCheck); 5] = [
        ("bst(t)", 101, |tree, _| tree.values().is_sorted_by(|a, b| a < b)),
        ("binarytree(t); distinct(t)", 101, |tree, _| {
            HashSet::<_>::from_iter(tree.values()).len() == 101
        }),
        ("complete(t)", 101, |_, text| !text.contains("null")),
        ("perfect(t)", 63, |_, text| !text.contains("null")),
        ("full(t)", 101, |tree, _| {
            tree.fold(&Some(0), &|a, _, b| (a? == b?).then_some(1)).is_some()
        }),
    ];
    for (rules, nodes, holds) in kinds {
        let space = space("t[]", &format!("0 <= |t| <= 101; |t[i]| <= 500; {rules}"));
        let mut heights = HashSet::new();
        for (&shape, seed) in Shape::VARIANTS.iter().cycle().zip(0..40) {
            let input = space.make(&Recipe::new(seed, None, Some(shape)));
            let tree = trees(&space, &input).remove(0);
            assert!(tree.values().len() == nodes && holds(&tree, &text(&space, &input)), "{rules}");
            heights.insert(tree.height());
        }
        assert!(rules != "bst(t)" || heights.contains(&7) && heights.contains(&101), "{heights:?}");
    }
}

#[test]
fn faults_on_trees_are_found_and_pruned_to_the_fewest_nodes() {
    type FailsOnTrees = fn(&[PlainTree]) -> bool;
    let has_lone_right_child: FailsOnTrees = |all| {
        let join = |a: (bool, bool), _, b: (bool, bool)| (true, a.1 || b.1 || !a.0 && b.0);
        all[0].fold(&(false, false), &join).1
    };
    let faults: [(&str, FailsOnTrees, usize); 6] = [
        ("p[]", has_lone_right_child, 2),
        ("p[]", |all| all[0].height() > 9, 10),
        ("p[]", |all| all[0].height() > 2 && all[0].values().len() + 1 == 1 << all[0].height(), 7),
        (
            "p[]",
            |all| all[0] == all[0].mirrored() && HashSet::<_>::from_iter(all[0].values()).len() > 3,
            7,
        ),
        ("p[]; q[]", |all| all[0] == all[1] && all[0].height() > 4, 10),
        (
            "p[]; q[]",
            |all| all[0] != all[1] && all[0].values() == all[1].values() && all[0].height() > 3,
            8,
        ),
    ];
    for (index, (layout, fails, nodes)) in faults.into_iter().enumerate() {
        let rules = |name| format!("binarytree({name}); 0 <= |{name}| <= 200; |{name}[i]| <= 100");
        let names = layout.split("; ").map(|row| &row[..1]);
        let space = space(layout, &Vec::from_iter(names.map(rules)).join("; "));
        let shrunk = smallest_failing(&space, &|input| fails(&trees(&space, input)), 1);
        assert_eq!(space.description().tokens(&shrunk.input), nodes, "fault {index}");
    }
}

#[test]
fn a_cache_that_forgets_a_use_is_caught_in_the_fewest_calls() {
    let space = space(SHELF.0, SHELF.1);
    let results = |input: &Input, renews: bool| {
        let all = space.description().calls(input);
        let [TypedValue::Integer(size)] = all.constructor[..] else { panic!() };
        let (mut books, mut results) = (VecDeque::new(), Vec::new());
        for (method, book) in all.calls {
            if method == 1 {
                results.push(books.contains(&book));
            } else if renews || !books.contains(&book) {
                books.retain(|other| *other != book);
                books.push_front(book);
                books.truncate(size as usize);
            }
        }
        results
    };
    for seed in 1..4 {
        let shrunk = smallest_failing(&space, &|it| results(it, true) != results(it, false), seed);
        let lists = shown(space.description().class_arguments("Shelf", &shrunk.input));
        assert!(
            lists.starts_with(r#"["Shelf","read","read","read","read","holds"] [[2],"#),
            "{lists}"
        );
    }
}

#[test]
fn long_lists_of_calls_are_often_legal_and_repeat_their_arguments() {
    let layout = r#"calls[] { "pop" | "push" w | "top" | "find" v }"#;
    let space = space(layout, "1 <= |calls| <= 500; 5 <= |w|, |v| <= 20; w, v in [a-z]");
    let largest = stages(&space, 0, 1).last().unwrap().cases;
    let (mut legal, mut found) = (0, 0);
    for calls in largest.iter().map(|case| space.description().calls(&case.input(&space)).calls) {
        let step = |size: usize, (method, _): &(usize, _)| match method {
            0 => size.checked_sub(1),
            1 => Some(size + 1),
            2 => (size > 0).then_some(size),
            _ => Some(size),
        };
        legal += usize::from(calls.iter().try_fold(0, step).is_some());
        let words = |of| calls.iter().filter(move |call| call.0 == of).map(|call| &call.1);
        let pushed = HashSet::<_>::from_iter(words(1));
        found +=
            usize::from(pushed.len() > 9 && words(3).filter(|it| pushed.contains(it)).count() > 9);
    }
    assert!(legal >= 4 && found >= 4, "{legal} and {found} of {}", largest.len());
}

#[test]
fn faults_on_reals_are_found_and_shrunk_to_few_places() {
    type FailsOnReal = fn(f64) -> bool;
    let faults: [(&str, FailsOnReal, usize); 4] = [
        ("0 <= x <= 100; decimal(x, 2)", |x| (x * 100.0).floor() != (x * 100.0).round(), 4),
        ("0 < x <= 1000; decimal(x, 6)", |x| x > 2.5, "3".len()),
        ("0 < x <= 1000; decimal(x, 6)", |x| x > 2.5 && x.fract() > 0.0, "2.6".len()),
        ("0 < x <= 1000; decimal(x, 9)", |x| x > 1.0 && x < 999.0 && x.fract() == 0.0, "2".len()),
    ];
    for (constraints, fails, longest) in faults {
        let space = space("x", constraints);
        let shrunk =
            smallest_failing(&space, &|it| fails(text(&space, it).trim().parse().unwrap()), 1);
        let written = text(&space, &shrunk.input);
        assert!(written.trim().len() <= longest, "{constraints}: {written}");
    }
}

#[test]
fn bounds_on_reals_are_exact() {
    let space = space("x n", "decimal(x, 1); -0.25 < x; x*x + 0.75 <= 1; 0 <= n <= 2.5*x");
    let all = Vec::from_iter(every_input(&space).iter().map(|input| text(&space, input)));
    assert_eq!(all.concat(), "0 0\n0.1 0\n0.2 0\n0.3 0\n0.4 0\n0.4 1\n0.5 0\n0.5 1\n");
    for (layout, constraints, cause) in [
        ("x", "0 <= x <= 1.5", "bounds an integer"),
        ("x", "decimal(x, 2); x <= 1/2", "division rounds down"),
        ("x", "decimal(x, 2); x % 2 = 0", "needs whole numbers"),
        ("x", "decimal(x, 19)", "from 1 to 18 decimal places"),
        ("x", "decimal(x, 2); boolean(x)", "of another kind"),
        ("x; a[x]", "decimal(x, 2)", "needs whole numbers"),
        ("x", "bst(x)", "is not a row"),
    ] {
        let said = parse(layout, constraints).unwrap_err().in_brief();
        assert!(said.contains(cause), "{constraints}: {said}");
    }
}
