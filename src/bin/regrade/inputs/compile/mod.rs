//! Compiles a description to a schema: integer variables in nested lists, and rules on them.
//!
//! Read `schema.rs` first. `layout` declares the variables, `constraints` and `expressions` add the
//! rules, and `roles` guesses what each variable is for. A new kind of constraint needs only the
//! description's own check to be honoured, by rejection; a rule here makes that efficient.

pub mod constraints;
mod expressions;
mod layout;
mod roles;
pub mod schema;
