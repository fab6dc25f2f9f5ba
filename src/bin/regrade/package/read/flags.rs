//! The flags of the format's default output validator.

use std::path::Path;

use super::yaml::{cannot_mark, refusal};
use crate::model::failure::{Result, quoted};
use crate::model::settings::{absolute_error, relative_error};
use crate::problem::ProblemFile;

/// The keys of a problem file that compare outputs as the flags do.
pub fn comparison(flags: &[String], package: &Path) -> Result<ProblemFile> {
    let mut file = ProblemFile { ignore_case: true, ..ProblemFile::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = |parse: fn(&str) -> Result<f64, String>| {
            let cause = format!("the validator flag `{flag}` has no tolerance that can be used");
            let error = parse(flags.next().map_or("", String::as_str));
            error.map(Some).map_err(|help| refusal(cause, &help, package))
        };
        match flag.as_str() {
            "case_sensitive" => file.ignore_case = false,
            "float_absolute_tolerance" => file.absolute_tolerance = tolerance(absolute_error)?,
            "float_relative_tolerance" => file.relative_tolerance = tolerance(relative_error)?,
            "float_tolerance" => {
                file.relative_tolerance = tolerance(relative_error)?;
                file.absolute_tolerance = file.relative_tolerance;
            }
            _ => {
                let cause = format!("compares output with the flag {}", quoted(flag));
                return Err(cannot_mark(&cause, package));
            }
        }
    }
    Ok(file)
}
