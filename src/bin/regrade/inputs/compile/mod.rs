//! Compiles a description to a schema: integer variables in nested lists, and rules on them.
//!
//! Read `schema.rs` first. `layout` declares the variables, `constraints` adds the rules, with
//! `expressions`, `qualities` and `trees`, and `roles` guesses what each variable is for. A new kind
//! of constraint goes in `constraints.rs`. With no rule there it is still kept, but only by rejecting
//! whole inputs.

pub mod constraints;
mod expressions;
mod formula;
mod layout;
mod qualities;
mod roles;
pub mod schema;
mod trees;
