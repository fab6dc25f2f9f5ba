//! Finds a class's submissions, and the folder that each may call its own.

use std::path::{Path, PathBuf};

use crate::judge::Submission;
use crate::languages::{is_source, refers_to};
use crate::model::failure::{Failure, Result};
use crate::model::paths::folder_of;
use crate::problem::ProblemFile;
use crate::problem::disk::files_under;
use crate::run::confinement;
use crate::run::sys::{is_same_file, is_system_path};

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
        let (mut sources, mut left_out) = (Vec::new(), Vec::new());
        for path in paths {
            if !path.is_dir() {
                sources.push(path.clone());
                continue;
            }
            let mut files = files_under(path)?;
            files.retain(|file| !problem.paths().any(|own| is_same_file(own, file)));
            let (found, rest): (Vec<_>, Vec<_>) =
                files.into_iter().partition(|file| is_source(file));
            if found.is_empty() {
                let cause = "this folder holds no source file in a known language";
                let failure = Failure::new(cause, "unpack any archives, or name the files");
                return Err(failure.in_file(&path.display().to_string()));
            }
            sources.extend(found);
            left_out.extend(rest);
        }
        let real_sources = Vec::from_iter(sources.iter().filter_map(|path| in_real_folder(path)));
        let secrets = Vec::from_iter(secrets.iter().filter_map(|path| path.canonicalize().ok()));
        let submission = |path: PathBuf| {
            let folder = folder_of(&path).canonicalize().ok();
            let folder = folder.filter(|folder| is_one_students(folder, &real_sources, &secrets));
            Submission::HandedIn { path, folder }
        };
        Ok(Self { submissions: sources.into_iter().map(submission).collect(), left_out })
    }
}

/// The file's own name is kept, since it may be a link.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?))
}

/// One student's folder has a single source file that no other there imports. It holds no secret,
/// and is not the whole class.
fn is_one_students(folder: &Path, sources: &[PathBuf], secrets: &[PathBuf]) -> bool {
    /// No solution has more files, and comparing each pair in a whole section would be slow.
    const MOST_FILES: usize = 20;
    let within = Vec::from_iter(sources.iter().filter(|file| file.starts_with(folder)));
    let is_main = |file: &&&PathBuf| !within.iter().any(|other| refers_to(other, file));
    within.len() < sources.len().min(MOST_FILES)
        && !secrets.iter().any(|secret| secret.starts_with(folder))
        && within.iter().filter(is_main).count() == 1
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
            fs::write(&file, if file.ends_with("main.py") { "import util" } else { "" }).unwrap();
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
    fn a_student_owns_a_folder_only_if_it_holds_one_solution_and_no_secret() {
        let files =
            "c/amy/main.py c/amy/util.py c/bob/a.py c/bob/key c/late/a.py c/late/b.py c/zoe.py";
        let owned = ["amy", "amy", "bob", "-", "-", "-"];
        assert_eq!(own_folders(files, "c", "none"), owned);
        assert_eq!(own_folders(files, "c/amy c/bob c/late c/zoe.py", "none"), owned);
        assert_eq!(own_folders(files, "c/amy/main.py c/bob/a.py", "c/bob/key"), ["amy", "-"]);
        assert_eq!(own_folders(files, "c/amy", "none"), ["-", "-"]);
    }
}
