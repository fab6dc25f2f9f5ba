//! What can be told from a source file's text, without running any tool.

pub mod declarations;
pub mod files;
pub mod function;
pub mod scan;
pub mod source;
pub mod types;
