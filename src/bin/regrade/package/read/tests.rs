use std::fs;
use std::io::Write;
use std::time::Duration;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const ONE_TEST: [(&str, &str); 2] = [("data/secret/1.in", "1\n"), ("data/secret/1.ans", "1\n")];

fn package(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("problem.yaml", "")].iter().chain(&ONE_TEST).chain(files) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn opened(files: &[(&str, &str)]) -> Problem {
    Package::open(package(files).path()).unwrap().unwrap().problem
}

fn cause(folder: &TempDir) -> String {
    match Package::open(folder.path()) {
        Err(Failure::Refused(refusal)) => refusal.cause,
        _ => "not refused".into(),
    }
}

#[test]
fn a_folder_without_settings_is_no_package() {
    assert!(Package::open(tempfile::tempdir().unwrap().path()).unwrap().is_none());
}

#[test]
fn the_last_release_is_recognised_in_both_formats() {
    let legacy = "name: No Puddles\nsource: regrade\nlicense: permission\n";
    let modern = "problem_format_version: 2025-09\ntype: pass-fail\nname:\n  en: No Puddles\n\
                  source: regrade\nlimits:\n  time_limit: 1.5\n  time_resolution: 1.5\n";
    for problem in [
        opened(&[("problem.yaml", legacy), (".timelimit", "1.5\n")]),
        opened(&[("problem.yaml", modern)]),
        opened(&[("problem.yaml", &format!("\u{feff}{}", modern.replace('\n', "\r\n")))]),
    ] {
        assert_eq!(problem.file.solver, Some(RowProblem::Drain));
        assert_eq!(problem.file.time_limit, Some(Duration::from_millis(1500)));
    }
    assert_eq!(opened(&[("problem.yaml", "name: No Puddles")]).file.solver, None);
}

#[test]
fn an_archive_opens_with_or_without_a_folder_around_it() {
    for prefix in ["", "echo/"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("echo.zip");
        let mut archive = ZipWriter::new(File::create(&path).unwrap());
        for (name, text) in [("problem.yaml", "")].iter().chain(&ONE_TEST) {
            archive.start_file(format!("{prefix}{name}"), SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap();
        let package = Package::open(&path).unwrap().unwrap();
        let input = package.problem.tests[0].input.clone();
        assert_eq!(fs::read_to_string(&input).unwrap(), "1\n");
        drop(package);
        assert!(!input.exists());
        fs::write(&path, "not an archive").unwrap();
        assert!(Package::open(&path).is_err());
    }
}

#[test]
fn samples_come_first_and_groups_nest() {
    let mut files = vec![("data/invalid_input/x.in".into(), ""), ("data/secret/._1.in".into(), "")];
    for name in ["secret/b/deep/2", "secret/a/1.5", "sample/9", "secret/c"] {
        files.extend(["in", "ans"].map(|ending| (format!("data/{name}.{ending}"), "")));
    }
    let problem = opened(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), *text))));
    assert_eq!(
        Vec::from_iter(problem.tests.iter().map(|test| &test.name)),
        ["sample/9", "secret/1", "secret/a/1.5", "secret/b/deep/2", "secret/c"]
    );
    assert!(problem.tests[2].answer.as_ref().unwrap().ends_with("a/1.5.ans"));
}

#[test]
fn limits_and_flags_are_read_wherever_they_stand() {
    let errors = |file: &ProblemFile| (file.absolute_tolerance, file.relative_tolerance);
    let plain = opened(&[]).file;
    assert_eq!((plain.time_limit, plain.memory_limit, errors(&plain)), (None, None, (None, None)));
    assert!(plain.ignore_case && plain.program);
    let file = opened(&[
        ("problem.yaml", "validator_flags: case_sensitive\nlimits: {memory: 512}"),
        ("domjudge-problem.ini", "name = 'A; B'\ntimelimit=3 ; seconds\n"),
        ("data/testdata.yaml", "output_validator_flags: float_tolerance 1e-4"),
    ])
    .file;
    assert_eq!((file.time_limit, file.memory_limit), (Some(Duration::from_secs(3)), Some(512)));
    assert_eq!((errors(&file), file.ignore_case), ((Some(1e-4), Some(1e-4)), false));
    let flags = "output_validator_args: [float_absolute_tolerance, 1e-6]";
    assert_eq!(errors(&opened(&[("data/secret/test_group.yaml", flags)]).file), (Some(1e-6), None));
    assert_eq!(opened(&[("problem.yaml", "# No settings\n---\n")]).file, plain);
}

#[test]
fn what_would_be_marked_wrongly_is_refused() {
    for (name, text, wanted) in [
        ("problem.yaml", "validation: custom", "output validator"),
        ("problem.yaml", "validation: custom interactive", "`interactive`"),
        ("problem.yaml", "type: [pass-fail, multi-pass]", "`multi-pass`"),
        ("problem.yaml", "validator_flags: space_change_sensitive", "space_change"),
        ("problem.yaml", "validator_flags: float_tolerance nan", "no tolerance"),
        ("problem.yaml", "limits: {time_limit: -1}", "not a time limit"),
        ("problem.yaml", "limits: {memory: 1 GB}", "not a memory limit"),
        ("problem.yaml", "name: [", "not YAML"),
        ("problem.yaml", "hello", "holds settings"),
        (".timelimit", "inf", "not a time limit"),
        ("domjudge-problem.ini", "special_compare='float'", "special_compare"),
        ("output_validator/check.py", "", "output validator"),
        ("output_validators/check/check.cpp", "", "output validator"),
        ("include/cpp/grader.cpp", "", "adds files"),
        ("data/secret/2.in", "", "missing"),
        ("data/secret/1.yaml", "args: [--fast]", "arguments"),
        ("data/secret/1.files/map.txt", "", "files to read"),
    ] {
        let cause = cause(&package(&[(name, text)]));
        assert!(cause.contains(wanted), "{name}: {text}: {cause}");
    }
    let mixed = package(&[
        ("data/secret/2.in", ""),
        ("data/secret/2.ans", ""),
        ("data/secret/2.yaml", "output_validator_args: [case_sensitive]"),
    ]);
    assert!(cause(&mixed).contains("differently"));
    let empty = package(&[]);
    fs::remove_dir_all(empty.path().join("data")).unwrap();
    assert!(cause(&empty).contains("no tests"));
}

#[cfg(unix)]
#[test]
fn a_group_that_links_to_itself_is_refused() {
    let folder = package(&[]);
    std::os::unix::fs::symlink(".", folder.path().join("data/secret/again")).unwrap();
    assert!(cause(&folder).contains("loop"));
}
