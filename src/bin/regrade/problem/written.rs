//! A problem file as a person would lay it out.

use super::file::ProblemFile;
use crate::model::failure::Result;
use crate::model::text::printable;

impl ProblemFile {
    /// What was assumed comes first, in comments. Then each constraint and sentence has a line.
    pub fn written_out(&self) -> Result<String> {
        let mut rest = self.clone();
        let mut text = String::from_iter(self.assumed.iter().map(|note| comment(note)));
        let texts = [
            ("title", rest.title.take()),
            ("input", rest.input.take()),
            ("constraints", rest.constraints.take()),
        ];
        for (key, value) in texts {
            text.extend(value.map(|value| format!("{key} = {}\n", quoted(&value))));
        }
        if !rest.unchecked.is_empty() {
            text += "unchecked = [\n";
            text.extend(rest.unchecked.drain(..).map(|rule| format!("    {},\n", quoted(&rule))));
            text += "]\n";
        }
        let errors = [
            ("tolerance", rest.tolerance.take()),
            ("absolute-tolerance", rest.absolute_tolerance.take()),
            ("relative-tolerance", rest.relative_tolerance.take()),
        ];
        for (key, error) in errors {
            text.extend(error.map(|error| format!("{key} = {error:e}\n")));
        }
        rest.sample.clear();
        text += &rest.print()?.replace(".0\n", "\n");
        for sample in &self.sample {
            text += &format!("\n[[sample]]\ninput = {}\n", lines(&sample.input));
            text.extend(sample.output.iter().map(|output| format!("output = {}\n", lines(output))));
        }
        Ok(text)
    }
}

pub fn comment(text: &str) -> String {
    let options = textwrap::Options::new(100).initial_indent("# ").subsequent_indent("# ");
    textwrap::fill(&printable(text), options) + "\n"
}

/// One line needs no line end.
fn lines(text: &str) -> String {
    quoted(text.strip_suffix('\n').filter(|line| !line.contains('\n')).unwrap_or(text))
}

/// Lines go between `'''`, where a backslash stands for itself.
fn quoted(text: &str) -> String {
    let is_plain = !text.contains("'''") && !text.contains(|c: char| c.is_control() && c != '\n');
    match text.ends_with('\n') && is_plain {
        true => format!("'''\n{text}'''"),
        false => toml::Value::from(text).to_string(),
    }
}
