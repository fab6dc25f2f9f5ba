//! Problem packages, as Kattis and DOMjudge take them. `write/` turns one of our problems into a
//! package, from the real files in `files/` that `contents.rs` lists. `read/` turns anyone's package
//! into a problem whose tests are given. Start with the `mod.rs` of either.

mod bounds;
mod contents;
mod read;
mod write;

pub use contents::Contents;
pub use read::{Package, is_settings};
pub use write::{FormatVersion, PackageRequest, write};
