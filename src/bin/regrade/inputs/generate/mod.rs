//! The generator: from a schema's ranges and a strategy, one input that keeps to the rules.
//!
//! Read `builder.rs` first. It asks a `strategy` to propose each value, and takes the nearest legal
//! one. `sampler` proposes at random or in a named shape, using `distribution`, `patterns` and
//! `graphs`. `enumerator` proposes every input in turn. `distinct` and `unequal` enforce the rules
//! that ranges cannot express.

pub mod builder;
mod distinct;
pub mod distribution;
pub mod enumerator;
mod graphs;
mod patterns;
pub mod sampler;
pub mod strategy;
mod unequal;
pub mod worst_case;
