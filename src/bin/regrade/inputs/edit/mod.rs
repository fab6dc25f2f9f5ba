//! From one legal input to a related one, for the search and the shrinker.
//!
//! Read `draft.rs` first. An input becomes a draft, which `mutate` and `dimensions` change with no
//! regard for the rules. `repair` then builds the legal input that is most like it.

pub mod dimensions;
pub mod draft;
mod grow;
pub mod mutate;
mod repair;
