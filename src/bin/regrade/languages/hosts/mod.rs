//! The command that starts a host, for each runtime.

#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::run::program::Program;
use crate::run::runner::{self, Allowance};
use crate::run::scratch::{Scratch, locked};

/// What a runner must know to keep the language's runtime warm between runs.
#[derive(Clone, Debug)]
pub enum Runtime {
    /// Only fresh processes will do.
    Unknown,
    /// Machine code that we compiled.
    Native,
    /// Machine code under a sanitizer, whose time and memory mean nothing.
    Sanitized,
    /// The words are the interpreter and its flags, then from `script_at` a script and its arguments.
    Python {
        script_at: usize,
    },
    Node {
        script_at: usize,
    },
    /// The words before `flags_end` are `java` and its flags, without the class path.
    Java {
        flags_end: usize,
        class_path: PathBuf,
        class: String,
    },
}

/// A host's file name and text.
type Source = (&'static str, &'static str);

const NATIVE: Source = ("native_host.c", include_str!("native_host.c"));
const PYTHON: Source = ("python_host.py", include_str!("python_host.py"));
const NODE: Source = ("node_host.cjs", include_str!("node_host.cjs"));
const JAVA: Source = ("JavaHost.java", include_str!("JavaHost.java"));

/// `None` if there is no host for this program, or it cannot be built here.
pub fn host_for(scratch: &Scratch, program: &Program, runtime: &Runtime) -> Option<Program> {
    let mut host = program.clone();
    let mut run_by = |script_at: usize, source: Source| {
        let script = installed(scratch, source, |_| Some(()))?;
        host.words.insert(script_at, script.into());
        Some(())
    };
    match runtime {
        Runtime::Unknown => return None,
        Runtime::Python { script_at } => run_by(*script_at, PYTHON)?,
        Runtime::Node { script_at } => run_by(*script_at, NODE)?,
        Runtime::Native | Runtime::Sanitized => {
            host.environment.extend(preloading(scratch, program)?);
        }
        Runtime::Java { flags_end, class_path, class } => {
            let (java, rest) = program.words.split_at(*flags_end);
            let arguments = rest.iter().skip_while(|&word| word != &**class).skip(1).cloned();
            let own_path = java_host(scratch, Path::new(&java[0]))?;
            // Each run's classes are new, so the optimising compiler's work would be thrown away.
            host.words = [java, &["-XX:TieredStopAtLevel=1".into(), "-cp".into()]].concat();
            host.words.extend([own_path.into(), "JavaHost".into()]);
            host.words.extend([class_path.into(), class.into()].into_iter().chain(arguments));
        }
    }
    Some(host)
}

/// The variables that make the dynamic loader turn the program itself into a host.
fn preloading(scratch: &Scratch, program: &Program) -> Option<[(OsString, OsString); 3]> {
    if !cfg!(target_os = "linux") || !names_a_loader(Path::new(&program.words[0])) {
        return None;
    }
    let source = installed(scratch, NATIVE, |source| {
        let compiler = ["cc", "gcc", "clang"].into_iter().find_map(|cc| which::which(cc).ok())?;
        let library = source.with_extension("so");
        build(scratch, &compiler, &["-shared", "-fPIC", "-o"], &[&library, source])
    })?;
    let given = program.environment.iter().rfind(|(name, _)| name == "ASAN_OPTIONS");
    let given = given.map(|(_, value)| value.clone()).or_else(|| std::env::var_os("ASAN_OPTIONS"));
    let mut options = given.unwrap_or_default();
    options.push(":verify_asan_link_order=0");
    Some([
        ("LD_PRELOAD".into(), source.with_extension("so").into()),
        // So that symbols are looked up once, and not again in every child.
        ("LD_BIND_NOW".into(), "1".into()),
        ("ASAN_OPTIONS".into(), options),
    ])
}

/// A statically linked program names none, and starts quickly without a host.
fn names_a_loader(executable: &Path) -> bool {
    let mut start = Vec::new();
    File::open(executable).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && start.starts_with(b"\x7fELF")
        && memchr::memmem::find(&start, b"/ld-").is_some()
}

/// Builds the host for this `java`, and gives its class path. It takes as long as compiling a
/// solution, so it is first called beside that.
pub fn java_host(scratch: &Scratch, java: &Path) -> Option<PathBuf> {
    let source = installed(scratch, JAVA, |source| {
        // Another Java's compiler might be too new for this one.
        let beside = java.with_file_name("javac");
        let compiler = which::which(beside).or_else(|_| which::which("javac")).ok()?;
        let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"];
        build(scratch, &compiler, &[&quick[..], &["-proc:none"]].concat(), &[source])
    })?;
    Some(source.parent()?.to_owned())
}

/// The host's source in a folder of its own, written and built once for all programs.
fn installed(
    scratch: &Scratch,
    (name, text): Source,
    build: impl FnOnce(&Path) -> Option<()>,
) -> Option<PathBuf> {
    static TURN: Mutex<()> = Mutex::new(());
    if !cfg!(unix) {
        return None;
    }
    let _turn = locked(&TURN);
    let folder = scratch.path().join(name).with_extension("");
    let (source, is_built) = (folder.join(name), folder.join("built"));
    if fs::create_dir(&folder).is_ok() {
        fs::write(&source, text).ok()?;
        build(&source)?;
        fs::write(&is_built, "").ok()?;
    }
    is_built.exists().then_some(source)
}

fn build(scratch: &Scratch, tool: &Path, flags: &[&str], paths: &[&Path]) -> Option<()> {
    let mut words = vec![tool.into()];
    words.extend(flags.iter().map(OsString::from).chain(paths.iter().map(OsString::from)));
    let allowance =
        Allowance { time: Duration::from_secs(30), memory_bytes: 4 << 30, output_bytes: 1 << 20 };
    let run =
        runner::run(scratch, &Program::of_command(words), &[], allowance, &|| true).ok()??;
    run.status.success().then_some(())
}
