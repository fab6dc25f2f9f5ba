//! The warm host for machine code: a library that the dynamic loader puts into the program itself.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::languages::host::{self, HostFile};
use crate::languages::toolchain::{find_tool, words};
use crate::run::program::Program;
use crate::run::scratch::Scratch;

const HOST: HostFile = ("host.c", include_str!("host.c"));

pub fn hosted(program: Program) -> Program {
    Program { host: Some(Arc::new(preloading)), ..program }
}

fn preloading(scratch: &Scratch, program: &Program) -> Option<Program> {
    if !cfg!(target_os = "linux") || !names_a_loader(Path::new(&program.words[0])) {
        return None;
    }
    let compiler = find_tool(&["cc", "gcc", "clang"]).ok()?;
    let source = host::installed(scratch, HOST, |source| {
        Some(words![compiler, "-shared", "-fPIC", "-o", source.with_extension("so"), source])
    })?;
    let mut host = program.clone();
    let options = host.environment.entry("ASAN_OPTIONS".into());
    let users = || std::env::var_os("ASAN_OPTIONS").unwrap_or_default();
    options.or_insert_with(users).push(":verify_asan_link_order=0");
    host.environment.extend([
        ("LD_PRELOAD".into(), source.with_extension("so").into()),
        // So that symbols are looked up once, and not again in every child.
        ("LD_BIND_NOW".into(), "1".into()),
    ]);
    Some(host)
}

/// A statically linked program names none, and starts quickly without a host.
fn names_a_loader(executable: &Path) -> bool {
    let mut start = Vec::new();
    File::open(executable).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && start.starts_with(b"\x7fELF")
        && memchr::memmem::find(&start, b"/ld-").is_some()
}
