//! What a statement was found to say of its input.

use crate::model::failure::{Failure, Notes};

/// The texts are as a person would write them in a problem file.
#[derive(Debug, Default)]
pub struct Reading {
    /// `None` where a function's signature is to supply it, or where none was found.
    pub layout: Option<String>,
    /// One to a line.
    pub constraints: Vec<String>,
    /// The sentences about the input that nothing enforces, as they were written.
    pub unchecked: Vec<String>,
    /// The class or function that the statement names.
    pub function: Option<String>,
    /// The samples, where the statement's had to be mended.
    pub samples: Option<Vec<(String, String)>>,
    /// What was assumed.
    pub notes: Notes,
    /// Why no layout fits. The rest is then only what was found, for a person to finish.
    pub misfit: Option<Failure>,
}
