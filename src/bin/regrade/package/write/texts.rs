//! The files that state a package's options: its settings, README, validators and statement.

use uuid::Uuid;

use super::statement::StatementWriter;
use crate::model::template;
use crate::package::bounds::PackageBounds;
use crate::package::contents::Contents;
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Display, EnumMessage, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum FormatVersion {
    /// What Kattis installs and problemtools checks
    Legacy,
    /// What BAPCtools checks
    #[strum(to_string = "2025-09")]
    September2025,
}

pub struct PackageTexts<'a> {
    pub contents: &'a Contents,
    pub format: FormatVersion,
    pub seed: u64,
    pub bounds: PackageBounds,
    pub seconds: f64,
}

impl PackageTexts<'_> {
    /// `strength` is the table of which test defeats which wrong solution.
    pub fn readme(&self, strength: String) -> String {
        let words = [self.words(), vec![("strength", strength)]].concat();
        template::fill(include_str!("../files/README.md"), &words)
    }

    pub fn files(&self) -> Vec<(&'static str, String)> {
        let words = self.words();
        let fill = |text| template::fill(text, &words);
        let statement = StatementWriter { contents: self.contents, bounds: self.bounds }.tex();
        let mut files = vec![(
            "input_validators/validate.cpp",
            fill(include_str!("../files/validate_input.cpp")),
        )];
        files.extend(match self.format {
            FormatVersion::Legacy => [
                ("problem.yaml", fill(include_str!("../files/problem.legacy.yaml"))),
                ("problem_statement/problem.en.tex", statement),
                (".timelimit", format!("{}\n", self.seconds)),
            ],
            FormatVersion::September2025 => [
                ("problem.yaml", fill(include_str!("../files/problem.2025-09.yaml"))),
                ("statement/problem.en.tex", statement),
                (
                    "answer_validators/validate.cpp",
                    fill(include_str!("../files/validate_answer.cpp")),
                ),
            ],
        });
        files
    }

    /// The problem's uuid follows from this, so the contest's own range goes unsaid.
    fn command(&self) -> String {
        let Self { contents, format, seed, bounds: PackageBounds { max_n, low, high }, seconds } =
            *self;
        let is_usual = contents.problem.limits().heights == (low..=high);
        let values = if is_usual { String::new() } else { format!(" --values {low}..{high}") };
        format!(
            "regrade package {} DIR --format {format} --seed {seed} --max-n {max_n}{values} --time-limit {seconds}",
            contents.problem
        )
    }

    fn words(&self) -> Vec<(&'static str, String)> {
        let Self { contents, format, bounds, seconds, .. } = *self;
        let (check, timing) = match format {
            FormatVersion::Legacy => (
                "`verifyproblem DIR`, from problemtools.",
                "DOMjudge reads the time limit from `.timelimit`. Kattis sets its own, at five times the slowest accepted solution.",
            ),
            FormatVersion::September2025 => (
                "`bt validate` and `bt run` in this folder, from BAPCtools.",
                "The time limit is in `problem.yaml`.",
            ),
        };
        let command = self.command();
        vec![
            ("title", contents.title.into()),
            ("uuid", Uuid::new_v5(&Uuid::NAMESPACE_OID, command.as_bytes()).to_string()),
            ("command", command),
            ("strict", include_str!("../files/strict.cpp").into()),
            ("format", format.to_string()),
            ("check", check.into()),
            ("timing", timing.into()),
            ("seconds", format!("{seconds:?}")),
            // The format wants the limit to be a multiple of this.
            ("resolution", format!("{:?}", if seconds.fract() == 0.0 { 1.0 } else { seconds })),
            ("max_n", bounds.max_n.to_string()),
            ("low", bounds.low.to_string()),
            ("high", bounds.high.to_string()),
        ]
    }
}
