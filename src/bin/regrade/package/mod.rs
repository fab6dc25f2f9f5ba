//! `regrade package`: a problem that is ready for Kattis or DOMjudge.

mod cases;
mod catalogue;
mod staging;
mod strength;

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use uuid::Uuid;

use crate::console::{self, counted};
use crate::failure::Result;
use crate::judge::args::parse_seconds;
use crate::judge::scratch::Scratch;
use crate::{generate, template};
use catalogue::{Entry, Packaged};
use staging::Staging;
use strength::Trial;

#[derive(Args)]
#[command(after_help = "Example:\n  regrade package drain nopuddles --max-n 100000")]
pub struct PackageArgs {
    /// The problem to set
    problem: Packaged,
    /// A new or empty folder; judges want its name in lower-case letters and digits
    dir: PathBuf,
    /// The version of the problem package format
    #[arg(long, default_value = "legacy")]
    format: Format,
    /// The same options give the same tests
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    /// The largest n, from 5 to 1000000 [default: the contest's]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(5..=1_000_000))]
    max_n: Option<usize>,
    /// The time for each test [default: 2, or 4 for drain]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// What Kattis installs and problemtools checks
    Legacy,
    /// What BAPCtools checks
    #[value(name = "2025-09")]
    September2025,
}

pub fn run(args: &PackageArgs) -> Result<()> {
    let entry = args.problem.entry();
    let (problem, scratch) = (entry.problem, Scratch::new()?);
    let max_n = args.max_n.unwrap_or(*problem.limits().n.end());
    let time_limit = args.time_limit.unwrap_or(Duration::from_secs(entry.default_seconds));
    let staging = Staging::new(&args.dir)?;

    let tests = cases::tests(&entry, max_n, args.seed);
    for test in &tests {
        let heights = test.case.heights();
        staging.write_with(&format!("data/{}.in", test.name), |out| {
            generate::write_row(out, &heights)
        })?;
        staging.write(
            &format!("data/{}.ans", test.name),
            &format!("{}\n", problem.answer(&heights)?),
        )?;
    }
    let submissions = entry.submissions(max_n, time_limit.as_secs_f64());
    submissions
        .iter()
        .try_for_each(|submission| staging.write(&submission.path(), &submission.source))?;
    let strength =
        Trial { scratch: &scratch, folder: &staging.folder(), problem, tests: &tests, time_limit }
            .table(&submissions)?;
    let texts = Texts {
        entry: &entry,
        format: args.format,
        seed: args.seed,
        max_n,
        seconds: time_limit.as_secs_f64(),
    };
    texts.files(strength).iter().try_for_each(|(name, text)| staging.write(name, text))?;
    staging.finish()?;

    let name = args
        .dir
        .canonicalize()
        .ok()
        .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    if !name
        .unwrap_or_default()
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        console::note(
            "judges take the problem's id from the folder's name, and allow only a–z and 0–9; rename it",
        );
    }
    let (tests, solutions) = (counted(tests.len(), "test"), counted(submissions.len(), "solution"));
    let folder = console::printable(&args.dir.display().to_string());
    console::print(format_args!(
        "Wrote {tests} and {solutions} to {folder}. Start with its README.md.\n"
    ))
}

/// The files that state the options: the statement, the validator and the settings.
struct Texts<'a> {
    entry: &'a Entry,
    format: Format,
    seed: u64,
    max_n: usize,
    seconds: f64,
}

impl Texts<'_> {
    fn files(&self, strength: String) -> Vec<(&'static str, String)> {
        let Self { entry, format, seed, max_n, seconds } = *self;
        let (format_name, settings, statement, check, timing) = match format {
            Format::Legacy => (
                "legacy",
                include_str!("files/problem.legacy.yaml"),
                "problem_statement/problem.en.tex",
                "`verifyproblem DIR`, from problemtools.",
                "DOMjudge reads the time limit from `.timelimit`. Kattis sets its own, at five times the slowest accepted solution.",
            ),
            Format::September2025 => (
                "2025-09",
                include_str!("files/problem.2025-09.yaml"),
                "statement/problem.en.tex",
                "`bt validate` and `bt run` in this folder, from BAPCtools.",
                "The time limit is in `problem.yaml`.",
            ),
        };
        let command = format!(
            "regrade package {} DIR --format {format_name} --seed {seed} --max-n {max_n} --time-limit {seconds}",
            entry.problem
        );
        let heights = entry.problem.limits().heights;
        let limits = [("max_n", max_n as i64), ("low", *heights.start()), ("high", *heights.end())];
        let words = [
            ("title", entry.title.into()),
            ("columns", entry.columns.into()),
            ("story", entry.story.into()),
            ("uuid", Uuid::new_v5(&Uuid::NAMESPACE_OID, command.as_bytes()).to_string()),
            ("command", command),
            ("strict", include_str!("files/strict.cpp").into()),
            ("format", format_name.into()),
            ("check", check.into()),
            ("timing", timing.into()),
            ("strength", strength),
            ("seconds", format!("{seconds:?}")),
            // The format wants the limit to be a multiple of this.
            ("resolution", format!("{:?}", if seconds.fract() == 0.0 { 1.0 } else { seconds })),
        ];
        let fill = |text: &str, number: fn(i64) -> String| {
            template::fill(
                text,
                &[&words[..], &limits.map(|(name, limit)| (name, number(limit)))].concat(),
            )
        };
        let plain = |text: &str| fill(text, |number| number.to_string());
        let mut files = vec![
            ("problem.yaml", plain(settings)),
            ("README.md", plain(include_str!("files/README.md"))),
            ("input_validators/validate.cpp", plain(include_str!("files/validate_input.cpp"))),
            (statement, fill(include_str!("files/statement.tex"), in_tex)),
        ];
        files.push(match format {
            Format::Legacy => (".timelimit", format!("{seconds}\n")),
            Format::September2025 => {
                ("answer_validators/validate.cpp", plain(include_str!("files/validate_answer.cpp")))
            }
        });
        files
    }
}

/// `10^{9}`, or `200\,000`.
fn in_tex(number: i64) -> String {
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    match size.checked_ilog10() {
        Some(power @ 4..) if size == 10u64.pow(power) => format!("{sign}10^{{{power}}}"),
        Some(4..) => format!("{}\\,{:03}", number / 1000, size % 1000),
        _ => number.to_string(),
    }
}
