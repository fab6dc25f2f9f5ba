//! The steps from a file to a program that all languages share, and whose fault a failure is.

use std::fs;
use std::path::{Path, PathBuf};

use super::build::{Build, BuildStep, BuiltProgram, OwnFiles};
use super::language::Language;
use super::mends::{self, FailedBuild};
use super::order::{Author, CompileError, Order, Prepared, Sanitized};
use super::text::source::Source;
use super::toolchain::{Toolchain, find_tool, run_tool, words};
use super::{advice, entry, host, native, own_files};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::text::{escaped, shorten};
use crate::run::program::{Access, Program, RuntimeSpeed};
use crate::run::scratch::{Scratch, unusable};

/// Each costs a compilation, and one mend can bring on the need for another without end.
const MOST_MENDS: usize = 8;

/// What a step made, with notes for the user, or why it made nothing.
type Attempted<T> = Result<Result<(T, Notes), CompileError>>;

pub struct SourceFile {
    pub language: &'static Language,
    pub source: Source,
    bytes: Vec<u8>,
}

impl SourceFile {
    pub fn read(language: &'static Language, path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(|error| {
            Failure::new(format!("cannot read: {error}"), "check the file's permissions")
                .in_file(&path.display().to_string())
        })?;
        Ok(Self { language, source: Source::decode(path, &bytes, language.syntax), bytes })
    }

    pub fn prepare(
        &self,
        scratch: &Scratch,
        order: &Order,
    ) -> Result<Result<Prepared, CompileError>> {
        let toolchain = self.toolchain(scratch, order)?;
        let built = self.build(&toolchain, order, self.language.build)?;
        let starts = match &built {
            Ok((made, _)) => start_up(scratch, made)?.is_ok(),
            Err(_) => false,
        };
        if !starts {
            self.check_machine(&toolchain, order)?;
        }
        let unmended = self.unmended().filter(|_| matches!(order.author, Author::Student { .. }));
        Ok(built.map(|(made, notes)| Prepared { program: made.program, unmended, notes }))
    }

    /// The fault, such as `%I64d`, that the compiler lets pass and a user's file has mended.
    fn unmended(&self) -> Option<CompileError> {
        let (source, functions) = (&self.source, self.language.functions);
        let unbuilt = FailedBuild { source, complaint: None, function: None, functions };
        let (_, note) = mends::mended(self.language.mends, &unbuilt)?;
        let message =
            format!("it fails as it was handed in; on its own it would be mended: {note}");
        Some(CompileError { message, advice: None })
    }

    pub fn sanitized(&self, scratch: &Scratch, order: &Order) -> Result<Sanitized> {
        const NO_BUILD: (&str, &str) = (
            "it does not build with -fsanitize=address,undefined",
            "install the compiler's sanitizer libraries",
        );
        const NO_START: (&str, &str) = (
            "the sanitizers cannot start here",
            "lift any limit on address space, such as `ulimit -v`",
        );
        let Some(sanitizers) = &self.language.sanitizers else {
            return Ok(Sanitized::NotApplicable);
        };
        let built = self.build(&self.toolchain(scratch, order)?, order, sanitizers.build);
        let (complaint, (cause, remedy)) = match built {
            Ok(Ok((made, _))) => match start_up(scratch, &made)? {
                Ok(()) => return Ok(Sanitized::Ready(made.program)),
                Err(complaint) => (complaint, NO_START),
            },
            Ok(Err(error)) => (error.message, NO_BUILD),
            Err(Failure::Refused(refusal)) => {
                (refusal.cause, ("the compiler failed", "give it more memory or disk space"))
            }
            Err(other) => return Err(other),
        };
        let line = complaint.lines().find(|line| line.to_lowercase().contains("error"));
        let line = line.or(complaint.lines().last()).unwrap_or_default();
        // A sanitizer starts each line with its process's number.
        let said = shorten(line.rsplit("==").next().unwrap_or(line), 100);
        Ok(Sanitized::Missing(format!(
            "undefined behaviour was not looked for: {cause} ({said}); {remedy}, or give --no-sanitize"
        )))
    }

    pub fn sanitizer_gap(&self, scratch: &Scratch, order: &Order) -> Option<String> {
        (self.language.sanitizers.as_ref()?.gap)(&self.toolchain(scratch, order).ok()?)
    }

    pub fn unset_variable(&self, scratch: &Scratch, order: &Order) -> Option<String> {
        let step = self.language.sanitizers.as_ref()?.unset_variable;
        self.build(&self.toolchain(scratch, order).ok()?, order, step).ok()?.ok()?.0
    }

    fn toolchain<'a>(&self, scratch: &'a Scratch, order: &Order) -> Result<Toolchain<'a>> {
        let mut toolchain = Toolchain::new(scratch, order, find_tool(self.language.tools)?);
        (self.language.locate)(&mut toolchain, &self.source)?;
        Ok(toolchain)
    }

    /// Takes the step, and mends a user's file for as long as that answers the complaint.
    fn build<T>(&self, toolchain: &Toolchain, order: &Order, step: BuildStep<T>) -> Attempted<T> {
        let language = self.language;
        let mends = if let Author::User = order.author { language.mends } else { &[] };
        let function = order.call.as_ref().map(|call| call.name.as_str());
        let (mut mended, mut notes, mut error) = (None, Notes::new(), None::<CompileError>);
        loop {
            let source = mended.as_ref().unwrap_or(&self.source);
            let complaint = error.as_ref().map(|error| error.message.as_str());
            let failed = FailedBuild { source, complaint, function, functions: language.functions };
            if let Some((text, note)) = mends::mended(mends, &failed)
                && notes.len() < MOST_MENDS
            {
                mended = Some(source.with_text(text));
                notes.push(note.to_owned());
            } else if let Some(CompileError { message, advice }) = error {
                let advice = advice.or_else(|| advice::matching(language.advice, &message, source));
                return Ok(Err(CompileError { message, advice }));
            }
            match self.attempt(toolchain, order, mended.as_ref(), step)? {
                Ok((made, own_notes)) => {
                    notes.dedup();
                    return Ok(Ok((made, [own_notes, notes].concat())));
                }
                Err(new) => error = Some(new),
            }
        }
    }

    fn attempt<T>(
        &self,
        toolchain: &Toolchain,
        order: &Order,
        mended: Option<&Source>,
        step: BuildStep<T>,
    ) -> Attempted<T> {
        let source = mended.unwrap_or(&self.source);
        let is_declared = mended.is_none() && source.declares_encoding();
        let content = if is_declared { &self.bytes } else { source.certain_text()?.as_bytes() };
        let call = order.call.as_ref().map(|call| entry::bind(self.language, source, call));
        let call = match call.transpose() {
            Ok(call) => call,
            Err(error) => return Ok(Err(error)),
        };
        if let Some(name) = call.as_ref().and_then(|call| call.unexplained.as_ref())
            && !order.call.as_ref().is_some_and(|call| call.is_whole_input)
        {
            let message =
                format!("the input is one row, and holds nothing for the parameter `{name}`");
            let help = "describe the input with --input or, if it is the row's length, call it `n`";
            return match order.author {
                Author::User => Err(source.refusal(message, help)),
                Author::Student { .. } => {
                    Ok(Err(CompileError { message, advice: Some(help.into()) }))
                }
            };
        }
        let notes = call.as_ref().map(|call| call.notes.clone()).unwrap_or_default();
        let folder = new_folder(toolchain.scratch)?;
        let files = own_files::gather(order, self.language, content, &folder.join("own"));
        let files = files.map_err(|error| {
            let help = "check their permissions, and the free space in TMPDIR";
            source.refusal(format!("cannot copy its files: {error}"), help)
        })?;
        let build = Build { toolchain, source, files, folder, call, memory_mb: order.memory_mb };
        let made = step(&build)?.map_err(|message| CompileError { message, advice: None });
        Ok(made.map(|made| (made, notes)))
    }

    /// Fails unless a program that does nothing builds and starts, on the same terms.
    fn check_machine(&self, toolchain: &Toolchain, order: &Order) -> Result<()> {
        let Language { trivial, syntax, extensions, .. } = *self.language;
        let folder = new_folder(toolchain.scratch)?;
        let path = folder.join("trivial").with_extension(extensions[0]);
        fs::write(&path, trivial).map_err(unusable)?;
        let source = &Source::decode(&path, trivial.as_bytes(), syntax);
        let files = OwnFiles { source: path, ..OwnFiles::default() };
        let build =
            Build { toolchain, source, files, folder, call: None, memory_mb: order.memory_mb };
        let started = match (self.language.build)(&build)? {
            Ok(BuiltProgram { program, .. }) => succeeds(toolchain.scratch, &program)?,
            Err(complaint) => Err(complaint),
        };
        started.map_err(|complaint| toolchain.broken(&complaint))
    }
}

fn new_folder(scratch: &Scratch) -> Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("build-").tempdir_in(scratch.path());
    Ok(folder.map_err(unusable)?.keep())
}

fn start_up(scratch: &Scratch, made: &BuiltProgram) -> Result<Result<(), String>> {
    made.trial.as_ref().map_or(Ok(Ok(())), |trial| succeeds(scratch, trial))
}

fn succeeds(scratch: &Scratch, program: &Program) -> Result<Result<(), String>> {
    let run = run_tool(scratch, program)?;
    let said = || format!("{}\n{}{}", run.status, escaped(&run.stdout), run.stderr_start);
    Ok(if run.status.success() { Ok(()) } else { Err(said()) })
}

/// A file that needs no building. A student's is confined all the same.
pub fn executable(scratch: &Scratch, order: &Order) -> Result<Prepared> {
    let path = std::path::absolute(order.source).map_err(unusable)?;
    let mut program = Program::of_command(words![path]);
    let is_users = matches!(order.author, Author::User);
    // A user's script may name files in the current folder, so it runs there.
    if program.speed == RuntimeSpeed::Native || !is_users {
        let order = Order { is_trusted: order.is_trusted || is_users, ..order.clone() };
        let access = Access { readable: vec![path, host::folder(scratch)], ..Access::default() };
        program = Toolchain::new(scratch, &order, PathBuf::new()).command(program.words, access);
        program = native::host::hosted(program);
    }
    Ok(Prepared { program, unmended: None, notes: Notes::new() })
}
