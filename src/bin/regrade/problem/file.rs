//! The keys of a problem file. Flags fill the same settings.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use regrade::moves::Goal;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::model::failure::{Excerpt, Failure, Result};
use crate::model::row_problem::RowProblem;
use crate::model::settings;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ProblemFile {
    pub title: Option<String>,
    pub input: Option<String>,
    pub constraints: Option<String>,
    #[serde(deserialize_with = "range")]
    pub n: Option<RangeInclusive<usize>>,
    #[serde(deserialize_with = "range")]
    pub values: Option<RangeInclusive<i64>>,

    pub reference: Option<PathBuf>,
    #[serde(deserialize_with = "problem")]
    pub solver: Option<RowProblem>,
    #[serde(rename = "move", deserialize_with = "one_or_many")]
    pub moves: Vec<String>,
    #[serde(deserialize_with = "goal")]
    pub goal: Option<Goal>,
    /// The row to start from. The other row is then the target.
    pub from: Option<String>,
    pub answer: Option<Answer>,
    /// The problem promises that an answer exists, and is no greater.
    pub max_answer: Option<u64>,

    pub checker: Option<PathBuf>,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub tests: Option<PathBuf>,
    pub sample: Vec<Sample>,

    #[serde(deserialize_with = "identifier")]
    pub function: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub output_file: Option<String>,
    #[serde(deserialize_with = "seconds")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "megabytes")]
    pub memory_limit: Option<u64>,
    /// Its limits are a real judge's, set for compiled languages.
    #[serde(skip)]
    pub has_judges_limits: bool,
    /// Flags gave its layout or constraints.
    #[serde(skip)]
    pub is_redescribed: bool,
    /// For its layout and constraints, unless flags gave them.
    #[serde(skip)]
    pub origins: Vec<Origin>,
}

/// Where a problem file has the text of a flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    flag: &'static str,
    /// The file up to that text. `None` if escapes make the text differ from what is written.
    before: Option<String>,
}

/// What a solution to one of our problems prints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    #[default]
    Cost,
    /// The blocks that drain leaves.
    Kept,
    /// Any row that drain can leave at the least cost.
    Row,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

impl ProblemFile {
    pub fn parse(text: &str) -> Result<Self> {
        let file: Self = toml::from_str(text).map_err(|error| {
            let help = match error.message() {
                message if message.contains("escape") => {
                    "put text with backslashes between ''' and ''', where it stands as written"
                }
                _ => "`regrade problems cses-1094` prints a problem file to start from",
            };
            let failure = Failure::new(error.message(), help);
            match error.span().filter(|span| text.get(span.clone()).is_some()) {
                Some(span) => failure.at(Excerpt::within(text, 1, span)),
                None => failure,
            }
        })?;
        let keys = toml::de::DeTable::parse(text).ok();
        let origin = |(flag, value): (&'static str, &Option<String>)| {
            let written = keys.as_ref()?.get_ref().get(flag.trim_start_matches('-'))?.span();
            let start = text[written.clone()].find(value.as_ref()?);
            Some(Origin { flag, before: start.map(|start| text[..written.start + start].into()) })
        };
        let texts = [("--input", &file.input), ("--constraints", &file.constraints)];
        Ok(Self { origins: texts.into_iter().filter_map(origin).collect(), ..file })
    }

    /// Moves a failure that points into a flag's text to where this file, `name`, has that text.
    pub fn located(&self, mut failure: Failure, name: &str) -> Failure {
        let Failure::Refused(refusal) = &mut failure else { return failure };
        let is_meant = |origin: &&Origin| refusal.file.as_deref() == Some(origin.flag);
        let Some(Origin { flag, before }) = self.origins.iter().find(is_meant) else {
            return failure;
        };
        let (Some(before), Some(excerpt)) = (before, &mut refusal.excerpt) else {
            return failure.in_file(&format!("{name}, {}", flag.trim_start_matches('-')));
        };
        let start = Excerpt::within(before, 1, before.len()..before.len());
        excerpt.column += if excerpt.line == 1 { start.column - 1 } else { 0 };
        excerpt.line += start.line - 1;
        failure.in_file(name)
    }

    /// Makes its paths relative to the folder that holds it.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        let Self { reference, checker, validator, generator, tests, .. } = &mut self;
        for path in [reference, checker, validator, generator, tests].into_iter().flatten() {
            *path = folder.join(&*path);
        }
        self
    }

    /// The files that it names.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.reference, &self.checker, &self.validator, &self.generator, &self.tests]
            .into_iter()
            .filter_map(|path| path.as_deref())
    }

    /// These settings, with each that `flags` gives in its place.
    pub fn overridden_by(mut self, flags: Self) -> Self {
        let changes_answers = flags.reference.is_some() || !flags.moves.is_empty();
        if changes_answers || flags.goal.is_some() {
            self.sample.iter_mut().for_each(|sample| sample.output = None);
        }
        if changes_answers {
            self.goal = self.goal.filter(|_| flags.reference.is_none());
            self.from = self.from.filter(|_| flags.reference.is_none());
            (self.solver, self.answer, self.max_answer) = (None, None, None);
            (self.reference, self.moves) = (flags.reference, flags.moves);
        }
        if flags.input.is_some() {
            self.sample.clear();
        }
        self.origins.retain(|origin| match origin.flag {
            "--input" => flags.input.is_none(),
            _ => flags.constraints.is_none(),
        });
        Self {
            is_redescribed: flags.input.is_some() || flags.constraints.is_some(),
            input: flags.input.or(self.input),
            constraints: flags.constraints.or(self.constraints),
            n: flags.n.or(self.n),
            values: flags.values.or(self.values),
            goal: flags.goal.or(self.goal),
            checker: flags.checker.or(self.checker),
            tolerance: flags.tolerance.or(self.tolerance),
            ignore_case: flags.ignore_case || self.ignore_case,
            validator: flags.validator.or(self.validator),
            generator: flags.generator.or(self.generator),
            tests: flags.tests.or(self.tests),
            input_file: flags.input_file.or(self.input_file),
            output_file: flags.output_file.or(self.output_file),
            ..self
        }
    }
}

/// A value that is read as its flag is, whether or not it is in quotes.
fn like_flag<'a, D: Deserializer<'a>, T, E: Display>(
    from: D,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "write a number, or text in quotes")]
    enum Given {
        Text(String),
        Whole(i64),
        Real(f64),
    }
    let text = match Given::deserialize(from)? {
        Given::Text(text) => text,
        Given::Whole(number) => number.to_string(),
        Given::Real(number) => number.to_string(),
    };
    parse(&text).map(Some).map_err(D::Error::custom)
}

macro_rules! like_flags {
    ($($name:ident: $T:ty = $parse:expr;)*) => {$(
        fn $name<'a, D: Deserializer<'a>>(from: D) -> Result<Option<$T>, D::Error> {
            like_flag(from, $parse)
        }
    )*};
}

like_flags! {
    seconds: Duration = settings::seconds;
    megabytes: u64 = settings::megabytes;
    tolerance: f64 = settings::tolerance;
    identifier: String = settings::identifier;
    file_name: String = settings::file_name;
    goal: Goal = str::parse;
    problem: RowProblem = |name| name.parse::<RowProblem>().ok().ok_or("the solvers are build, drain, level and water");
}

fn range<'a, D: Deserializer<'a>, T: std::str::FromStr + PartialOrd>(
    from: D,
) -> Result<Option<RangeInclusive<T>>, D::Error> {
    like_flag(from, settings::range)
}

fn one_or_many<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "write a move such as \"both:one\", or a list of them")]
    enum Moves {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Moves::deserialize(from)? {
        Moves::One(text) => vec![text],
        Moves::Many(texts) => texts,
    })
}
