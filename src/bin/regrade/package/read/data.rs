//! Finds the tests under `data`, in groups of any depth.

use std::path::Path;

use serde::Deserialize;

use super::yaml::{self, FlagWords, cannot_mark, refusal};
use crate::model::failure::Result;
use crate::problem::TestFiles;
use crate::problem::disk::walk;

/// What a group's file says, or one test's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TestYaml {
    args: FlagWords,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<FlagWords>,
}

/// The tests, samples first, and the flags that they all give the output validator.
pub fn find(package: &Path) -> Result<(Vec<TestFiles>, Vec<String>)> {
    let (data, mut tests, mut shared_flags) = (package.join("data"), Vec::new(), None);
    let groups = ["sample", "secret"].map(|group| data.join(group));
    let entries = groups.iter().filter(|group| group.is_dir()).map(|group| walk(group, true));
    for entry in entries.collect::<Result<Vec<_>>>()?.concat() {
        let (input, answer) = (entry.path(), entry.path().with_extension("ans"));
        match input.extension().and_then(|ending| ending.to_str()) {
            Some("files") if input.is_dir() => {
                return Err(cannot_mark("gives a test files to read", input));
            }
            Some("in") if !input.is_dir() => {}
            _ => continue,
        }
        if !answer.is_file() {
            let help = "each test needs both its .in and its .ans file";
            return Err(refusal("this file is missing", help, &answer));
        }
        let flags = flags_of(input, &data)?;
        if *shared_flags.get_or_insert_with(|| flags.clone()) != flags {
            return Err(cannot_mark("compares output differently from test to test", input));
        }
        let within = input.strip_prefix(&data).unwrap_or(input).with_extension("");
        let name = Vec::from_iter(within.iter().map(|part| part.to_string_lossy())).join("/");
        tests.push(TestFiles { name, input: input.to_owned(), answer: Some(answer) });
    }
    let help = "put pairs of .in and .ans files in data/secret, or run `bt generate` to make them";
    Ok((tests, shared_flags.ok_or_else(|| refusal("this package has no tests", help, package))?))
}

/// From the nearest file that states them.
fn flags_of(input: &Path, data: &Path) -> Result<Vec<String>> {
    let groups = input.ancestors().skip(1).take_while(|folder| folder.starts_with(data));
    let of_groups =
        groups.flat_map(|group| ["test_group.yaml", "testdata.yaml"].map(|name| group.join(name)));
    let mut flags = None;
    for path in [input.with_extension("yaml")].into_iter().chain(of_groups) {
        let settings: TestYaml = yaml::read(&path)?;
        if !settings.args.0.is_empty() {
            return Err(cannot_mark("runs submissions with arguments", &path));
        }
        flags = flags.or(settings.output_validator_args);
    }
    Ok(flags.unwrap_or_default().0)
}
