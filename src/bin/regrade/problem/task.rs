//! A problem that is ready to set: its legal inputs, its examples and where its answers come from.

use std::path::{Path, PathBuf};

use super::file::ProblemFile;
use super::files::{files_under, read_text};
use super::rows;
use super::solver::Solver;
use crate::description::Description;
use crate::description::input::Input;
use crate::inputs::{InputSpace, Recipe};
use crate::model::call::{Argument, Kind, Parameter};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::paths;
use crate::model::row_problem::RowLimits;
use crate::model::text::shell_word;
use crate::statement as text;

pub struct Problem {
    /// As the user named it.
    pub name: String,
    pub file: ProblemFile,
    pub space: InputSpace,
    pub solver: Option<Solver>,
}

/// An input that somebody wrote, perhaps with its answer.
pub struct Example {
    pub input: Input,
    pub answer: Option<String>,
}

impl Problem {
    /// With no layout in `file`, a function's `parameters` supply it.
    pub fn new(
        name: &str,
        file: ProblemFile,
        parameters: Option<&[Parameter]>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let form = describe(&file, parameters, notes).and_then(InputSpace::new);
        let form = form.map_err(|failure| file.located(failure, name))?;
        let solver = Solver::new(&file, form.description())?;
        Ok(Self { name: name.into(), file, space: form, solver })
    }

    pub fn description(&self) -> &Description {
        self.space.description()
    }

    /// The input that is really given for one that the form made.
    pub fn within_promise(&self, input: Input) -> Result<Input> {
        match &self.solver {
            Some(solver) => solver.within_promise(input),
            None => Ok(input),
        }
    }

    pub fn make(&self, recipe: &Recipe) -> Result<Input> {
        self.within_promise(self.space.make(recipe)?)
    }

    /// What follows `regrade gen` to print what the recipe makes.
    pub fn gen_arguments(&self, recipe: &Recipe) -> String {
        let (file, flags) = (&self.file, recipe.flags(&self.space));
        let mut words = vec![shell_word(&self.name)];
        if let Some(given) =
            file.constraints.as_ref().filter(|_| file.is_redescribed || file.input.is_none())
        {
            let Description { layout_text, constraints_text, .. } = self.description();
            // Guesses from a signature extend the last line. Later lines come from the flags below.
            let added = constraints_text.strip_prefix(given.trim_end()).unwrap_or_default();
            let constraints =
                &format!("{}{}", given.trim_end(), added.lines().next().unwrap_or("").trim_end());
            let layout = file.input.as_ref().unwrap_or(layout_text);
            let on_one_line = |text: &str| Vec::from_iter(text.trim().lines()).join("; ");
            let (layout, joined) = (on_one_line(layout), on_one_line(constraints));
            // A browser's copy breaks lines inside formulas, where no `;` may stand.
            let can_join = text::parse(&layout, &joined, &mut Notes::new()).is_ok();
            let constraints = shell_word(if can_join { &joined } else { constraints });
            words.push(format!("--input {} --constraints {constraints}", shell_word(&layout)));
        }
        let n = file.n.as_ref().map(|n| ("--n", format!("{}..{}", n.start(), n.end())));
        let values = file
            .values
            .as_ref()
            .map(|values| ("--values", format!("{}..{}", values.start(), values.end())));
        let lacking = n.into_iter().chain(values).filter(|(flag, _)| !flags.contains(flag));
        words.push(flags.clone());
        words.extend(lacking.map(|(flag, range)| format!("{flag} {range}")));
        words.join(" ")
    }

    /// The samples that are inside the limits, which flags may have narrowed.
    pub fn samples(&self) -> Result<Vec<Example>> {
        let is_narrowed =
            self.file.has_judges_limits || self.file.n.is_some() || self.file.values.is_some();
        let mut examples = Vec::new();
        for (sample, number) in self.file.sample.iter().zip(1..) {
            match self.read(&sample.input) {
                Ok(input) => examples.push(Example { input, answer: sample.output.clone() }),
                Err(_) if is_narrowed => {}
                Err(failure) => {
                    return Err(failure.in_file(&format!("{}, sample {number}", self.name)));
                }
            }
        }
        Ok(examples)
    }

    /// The samples, then the user's own tests.
    pub fn examples(&self) -> Result<Vec<Example>> {
        let mut examples = self.samples()?;
        for path in self.file.tests.as_deref().map_or(Ok(Vec::new()), test_files)? {
            let input = self.read(&read_text(&path)?);
            let input = input.map_err(|failure| failure.in_file(&path.display().to_string()))?;
            let answers = ["ans", "out"].map(|ending| path.with_extension(ending));
            let answer = answers.iter().find(|answer| answer.is_file() && **answer != path);
            examples
                .push(Example { input, answer: answer.map(|path| read_text(path)).transpose()? });
        }
        Ok(examples)
    }

    /// Reads an input, which must be legal.
    pub fn read(&self, text: &str) -> Result<Input> {
        let input = self.description().read(text)?;
        self.description().check(&input).map(|()| input)
    }

    /// What a function is given. A plain row comes without its length, which a harness can supply.
    pub fn parameters(&self) -> Vec<Parameter> {
        self.description().parameters().into_iter().filter(|one| self.is_given(one)).collect()
    }

    pub fn arguments(&self, input: &Input) -> Vec<Argument> {
        let all =
            self.description().parameters().into_iter().zip(self.description().arguments(input));
        all.filter(|(parameter, _)| self.is_given(parameter))
            .map(|(_, argument)| argument)
            .collect()
    }

    fn is_given(&self, parameter: &Parameter) -> bool {
        let description = self.description();
        let is_length = parameter.kind == Some(Kind::Integer)
            && rows::named(description, &parameter.name)
                .is_some_and(|name| rows::is_length(description, name));
        !(is_length && (self.solver.is_some() || description.is_one_row()))
    }
}

fn describe(
    file: &ProblemFile,
    parameters: Option<&[Parameter]>,
    notes: &mut Notes,
) -> Result<Description> {
    let (n, values) = (file.n.clone(), file.values.clone());
    let description = match (&file.input, &file.constraints, parameters) {
        (Some(layout), constraints, _) => {
            text::parse(layout, constraints.as_deref().unwrap_or(""), notes)?
        }
        (None, Some(constraints), Some(parameters)) => {
            text::parse_for_function(parameters, constraints, notes)?
        }
        (None, Some(_), None) => {
            return Err(Failure::new(
                "the constraints need the input's layout, unless a function supplies it",
                "give it with --input, for example: --input 'n k; a[n]'",
            ));
        }
        (None, None, _) => {
            let limits = n.zip(values).map(|(n, heights)| RowLimits { n, heights });
            return limits.map(|limits| Description::of_row(&limits)).ok_or_else(|| {
                Failure::new(
                    "a custom problem needs --input and --constraints, or for one row --n and --values",
                    "for example: --reference brute.py --input 'n k; a[n]' --constraints '1 <= k <= n <= 2*10^5; 1 <= a[i] <= 10^9'",
                )
            });
        }
    };
    if n.is_none() && values.is_none() {
        Ok(description)
    } else {
        description.with_row_limits(n, values)
    }
}

/// The file itself, or the `.in` files in and under the folder, by name.
fn test_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = files_under(path)?;
    found.retain(|path| paths::extension(path) == "in");
    if found.is_empty() {
        return Err(Failure::new(
            "this folder holds no .in file",
            "name each test NAME.in, and its answer NAME.ans",
        )
        .in_file(&path.display().to_string()));
    }
    Ok(found)
}
