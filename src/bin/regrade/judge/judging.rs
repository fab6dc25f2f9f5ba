//! One submission, from its source to its report.

use std::cell::LazyCell;
use std::path::Path;
use std::thread;

use super::hints;
use super::hunt::{Found, Hunt};
use super::narrow::{Finding, narrow};
use super::oracle::Oracle;
use super::player::{self, Player};
use super::report::{Conclusion, Extent, Fault, Report};
use super::sanitize::{self, Sanitized};
use super::submission::{Options, Submission};
use super::tester::{Entrant, Tester};
use super::tool::Tool;
use super::versions::{self, Suspect};
use crate::inputs::search::stages;
use crate::languages::{self, Call, Order};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::progress::Progress;
use crate::model::text::shell_word;
use crate::model::verdict::Verdict;
use crate::problem::{self as catalog, Example, Problem};
use crate::run::program::{Pace, Program};
use crate::run::runner::Runner;
use crate::run::scratch::Scratch;

/// A failure within this many tests may come of naming the wrong problem.
const AT_ONCE: usize = 4;
/// Inputs from the user's generator, for each unit of effort.
const GENERATED: usize = 40;

/// Everything about a problem that its submissions share, the reference's answers included.
pub struct Judge<'a> {
    scratch: &'a Scratch,
    task: &'a Problem,
    oracle: Oracle<'a>,
    generator: Option<Tool<'a>>,
    examples: Vec<Example>,
    options: &'a Options,
    progress: &'a dyn Progress,
}

impl<'a> Judge<'a> {
    pub fn new(
        scratch: &'a Scratch,
        task: &'a Problem,
        options: &'a Options,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        progress.stage("compiling".into());
        let examples = task.examples()?;
        let functions =
            [Vec::from_iter(options.function.clone()), catalog::usual_functions(&task.file)]
                .concat();
        let oracle =
            Oracle::new(scratch, task, &functions, options.time_limit.or(task.file.time_limit))?;
        let generator = task
            .file
            .generator
            .as_deref()
            .map(|path| Tool::new(scratch, "generator", path))
            .transpose()?;
        Ok(Self { scratch, task, oracle, generator, examples, options, progress })
    }

    pub fn judge(&self, submission: &Submission) -> Result<Report> {
        self.progress.stage("compiling".into());
        let call = player::call(&submission.entry(self.options, &self.task.file)?, self.task);
        let source = submission.source().filter(|_| self.options.sanitizes);
        let order = source.map(|source| Order {
            source,
            call: call.clone(),
            memory_mb: self.heap_mb(),
            author: languages::Author::User,
            is_trusted: false,
        });
        thread::scope(|scope| {
            let building = order
                .as_ref()
                .map(|order| scope.spawn(|| languages::prepare_sanitized(self.scratch, order)));
            let built = LazyCell::new(|| {
                let built = building.and_then(|building| building.join().ok()?.ok());
                match built.zip(source) {
                    Some((languages::Sanitized::Ready(program), source)) => {
                        Ok(Some(Sanitized { player: self.player(program, call.as_ref()), source }))
                    }
                    Some((languages::Sanitized::Missing(note), _)) => Err(note),
                    Some((languages::Sanitized::NotApplicable, _)) | None => Ok(None),
                }
            });
            let mut report =
                self.report(submission, call.as_ref(), &|| built.as_ref().ok()?.as_ref())?;
            if report.verdict() == Verdict::Accepted {
                report.notes.extend(built.as_ref().err().cloned());
            }
            Ok(report)
        })
    }

    /// Multiplies the number of tests. It never depends on the clock, so that a seed fixes them.
    fn effort(&self, program: &Program) -> usize {
        let may_be_warm = program.host.is_some();
        let pace = match () {
            // A problem that we know nothing of needs the deepest search.
            () if self.task.solver.is_none() && (may_be_warm || self.options.is_class) => {
                Pace::Native
            }
            () if self.options.is_class => Pace::Interpreter,
            () => program.pace.min(self.oracle.pace),
        };
        pace.effort()
    }

    fn heap_mb(&self) -> u64 {
        self.options.heap_mb(&self.task.file)
    }

    fn player(&self, program: Program, call: Option<&Call>) -> Player<'a> {
        Player {
            runner: Runner::new(self.scratch, program),
            task: Some(self.task),
            is_function: call.is_some(),
        }
    }

    fn report<'b>(
        &self,
        submission: &Submission,
        call: Option<&Call>,
        sanitized: &dyn Fn() -> Option<&'b Sanitized<'b>>,
    ) -> Result<Report> {
        let Self { scratch, task, options, progress, .. } = *self;
        let mut report = Report::new(&task.name, options.seed, Notes::new());
        let (source, function) = (submission.source(), options.function.as_deref());
        let prepared = match submission.prepare(scratch, call.cloned(), self.heap_mb())? {
            Ok(prepared) => prepared,
            Err(error) => {
                let suspect = Suspect {
                    source,
                    function,
                    built: None,
                    limits: options.limits(&task.file, Pace::Native),
                };
                report = report.did_not_compile(error);
                report.notes.extend(versions::hint(scratch, task, &suspect, progress)?);
                return Ok(report);
            }
        };
        let (pace, is_in_place) = (prepared.program.pace, prepared.program.is_in_place());
        let (player, limits) =
            (self.player(prepared.program, call), options.limits(&task.file, pace));
        let entrant = Entrant {
            player: &player,
            limits,
            is_function: call.is_some(),
            is_in_place,
            is_finding: None,
        };
        let tester = Tester::new(&self.oracle, entrant, progress);
        let effort = self.effort(player.runner.program());

        let hunt = self.hunt(&tester, effort)?;
        report = Report {
            tests: hunt.tests,
            unchecked: hunt.unchecked.len(),
            limits,
            notes: [prepared.notes, hunt.notes()].concat(),
            ..report
        };
        if hunt.failure.is_none()
            && let Some(sanitized) = sanitized()
            && let Some(fault) =
                self.undefined_behaviour(&tester, sanitized, hunt.too_slow.as_ref())?
        {
            return Ok(Report { result: Conclusion::Failed(Box::new(fault)), ..report });
        }
        let Some(found) = hunt.failure.or(hunt.too_slow) else {
            let tally = tester.tally();
            return Ok(Report {
                result: Conclusion::Passed { slowest: tally.slowest, peak_bytes: tally.peak_bytes },
                ..report
            });
        };
        if found.outcome.verdict == Verdict::WrongAnswer && found.outcome.test.answer.is_none() {
            self.oracle.check_reference(&self.examples)?;
        }
        let mut fault = self.diagnose(&tester, &found, effort)?;
        if found.number <= AT_ONCE {
            let suspect =
                Suspect { source, function, built: Some((player.runner.program(), call)), limits };
            let advice = [
                versions::hint(scratch, task, &suspect, progress)?,
                source.and_then(|path| self.file_advice(path)),
            ];
            fault.hints.splice(0..0, advice.into_iter().flatten());
        }
        if let Some(advice) =
            source.and_then(|path| languages::setup_advice(path, &fault.outcome.run))
        {
            fault.hints.insert(0, advice);
            // The right plan would only bury the remedy.
            fault.subject = None;
        }
        if let Some(sanitized) = sanitized().filter(|_| !fault.outcome.verdict.is_costly()) {
            let again = sanitized
                .with_tester(&tester, |tester| tester.run(fault.outcome.test.input.clone()))?;
            fault.sanitizer = again.and_then(|again| sanitized.finding(&again.run));
        }
        Ok(Report { tests: found.number, result: Conclusion::Failed(Box::new(fault)), ..report })
    }

    fn hunt<'b>(&self, tester: &'b Tester<'b>, effort: usize) -> Result<Hunt<'b>> {
        let (mut hunt, mut generator) = (Hunt::new(tester), self.generator.as_ref());
        hunt.examples(&self.examples)?;
        for stage in stages(&self.task.space, effort, self.options.seed) {
            // The user's generator goes after the brief stages, whose failures are the smallest.
            if let Some(generator) = generator.take_if(|_| stage.is_optional || stage.is_large) {
                hunt.generated(generator, (GENERATED * effort) as u64, self.options.seed)?;
            }
            hunt.stage(&stage)?;
            if hunt.is_over() {
                return Ok(hunt);
            }
        }
        if let Some(generator) = generator {
            hunt.generated(generator, (GENERATED * effort) as u64, self.options.seed)?;
        }
        if hunt.tests == 0 {
            let said = self.oracle.complaint().unwrap_or_default();
            return Err(Failure::new(
                format!("no input was legal, so nothing was tested\n{said}").trim_end(),
                "check the validator and the moves against the constraints, or supply inputs with --generator",
            ));
        }
        Ok(hunt)
    }

    fn diagnose(&self, tester: &Tester<'_>, found: &Found, effort: usize) -> Result<Fault> {
        let mut finding = narrow(tester, found, effort, self.options.seed)?;
        if hints::is_erratic(tester, &finding.outcome)? {
            // Inputs that passed once prove nothing about such a program.
            finding.is_minimal = false;
            return Ok(Fault { hints: vec![hints::ERRATIC.into()], ..self.fault(tester, finding) });
        }
        let culprit = hints::cases::culprit(tester, &finding.outcome)?;
        let hints = [
            Vec::from_iter(culprit.iter().map(|one| one.hint.clone())),
            hints::hints(tester, &finding, &found.outcome)?,
        ]
        .concat();
        let fault = Fault { hints, ..self.fault(tester, finding) };
        Ok(match culprit {
            Some(culprit) => fault.at_case(self.task, culprit.index),
            None => fault,
        })
    }

    fn undefined_behaviour(
        &self,
        plain: &Tester<'_>,
        sanitized: &Sanitized<'_>,
        too_slow: Option<&Found>,
    ) -> Result<Option<Fault>> {
        let seed = self.options.seed;
        let finding = sanitized.with_tester(plain, |tester| {
            let found = sanitize::search(
                tester,
                &self.examples,
                too_slow.map(|found| &found.outcome),
                seed,
            )?;
            found.map(|found| narrow(tester, &found, 1, seed)).transpose()
        })?;
        let Some(mut finding) = finding else { return Ok(None) };
        let sanitizer = sanitized.finding(&finding.outcome.run);
        let mut hints = Vec::new();
        if let Some(usual) = plain.run(finding.outcome.test.input.clone())? {
            hints.extend(usual.is_checked.then(|| {
                "Built as usual, it gave the right answer all the same. With another compiler or judge it may not.".into()
            }));
            finding.outcome.run = usual.run;
        }
        Ok(Some(Fault { sanitizer, is_undefined: true, hints, ..self.fault(plain, finding) }))
    }

    fn fault(
        &self,
        tester: &Tester<'_>,
        Finding { outcome, recipe, is_minimal, .. }: Finding,
    ) -> Fault {
        let extent = match recipe {
            Some(recipe) => {
                Extent::Long(format!("regrade gen {}", self.task.gen_arguments(&recipe)))
            }
            None if is_minimal => Extent::Minimal,
            None => Extent::Smallest,
        };
        Fault::new(Some(self.task), outcome, tester.comparison(), extent)
    }

    /// For a solution that reads a file which this problem does not supply.
    fn file_advice(&self, source: &Path) -> Option<String> {
        let name = languages::named_files(source)
            .into_iter()
            .find(|name| Some(name) != self.task.file.input_file.as_ref())?;
        Some(format!(
            "It opens the file {name}, but the input comes on standard input. To supply that file, pass --input-file {}, and --output-file if it writes one.",
            shell_word(&name)
        ))
    }
}
