//! C and C++, which share their compilers' flags and sanitizers.

mod c;
pub mod compiler;
mod cpp;
pub mod finding;
mod precompiled;
