//! Sorts a problem's page into its parts. The text of a saved page comes in, and a [`Statement`]
//! goes out. Read `parts.rs` first.

mod parts;

pub use parts::Statement;
