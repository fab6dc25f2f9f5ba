//! Finds the tests under `data`, in groups of any depth.

use std::path::{Path, PathBuf};

use super::files::{self, cannot_mark, children, refusal, words};
use crate::model::failure::Result;
use crate::problem::files::unreadable;

pub struct SetTest {
    /// Its path under `data`, without an extension: `secret/03-flat-top`.
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

/// The tests, and the flags that they all give the output validator.
pub fn find(package: &Path) -> Result<(Vec<SetTest>, Vec<String>)> {
    let (data, mut walk) = (package.join("data"), Walk::default());
    let flags = group_flags(&data, &[])?;
    for group in ["sample", "secret"].into_iter().filter(|group| data.join(group).is_dir()) {
        walk.group(&data.join(group), group, &flags)?;
    }
    let flags = walk.flags.ok_or_else(|| {
        refusal(
            "this package has no tests",
            "put pairs of .in and .ans files in data/secret, or run `bt generate` to make them",
            package,
        )
    })?;
    Ok((walk.tests, flags))
}

#[derive(Default)]
struct Walk {
    tests: Vec<SetTest>,
    flags: Option<Vec<String>>,
    /// The real paths of the groups being read, since a link may lead back to one.
    ancestors: Vec<PathBuf>,
}

impl Walk {
    fn group(&mut self, folder: &Path, name: &str, inherited: &[String]) -> Result<()> {
        let real = folder.canonicalize().map_err(|error| unreadable(folder, &error))?;
        if self.ancestors.contains(&real) {
            return Err(refusal("this group contains itself", "remove the link", folder));
        }
        self.ancestors.push(real);
        let flags = group_flags(folder, inherited)?;
        for path in children(folder)? {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            if path.is_dir() && file.ends_with(".files") {
                return Err(cannot_mark("gives a test files to read", &path));
            } else if path.is_dir() {
                self.group(&path, &format!("{name}/{file}"), &flags)?;
            } else if let Some(stem) = file.strip_suffix(".in") {
                self.test(&path, format!("{name}/{stem}"), &flags)?;
            }
        }
        self.ancestors.pop();
        Ok(())
    }

    fn test(&mut self, input: &Path, name: String, inherited: &[String]) -> Result<()> {
        let answer = input.with_extension("ans");
        if let Some(missing) = [input, &answer].into_iter().find(|path| !path.is_file()) {
            let help = "each test needs both its .in and its .ans file";
            return Err(refusal("this file is missing", help, missing));
        }
        let flags = flags_in(&input.with_extension("yaml"), inherited)?;
        if *self.flags.get_or_insert_with(|| flags.clone()) != flags {
            return Err(cannot_mark("compares output differently from test to test", input));
        }
        self.tests.push(SetTest { name, input: input.to_owned(), answer });
        Ok(())
    }
}

fn group_flags(folder: &Path, inherited: &[String]) -> Result<Vec<String>> {
    let legacy = flags_in(&folder.join("testdata.yaml"), inherited)?;
    flags_in(&folder.join("test_group.yaml"), &legacy)
}

fn flags_in(path: &Path, inherited: &[String]) -> Result<Vec<String>> {
    let settings = files::yaml(path)?;
    if !words(&settings["args"]).is_empty() {
        return Err(cannot_mark("runs submissions with arguments", path));
    }
    let stated = [&settings["output_validator_args"], &settings["output_validator_flags"]];
    let stated = stated.into_iter().find(|value| !value.is_badvalue());
    Ok(stated.map_or_else(|| inherited.to_vec(), words))
}
