//! A solution that fails at once may be right, and written for another judge's version of the problem.

use std::path::Path;
use std::time::Duration;

use super::hunt::Hunt;
use super::oracle::Oracle;
use super::player::{self, Naming, Player};
use super::tester::{Entrant, Limits, Tester};
use crate::inputs::search::{Stage, stages};
use crate::languages::{self, Call, Entry, Order};
use crate::model::call::Kind;
use crate::model::failure::Result;
use crate::model::progress::Progress;
use crate::model::text::shell_word;
use crate::model::verdict::Verdict;
use crate::problem::{self as catalog, Problem, ProblemFile};
use crate::run::program::Program;
use crate::run::runner::Runner;
use crate::run::scratch::Scratch;

/// Tests beyond the samples, so that a lucky answer does not send anyone to the wrong problem.
const MORE_TESTS: usize = 25;

/// The solution, as it was first tried.
pub struct Suspect<'a> {
    pub source: Option<&'a Path>,
    /// From `--function`.
    pub function: Option<&'a str>,
    /// `None` if it did not compile.
    pub built: Option<(&'a Program, Option<&'a Call>)>,
    pub limits: Limits,
}

impl Suspect<'_> {
    fn entry(&self, file: &ProblemFile, usual: &[String]) -> Result<Entry> {
        let naming = Naming { given: self.function, own: file.function.as_deref(), usual };
        self.source.map_or(Ok(Entry::Program), |path| naming.entry(path))
    }
}

/// Which command to run, if the solution passes another version.
pub fn hint(
    scratch: &Scratch,
    task: &Problem,
    suspect: &Suspect<'_>,
    progress: &dyn Progress,
) -> Result<Option<String>> {
    let (mut passed, mut builds) = (Vec::new(), Builds::new(scratch, task, suspect));
    for name in catalog::names().filter(|name| task.file.has_judges_limits && *name != task.name) {
        let Some(file) = catalog::file(name) else { continue };
        let usual = Vec::from_iter(file.function.clone());
        let Ok(entry) = suspect.entry(&file, &usual) else { continue };
        let is_named_so = matches!(&entry, Entry::Function { name, .. } if usual.contains(name));
        if catalog::is_kin(&task.file, &file) || is_named_so {
            let other = Problem::new(name, file, None, &mut Vec::new())?;
            let Some(program) = builds.program_for(&entry, &other) else { continue };
            let (runner, is_function) = (Runner::new(scratch, program), entry != Entry::Program);
            let player = Player { runner, task: Some(&other), is_function };
            passed.extend(passes(&other, &player, suspect.limits, progress)?.then_some(name));
        }
    }
    let Some(last) = passed.last() else { return Ok(None) };
    let solution =
        suspect.source.map_or("-- COMMAND".into(), |path| shell_word(&path.to_string_lossy()));
    let flag = suspect.function.map(|name| format!(" --function {name}")).unwrap_or_default();
    let which = if passed.len() == 1 { "that" } else { "one of those" };
    Ok(Some(format!(
        "It passes the samples of {}. If it was written for {which}, name it: regrade judge {last} {solution}{flag}",
        passed.join(" and ")
    )))
}

fn passes(
    task: &Problem,
    player: &Player<'_>,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<bool> {
    let (is_in_place, is_function) = (player.runner.program().is_in_place(), player.is_function);
    // The wrong layout can leave a program waiting or looping.
    let limits = Limits { time: limits.time.min(Duration::from_secs(1)), ..limits };
    let entrant = Entrant { player, limits, is_function, is_in_place, is_finding: None };
    let oracle = Oracle::of_solver(task);
    let tester = Tester::new(&oracle, entrant, progress);
    for sample in task.samples()? {
        if tester.run(sample.input)?.is_none_or(|outcome| outcome.verdict != Verdict::Accepted) {
            return Ok(false);
        }
    }
    let mut hunt = Hunt::new(&tester);
    let cases = stages(&task.space, 1, 1).flat_map(|stage| stage.cases).take(MORE_TESTS).collect();
    hunt.stage(&Stage { name: "other versions", cases, is_optional: false, is_large: false })?;
    Ok(hunt.failure.or(hunt.too_slow).is_none())
}

/// A function's name and the kinds of its arguments. `None` for a whole program.
type Shape = Option<(String, Vec<Option<Kind>>)>;

fn shape(call: Option<&Call>) -> Shape {
    call.map(|call| (call.name.clone(), call.given.iter().map(|one| one.kind.clone()).collect()))
}

/// The solution, built once for each way of calling it. `None` where it did not compile.
struct Builds<'a> {
    scratch: &'a Scratch,
    suspect: &'a Suspect<'a>,
    known: Vec<(Shape, Option<Program>)>,
}

impl<'a> Builds<'a> {
    fn new(scratch: &'a Scratch, task: &Problem, suspect: &'a Suspect<'a>) -> Self {
        let first = match suspect.built {
            Some((program, call)) => (shape(call), Some(program.clone())),
            None => {
                let entry = suspect.entry(&task.file, &catalog::usual_functions(&task.file));
                (shape(entry.ok().and_then(|entry| player::call(&entry, task)).as_ref()), None)
            }
        };
        Self { scratch, suspect, known: vec![first] }
    }

    fn program_for(&mut self, entry: &Entry, task: &Problem) -> Option<Program> {
        let call = player::call(entry, task);
        let wanted = shape(call.as_ref());
        if let Some((_, program)) = self.known.iter().find(|(known, _)| *known == wanted) {
            return program.clone();
        }
        let Entry::Function { parameters, .. } = entry else { return None };
        let rows = parameters.iter().filter(|one| one.kind != Some(Kind::Integer)).count();
        let call = Some(call.filter(|call| call.given.len() == rows)?);
        let order = Order {
            source: self.suspect.source?,
            call,
            memory_mb: self.suspect.limits.memory_mb,
            author: languages::Author::User,
            is_trusted: false,
        };
        let built = languages::prepare(self.scratch, &order).ok().and_then(|built| built.ok());
        let program = built.map(|prepared| prepared.program);
        self.known.push((wanted, program.clone()));
        program
    }
}
