//! The strict grammar. Text or tokens come in, and the syntax trees of `syntax.rs` go out, with no
//! name looked up yet. Read that file first.
//!
//! ```text
//! layout   = { name | "(" name ")" | name "[" [term] "]" [body] | term body | number | quoted | ";" }
//! body     = "{" layout { "|" layout } "}"
//! line     = ( clause { "," clause } | [ "if" options "then" ] options ) [ "for" chain { "," chain } ]
//! clause   = chain | terms "in" class | terms "in" "{" members "}" | property "(" terms ")"
//! options  = factor { ( "and" | "or" ) factor }
//! factor   = chain | terms "in" "{" members "}" | "(" options ")"
//! chain    = terms comparison terms { comparison terms }
//! term     = arithmetic on numbers, named, named ".length", "|" term "|" and function "(" terms ")"
//! named    = name { "[" terms "]" }
//! ```
//!
//! Every token carries a span, and errors point at spans. So tokens that `statement` has made from
//! other spellings still lead back to the text that the user wrote.

mod clauses;
mod error;
mod layout;
mod syntax;
mod terms;
mod tokens;

pub use clauses::*;
pub use error::*;
pub use layout::*;
pub use syntax::*;
pub use terms::*;
pub use tokens::*;
