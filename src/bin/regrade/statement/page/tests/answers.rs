//! The keys that a statement's words set.

use crate::statement::page::{AnswerRules, Statement};

/// The keys that are set, in brief.
fn keys(statement: Statement) -> String {
    let rules = AnswerRules::of(&statement);
    let all = [
        rules.ignores_case.then(|| "case".into()),
        rules.absolute_error.map(|error| format!("absolute {error:e}")),
        rules.relative_error.map(|error| format!("relative {error:e}")),
        rules.any_order.map(|levels| format!("order {levels}")),
        rules.has_several.then(|| "several".into()),
        rules.result.map(|result| result.to_string()),
    ];
    Vec::from_iter(all.into_iter().flatten()).join(", ")
}

#[test]
fn a_programs_output_section_sets_them() {
    for (output, sample, wanted) in [
        ("Print the sum.", "7", ""),
        ("Print YES or NO. Each letter may be in any case.", "YES", "case"),
        ("The judge is case-insensitive, so `yes` is also accepted.", "Yes", "case"),
        (
            "Its absolute or relative error must be at most $10^{-6}$.",
            "0.5",
            "absolute 1e-6, relative 1e-6",
        ),
        ("Any answer with an absolute error below 0.001 is accepted.", "0.5", "absolute 1e-3"),
        ("The relative error may be 1e-9.", "2", "relative 1e-9"),
        ("Print it with at least four decimal places.", "0.5", "absolute 1e-4, relative 1e-4"),
        ("Print it rounded to two decimal places.", "0.50", ""),
        ("Print the names, in any order.", "al bo", "order 2"),
        ("If there are several, print any.", "3", "several"),
        ("If several routes exist, any of them will be accepted.", "3", "several"),
        ("If there are several answers, print the smallest.", "3", ""),
        ("You do not have to minimize the number of steps.", "3", "several"),
        ("Print two numbers that satisfy this.", "3 4", "several"),
        ("Print the lexicographically least row that satisfies this.", "3 4", ""),
        ("Print the number of rows that satisfy this.", "3", ""),
        ("The jars in a valid order.", "3 4", "several"),
        ("Print the length of a shortest route.", "3", ""),
        ("Ties may be broken arbitrarily.", "3", "several"),
        ("In case of a tie, either is fine.", "3", "several"),
        ("In case of a tie, print the first of either row.", "3", ""),
        ("It does not matter which you choose.", "3", "several"),
        ("Print a peak. Any will do.", "3", "several"),
        ("The order is not important.", "3 4", "order 2"),
        ("Print YES or NO (upper or lower case).", "NO", "case"),
        ("The absolute error may be $5 \\cdot 10^{-3}$.", "0.5", "absolute 5e-3"),
        ("An absolute error of up to 0.5 is allowed.", "0.5", "absolute 5e-1"),
        ("Print it rounded to at least 4 decimal places.", "0.5", "absolute 1e-4, relative 1e-4"),
        ("Print 3 significant figures or more.", "0.5", "absolute 1e-2, relative 1e-2"),
        ("Do not print any spaces.", "3", ""),
    ] {
        let statement = Statement {
            story: vec!["You may choose any jar, and empty the jars in any order.".into()],
            input: vec!["One line has it.".into()],
            output: vec![output.into()],
            samples: vec![("1\n".into(), format!("{sample}\n"))],
            ..Statement::default()
        };
        assert_eq!(keys(statement), wanted, "{output}");
    }
}

#[test]
fn a_functions_story_sets_them() {
    for (story, result, wanted) in [
        ("Choose any jar and empty it. Return what is left.", "[1]", ""),
        ("Return the mean.", "1.50000", "absolute 1e-5, relative 1e-5"),
        ("Return all routes.", "[[1,2]]", "order 1"),
        ("Return all routes, in order of length.", "[[1,2]]", ""),
        ("Return all routes, in any order.", "[[1,2]]", "order 1"),
        ("Return all subsets of them. You may return them in any order.", "[[1,2]]", "order 2"),
        ("Return a string of those letters, in any order.", "\"ab\"", "several"),
        (
            "Return the corners of each plot, in any order. With no groups, return [].",
            "[[1,2]]",
            "order 1",
        ),
        ("Return them in any order that satisfies this.", "[1]", "several"),
        ("Return the root of any one of them.", "[1]", "several"),
        ("If there are multiple, return the lower one.", "1", ""),
        ("Return the index of either copy.", "1", "several"),
        ("Return either true or false.", "true", ""),
        ("Return any such list.", "[1]", "several"),
        ("It returns a random jar.", "1", "several"),
        ("Turn the jars around in-place.", "[2,1]", "jars"),
        ("Turn the jars around in-place, and return them.", "[2,1]", ""),
        (
            "Drop the empty jars in-place, and return how many stay.",
            "1, jars = [2,_]",
            "jars[:return]",
        ),
    ] {
        let samples = vec![("k = 1, jars = [1,2]\n".into(), format!("{result}\n"))];
        let statement = Statement { story: vec![story.into()], samples, ..Statement::default() };
        assert_eq!(keys(statement), wanted, "{story}");
    }
}
