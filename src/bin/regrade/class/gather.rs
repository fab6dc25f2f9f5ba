//! Finds a class's submissions, and the folder that each may call its own.

use std::path::{Path, PathBuf};

use crate::judge::Submission;
use crate::languages::is_source;
use crate::model::failure::{Failure, Result};
use crate::problem::ProblemFile;
use crate::problem::disk::files_under;
use crate::run::confinement;
use crate::run::sys::{is_same_file, is_system_path};

#[derive(Default)]
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The files in its folders that are in no known language.
    pub left_out: Vec<PathBuf>,
}

pub fn is_class(paths: &[PathBuf]) -> bool {
    paths.len() > 1 || paths.iter().any(|path| path.is_dir())
}

/// Fails unless students' programs can be kept from the `course`'s files and from each other's.
pub fn check_confinement<'a>(mut course: impl Iterator<Item = &'a Path>) -> Result<()> {
    let (reason, remedy) =
        match (confinement::unavailable(), course.find(|path| is_system_path(path))) {
            (Some(reason), _) => (reason, "mark on a system that can"),
            (None, Some(path)) => {
                (format!("{} is among the system's files", path.display()), "move it")
            }
            (None, None) => return Ok(()),
        };
    Err(Failure::new(
        format!(
            "a student's program could not be kept from the answers and the others' work: {reason}"
        ),
        format!("{remedy}, or give --trusted if you have read every file"),
    ))
}

impl Class {
    /// The named files, and the source files in the named folders but for the problem's own
    /// programs. `secrets` are the paths that no student's folder may hold.
    pub fn gather(paths: &[PathBuf], problem: &ProblemFile, secrets: &[&Path]) -> Result<Self> {
        let mut class = Self::default();
        let named = Vec::from_iter(paths.iter().filter(|path| !path.is_dir()).cloned());
        for path in paths {
            if !path.is_dir() {
                let folder = path.parent().filter(|folder| holds(folder, &named) == 1);
                class.add(path, folder.filter(|_| named.len() > 1), secrets);
                continue;
            }
            let mut files = files_under(path)?;
            files.retain(|file| !problem.paths().any(|own| is_same_file(own, file)));
            let (sources, rest): (Vec<_>, Vec<_>) =
                files.into_iter().partition(|file| is_source(file));
            if sources.is_empty() {
                let cause = "this folder holds no source file in a known language";
                let failure = Failure::new(cause, "unpack any archives, or name the files");
                return Err(failure.in_file(&path.display().to_string()));
            }
            for source in &sources {
                // A folder that holds the whole class is nobody's own.
                let folder =
                    source.parent().filter(|folder| holds(folder, &sources) < sources.len());
                class.add(source, folder, secrets);
            }
            class.left_out.extend(rest);
        }
        Ok(class)
    }

    fn add(&mut self, path: &Path, folder: Option<&Path>, secrets: &[&Path]) {
        let real = |path: &Path| path.canonicalize().ok();
        let secrets = Vec::from_iter(secrets.iter().copied().filter_map(real));
        let folder = folder.and_then(real).filter(|folder| holds(folder, &secrets) == 0);
        self.submissions.push(Submission::HandedIn { path: path.to_owned(), folder });
    }
}

/// How many of the files are in or under the folder.
fn holds(folder: &Path, files: &[PathBuf]) -> usize {
    files.iter().filter(|file| file.starts_with(folder)).count()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// For each submission, the name of its own folder.
    fn own_folders(files: &str, named: &str, secret: &str) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        for file in files.split(' ').map(|name| root.path().join(name)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let paths = Vec::from_iter(named.split(' ').map(|name| root.path().join(name)));
        let class = Class::gather(&paths, &ProblemFile::default(), &[&root.path().join(secret)]);
        let name = |submission| match submission {
            Submission::HandedIn { folder: Some(own), .. } => {
                own.file_name().unwrap().display().to_string()
            }
            _ => "-".into(),
        };
        class.unwrap().submissions.into_iter().map(name).collect()
    }

    #[test]
    fn a_course_that_every_program_can_read_is_refused() {
        let refusal = check_confinement([Path::new("/usr/share")].into_iter()).unwrap_err();
        assert!(refusal.in_brief().contains("--trusted"));
    }

    #[test]
    fn a_student_owns_a_folder_only_if_it_is_not_the_whole_class_and_holds_no_secret() {
        let files = "c/w/amy/a.py c/w/amy/b.py c/w/bob/a.py c/w/bob/key c/w/zoe.py";
        assert_eq!(own_folders(files, "c", "none"), ["amy", "amy", "bob", "-"]);
        assert_eq!(own_folders(files, "c", "c/w/bob/key"), ["amy", "amy", "-", "-"]);
        assert_eq!(own_folders(files, "c/w/amy c/w/zoe.py", "none"), ["-", "-", "-"]);
        assert_eq!(
            own_folders(files, "c/w/amy/a.py c/w/amy/b.py c/w/bob/a.py", "none"),
            ["-", "-", "bob"]
        );
    }
}
