//! What the rest of the command asks of this folder, and what it gets back.

use std::path::Path;

use crate::model::call::{Method, Parameter, Signature};
use crate::run::program::Program;

/// What to look for in a source file.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Named(&'a str),
    /// A whole program, or else a function of one of these names, or else the only function or class.
    Usual(&'a [String]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Program,
    /// Or a class. One that the file lacks has no parameters here, and fails to compile.
    Function(Signature),
}

#[derive(Clone)]
pub struct Order<'a> {
    pub source: &'a Path,
    /// `None` for a whole program.
    pub call: Option<Call>,
    /// For runtimes that must be told their limit.
    pub memory_mb: u64,
    pub author: Author<'a>,
    /// With `--trusted`, neither its compiler nor the program is confined.
    pub is_trusted: bool,
}

/// Whose file it is, which settles whether it is mended and which other files are its own.
#[derive(Clone, Copy)]
pub enum Author<'a> {
    /// It may be mended, and brings the files that it includes or imports.
    User,
    /// It is marked as it was handed in, and owns no other file but those in `folder`.
    Student { folder: Option<&'a Path> },
}

#[derive(Clone, Default)]
pub struct Call {
    /// Of a function, or of a class.
    pub name: String,
    /// The input's outermost items, in the order that `encode` gets them. For a class, only those
    /// that its constructor takes.
    pub given: Vec<Parameter>,
    /// What the input may call, each with the items that it is given. Only a class has any.
    pub methods: Vec<Method>,
    /// The problem is known to have no other input, so a spare integer can only be a row's length.
    pub is_whole_input: bool,
}

#[derive(Clone)]
pub struct Prepared {
    pub program: Program,
    /// For a student's file that builds, but may mean something else here unless it is mended.
    pub unmended: Option<CompileError>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct CompileError {
    pub message: String,
    /// The remedy, where the fault is in the set-up and not in the solution.
    pub advice: Option<String>,
}
