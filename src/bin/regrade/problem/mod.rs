//! Problems by name: our own four, and each real judge's version, as problem files.

mod file;
pub mod files;
mod moves;
mod rows;
mod solver;
mod task;

pub use file::{Answer, ProblemFile};
pub use solver::{Solver, Subject};
pub use task::{Example, Problem};

use crate::model::row_problem::RowProblem;
use strum::VariantArray;

macro_rules! versions {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("versions/", $name, ".toml")))),*] };
}

/// Versions of one problem stand together.
const VERSIONS: &[(&str, &str)] = versions![
    "luogu-p1969",
    "luogu-p5019",
    "atcoder-abc116c",
    "leetcode-1526",
    "leetcode-3229",
    "usaco-air-cownditioning",
    "codeforces-1313c1",
    "codeforces-1313c2",
    "leetcode-2865",
    "leetcode-2866",
    "codeforces-1700c",
    "amazon-regulate-temperatures",
    "leetcode-42",
    "cses-1094",
    "atcoder-abc176c",
    "leetcode-1827",
    "cses-2132",
    "codeforces-13c",
    "codeforces-713c",
    "cses-1074",
    "leetcode-462",
    "leetcode-453",
    "leetcode-2448",
    "codeforces-1392c",
    "joi-2021-growing-vegetables-4",
    "usaco-drought",
    "luogu-p3980",
];

/// Every problem that is built in.
pub fn names() -> impl Iterator<Item = &'static str> {
    let ours = RowProblem::VARIANTS.iter().map(|problem| <&str>::from(problem));
    ours.chain(VERSIONS.iter().map(|(name, _)| *name))
}

/// The problem file for that name.
pub fn text(name: &str) -> Option<String> {
    let version = || VERSIONS.iter().find(|(known, _)| *known == name).map(|(_, text)| *text);
    name.parse::<RowProblem>().ok().map(own_text).or_else(|| version().map(String::from))
}

/// The settings of a problem that is built in.
pub fn file(name: &str) -> Option<ProblemFile> {
    let file = ProblemFile::parse(&text(name)?).ok()?;
    Some(ProblemFile { has_judges_limits: true, ..file })
}

/// Whether `other` is a version of the same problem as `own`, which is built in.
pub fn is_kin(own: &ProblemFile, other: &ProblemFile) -> bool {
    own.has_judges_limits
        && (own.solver, &own.moves, own.goal) == (other.solver, &other.moves, other.goal)
}

/// The names that functions have in a problem's versions, its own first.
pub fn usual_functions(own: &ProblemFile) -> Vec<String> {
    let others = names().filter_map(file).filter(|other| is_kin(own, other));
    own.function.clone().into_iter().chain(others.filter_map(|other| other.function)).collect()
}

/// The names that share most with a mistyped one.
pub fn similar(typed: &str) -> Vec<&'static str> {
    let typed = typed.to_lowercase();
    let parts = Vec::from_iter(typed.split(['-', '_', ' ']).filter(|part| part.len() > 1));
    let number = typed.trim_start_matches(|c: char| !c.is_ascii_digit());
    let score = |name: &str| {
        let shared = parts.iter().filter(|part| name.contains(**part)).count();
        shared + 2 * usize::from(number.len() > 1 && name.contains(number))
    };
    let best = names().map(score).max().unwrap_or(0).max(1);
    names().filter(|name| score(name) == best).collect()
}

fn own_text(problem: RowProblem) -> String {
    let (n, heights) = (problem.limits().n, problem.limits().heights);
    let title = match problem {
        RowProblem::Build => "Raise ranges from zero to a target",
        RowProblem::Drain => "Break blocks until no rain is trapped (Bricklayer)",
        RowProblem::Level => "Reach zero with prefix, suffix and whole-row moves",
        RowProblem::Water => "How much rain a row traps",
    };
    let mut text = format!(
        "title = \"{title}\"\ninput = \"n; h[n]\"\nconstraints = '''\n{} <= n <= {}\n{} <= h[i] <= {}\n'''\nsolver = \"{problem}\"\n",
        n.start(),
        n.end(),
        heights.start(),
        heights.end()
    );
    for row in problem.examples() {
        let heights = Vec::from_iter(row.iter().map(i64::to_string)).join(" ");
        text += &format!("\n[[sample]]\ninput = \"{}\\n{heights}\"\n", row.len());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_loads_and_agrees_with_its_published_samples() {
        for name in names() {
            let (file, mut notes) = (file(name).expect(name), Vec::new());
            let task = Problem::new(name, file.clone(), None, &mut notes).expect(name);
            let samples = task.samples().unwrap();
            assert!(notes.is_empty() && !samples.is_empty(), "{name}: {notes:?}");
            assert_eq!(samples.len(), file.sample.len(), "{name}");
            for (example, sample) in samples.iter().zip(&file.sample) {
                let ours = task.solver.as_ref().unwrap().answer(&example.input).unwrap();
                assert!(
                    sample.output.is_some() || name.parse::<RowProblem>().ok().is_some(),
                    "{name}"
                );
                assert!(sample.output.is_none() || ours == sample.output, "{name}: {ours:?}");
            }
        }
    }

    #[test]
    fn every_file_in_the_folder_is_listed() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/regrade/problem/versions");
        assert_eq!(std::fs::read_dir(folder).unwrap().count(), VERSIONS.len());
    }

    #[test]
    fn a_mistyped_name_finds_its_like() {
        assert_eq!(similar("cf1313C2"), ["codeforces-1313c2"]);
        assert_eq!(similar("P5019"), ["luogu-p5019"]);
        assert_eq!(similar("cses"), ["cses-1094", "cses-2132", "cses-1074"]);
        assert!(similar("banana").is_empty());
    }
}
