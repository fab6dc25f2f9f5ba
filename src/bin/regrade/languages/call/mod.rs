//! How a function or a class is called, whatever its language.
//!
//! Its declarations and the input's items come in. `binding.rs`, the file to read first, says which
//! parameter gets which item, as `matcher.rs` pairs them, and each language writes its harness from
//! that. `signature.rs` says what input it wants. For each test, `wire.rs` turns the arguments into
//! the text that every harness reads.

pub mod binding;
mod matcher;
pub mod signature;
pub mod wire;
