//! How a function is called, whatever its language.
//!
//! A function's declaration and the input's items come in. `binding.rs`, the file to read first,
//! says which parameter gets which item, and each language writes its harness from that. For each
//! test, `wire.rs` turns the arguments into the text that every harness reads.

pub mod binding;
pub mod wire;
